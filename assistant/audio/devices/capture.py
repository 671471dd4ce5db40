"""The microphone's process.

It sends ("opened", name, rate, channels), then ("heard", time, bytes, lost, whether the room is astir).
"""

import sys
import time
from queue import SimpleQueue
from typing import Any

from assistant.audio.devices.portaudio import open_stream
from assistant.audio.devices.worker import Message, Send, serve
from assistant.errors import AssistantError

_BLOCK = 0.02  # seconds: shorter answers sooner, and costs more
# Seconds that this process may be kept waiting before sound is lost. macOS holds sound back for as long.
_BUFFER = 0.04 if sys.platform == "darwin" else 0.1
_REOPEN_AFTER = 5  # seconds of nothing but zeros
_STRIDE = 7  # samples between those that are looked at; NumPy would cost this process 15 MB
_BATCH = 10  # blocks sent together while the room is still
_ALERT = 150  # blocks sent singly after any sound


class _Batches:
    """Waking the rest of the program is most of the cost of a quiet room, and nothing is urgent in one."""

    def __init__(self) -> None:
        self.ready: SimpleQueue[tuple[float, bytes, bool, bool]] = SimpleQueue()
        self._held: list[bytes] = []
        self._floor = 32768.0  # the quietest block of late
        self._alert_for = 0
        self._lost = False

    def take(self, data: Any, frames: int, times: object, status: Any) -> None:
        self._held.append(bytes(data))
        self._lost |= status.input_overflow
        peak = max(memoryview(self._held[-1]).cast("h")[::_STRIDE])
        self._floor = max(1.0, min(self._floor * 1.01, peak))
        self._alert_for = _ALERT if peak > 3 * self._floor else self._alert_for - 1
        if self._alert_for > 0 or len(self._held) >= _BATCH:
            self.ready.put((time.perf_counter(), b"".join(self._held), self._lost, self._alert_for > 0))
            self._held, self._lost = [], False


def _capture(inbox: SimpleQueue[Message], send: Send, device: str | None) -> None:
    batches = _Batches()

    def open_microphone() -> tuple[str, Any]:
        return open_stream("input", device, _BLOCK, _BUFFER, batches.take)

    name, stream = open_microphone()
    while True:
        stream.start()
        send(("opened", name, int(stream.samplerate), stream.channels))
        last_sound = time.perf_counter()
        while time.perf_counter() < last_sound + _REOPEN_AFTER:
            when, data, lost, astir = batches.ready.get()
            send(("heard", when, data, lost, astir))
            if data.count(0) < len(data):
                last_sound = when
        # A sound server moves us to a silent stand-in when a microphone is pulled out, and leaves us there.
        # The new stream opens before the old one closes, so that a silent device misses only a moment.
        old = stream
        try:
            name, stream = open_microphone()
            old.close()
        except AssistantError:
            old.close()
            name, stream = open_microphone()


if __name__ == "__main__":
    serve(_capture)
