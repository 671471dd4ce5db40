"""A natural sentence to its commands."""

from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from assistant.understanding.grammar import Grammar
from assistant.understanding.matching import Matcher
from assistant.understanding.model.cues import cues
from assistant.understanding.model.mentions import FIRST_PERSON
from assistant.understanding.natural import answers, corrections
from assistant.understanding.natural.commands import Command, commands
from assistant.understanding.natural.english import english
from assistant.understanding.natural.line import STOP, Line, Token, tokens
from assistant.understanding.natural.people import strangers
from assistant.understanding.natural.slips import mended
from assistant.understanding.natural.spotting import Spotter
from assistant.understanding.paths import Paths
from assistant.understanding.readings import Intent, Reach, Reading, Template
from assistant.understanding.situation import Situation
from assistant.understanding.words import fold, is_real

_LONGEST = 120  # words; a call comes at the end of a long story
_MENDS = ("correct", "undo", "reroll")


class Lines(NamedTuple):
    raw: Line
    mended: Line  # without its slips
    woke: bool


class Reader:
    def __init__(self, grammar: Grammar, paths: Paths, matcher: Matcher, wake_word: str) -> None:
        self._spotters = {typed: Spotter(grammar, paths, matcher, typed) for typed in (False, True)}
        self._intents = {template.intent for template in grammar.templates}
        self._expects = {
            t.intent: t.metadata["expects"] for t in grammar.templates if "expects" in t.metadata
        }
        self._guesser = matcher.guesser
        self._wake = fold(wake_word).split()
        self.lines = lru_cache(maxsize=16)(self._lines)  # a transcript is asked about several times over

    def _lines(self, text: str, typed: bool) -> Lines:
        said, called = self._without_wake_word(tokens(text))
        said = [self._respelt(token) if typed else token for token in said[-_LONGEST:]]
        spotter = self._spotters[typed]
        raw = Line(text, said, spotter)
        return Lines(raw, mended(raw, lambda again: Line(text, again, spotter)), called)

    def read(self, text: str, typed: bool, woke: bool, situation: Situation) -> Reading:
        """`woke` says that the text opens with the wake word."""
        raw, line, called = self.lines(text, typed)
        woke = woke or called
        if not raw.size:
            return Reading(woke=woke)
        found = self._commands(raw, line, situation, typed or woke)
        if not found:
            return Reading(woke=woke)
        for command in found:
            if stranger := command.slots.get("unknown"):
                return Reading(unknown=stranger if typed or woke else None, woke=woke)
        # All happen or none, so the line counts only when each of its commands would.
        reach: Reach = next((command.reach for command in found if command.reach != "open"), "open")
        first, *more = (self._intent(command, reach) for command in found)
        unsure, score = any(command.unsure for command in found), min(command.score for command in found)
        return Reading(first, more=tuple(more), woke=woke, unsure=unsure, score=score)

    def with_cues(self, reading: Reading, text: str, typed: bool) -> Reading:
        """With what the text adds to the table's talk, whether or not it holds a command."""
        line = self.lines(text, typed).mended
        names = (found for found in line.all("name") if line.words[found.start] not in FIRST_PERSON)
        named = [(found.end, found.slots["character"]) for found in names if not found.cost]
        named += [(found.end, "") for found in strangers(line, line.size)]
        return replace(reading, cues=tuple(cues(line, typed)), named=tuple(n for _, n in sorted(named)))

    def echoes(self, text: str, intent: Intent, situation: Situation) -> bool:
        """Whether it only agrees with a change that was just made: "yeah, she takes one wound"."""
        slots, sign = intent.slots, {"gain": 1, "lose": -1}.get(intent.name, 0)
        change = slots.get("character"), slots.get("track"), sign * slots.get("amount", 1)
        if change not in situation.moved:
            return False
        line = self.lines(text, False).raw
        return bool(line.all("agrees")) and not (line.all("carries_on") or line.all("repeated"))

    def may_go_on(self, text: str) -> bool:
        """Whether the words stop where a command would not, having begun as one might."""
        line = self.lines(text, False).raw
        if not line.size or text.rstrip().endswith("?"):
            return False
        opening = line.at("opening", 0)[0].end
        if opening == line.size:
            return bool(line.all("name"))
        if (
            line.within("supposing", line.back_to(line.size - 1, STOP), line.size)
            and line.size - opening <= 6
        ):
            return True
        ours = any(line.all(kind) for kind in ("name", "rolled", "track"))
        if line.ending("dangles", line.size):
            return ours or any(found.start <= opening for found in line.ending("begun", line.size))
        nameless = ours and not line.all("name") and (line.all("roll") or line.all("some"))
        return bool(nameless) or any(found.start <= opening for found in line.ending("begun", line.size))

    def _commands(self, raw: Line, line: Line, situation: Situation, called: bool) -> list[Command]:
        if situation.asks_who and (who := corrections.who_it_was(line)):
            return [who]
        if fix := corrections.correction(raw, line, situation):
            # "Three and five, no, three and six" mends itself, while a roll waits for its dice.
            mends_itself = situation.rolling and line is not raw and fix.slots.keys() == {"dice"}
            return [(mends_itself and corrections.dice_for_a_roll(line, situation)) or fix]
        found = commands(line, situation, called, self._intents)
        sure = [command for command in found if not command.unsure]
        if picks := answers.answer(line, situation, called):
            # "They fight back and she takes one" is one option, and no change to the sheet besides.
            # Nor is "Ann takes four wounds, or two" an option that speaks of wounds.
            firm = sure or [each for each in found if "options" in picks[0].slots and "amount" in each.slots]
            repeats = all(any(answers.covers(pick, line, situation, each) for pick in picks) for each in firm)
            if not firm or (repeats and not picks[0].unsure):
                return picks
            if all(each.start >= picks[0].end or each.end <= picks[0].start for each in found):
                return sorted([*picks, *found], key=lambda command: command.start)
        if not sure and situation.rolling and (dice := corrections.dice_for_a_roll(line, situation)):
            return [dice]
        if not sure and (back := corrections.taken_back(line, called)):
            return [back]
        return found

    def _respelt(self, token: Token) -> Token:
        """A slip of the fingers in one of the words that hold a sentence together."""
        word = token.word.text
        if len(word) < 3 or is_real(word):
            return token
        if any(
            not g.cost or g.words[0] in self._guesser.names for g in self._guesser.guesses([word], typed=True)
        ):
            return token
        near = process.extract(word, english().words, scorer=OSA.distance, score_cutoff=1, limit=None)
        likely = [known for known, _, _ in near if sorted(known) == sorted(word)] or [
            each[0] for each in near
        ]
        return token._replace(word=token.word._replace(text=likely[0])) if len(likely) == 1 else token

    def _intent(self, command: Command, reach: Reach) -> Intent:
        template = _template(command.intent, reach, tuple(self._expects.get(command.intent, ())))
        return Intent(command.intent, command.slots, template)

    def _without_wake_word(self, said: list[Token]) -> tuple[list[Token], bool]:
        """The wake word counts where a name that is called would: at either end, or between commas."""
        size = len(self._wake)
        for at in range(len(said) - size + 1 if size else 0):
            if [token.word.text for token in said[at : at + size]] == self._wake:
                rest = said[at + size :]
                before, after = at == 0 or said[at].pause, not rest or rest[0].pause
                if (before and after) or at == 0 or (at == 1 and said[0].word.text in ("hey", "okay", "so")):
                    return [*said[:at], *(t._replace(pause=t.pause or 1) for t in rest[:1]), *rest[1:]], True
        return said, False


@cache
def _template(intent: str, reach: Reach, expects: tuple[str, ...]) -> Template:
    return Template(intent, (), reach, {}, {"expects": list(expects), "mends": intent in _MENDS}, ())
