"""Whisper's decoder, one step at a time.

CTranslate2 only decodes to the end, on its own terms. A search through the grammar needs the odds
of every token at every step, so the same int8 weights are run here on ONNX Runtime. All the
hypotheses share one memory: each token sees the earlier ones that its mask allows.
"""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from assistant.hearing.whisper.weights import Weights

Floats = NDArray[np.float32]
_EMBEDDINGS = "decoder/embeddings"  # Whisper reads and writes tokens by this one matrix
_HEAD = 64  # every size of Whisper has attention heads this wide


class Step(NamedTuple):
    """The log odds of the next token after each of the last tokens given, and the grown memory."""

    odds: Floats
    memory: list[Floats]


class Decoder:
    """Scores `tokens`: the part of the vocabulary that is worth the time."""

    def __init__(self, weights: Weights, tokens: NDArray[np.int64], threads: int, scratch: Path) -> None:
        self._weights = weights
        self._positions = weights["decoder/position_encodings/encodings"].astype(np.float32)
        self.width: int = self._positions.shape[1]
        heads = self.width // _HEAD
        layers = next(n for n in count() if f"decoder/layer_{n}/ffn/linear_0/weight" not in weights)
        self.blank: list[Floats] = [np.zeros((heads, 0, _HEAD), np.float32)] * (2 * layers)
        self._listen = _Graph(weights, heads, scratch / "listen").listening(layers).session(threads)
        self._step = _Graph(weights, heads, scratch / "step").stepping(layers, tokens).session(threads)

    def listen(self, encoded: Floats) -> dict[str, Floats]:
        """What each layer attends to in the encoder's output."""
        names = [output.name for output in self._listen.get_outputs()]
        return dict(zip(names, self._listen.run(names, {"encoded": encoded}), strict=True))

    def step(
        self,
        sound: dict[str, Floats],
        memory: list[Floats],
        tokens: Sequence[int],
        sees: NDArray[np.bool_],
        scored: int,
    ) -> Step:
        """Add tokens. Row n of `sees` marks token n's own history in the memory, itself included."""
        ids = np.asarray(tokens)
        embeddings, worth = self._weights.int8(_EMBEDDINGS, ids)  # from the disk, to save memory
        words = embeddings * worth[:, None] + self._positions[sees.sum(axis=1) - 1]
        inputs = {
            "words": words,
            "mask": np.where(sees, np.float32(0), np.float32(-1e9)),
            "scored": np.arange(len(ids) - scored, len(ids)),
        }
        remembered = {f"memory{n}": part for n, part in enumerate(memory)}
        odds, *grown = self._step.run(None, inputs | sound | remembered)
        return Step(odds, grown)


class _Graph:
    """Builds an ONNX graph. Values are known by their names.

    Matrices go by way of a file, which ONNX Runtime repacks one by one; in the graph, each would be in
    memory four times over.
    """

    def __init__(self, weights: Weights, heads: int, file: Path) -> None:
        self._weights, self._heads, self._file = weights, heads, file
        self._graph = helper.make_graph([], "decoder", [], [])
        self._names = (f"v{n}" for n in count())

    def listening(self, layers: int) -> "_Graph":
        encoded = self._input("encoded")
        for n in range(layers):
            keys, values = self._split(self._linear(encoded, f"decoder/layer_{n}/attention/linear_1"), 2)
            self._output(self._op("Transpose", keys, perm=[0, 2, 1]), f"keys{n}")
            self._output(values, f"values{n}")
        return self

    def stepping(self, layers: int, tokens: NDArray[np.int64]) -> "_Graph":
        x, mask, grown = self._input("words"), self._input("mask"), []
        for n in range(layers):
            own, cross, dense = (f"decoder/layer_{n}/{p}" for p in ("self_attention", "attention", "ffn"))
            query, *new = self._split(self._linear(self._norm(x, own), f"{own}/linear_0"), 3)
            keys, values = (
                self._op("Concat", self._input(f"memory{2 * n + k}"), new[k], axis=1) for k in (0, 1)
            )
            grown += [keys, values]
            seen = self._attend(query, self._op("Transpose", keys, perm=[0, 2, 1]), values, mask)
            x = self._op("Add", x, self._linear(seen, f"{own}/linear_1"))
            (query,) = self._split(self._linear(self._norm(x, cross), f"{cross}/linear_0"), 1)
            heard = self._attend(query, self._input(f"keys{n}"), self._input(f"values{n}"))
            x = self._op("Add", x, self._linear(heard, f"{cross}/linear_2"))
            inner = self._op("Gelu", self._linear(self._norm(x, dense), f"{dense}/linear_0"))
            x = self._op("Add", x, self._linear(inner, f"{dense}/linear_1"))
        x = self._norm(self._op("Gather", x, self._input("scored", TensorProto.INT64)), "decoder")
        self._output(
            self._op("LogSoftmax", self._product(x, *self._weights.int8(_EMBEDDINGS, tokens))), "odds"
        )
        for n, part in enumerate(grown):
            self._output(part, f"grown{n}")
        return self

    def session(self, threads: int) -> onnxruntime.InferenceSession:
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(self._graph, opset_imports=opsets, ir_version=9)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = threads, 4
        # On a busy machine, two threads that spin while they wait are slower than one.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_cpu_mem_arena = False  # it would keep the most that the longest utterance ever took
        options.enable_mem_pattern = False  # it would keep a plan for each length of input
        path = self._file.with_suffix(".onnx")
        path.write_bytes(model.SerializeToString())
        return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])

    def _attend(self, query: str, keys: str, values: str, mask: str = "") -> str:
        scores = self._op("MatMul", self._op("Mul", query, self._constant(np.float32(_HEAD**-0.5))), keys)
        shares = self._op("Softmax", self._op("Add", scores, mask) if mask else scores)
        by_token = self._op("Transpose", self._op("MatMul", shares, values), perm=[1, 0, 2])
        return self._op("Reshape", by_token, self._constant([0, -1]))

    def _split(self, x: str, parts: int) -> list[str]:
        """[tokens, parts * width] as `parts` of [heads, tokens, 64]."""
        apart = self._op("Reshape", x, self._constant([0, parts, self._heads, _HEAD]))
        by_part = self._op("Transpose", apart, perm=[1, 2, 0, 3])
        return [self._op("Gather", by_part, self._constant(n)) for n in range(parts)]

    def _norm(self, x: str, layer: str) -> str:
        scale, shift = (self._floats(f"{layer}/layer_norm/{part}") for part in ("gamma", "beta"))
        return self._op("LayerNormalization", x, scale, shift)

    def _linear(self, x: str, layer: str) -> str:
        return self._op("Add", self._product(x, *self._weights.int8(layer)), self._floats(f"{layer}/bias"))

    def _product(self, x: str, matrix: NDArray[np.int8], worth: Floats) -> str:
        # Each token is scaled on its own, or one large token would round all the others away.
        size = self._op("ReduceMax", self._op("Abs", x), self._constant([1]))
        # Unsigned weights, since signed ones overflow on processors without VNNI.
        unsigned = self._filed((matrix.view(np.uint8) ^ np.uint8(128)).T)
        zero = self._constant(np.full(len(matrix), 128, np.uint8))
        inputs = (self._op("Div", x, size), unsigned, self._constant(worth), zero)
        return self._op("Mul", self._op("DynamicQuantizeMatMul", *inputs, domain="com.microsoft"), size)

    def _op(self, kind: str, *inputs: str, **settings: Any) -> str:
        self._graph.node.append(helper.make_node(kind, inputs, [name := next(self._names)], **settings))
        return name

    def _floats(self, name: str) -> str:
        return self._constant(self._weights[name].astype(np.float32))

    def _constant(self, value: Any) -> str:
        self._graph.initializer.append(numpy_helper.from_array(np.asarray(value), name := next(self._names)))
        return name

    def _filed(self, matrix: NDArray[np.uint8]) -> str:
        tensor = self._graph.initializer.add(
            name=next(self._names), data_type=TensorProto.UINT8, dims=matrix.shape
        )
        tensor.data_location = TensorProto.EXTERNAL
        with self._file.open("ab") as file:
            for key, value in {
                "location": self._file.name,
                "offset": file.tell(),
                "length": matrix.size,
            }.items():
                tensor.external_data.add(key=key, value=str(value))
            file.write(np.ascontiguousarray(matrix).data)
        return str(tensor.name)

    def _input(self, name: str, kind: int = TensorProto.FLOAT) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def _output(self, value: str, name: str) -> None:
        self._graph.node.append(helper.make_node("Identity", [value], [name]))
        self._graph.output.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))
