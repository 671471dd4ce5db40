"""Whisper's encoder, for the cost of the words alone.

Whisper was trained on 30 seconds at a time. With less it hears worse and repeats itself, but the
silence that fills those seconds is much the same after any words. So it is encoded once and condensed,
and each utterance attends to that.
"""

import os
import zlib
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from onnxruntime import InferenceSession

from assistant.audio.listening.recogniser import RATE, Samples
from assistant.audio.listening.whisper.attention import Attended
from assistant.audio.listening.whisper.graph import HEAD, Graph
from assistant.audio.listening.whisper.spectrum import HOP, Floats, spectrum
from assistant.audio.listening.whisper.weights import Weights

FRAME = 2 * HOP
_FRAMES = 30 * RATE // FRAME
_AFTER = 25  # frames of silence that are encoded with the words
_SILENT_FROM, _CONDENSED = 150, 48  # frames


class Encoder:
    """`kept` is a file in which the silence is saved, since it takes seconds to work out."""

    def __init__(self, weights: Weights, scratch: Path, kept: Path) -> None:
        self._positions = weights["encoder/position_encodings/encodings"]
        _, self._bands, _ = weights["encoder/conv1/weight"].shape
        self.checksum = zlib.crc32(weights["encoder/conv1/bias"].astype(np.float16).tobytes())
        self._stem = _stem(Graph(weights, scratch / "stem"))
        self._layers = [
            _layer(Graph(weights, scratch / f"layer{n}"), name)
            for n, name in enumerate(weights.layers("encoder"))
        ]
        self._offers = [
            _offer(Graph(weights, scratch / f"offer{n}"), name)
            for n, name in enumerate(weights.layers("decoder"))
        ]
        silence = _load(kept) or _save(kept, self._encode_silence())
        self._own_silence, self.silence = silence[: len(self._layers)], silence[len(self._layers) :]

    def hear(self, samples: Samples) -> list[Attended]:
        """What each layer of the decoder attends to."""
        _, x = self._frames(samples, min(len(samples) // FRAME + _AFTER, _FRAMES))
        for layer, silence in zip(self._layers, self._own_silence, strict=True):
            x, _, _ = _run(layer, x, silence)
        offered = (Attended.each_once(*offer.run(None, {"x": x})) for offer in self._offers)
        return [words.then(silence) for words, silence in zip(offered, self.silence, strict=True)]

    def early_layers(self, samples: Samples, layers: int) -> Floats:
        """[frames, features] from the convolutions and the first layers, which still hold the voice."""
        convolved, x = self._frames(samples, min(max(1, len(samples) // FRAME), _FRAMES))
        outputs = [convolved]
        for layer, silence in zip(self._layers[:layers], self._own_silence, strict=False):
            x, _, _ = _run(layer, x, silence)
            outputs.append(x - self._positions[: len(x)])
        return np.hstack(outputs)

    def _frames(self, samples: Samples, count: int) -> tuple[Floats, Floats]:
        """Both convolutions' outputs side by side, and the first layer's input."""
        padded = np.pad(samples[: count * FRAME], (0, max(0, (count + 1) * FRAME - len(samples))))
        (fine,), (frames,) = self._stem.run(None, {"mel": spectrum(padded, self._bands)[None]})
        fine, frames = fine.T[::2][:count], frames.T[:count]
        return np.hstack([fine, frames]), np.asarray(frames + self._positions[:count], np.float32)

    def _encode_silence(self) -> list[Attended]:
        """The encoder's own layers, and then the decoder's."""

        def condensed(keys: Floats, values: Floats) -> Attended:
            return Attended.each_once(keys[:, _SILENT_FROM:], values[:, _SILENT_FROM:]).condensed(_CONDENSED)

        _, x = self._frames(_murmur(), _FRAMES)
        none = np.zeros((x.shape[1] // HEAD, 0, HEAD), np.float32)
        silence = []
        for layer in self._layers:
            x, keys, values = _run(layer, x, Attended.each_once(none, none))
            silence.append(condensed(keys, values))
        return silence + [condensed(*offer.run(None, {"x": x})) for offer in self._offers]


def _murmur() -> Samples:
    """Something for the silence to follow."""
    return np.random.default_rng(0).standard_normal(2 * RATE, np.float32)


def _run(layer: InferenceSession, x: Floats, beside: Attended) -> list[Floats]:
    counts = np.pad(beside.counts, ((0, 0), (0, 0), (len(x), 0)))
    return list(layer.run(None, {"x": x, "keys": beside.keys, "values": beside.values, "counts": counts}))


def _stem(graph: Graph) -> InferenceSession:
    first = graph.convolve(graph.input("mel"), "encoder/conv1", 1)
    return graph.session(first, graph.convolve(first, "encoder/conv2", 2))


def _layer(graph: Graph, name: str) -> InferenceSession:
    x, own = graph.input("x"), f"{name}/self_attention"
    query, keys, values = graph.heads(graph.linear(graph.norm(x, own), f"{own}/linear_0"), 3)
    seen = graph.attend(
        query,
        graph.op("Concat", keys, graph.input("keys"), axis=1),
        graph.op("Concat", values, graph.input("values"), axis=1),
        graph.input("counts"),
    )
    x = graph.op("Add", x, graph.linear(seen, f"{own}/linear_1"))
    return graph.session(graph.feed_forward(x, f"{name}/ffn"), keys, values)


def _offer(graph: Graph, name: str) -> InferenceSession:
    encoded = graph.norm(graph.input("x"), "encoder")
    return graph.session(*graph.heads(graph.linear(encoded, f"{name}/attention/linear_1"), 2))


def _load(file: Path) -> list[Attended]:
    with suppress(OSError, ValueError, EOFError, BadZipFile), np.load(file) as kept:
        return list(map(Attended, *kept.values()))
    return []


def _save(file: Path, silence: list[Attended]) -> list[Attended]:
    with suppress(OSError):  # a folder that cannot be written only makes each start slower
        np.savez(aside := file.with_suffix(f".{os.getpid()}.npz"), *map(np.array, zip(*silence, strict=True)))
        aside.replace(file)
    return silence
