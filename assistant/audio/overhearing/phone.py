"""One stream of sound from a phone. It is heard as it arrives, and kept nowhere."""

import time
from typing import Literal

import numpy as np
import soxr

from assistant.audio.floor import Place
from assistant.audio.listening.recogniser import RATE, Recogniser
from assistant.audio.overhearing import Listener
from assistant.audio.overhearing.overhearer import Door
from assistant.reply import Reply

# The button is held down; it was tapped, for one sentence; or the phone lies on the table.
Mode = Literal["held", "once", "always"]

_RINGING = 0.4  # seconds for the laptop's voice to die away, and for its last sound to get here


class Phone:
    """Takes 16-bit little-endian mono samples. For one thread at a time."""

    def __init__(
        self, table: Door, recogniser: Recogniser, place: Place, mode: Mode, rate: int, *, asleep: bool
    ) -> None:
        self._place = place
        self._resampler = soxr.ResampleStream(rate, RATE, 1, dtype="float32")
        self._listener = Listener(table, recogniser, place, held=mode == "held")
        self._listener.asleep = asleep
        self.close = self._listener.close

    def hear(self, sound: bytes, age: float, *, last: bool, voice_busy: bool, muted: bool) -> list[Reply]:
        """Mute and the laptop's voice concern only a phone that nobody is pressing."""
        samples = np.frombuffer(sound, "<i2").astype(np.float32) / 32768
        if not self._place.pressed:
            samples *= not muted
            self._listener.voice_busy = voice_busy
            if voice_busy:  # only the laptop's own microphone can take that voice out of what it hears
                self._place.drowned_until = time.monotonic() + _RINGING
        replies = self._listener.feed(self._resampler.resample_chunk(samples, last), age)
        return replies + self._listener.flush() if last else replies
