"""A stream of sound, cut into utterances and transcribed.

Decoding starts at the first short pause. How long the pause must then hold depends on the words:
a finished command is taken almost at once, and one that probably goes on is waited for.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from assistant.hearing.activity import (
    FRAME,
    FRAME_SECONDS,
    SILENCE_DB,
    Span,
    VoiceDetector,
    decibels,
    foreground,
)
from assistant.hearing.recogniser import Recogniser, Samples, Transcript
from assistant.understanding import Intent, Phrasebook, Reach


def _frames(seconds: float) -> int:
    return round(seconds / FRAME_SECONDS)


_LEAD = _frames(0.25)  # sound kept before an utterance, for its soft first consonant
_PAUSE = _frames(0.19)  # shorter starts decoding sooner, and more often in vain
_HOLD = 0.38  # seconds of pause that end a finished command, or talk
_HOLD_UNFINISHED = 1.0
# After a shorter pause, words that spoil a command are a part of it: "Marta feeds ... the cat".
_HOLD_APART = 0.7
_HIDDEN = _frames(0.22)  # noise hides the soft ends of words, so pauses seem longer by this
_SHORT_COMMAND = _frames(3)
_BREATH = 0.3  # more pause is allowed for each moment that a command is longer than that
_JITTER = 2  # frames by which an utterance's edges may move as the background is better known
_SHORTEST = _frames(0.09)
_LONGEST = _frames(12)  # longer is talk, and is not decoded
_TALKATIVE = _frames(3)  # longer than this with no command in sight, short pauses are not worth a decode
_HISTORY = _frames(2)


class Utterance(NamedTuple):
    """Words, with their start and end in seconds of the stream."""

    transcript: Transcript
    start: float
    end: float


class _Draft(NamedTuple):
    """An utterance that may yet go on."""

    span: Span
    transcript: Transcript
    promising: bool
    hold: int


class Expectation(NamedTuple):
    """What may be said, which classes of it count with no wake word, and what probably goes on."""

    book: Phrasebook
    counting: frozenset[Reach]
    goes_on: Callable[[Intent], bool]


class Ears:
    """Hears a stream. `expect` is asked about the time at which each utterance starts."""

    _expected: Expectation

    def __init__(self, recogniser: Recogniser, expect: Callable[[float], Expectation], patience: float = 1):
        self._recogniser, self._expect = recogniser, expect
        self._hold = max(_PAUSE, _frames(_HOLD * patience))
        self._hold_unfinished = max(_PAUSE, _frames(_HOLD_UNFINISHED * patience))
        self._hold_apart = _frames(_HOLD_APART * patience)
        self._detector = VoiceDetector()
        self._first = self._now = 0  # frames are numbered from the start of the stream
        self._forget()

    def _forget(self) -> None:
        self._samples = np.zeros(0, np.float32)
        self._power = np.zeros(0, np.float32)
        self._voiced = np.zeros(0, bool)
        self._first = self._done = self._now
        self._din = self._background = SILENCE_DB
        self._din_until = self._held_for = 0
        self._fed: Span | None = None
        self._draft: _Draft | None = None
        self._held: _Draft | None = None  # an unfinished command, whose pause is being waited out
        self._detector.reset()

    @property
    def now(self) -> float:
        return self._now * FRAME_SECONDS

    @property
    def level(self) -> float:
        """The last moment's loudness, in dB below full scale."""
        return float(decibels(self._power[-3:]).max(initial=SILENCE_DB))

    def feed(self, samples: Samples) -> Iterator[Utterance]:
        """Take more sound. The more at a time, the fewer pauses are decoded in vain."""
        self._samples = np.concatenate([self._samples, samples])
        fresh = self._samples[len(self._power) * FRAME : len(self._samples) // FRAME * FRAME]
        if len(fresh):
            self._power = np.concatenate([self._power, fresh.reshape(-1, FRAME).var(axis=1)])
            self._voiced = np.concatenate([self._voiced, self._detector.voiced(fresh)])
        last = self._first + len(self._power)
        while self._now < last:
            self._now += 1
            yield from self._step(caught_up=self._now == last)
        old = max(0, self._done - _HISTORY - self._first)
        self._samples, self._first = self._samples[old * FRAME :], self._first + old
        self._power, self._voiced = self._power[old:], self._voiced[old:]

    def flush(self) -> Iterator[Utterance]:
        """End whatever is being said, as at the end of a recording. No time passes."""
        end = self._now
        yield from self.feed(np.zeros((self._hold_unfinished + _HIDDEN + 2 * _PAUSE) * FRAME, np.float32))
        self._now = end
        self._forget()

    def _step(self, caught_up: bool) -> Iterator[Utterance]:
        known = self._now - self._first
        din = self._din if self._now < self._din_until else SILENCE_DB
        found = foreground(self._power[:known], self._voiced[:known], max(0, self._done - self._first), din)
        if found is None:
            if self._held:
                yield self._take(self._held)
            self._done = max(self._done, self._now - _HISTORY)
            return
        (start, end), self._background, noisy = found
        span = Span(self._held.span.start if self._held else start + self._first, end + self._first)
        length, pause = span.end - span.start, self._now - span.end
        quiet = pause - _HIDDEN * noisy
        if self._held and span.end > self._held.span.end + _TALKATIVE:
            yield self._take(self._held)
        elif length > _LONGEST:
            self._done = self._now - _HISTORY
        elif quiet >= self._hold:
            yield from self._end(span, quiet)
        elif caught_up:
            self._stream(span)
            if pause >= _PAUSE and (length < _TALKATIVE or (self._draft and self._draft.promising)):
                self._decode(span)

    def _end(self, span: Span, quiet: int) -> Iterator[Utterance]:
        if span.end - span.start < _SHORTEST:
            self._done = span.end
            return
        draft = self._decode(span)
        held = self._held
        apart = held and held is not draft and (self._held_for >= self._hold_apart or not held.promising)
        if apart and (slower := draft.transcript.second_opinion):
            surer = slower()
            draft = self._draft = _Draft(span, surer, *self._prospects(surer, span))
        if held and apart and not draft.promising:
            yield self._take(held)  # what followed the pause was no part of it, and is heard afresh
        elif quiet < draft.hold:
            self._held, self._held_for = draft, quiet
        else:
            yield self._take(draft)

    def _take(self, draft: _Draft) -> Utterance:
        self._done = draft.span.end + _PAUSE
        self._draft = self._held = self._fed = None
        # Talk that was the background to this utterance does not become one when it stops.
        self._din, self._din_until = self._background, self._now + _TALKATIVE
        slower = draft.transcript.second_opinion
        return Utterance(
            slower() if slower else draft.transcript,
            draft.span.start * FRAME_SECONDS,
            draft.span.end * FRAME_SECONDS,
        )

    def _stream(self, span: Span) -> None:
        """Bring the recogniser up to date with the utterance, but not with the quiet after it."""
        start, end = max(span.start - _LEAD, self._first), min(span.end + _PAUSE, self._now)
        if self._fed is None or not _same(self._fed.start, start) or self._fed.end > end + _JITTER:
            self._expected = self._expect(span.start * FRAME_SECONDS)
            self._recogniser.begin(self._expected.book, self._expected.counting)
            self._fed = Span(start, start)
        if end > self._fed.end:
            frames = slice((self._fed.end - self._first) * FRAME, (end - self._first) * FRAME)
            self._recogniser.feed(self._samples[frames])
            self._fed = Span(self._fed.start, end)

    def _decode(self, span: Span) -> _Draft:
        if self._draft is None or not all(map(_same, self._draft.span, span)):
            self._stream(span)
            transcript = self._recogniser.transcript()
            self._draft = _Draft(span, transcript, *self._prospects(transcript, span))
        return self._draft

    def _prospects(self, transcript: Transcript, span: Span) -> tuple[bool, int]:
        """Whether the words are a command or the start of one, and the frames of pause that end them."""
        book, counting, goes_on = self._expected
        intent = book.read(transcript.text, typed=False, counting=counting).intent
        if not book.may_go_on(transcript.text, counting):
            return intent is not None, self._hold_unfinished if transcript.unfinished else self._hold
        if intent is None or transcript.unfinished or goes_on(intent):
            return True, self._hold_unfinished
        # The longer the sentence, the longer its speaker stops for breath.
        breath = round(_BREATH * (span.end - span.start - _SHORT_COMMAND))
        return True, min(self._hold + max(0, breath), self._hold_unfinished)


def _same(frame: int, other: int) -> bool:
    return abs(frame - other) <= _JITTER
