"""Synthetic voices for the speech benchmarks and tests: three from flite, five from Piper."""

import shutil
import subprocess
import tempfile
import warnings
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
import soxr

from assistant.audio.listening.recogniser import RATE, Samples

PIPER = {
    "ljspeech": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "john": "en/en_US/john/medium/en_US-john-medium.onnx",
    "cori": "en/en_GB/cori/high/en_GB-cori-high.onnx",
    "kristin": "en/en_US/kristin/medium/en_US-kristin-medium.onnx",
    "norman": "en/en_US/norman/medium/en_US-norman-medium.onnx",
}
TUNING_VOICES = ("slt", "john", "awb", "ljspeech")
HELD_OUT_VOICES = ("kristin", "rms", "norman", "cori")


def speak(text: str, voice: str = "rms") -> Samples:
    """The text said aloud, from its first sound to its last."""
    samples, rate = _piper(text, voice) if voice in PIPER else _flite(text, voice)
    said: Samples = soxr.resample(samples, rate, RATE)
    loud = np.flatnonzero(np.abs(said) > 0.02 * np.abs(said).max())
    said = said[loud[0] : loud[-1] + 1]
    return (said * (0.5 / np.abs(said).max())).astype(np.float32)


def _flite(text: str, voice: str) -> tuple[Samples, int]:
    if not shutil.which("flite"):  # which only Linux installs
        from piper import SynthesisConfig

        warnings.warn("flite is missing, so Piper's voices stand in for its own.", stacklevel=1)
        steady = SynthesisConfig(noise_scale=0, noise_w_scale=0)  # like flite, the same every time
        return _piper(text, "ljspeech" if voice == "slt" else "john", steady)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "said.wav"
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", file], check=True)
        samples, rate = soundfile.read(file, dtype="float32")
    return samples, rate


def _piper(text: str, voice: str, manner: Any = None) -> tuple[Samples, int]:
    chunks = list(_piper_voice(voice).synthesize(text, manner))
    return np.concatenate([chunk.audio_float_array for chunk in chunks]), chunks[0].sample_rate


@cache
def _piper_voice(voice: str) -> Any:
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice

    model, config = (hf_hub_download("rhasspy/piper-voices", PIPER[voice] + end) for end in ("", ".json"))
    return PiperVoice.load(model, config)
