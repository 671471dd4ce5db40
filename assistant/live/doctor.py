"""Check each thing that play depends on, change nothing, and say what to do about any fault."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from assistant.campaign import Campaign
from assistant.config import Config, config_path, load_config
from assistant.devices.device import Device, device_names
from assistant.errors import AssistantError
from assistant.hearing.engines import open_recogniser
from assistant.hearing.microphone import Microphone
from assistant.live.levels import decibels, record
from assistant.models import is_installed, without_fetching
from assistant.play.library import load_library
from assistant.voice.speaker import Speaker
from assistant.voice.synthesiser import Synthesiser

_NOISY = -30  # dBFS with nobody speaking


@dataclass(frozen=True)
class Finding:
    part: str
    well: bool
    detail: str


def examine(config_file: Path | None, campaign: Path) -> Iterator[Finding]:
    config = Config()  # a broken config should not hide the other faults

    def read_config() -> str:
        nonlocal config
        config = load_config(config_file)
        load_library(config.rules)
        return str(config_file or config_path())

    checks: dict[str, Callable[[], str]] = {
        "Config": read_config,
        "Campaign": lambda: _campaign(campaign),
        "Microphone": lambda: _microphone(config),
        "Recogniser": lambda: _recogniser(config),
        "Voice": lambda: _voice(config),
        "Speaker": lambda: _speaker(config),
    }
    for part, check in checks.items():
        try:
            with without_fetching():
                finding = Finding(part, True, check())
        except (AssistantError, OSError) as error:
            finding = Finding(part, False, str(error))
        yield finding


def _campaign(path: Path) -> str:
    if not path.expanduser().exists():
        return f"{path} will be created on first use"
    with Campaign.open(path) as campaign:
        campaign.check()
        with campaign.turn():  # which fails if it cannot be written
            return f"{path}, characters: {len(campaign.game.characters)}"


def _describe(device: Device, direction: str) -> str:
    others = [name for name in device_names(direction) if name != device.name] if device.name else []
    return f'"{device.name}" at {device.rate} Hz' + (f" (also here: {', '.join(others)})" if others else "")


def _microphone(config: Config) -> str:
    with closing(Microphone(config.listen.device, lambda _: None)) as microphone:
        if not microphone.wait_until_tried():
            raise AssistantError(f"{microphone.fault}. You can still type")
        sound, name = record(microphone, 1.5), _describe(microphone, "input")
    if not sound.any():
        raise AssistantError(
            f"{name} gives only silence; check that it is not muted, and that this program may use it"
        )
    if np.mean(np.abs(sound) > 0.99) > 0.01:
        raise AssistantError(f"{name} is overloaded; turn its input level down")
    level = decibels(sound)
    advice = "; that is loud, so move it nearer the MC" if level > _NOISY else ""
    return f'{name}, level {level:.0f} dBFS{advice}. "mc-assistant soundcheck" tries it with your voice'


def _recogniser(config: Config) -> str:
    engine = type(open_recogniser(config.listen)).__name__.removesuffix("Recogniser")
    if engine == "Whisper" and not (config.listen.model or is_installed("whisper-small")):
        return (
            'Whisper loads its model; "mc-assistant models get whisper-small" makes it hear better in noise'
        )
    return f"{engine} loads its model"


def _voice(config: Config) -> str:
    if config.voice.engine == "off":
        return "off in the config"
    fallbacks: list[str] = []
    with closing(Synthesiser(config.voice, fallbacks.append)) as synthesiser:
        clip = synthesiser.speak("Ready.", config.voice.rate)
    if fallbacks:
        raise AssistantError(fallbacks[0])
    if not clip.samples.any():
        raise AssistantError('it makes no sound; set another voice, or engine = "piper", under [voice]')
    return (
        f"{config.voice.engine}, {config.voice.voice or 'default voice'}, {config.voice.rate} words a minute"
    )


def _speaker(config: Config) -> str:
    if config.voice.engine == "off":
        return "not needed with the voice off"
    with closing(Speaker(config.voice.device, lambda _: None)) as speaker:
        if not speaker.wait_until_tried():
            raise AssistantError(f"{speaker.fault}. Replies are still printed")
        if not config.voice.volume:
            raise AssistantError("volume is 0 in the config; set it to 1 under [voice]")
        return _describe(speaker, "output")
