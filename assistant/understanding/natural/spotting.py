"""The game's own words in a line: its parts, and whole sentences of its grammar."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from assistant.understanding.grammar import Grammar
from assistant.understanding.guesses import NUMBER_SOUNDS, Guess
from assistant.understanding.lists import Term
from assistant.understanding.matching import Matcher
from assistant.understanding.natural.english import english, forms, is_ing
from assistant.understanding.natural.line import Found, Line
from assistant.understanding.natural.people import SUBJECT, people_at
from assistant.understanding.paths import FILLER, WAKE, Path, Paths
from assistant.understanding.sounds import is_homophone
from assistant.understanding.words import is_common, is_real

_VERBS = ("verb", "loose_verb", "aid", "manner_verb")
_SHORT_WORD = 6
_IRREGULAR = {"are": ("is",), "am": ("is",), "s": ("is", "has"), "have": ("has",), "got": ("has",)}


class Spotter:
    def __init__(self, grammar: Grammar, paths: Paths, matcher: Matcher, typed: bool) -> None:
        self._grammar, self._paths, self._matcher, self._typed = grammar, paths, matcher, typed
        self._parts = Path(grammar.graph.start(frozenset(f"<{name}>" for name in grammar.parts)))
        self._begun = lru_cache(maxsize=4096)(self._beginnings)

    def __call__(self, line: Line, kind: str, at: int) -> Sequence[Found]:
        if kind in ("who", "you", "all"):
            return people_at(line, kind, at)
        if kind == "sentence":
            return list(self._sentences(line, at))
        if at not in line.memo:
            line.memo[at] = self._parts_at(line, at)
        found: list[Found] = line.memo[at].get(kind, [])
        return found

    def _parts_at(self, line: Line, at: int) -> dict[str, list[Found]]:
        parts: dict[str, list[Found]] = {}
        word = line.word(at)
        walks = [(self._walk(line, self._parts, at), False)]
        for stem in forms(word)[1:] if is_ing(word) else ():
            walks += ((self._walk(line, after, at + 1), True) for after in self._follow(self._parts, stem))
        for walk, only_verbs in walks:
            for path, end, cost in walk:
                for intent in path.intents():
                    found = Found(at, end, intent.slots, cost)
                    if (intent.name in _VERBS or not only_verbs) and found not in parts.get(intent.name, ()):
                        parts.setdefault(intent.name, []).append(found)
        if "name" in parts and _is_plain_word(line, at, parts["name"]):
            del parts["name"]
        return parts

    def _sentences(self, line: Line, at: int) -> Iterator[Found]:
        """Templates that start here, as they stand or with their subject left to be found."""
        start = self._paths.start()
        for form, path in self._begun(line.word(at)):
            # A sentence that opens with a name is found from its verb.
            if form == "verb" or not line.at("name", at):
                yield from self._ends(line, at, form, self._walk(line, path, at + 1, whole=True))
        for who in line.at("who", at):
            if line.word(who.end) == "s" or line.at("possessive", at):
                for path in self._fill(start, who, self._grammar.name_lists):
                    yield from self._ends(line, at, "whole", self._walk(line, path, who.end, whole=True))

    def _beginnings(self, word: str) -> list[tuple[str, Path]]:
        """Where a word leads as the verb of any subject, and as the first of a sentence."""
        start, stems = self._paths.start(), forms(word)
        verbs = dict.fromkeys((*stems, *(f"{stem}s" for stem in stems), *_IRREGULAR.get(word, ())))
        subjects = list(self._fill(start, Found(0, 0, {"value": SUBJECT}), self._grammar.name_lists))
        begun = [("verb", after) for path in subjects for verb in verbs for after in self._follow(path, verb)]
        begun += [("order", after) for stem in stems for after in self._follow(start, stem)]
        return begun if word else []

    def _ends(
        self, line: Line, at: int, form: str, walk: Iterator[tuple[Path, int, float]]
    ) -> Iterator[Found]:
        for path, end, cost in walk:
            for intent in path.intents():
                if intent.name not in english().own:
                    slots = intent.slots | {"intent": intent.name, "form": form}
                    yield Found(at, end, slots, cost, intent.template)

    def _walk(
        self, line: Line, path: Path, at: int, whole: bool = False
    ) -> Iterator[tuple[Path, int, float]]:
        waiting = [(path, at, 0.0)]
        while waiting:
            path, here, cost = step = waiting.pop()
            yield step
            if here == line.size:
                continue
            steps = self._matcher.steps(path, line.words, here, line.numbers, self._guesses(line, here))
            waiting += (
                (after, here + guess.length, cost + guess.cost)
                for guess, after in steps
                if _goes_on(path, after)
            )
            if whole and not path.branch:
                waiting += (
                    (after, end, cost + dearer) for after, end, dearer in self._open_slots(line, path, here)
                )

    def _open_slots(self, line: Line, path: Path, at: int) -> Iterator[tuple[Path, int, float]]:
        """People, who are better read as a group than one by one; and free text, which is dearer."""
        grammar, sources = self._grammar, {slot.source for slot in path.state.slots}
        for who in line.at("who", at) if sources & grammar.name_lists else ():
            yield from ((after, who.end, -0.001) for after in self._fill(path, who, grammar.name_lists))
        for text in line.at("text", at) if sources & grammar.wildcards else ():
            someone = self._matcher.is_someone([token.word for token in line.tokens[at : text.end]])
            lists = grammar.wildcards if someone else grammar.wildcards - grammar.strangers
            yield from ((after, text.end, 10 * text.cost) for after in self._fill(path, text, lists))

    def _fill(self, path: Path, found: Found, lists: set[str]) -> Iterator[Path]:
        for slot, state in path.state.slots.items():
            if slot.source in lists:
                yield path.fill(slot.name, Term(found.slots["value"], ("",)), state)

    def _follow(self, path: Path, word: str) -> Iterator[Path]:
        return (after for after in self._paths.follow(path, word) if _goes_on(path, after))

    def _guesses(self, line: Line, at: int) -> list[Guess]:
        """Among free words, only a word that is no English, or sounds like a rare one, is guessed at."""
        if ("guesses", at) not in line.memo:
            word, guesser = line.words[at], self._matcher.guesser
            guesses = guesser.guesses(line.words[at : at + 3], self._typed and not is_real(word))
            line.memo["guesses", at] = [
                guess
                for guess in ([] if at in line.numbers else guesses)
                if not guess.cost
                or (
                    guess.words[0] not in (NUMBER_SOUNDS.get(word), word + "s", word.removesuffix("s"))
                    and word not in english().small
                    and not (guess.length == 1 and _is_itself(word, guess.words[0], guesser.names))
                    and (guess.length == 1 or line.words[at + guess.length - 1] not in english().small)
                )
            ]
        return list(line.memo["guesses", at])


def _is_itself(word: str, guessed: str, names: Collection[str]) -> bool:
    """A recogniser knows "goth" and "follows", and does not write them for "goat" and "volleys"."""
    short = len(guessed) <= _SHORT_WORD or any(map(is_common, forms(word)))
    return is_real(word) and short and guessed not in names and not is_homophone(word, guessed)


def _is_plain_word(line: Line, at: int, names: Sequence[Found]) -> bool:
    """Whether a word that could be a name is only English here: "the van", "Ann will roll"."""
    written = line.text[line.tokens[at].word.start :]
    if not is_real(line.words[at]) or written[0].isupper() or any(name.end > at + 1 for name in names):
        return False
    if line.words[at] in ("me", "my", "myself", "i"):
        return False
    after_article = line.word(at - 1) in ("the", "a", "an", "his", "your", "their")
    cased = any(letter.isupper() for letter in line.text)
    guessed = all(name.cost for name in names)
    set_off = line.is_edge(at) and line.is_edge(at + 1)
    return after_article or (cased and (is_common(line.words[at]) or (guessed and not set_off)))


def _goes_on(path: Path, after: Path) -> bool:
    """Whether a step read a word of the template, and not a filler."""
    return after != path and after.slot not in (FILLER, WAKE) and not after.woke
