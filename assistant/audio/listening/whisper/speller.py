"""Which tokens keep a transcript inside the grammar, and how much each is favoured.

Whisper expects everyday English, in which a game's terms are rare and "and" is common. In commands it
is the other way round, so words are weighted. A word's weight is granted from its first token on,
or the search would drop it before it paid off.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.audio.listening.whisper.spectrum import Floats
from assistant.audio.listening.whisper.tokens import Tokens
from assistant.understanding import Phrasebook, Reach, fold
from assistant.understanding.habits import habits
from assistant.understanding.paths import FILLER, WAKE, Path
from assistant.understanding.words import POSSESSIVE, digits

_MOST_REMEMBERED = 500
_TRIED, _UNLIKELY = 7, -16.0
_SIGNS = {"plus": (" +",), "minus": (" -",)}
# Weights, as log ratios. Higher ones find more commands in noise, and more of them in talk.
_PRIMED = 2.5
_WORD, _LETTER = -1.5, 0.25
_ODD_WORD, _ODD_STEP = -2.0, -3.5  # for what no example of the grammar's does
_AGAIN, _STUTTER = -2.5, -2.0
_FILLER_FIRST, _FILLER_INSIDE = -1.5, -6.0


class Spelling(NamedTuple):
    """A transcript so far: whole words, where they lead, and the first tokens of another."""

    words: tuple[str, ...]
    paths: tuple[Path, ...]
    begun: tuple[int, ...] = ()
    paused: bool = False  # the last token was punctuation


class Options(NamedTuple):
    """The tokens that may come next. A token is there twice if it can end one word and begin another."""

    tokens: NDArray[np.int64]
    weights: NDArray[np.float64]  # what each adds to the weight granted so far
    words: list[str]  # the word that each finishes, if any


class Speller:
    """Spells the sentences of one phrasebook in Whisper's tokens."""

    def __init__(self, book: Phrasebook, tokens: Tokens) -> None:
        self._paths, self._tokens = book.paths, tokens
        self._primed = {word for word in fold(" ".join(book.favoured)).split() if len(word) > 3} - set(
            digits()
        ) | book.name_words
        self._habits = habits(book.grammar)
        self._timely = book.timely_words - book.name_words  # such as the options of an open list
        self._spell = cache(self._spellings)
        self._words = lru_cache(_MOST_REMEMBERED // 5)(self._list_words)
        self._options = lru_cache(_MOST_REMEMBERED)(self._list_options)

    def start(self, counting: frozenset[Reach]) -> Spelling:
        """Before a sentence that counts as it is, or the wake word and any sentence."""
        return Spelling((), (self._paths.start(counting), self._paths.waking()), paused=True)

    def grow(self, spelling: Spelling, odds: Floats) -> Iterator[tuple[int, float, Spelling]]:
        """The likeliest tokens that stay inside the grammar, each with its weight."""
        tokens, weights, words = self._options_after(spelling)
        scores = odds[tokens] + weights
        for index in np.argsort(-scores)[:_TRIED]:
            if scores[index] < _UNLIKELY:
                break
            token, word, weight = int(tokens[index]), words[index], float(weights[index])
            if word in spelling.words:  # or the model is paid to repeat itself
                weight += _AGAIN + _STUTTER * (word == spelling.words[-1])
            begun = spelling._replace(begun=(*spelling.begun, token), paused=False)
            if (after := self._after_word(spelling, word) if word else begun).paths:
                yield token, weight, after
        if not spelling.begun and not spelling.paused:
            for pause in sorted(self._tokens.pauses, key=odds.__getitem__)[-2:]:
                yield pause, 0.0, spelling._replace(paused=True)

    def ending(self, spelling: Spelling) -> float:
        """It may end after any word: the start of a sentence is worth knowing of too."""
        return -inf if spelling.begun or not spelling.words else 0.0

    def _after_word(self, spelling: Spelling, word: str) -> Spelling:
        followed = (after for path in spelling.paths for after in self._paths.follow(path, word))
        paths = dict.fromkeys(path for path in followed if not path.repeats_itself)
        if self._paths.waking() in spelling.paths and spelling.paths[0] in paths:  # only fillers so far
            paths[self._paths.waking()] = None
        return Spelling((*spelling.words, word), tuple(paths))

    def warm(self, counting: frozenset[Reach], name: str) -> None:
        """List the longest choices ahead of time: how a sentence starts, and goes on after a name."""
        self._options_after(spelling := self.start(counting))
        for word in fold(name).split():
            self._options_after(spelling := self._after_word(spelling, word))

    def _list_words(self, paths: frozenset[Path], first: bool) -> list[tuple[tuple[int, ...], str, float]]:
        """Each spelling of each word that may come next, with its weight."""
        weights: dict[str, float] = {}
        for path in paths:
            for word, part in self._paths.next_parts(path):
                weights[word] = max(weights.get(word, -inf), self._weight(path, word, part, first))
        return [(tokens, word, weight) for word, weight in weights.items() for tokens in self._spell(word)]

    def _options_after(self, spelling: Spelling) -> Options:
        places = frozenset(path._replace(filled=()) for path in spelling.paths)
        return self._options(places, not spelling.words, spelling.begun)

    def _list_options(self, paths: frozenset[Path], first: bool, begun: tuple[int, ...]) -> Options:
        at, weights = len(begun), dict[tuple[int, str], float]()
        for tokens, word, weight in self._words(paths, first):
            if tokens[:at] == begun and len(tokens) > at:
                option = (tokens[at], word if len(tokens) == at + 1 else "")
                weights[option] = max(weight, weights.get(option, weight))
        granted = max(weights.values(), default=0) if begun else 0
        options = sorted(weights)
        return Options(
            np.array([token for token, _ in options], np.int64),
            np.array([weights[option] - granted for option in options]),
            [word for _, word in options],
        )

    def _spellings(self, word: str) -> set[tuple[int, ...]]:
        written = self._paths.spellings.get(word, word)
        forms = {f" {form}" for form in (word, word.capitalize(), written, written.lower())}
        if word == POSSESSIVE:
            forms.add("'s")
        if word in digits():
            forms |= {digits()[word], f" {digits()[word]}"}
        forms.update(_SIGNS.get(word, ()))
        return set(map(self._tokens.spell, forms))

    def _weight(self, path: Path, word: str, part: str, first: bool) -> float:
        if part == WAKE and path.branch and first:
            return _PRIMED
        if part == FILLER or (part == WAKE and not path.branch):
            return _FILLER_FIRST if first else _FILLER_INSIDE
        if not self._habits.steps:
            return 0.0
        primed = 0.0 if path.branch else _PRIMED  # once for a phrase, however long
        weight = primed if word in self._primed else _WORD + _LETTER * len(word)
        if word in self._timely:
            return weight
        if not (word in self._habits.words or word in self._primed or word in digits()):
            weight += _ODD_WORD
        return weight if path.branch or (path.last, part) in self._habits.steps else weight + _ODD_STEP
