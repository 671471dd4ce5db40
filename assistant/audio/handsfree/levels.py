"""How loud the microphone is."""

import numpy as np

from assistant.audio.listening.microphone import Microphone
from assistant.audio.listening.recogniser import RATE, Samples
from assistant.errors import AssistantError

_GONE = 10  # seconds with no sound from the device at all
_FRAME = RATE // 20


def next_sound(microphone: Microphone) -> Samples:
    if not len(samples := microphone.read(_GONE)):
        raise AssistantError("The microphone has stopped; check that it is plugged in, and try again.")
    return samples


def record(microphone: Microphone, seconds: float) -> Samples:
    microphone.pause()
    sound = next_sound(microphone)
    while len(sound) < seconds * RATE:
        sound = np.concatenate([sound, next_sound(microphone)])
    return sound


def decibels(sound: Samples) -> float:
    """The average level, in dB below full scale."""
    return float(10 * np.log10(np.var(sound) + 1e-10))


def speech_decibels(sound: Samples) -> float:
    """The level of the loudest half second, however much silence surrounds it."""
    frames = sound[: len(sound) // _FRAME * _FRAME].reshape(-1, _FRAME)
    return decibels(frames[np.argsort(frames.var(axis=1))[-10:]])
