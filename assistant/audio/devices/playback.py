"""The speaker's process. Its stream runs while the room has any sound, so that a reply starts at once.

It takes ("play", clip, bytes), ("cut",) and ("rouse",). It sends ("opened", name, rate, channels), then
("played", clip, tick of the clip, tick of the stream, time) for each tick of sound, and ("alive",) between.
It sends ("resting",) when it stops the stream, which is half of what a still room would cost.
"""

import time
from collections import deque
from queue import Empty, SimpleQueue
from typing import Any

from assistant.audio.devices.portaudio import open_stream
from assistant.audio.devices.worker import Message, Send, serve

TICK = 0.01  # seconds; every clip is a whole number of these
_BUFFER = 0.03  # seconds: shorter answers sooner, and crackles on a busy machine
_ALIVE = 50  # ticks between signs of life
_RESTS_AFTER = 8 * _ALIVE  # ticks with nothing to play, and no rousing


class _Ticks:
    """What the stream's own thread does."""

    def __init__(self, inbox: SimpleQueue[Message]) -> None:
        self.reports: SimpleQueue[Message] = SimpleQueue()
        self.idle = 0
        self._inbox = inbox
        self._waiting: deque[tuple[int, int, bytes]] = deque()
        self._count = self._size = 0

    def take(self, message: Message) -> None:
        self.idle = 0
        match message:
            case ("play", clip, data):
                starts = enumerate(range(0, len(data), self._size))
                self._waiting.extend((clip, tick, data[start : start + self._size]) for tick, start in starts)
            case ("cut",):
                self._waiting.clear()

    def give(self, out: Any, frames: int, times: object, status: object) -> None:
        self._size = len(out)
        while not self._inbox.empty():
            self.take(self._inbox.get())
        self._count += 1
        self.idle = 0 if self._waiting else self.idle + 1
        if self._waiting:
            clip, tick, data = self._waiting.popleft()
            out[:] = data.ljust(len(out), b"\0")
            self.reports.put(("played", clip, tick, self._count, time.perf_counter()))
        else:
            out[:] = bytes(len(out))
            if self._count % _ALIVE == 0:
                self.reports.put(("alive",))


def _play(inbox: SimpleQueue[Message], send: Send, device: str | None) -> None:
    ticks = _Ticks(inbox)
    name, stream = open_stream("output", device, TICK, _BUFFER, ticks.give)
    stream.start()
    send(("opened", name, int(stream.samplerate), stream.channels))
    while True:
        send(ticks.reports.get())
        if ticks.idle >= _RESTS_AFTER:
            stream.stop()
            if ticks.idle >= _RESTS_AFTER:  # or something came just then
                send(("resting",))
                ticks.take(_next_message(inbox, send))
            stream.start()


def _next_message(inbox: SimpleQueue[Message], send: Send) -> Message:
    while True:
        try:
            return inbox.get(timeout=2 * _ALIVE * TICK)
        except Empty:
            send(("alive",))


if __name__ == "__main__":
    serve(_play)
