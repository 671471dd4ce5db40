"""Whisper, held to the grammar."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

import numpy as np

from assistant.hearing.recogniser import RATE, Samples, Transcript
from assistant.hearing.whisper import verdict
from assistant.hearing.whisper.memory import give_back_memory
from assistant.hearing.whisper.model import Model
from assistant.understanding import Phrasebook, Reach

_LONGEST_FOR_TWO = 7 * RATE  # beyond this the larger model takes too long, and too much memory


class WhisperRecogniser:
    """Decodes the whole utterance at each pause. A `larger` model is asked only where the first is unsure."""

    def __init__(self, folder: Path, larger: Path | None = None) -> None:
        self._first = Model(folder)
        self._second = Model(larger) if larger else None

    def begin(self, book: Phrasebook, counting: Collection[Reach]) -> None:
        self._book, self._counting = book, frozenset(counting)
        self._blocks: list[Samples] = []
        give_back_memory()  # now, while nobody is waiting for an answer

    def feed(self, samples: Samples) -> None:
        self._blocks.append(samples)

    def transcript(self) -> Transcript:
        samples, book, counting = np.concatenate(self._blocks), self._book, self._counting
        found = self._first.search(samples, book, counting)
        first = verdict.weigh(found, book, counting)
        larger = self._second if len(samples) <= _LONGEST_FOR_TWO else None
        if larger is None or not verdict.unsure(first, found):
            return replace(verdict.judge(first, found.free.text), unfinished=verdict.unfinished(found))

        def second_opinion() -> Transcript:
            give_back_memory()
            again = larger.search(samples, book, counting, found)
            return verdict.judge(
                verdict.combine(first, verdict.weigh(again, book, counting)), again.free.text
            )

        return Transcript(
            verdict.best_guess(first, found.free.text, book, counting),
            doubtful=True,
            unfinished=verdict.unfinished(found),
            second_opinion=second_opinion,
        )
