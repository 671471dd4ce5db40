"""Which of the grammar's words a typed or misheard word may stand for, and at what cost."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA, Levenshtein

from assistant.understanding.sounds import distance, sound
from assistant.understanding.words import POSSESSIVE, digits

# Any change costs this much, which is more than a near tie: an exact word always wins.
_CHANGE = 0.06
_TYPO = 0.2
# Raising these forgives more mishearings, and takes more table talk for commands.
_FARTHEST_SOUND = 0.26
_SHORT_WORD = 6
_MOST_JOINED = 3
# Numbers are too short to match by distance, and a wrong one is a wrong roll.
_NUMBER_SOUNDS = {
    "won": "one",
    "to": "two",
    "too": "two",
    "tree": "three",
    "free": "three",
    "for": "four",
    "fore": "four",
    "sicks": "six",
    "ate": "eight",
}


class Guess(NamedTuple):
    """`length` words of the text, read as `words` of the grammar."""

    length: int
    words: tuple[str, ...]
    cost: float


class Guesser:
    """Guesses over one vocabulary."""

    def __init__(self, vocabulary: frozenset[str]) -> None:
        self._known = vocabulary
        self._words = sorted(vocabulary)
        self._consonants = [sound(word).consonants for word in self._words]

    def guesses(self, words: Sequence[str], typed: bool) -> list[Guess]:
        """The readings of the first one, two or three of `words`."""
        word = words[0]
        found = [Guess(1, (word,), 0.0)] if word in self._known else []
        if word in digits():
            return found
        if word in _NUMBER_SOUNDS:
            found.append(Guess(1, (_NUMBER_SOUNDS[word],), _CHANGE))
        for length in range(1, min(len(words), _MOST_JOINED) + 1):
            if words[length - 1] in digits():
                break
            if length == 1 or not self._known.issuperset(words[:length]) or words[1] == POSSESSIVE:
                near = self._by_sound("".join(words[:length]))
                found += (Guess(length, (known,), cost) for known, cost in near)
            elif (joined := "".join(words[:length])) in self._known:
                found.append(Guess(length, (joined,), _CHANGE))
        if word not in self._known:
            halves = ((word[:cut], word[cut:]) for cut in range(2, len(word)))
            found += (Guess(1, pair, _CHANGE) for pair in halves if self._known.issuperset(pair))
        if typed:
            found += (Guess(1, (known,), cost) for known, cost in self._by_spelling(word))
        # A filler can stand anywhere, so "plus" taken for "please" would drop out of a command unnoticed.
        return [g for g in found if word not in self._known or not g.cost or g.words != ("please",)]

    def _by_sound(self, word: str) -> Iterator[tuple[str, float]]:
        consonants = sound(word).consonants
        near = process.extract(
            consonants, self._consonants, scorer=Levenshtein.normalized_distance, score_cutoff=0.5, limit=None
        )
        for theirs, _, index in near:
            known = self._words[index]
            # Two letters are too few to stand for a long word: "it" is not "eighth".
            if (
                known in digits()
                or (len(word) < 3 and len(known) >= _SHORT_WORD)
                or _other_tense(word, known)
            ):
                continue
            if known in (word + "s", word.removesuffix("s")) and len(known) > 2:
                yield known, _CHANGE
            elif (far := distance(word, known)) <= _FARTHEST_SOUND and (
                # A short word has too many neighbours: "hurts" is not "hunts".
                min(len(word), len(known)) > _SHORT_WORD or theirs == consonants or far < 0.17
            ):
                yield known, _CHANGE + far

    def _by_spelling(self, word: str) -> Iterator[tuple[str, float]]:
        if len(word) < 3:
            return
        most = 1 if len(word) < 7 else 2
        for known, slips, _ in process.extract(
            word, self._words, scorer=OSA.distance, score_cutoff=most, limit=None
        ):
            # One letter is too much of a short word, unless it is only out of place.
            telling = max(len(word), len(known)) > 3 or sorted(word) == sorted(known)
            # A word of the grammar is rarely a slip for another: "heals" is not "helps".
            if telling and (word not in self._known or known.startswith(word)):
                yield known, _TYPO * slips
        later = self._words[bisect_left(self._words, word) :]
        yield from ((known, _TYPO) for known in takewhile(lambda known: known.startswith(word), later))


def _other_tense(word: str, known: str) -> bool:
    """Whether it is the verb of a story, not of a command: "hunted", "hunting", "fed"."""
    stem, alike = known.removesuffix("s"), word[:3] == known[:3]
    if word.endswith("ed"):
        return word == stem[:-3] + "ed" if stem.endswith("eed") else alike and not stem.endswith("ed")
    return word.endswith("ing") and alike and not stem.endswith("ing")
