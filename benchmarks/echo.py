"""How well our own voice is removed, and how well a word said over it survives.

    python -m benchmarks.echo

The rooms are simulated and the voices synthetic. The baseline is WebRTC's canceller, as browsers use it.
Each room is heard from the first word of a first reply, with nothing learnt beforehand.
"""

import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view

from assistant.audio.listening.echo import EchoCanceller
from assistant.audio.listening.recogniser import RATE
from benchmarks.scenes import gain, in_a_room, padded, rms, said

REPLY = (
    "Marta, Feed, choleric: nine. Hunger down to two. Marta, choose one of five. One, they get home in a "
    "warm haze. Two, you learn something intimate. Three, they want more."
)
LEVEL = 0.08  # of the voice, and of whoever cuts in
BLOCK = RATE // 50


def _late(samples, seconds):
    return padded(samples, seconds, 0)[: len(samples)]


def _reverberant(samples):
    return in_a_room(samples, np.random.default_rng(0))


def _with_a_gap(samples):
    return np.insert(samples, 3 * RATE, np.zeros(411))[: len(samples)]


ROOMS = {
    "headphones": np.zeros_like,
    "looped straight in": lambda voice: _late(voice, 0.04),
    "Bluetooth, quieter": lambda voice: _late(voice, 0.35) / 4,
    "reverberant": lambda voice: _reverberant(_late(voice, 0.08)),
    "loud and distorted": lambda voice: np.tanh(2 * _late(voice, 0.06)),
    "clocks 100 ppm apart": lambda voice: soxr.resample(_late(voice, 0.1), RATE, RATE + 1.6)[: len(voice)],
    "a dropout": lambda voice: _with_a_gap(_late(voice, 0.04)),
}


def levelled(text, voice):
    samples = said(text, voice)
    return samples * (LEVEL / rms(samples))


def scene(room, cutting_in=()):
    """What is played, what is heard, and where each (seconds, word, voice) lies in it."""
    voice = padded(levelled(REPLY, "rms"), 1, 2)
    heard = ROOMS[room](voice) + np.random.default_rng(0).normal(0, gain(-66), len(voice))
    words = []
    for seconds, text, speaker in cutting_in:
        word, start = levelled(text, speaker), round((1 + seconds) * RATE)
        heard[start:][: len(word)] += word
        words.append((start, word))
    return voice, heard.astype(np.float32), words


def ours(voice, heard):
    canceller, blocks = EchoCanceller(), []
    for start in range(0, len(heard), BLOCK):
        if voice[start : start + BLOCK].any():
            canceller.played(start - RATE // 10, voice[start : start + BLOCK])
        blocks.append(canceller.process(heard[start : start + BLOCK]))
    return np.concatenate(blocks)


def webrtc(voice, heard):
    import pywebrtc_audio

    return pywebrtc_audio.EchoCanceller().process(heard, voice)


def loudest(samples, seconds=0.2):
    """In dBFS, over about the length of the shortest word."""
    size = round(seconds * RATE)
    return 20 * np.log10(max(1e-6, *(rms(samples[n : n + size]) for n in range(0, len(samples), size // 2))))


def clarity(cleaned, start, word):
    """The word's spectrum over the error in it, in dB. 0 means that it is gone."""

    def spectrum(samples):
        return np.abs(np.fft.rfft(sliding_window_view(samples, 512)[::128] * np.hanning(512)))[:, 6:]

    lags = (0, 64, 128)  # WebRTC's output is a little late
    error = min(rms(spectrum(word) - spectrum(cleaned[start + lag :][: len(word)])) for lag in lags)
    return 20 * np.log10(rms(spectrum(word)) / error)


def main():
    words = [(0.6 + 1.5 * n, ("stop", "two")[n % 2], ("slt", "awb", "rms")[n % 3]) for n in range(6)]
    print("| room | loudest echo left, dBFS: ours | WebRTC | median clarity of a word, dB: ours | WebRTC |")
    print("| --- | --- | --- | --- | --- |")
    for room in ROOMS:
        alone, (voice, heard, places) = scene(room)[:2], scene(room, words)
        left = [loudest(cancel(*alone)) for cancel in (ours, webrtc)]
        cleaned = [cancel(voice, heard) for cancel in (ours, webrtc)]
        clear = [np.median([clarity(samples, *place) for place in places]) for samples in cleaned]
        print(f"| {room} | " + " | ".join(f"{figure:.0f}" for figure in (*left, *clear)) + " |")


if __name__ == "__main__":
    main()
