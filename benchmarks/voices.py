"""Synthetic voices for the speech benchmarks and tests: three from flite, three from Piper."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
import soxr

from assistant.hearing.recogniser import RATE, Samples

FLITE = ("slt", "rms", "awb")
PIPER = {
    "ljspeech": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "john": "en/en_US/john/medium/en_US-john-medium.onnx",
    "cori": "en/en_GB/cori/high/en_GB-cori-high.onnx",
}
VOICES = (*FLITE, *PIPER)


def speak(text: str, voice: str = "rms") -> Samples:
    """The text said aloud, from its first sound to its last."""
    samples, rate = _piper(text, voice) if voice in PIPER else _flite(text, voice)
    said: Samples = soxr.resample(samples, rate, RATE)
    loud = np.flatnonzero(np.abs(said) > 0.02 * np.abs(said).max())
    said = said[loud[0] : loud[-1] + 1]
    return (said * (0.5 / np.abs(said).max())).astype(np.float32)


def _flite(text: str, voice: str) -> tuple[Samples, int]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "said.wav"
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", file], check=True)
        samples, rate = soundfile.read(file, dtype="float32")
    return samples, rate


def _piper(text: str, voice: str) -> tuple[Samples, int]:
    chunks = list(_piper_voice(voice).synthesize(text))
    return np.concatenate([chunk.audio_float_array for chunk in chunks]), chunks[0].sample_rate


@cache
def _piper_voice(voice: str) -> Any:
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice

    model, config = (hf_hub_download("rhasspy/piper-voices", PIPER[voice] + end) for end in ("", ".json"))
    return PiperVoice.load(model, config)
