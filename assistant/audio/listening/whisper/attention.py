"""What one of Whisper's layers attends to, and how a long stretch of it is condensed."""

from typing import NamedTuple

import numpy as np

from assistant.audio.listening.whisper.spectrum import Floats


class Attended(NamedTuple):
    """Keys and values, [heads, frames, 64], and the log of how many frames each stands for."""

    keys: Floats
    values: Floats
    counts: Floats  # [heads, 1, frames]

    @classmethod
    def each_once(cls, keys: Floats, values: Floats) -> "Attended":
        return cls(keys, values, np.zeros((len(keys), 1, keys.shape[1]), np.float32))

    def then(self, other: "Attended") -> "Attended":
        return Attended(
            *(np.concatenate(pair, axis) for *pair, axis in zip(self, other, (1, 1, 2), strict=True))
        )

    def condensed(self, size: int) -> "Attended":
        """For each head, the means of `size` groups of frames whose keys are alike."""
        members = np.array(
            [_groups(keys, size) == np.arange(size)[:, None] for keys in self.keys], np.float32
        )
        counts = members.sum(axis=2, keepdims=True).clip(min=1e-9)
        return Attended(members @ self.keys / counts, members @ self.values / counts, np.log(counts).mT)


def _groups(points: Floats, count: int) -> Floats:
    """Each group starts from the point farthest from the rest, so the few odd frames keep their own."""
    squares = (points**2).sum(axis=1)
    distances = [np.full(len(points), np.inf, np.float32)]
    for _ in range(count):
        centre = np.min(distances, axis=0).argmax()
        distances.append(squares - 2 * points @ points[centre] + squares[centre])
    return np.asarray(np.argmin(distances[1:], axis=0))
