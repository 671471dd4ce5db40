"""What every speech recogniser does."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from assistant.understanding import Phrasebook

RATE = 16_000
Samples = NDArray[np.float32]  # mono, at RATE, within -1 to 1


@dataclass(frozen=True)
class Transcript:
    """The words of an utterance."""

    text: str
    rivals: tuple[str, ...] = ()  # commands that the sound fits nearly as well
    doubtful: bool = False  # the words may look like a command, but the sound does not bear them out


class Recogniser(Protocol):
    """Hears one utterance at a time."""

    def begin(self, book: Phrasebook, answering: bool) -> None:
        """Start an utterance. `answering` says that a question has just been asked."""

    def feed(self, samples: Samples) -> None:
        """Take more of it."""

    def transcript(self) -> Transcript:
        """The words so far. More may be fed afterwards."""
