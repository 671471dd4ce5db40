"""Whether the room was noisy, and an utterance with less of the room's echo."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from assistant.hearing.activity import FRAME, NOISY_DB, decibels
from assistant.hearing.recogniser import Samples

_HOP = FRAME // 4
_FIRST_TAP, _TAPS = 3, 16  # the echo is predicted from 24 to 150 ms back; what is sooner is the voice itself
_BANDS = 160  # up to 5 kHz; little above that is heard through noise


def is_noisy(samples: Samples) -> bool:
    """Whether the words stand only a little above the pauses around them."""
    levels = decibels(samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME).var(axis=1))
    return bool(np.subtract(*np.percentile(levels, [95, 10])) < NOISY_DB)


def drier(samples: Samples) -> Samples:
    """Weighted prediction error (Nakatani and others, 2010): take away what earlier sound predicts."""
    taper = np.hanning(FRAME + 1)[:-1].astype(np.float32)
    spectra = np.fft.rfft(sliding_window_view(np.pad(samples, FRAME), FRAME)[::_HOP] * taper).T
    heard = dry = spectra[:_BANDS]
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
    spectra[:_BANDS] = dry
    hops = (np.fft.irfft(spectra.T) * taper).reshape(-1, 4, _HOP)
    joined = np.sum([np.pad(hops[:, n].ravel(), (n * _HOP, (3 - n) * _HOP)) for n in range(4)], axis=0)
    return np.asarray(joined[FRAME:][: len(samples)] / 1.5, np.float32)  # the tapers' squares add up to 1.5
