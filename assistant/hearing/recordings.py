"""Recordings as the microphone would give them: mono, at 16 kHz, a block at a time."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr

from assistant.errors import AssistantError
from assistant.hearing.recogniser import RATE, Samples

_RATES = range(4_000, 384_001)
_BLOCK_SECONDS = 0.1


def read_blocks(path: str | Path) -> Iterator[Samples]:
    """Stream a WAV, FLAC or Ogg file, so that hours of it cost no more memory than seconds."""
    try:
        # Python opens the file: its errors are plainer, and libsndfile would take "-" for standard input.
        with (
            Path(path).open("rb") as stream,
            soundfile.SoundFile(stream.fileno(), closefd=False) as recording,
        ):
            yield from _blocks(recording, path)
    except OSError as error:
        raise AssistantError(
            f"Cannot read the recording {path}: {error.strerror}; check its name."
        ) from error
    except soundfile.LibsndfileError as error:
        raise AssistantError(
            f"Cannot read the recording {path}: it is damaged or is not sound "
            f"({error.error_string.rstrip('.')}); save it again as WAV, FLAC or Ogg."
        ) from error


def _blocks(recording: soundfile.SoundFile, path: str | Path) -> Iterator[Samples]:
    if recording.samplerate not in _RATES:
        raise AssistantError(
            f"Cannot read the recording {path}: its rate is {recording.samplerate} Hz; "
            f"save it at between {_RATES[0]} and {_RATES[-1]} Hz."
        )
    resampler = soxr.ResampleStream(recording.samplerate, RATE, 1, dtype="float32")
    size = int(recording.samplerate * _BLOCK_SECONDS)
    last = False
    while not last:
        block = recording.read(size, dtype="float32", always_2d=True)
        last = len(block) < size
        # A float file can hold anything, and one NaN would poison every filter downstream.
        mono = np.nan_to_num(block).clip(-1, 1).mean(axis=1)
        samples = mono if recording.samplerate == RATE else resampler.resample_chunk(mono, last=last)
        if len(samples):
            yield samples
