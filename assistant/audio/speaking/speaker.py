"""The speaker: plays clips in order, can be cut short, and reports the speech that has gone out."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

import numpy as np
import soxr
from numpy.typing import NDArray

from assistant.audio.devices.device import Device, Warn
from assistant.audio.devices.playback import TICK
from assistant.audio.devices.worker import Message

_ECHO_RATE = 16_000  # the microphone's side works at this rate
_ECHO_TICK = round(_ECHO_RATE * TICK)

Played = Callable[[int, float, NDArray[np.float32]], None]


@dataclass(frozen=True)
class Clip:
    samples: NDArray[np.float32]
    rate: int
    is_speech: bool = True

    def at(self, rate: int) -> NDArray[np.float32]:
        resampled: NDArray[np.float32] = soxr.resample(self.samples, self.rate, rate)
        return resampled


class Speaker(Device):
    noun = "speaker"
    direction = "output"
    module = "assistant.audio.devices.playback"
    meanwhile = "Replies are still printed."

    def __init__(self, wanted: str | None, warn: Warn) -> None:
        self.on_played: Played = lambda position, when, samples: None
        self.on_tone: Callable[[NDArray[np.float32]], None] = lambda samples: None
        self.on_rest: Callable[[], None] = lambda: None
        self._roused = 0.0
        self._lock = threading.Lock()
        self._numbers = count()
        self._ticks_left: dict[int, int] = {}
        self._speech: dict[int, NDArray[np.float32]] = {}  # kept past a cut: its last ticks are still to come
        super().__init__(wanted, warn)

    @property
    def seconds_left(self) -> float:
        with self._lock:
            return sum(self._ticks_left.values()) * TICK

    @property
    def speaking(self) -> bool:
        with self._lock:
            return any(number in self._speech for number in self._ticks_left)

    def play(self, clip: Clip, volume: float) -> None:
        """Queue a clip. With no speaker it is dropped, since it would be stale by the time one came."""
        with self._lock:
            if self.name is None or self._worker is None:
                return
            clip = Clip((clip.samples * volume).clip(-1, 1), clip.rate, clip.is_speech)
            number, samples = next(self._numbers), clip.at(self.rate)
            data = (samples.clip(-1, 1) * 32767).astype(np.int16).repeat(self.channels).tobytes()
            self._worker.send(("play", number, data))
            self._ticks_left[number] = -(-len(samples) // round(self.rate * TICK))
            if clip.is_speech:
                self._speech[number] = clip.at(_ECHO_RATE)
            else:
                self.on_tone(clip.at(_ECHO_RATE))

    def rouse(self) -> None:
        """A reply may be wanted soon. A speaker that has rested can take a moment to start."""
        if (worker := self._worker) and time.monotonic() > self._roused + 1:
            self._roused = time.monotonic()
            worker.send(("rouse",))

    def wait_until_quiet(self) -> None:
        while self.seconds_left:
            time.sleep(2 * TICK)

    def cut(self) -> None:
        with self._lock:
            self._ticks_left.clear()
            if self._worker:
                self._worker.send(("cut",))

    def _take(self, message: Message) -> None:
        if message[0] == "resting":
            self.on_rest()
        if message[0] != "played":
            return
        _, number, tick, stream_tick, when = message
        with self._lock:
            self._speech = {later: samples for later, samples in self._speech.items() if later >= number}
            speech = self._speech.get(number)
            if (left := self._ticks_left.pop(number, 0) - 1) > 0:
                self._ticks_left[number] = left
        if speech is not None:
            self.on_played(stream_tick * _ECHO_TICK, when, speech[tick * _ECHO_TICK :][:_ECHO_TICK])

    def _reset(self) -> None:
        with self._lock:
            self._ticks_left.clear()
            self._speech.clear()
