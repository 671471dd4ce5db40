"""A few quiet tones, told apart by their shape: rising, level and falling."""

from typing import Literal

import numpy as np

from assistant.audio.speaking.speaker import Clip

Tone = Literal["listening", "unclear", "asleep"]

_NOTES: dict[Tone, tuple[int, ...]] = {
    "listening": (660, 880),
    "unclear": (330, 330),
    "asleep": (660, 550, 440),
}
_RATE = 22_050
_NOTE_SECONDS = 0.07
_LOUDNESS = 0.08


def tone(name: Tone) -> Clip:
    time = np.arange(int(_NOTE_SECONDS * _RATE)) / _RATE
    notes = [np.sin(2 * np.pi * pitch * time) * np.hanning(len(time)) for pitch in _NOTES[name]]
    return Clip((_LOUDNESS * np.concatenate(notes)).astype(np.float32), _RATE, is_speech=False)
