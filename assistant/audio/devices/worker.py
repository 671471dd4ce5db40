"""A child process that trades messages with its parent, and never outlives it."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Any

from assistant.errors import AssistantError
from assistant.platforms import import_fault

Message = tuple[Any, ...]
Send = Callable[[Message], None]


class WorkerLost(AssistantError):
    """The worker hung or ended without saying why."""


class Worker:
    """The parent's end. Nothing here blocks for longer than it is told to."""

    def __init__(self, module: str, *arguments: object) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # ALSA's chatter would be read out by a screen reader
            env=os.environ
            | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
        )
        self._inbox: SimpleQueue[Message | None] = SimpleQueue()
        self._outbox: SimpleQueue[Message | None] = SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()
        threading.Thread(target=self._write, daemon=True).start()
        self.send(arguments)

    def send(self, message: Message) -> None:
        self._outbox.put(message)

    def receive(self, timeout: float | None) -> Message:
        try:
            message = self._inbox.get(timeout=timeout)
        except Empty:
            raise WorkerLost("it stopped answering") from None
        if message is None:
            raise WorkerLost("it stopped unexpectedly")
        if message[0] == "failed":
            raise AssistantError(message[1])
        return message

    def stop(self) -> None:
        self._outbox.put(None)
        self._process.kill()
        self._process.wait()

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            for message in _messages(pipe):
                self._inbox.put(message)
        self._inbox.put(None)

    def _write(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:
            while (message := self._outbox.get()) is not None:
                pickle.dump(message, pipe)
                pipe.flush()


def serve(work: Callable[..., None]) -> None:
    """The child's end: call `work(inbox, send, *arguments)`, and report why it failed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # libraries that print must not garble the messages
    inbox: SimpleQueue[Message] = SimpleQueue()

    def send(message: Message) -> None:
        pickle.dump(message, pipe)
        pipe.flush()

    def read() -> None:
        for message in incoming:
            inbox.put(message)
        os._exit(0)  # the parent is gone, and the main thread may be stuck in a library

    incoming = _messages(_private_stdin())
    arguments = next(incoming)
    threading.Thread(target=read, daemon=True).start()
    try:
        work(inbox, send, *arguments)
    except ImportError as error:
        send(("failed", import_fault(error)))
    except Exception as error:
        send(("failed", str(error) or type(error).__name__))
    finally:
        os._exit(0)  # PortAudio's own clean-up hangs on a device that has gone


def _private_stdin() -> IO[bytes]:
    """On Windows, loading a library can hang while another thread waits on standard input itself."""
    pipe = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return pipe


def _messages(pipe: IO[bytes]) -> Iterator[Message]:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)
