"""The way from the speaker to the microphone: how long it takes, and what it does to the sound."""

import numpy as np
from numpy.typing import NDArray

from assistant.audio.listening.recogniser import Samples

Spectrum = NDArray[np.complex64]
Power = NDArray[np.float32]

FRAME = 1024
HOP = 256
BINS = FRAME // 2 + 1
TAPS = 12  # hops of echo that are modelled: more cancels a livelier room, at a cost that grows as its square
EARLY_TAPS = 2  # of those, how many come before the direct sound, which overlapping frames smear

# How fast the path may change: more follows two devices' drifting clocks, and less cancels deeper.
# A drift turns the phase of high frequencies fastest.
_DRIFT = (4e-3 + 0.2 * np.linspace(0, 1, BINS, dtype=np.float32) ** 2)[:, None]
_DOUBT = np.diag(4 * 0.6 ** np.abs(np.arange(TAPS) - EARLY_TAPS)).astype(np.complex64)


def likeness(heard: Samples, played: Samples) -> tuple[float, int]:
    """How surely `heard` holds a copy of part of `played` (0 to 1), and how long before its end.

    Only phase is compared (GCC-PHAT), so neither loudness nor the tone of the speaker matters.
    """
    size = 1 << (len(played) - 1).bit_length()
    ours, theirs = np.fft.rfft(played, size), np.fft.rfft(heard * _taper(len(heard)), size)
    band = slice(size // 80, size * 5 // 16)  # 200 Hz to 5 kHz, which every speaker can play
    cross = np.zeros_like(ours)
    cross[band] = ours[band] * theirs[band].conj()
    cross /= np.abs(cross) + 1e-9
    scores = np.abs(np.fft.irfft(cross, size)[: len(played) - len(heard) + 1])[::-1]
    lag = int(scores.argmax())
    return float(scores[lag]) * size / (2 * (band.stop - band.start)), lag


def _taper(length: int) -> Samples:
    ramp = np.minimum(np.arange(length), np.arange(length)[::-1]) / 128
    return np.minimum(ramp, 1).astype(np.float32)


class EchoPath:
    """A Kalman filter for each frequency. It learns in a few syllables, and knows how sure it is."""

    def __init__(self) -> None:
        self._weights = np.zeros((BINS, TAPS), np.complex64)
        self._hops = 0
        self.doubt()

    def doubt(self) -> None:
        """Keep the path as a first guess, but be ready to learn quite another."""
        self._covariance = np.tile(_DOUBT, (BINS, 1, 1))
        self._other_sound = np.zeros(BINS, np.float32)

    def cancel(self, heard: Spectrum, played: Spectrum) -> tuple[Spectrum, Power, Power]:
        """From a frame heard and the last TAPS played: what is left, the echo, and its likely error."""
        echo = (self._weights * played).sum(axis=1)
        left = heard - echo
        spread = (self._covariance @ played.conj()[:, :, None])[:, :, 0]
        error = np.abs((played * spread).sum(axis=1))

        # Whatever else is in the room slows the learning, so a person cutting in does not spoil the path.
        self._other_sound = 0.5 * self._other_sound + 0.5 * np.abs(left) ** 2
        # In a digital loop nothing else is heard, and without these floors rounding would wreck the filter.
        floor = 1e-4 * (np.abs(played) ** 2).sum(axis=1) + 1e-6
        gain = spread / (error + self._other_sound + floor)[:, None]
        self._weights += gain * left[:, None]
        self._covariance -= gain[:, :, None] * spread.conj()[:, None, :]
        diagonal = np.einsum("bii->bi", self._covariance)
        diagonal[:] = diagonal.real * 1.0001 + 1e-6 + _DRIFT * np.abs(self._weights) ** 2
        self._hops += 1
        if self._hops % 16 == 0:
            self._covariance = (self._covariance + self._covariance.conj().transpose(0, 2, 1)) / 2
        return left, np.abs(echo) ** 2, error
