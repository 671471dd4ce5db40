"""What `doctor` tries of the devices and models. Each describes its part, or raises its fault."""

from contextlib import closing, suppress
from pathlib import Path

import numpy as np

from assistant.audio.devices.device import Device, device_names
from assistant.audio.handsfree.levels import decibels, record
from assistant.audio.listening.engines import model_name, second_opinion, unfetched
from assistant.audio.listening.microphone import Microphone
from assistant.audio.listening.shared import SharedRecogniser
from assistant.audio.speaking.speaker import Speaker
from assistant.audio.speaking.synthesiser import Synthesiser
from assistant.config import Config
from assistant.english import listing
from assistant.errors import AssistantError
from assistant.speakers.voices import CANNOT, called
from assistant.table import Table

_NOISY = -30  # dBFS with nobody speaking


def _describe(device: Device) -> str:
    others = [name for name in device_names(device.direction) if name != device.name] if device.name else []
    return f'"{device.name}" at {device.rate} Hz' + (f" (also here: {', '.join(others)})" if others else "")


def check_microphone(config: Config) -> str:
    with closing(Microphone(config.listen.device, lambda _: None)) as microphone:
        if not microphone.wait_until_tried():
            raise AssistantError(f"{microphone.fault}. You can still type")
        sound, name = record(microphone, 1.5), _describe(microphone)
    if not sound.any():
        raise AssistantError(
            f"{name} gives only silence; check that it is not muted, and that this program may use it"
        )
    if np.mean(np.abs(sound) > 0.99) > 0.01:
        raise AssistantError(f"{name} is overloaded; turn its input level down")
    level = decibels(sound)
    advice = "; that is loud, so move it nearer the MC" if level > _NOISY else ""
    return f'{name}, level {level:.0f} dBFS{advice}. "mc-assistant soundcheck" tries it with your voice'


def check_recogniser(config: Config, campaign: Path) -> str:
    """It is loaded in a process of its own, since it may crash on this computer's processor."""
    if name := unfetched(config.listen):
        raise AssistantError(
            f"{name} is not installed; it is fetched on first use, or now with: "
            f"mc-assistant models get {name}"
        )
    with closing(SharedRecogniser(config.listen, lambda _: None)) as recogniser:
        if not recogniser.wait_until_tried():
            raise AssistantError(recogniser.fault)
    larger = second_opinion(config.listen)
    advice = f'; "mc-assistant models get {larger}" makes it hear better in noise' if larger else ""
    return f"{model_name(config.listen)} loads{advice}. {_voices(config, campaign, recogniser.voice_model)}"


def _voices(config: Config, campaign: Path, model: str | None) -> str:
    if model is None:
        return CANNOT.rstrip(".")
    known, fault = [], None
    if campaign.exists():
        with suppress(AssistantError), Table.open(campaign, config, dry_run=True) as table:  # checked apart
            known, fault = table.voices.learnt(), table.voices.fault(model)
    if fault:
        raise AssistantError(fault.rstrip("."))
    return f"It knows the voices of {listing(map(called, known))}" if known else "It has learnt no voices yet"


def check_voice(config: Config) -> str:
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


def check_speaker(config: Config) -> str:
    if config.voice.engine == "off":
        return "not needed with the voice off"
    with closing(Speaker(config.voice.device, lambda _: None)) as speaker:
        if not speaker.wait_until_tried():
            raise AssistantError(f"{speaker.fault}. Replies are still printed")
        if not config.voice.volume:
            raise AssistantError("volume is 0 in the config; set it to 1 under [voice]")
        return _describe(speaker)
