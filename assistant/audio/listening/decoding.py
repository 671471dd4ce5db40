"""The recogniser's process.

It sends ("progress", line) while it fetches, then ("ready", voice model). It takes ("expect", book).
It answers ("hear", book, situation, counting, result, samples), ("voice", samples) and ("again", number) with
("heard", transcript, number), where a number stands for a second opinion that can be asked for.
Each book comes pickled.
"""

import ctypes
import pickle
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from itertools import count
from queue import Empty, SimpleQueue

from assistant.audio.devices.worker import Message, Send, serve
from assistant.audio.listening.engines import open_recogniser
from assistant.audio.listening.recogniser import Transcript
from assistant.config import ListenConfig
from assistant.understanding import Phrasebook

_LULL = 1  # seconds with nothing to hear
_OFFERS = 16  # second opinions that are kept to be asked for; each holds its sound


@lru_cache(maxsize=8)
def _phrasebook(pickled: bytes) -> Phrasebook:
    """The same object each time, since recognisers keep what they have worked out for it."""
    book: Phrasebook = pickle.loads(pickled)
    return book


def _next(inbox: SimpleQueue[Message]) -> Message:
    """In a lull, glibc is told to give back what decoding has freed, or it would keep 100 MB of it."""
    try:
        return inbox.get(timeout=_LULL)
    except Empty:
        if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
            libc.malloc_trim(0)
        return inbox.get()


def _decode(inbox: SimpleQueue[Message], send: Send, listen: ListenConfig, first: bytes | None) -> None:
    recogniser = open_recogniser(listen, lambda line: send(("progress", line)))
    if first:
        recogniser.begin(_phrasebook(first), ())  # which takes a second or two, the first time
    send(("ready", recogniser.voice_model))
    offers: dict[int, Callable[[], Transcript]] = {}
    numbers = count()

    def answer(transcript: Transcript) -> None:
        number = None
        if transcript.second_opinion:
            offers[number := next(numbers)] = transcript.second_opinion
            offers.pop(number - _OFFERS, None)
        send(("heard", replace(transcript, second_opinion=None), number))

    while True:
        match _next(inbox):
            case ("expect", book):
                recogniser.begin(_phrasebook(book), ())
            case ("hear", book, situation, counting, result, samples):
                recogniser.begin(_phrasebook(book).at(situation), counting, result)
                recogniser.feed(samples)
                answer(recogniser.transcript())
            case ("voice", samples):
                answer(Transcript("", voiceprint=recogniser.voiceprint(samples)))
            case ("again", number):
                answer(offers[number]() if number in offers else Transcript("", doubtful=True))


if __name__ == "__main__":
    serve(_decode)
