"""The latency baseline: wait for half a second of silence, then call faster-whisper's `transcribe`.

Its microphone, voice detector, table and voice are the assistant's own, so only the hearing differs.
It is told the language, which spares it a pass over the sound.
"""

import sys
import threading

import numpy as np
from faster_whisper import WhisperModel

from assistant import models
from assistant.audio.handsfree.announcer import Announcer
from assistant.audio.listening.activity import FRAME, VoiceDetector
from assistant.audio.listening.microphone import Microphone
from assistant.audio.listening.recogniser import RATE
from assistant.cli.printing import show
from assistant.config import data_dir, load_config
from assistant.table import Table

SILENCE = round(0.5 * RATE / FRAME)  # frames
LEAD = 8  # frames kept before the first word


def utterances(microphone):
    detector, samples, frames, quiet = VoiceDetector(), np.zeros(0, np.float32), [], None
    while True:
        samples = np.concatenate([samples, microphone.read(1)])
        while len(samples) >= FRAME:
            frame, samples = samples[:FRAME], samples[FRAME:]
            frames.append(frame)
            if detector.voiced(frame)[0]:
                quiet = 0
            elif quiet is None:
                frames = frames[-LEAD:]
            elif (quiet := quiet + 1) >= SILENCE:
                yield np.concatenate(frames)
                frames, quiet = [], None


def main():
    model = WhisperModel(str(models.ensure("whisper-base")), device="cpu", compute_type="int8")
    table = Table.open(data_dir() / "campaign.db", load_config())
    table.subscribe(Announcer(table, print).announce)
    table.subscribe(lambda reply, seat: show(reply, as_json=True))
    threading.Thread(target=lambda: [table.say(line) for line in sys.stdin], daemon=True).start()
    microphone = Microphone(None, print)
    microphone.wait_until_tried()
    print("Listening", flush=True)
    for utterance in utterances(microphone):
        segments, _ = model.transcribe(utterance, language="en")
        table.say("".join(segment.text for segment in segments))


if __name__ == "__main__":
    main()
