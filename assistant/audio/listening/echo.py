"""Take the assistant's own voice out of what the microphone hears.

A telephone's canceller, such as WebRTC's, mutes the room while the far end talks, and that would swallow
"stop". This one subtracts the voice, and lets the rest through only when the voice cannot account for it.
"""

from collections import deque
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from assistant.audio.listening.echo_path import (
    BINS,
    EARLY_TAPS,
    FRAME,
    HOP,
    TAPS,
    EchoPath,
    Spectrum,
    likeness,
)
from assistant.audio.listening.recogniser import RATE, Samples

_LONGEST_DELAY = int(0.8 * RATE)  # Bluetooth speakers take up to half a second
_RING = int(0.5 * RATE)  # how long a room goes on ringing
_FADE = 0.82  # of an echo's power that is left one hop later, in a lively room
_SEARCH = int(1.5 * RATE)  # of voice, in which to find its delay; with headphones there is none to find

# Hops held back so that a sound is judged before any of it is let through. More is surer, and slower.
_LOOK_AHEAD, _LOOK_AHEAD_SEARCHING = 14, 24
_SURE = 8  # hops among those that must hold an unexplained sound
_HANG = 14  # hops that stay open afterwards, for the soft ends of words
_ONSET = 6  # hops let through before it, for the soft starts of words
_JUDGE_EVERY = 2  # hops

# The share of the echo that is taken to survive subtraction. Higher is safer, and needs a louder "stop".
_LEAST_LEAK, _MOST_LEAK = 0.006, 0.15
_SILENCE = 0.02  # a frame's power at about -70 dBFS
# Two different voices score up to about 0.1 in likeness, and a person with a trace of echo up to 0.15.
_LIKE_A_COPY, _STILL_A_COPY = 0.115, 0.16
_SAME_DELAY = 48  # samples that the filter follows by itself

_WINDOW = np.hanning(FRAME + 1)[:-1].astype(np.float32)
_OVERLAP = 1.5  # the sum of the squared windows


class _Tape:
    """The last few seconds of a sound, by position; silence elsewhere."""

    def __init__(self) -> None:
        self._samples = np.zeros(8 * RATE, np.float32)
        self.end = 0

    def write(self, start: int, samples: Samples) -> None:
        size = len(self._samples)
        if start > self.end:
            self._samples[np.arange(max(self.end, start - size), start) % size] = 0
        self.end = start + len(samples)
        self._samples[np.arange(start, self.end) % size] = samples

    def before(self, end: int, length: int) -> Samples:
        positions = np.arange(end - length, end)
        kept = (positions < self.end) & (positions >= self.end - len(self._samples))
        return self._samples[positions % len(self._samples)] * kept


@dataclass(frozen=True)
class _Frame:
    end: int
    left: Spectrum  # when the echo is subtracted
    kept: Spectrum  # the same, turned down wherever some of it may remain
    unexplained: bool


class EchoCanceller:
    """Gives back every sample in order: untouched while the voice is quiet, a little late while it speaks."""

    def __init__(self) -> None:
        self._heard, self._played = _Tape(), _Tape()
        self._path = EchoPath()
        self._delay = 0
        self._search_left = _SEARCH
        self._quiet_from = -1  # the position after which no echo can arrive
        self._given = 0
        self._leaks: deque[float] = deque([1.0] * 8, maxlen=200)
        self._frames: deque[_Frame] = deque()
        self._overlap = np.zeros(FRAME, np.float32)
        self._ringing = np.zeros(BINS, np.float32)
        self._open_for = 0
        self._notes, self._notes_until = np.zeros(BINS, bool), 0

    @property
    def position(self) -> int:
        """How many samples have been heard."""
        return self._heard.end

    @property
    def _searching(self) -> bool:
        return self._search_left > 0

    def played(self, position: int, samples: Samples) -> None:
        """Note a piece of the voice, placed no later than its echo and at most 0.8 s before it."""
        self._played.write(position, samples)
        self._search_left -= len(samples)
        self._quiet_from = self._played.end + _RING + (_LONGEST_DELAY if self._searching else self._delay)

    def tone_started(self, tone: Samples) -> None:
        """A few pure notes tell nothing of the path. Speech survives losing their pitches for a moment."""
        frames = sliding_window_view(np.pad(tone, FRAME), FRAME)[::HOP] * _WINDOW
        power = (np.abs(np.fft.rfft(frames)) ** 2).max(axis=0)
        self._notes = power > 1e-5 * power.max()
        self._notes_until = self.position + len(tone) + _LONGEST_DELAY
        self._quiet_from = max(self._quiet_from, self._notes_until)

    def process(self, samples: Samples) -> Samples:
        """Take up to a few seconds from the microphone, and give what is ready."""
        self._heard.write(self.position, samples)
        if self._given > self._quiet_from:
            if self._frames:
                samples = self._heard.before(self.position, self.position - self._given)
                self._frames.clear()
                self._overlap[:] = self._ringing[:] = 0
            self._given = self.position
            return samples

        ready = [samples[:0]]
        while (end := (self._frames[-1].end if self._frames else self._given) + HOP) <= self.position:
            self._frames.append(self._cancel(end))
            if end // HOP % _JUDGE_EVERY == 0 and self._someone_speaks():
                self._open_for = _HANG
            while len(self._frames) > (_LOOK_AHEAD_SEARCHING if self._searching else _LOOK_AHEAD):
                ready.append(self._release(self._frames.popleft()))
        return np.concatenate(ready)

    def _cancel(self, end: int) -> _Frame:
        heard = np.fft.rfft(self._heard.before(end, FRAME) * _WINDOW)
        source = self._played.before(end - self._delay + EARLY_TAPS * HOP, FRAME + (TAPS - 1) * HOP)
        played = np.fft.rfft(sliding_window_view(source, FRAME)[::-HOP] * _WINDOW).T
        left, echo, error = self._path.cancel(heard.astype(np.complex64), played.astype(np.complex64, "C"))

        power = np.abs(left) ** 2
        self._ringing = np.maximum(echo, self._ringing * _FADE)
        ringing = float(self._ringing.sum())
        if 2 * echo.sum() > ringing > _SILENCE:
            self._leaks.append(float(power.sum()) / ringing)
        # The lowest third, since the rest may have had people talking over them; then a wide margin.
        leak = min(max(8 * sorted(self._leaks)[len(self._leaks) // 3], _LEAST_LEAK), _MOST_LEAK)
        distortion = 0.3 * ringing / BINS  # a small speaker spreads some of its sound over every frequency
        kept = left * np.clip(1 - (error + leak * (self._ringing + distortion)) / (power + 1e-9), 0, 1)
        if end < self._notes_until:
            kept[self._notes] = 0
        above_hum = float((np.abs(kept[8:]) ** 2).sum())
        return _Frame(end, left, kept, above_hum > 2 * leak * ringing + _SILENCE)

    def _someone_speaks(self) -> bool:
        """Whether there is an unexplained sound that is not just our voice arriving by a new path."""
        if sum(frame.unexplained for frame in self._frames) < _SURE and not self._searching:
            return False
        end = self._frames[-1].end
        left = _sound([frame.left for frame in self._frames])
        played = self._played.before(end, len(left) + _LONGEST_DELAY)

        # Just after a change the microphone still holds mostly the old path, and what is left the new.
        copies = [likeness(sound, played) for sound in (self._heard.before(end, len(left)), left)]
        moved = [
            delay
            for score, delay in copies
            if score > _LIKE_A_COPY and abs(delay - self._delay) > _SAME_DELAY
        ]
        if moved:
            if self._searching:
                self._path = EchoPath()  # all that it learnt was at the wrong delay
            self._delay = moved[0]
        elif likeness(_sound([frame.kept for frame in self._frames]), played)[0] < _STILL_A_COPY:
            # Stay shut until the sound is about to leave, so as to judge on as much of it as can be had.
            leaving = any(frame.unexplained for frame in islice(self._frames, _ONSET))
            return leaving and sum(frame.unexplained for frame in self._frames) >= _SURE
        self._path.doubt()
        self._open_for = 0
        self._frames = deque(replace(self._cancel(old.end), unexplained=False) for old in self._frames)
        return False

    def _release(self, frame: _Frame) -> Samples:
        self._overlap = np.concatenate([self._overlap[HOP:], np.zeros(HOP, np.float32)])
        if self._open_for:
            self._open_for -= 1
            self._overlap += np.fft.irfft(frame.kept) * _WINDOW / _OVERLAP
        if frame.end - FRAME < self._given:  # the first frames reach back into what was given untouched
            return self._overlap[:0]
        self._given += HOP
        return self._overlap[:HOP]


def _sound(spectra: list[Spectrum]) -> Samples:
    sound = np.zeros(FRAME + (len(spectra) - 1) * HOP, np.float32)
    for index, frame in enumerate(np.fft.irfft(spectra) * _WINDOW):
        sound[index * HOP :][:FRAME] += frame
    return sound
