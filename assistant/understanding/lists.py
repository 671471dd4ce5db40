"""The values that can fill a slot, and the words for them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from assistant.understanding.words import fold, number_words, spellings

TITLES = {
    "St": "Saint", "Dr": "Doctor", "Mr": "Mister", "Mrs": "Missus", "Ms": "Miz", "Prof": "Professor",
    "Jr": "Junior", "Sr": "Senior", "Sgt": "Sergeant", "Capt": "Captain", "Lt": "Lieutenant",
    "Rev": "Reverend", "Fr": "Father", "Det": "Detective",
}  # fmt: skip
_OTHER_TITLE = TITLES | {long: short for short, long in TITLES.items()}
_TITLE = re.compile(rf"\b({'|'.join(_OTHER_TITLE)})\b\.?")
_INITIALS = re.compile(r"\b(?:[A-Z]\. ?)+[A-Z]\b\.?")
_CAPITALS = re.compile(r"\b[A-Z]{2}\b")


def _written_otherwise(phrase: str) -> set[str]:
    """ "Dr. Voss" as "Doctor Voss" and "D.J." as "DJ", and the other way about."""
    if phrase.islower():
        return set()
    return {
        _TITLE.sub(lambda title: _OTHER_TITLE[title[1]] + " ", phrase),
        _INITIALS.sub(lambda initials: re.sub(r"\W", "", initials[0]), phrase),
        _CAPITALS.sub(lambda letters: " ".join(letters[0]), phrase),
    } - {phrase}


@dataclass(frozen=True, eq=False)
class Term:
    """A value, the literal phrases that say it, and respellings such as "shiv-AWN"."""

    value: Any
    phrases: tuple[str, ...]
    sounds: tuple[str, ...] = ()

    def wordings(self) -> Iterator[str]:
        yield from self.phrases
        yield from (other for phrase in self.phrases for other in _written_otherwise(phrase))
        yield from (respelling.replace("-", "").title() for respelling in self.sounds)


@dataclass(eq=False)
class Branch:
    """A point part-way through a list's phrases: the terms that end here, and what may follow."""

    terms: list[Term] = field(default_factory=list)
    next: dict[str, "Branch"] = field(default_factory=dict)


class TermList:
    """Terms, as a tree of their words."""

    def __init__(self, terms: Iterable[Term]) -> None:
        self.terms = tuple(terms)
        self.root = Branch()
        self.words: set[str] = set()
        self.spellings: dict[str, str] = {}
        for term in self.terms:
            for phrase in term.wordings():
                self._add(term, phrase)

    def _add(self, term: Term, phrase: str) -> None:
        branch, words = self.root, fold(phrase).split()
        for word in words:
            branch = branch.next.setdefault(word, Branch())
        if words and term not in branch.terms:
            branch.terms.append(term)
        self.words.update(words)
        self.spellings |= spellings(phrase)


def spoken_numbers(numbers: Iterable[int]) -> list[Term]:
    """A term for each number."""
    return [
        Term(n, (number_words(n),) if n >= 0 else (number_words(n), f"negative {number_words(-n)}"))
        for n in numbers
    ]
