"""Whether the room was noisy, how long the words took, and an utterance with less of the room's echo."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from assistant.audio.listening.activity import FRAME, FRAME_SECONDS, NOISY_DB, decibels
from assistant.audio.listening.recogniser import Samples

_SOFTEST_DB, _SOFTEST_SHARE = 25.0, 0.6  # how far below the loudest, towards the background, speech reaches
_SHORT_PAUSE = 6  # frames
_HOP = FRAME // 4
_FIRST_TAP, _TAPS = 3, 16  # the echo is predicted from 24 to 150 ms back; what is sooner is the voice itself
_AT_ONCE = 8  # bands; all of them would take 80 MB
_BANDS = 160  # up to 5 kHz; little above that is heard through noise


def _levels(samples: Samples) -> NDArray[np.floating]:
    return decibels(
        np.pad(samples, (0, FRAME))[: max(1, len(samples) // FRAME) * FRAME].reshape(-1, FRAME).var(axis=1)
    )


def _extremes(levels: NDArray[np.floating]) -> tuple[float, float]:
    """The level of the pauses, and of the loud words."""
    ranked = np.sort(levels)
    return float(ranked[len(ranked) // 10]), float(ranked[len(ranked) * 19 // 20])


def contrast(samples: Samples) -> float:
    """How many dB the words stand above the pauses around them."""
    low, high = _extremes(_levels(samples))
    return high - low


def is_noisy(samples: Samples) -> bool:
    return contrast(samples) < NOISY_DB


def speaking_time(samples: Samples) -> float:
    """Seconds from the first word to the last, with each pause cut short."""
    levels = _levels(samples)
    low, high = _extremes(levels)
    loud = np.flatnonzero(levels >= high - min(_SOFTEST_DB, (high - low) * _SOFTEST_SHARE))
    return float(np.minimum(np.diff(loud), _SHORT_PAUSE).sum() + 1) * FRAME_SECONDS


def drier(samples: Samples) -> Samples:
    """Weighted prediction error (Nakatani and others, 2010): take away what earlier sound predicts."""
    taper = np.hanning(FRAME + 1)[:-1].astype(np.float32)
    spectra = np.fft.rfft(sliding_window_view(np.pad(samples, FRAME), FRAME)[::_HOP] * taper).T
    for bands in np.split(spectra[:_BANDS], _BANDS // _AT_ONCE):
        bands[:] = _without_echo(bands)
    hops = (np.fft.irfft(spectra.T) * taper).reshape(-1, 4, _HOP)
    joined = np.sum([np.pad(hops[:, n].ravel(), (n * _HOP, (3 - n) * _HOP)) for n in range(4)], axis=0)
    return np.asarray(joined[FRAME:][: len(samples)] / 1.5, np.float32)  # the tapers' squares add up to 1.5


def _without_echo(heard: NDArray[np.complexfloating]) -> NDArray[np.complexfloating]:
    dry = heard
    delayed = np.pad(heard, ((0, 0), (_FIRST_TAP + _TAPS - 1, 0)))
    past = sliding_window_view(delayed, heard.shape[1], axis=1)[:, :_TAPS].copy()
    mirrored = past.conj().swapaxes(1, 2)
    for _ in range(2):
        power = np.abs(dry) ** 2
        power = (power + np.roll(power, 1, axis=1) + np.roll(power, -1, axis=1)) / 3
        weighted = past / np.maximum(power, power.mean(axis=1, keepdims=True) / 100 + 1e-12)[:, None]
        steadied = weighted @ mirrored + np.eye(_TAPS, dtype=np.float32) / 100
        echo = np.linalg.solve(steadied, weighted @ heard.conj()[..., None])
        dry = heard - (echo.conj().swapaxes(1, 2) @ past)[:, 0]
    return dry
