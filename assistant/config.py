"""The user's settings, and the folders where campaigns and models live."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import platformdirs
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, PrivateAttr

from assistant.errors import AssistantError
from assistant.files import expanded, read_toml, validated
from assistant.pack import switches
from assistant.pack.folders import shipped_packs
from assistant.pack.switches import Rules
from assistant.shipped import shipped

_APP = "mc-assistant"

_Device = Annotated[str | None, BeforeValidator(lambda value: str(value) if type(value) is int else value)]


def _sayable(word: str) -> str:
    if not any(letter.isalpha() for letter in word):
        raise ValueError("should be a word that can be said")
    return word


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, str_strip_whitespace=True)


class GameConfig(_Section):
    pack: str = "coterie"  # for a new campaign: a shipped pack's name, or a folder


class ListenConfig(_Section):
    engine: Literal["auto", "vosk", "whisper"] = "auto"
    mode: Literal["open", "wake", "key"] = "open"
    wake_word: Annotated[str, Field(max_length=40), AfterValidator(_sayable)] = "assistant"
    patience: float = Field(default=1.0, ge=0.25, le=10)
    device: _Device = None
    model: str | None = None


class VoiceConfig(_Section):
    engine: Literal["system", "piper", "off"] = "system"
    rate: int = Field(default=185, ge=60, le=600)
    volume: float = Field(default=1.0, ge=0, le=2)
    voice: str | None = None
    device: _Device = None
    earcons: bool = True


class Config(_Section):
    game: GameConfig = GameConfig()
    rules: Rules = Rules()
    listen: ListenConfig = ListenConfig()
    voice: VoiceConfig = VoiceConfig()
    _encoding: str | None = PrivateAttr(default=None)

    @property
    def encoding(self) -> str | None:
        """Of the files that it names, if the user has said."""
        return self._encoding

    def read_as(self, encoding: str | None) -> Self:
        config = self.model_copy()
        config._encoding = encoding
        return config


def load_config(path: str | os.PathLike[str] | None = None, encoding: str | None = None) -> Config:
    """The settings in `path`; with none, those in the user's own config file, if there is one.

    Its `game` and `rules` have only the keys set that it names, since only those change a campaign.
    """
    file = config_path() if path is None else expanded(path)
    unchosen = path is None and file == shipped("config.toml")
    data = _resolved(read_toml(file, None if unchosen else encoding), file.absolute().parent)
    if astray := data.keys() & switches.declared(shipped_packs()).keys():
        raise AssistantError(f'{file}: {min(astray)}: unknown key here. It belongs under "rules".')
    config = validated(Config, data, file)
    # A campaign remembers its own pack, so the switches of any that ships may be set.
    declared = switches.declared(dict.fromkeys((*shipped_packs(), config.game.pack)), encoding)
    rules = config.rules.switched(declared, file).model_dump(include=config.rules.model_fields_set)
    game = config.game
    if unchosen:  # It lists every default, which nobody has asked for.
        usual = Rules().switched(declared, file).model_dump()
        rules = {key: value for key, value in rules.items() if value != usual[key]}
        game = GameConfig(**game.model_dump(exclude_defaults=True))
    return config.model_copy(update={"game": game, "rules": Rules(**rules)}).read_as(encoding)


def _resolved(data: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Empty strings dropped, since TOML has no null, and paths made relative to the config's `folder`."""
    for section in data.values():
        if not isinstance(section, dict):
            continue
        for key in ("pack", "house", "model", "voice", "device"):
            if key == "house" and section.get(key) == "":
                section[key] = None
            elif section.get(key) == "":
                del section[key]
            elif key == "pack" and section.get(key) in shipped_packs():
                continue
            elif key != "device" and isinstance(section.get(key), str):
                found = folder / expanded(section[key])
                # os.path, since Path raises on names that no file could have.
                if key in ("house", "pack") or os.path.exists(found):  # noqa: PTH110
                    section[key] = str(found)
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


def debugging() -> bool:
    """Whether an unforeseen fault should show its traceback."""
    return bool(os.environ.get("MC_ASSISTANT_DEBUG"))


def _folder(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return expanded(value) if value else None
