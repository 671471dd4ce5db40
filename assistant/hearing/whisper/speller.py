"""Which tokens keep a transcript inside the grammar, and how much each is favoured.

Whisper expects everyday English, in which "phlegmatic" is rare and "and" is common. In commands it
is the other way round, so words are weighted. A word's weight is granted from its first token on,
or the search would drop it before it paid off.
"""

from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.hearing.whisper.tokens import Tokens
from assistant.understanding import Phrasebook, Reach
from assistant.understanding.habits import habits
from assistant.understanding.paths import FILLER, WAKE, Path
from assistant.understanding.words import POSSESSIVE, digits

_MOST_REMEMBERED = 500
_SIGNS = {"plus": (" +",), "minus": (" -",)}
# Weights, as log ratios. Higher ones find more commands in noise, and more of them in talk.
_PRIMED = 2.5
_WORD, _LETTER = -1.5, 0.25
_ODD_WORD, _ODD_STEP = -2.0, -3.5  # for what no example of the grammar's does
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
        self._primed = {word for word in book.primed_words if len(word) > 3} | book.name_words
        self._habits = habits(book.grammar)
        self._timely = book.timely_words - book.name_words  # such as the options of an open list
        self._options: dict[object, Options] = {}

    def start(self, counting: frozenset[Reach]) -> Spelling:
        """Before a sentence that counts as it is, or the wake word and any sentence."""
        return Spelling((), (self._paths.start(counting), self._paths.waking()), paused=True)

    def after_word(self, spelling: Spelling, word: str) -> Spelling:
        followed = (after for path in spelling.paths for after in self._paths.follow(path, word))
        paths = dict.fromkeys(path for path in followed if not path.repeats_itself)
        if self._paths.waking() in spelling.paths and spelling.paths[0] in paths:  # only fillers so far
            paths[self._paths.waking()] = None
        return Spelling((*spelling.words, word), tuple(paths))

    def takes_free_text(self, spelling: Spelling) -> bool:
        return not spelling.begun and any(map(self._paths.free_slots, spelling.paths))

    def options(self, spelling: Spelling) -> Options:
        places = frozenset(path._replace(filled=()) for path in spelling.paths)
        key = (places, spelling.begun, bool(spelling.words))
        if key not in self._options:
            if len(self._options) > _MOST_REMEMBERED:
                self._options.clear()
            self._options[key] = self._list_options(spelling)
        return self._options[key]

    def _list_options(self, spelling: Spelling) -> Options:
        begun, granted = spelling.begun, -inf
        weights: dict[tuple[int, str], float] = {}
        for path in spelling.paths:
            for word, part in self._paths.next_parts(path):
                for tokens in self._spell(word):
                    if len(tokens) > len(begun) and tokens[: len(begun)] == begun:
                        weight = self._weight(path, word, part, first=not spelling.words)
                        option = (tokens[len(begun)], word if len(tokens) == len(begun) + 1 else "")
                        weights[option] = max(weight, weights.get(option, weight))
                        granted = max(granted, weight)
        options = sorted(weights)
        return Options(
            np.array([token for token, _ in options], np.int64),
            np.array([weights[option] - (granted if begun else 0) for option in options]),
            [word for _, word in options],
        )

    def _spell(self, word: str) -> set[tuple[int, ...]]:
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
