"""Recordings as the microphone would give them: mono, at 16 kHz, a block at a time."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import av
import numpy as np
import soxr
from av.container import InputContainer

from assistant.audio.listening.mono import Mono
from assistant.audio.listening.recogniser import RATE, Samples
from assistant.errors import AssistantError

_RATES = range(4_000, 384_001)
_BLOCK_SECONDS = 0.1
# FFmpeg also reads playlists, which would have it open other files and addresses.
_SOUND_ONLY = {"format_whitelist": "wav,w64,flac,ogg,mov,matroska,mp3,aac,amr,aiff,caf,au,asf"}
# Before version 19, PyAV refuses a file whose title is not UTF-8 unless it is told this.
_ANY_TAGS: dict[str, Any] = {"metadata_errors": "replace"} if int(av.__version__.split(".")[0]) < 19 else {}


def read_blocks(path: str | Path) -> Iterator[Samples]:
    """Stream a recording, so that hours of it cost no more memory than seconds."""
    try:
        # Python opens the file: its errors are plainer, and FFmpeg would take some names for addresses.
        with (
            Path(path).open("rb") as stream,
            av.open(stream, "r", container_options=_SOUND_ONLY, **_ANY_TAGS) as recording,
        ):
            yield from _blocks(recording, path)
    except (av.FFmpegError, ValueError) as error:
        raise _unreadable(path, "it is damaged or is not sound; save it again as WAV, FLAC or m4a") from error
    except OSError as error:
        raise _unreadable(path, f"{error.strerror}; check its name") from error


def _blocks(recording: InputContainer, path: str | Path) -> Iterator[Samples]:
    if not recording.streams.audio:
        raise _unreadable(path, "it has no sound track; record it again with the microphone on")
    track = recording.streams.audio[0]
    if track.codec_context is None:
        raise ValueError("no decoder")
    if (rate := track.codec_context.sample_rate) not in _RATES:
        raise _unreadable(path, f"its rate is {rate} Hz; save it at between {_RATES[0]} and {_RATES[-1]} Hz")
    floats = av.AudioResampler("fltp", rate=rate, frame_size=int(rate * _BLOCK_SECONDS))
    resampler, mono = soxr.ResampleStream(rate, RATE, 1, dtype="float32"), Mono()
    frames = (block for frame in chain(recording.decode(track), [None]) for block in floats.resample(frame))
    # A float file can hold anything, and one NaN would poison every filter downstream.
    blocks = (mono.of(np.nan_to_num(frame.to_ndarray()).clip(-1, 1).astype(np.float32)) for frame in frames)
    yield from filter(len, map(resampler.resample_chunk, blocks))
    yield from filter(len, [resampler.resample_chunk(np.zeros(0, np.float32), last=True)])


def _unreadable(path: str | Path, why: str) -> AssistantError:
    return AssistantError(f"Cannot read the recording {path}: {why}.")
