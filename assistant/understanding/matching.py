"""The cheapest ways through the grammar for a whole text."""

from collections.abc import Iterator
from typing import NamedTuple

from assistant.understanding.guesses import Guesser
from assistant.understanding.lists import Term
from assistant.understanding.paths import FILLER, Path, Paths
from assistant.understanding.readings import EVERY_REACH, SPOKEN, Reach
from assistant.understanding.words import Word, split

# Dearer than a typo, so that the grammar's own words are preferred to free text.
_FREE_WORD = 0.45
_LONGEST_FREE_TEXT = 24
_LONGEST_NAME = 3
_STRAY_WORDS = frozenset({"the", "a", "an"})
_STRAY = 0.3
_COURTESIES = frozenset({"please", "thanks", "um", "uh"})
_WIDEST = 120


class Fit(NamedTuple):
    """How well a path fits the text."""

    cost: float = 0.0  # orders the paths
    errors: float = 0.0  # the part of the cost that came from changing words
    letters: int = 0  # how much of the text is the grammar's own words
    unknown: tuple[str, ...] = ()  # names that are on no list

    def plausible(self, typed: bool) -> bool:
        """The more of a text fits, the more slips it may have. Speech gets fewer: it may not be for us."""
        return self.errors <= (0.25 + 0.03 * self.letters if typed else max(0.1, 0.03 * self.letters - 0.1))


class Matcher:
    """Reads texts against one set of paths."""

    def __init__(self, paths: Paths, wildcards: set[str], names: set[str]) -> None:
        self._paths, self._wildcards, self._names = paths, wildcards, names
        self._guesser = Guesser(paths.vocabulary)

    def chart(
        self, text: str, typed: bool, any_name: bool = False, reaches: frozenset[Reach] | None = None
    ) -> list[dict[Path, Fit]]:
        """For each number of words from none to all, the paths that read that many."""
        words = split(text)
        start = self._paths.start(reaches or (EVERY_REACH if typed else SPOKEN))
        plain = [word.text for word in words]
        chart: list[dict[Path, Fit]] = [{start: Fit()}, *({} for _ in words)]
        for at in range(len(words)):
            if not chart[at]:
                continue
            guesses = self._guesser.guesses(plain[at : at + 3], typed)
            for path, fit in sorted(chart[at].items(), key=lambda item: item[1])[:_WIDEST]:
                steps = list(self._free_text(text, words[at:], path, fit, any_name))
                for length, known, cost in guesses:
                    reached = [path]
                    for word in known:
                        reached = [after for before in reached for after in self._paths.follow(before, word)]
                    for after in reached:
                        letters = fit.letters + sum(map(len, known))
                        dearer = cost + _FREE_WORD * self._taken(path, after, plain[at], length, cost)
                        steps.append(
                            (length, after, Fit(fit.cost + dearer, fit.errors + cost, letters, fit.unknown))
                        )
                if typed and at and plain[at] in _STRAY_WORDS:
                    steps.append((1, path, fit._replace(cost=fit.cost + _FREE_WORD + _STRAY)))
                for length, after, further in steps:
                    if after not in chart[at + length] or further < chart[at + length][after]:
                        chart[at + length][after] = further
        return chart

    def _taken(self, path: Path, after: Path, word: str, length: int, cost: float) -> int:
        """How many words a guess or a filler might be taking from the user's own free text."""
        if path.filled and not path.filled[-1][1].phrases:
            filler = (after == path or after.slot == FILLER) and word not in _COURTESIES
            return length + 1 if cost or filler else 0
        return length if length > 1 and self._paths.free_slots(after) else 0

    def _free_text(
        self, text: str, words: list[Word], path: Path, fit: Fit, any_name: bool
    ) -> Iterator[tuple[int, Path, Fit]]:
        for slot, state in self._paths.free_slots(path, names=any_name):
            is_name = slot.source not in self._wildcards
            for length, last in enumerate(words[: _LONGEST_NAME if is_name else _LONGEST_FREE_TEXT], 1):
                if is_name and last.text in self._names:
                    break
                written = _balanced(text, words[0].start, last.end)
                # A word after which only a filler can follow belongs to the text, courtesies aside.
                rest = words[length:]
                if rest and not (state.words or state.slots) and rest[0].text not in _COURTESIES:
                    continue
                unknown = (*fit.unknown, written) if is_name else fit.unknown
                further = fit._replace(cost=fit.cost + _FREE_WORD * length, unknown=unknown)
                yield length, path.fill(slot.name, Term(written, ()), state), further


def _balanced(text: str, start: int, end: int) -> str:
    """The user's own spelling of some words, with the brackets that they open or close."""
    written = text[start:end]
    for opening, closing in ("()", "[]", "<>"):
        if written.count(opening) > written.count(closing) and text[end : end + 1] == closing:
            written += closing
        if written.count(closing) > written.count(opening) and text[start - 1 : start] == opening:
            written = opening + written
    return " ".join(written.split())
