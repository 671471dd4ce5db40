"""Whisper's vocabulary, as pieces of the grammar's words."""

import re
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from assistant.understanding.words import fold

_PAUSES = (",", ".", "?", "!", "...", ":", ";", "-", " -")
_LATIN = re.compile(r"[ -~\u00c0-\u017f]+")
_PIECE = re.compile(r" ?'?[^\W\d_]+| ?\d{1,2}| ?\+")
# The multilingual vocabulary has this many text tokens; the English-only one has one fewer.
_MULTILINGUAL = 50257
_LONGEST_PRIMING = 200


class Tokens:
    """The tokens that English and Latin names are written with. They are known by their places in `ids`."""

    def __init__(self, path: Path) -> None:
        self._tokenizer = tokenizer = Tokenizer.from_file(str(path))
        end = tokenizer.token_to_id("<|endoftext|>")
        written = tokenizer.decode_batch([[n] for n in range(end)])
        # Brackets and music signs only ever describe noises.
        kept = [n for n, text in enumerate(written) if _LATIN.fullmatch(text) and not set(text) & set("[(*")]
        self.ids = np.array([*kept, end])
        self.texts = [written[n] for n in kept] + [""]
        self.end = len(kept)
        self.pauses = [self.texts.index(pause) for pause in _PAUSES]
        self.apostrophe = self.texts.index("'")
        self.opening: dict[str, list[int]] = {}  # by their folded text: those that start a word,
        self.continuing: dict[str, list[int]] = {}  # and those that go on with one
        for token, text in enumerate(self.texts):
            if _PIECE.fullmatch(text):
                opens = text[0] in " +" or text[0].isdigit() or text == "'s"
                piece = (
                    fold(text) if not text.isascii() or not text[-1].isalpha() else text.strip(" '").lower()
                )
                (self.opening if opens else self.continuing).setdefault(piece, []).append(token)
        task = ["<|en|>", "<|transcribe|>"] if end == _MULTILINGUAL else []
        names = ["<|startofprev|>", "<|startoftranscript|>", *task, "<|notimestamps|>"]
        self._before, *self._start = map(tokenizer.token_to_id, names)

    def prompt(self, priming: str) -> list[int]:
        """The model's ids for the start of a transcript that follows `priming`."""
        primed = self._tokenizer.encode(" " + priming, add_special_tokens=False).ids
        return [self._before, *primed[:_LONGEST_PRIMING], *self._start] if priming else self._start

    def text(self, tokens: tuple[int, ...]) -> str:
        return "".join(self.texts[token] for token in tokens).strip()
