"""One recogniser for every microphone, in a process of its own, so that its crash does not end the game."""

import pickle
import threading
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from queue import Empty, SimpleQueue
from weakref import WeakKeyDictionary

import numpy as np

from assistant import models
from assistant.audio.devices.device import Warn
from assistant.audio.devices.worker import Message, Worker, WorkerLost
from assistant.audio.listening.engines import second_opinion, unfetched
from assistant.audio.listening.recogniser import Recogniser, Samples, Transcript
from assistant.config import ListenConfig
from assistant.errors import AssistantError
from assistant.platforms import require_speech
from assistant.speakers.voiceprint import Voiceprint
from assistant.understanding import Phrasebook, Reach
from assistant.understanding.paths import Paths

_HUNG = 30  # seconds for one utterance
_FIRST_RETRY, _LAST_RETRY = 15, 600  # seconds between attempts to get a model
_SETTLING = 5  # seconds in which the start of play has the computer to itself
_CRASHES_TOLD = 3  # in a row; after that it rests before each new start
_LOST = Transcript("", doubtful=True)


class SharedRecogniser:
    """Any thread may use it. `warn` takes what should be said aloud, and `tell` what is only printed."""

    def __init__(self, listen: ListenConfig, warn: Warn, tell: models.Tell = models.progress) -> None:
        self.ready = False
        self.voice_model: str | None = None
        self.fault: str | None = None  # why it is not ready, once it has tried
        self._listen, self._warn, self._tell = listen, warn, tell
        self._changed = threading.Condition()
        self._turn = threading.Lock()  # the process hears one utterance at a time
        self._closed = threading.Event()
        self._keeper = threading.Thread(target=self._keep_running, name="recogniser", daemon=True)
        self._improver = threading.Thread(target=self._improve, daemon=True)
        self._worker: Worker | None = None
        self._fetcher: Worker | None = None
        self._answers: SimpleQueue[Message] = SimpleQueue()  # an empty one means that the process has ended
        self._books: WeakKeyDictionary[Paths, bytes] = WeakKeyDictionary()
        self._last_book: bytes | None = None
        self._crashes = 0
        self._outdated = False

    def start(self) -> None:
        """Begin to fetch and load the model, if that has not begun."""
        with self._changed:
            if self._keeper.ident is None:
                self._keeper.start()

    def wait_until_tried(self) -> bool:
        """Whether it can hear, once it has loaded or failed to."""
        self.start()
        with self._changed:
            self._changed.wait_for(lambda: self.ready or self.fault or self._closed.is_set())
            return self.ready

    def session(self) -> Recogniser:
        """A recogniser for one stream of sound."""
        return _Session(self)

    def expect(self, book: Phrasebook) -> None:
        """Have this phrasebook ready before anyone speaks."""
        pickled = self._pickled(book)
        if worker := self._worker:
            worker.send(("expect", pickled))

    def hear(
        self, book: Phrasebook, counting: frozenset[Reach], result: bool, samples: Samples
    ) -> Transcript:
        return self._request(("hear", self._pickled(book), book.situation, counting, result, samples))

    def voiceprint(self, samples: Samples) -> Voiceprint | None:
        return self._request(("voice", samples)).voiceprint

    def close(self) -> None:
        with self._changed:
            self._closed.set()
            self._changed.notify_all()
        for worker in filter(None, (self._worker, self._fetcher)):
            self._stop(worker)

    def _request(self, request: Message) -> Transcript:
        """Sound that the process dies on is not tried on the next one, since it may be the cause."""
        with self._changed:
            if not self.wait_until_tried():
                return _LOST
            assert self._worker
            worker, answers = self._worker, self._answers
        return self._ask(worker, answers, request)

    def _ask(self, worker: Worker, answers: SimpleQueue[Message], request: Message) -> Transcript:
        with self._turn:
            worker.send(request)
            try:
                answer = answers.get(timeout=_HUNG)
            except Empty:
                self._stop(worker)
                return _LOST
            if not answer:
                answers.put(answer)  # for whoever else was waiting on this process
                return _LOST
        transcript: Transcript = answer[1]
        if answer[2] is None:
            return transcript
        return replace(transcript, second_opinion=partial(self._ask, worker, answers, ("again", answer[2])))

    def _pickled(self, book: Phrasebook) -> bytes:
        if book.paths not in self._books:
            self._books[book.paths] = pickle.dumps(book)
        self._last_book = pickled = self._books[book.paths]
        return pickled

    def _set(self, ready: bool, fault: str | None = None) -> None:
        with self._changed:
            self.ready, self.fault = ready, fault
            self._changed.notify_all()

    def _stop(self, worker: Worker) -> None:
        self._set(False, self.fault)
        worker.stop()

    def _keep_running(self) -> None:
        """Keep trying: the network may come back, or the model be fetched from another terminal."""
        if unfetched(self._listen):
            self._warn("The first start fetches a speech model, which can take a few minutes. You can type.")
        pauses = _pauses()
        while not self._closed.is_set():
            try:
                worker = self._launch()
            except (AssistantError, OSError) as error:
                cause = f"The recogniser would not load: {error}" if isinstance(error, WorkerLost) else error
                if self.fault is None and not self._closed.is_set():
                    self._warn(f"Cannot listen. {str(cause).rstrip('.')}. You can still type.")
                self._set(False, str(cause))
                self._closed.wait(next(pauses))
                continue
            self._recover(self._relay(worker))

    def _launch(self) -> Worker:
        require_speech()
        self._outdated = False
        with self._changed:
            if self._closed.is_set():
                raise WorkerLost("it was closed")
            worker = self._worker = Worker(
                "assistant.audio.listening.decoding", self._listen, self._last_book
            )
        try:
            while (message := worker.receive(None))[0] == "progress":
                self._tell(message[1])
        except AssistantError:
            worker.stop()
            raise
        self._answers, self.voice_model = SimpleQueue(), message[1]
        self._set(True)
        if self._improver.ident is None:
            self._improver.start()
        return worker

    def _relay(self, worker: Worker) -> AssistantError:
        """Pass on the process's answers until it ends, and give the reason."""
        try:
            while True:
                self._answers.put(worker.receive(None))
                self._crashes = 0
        except AssistantError as error:
            self._stop(worker)
            self._answers.put(())
            return error

    def _recover(self, error: AssistantError) -> None:
        if self._outdated or self._closed.is_set():
            return
        self._crashes += 1
        if self._crashes <= _CRASHES_TOLD:
            self._warn(f"Recognition failed ({error}) and is being restarted; say that again in a moment.")
            return
        fault = 'Recognition keeps failing; run "mc-assistant doctor", or set another model under [listen].'
        if self._crashes == _CRASHES_TOLD + 1:
            self._warn(f"{fault} You can still type.")
        self._set(False, fault)
        self._closed.wait(_FIRST_RETRY)

    def _improve(self) -> None:
        """Finish fetching the larger model, and start afresh with it between two utterances."""
        name = second_opinion(self._listen)
        if name is None or not models.is_unfinished(name) or self._closed.wait(_SETTLING):
            return
        self._tell(
            f"Fetching {name} ({models.catalogue()[name].megabytes} MB) in the background, to hear better "
            f"in noise. To do without it, quit and run: mc-assistant models remove {name}"
        )
        pauses = _pauses()
        while not self._fetched(name):
            if self._closed.wait(next(pauses)) or not (
                models.is_unfinished(name) or models.is_installed(name)
            ):
                return
        with self._turn:
            self._outdated = True
            if self._worker:
                self._stop(self._worker)
        if self.wait_until_tried():
            self._tell(f"{name} has arrived, and is in use.")

    def _fetched(self, name: str) -> bool:
        with suppress(AssistantError, OSError):
            self._fetcher = Worker("assistant.audio.listening.fetching", name)
            try:
                self._fetcher.receive(None)
            finally:
                self._fetcher.stop()
        return models.is_installed(name)


class _Session:
    """Keeps its utterance on this side, so that the process holds nothing that a crash could lose."""

    def __init__(self, shared: SharedRecogniser) -> None:
        self._shared = shared
        self.voice_model = shared.voice_model

    def voiceprint(self, samples: Samples) -> Voiceprint | None:
        return self._shared.voiceprint(samples)

    def begin(self, book: Phrasebook, counting: Collection[Reach], result: bool = False) -> None:
        self._expected = book, frozenset(counting), result
        self._blocks = [np.zeros(0, np.float32)]

    def feed(self, samples: Samples) -> None:
        self._blocks.append(samples)

    def transcript(self) -> Transcript:
        return self._shared.hear(*self._expected, np.concatenate(self._blocks))


def _pauses() -> Iterator[float]:
    pause = _FIRST_RETRY
    while True:
        yield pause
        pause = min(2 * pause, _LAST_RETRY)
