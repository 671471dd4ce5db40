"""A clause to a clip, by a worker process that is replaced when it hangs or dies."""

import io
import sys
import tempfile
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import soundfile

from assistant import models
from assistant.audio.devices.device import Warn
from assistant.audio.devices.worker import Worker, WorkerLost
from assistant.audio.speaking.script import clauses
from assistant.audio.speaking.speaker import Clip
from assistant.config import VoiceConfig
from assistant.errors import AssistantError

_STARTING = 60  # seconds; Windows builds its speech bindings on first use
_HUNG = 5  # seconds for one clause
_AUDIBLE = 0.02  # of a clip's peak
_LEAD_IN, _FADE_OUT = 0.005, 0.04  # seconds kept either side of the audible part, for soft consonants
_PAUSES = {",": 0.06, ";": 0.15, ":": 0.15, ".": 0.25, "?": 0.25, "!": 0.25}  # seconds, at 185 words a minute


class Synthesiser:
    """Falls back on the system's default voice when the chosen one cannot speak. For one thread at a time."""

    def __init__(self, config: VoiceConfig, warn: Warn) -> None:
        self._engine, self._voice, self._warn = config.engine, config.voice, warn
        self._scratch = tempfile.TemporaryDirectory(prefix="mc-assistant-", ignore_cleanup_errors=True)
        self._worker: Worker | None = None
        self._closed = False

    def start(self) -> Worker:
        if self._worker is None:
            try:
                self._launch()
            except AssistantError as error:
                if self._closed or (self._engine != "piper" and self._voice is None):
                    raise
                self._warn(f"Using the system's default voice: {str(error).rstrip('.')}.")
                self._engine, self._voice = "system", None
                self._launch()
        assert self._worker
        return self._worker

    def speak(self, clause: str, rate: int) -> Clip:
        try:
            return self._ask(clause, rate)
        except WorkerLost as error:
            if self._closed:
                raise
            self._warn(f"The voice was restarted, because {error}.")
            return self._ask(clause, rate)

    def recite(self, text: str, rate: int, pronunciations: Mapping[str, str]) -> Clip:
        """A whole text as one clip, for when nobody is waiting on its first word."""
        clips = [self.speak(clause, rate) for clause in clauses(text, pronunciations) or ["."]]
        return Clip(np.concatenate([clip.samples for clip in clips]), clips[0].rate)

    def close(self) -> None:
        self._closed = True
        self._stop()
        self._scratch.cleanup()

    def _launch(self) -> None:
        voice = str(_piper_model(self._voice)) if self._engine == "piper" else self._voice
        if self._closed:
            raise WorkerLost("it was closed")
        worker = self._worker = Worker(
            "assistant.audio.speaking.engines", self._engine, voice, self._scratch.name
        )
        try:
            _, suits = worker.receive(_STARTING)
        except AssistantError:
            self._stop()
            raise
        if not suits:
            self._warn(
                "This computer has no English voice; add one in its speech settings, "
                'or set engine = "piper" under [voice].'
            )

    def _ask(self, clause: str, rate: int) -> Clip:
        worker = self.start()
        worker.send((clause, rate))
        try:
            _, file = worker.receive(_HUNG)
        except AssistantError:
            self._stop()
            raise
        try:
            samples, sample_rate = soundfile.read(io.BytesIO(file), dtype="float32", always_2d=True)
        except soundfile.LibsndfileError as error:
            raise AssistantError("it gave no sound; set another voice under [voice]") from error
        return _trimmed(Clip(samples[:, 0], sample_rate), _PAUSES.get(clause[-1], 0.03) * 185 / rate)

    def _stop(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.stop()


def _piper_model(voice: str | None) -> Path:
    if find_spec("piper") is None:
        raise AssistantError(
            f"Piper is not installed; add it with: {sys.executable} -m pip install piper-tts"
        )
    if voice and voice.endswith(".onnx"):
        return Path(voice)
    folder = models.ensure(voice or next(iter(models.installed("piper")), "piper-ljspeech"))
    if models.kind_of(folder) != "piper":
        raise AssistantError(f'{voice} is not a Piper voice; "mc-assistant models list" shows those that are')
    return min(folder.glob("*.onnx"))


def _trimmed(clip: Clip, pause: float) -> Clip:
    """The engine's own silence would delay the first word, and make each join a different length."""
    loudness = np.abs(clip.samples)
    audible = np.flatnonzero(loudness > _AUDIBLE * loudness.max(initial=0))
    start, end = (audible[0], audible[-1]) if len(audible) else (0, 0)
    sound = clip.samples[max(0, start - int(_LEAD_IN * clip.rate)) : end + int(_FADE_OUT * clip.rate)]
    return Clip(np.pad(sound, (0, int(pause * clip.rate) + 1)), clip.rate)
