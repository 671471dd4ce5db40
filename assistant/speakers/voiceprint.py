"""A voice as a short list of numbers, from which neither its sound nor its words can be had back."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Voiceprint:
    """The mean direction of some speech. Prints can be compared only if one `model` made them."""

    vector: NDArray[np.float32]
    seconds: float  # of speech, without its pauses
    model: str
    noise: float = 0.0  # how much other sound there was under it, from 0 to 1

    @property
    def direction(self) -> NDArray[np.float32]:
        return np.asarray(self.vector / max(float(np.linalg.norm(self.vector)), 1e-9), np.float32)

    def likeness(self, other: "Voiceprint") -> float:
        return float(self.direction @ other.direction)


def merged(prints: Iterable[Voiceprint]) -> Voiceprint:
    """One print of all this speech."""
    each = list(prints)
    seconds = [one.seconds for one in each]
    vector = np.average([one.vector for one in each], axis=0, weights=seconds).astype(np.float32)
    noise = float(np.average([one.noise for one in each], weights=seconds))
    return Voiceprint(vector, sum(seconds), each[0].model, noise)
