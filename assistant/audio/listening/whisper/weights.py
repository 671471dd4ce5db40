"""The tensors in a CTranslate2 `model.bin`."""

import struct
import weakref
from itertools import count, takewhile
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from assistant.models.convert import FORMAT, SPEC, TYPES


class Weights:
    """Mapped one at a time, so that a model is never in memory twice."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("rb")  # kept, so that the model can be removed or replaced during play
        weakref.finalize(self, self._file.close)
        self._places: dict[str, tuple[int, str, tuple[int, ...]]] = {}
        with path.open("rb") as file:
            if _number(file, "I") != FORMAT or _name(file) != SPEC:
                raise ValueError("it is not a Whisper model in CTranslate2's format")
            _number(file, "I")  # its revision
            for _ in range(_number(file, "I")):
                name = _name(file)
                shape = tuple(_number(file, "I") for _ in range(_number(file, "B")))
                kind, size = TYPES[_number(file, "B")], _number(file, "I")
                self._places[name] = (file.tell(), kind, shape)
                file.seek(size, 1)
            for _ in range(_number(file, "I")):
                alias = _name(file)
                self._places[alias] = self._places[_name(file)]

    def layers(self, half: str) -> list[str]:
        """The names of the encoder's layers, or the decoder's."""
        names = (f"{half}/layer_{n}" for n in count())
        return list(takewhile(lambda name: f"{name}/ffn/linear_0/weight" in self._places, names))

    def __getitem__(self, name: str) -> NDArray[Any]:
        offset, kind, shape = self._places[name]
        return np.asarray(np.memmap(self._file, kind, "r", offset, int(np.prod(shape)))).reshape(shape)

    def int8(self, layer: str, rows: Any = slice(None)) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
        """Rows of a layer's matrix in whole numbers, and what one of them is worth in each."""
        matrix = self[f"{layer}/weight"][rows]
        matrix = matrix.reshape(len(matrix), -1)
        if matrix.dtype == np.int8:
            return matrix, (1 / self[f"{layer}/weight_scale"][rows]).astype(np.float32)
        worth = np.maximum(np.abs(matrix).max(axis=1).astype(np.float32), 1e-8) / 127
        return np.round(matrix / worth[:, None]).astype(np.int8), worth


def _number(file: BinaryIO, kind: str) -> int:
    return int(struct.unpack(kind, file.read(struct.calcsize(kind)))[0])


def _name(file: BinaryIO) -> str:
    return file.read(_number(file, "H"))[:-1].decode()
