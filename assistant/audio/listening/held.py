"""Sound from a held button: all of it is one utterance, whatever its pauses, and it ends on release."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from assistant.audio.listening.activity import FRAME, FRAME_SECONDS, SILENCE_DB, Span, VoiceDetector, decibels
from assistant.audio.listening.ears import Expectation, Utterance
from assistant.audio.listening.recogniser import Recogniser, Samples, Transcript

_RANGE_DB = 20.0  # a voice further below the loudest than this is someone else's
_MARGIN = 7  # frames kept either side, for soft consonants
_PAUSE = 5  # frames of quiet after which the words are decoded, in the hope that the release comes next
_DETECTOR_LAG = 4
_SHORTEST = 3


class HeldEars:
    """Stands in for `Ears`."""

    def __init__(self, recogniser: Recogniser, expect: Callable[[float], Expectation]) -> None:
        self._recogniser, self._expect = recogniser, expect
        self._detector = VoiceDetector()
        self._samples = np.zeros(0, np.float32)
        self._levels = np.zeros(0, np.float32)
        self._voiced = np.zeros(0, bool)
        self._draft: tuple[Span, Transcript] | None = None

    @property
    def now(self) -> float:
        return len(self._levels) * FRAME_SECONDS

    @property
    def level(self) -> float:
        return float(self._levels[-3:].max(initial=SILENCE_DB))

    def feed(self, samples: Samples) -> Iterator[Utterance]:
        self._samples = np.concatenate([self._samples, samples])
        fresh = self._samples[len(self._levels) * FRAME : len(self._samples) // FRAME * FRAME]
        if len(fresh):
            self._levels = np.concatenate([self._levels, decibels(fresh.reshape(-1, FRAME).var(axis=1))])
            self._voiced = np.concatenate([self._voiced, self._detector.voiced(fresh)])
        if (span := self._speech()) and len(self._levels) - span.end >= _PAUSE:
            self._decode(span)
        yield from ()

    def flush(self) -> Iterator[Utterance]:
        if span := self._speech():
            transcript = self._decode(span)
            slower = transcript.second_opinion
            transcript = replace(slower(), voiceprint=transcript.voiceprint) if slower else transcript
            yield Utterance(transcript, span.start * FRAME_SECONDS, span.end * FRAME_SECONDS)

    def _speech(self) -> Span | None:
        if not self._voiced.any():
            return None
        speech = np.convolve(self._voiced, np.ones(_DETECTOR_LAG + 1))[_DETECTOR_LAG:] > 0
        near = np.flatnonzero(speech & (self._levels > self._levels[speech].max() - _RANGE_DB))
        return Span(int(near[0]), int(near[-1]) + 1) if len(near) >= _SHORTEST else None

    def _decode(self, span: Span) -> Transcript:
        if self._draft is None or self._draft[0] != span:
            expected = self._expect(0)
            self._recogniser.begin(expected.book, expected.counting, expected.result)
            samples = self._samples[max(0, span.start - _MARGIN) * FRAME : (span.end + _MARGIN) * FRAME]
            self._recogniser.feed(samples)
            voiceprint = self._recogniser.voiceprint(samples)
            self._draft = span, replace(self._recogniser.transcript(), voiceprint=voiceprint)
        return self._draft[1]
