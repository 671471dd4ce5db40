"""Sound as Whisper takes it: the logarithm of its power in mel bands, every 10 ms."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from assistant.audio.listening.recogniser import RATE, Samples

Floats = NDArray[np.float32]
HOP, _WINDOW = 160, 400
_RANGE = 8  # powers of ten
_TOP = 1.1  # every sound is brought to one level, so that the silence after each is the same


def spectrum(samples: Samples, bands: int) -> Floats:
    """[bands, frames]."""
    frames = sliding_window_view(np.pad(samples, _WINDOW // 2, "reflect"), _WINDOW)[::HOP][:-1]
    power = np.abs(np.fft.rfft(frames * np.hanning(_WINDOW + 1)[:-1].astype(np.float32))) ** 2
    levels = np.log10(np.maximum(_filters(bands) @ power.T, 1e-20))
    return np.asarray(np.maximum(levels - levels.max(), -_RANGE) / 4 + _TOP, np.float32)


@cache
def _filters(bands: int) -> Floats:
    """Triangles of equal area on Slaney's scale, which is even up to 1 kHz and logarithmic above."""
    growth = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / growth, bands + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(growth * (mels - 15)))
    hertz = np.fft.rfftfreq(_WINDOW, 1 / RATE)
    triangles = [np.interp(hertz, edge, [0, 2 / np.ptp(edge), 0]) for edge in sliding_window_view(edges, 3)]
    return np.array(triangles, np.float32)
