"""OpenAI's Whisper weights as a CTranslate2 model in int8, with no PyTorch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

SOURCE_FILES = ("model.safetensors", "config.json", "generation_config.json", "tokenizer.json")


class _Weights:
    """The tensors whose names start alike."""

    def __init__(self, file: Any, prefix: str) -> None:
        self._file, self._prefix = file, prefix

    def __truediv__(self, name: str) -> "_Weights":
        return _Weights(self._file, f"{self._prefix}.{name}")

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        return np.asarray(self._file.get_tensor(f"{self._prefix}.{name}"), np.float32)

    def into_norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self[f"{name}.weight"], self[f"{name}.bias"]

    def into_linear(self, spec: Any, *names: str) -> None:
        """Several layers that take one input become one."""
        weights = [self[f"{name}.weight"] for name in names]
        spec.weight = np.concatenate(weights)
        spec.bias = np.concatenate(
            [
                np.zeros(len(weight), np.float32) if name.endswith("k_proj") else self[f"{name}.bias"]
                for name, weight in zip(names, weights, strict=True)
            ]
        )


def convert_whisper(source: Path, target: Path) -> None:
    """Write faster-whisper's layout into `target` from the SOURCE_FILES in `source`."""
    config, generation = (json.loads((source / name).read_text("utf-8")) for name in SOURCE_FILES[1:3])
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    with safe_open(source / "model.safetensors", "numpy") as file:
        encoder, decoder = _Weights(file, "model.encoder"), _Weights(file, "model.decoder")
        encoder.into_linear(spec.encoder.conv1, "conv1")
        encoder.into_linear(spec.encoder.conv2, "conv2")
        _fill(spec.encoder, encoder)
        _fill(spec.decoder, decoder)
        spec.decoder.embeddings.weight = decoder["embed_tokens.weight"]
        spec.decoder.projection.weight = decoder["embed_tokens.weight"]

    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    # One token is empty, and must stay so: it is how CTranslate2 knows a multilingual model.
    known = [tokenizer.id_to_token(n) for n in range(config["vocab_size"])]
    spec.register_vocabulary([f"<|{n}|>" if token is None else token for n, token in enumerate(known)])
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.config.alignment_heads = generation.get("alignment_heads", [])
    spec.validate()
    spec.optimize(quantization="int8")
    target.mkdir(parents=True, exist_ok=True)
    spec.save(str(target))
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
