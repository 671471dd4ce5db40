"""OpenAI's Whisper weights as a CTranslate2 model in int8, with no PyTorch.

It runs beside a game, so it holds one matrix at a time: the library's own way needs 2 GB for small.
"""

import json
import shutil
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from ctranslate2.specs.model_spec import NumpyVariable
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

from assistant.models.catalogue import OPENAI_FILES

_ROWS = 2048  # read at a time


def _blocks(path: Path, name: str) -> Iterator[NDArray[np.float32]]:
    """The file is opened for each, since whatever is read from it stays in memory until it is closed."""
    start, rows = 0, 1
    while start < rows:
        with safe_open(path, "numpy") as file:
            tensor = file.get_slice(name)
            rows = tensor.get_shape()[0]
            yield np.asarray(tensor[start : min(start + _ROWS, rows)], np.float32)
        start += _ROWS


@lru_cache(maxsize=1)
def _quantised(path: Path, names: tuple[str, ...]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """These matrices, one under the other, in whole numbers; and what each row was multiplied by."""
    numbers, scales = [], []
    for block in (block for name in names for block in _blocks(path, name)):
        rows = block.reshape(len(block), -1)
        largest = np.abs(rows).max(axis=1)
        scales.append(127 / np.where(largest > 1e-30, largest, 127))
        numbers.append(np.rint(rows * scales[-1][:, None]).astype(np.int8).reshape(block.shape))
    return np.concatenate(numbers), np.concatenate(scales)


class _Late(NumpyVariable):  # type: ignore[misc]
    """One of `_quantised`'s two parts, which is worked out only as it is saved."""

    def __init__(self, path: Path, names: tuple[str, ...], part: int) -> None:
        self._path, self._names, self._part = path, names, part

    @property
    def array(self) -> NDArray[Any]:
        return _quantised(self._path, self._names)[self._part]


class _Weights:
    """The tensors whose names start alike."""

    def __init__(self, path: Path, prefix: str) -> None:
        self._path, self._prefix = path, prefix

    def __truediv__(self, name: str) -> "_Weights":
        return _Weights(self._path, f"{self._prefix}.{name}")

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        return np.concatenate(list(_blocks(self._path, f"{self._prefix}.{name}")))

    def into_norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self[f"{name}.weight"], self[f"{name}.bias"]

    def into_matrix(self, spec: Any, *names: str) -> None:
        whole = tuple(f"{self._prefix}.{name}.weight" for name in names)
        spec.weight, spec.weight_scale = _Late(self._path, whole, 0), _Late(self._path, whole, 1)

    def into_linear(self, spec: Any, *names: str) -> None:
        """Several layers that take one input become one."""
        self.into_matrix(spec, *names)
        spec.bias = np.concatenate(
            [
                np.zeros_like(self["v_proj.bias"]) if name == "k_proj" else self[f"{name}.bias"]
                for name in names
            ]
        )


def convert_whisper(source: Path, target: Path) -> None:
    """Write faster-whisper's layout into `target` from the OPENAI_FILES in `source`."""
    config, generation = (json.loads((source / name).read_text("utf-8")) for name in OPENAI_FILES[1:3])
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    model = _Weights(source / "model.safetensors", "model")
    (model / "encoder").into_linear(spec.encoder.conv1, "conv1")
    (model / "encoder").into_linear(spec.encoder.conv2, "conv2")
    _fill(spec.encoder, model / "encoder")
    _fill(spec.decoder, model / "decoder")
    (model / "decoder").into_matrix(spec.decoder.embeddings, "embed_tokens")
    spec.decoder.projection.weight = spec.decoder.embeddings.weight

    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    # One token is empty, and must stay so: it is how CTranslate2 knows a multilingual model.
    known = [tokenizer.id_to_token(n) for n in range(config["vocab_size"])]
    spec.register_vocabulary([f"<|{n}|>" if token is None else token for n, token in enumerate(known)])
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.config.alignment_heads = generation.get("alignment_heads", [])
    spec.validate()
    spec.decoder.projection.weight = "decoder/embeddings/weight"  # saved once, under both names
    target.mkdir(parents=True, exist_ok=True)
    spec.save(str(target))
    _quantised.cache_clear()
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


def _fill(stack: Any, weights: _Weights) -> None:
    stack.position_encodings.encodings = weights["embed_positions.weight"]
    weights.into_norm(stack.layer_norm, "layer_norm")
    for number, layer in enumerate(stack.layer):
        own = weights / f"layers.{number}"
        own.into_norm(layer.self_attention.layer_norm, "self_attn_layer_norm")
        (own / "self_attn").into_linear(layer.self_attention.linear[0], "q_proj", "k_proj", "v_proj")
        (own / "self_attn").into_linear(layer.self_attention.linear[1], "out_proj")
        if hasattr(layer, "attention"):
            own.into_norm(layer.attention.layer_norm, "encoder_attn_layer_norm")
            (own / "encoder_attn").into_linear(layer.attention.linear[0], "q_proj")
            (own / "encoder_attn").into_linear(layer.attention.linear[1], "k_proj", "v_proj")
            (own / "encoder_attn").into_linear(layer.attention.linear[2], "out_proj")
        own.into_norm(layer.ffn.layer_norm, "final_layer_norm")
        own.into_linear(layer.ffn.linear_0, "fc1")
        own.into_linear(layer.ffn.linear_1, "fc2")
