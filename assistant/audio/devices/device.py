"""Keep a device's process running: notice when it stops, say so once, and bring it back."""

import sys
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress

from assistant.audio.devices.worker import Message, Worker, WorkerLost
from assistant.errors import AssistantError

Warn = Callable[[str], None]

_OPENING = 20  # seconds allowed for that: Bluetooth is slow, and so is a busy machine
_STALLED = 4  # seconds without a message; a sound server can take two to wake a device
_ASLEEP = 8  # a longer gap than any time-out means that the whole machine stood still
_RETRY = 2  # seconds
# Seconds between looks at which device is the default. Linux's sound servers move a stream by themselves.
_FOLLOW_EVERY = None if sys.platform == "linux" else 15


def device_names(direction: str) -> list[str]:
    """The system's default comes first. Only a new process sees what is there now."""
    worker = Worker("assistant.audio.devices.portaudio", direction)
    try:
        return list(worker.receive(_OPENING)[1])
    finally:
        worker.stop()


class Device(ABC):
    """A microphone or a speaker. `name` is None while it is away, and `fault` then says why."""

    noun: str
    direction: str
    module: str
    meanwhile: str  # what still works without it

    def __init__(self, wanted: str | None, warn: Warn) -> None:
        self.name: str | None = None
        self.fault: str | None = None
        self.rate = self.channels = 0
        self._wanted, self._warn = wanted, warn
        self._worker: Worker | None = None
        self._awake = time.time()
        self._tried, self._closed = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._keep_open, name=self.noun, daemon=True)
        self._replaced = False
        self._thread.start()
        if wanted is None and _FOLLOW_EVERY:
            threading.Thread(target=self._follow_default, daemon=True).start()

    def wait_until_tried(self) -> bool:
        """Whether the device is working, once the first attempt to open it is over."""
        self._tried.wait()
        return self.name is not None

    def close(self) -> None:
        self._closed.set()
        if worker := self._worker:
            worker.stop()
        self._thread.join(_STALLED)

    @abstractmethod
    def _take(self, message: Message) -> None:
        """Handle a message from the device's process."""

    @abstractmethod
    def _reset(self) -> None:
        """Forget whatever belonged to the stream that has ended."""

    def _follow_default(self) -> None:
        while not self._closed.wait(_FOLLOW_EVERY):
            with suppress(AssistantError, OSError):
                name = self.name
                if name and device_names(self.direction)[0] != name == self.name:
                    self._replaced = True

    def _keep_open(self) -> None:
        while not self._closed.is_set():
            fault = None
            try:
                self._run()
            except WorkerLost as error:
                fault = f"{error}; check that it is plugged in"
            except Exception as error:  # whatever it was, a fresh process is the cure
                fault = str(error)
            self.name = None
            self._reset()
            if fault and not self._closed.is_set():
                if self.fault is None:
                    self._warn(f"No {self.noun}: {fault}. {self.meanwhile}")
                self.fault = fault
                self._tried.set()
                self._closed.wait(_RETRY)
        self._tried.set()

    def _run(self) -> None:
        """Serve one process until it fails, the default changes, or the machine wakes from sleep."""
        replaced, self._replaced = self._replaced, False
        worker = self._worker = Worker(self.module, self._wanted)
        try:
            name = None
            while not (self._closed.is_set() or self._replaced or self._slept()):
                message = worker.receive(_STALLED if self.name else _OPENING)
                if message[0] == "opened":
                    _, name, self.rate, self.channels = message
                    continue
                self._take(message)
                if self.name is None:  # it counts as open only once sound is flowing
                    was_away = self._tried.is_set()
                    self.name, self.fault = name, None
                    self._awake = time.time()
                    self._tried.set()
                    if was_away:
                        self._warn(f"The {self.noun} is {f'now {name}' if replaced else 'back'}.")
        except WorkerLost:
            if not self._slept():
                raise
        finally:
            worker.stop()

    def _slept(self) -> bool:
        last, self._awake = self._awake, time.time()  # the wall clock, since the others may stop in sleep
        return self.name is not None and self._awake - last > _ASLEEP
