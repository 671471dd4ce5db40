"""Several channels as one."""

import numpy as np
from numpy.typing import NDArray

from assistant.audio.listening.recogniser import Samples

_OPPOSED = -0.3  # the correlation below which two channels are taken to be wired against each other
_KEPT = 0.99  # of what the earlier blocks showed


class Mono:
    """Their mean, with any channel in opposite phase turned over first, or the two would cancel."""

    def __init__(self) -> None:
        self._products = np.zeros((0, 0))

    def of(self, block: NDArray[np.float32]) -> Samples:
        """`block` has a row for each channel."""
        earlier = self._products if len(self._products) == len(block) else 0.0
        self._products = products = _KEPT * earlier + block @ block.T
        power = products.diagonal()
        loudest = power.argmax()
        opposed = products[loudest] < _OPPOSED * np.sqrt(power[loudest] * power)
        weights = np.where(opposed == opposed[0], 1, -1).astype(np.float32) / len(block)
        return np.asarray(weights @ block, np.float32)
