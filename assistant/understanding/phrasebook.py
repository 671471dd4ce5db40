"""A grammar with the names and options of this moment: reads text, and completes it."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from assistant.understanding.grammar import Grammar
from assistant.understanding.lists import Term, TermList
from assistant.understanding.matching import Fit, Matcher
from assistant.understanding.paths import WAKE, Path, Paths
from assistant.understanding.readings import Intent, Reach, Reading
from assistant.understanding.words import digits, fold

_NEAR_TIE = 0.05
_MOST_PRIMED = 16


class Phrasebook:
    """What can be said now. `terms` are added to the grammar's lists of the same names."""

    def __init__(
        self, grammar: Grammar, terms: Mapping[str, Iterable[Term]] | None = None, wake_word: str = ""
    ) -> None:
        self.grammar, self.wake_word = grammar, wake_word
        added = {name: TermList([*grammar.lists[name].terms, *more]) for name, more in (terms or {}).items()}
        self._lists = lists = grammar.lists | added
        self.paths = Paths(grammar, lists, TermList([Term(WAKE, (wake_word,))]))
        self.timely_words = {word for listed in added.values() for word in listed.words}
        named = [lists[name] for name in sorted(grammar.name_lists)]
        self.names = [term for listed in named for term in listed.terms]
        self.name_words = {word for listed in named for word in listed.words}

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self.paths, self.grammar.wildcards, self.name_words)

    def read(self, text: str, typed: bool = True, counting: Collection[Reach] = ()) -> Reading:
        """The text's meaning. Of several that fit alike, one of the `counting` classes is preferred."""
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
            return Reading(intent, tuple(rivals), woke=path.woke)
        (start,) = chart[0]
        called = [
            any(
                path.woke and path.state is start.state and fit.plausible(typed)
                for path, fit in column.items()
            )
            for column in chart
        ]
        unknown = self._unknown_names(text, typed) if typed or any(called) else ()
        return Reading(unknown=next(iter(unknown), None), woke=any(called), wake_only=called[-1])

    def may_go_on(self, text: str, counting: Collection[Reach]) -> bool:
        """Whether the spoken words begin a longer sentence that would count."""
        woke = self.read(text, typed=False).woke
        chart = self._matcher.chart(text, False, reaches=None if woke else frozenset(counting))
        return any(
            path not in chart[0]
            and fit.plausible(typed=False)
            and (self.paths.next_words(path, fillers=False) or self.paths.free_slots(path))
            for path, fit in chart[-1].items()
        )

    def priming(self, counting: Collection[Reach]) -> str:
        """What a recogniser is told to expect: the grammar's `priming`, else its words."""

        def listed(reference: re.Match[str]) -> str:
            return ", ".join(term.phrases[0] for term in self._lists[reference[1]].terms[:_MOST_PRIMED])

        if not self.grammar.priming:
            return ", ".join(sorted(self.paths.vocabulary - set(digits()))).capitalize() + "."
        text = " ".join(line for when, line in self.grammar.priming.items() if when in ("always", *counting))
        return re.sub(r"{(\w+)}", listed, text.replace("<wake>", self.wake_word.capitalize()))

    @cached_property
    def primed_words(self) -> frozenset[str]:
        """The words of the priming that is always given, folded."""
        return frozenset(fold(self.priming(())).split())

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
        fits.sort(key=lambda f: (f[0].cost, f[2].template.reach not in counting, order[f[2].template]))
        return fits

    def _unknown_names(self, text: str, typed: bool) -> tuple[str, ...]:
        fits = self._fits(self._matcher.chart(text, typed, any_name=True)[-1], False, ())
        known = self.paths.vocabulary
        for fit, _, _ in fits:
            # The rest must be a command in its own right, and a name is not made of the grammar's words.
            if fit.letters > 3 and not any(known.issuperset(fold(name).split()) for name in fit.unknown):
                return fit.unknown
        return ()
