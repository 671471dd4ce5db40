"""Whisper's layers as an ONNX graph, with its matrices in whole numbers."""

import os
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from assistant.audio.listening.whisper.weights import Weights
from assistant.platforms import onnx_runtime

HEAD = 64  # every size of Whisper has attention heads this wide
_THREADS = 1 if os.environ.get("OMP_NUM_THREADS") == "1" else min(4, os.cpu_count() or 1)


class Graph:
    """Values are known by their names.

    Matrices go by way of a file, which ONNX Runtime repacks one by one; in the graph, each would be in
    memory four times over.
    """

    def __init__(self, weights: Weights, file: Path) -> None:
        self._weights, self._file = weights, file
        self._graph = helper.make_graph([], "whisper", [], [])
        self._names = (f"v{n}" for n in count())

    def session(self, *outputs: str) -> onnxruntime.InferenceSession:
        self._graph.output.extend(helper.make_tensor_value_info(o, TensorProto.FLOAT, None) for o in outputs)
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(self._graph, opset_imports=opsets, ir_version=9)
        options = onnx_runtime().SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = _THREADS, 4
        # On a busy machine, two threads that spin while they wait are slower than one.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # Signed weights are twice as fast with VNNI, and overflow without it; there they are made unsigned.
        options.add_session_config_entry("session.x64quantprecision", "1")
        options.enable_cpu_mem_arena = False  # it would keep the most that the longest utterance ever took
        options.enable_mem_pattern = False  # it would keep a plan for each length of input
        path = self._file.with_suffix(".onnx")
        path.write_bytes(model.SerializeToString())
        return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])

    def convolve(self, x: str, layer: str, stride: int) -> str:
        matrix, worth = self._weights.int8(layer)
        kernel = self.constant(matrix.reshape(len(matrix), -1, 3) * worth[:, None, None])
        return self.op(
            "Gelu", self.op("Conv", x, kernel, self._floats(f"{layer}/bias"), pads=[1, 1], strides=[stride])
        )

    def attend(self, query: str, keys: str, values: str, bias: str) -> str:
        scaled = self.op("Mul", query, self.constant(np.float32(HEAD**-0.5)))
        scores = self.op("MatMul", scaled, self.op("Transpose", keys, perm=[0, 2, 1]))
        shares = self.op("Softmax", self.op("Add", scores, bias))
        by_token = self.op("Transpose", self.op("MatMul", shares, values), perm=[1, 0, 2])
        return self.op("Reshape", by_token, self.constant([0, -1]))

    def feed_forward(self, x: str, layer: str) -> str:
        inner = self.op("Gelu", self.linear(self.norm(x, layer), f"{layer}/linear_0"))
        return self.op("Add", x, self.linear(inner, f"{layer}/linear_1"))

    def heads(self, x: str, parts: int) -> list[str]:
        """[tokens, parts * width] as `parts` of [heads, tokens, 64]."""
        apart = self.op("Reshape", x, self.constant([0, parts, -1, HEAD]))
        by_part = self.op("Transpose", apart, perm=[1, 2, 0, 3])
        return [self.op("Gather", by_part, self.constant(n)) for n in range(parts)]

    def norm(self, x: str, layer: str) -> str:
        scale, shift = (self._floats(f"{layer}/layer_norm/{part}") for part in ("gamma", "beta"))
        return self.op("LayerNormalization", x, scale, shift)

    def linear(self, x: str, layer: str) -> str:
        return self.op("Add", self.product(x, *self._weights.int8(layer)), self._floats(f"{layer}/bias"))

    def product(self, x: str, matrix: NDArray[np.int8], worth: NDArray[np.float32]) -> str:
        # Each token is scaled on its own, or one large token would round all the others away.
        size = self.op("ReduceMax", self.op("Abs", x), self.constant([1]))
        zero = self.constant(np.zeros(len(matrix), np.int8))
        inputs = (self.op("Div", x, size), self._filed(matrix.T), self.constant(worth), zero)
        return self.op("Mul", self.op("DynamicQuantizeMatMul", *inputs, domain="com.microsoft"), size)

    def op(self, kind: str, *inputs: str, **settings: Any) -> str:
        self._graph.node.append(helper.make_node(kind, inputs, [name := next(self._names)], **settings))
        return name

    def constant(self, value: Any) -> str:
        self._graph.initializer.append(numpy_helper.from_array(np.asarray(value), name := next(self._names)))
        return name

    def input(self, name: str, whole: bool = False) -> str:
        kind = TensorProto.INT64 if whole else TensorProto.FLOAT
        self._graph.input.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def _floats(self, name: str) -> str:
        return self.constant(self._weights[name].astype(np.float32))

    def _filed(self, matrix: NDArray[np.int8]) -> str:
        tensor = self._graph.initializer.add(
            name=next(self._names), data_type=TensorProto.INT8, dims=matrix.shape
        )
        tensor.data_location = TensorProto.EXTERNAL
        with self._file.open("ab") as file:
            place = {"location": self._file.name, "offset": file.tell(), "length": matrix.size}
            for key, value in place.items():
                tensor.external_data.add(key=key, value=str(value))
            file.write(np.ascontiguousarray(matrix).data)
        return str(tensor.name)
