"""The network, in NumPy. models/sentences/fit.py fits its weights, and README.md there explains the roles."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from assistant.shipped import shipped

Role = Literal[
    "talk", "call", "will", "ask", "maybe", "drop", "made", "with", "roll", "other",
    "who", "total", "die", "sum", "fix", "change", "yes", "no",
]  # fmt: skip
ROLES: tuple[Role, ...] = get_args(Role)
# How far to each side a layer looks. At 0 it looks at all that came before, and all that comes after.
STRIDES = (1, 2, 0, 1, 3)
WEIGHTS = "models/sentences/weights.npz"

Chances = NDArray[np.float32]


def unknown(word: str) -> str:
    """What stands for a word that the model has never seen: its ending still shows the tense."""
    return "*" + next((ending for ending in ("ed", "ing", "ly", "s") if word.endswith(ending)), "")


class Network:
    """Several small convolutional networks, stacked on the first axis. Their answers are averaged."""

    def __init__(self, weights: Mapping[str, NDArray[np.generic]]) -> None:
        self._index = {str(word): at for at, word in enumerate(weights["words"])}
        self._weights = {name: each.astype(np.float32) for name, each in weights.items() if name != "words"}

    def chances(self, words: Sequence[str]) -> Chances:
        """A row for each word, and a column for each role."""
        index = self._index
        known = [index[word if word in index else unknown(word)] for word in ("<", *words, ">")]
        state = self._layer("start", self._weights["embedding"][:, known])
        for depth, stride in enumerate(STRIDES):
            before, after = np.zeros_like(state), np.zeros_like(state)
            if stride:
                before[:, stride:], after[:, :-stride] = state[:, :-stride], state[:, stride:]
            else:
                before = np.maximum.accumulate(state, axis=1)
                after = np.maximum.accumulate(state[:, ::-1], axis=1)[:, ::-1]
            state = state + self._layer(str(depth), np.concatenate([before, state, after], axis=2)).clip(0)
        scores = self._layer("roles", state[:, 1:-1])
        odds = np.exp(scores - scores.max(axis=2, keepdims=True))
        chances: Chances = (odds / odds.sum(axis=2, keepdims=True)).mean(axis=0)
        return chances

    def _layer(self, name: str, given: Chances) -> Chances:
        return given @ self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]


@cache
def network() -> Network:
    with np.load(shipped(WEIGHTS)) as weights:
        return Network(weights)
