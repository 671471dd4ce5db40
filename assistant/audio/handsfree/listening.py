"""The microphone into the listener, for as long as the game lasts, whatever goes wrong with either."""

import threading
from collections.abc import Callable

import numpy as np

from assistant.audio.devices.device import Warn
from assistant.audio.floor import Place
from assistant.audio.handsfree.mic_state import MicState
from assistant.audio.listening.microphone import Microphone
from assistant.audio.listening.shared import SharedRecogniser
from assistant.audio.overhearing import Listener
from assistant.reply import Reply
from assistant.table import Table

_POLL = 0.25  # seconds; how soon it notices that it should stop
_LONGEST_REST = 15  # seconds after a fault that keeps coming


class Listening:
    """`listener` is None until there is both a microphone and a recogniser."""

    def __init__(self, table: Table, recogniser: SharedRecogniser, state: MicState, warn: Warn) -> None:
        self.listener: Listener | None = None
        self.microphone = Microphone(table.config.listen.device, warn)
        self.settled = threading.Event()  # set once it is listening, or is known not to be
        self._table, self._recogniser, self._state, self._warn = table, recogniser, state, warn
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
        self._recogniser.expect(self._table.phrasebook())
        while not self._recogniser.wait_until_tried():
            self.settled.set()
            if self._closed.wait(_POLL):
                return
        self._renew()
        ready()
        if fault := self._table.voices.fault(self._recogniser.voice_model):
            self._warn(fault)
        self.settled.set()
        faults = 0
        while not self._closed.is_set():
            try:
                for reply in self._listen(busy):
                    faults = 0
                    heard(reply)
                    self._prepare()
            except Exception as error:
                if not faults:
                    self._warn(f"Listening failed ({error}) and is starting afresh; say that again.")
                self._renew()
                self._closed.wait(min(faults, _LONGEST_REST))
                faults += 1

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

    def _renew(self) -> None:
        self.microphone.pause()
        listener = Listener(self._table, self._recogniser.session(), Place(self._state.floor))
        if self.listener:
            listener.asleep = self.listener.asleep
            self.listener.close()
        self.listener = listener
        self._prepare()

    def _prepare(self) -> None:
        assert self.listener
        self._recogniser.expect(self.listener.phrasebook)
