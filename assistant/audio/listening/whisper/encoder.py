"""Whisper's encoder, for the cost of the words alone.

Whisper was trained on 30 seconds at a time. With less it hears worse and repeats itself, but the
silence that fills those seconds is much the same after any words. So it is encoded once and condensed,
and each utterance attends to that.
"""

import os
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

_FRAME = 2 * HOP
_FRAMES = 30 * RATE // _FRAME
_AFTER = 25  # frames of silence that are encoded with the words
_SILENT_FROM, _CONDENSED = 150, 48  # frames


class Encoder:
    """`kept` is a file in which the silence is saved, since it takes seconds to work out."""

    def __init__(self, weights: Weights, scratch: Path, kept: Path) -> None:
        self._weights = weights
        _, self._bands, _ = weights["encoder/conv1/weight"].shape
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
        x = self._frames(samples, min(len(samples) // _FRAME + _AFTER, _FRAMES))
        for layer, silence in zip(self._layers, self._own_silence, strict=True):
            x, _, _ = _run(layer, x, silence)
        offered = (Attended.each_once(*offer.run(None, {"x": x})) for offer in self._offers)
        return [words.then(silence) for words, silence in zip(offered, self.silence, strict=True)]

    def _frames(self, samples: Samples, count: int) -> Floats:
        padded = np.pad(samples[: count * _FRAME], (0, max(0, (count + 1) * _FRAME - len(samples))))
        (frames,) = self._stem.run(None, {"mel": spectrum(padded, self._bands)[None]})
        positions = self._weights["encoder/position_encodings/encodings"][:count]
        return np.asarray(frames[0].T[:count] + positions, np.float32)

    def _encode_silence(self) -> list[Attended]:
        """The encoder's own layers, and then the decoder's."""

        def condensed(keys: Floats, values: Floats) -> Attended:
            return Attended.each_once(keys[:, _SILENT_FROM:], values[:, _SILENT_FROM:]).condensed(_CONDENSED)

        x = self._frames(_murmur(), _FRAMES)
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
    return graph.session(
        graph.convolve(graph.convolve(graph.input("mel"), "encoder/conv1", 1), "encoder/conv2", 2)
    )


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
