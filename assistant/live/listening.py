"""The microphone into the listener, for as long as the game lasts, whatever goes wrong with either."""

import threading
from collections.abc import Callable

import numpy as np

from assistant import models
from assistant.devices.device import Warn
from assistant.hearing.microphone import Microphone
from assistant.listener import Listener
from assistant.live.mic_state import MicState
from assistant.reply import Reply
from assistant.table import Table

_POLL = 0.25  # seconds; how soon it notices that it should stop
_FIRST_RETRY, _LAST_RETRY = 15, 600  # seconds between attempts to get a recogniser


class Listening:
    """`listener` is None until there is both a microphone and a recogniser."""

    def __init__(self, table: Table, state: MicState, warn: Warn) -> None:
        self.listener: Listener | None = None
        self.fault: str | None = None  # why there is no recogniser
        self.microphone = Microphone(table.config.listen.device, warn)
        self.settled = threading.Event()  # set once it is listening, or is known not to be
        self._table, self._state, self._warn = table, state, warn
        self._closed = threading.Event()
        self._flowing = False

    def run(
        self, ready: Callable[[], None], heard: Callable[[Reply], None], busy: Callable[[], bool]
    ) -> None:
        if not self.microphone.wait_until_tried():
            self.settled.set()
        while self.microphone.name is None:
            if self._closed.wait(_POLL):
                return
        if not self._load():
            return
        ready()
        self.settled.set()
        crashes = 0
        while not self._closed.is_set():
            try:
                for reply in self._listen(busy):
                    crashes = 0
                    heard(reply)
            except Exception as error:
                if not crashes:
                    self._warn(f"Recognition failed ({error}) and is starting afresh; say that again.")
                self._load()
                self._closed.wait(min(crashes, _FIRST_RETRY))
                crashes += 1

    def close(self) -> None:
        self._closed.set()
        self.microphone.close()

    def _listen(self, busy: Callable[[], bool]) -> list[Reply]:
        assert self.listener
        samples = self.microphone.read(_POLL)
        if not len(samples):
            if self.microphone.name or not self._flowing:
                return []
            self._flowing, self._state.level = False, MicState.level
            return self.listener.flush()  # or half a command would be joined to the next, when it is back
        self._flowing = True
        self.listener.voice_busy = busy()
        # Muted, it is fed silence and not nothing, since the sound is its clock.
        replies = self.listener.feed(np.zeros_like(samples) if self._state.muted else samples)
        self._state.level = self.listener.level
        return replies

    def _load(self) -> bool:
        """Keep trying: the network may come back, or the model be fetched from another terminal."""
        from assistant.hearing.engines import open_recogniser

        self.microphone.pause()
        if not (self._table.config.listen.model or models.installed("whisper") or models.installed("vosk")):
            self._warn("The first start fetches speech models, which can take a few minutes. You can type.")
        pause = _FIRST_RETRY
        while True:
            try:
                listener = Listener(self._table, open_recogniser(self._table.config.listen))
            except Exception as error:
                if self.fault is None:
                    self._warn(f"Cannot listen. {str(error).rstrip('.')}. You can still type.")
                self.fault = str(error)
                self.settled.set()
                if self._closed.wait(pause):
                    return False
                pause = min(2 * pause, _LAST_RETRY)
            else:
                if self.listener:
                    listener.asleep = self.listener.asleep
                    self.listener.close()
                self.listener, self.fault = listener, None
                return True
