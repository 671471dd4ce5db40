"""The user's settings, and the folders where campaigns and models live."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal

import platformdirs
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from assistant.files import read_toml, validated
from assistant.rules.switches import Rules
from assistant.shipped import shipped

_APP = "mc-assistant"

# TOML has no null, so an empty string leaves a setting to the program.
_Unset = BeforeValidator(lambda value: None if value == "" else value)
_Name = Annotated[str | None, _Unset]
_Device = Annotated[
    str | None, _Unset, BeforeValidator(lambda value: str(value) if type(value) is int else value)
]


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, str_strip_whitespace=True)


class RulesConfig(Rules):
    house: Annotated[Path | None, _Unset] = None


class ListenConfig(_Section):
    engine: Literal["auto", "vosk", "whisper"] = "auto"
    mode: Literal["open", "wake", "key"] = "open"
    wake_word: Annotated[str, StringConstraints(min_length=2, max_length=40)] = "assistant"
    patience: float = Field(1.0, ge=0.25, le=10)
    device: _Device = None
    model: _Name = None


class VoiceConfig(_Section):
    engine: Literal["system", "piper", "off"] = "system"
    rate: int = Field(185, ge=60, le=600)
    volume: float = Field(1.0, ge=0, le=2)
    voice: _Name = None
    device: _Device = None
    earcons: bool = True


class Config(_Section):
    rules: RulesConfig = RulesConfig()
    listen: ListenConfig = ListenConfig()
    voice: VoiceConfig = VoiceConfig()


def load_config(path: str | os.PathLike[str] | None = None) -> Config:
    """The settings in `path`; with none, those in the user's own config file, if there is one."""
    file = config_path() if path is None else Path(path).expanduser()
    return validated(Config, _beside(file, read_toml(file)), file)


def _beside(file: Path, data: dict[str, Any]) -> dict[str, Any]:
    """Paths in a config are relative to it, wherever the program starts."""
    for section, key in (("rules", "house"), ("listen", "model"), ("voice", "voice")):
        table = data.get(section)
        if isinstance(table, dict) and isinstance(name := table.get(key), str) and name:
            found = os.path.join(file.parent.absolute(), os.path.expanduser(name))  # noqa: PTH111, PTH118
            # A model or a voice may be a name instead.
            if key == "house" or os.path.exists(found):  # noqa: PTH110 (Path raises on odd names)
                table[key] = found
    return data


def user_config_path() -> Path:
    return (
        _folder("MC_ASSISTANT_HOME") or platformdirs.user_config_path(_APP, appauthor=False)
    ) / "config.toml"


def config_path() -> Path:
    """The file that is read when none is named."""
    return user_config_path() if user_config_path().exists() else shipped("config.toml")


def data_dir() -> Path:
    return _folder("MC_ASSISTANT_HOME") or platformdirs.user_data_path(_APP, appauthor=False)


def models_dir() -> Path:
    return _folder("MC_ASSISTANT_MODELS") or data_dir() / "models"


def _folder(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).expanduser() if value else None
