"""OpenAI's Whisper weights in int8, in CTranslate2's layout, so that faster-whisper can load them too.

It runs beside a game, so it holds one matrix at a time.
"""

import json
import shutil
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

from assistant.models.catalogue import OPENAI_FILES

Tensors = Iterator[tuple[str, NDArray[Any]]]

FORMAT, SPEC, _REVISION = 6, "WhisperSpec", 3
TYPES = ("float32", "int8", "int16", "int32", "float16")  # by their numbers in the file
_ROWS = 2048  # read at a time
_GELU = 3


def convert_whisper(source: Path, target: Path) -> None:
    """Write the converted model into `target` from the OPENAI_FILES in `source`."""
    config, generation = (json.loads((source / name).read_text("utf-8")) for name in OPENAI_FILES[1:3])
    target.mkdir(parents=True, exist_ok=True)
    _write(target / "model.bin", _tensors(source / "model.safetensors", config))
    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    # One token is empty, and must stay so: it is how CTranslate2 knows a multilingual model.
    known = [tokenizer.id_to_token(n) for n in range(config["vocab_size"])]
    vocabulary = [f"<|{n}|>" if token is None else token for n, token in enumerate(known)]
    settings = {
        "suppress_ids": generation["suppress_tokens"],
        "suppress_ids_begin": generation["begin_suppress_tokens"],
        "lang_ids": sorted(generation.get("lang_to_id", {}).values()),
        "alignment_heads": generation.get("alignment_heads", []),
    }
    (target / "vocabulary.json").write_text(json.dumps(vocabulary), "utf-8")
    (target / "config.json").write_text(json.dumps(settings), "utf-8")
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


def _write(path: Path, tensors: Tensors) -> None:
    def named(name: str) -> bytes:
        return struct.pack("H", len(name) + 1) + name.encode() + b"\0"

    with path.open("wb") as file:
        file.write(struct.pack("I", FORMAT) + named(SPEC) + struct.pack("I", _REVISION))
        counted_at, count = file.tell(), 0
        file.write(struct.pack("I", count))
        for name, tensor in tensors:
            kind = TYPES.index(tensor.dtype.name)
            file.write(named(name))
            file.write(struct.pack(f"=B{tensor.ndim}IBI", tensor.ndim, *tensor.shape, kind, tensor.nbytes))
            file.write(tensor.data)
            count += 1
        # One matrix both reads and writes tokens, and is saved once under two names.
        file.write(struct.pack("I", 1) + named("decoder/projection/weight"))
        file.write(named("decoder/embeddings/weight"))
        file.seek(counted_at)
        file.write(struct.pack("I", count))


def _tensors(path: Path, config: dict[str, Any]) -> Tensors:
    for half in ("encoder", "decoder"):
        stack = _Weights(path, f"model.{half}")
        yield f"{half}/num_heads", np.array(config[f"{half}_attention_heads"], np.int16)
        yield f"{half}/position_encodings/encodings", stack["embed_positions.weight"]
        yield from stack.norm(half, "layer_norm")
        for n in range(config[f"{half}_layers"]):
            yield from _layer(stack / f"layers.{n}", f"{half}/layer_{n}", listens=half == "decoder")
    for name in ("conv1", "conv2"):
        yield from _Weights(path, "model.encoder").linear(f"encoder/{name}", name)
    yield from _Weights(path, "model.decoder").matrix("decoder/embeddings", "embed_tokens")
    yield "decoder/activation", np.array(_GELU, np.int8)
    yield "decoder/scale_embeddings", np.array(False, np.int8)


def _layer(layer: "_Weights", name: str, listens: bool) -> Tensors:
    own, cross = f"{name}/self_attention", f"{name}/attention"
    yield from layer.norm(own, "self_attn_layer_norm")
    yield from (layer / "self_attn").linear(f"{own}/linear_0", "q_proj", "k_proj", "v_proj")
    yield from (layer / "self_attn").linear(f"{own}/linear_1", "out_proj")
    if listens:
        yield from layer.norm(cross, "encoder_attn_layer_norm")
        yield from (layer / "encoder_attn").linear(f"{cross}/linear_0", "q_proj")
        yield from (layer / "encoder_attn").linear(f"{cross}/linear_1", "k_proj", "v_proj")
        yield from (layer / "encoder_attn").linear(f"{cross}/linear_2", "out_proj")
    yield from layer.norm(f"{name}/ffn", "final_layer_norm")
    yield from layer.linear(f"{name}/ffn/linear_0", "fc1")
    yield from layer.linear(f"{name}/ffn/linear_1", "fc2")


class _Weights:
    """OpenAI's tensors whose names start alike. Each method gives them under the name `saved`."""

    def __init__(self, path: Path, prefix: str) -> None:
        self._path, self._prefix = path, prefix

    def __truediv__(self, name: str) -> "_Weights":
        return _Weights(self._path, f"{self._prefix}.{name}")

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        return np.concatenate(list(self._blocks(name)))

    def norm(self, saved: str, name: str) -> Tensors:
        yield f"{saved}/layer_norm/gamma", self[f"{name}.weight"]
        yield f"{saved}/layer_norm/beta", self[f"{name}.bias"]

    def matrix(self, saved: str, *names: str) -> Tensors:
        """These matrices, one under the other, in whole numbers; and what each row was multiplied by."""
        numbers, scales = [], []
        for block in (block for name in names for block in self._blocks(f"{name}.weight")):
            rows = block.reshape(len(block), -1)
            largest = np.abs(rows).max(axis=1)
            scales.append(127 / np.where(largest > 1e-30, largest, 127))
            numbers.append(np.rint(rows * scales[-1][:, None]).astype(np.int8).reshape(block.shape))
        yield f"{saved}/weight", np.concatenate(numbers)
        yield f"{saved}/weight_scale", np.concatenate(scales)

    def linear(self, saved: str, *names: str) -> Tensors:
        """Several layers that take one input become one. The keys' layer has no bias."""
        yield from self.matrix(saved, *names)
        biases = (0 * self["v_proj.bias"] if name == "k_proj" else self[f"{name}.bias"] for name in names)
        yield f"{saved}/bias", np.concatenate(list(biases))

    def _blocks(self, name: str) -> Iterator[NDArray[np.float32]]:
        """The file is opened for each, since whatever is read from it stays in memory until it is closed."""
        start, rows = 0, 1
        while start < rows:
            with safe_open(self._path, "numpy") as file:
                tensor = file.get_slice(f"{self._prefix}.{name}")
                rows = tensor.get_shape()[0]
                yield np.asarray(tensor[start : min(start + _ROWS, rows)], np.float32)
            start += _ROWS
