"""Whisper's vocabulary, as pieces of the grammar's words."""

import re
from functools import lru_cache

import numpy as np
from tokenizers import Tokenizer

_PAUSES = (",", ".", "?", "!", "...", ":", ";")
_PUNCTUATION = re.compile(r'[,.?!:;"]')
_LATIN = re.compile(r"[ -~\u00c0-\u017f]+")
# The multilingual vocabulary has this many text tokens; the English-only one has one fewer.
_MULTILINGUAL = 50257
_LONGEST_PRIMING = 200


class Tokens:
    """The tokens that English and Latin names are written with. They are known by their places in `ids`."""

    def __init__(self, definition: str) -> None:
        self._tokenizer = tokenizer = Tokenizer.from_str(definition)
        special = {token.content: n for n, token in tokenizer.get_added_tokens_decoder().items()}
        end = special["<|endoftext|>"]
        written = tokenizer.decode_batch([[n] for n in range(end)])
        # Brackets and music signs only ever describe noises.
        kept = [n for n, text in enumerate(written) if _LATIN.fullmatch(text) and not set(text) & set("[(*")]
        self.ids = np.array([*kept, end])
        self.texts = [written[n] for n in kept] + [""]
        self.end = len(kept)
        self.pauses = [self.texts.index(pause) for pause in _PAUSES]
        self._places = {token: place for place, token in enumerate(kept)}
        self.spell = lru_cache(maxsize=8192)(self._spell)
        task = ["<|en|>", "<|transcribe|>"] if end == _MULTILINGUAL else []
        names = ["<|startofprev|>", "<|startoftranscript|>", *task, "<|notimestamps|>"]
        self._before, *self._start = (special[name] for name in names)

    def prompt(self, priming: str) -> list[int]:
        """The model's ids for the start of a transcript that follows `priming`."""
        primed = self._tokenizer.encode(" " + priming, add_special_tokens=False).ids
        return [self._before, *primed[:_LONGEST_PRIMING], *self._start] if priming else self._start

    def _spell(self, written: str) -> tuple[int, ...]:
        """The tokens of a text; none if it is in another alphabet."""
        ids = self._tokenizer.encode(written, add_special_tokens=False).ids
        return tuple(map(self._places.__getitem__, ids)) if all(n in self._places for n in ids) else ()

    def plain(self, token: int) -> str:
        """Its letters, digits and spaces, in lower case."""
        return _PUNCTUATION.sub("", self.texts[token].lower())

    def text(self, tokens: tuple[int, ...]) -> str:
        return "".join(self.texts[token] for token in tokens).strip()


# Models of one family share a vocabulary, which is slow to read and large.
load_tokens = lru_cache(maxsize=1)(Tokens)
