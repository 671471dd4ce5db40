"""The speech in recordings of one person, from which their voice is learnt."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from assistant.audio.listening.activity import FRAME, VoiceDetector, frames
from assistant.audio.listening.recogniser import RATE, Samples
from assistant.audio.listening.recordings import read_blocks

_MOST = frames(60)  # of each file; more adds nothing
_READ = 3000  # blocks, which are five minutes
_MARGIN = 3  # frames kept either side of a word


def speech_in(files: Sequence[str]) -> Samples:
    """Silence, music and noise are left out."""
    return np.concatenate([np.zeros(0, np.float32), *(part for file in files for part in _speech(file))])


def _speech(file: str) -> Iterator[Samples]:
    sound = np.concatenate([*islice(read_blocks(file), _READ), np.zeros(RATE // 2, np.float32)])
    whole = sound[: len(sound) // FRAME * FRAME]
    near_a_word = np.convolve(VoiceDetector().voiced(whole), np.ones(2 * _MARGIN + 1), "same") > 0
    yield from whole.reshape(-1, FRAME)[near_a_word][:_MOST]
