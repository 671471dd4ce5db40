"""The synthesiser's process.

It sends ("ready", whether the voice suits), then answers (text, words a minute) with ("clip", a sound file).
"""

import io
import json
import sys
import threading
import wave
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from assistant.audio.devices.worker import Message, Send, serve
from assistant.audio.speaking import system_voices
from assistant.errors import AssistantError
from assistant.platforms import onnx_runtime

_PIPER_PACE = 175  # words a minute that Piper's voices speak at when left alone


class _System:
    """The operating system's voice. pyttsx3 only writes a file, since its playback cannot be cut."""

    def __init__(self, voice: str | None, scratch: str) -> None:
        import pyttsx3

        try:
            self._engine = pyttsx3.init()
        except Exception as error:
            cure = 'install it with "sudo apt install espeak-ng"' if sys.platform == "linux" else "try Piper"
            raise AssistantError(f"the system's speech engine would not start; {cure}") from error
        self._file = Path(scratch) / ("clip.aiff" if sys.platform == "darwin" else "clip.wav")
        self._finished = threading.Event()
        self._engine.connect("finished-utterance", lambda **_: self._finished.set())
        if self._engine.driver_name == "espeak":
            # Ending each loop "stops" it, and now and then that cancels the rate that was just set.
            self._engine.proxy._driver.stop = lambda: None
        self.suits = system_voices.choose(self._engine, voice)

    def speak(self, text: str, rate: int) -> bytes:
        self._finished.clear()
        # An idle engine runs "end the loop" before the loop starts, and then speaks only once, or hangs.
        self._engine.proxy.setBusy(True)
        self._engine.setProperty("rate", rate)
        self._engine.save_to_file(text, str(self._file))
        self._engine.runAndWait()
        if self._engine.driver_name == "espeak":  # which alone returns before the file is written
            self._finished.wait()
        sound = self._file.read_bytes()
        self._file.unlink()
        return sound


class _Piper:
    suits = True

    def __init__(self, model: str) -> None:
        onnxruntime = onnx_runtime()
        import piper

        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # leave cores to hearing
        options.enable_cpu_mem_arena = False  # or it keeps the memory of its longest sentence all night
        try:
            config = piper.PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
            session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        except Exception as error:
            raise AssistantError(f"{model} is not a whole Piper voice; remove it and get it again") from error
        self._voice = piper.PiperVoice(session, config)

    def speak(self, text: str, rate: int) -> bytes:
        import piper

        pace = piper.SynthesisConfig(length_scale=_PIPER_PACE / rate, volume=0.7)
        with wave.open(sound := io.BytesIO(), "wb") as file:
            file.setparams((1, 2, self._voice.config.sample_rate, 0, "NONE", ""))
            file.writeframes(
                b"".join(chunk.audio_int16_bytes for chunk in self._voice.synthesize(text, pace))
            )
        return sound.getvalue()


def _synthesise(inbox: SimpleQueue[Message], send: Send, engine: str, voice: Any, scratch: str) -> None:
    speaker = _Piper(voice) if engine == "piper" else _System(voice, scratch)
    speaker.speak("Ready.", _PIPER_PACE)  # the first sentence is always the slowest
    send(("ready", speaker.suits))
    while True:
        send(("clip", speaker.speak(*inbox.get())))


if __name__ == "__main__":
    serve(_synthesise)
