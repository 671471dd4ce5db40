"""What every speech recogniser does."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from assistant.speakers.voiceprint import Voiceprint
from assistant.understanding import Phrasebook, Reach

RATE = 16_000
Samples = NDArray[np.float32]  # mono, at RATE, within -1 to 1


@dataclass(frozen=True)
class Transcript:
    """The words of an utterance."""

    text: str
    rivals: tuple[str, ...] = ()  # commands that the sound fits nearly as well
    doubtful: bool = False  # the words may look like a command, but the sound does not bear them out
    gist: float = 0.0  # for doubtful words, the chance that their moves and numbers were said even so
    unfinished: bool = False  # whatever the words, the sound is most like the start of a command
    second_opinion: Callable[[], "Transcript"] | None = None  # slower and surer; for when the utterance ends
    voiceprint: Voiceprint | None = field(default=None, compare=False)


class Recogniser(Protocol):
    """Hears one utterance at a time."""

    @property
    def voice_model(self) -> str | None:
        """What makes its voiceprints; None if it cannot tell voices apart."""

    def voiceprint(self, samples: Samples) -> Voiceprint | None:
        """The voice in any stretch of speech."""

    def begin(self, book: Phrasebook, counting: Collection[Reach], result: bool = False) -> None:
        """Start an utterance. The `counting` classes of the book's sentences need no wake word now.

        With `result`, a roll waits for its number.
        """

    def feed(self, samples: Samples) -> None:
        """Take more of it."""

    def transcript(self) -> Transcript:
        """The words so far. More may be fed afterwards."""
