"""Whisper, held to the grammar."""

from collections.abc import Collection
from pathlib import Path

import numpy as np

from assistant.hearing.recogniser import Samples, Transcript
from assistant.hearing.whisper.model import Model
from assistant.hearing.whisper.verdict import judge
from assistant.understanding import Phrasebook, Reach


class WhisperRecogniser:
    """Gathers an utterance, and decodes the whole of it at each pause."""

    def __init__(self, folder: Path) -> None:
        self._model = Model(folder)

    def begin(self, book: Phrasebook, counting: Collection[Reach]) -> None:
        self._book, self._counting = book, frozenset(counting)
        self._blocks: list[Samples] = []

    def feed(self, samples: Samples) -> None:
        self._blocks.append(samples)

    def transcript(self) -> Transcript:
        found = self._model.search(np.concatenate(self._blocks), self._book, self._counting)
        return judge(found, self._book, self._counting)
