"""The microphone, as mono at 16 kHz with the assistant's own voice taken out."""

import threading
from collections import deque
from collections.abc import Callable

import numpy as np
import soxr

from assistant.audio.devices.device import Device, Warn
from assistant.audio.devices.worker import Message
from assistant.audio.listening.echo import EchoCanceller
from assistant.audio.listening.mono import Mono
from assistant.audio.listening.recogniser import RATE, Samples

_BACKLOG = 10 * RATE  # a command older than this has been repeated or given up on
# Seconds of pure zeros before a warning. Some headsets gate their noise to zero, so having heard it counts.
_DEAD, _MUTED = 8, 120
_CLOCK_SLACK = RATE // 10  # how far the two devices' time stamps may wander before they are lined up again


class _Resampler:
    """soxr's own filters hold back 10 to 40 ms, so a short one goes before its plain interpolation."""

    def __init__(self, rate: int) -> None:
        self.rate = rate
        reach = rate // 1000  # a millisecond either way
        taps = np.sinc(np.arange(-reach, reach + 1) * min(1, 0.93 * RATE / rate)) * np.hanning(2 * reach + 1)
        self._taps = (taps / taps.sum()).astype(np.float32)
        self._held = np.zeros(2 * reach, np.float32)
        self._stream = soxr.ResampleStream(rate, RATE, 1, quality="QQ")

    def convert(self, samples: Samples) -> Samples:
        joined = np.concatenate([self._held, samples])
        self._held = joined[len(samples) :]
        converted: Samples = self._stream.resample_chunk(np.convolve(joined, self._taps, "valid"))
        return converted


class Microphone(Device):
    noun = "microphone"
    direction = "input"
    module = "assistant.audio.devices.capture"
    meanwhile = "You can still type."

    def __init__(self, wanted: str | None, warn: Warn) -> None:
        self.on_sound: Callable[[], None] = lambda: None
        self._arrived = threading.Condition()
        self._mono = Mono()
        self._voice_rested = False
        self._blocks: deque[Samples] = deque()
        self._waiting = 0
        self._being_read = False
        self._voice: deque[tuple[int, float, Samples]] = deque(maxlen=500)
        self._tones: deque[Samples] = deque(maxlen=1)
        self._zeros, self._zeros_allowed = 0, _DEAD * RATE
        self._warned: set[str] = set()
        self._reset()
        super().__init__(wanted, warn)

    def read(self, timeout: float) -> Samples:
        """All that has been heard since the last call; empty if nothing comes in time."""
        with self._arrived:
            self._being_read = True
            self._arrived.wait_for(lambda: self._blocks, timeout)
            blocks, self._blocks, self._waiting = self._blocks, deque(), 0
        return np.concatenate(blocks) if blocks else np.zeros(0, np.float32)

    def pause(self) -> None:
        """Keep nothing until the next read."""
        with self._arrived:
            self._being_read, self._blocks, self._waiting = False, deque(), 0

    def voice_played(self, position: int, when: float, samples: Samples) -> None:
        """Note a piece of our own voice, with its place in the speaker's stream and the time that it left."""
        self._voice.append((position, when, samples))

    def tone_started(self, tone: Samples) -> None:
        self._tones.append(tone)

    def voice_rested(self) -> None:
        """The speaker's stream has stopped, so its echo will come back with another delay."""
        self._voice_rested = True

    def _reset(self) -> None:
        self._canceller = EchoCanceller()
        self._resampler: _Resampler | None = None
        self._offset: int | None = None  # from the speaker's positions to the microphone's

    def _take(self, message: Message) -> None:
        _, when, data, overflowed, astir = message
        if astir:
            self.on_sound()
        if overflowed:
            self._warn_once("Some sound was lost because the computer is busy; close other programs.")
        channels = np.frombuffer(data, np.int16).reshape(-1, self.channels).T
        mono = self._mono.of(channels * np.float32(1 / 32768))
        if self._resampler is None or self._resampler.rate != self.rate:
            self._resampler = _Resampler(self.rate)
        samples = self._resampler.convert(mono)
        self._watch_for_zeros(len(samples), silent=not mono.any())
        if self._voice_rested:
            self._voice_rested, self._canceller, self._offset = False, EchoCanceller(), None
        while self._tones:
            self._canceller.tone_started(self._tones.pop())
        while self._voice:
            self._place(*self._voice.popleft(), heard_at=when)
        if len(samples := self._canceller.process(samples)):
            self._hand_over(samples)

    def _place(self, position: int, when: float, samples: Samples, heard_at: float) -> None:
        """Line the voice up with the microphone by the clock, then keep to the exact count of samples."""
        by_clock = self._canceller.position + round((when - heard_at) * RATE) - _CLOCK_SLACK - position
        if self._offset is None or abs(by_clock - self._offset) > _CLOCK_SLACK:
            self._offset = by_clock
        self._canceller.played(position + self._offset, samples)

    def _hand_over(self, samples: Samples) -> None:
        with self._arrived:
            if not self._being_read:
                return
            self._blocks.append(samples)
            self._waiting += len(samples)
            if behind := self._waiting > _BACKLOG:
                self._blocks.clear()
                self._waiting = 0
            self._arrived.notify()
        if behind:
            self._warn_once(
                "Recognition fell behind and skipped some sound; "
                'close other programs, or set model = "whisper-base.en" under [listen].'
            )

    def _watch_for_zeros(self, count: int, silent: bool) -> None:
        before, self._zeros = self._zeros, self._zeros + count if silent else 0
        if not silent:
            self._zeros_allowed = _MUTED * RATE
        elif before <= self._zeros_allowed < self._zeros:
            self._warn_once(
                "The microphone gives only silence; check that it is not muted, and that this program "
                "is allowed to use it."
            )

    def _warn_once(self, warning: str) -> None:
        if warning not in self._warned:
            self._warned.add(warning)
            self._warn(warning)
