"""A grammar with the names and options of this moment: reads text, and completes it."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import product
from typing import Any

from assistant.understanding import secrecy
from assistant.understanding.grammar import Grammar
from assistant.understanding.guesses import Guesser
from assistant.understanding.lists import Term, TermList
from assistant.understanding.matching import Fit, Matcher
from assistant.understanding.natural.reader import Reader
from assistant.understanding.numbers import is_total, without_sum
from assistant.understanding.paths import WAKE, Path, Paths
from assistant.understanding.readings import Intent, Reach, Reading, Template
from assistant.understanding.situation import Situation
from assistant.understanding.words import digits, fold

_NEAR_TIE = 0.05
_ROLLING = ("move", "roll", "amend", "correct", "reroll")
_MOST_PRIMED, _MOST_FAVOURED = 16, 64
# The name of a thing ends where its reason begins: "the condition blinded, because of the flash".
_NAMING = ("gain_condition", "lose_condition", "gain_resource", "lose_resource", "cross_out")
_PROMPTS = re.compile(r"(?i), (?:pick|choose) (?:one|two)\W*$")  # "Ann, pick one" tells her how many
_RUNS_ON = re.compile(
    r"\s(because|since|for that|now|and (\w+ )?(takes|gains|rolls))\b|, (s?he|they|you|that|it|the)\b"
)

# The words stay the same from one phrasebook to the next far more often than the lists do.
_guesser = lru_cache(maxsize=16)(Guesser)


class Phrasebook:
    """What can be said now. `terms` are added to the grammar's lists of the same names."""

    def __init__(
        self, grammar: Grammar, terms: Mapping[str, Iterable[Term]] | None = None, wake_word: str = ""
    ) -> None:
        self.grammar, self.wake_word = grammar, wake_word
        self.situation = Situation()
        self._terms = {name: list(more) for name, more in (terms or {}).items()}
        added = {name: TermList([*grammar.lists[name].terms, *more]) for name, more in self._terms.items()}
        self._lists = lists = grammar.lists | added
        self.paths = Paths(grammar, lists, TermList([Term(WAKE, (wake_word,))]))
        self.timely_words = {word for listed in added.values() for word in listed.words}
        named = [lists[name] for name in sorted(grammar.name_lists)]
        self.names = [term for listed in named for term in listed.terms]
        self.name_words = {word for listed in named for word in listed.words}

    def __reduce__(self) -> tuple[Any, ...]:
        """How it crosses to the recogniser's process."""
        return Phrasebook, (self.grammar, self._terms, self.wake_word)

    def at(self, situation: Situation) -> "Phrasebook":
        """This book, to be read in that situation. The two are equal, and share all that is worked out."""
        book = object.__new__(Phrasebook)
        vars(book).update(vars(self), _matcher=self._matcher, _reader=self._reader, situation=situation)
        return book

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrasebook) and other.paths is self.paths

    def __hash__(self) -> int:
        return id(self.paths)

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self.paths, self.grammar, _guesser(self.paths.vocabulary, frozenset(self.name_words)))

    @cached_property
    def _reader(self) -> Reader | None:
        return Reader(self.grammar, self.paths, self._matcher, self.wake_word) if self.grammar.parts else None

    def read(self, text: str, typed: bool = True, counting: Collection[Reach] = ()) -> Reading:
        """The text's meaning. Of several that fit alike, one of the `counting` classes is preferred."""
        reading = secrecy.read(text, self._lists, lambda words: self._read(words, typed, counting))
        if self._reader is None:
            return reading
        reading = self._reader.with_cues(_with_totals(reading, text, typed), without_sum(text), typed)
        overheard = None if typed or reading.woke else reading.intent
        if overheard and self._reader.echoes(text, overheard, self.situation):
            return replace(reading, unsure=True)
        return reading

    def _read(self, text: str, typed: bool, counting: Collection[Reach]) -> Reading:
        if (faces := without_sum(text)) != text:
            reading = self._read(faces, typed, counting)
            if reading.intent and reading.intent.slots.keys() & {"dice", "numbers"}:
                return reading
        exact, doubtful = self._by_grammar(text, typed, counting)
        intent = exact.intent
        asked = bool(intent and _is_asked(text, intent))
        if intent and "character" in intent.slots and not (typed or exact.woke):
            asked |= bool(_PROMPTS.search(text))
        counts = intent and (typed or exact.woke or intent.template.reach in ("open", *counting))
        outranks = intent and intent.template.metadata.get("first")
        if exact.wake_only or ((counts or outranks) and not (doubtful or asked)):
            return exact
        natural = self._reader.read(text, typed, exact.woke, self.situation) if self._reader else Reading()
        # "Climb for Ann" needs the wake word as the grammar reads it, but is a plain call to the reader.
        plainer = natural.intent and (counts or natural.intent.template.reach == "open")
        if natural.intent and (
            not intent or (plainer and not exact.rivals and (asked or not natural.unsure))
        ):
            return natural
        woke, unknown = exact.woke or natural.woke, None
        if not intent and (typed or woke):
            unknown = natural.unknown or next(iter(self._unknown_names(text, typed)), None)
        return replace(exact, woke=woke, unknown=unknown, unsure=asked and bool(self._reader))

    def template_of(self, text: str, counting: Collection[Reach] = ()) -> Template | None:
        """The template that has these very words, with no slip forgiven."""
        fits = self._fits(self._matcher.chart(text, typed=True)[-1], True, counting)
        return next((intent.template for fit, _, intent in fits[:1] if not fit.errors), None)

    def _by_grammar(self, text: str, typed: bool, counting: Collection[Reach]) -> tuple[Reading, bool]:
        """The grammar's reading, and whether its free text may hold more than it seems to."""
        chart = self._matcher.chart(text, typed)
        if fits := self._fits(chart[-1], typed, counting):
            best, path, intent = fits[0]
            rivals: list[Intent] = []
            for fit, _, other in fits:
                tied = fit.cost - best.cost < _NEAR_TIE
                # Two templates that fit equally are settled by their order, not by asking.
                settled = fit.cost == best.cost and other.template is not intent.template
                if tied and not settled and other != intent and other not in rivals:
                    rivals.append(other)
            runs_on = any(not term.phrases and _RUNS_ON.search(term.value) for _, term in path.filled)
            doubtful = (runs_on and intent.name in _NAMING) or intent.name == "ask_in_words"
            return Reading(intent, tuple(rivals), woke=path.woke), doubtful
        (start,) = chart[0]
        called = [
            any(
                path.woke and path.state is start.state and fit.plausible(typed)
                for path, fit in column.items()
            )
            for column in chart
        ]
        return Reading(woke=any(called), wake_only=called[-1]), False

    def may_go_on(self, text: str, counting: Collection[Reach]) -> bool:
        """Whether the spoken words begin a longer sentence that would count."""
        woke = self._by_grammar(text, False, ())[0].woke
        if self._reader and (woke or "open" in counting) and self._reader.may_go_on(text):
            return True
        chart = self._matcher.chart(text, False, reaches=None if woke else frozenset(counting))
        return any(
            path not in chart[0]
            and fit.plausible(typed=False)
            and fit.letters
            and (self.paths.next_words(path, fillers=False) or self.paths.free_slots(path))
            for path, fit in chart[-1].items()
        )

    def priming(self, counting: Collection[Reach]) -> str:
        """What a recogniser is told to expect: the grammar's `priming`, else its words."""

        def listed(reference: re.Match[str]) -> str:
            firsts: dict[str, str] = {}
            for term in self._lists[reference[1]].terms:
                firsts.setdefault(str(term.value), term.phrases[0])
            return ", ".join(list(firsts.values())[:_MOST_PRIMED])

        if not self.grammar.priming:
            return ", ".join(sorted(self.paths.vocabulary - set(digits()))).capitalize() + "."
        text = " ".join(line for when, line in self.grammar.priming.items() if when in ("always", *counting))
        return re.sub(r"{(\w+)}", listed, text.replace("<wake>", self.wake_word.capitalize()))

    @cached_property
    def favoured(self) -> frozenset[str]:
        """The names, and the priming's phrases, with each term of a list in the list's place."""

        def filled(part: str) -> list[str]:
            terms = self._lists[part[1:-1]].terms[:_MOST_FAVOURED] if part.startswith("{") else None
            return [part] if terms is None else [term.phrases[0] for term in terms]

        line = self.grammar.favoured or re.sub(r"[^.]*:", "", self.grammar.priming.get("always", ""))
        phrases = re.split(r"[,.]", line.replace("<wake>", self.wake_word))
        ways = (way for phrase in phrases for way in product(*map(filled, re.split(r"({\w+})", phrase))))
        names = (wording for term in self.names for wording in term.wordings())
        return frozenset(filter(None, (*("".join(way).strip() for way in ways), *names)))

    def completions(self, text: str) -> list[str]:
        """The words that may follow `text`, or finish its last word."""
        whole, _, begun = text.rpartition(" ")
        paths = self._matcher.chart(whole, typed=True)[-1]
        least = min((fit.cost for fit in paths.values()), default=0.0)
        words = {
            word
            for path, fit in paths.items()
            if fit.cost - least < _NEAR_TIE
            for word in self.paths.next_words(path, fillers=False)
            if word.startswith(fold(begun))
        }
        ordered = sorted(words, key=lambda word: (word not in self.name_words, word))
        return [self.paths.spellings.get(word, word) for word in ordered]

    def word_pairs(self) -> set[tuple[str, str]]:
        """Every two words that can be neighbours. "" stands for the start and for the end."""
        return self.paths.word_pairs()

    def takes_free_text(self, text: str) -> bool:
        """Whether the text's words lead to a slot that takes any words."""
        chart = self._matcher.chart(text, typed=False)
        return any(self.paths.free_slots(path) for column in chart for path in column)

    def _fits(
        self, ends: dict[Path, Fit], typed: bool, counting: Collection[Reach]
    ) -> list[tuple[Fit, Path, Intent]]:
        fits = [
            (fit, path, intent)
            for path, fit in ends.items()
            if fit.plausible(typed)
            for intent in path.intents()
        ]
        order = self.grammar.graph.order

        def rank(fit: Fit, template: Template) -> tuple[float, bool, bool, int]:
            return (
                fit.cost,
                not template.metadata.get("first"),
                template.reach not in counting,
                order[template],
            )

        return sorted(fits, key=lambda each: rank(each[0], each[2].template))

    def _unknown_names(self, text: str, typed: bool) -> tuple[str, ...]:
        fits = self._fits(self._matcher.chart(text, typed, any_name=True)[-1], False, ())
        known = self.paths.vocabulary
        for fit, _, _ in fits:
            # The rest must be a command in its own right, and a name is not made of the grammar's words.
            if fit.letters > 3 and not any(known.issuperset(fold(name).split()) for name in fit.unknown):
                return fit.unknown
        return ()


def _with_totals(reading: Reading, text: str, typed: bool) -> Reading:
    """A roll's one number, as people report it, is its total and not its dice."""

    def meant(intent: Intent) -> Intent:
        slots = dict(intent.slots)
        dice = slots.pop("dice", ())
        if intent.name in _ROLLING and len(dice) == 1 and is_total(text, dice[0], typed):
            return replace(intent, slots=slots | {"total": dice[0]})
        return intent

    rivals, more = (tuple(map(meant, each)) for each in (reading.rivals, reading.more))
    return replace(reading, intent=reading.intent and meant(reading.intent), rivals=rivals, more=more)


def _is_asked(text: str, intent: Intent) -> bool:
    """ "Ann takes two?" and "They run?" are questions, though the grammar has their words."""
    telling = intent.template.reach == "open" or "options" in intent.slots
    return telling and text.rstrip().endswith("?") and not intent.name.startswith("ask")
