"""The manifest, and how to tell one kind of model folder from another."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from assistant.shipped import shipped

Kind = Literal["whisper", "vosk", "piper"]

OPENAI_FILES = ("model.safetensors", "config.json", "generation_config.json", "tokenizer.json")
# Each kind's layouts, as patterns that must all match a file.
_LAYOUTS: tuple[tuple[Kind, tuple[str, ...]], ...] = (
    ("whisper", ("model.bin", "config.json", "tokenizer.json", "vocabulary.*")),
    ("whisper", OPENAI_FILES),
    ("vosk", ("am/final.mdl", "conf/mfcc.conf", "graph/*.fst")),
    ("vosk", ("final.mdl", "mfcc.conf", "*.fst")),
    ("piper", ("*.onnx", "*.onnx.json")),
)


@dataclass(frozen=True)
class File:
    path: str
    size: int
    sha256: str


@dataclass(frozen=True)
class Model:
    name: str
    kind: Kind
    about: str
    licence: str
    repo: str
    revision: str
    files: tuple[File, ...]

    @property
    def megabytes(self) -> int:
        return round(sum(file.size for file in self.files) / 1e6)


@cache
def catalogue() -> dict[str, Model]:
    manifest = tomllib.loads(shipped("models/manifest.toml").read_text(encoding="utf-8"))
    return {
        name: Model(name=name, **entry | {"files": tuple(File(**file) for file in entry["files"])})
        for name, entry in manifest.items()
    }


def kind_of(folder: Path) -> Kind | None:
    """Which engine can load this folder, if any."""
    for kind, patterns in _LAYOUTS:
        if all(any(folder.glob(pattern)) for pattern in patterns):
            return kind
    return None
