"""The game's own names and phrases, favoured wherever they stand in free speech.

Whisper expects everyday English, and would sooner write "next" than a name like "Nix". A phrase earns
its favour token by token, or the search would drop it before it paid off, and loses it all if it breaks off.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from assistant.audio.listening.whisper.spectrum import Floats
from assistant.audio.listening.whisper.tokens import Tokens
from assistant.understanding import Phrasebook

_FAVOUR, _A_LETTER = 1.5, 0.2  # log ratios; higher ones find more commands in noise, and more in talk
_MOST = 4.0
_SHORTEST = 3  # letters; a seat's "I" and "me" need no help
_TRIED, _UNLIKELY = 4, -7.0


class Begun(NamedTuple):
    """The tokens of a phrase that is under way, and the favour that it would lose by breaking off."""

    tokens: tuple[int, ...] = ()
    lent: float = 0.0
    said: frozenset[str] = frozenset()  # a phrase is favoured once, or the model is paid to repeat itself


class Favoured:
    """Guides a search through any words at all."""

    def __init__(self, book: Phrasebook, tokens: Tokens, more: Iterable[str] = ()) -> None:
        self._tokens = tokens
        self._whole: dict[tuple[int, ...], str] = {}
        self._next: dict[tuple[int, ...], dict[int, float]] = {(): {}}
        for phrase in sorted(phrase for phrase in {*book.favoured, *more} if len(phrase) >= _SHORTEST):
            forms = (
                {phrase}
                if phrase.lower() in book.name_words
                else {phrase, phrase.lower(), phrase.capitalize()}
            )
            for spelt in filter(None, (tokens.spell(f" {form}") for form in forms)):
                self._whole[spelt] = phrase
                for n, token in enumerate(spelt):
                    after = self._next.setdefault(spelt[:n], {})
                    after[token] = max(after.get(token, 0), _favour(phrase) * ((n + 1) / len(spelt)) ** 0.5)

    def grow(self, begun: Begun, odds: Floats) -> Iterator[tuple[int, float, Begun]]:
        """Each token worth trying, with the favour that it adds."""
        inside, starts = self._next.get(begun.tokens, {}) if begun.tokens else {}, self._next[()]
        tried = {*_likeliest(np.flatnonzero(odds > _UNLIKELY), odds), *_likeliest([*inside, *starts], odds)}
        for token in tried - {self._tokens.end}:
            if token in inside:
                yield (
                    token,
                    inside[token] - begun.lent,
                    Begun((*begun.tokens, token), inside[token], begun.said),
                )
                continue
            phrase = "" if self._tokens.texts[token][0].isalpha() else self._earned(begun)
            lent, said = starts.get(token, 0.0), begun.said | {phrase}
            yield token, _favour(phrase) - begun.lent + lent, Begun((token,) if lent else (), lent, said)

    def ending(self, begun: Begun) -> float:
        return _favour(self._earned(begun)) - begun.lent

    def _earned(self, begun: Begun) -> str:
        """The phrase that is said for the first time if the word ends here, if any."""
        phrase = self._whole.get(begun.tokens, "")
        return "" if phrase in begun.said else phrase


def _favour(phrase: str) -> float:
    return min(_FAVOUR + _A_LETTER * len(phrase), _MOST) if phrase else 0.0


def _likeliest(tokens: ArrayLike, odds: Floats) -> list[int]:
    among = np.asarray(tokens, int)
    return list(map(int, among[np.argsort(odds[among])[-_TRIED:]]))
