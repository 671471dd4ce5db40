"""The words that a Vosk model knows, and stand-ins for those that it lacks. Vosk drops those silently."""

import struct
from collections.abc import Callable, Collection
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from jellyfish import metaphone
from rapidfuzz import fuzz, process

from assistant.understanding.sounds import distance, sound

_STAND_INS = 3  # more catches more ways of saying a name, and more talk that is not the name
_FARTHEST = 0.34
_SHORTLIST = 40
_SYMBOL_TABLE = 2125658996  # OpenFst's mark for one


class Vocabulary:
    def __init__(self, folder: Path, knows: Callable[[str], bool]) -> None:
        self._folder, self.knows = folder, knows
        self._ranked: dict[str, list[str]] = {}

    def stand_ins(self, word: str, taken: Collection[str]) -> list[str]:
        """Known words, or pairs of them, that sound like this one and do not mean something else."""
        if word not in self._ranked:
            ranked = sorted(
                (distance(word, phrase.replace(" ", "")), len(phrase.split()), phrase)
                for phrase in self._candidates(word)
            )
            self._ranked[word] = [phrase for far, _, phrase in ranked if far <= _FARTHEST]
        return [phrase for phrase in self._ranked[word] if phrase not in taken][:_STAND_INS]

    def _candidates(self, word: str) -> set[str]:
        found = set()
        for form in {word, sound(word).said}:
            found |= self._near(form, _SHORTLIST)
            for cut in range(2, len(form) - 1):
                if self.knows(form[:cut]) and self.knows(form[cut:]):
                    found.add(f"{form[:cut]} {form[cut:]}")
            found.update(self._by_consonants.get(metaphone(form), ()))
        return found

    def _near(self, form: str, most: int) -> set[str]:
        return {near for near, _, _ in process.extract(form, self._words, scorer=fuzz.ratio, limit=most)}

    @cached_property
    def _by_consonants(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for word in filter(str.isascii, self._words):
            index.setdefault(metaphone(word), []).append(word)
        return index

    @cached_property
    def _words(self) -> list[str]:
        if listing := next(self._folder.glob("**/words.txt"), None):
            words = [line.partition(" ")[0] for line in listing.read_text("utf-8", "replace").splitlines()]
        else:  # small models keep their words only inside the language model
            with next(self._folder.glob("**/Gr.fst")).open("rb") as fst:
                words = _symbols(fst)
        return [word for word in words if word.isalpha()]


def _symbols(fst: BinaryIO) -> list[str]:
    """The first symbol table of an OpenFst file, which follows its short header."""

    def text() -> str:
        return fst.read(struct.unpack("<i", fst.read(4))[0]).decode(errors="replace")

    start = fst.read(256).find(struct.pack("<i", _SYMBOL_TABLE))
    if start < 0:
        return []
    fst.seek(start + 4)
    text()  # the table's name
    _, count = struct.unpack("<qq", fst.read(16))
    symbols = []
    for _ in range(count):
        symbols.append(text())
        fst.read(8)  # its number
    return symbols
