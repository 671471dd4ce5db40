"""Which of the grammar's words a typed or misheard word may stand for, and at what cost.

A typo is forgiven. A different real word is not, unless it sounds the same: "stairs" are no "stains".
"""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA, Levenshtein

from assistant.understanding.sounds import distance, sound
from assistant.understanding.words import POSSESSIVE, digits, is_common, is_real

# Any change costs this much, which is more than a near tie: an exact word always wins.
_CHANGE = 0.06
_TYPO = 0.2
# Raising these forgives more mishearings, and takes more table talk for commands.
_FARTHEST_SOUND = 0.26
_SHORT_WORD = 6
_MOST_JOINED = 3
# Names that a slip is this nearly as close to are all offered, so that the speaker is asked.
_AS_LIKELY = 0.16
# Numbers are too short to match by distance, and a wrong one is a wrong roll.
NUMBER_SOUNDS = {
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
# Words that turn a sentence round, and so are never a part of another word.
_TELLING = frozenset({"no", "not", "never", "if", "dont", "didnt", "doesnt", "cant", "wont", "isnt", "was"})


class Guess(NamedTuple):
    """`length` words of the text, read as `words` of the grammar."""

    length: int
    words: tuple[str, ...]
    cost: float


class Guesser:
    """Guesses over one vocabulary, of which `names` are the words of people's names."""

    def __init__(self, vocabulary: frozenset[str], names: Collection[str] = ()) -> None:
        self._known, self.names = vocabulary, frozenset(names)
        self._words = sorted(vocabulary)
        self._by_consonants: dict[str, list[str]] = {}
        for word in self._words:
            self._by_consonants.setdefault(sound(word).consonants, []).append(word)
        self._consonants = list(self._by_consonants)
        self._rare_consonants = sorted(
            {sound(w).consonants for w in vocabulary if w in self.names or len(w) > _SHORT_WORD}
        )
        self._of = lru_cache(maxsize=4096)(self._guess)

    def guesses(self, words: Sequence[str], typed: bool) -> list[Guess]:
        """The readings of the first one, two or three of `words`."""
        lengths = range(1, min(len(words), _MOST_JOINED) + 1)
        return [guess for n in lengths for guess in self._of(tuple(words[:n]), typed and n == 1)]

    def _guess(self, words: tuple[str, ...], typed: bool) -> list[Guess]:
        if len(words) > 1:
            return [Guess(len(words), (known,), cost) for known, cost in self._joined(words)]
        (word,) = words
        exact = [Guess(1, words, 0.0)] if word in self._known else []
        if word in digits() or word in _TELLING or word.isdigit():
            return exact
        real = bool(exact) or is_real(word)
        near = [*self._by_sound(word, real), *(self._by_spelling(word, real) if typed else ())]
        near = [(known, cost) for known, cost in near if known != word]
        nearest = min((cost for known, cost in near if known in self.names), default=0.0)
        found = []
        for known, cost in near:
            is_name = known in self.names
            # A filler can stand anywhere, so a word taken for "please" would drop out unnoticed.
            if not (real and known == "please") and (is_name or word not in self.names):
                found.append(Guess(1, (known,), nearest if is_name and cost < nearest + _AS_LIKELY else cost))
        if word in NUMBER_SOUNDS:
            found.append(Guess(1, (NUMBER_SOUNDS[word],), _CHANGE))
        if not exact:
            halves = ((word[:cut], word[cut:]) for cut in range(2, len(word)))
            pairs = (pair for pair in halves if self._known.issuperset(pair))
            found += (Guess(1, pair, _CHANGE) for pair in pairs if not real or self._is_possessive(*pair))
        return exact + found

    def _is_possessive(self, name: str, ending: str) -> bool:
        return name in self.names and ending == POSSESSIVE

    def _joined(self, words: tuple[str, ...]) -> Iterator[tuple[str, float]]:
        """ "Sang win" for one word. Each part must bring it nearer, or that part is being swallowed."""
        joined = "".join(words)
        if any(word in digits() or word in _TELLING or word.isdigit() for word in words):
            return
        if joined in self._known:
            yield joined, _CHANGE
        elif words[1] == POSSESSIVE or not (self._known.issuperset(words) or self.names.intersection(words)):
            real = all(is_real(word) or word == POSSESSIVE for word in words)
            for known, cost in (
                () if words[1] == POSSESSIVE and is_common(words[0]) else self._by_sound(joined, real)
            ):
                fewer = ("".join(words[1:]), "".join(words[:-1]))
                whole = len(known) > _SHORT_WORD or known in self.names or not all(map(is_real, words))
                if whole and all(distance(part, known) > cost - _CHANGE for part in fewer):
                    yield known, cost

    def _by_sound(self, word: str, real: bool) -> Iterator[tuple[str, float]]:
        for other in (word + "s", word.removesuffix("s")):
            if other in self._known and len(other) > 2 and other not in digits():
                yield other, _CHANGE
        consonants = sound(word).consonants
        near = process.extract(
            consonants,
            self._rare_consonants if real else self._consonants,
            scorer=Levenshtein.normalized_distance,
            score_cutoff=0.34 if real else 0.5,
            limit=None,
        )
        for theirs in dict.fromkeys((consonants, *(key for key, _, _ in near))):
            for known in self._by_consonants.get(theirs, ()):
                # Two letters are too few to stand for a long word: "it" is not "eighth".
                if known in digits() or (len(word) < 3 and len(known) >= _SHORT_WORD):
                    continue
                if known in self.names and theirs == consonants[1:]:
                    continue  # a word such as "if" has run into the name
                far = distance(word, known)
                if far <= self._leeway(word, known, real, theirs == consonants) and not _inflects(
                    word, known
                ):
                    yield known, _CHANGE + far

    def _leeway(self, word: str, known: str, real: bool, same_consonants: bool) -> float:
        """How far apart two words may sound. A recogniser writes a rare word as one that it knows."""
        long = min(len(word), len(known)) > _SHORT_WORD
        if not real:
            return _FARTHEST_SOUND if long or same_consonants else 0.169
        if known in self.names:
            return 0.0 if is_common(word) else _FARTHEST_SOUND if same_consonants else 0.169
        if long and not is_common(known) and word not in self._known:
            return _FARTHEST_SOUND if same_consonants else 0.15
        return 0.0

    def _by_spelling(self, word: str, real: bool) -> Iterator[tuple[str, float]]:
        if len(word) < 3:
            return
        most = 1 if len(word) < 7 else 2
        for known, slips, _ in process.extract(
            word, self._words, scorer=OSA.distance, score_cutoff=most, limit=None
        ):
            # One letter is too much of a short word, unless it is only out of place.
            telling = max(len(word), len(known)) > 3 or sorted(word) == sorted(known) or known in self.names
            if (
                telling
                and not _inflects(word, known)
                and (not real or (known in self.names and not is_common(word)))
            ):
                yield known, _TYPO * slips
        later = self._words[bisect_left(self._words, word) :]
        for known in takewhile(lambda known: known.startswith(word), later):
            if not real or (not is_common(word) and (len(known) > len(word) + 2 or known in self.names)):
                yield known, _TYPO


def _inflects(word: str, known: str) -> bool:
    """Whether it is the verb of a story, not of a command: "hunted", "hunting", "fed"."""
    stem, alike = known.removesuffix("s"), word[:3] == known[:3]
    if word.endswith("ed"):
        return word == stem[:-3] + "ed" if stem.endswith("eed") else alike and not stem.endswith("ed")
    return word.endswith("ing") and alike and not stem.endswith("ing")
