"""Which tokens keep a transcript inside the grammar."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.hearing.whisper.tokens import Tokens
from assistant.understanding import Phrasebook, Reach
from assistant.understanding.paths import Path

_MOST_REMEMBERED = 4000
_FILLER_FIRST, _FILLER_INSIDE = 1.0, 6.0


class Spelling(NamedTuple):
    """A transcript so far: whole words, where they lead, and the part of a word that follows."""

    words: tuple[str, ...]
    paths: tuple[Path, ...]
    begun: str = ""
    paused: bool = False  # the last token was punctuation


class Speller:
    """Spells the sentences of one phrasebook in Whisper's tokens, in any case and any pieces."""

    def __init__(self, book: Phrasebook, tokens: Tokens) -> None:
        self._paths, self._tokens = book.paths, tokens
        self._next: dict[object, tuple[NDArray[np.int64], list[tuple[str, bool, bool]]]] = {}

    def options(self, spelling: Spelling) -> tuple[NDArray[np.int64], list[tuple[str, bool, bool]]]:
        """The tokens that may come next. For each: the letters then written of the word, whether
        they can be all of it, and whether they can be only a part."""
        key = (frozenset((path.state, path.branch) for path in spelling.paths), spelling.begun)
        if key not in self._next:
            if len(self._next) > _MOST_REMEMBERED:
                self._next.clear()
            self._next[key] = self._options(spelling)
        return self._next[key]

    def _options(self, spelling: Spelling) -> tuple[NDArray[np.int64], list[tuple[str, bool, bool]]]:
        begun = spelling.begun
        words = {w for path in spelling.paths for w in self._paths.next_words(path) if w.startswith(begun)}
        parts = {word[:cut] for word in words for cut in range(len(begun) + 1, len(word))}
        pieces = self._tokens.continuing if begun else self._tokens.opening
        options = [
            (token, (letters, letters in words, letters in parts))
            for letters in sorted(words | parts)
            for token in pieces.get(letters[len(begun) :], ())
        ]
        if not begun and spelling.words:  # after a hyphen, a word has no space before it
            options += [
                (t, (w, True, False)) for w in sorted(words) for t in self._tokens.continuing.get(w, ())
            ]
        if begun and any(not self._paths.spellings.get(word, word).isalpha() for word in words):
            options.append((self._tokens.apostrophe, (begun, False, True)))
        return np.array([token for token, _ in options], np.int64), [option for _, option in options]

    def start(self, counting: frozenset[Reach]) -> Spelling:
        """Before a sentence that counts as it is, or the wake word and any sentence."""
        return Spelling((), (self._paths.start(counting), self._paths.waking()), paused=True)

    def after_word(self, spelling: Spelling, word: str) -> Spelling:
        followed = (after for path in spelling.paths for after in self._paths.follow(path, word))
        paths = dict.fromkeys(path for path in followed if not path.repeats_itself)
        if self._paths.waking() in spelling.paths and spelling.paths[0] in paths:  # only fillers so far
            paths[self._paths.waking()] = None
        return Spelling((*spelling.words, word), tuple(paths))

    def oddness(self, spelling: Spelling, word: str) -> float:
        """How much less often than a plain command this word is said here, as a log ratio."""
        if any(word in self._paths.next_words(path, fillers=False) for path in spelling.paths):
            return 0.0
        return _FILLER_INSIDE if spelling.words else _FILLER_FIRST

    def takes_free_text(self, spelling: Spelling) -> bool:
        return not spelling.begun and any(map(self._paths.free_slots, spelling.paths))
