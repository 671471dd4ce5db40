"""The cheapest ways through the grammar for a whole text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistant.understanding.grammar import Grammar
from assistant.understanding.guesses import NUMBER_SOUNDS, Guess, Guesser
from assistant.understanding.lists import Term
from assistant.understanding.numbers import Number, dice_as_said, whole_numbers
from assistant.understanding.paths import FILLER, Path, Paths
from assistant.understanding.readings import EVERY_REACH, SPOKEN, Reach
from assistant.understanding.words import Word, as_written, is_common, is_glued, split

# Dearer than a typo, so that the grammar's own words are preferred to free text.
_FREE_WORD = 0.45
_LONGEST_FREE_TEXT = 60
_LONGEST_NAME = 3
_STRAY_WORDS = frozenset({"the", "a", "an"})
_STYLES = frozenset(
    "father mother sister brother uncle aunt doctor dr professor officer detective agent captain judge "  # noqa: SIM905
    "mayor sir lady lord miss mr mrs ms saint prince king queen old big little".split()
)
_NO_NAMES = frozenset(
    {"if", "not", "never", "still", "already", "probably", "maybe", "that", "says", "doesnt"}
)
_STRAY = 0.3
_DASH = 0.01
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

    def __init__(self, paths: Paths, grammar: Grammar, guesser: Guesser) -> None:
        self._paths, self._grammar, self.guesser = paths, grammar, guesser

    def chart(
        self, text: str, typed: bool, any_name: bool = False, reaches: frozenset[Reach] | None = None
    ) -> list[dict[Path, Fit]]:
        """For each number of words from none to all, the paths that read that many."""
        words = dice_as_said(split(text))
        numbers = whole_numbers(words)
        start = self._paths.start(reaches or (EVERY_REACH if typed else SPOKEN))
        plain = [word.text for word in words]
        chart: list[dict[Path, Fit]] = [{start: Fit()}, *({} for _ in words)]
        for at in range(len(words)):
            if not chart[at]:
                continue
            guesses = [] if at in numbers else self.guesser.guesses(plain[at : at + 3], typed)
            for path, fit in sorted(chart[at].items(), key=lambda item: item[1])[:_WIDEST]:
                steps = list(self._free_text(text, words[at:], path, fit, any_name))
                for guess, after in self.steps(path, plain, at, numbers, guesses):
                    dearer = guess.cost + _FREE_WORD * self._taken(path, after, plain[at], guess)
                    letters = fit.letters + sum(map(len, guess.words))
                    further = Fit(fit.cost + dearer, fit.errors + guess.cost, letters, fit.unknown)
                    steps.append((guess.length, after, further))
                if typed and at and plain[at] in _STRAY_WORDS:
                    steps.append((1, path, fit._replace(cost=fit.cost + _FREE_WORD + _STRAY)))
                # In "Ann - 2 wounds" the dash may be no sign at all. Both readings tie, so we ask.
                if at and text[words[at].start :].startswith("- ") and plain[at - 1] in self.guesser.names:
                    steps.append((1, path, fit._replace(cost=fit.cost + _DASH)))
                for length, after, further in steps:
                    if after not in chart[at + length] or further < chart[at + length][after]:
                        chart[at + length][after] = further
        return chart

    def steps(
        self, path: Path, plain: Sequence[str], at: int, numbers: dict[int, Number], guesses: Sequence[Guess]
    ) -> Iterator[tuple[Guess, Path]]:
        """Where the words that start at one place can lead."""
        yield from self._by_guess(path, plain[at], guesses)
        yield from self._by_number(path, plain, at, numbers)

    def _by_guess(self, path: Path, word: str, guesses: Sequence[Guess]) -> Iterator[tuple[Guess, Path]]:
        for guess in guesses:
            # "Rolled to" is a two, but "jumps too" is not: some word must have led up to a number.
            if guess.words == (NUMBER_SOUNDS.get(word),) and path.filled and path.last == path.filled[-1][0]:
                *_, (_, before) = path.filled
                if not isinstance(before.value, int) and before.value != {}:
                    continue
            reached = [path]
            for known in guess.words:
                reached = [after for before in reached for after in self._paths.follow(before, known)]
            yield from ((guess, after) for after in reached)

    def _by_number(
        self, path: Path, plain: Sequence[str], at: int, numbers: dict[int, Number]
    ) -> Iterator[tuple[Guess, Path]]:
        """A number is one step: it is never shared out between two slots."""
        negative = plain[at] in ("minus", "negative")
        if not (number := numbers.get(at + negative)):
            return
        guess = Guess(number.end - at, tuple(plain[at : number.end]), 0.0)
        reached = [] if negative else [path]
        for place, word in enumerate(guess.words):
            whole = (before for before in reached if before.branch or not place)
            reached = [after for before in whole for after in self._paths.follow(before, word)]
        reached += self._paths.follow_number(path, -number.value if negative else number.value)
        yield from ((guess, after) for after in reached)

    def is_someone(self, words: Sequence[Word]) -> bool:
        """Whether some words could name a person who has no sheet, and are not "if Ann" or "I think he"."""
        said = [word.text for word in words[words[0].text == "the" :]]
        plain = not any(word in _NO_NAMES or word in self.guesser.names for word in said)
        titled = len(said) > 1 and said[0] in _STYLES
        named = len(said) < len(words) or titled or not all(map(is_common, said[:1]))
        return plain and named and 0 < len(said) <= _LONGEST_NAME

    def _taken(self, path: Path, after: Path, word: str, guess: Guess) -> int:
        """How many words a guess or a filler might be taking from the user's own free text."""
        if path.filled and not path.filled[-1][1].phrases:
            filler = (after == path or after.slot == FILLER) and word not in _COURTESIES
            return guess.length + 1 if guess.cost or filler else 0
        return guess.length if guess.cost and guess.length > 1 and self._paths.free_slots(after) else 0

    def _free_text(
        self, text: str, words: list[Word], path: Path, fit: Fit, any_name: bool
    ) -> Iterator[tuple[int, Path, Fit]]:
        for slot, state in self._paths.free_slots(path, names=any_name, first=True):
            is_name = slot.source not in self._grammar.wildcards
            if not is_name and is_glued(text, words[0].start):
                continue
            for length, last in enumerate(words[: _LONGEST_NAME if is_name else _LONGEST_FREE_TEXT], 1):
                if is_name and last.text in self.guesser.names:
                    break
                if slot.source in self._grammar.strangers and not self.is_someone(words[:length]):
                    continue
                # A word after which only a filler can follow belongs to the text, courtesies aside.
                rest = words[length:]
                if rest and not (state.words or state.slots) and rest[0].text not in _COURTESIES:
                    continue
                if rest and not is_name and is_glued(text, rest[0].start):
                    continue
                start, end = words[0].start, last.end
                written = text[start:end] if is_name else as_written(text, start, end)
                unknown = (*fit.unknown, written) if is_name else fit.unknown
                further = fit._replace(cost=fit.cost + _FREE_WORD * length, unknown=unknown)
                yield length, path.fill(slot.name, Term(written, ()), state), further
