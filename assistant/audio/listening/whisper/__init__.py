"""Whisper, with the game's words favoured, and a verdict on what it heard."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from assistant.audio.listening.recogniser import RATE, Samples, Transcript
from assistant.audio.listening.whisper import verdict
from assistant.audio.listening.whisper.model import Found, Model
from assistant.audio.listening.whisper.voice import Voiceprinter
from assistant.speakers.voiceprint import Voiceprint
from assistant.understanding import Phrasebook, Reach

Opinion = tuple[Found, list[verdict.Candidate]]

_TOLD = 3  # of the first model's commands, which the second scores in any case
_LONGEST = 7 * RATE  # longer is nearly always talk, and would keep the second model for seconds


class WhisperRecogniser:
    """Decodes the whole utterance at each pause. A `larger` model is asked only where the first is unsure."""

    def __init__(self, folder: Path, larger: Path | None = None) -> None:
        self._second = Model(larger) if larger else None  # first, since loading it takes the most memory
        self._first = Model(folder)
        self._printer = Voiceprinter(self._first.encoder)
        self.voice_model = self._printer.model

    def voiceprint(self, samples: Samples) -> Voiceprint | None:
        return self._printer.voiceprint(samples)

    def begin(self, book: Phrasebook, counting: Collection[Reach], result: bool = False) -> None:
        self._book, self._counting, self._result = book, frozenset(counting), result
        self._blocks: list[Samples] = []
        self._first.prepare(book, self._counting)

    def feed(self, samples: Samples) -> None:
        self._blocks.append(samples)

    def transcript(self) -> Transcript:
        samples, book, counting = np.concatenate(self._blocks), self._book, self._counting
        found, first = opinion(self._first, samples, book, counting, result=self._result)
        transcript = verdict.judge(first, found, book, counting)
        settled = (found.as_results and transcript.gist and not first) or not verdict.unsure(first, found)
        if (larger := self._second) is None or len(samples) > _LONGEST or settled:
            return transcript

        def second_opinion() -> Transcript:
            again, second = opinion(larger, samples, book, counting, (found, first), found.result)
            return verdict.judge(verdict.combine(first, second), again, book, counting)

        return replace(transcript, doubtful=True, second_opinion=second_opinion)


def opinion(
    model: Model,
    samples: Samples,
    book: Phrasebook,
    counting: frozenset[Reach],
    earlier: Opinion | None = None,
    result: bool = False,
) -> Opinion:
    told = [candidate.sentence for candidate in earlier[1][:_TOLD]] if earlier else []
    found = model.search(samples, book, counting, told, result)
    if earlier and earlier[0].free:
        found = found._replace(earlier=earlier[0].free[0].text)
    return found, verdict.weigh(found, book, counting, partial(model.expected, book, counting))
