"""Whisper's decoder, one step at a time.

A search that favours some words needs the odds of every token at every step, which no ready-made
runtime gives. All the hypotheses share one memory: each token sees the earlier ones that its mask allows.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from onnxruntime import InferenceSession

from assistant.audio.listening.whisper.attention import Attended
from assistant.audio.listening.whisper.graph import HEAD, Graph
from assistant.audio.listening.whisper.spectrum import Floats
from assistant.audio.listening.whisper.weights import Weights

_EMBEDDINGS = "decoder/embeddings"  # Whisper reads and writes tokens by this one matrix


class Step(NamedTuple):
    """The log odds of the next token after each of the last tokens given, and the grown memory."""

    odds: Floats
    memory: list[Floats]


class Decoder:
    """Scores `tokens`: the part of the vocabulary that is worth the time."""

    def __init__(self, weights: Weights, tokens: NDArray[np.int64], scratch: Path) -> None:
        self._weights = weights
        self._positions = weights["decoder/position_encodings/encodings"].astype(np.float32)
        none = np.zeros((self._positions.shape[1] // HEAD, 0, HEAD), np.float32)
        self.blank: list[Floats] = [none] * (2 * len(weights.layers("decoder")))
        self._session = _stepping(Graph(weights, scratch / "step"), weights, tokens)

    def step(
        self,
        sound: list[Attended],
        memory: list[Floats],
        tokens: Sequence[int],
        sees: NDArray[np.bool_],
        scored: int,
    ) -> Step:
        """Add tokens. Row n of `sees` marks token n's own history in the memory, itself included."""
        ids = np.asarray(tokens)
        embeddings, worth = self._weights.int8(_EMBEDDINGS, ids)  # from the disk, to save memory
        inputs = {
            "words": embeddings * worth[:, None] + self._positions[sees.sum(axis=1) - 1],
            "mask": np.where(sees, np.float32(0), np.float32(-1e9)),
            "scored": np.arange(len(ids) - scored, len(ids)),
        }
        inputs |= {
            f"{name}{n}": part for n, layer in enumerate(sound) for name, part in layer._asdict().items()
        }
        inputs |= {f"memory{n}": part for n, part in enumerate(memory)}
        odds, *grown = self._session.run(None, inputs)
        return Step(odds, grown)


def _stepping(graph: Graph, weights: Weights, tokens: NDArray[np.int64]) -> InferenceSession:
    x, mask, grown = graph.input("words"), graph.input("mask"), []
    for n, layer in enumerate(weights.layers("decoder")):
        own, cross = f"{layer}/self_attention", f"{layer}/attention"
        query, *new = graph.heads(graph.linear(graph.norm(x, own), f"{own}/linear_0"), 3)
        keys, values = (graph.op("Concat", graph.input(f"memory{2 * n + k}"), new[k], axis=1) for k in (0, 1))
        grown += [keys, values]
        x = graph.op("Add", x, graph.linear(graph.attend(query, keys, values, mask), f"{own}/linear_1"))
        (query,) = graph.heads(graph.linear(graph.norm(x, cross), f"{cross}/linear_0"), 1)
        heard = graph.attend(query, *(graph.input(f"{name}{n}") for name in Attended._fields))
        x = graph.feed_forward(graph.op("Add", x, graph.linear(heard, f"{cross}/linear_2")), f"{layer}/ffn")
    x = graph.norm(graph.op("Gather", x, graph.input("scored", whole=True)), "decoder")
    return graph.session(graph.op("LogSoftmax", graph.product(x, *weights.int8(_EMBEDDINGS, tokens))), *grown)
