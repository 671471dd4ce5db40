"""The speaker's process. Its stream stays open, so that a reply starts within a few ticks.

It takes ("play", clip, bytes) and ("cut",). It sends ("opened", name, rate, channels), then
("played", clip, tick of the clip, tick of the stream, time) for each tick of sound, and ("alive",) between.
"""

import time
from collections import deque
from queue import SimpleQueue
from typing import Any

from assistant.devices.portaudio import open_stream
from assistant.devices.worker import Message, Send, serve

TICK = 0.01  # seconds; every clip is a whole number of these
_BUFFER = 0.03  # seconds: shorter answers sooner, and crackles on a busy machine


def _play(inbox: SimpleQueue[Message], send: Send, device: str | None) -> None:
    waiting: deque[tuple[int, int, bytes]] = deque()
    reports: SimpleQueue[Message] = SimpleQueue()
    ticks = 0

    def give(out: Any, frames: int, times: object, status: object) -> None:
        nonlocal ticks
        while not inbox.empty():
            match inbox.get():
                case ("play", clip, data):
                    starts = enumerate(range(0, len(data), len(out)))
                    waiting.extend((clip, tick, data[start : start + len(out)]) for tick, start in starts)
                case ("cut",):
                    waiting.clear()
        ticks += 1
        if waiting:
            clip, tick, data = waiting.popleft()
            out[:] = data.ljust(len(out), b"\0")
            reports.put(("played", clip, tick, ticks, time.perf_counter()))
        else:
            out[:] = bytes(len(out))
            if ticks % 50 == 0:
                reports.put(("alive",))

    name, stream = open_stream("output", device, TICK, _BUFFER, give)
    stream.start()
    send(("opened", name, int(stream.samplerate), stream.channels))
    while True:
        send(reports.get())


if __name__ == "__main__":
    serve(_play)
