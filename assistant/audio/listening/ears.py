"""A stream of sound, cut into utterances and transcribed.

Decoding starts at the first short pause. How long the pause must then hold depends on the words:
a finished command is taken almost at once, and one that probably goes on is waited for.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from assistant.audio.listening.activity import (
    FRAME,
    FRAME_SECONDS,
    SILENCE_DB,
    Span,
    VoiceDetector,
    decibels,
    foreground,
    frames,
)
from assistant.audio.listening.recogniser import Recogniser, Samples, Transcript
from assistant.audio.listening.turns import Turns
from assistant.speakers.matching import CHANGED, SURELY_CHANGED
from assistant.speakers.voiceprint import Voiceprint
from assistant.speakers.voices import Voices
from assistant.understanding import Intent, Phrasebook, Reach

_LEAD = frames(0.25)  # sound kept before an utterance, for its soft first consonant
_PAUSE = frames(0.13)  # shorter starts decoding sooner, and more often in vain
_HIDDEN = frames(0.22)  # noise hides the soft ends of words, so pauses seem longer by this
# Seconds of pause that end a finished command, talk, and whatever probably goes on.
_HOLD, _HOLD_TALK, _HOLD_UNFINISHED = 0.32, 0.5, 1.0
_SHORT_COMMAND = frames(3)
_BREATH = 0.3  # more pause is allowed for each moment that a command is longer than that
_JITTER = 2  # frames by which an utterance's edges may move as the background is better known
_SHORTEST = frames(0.09)
_NARRATION, _FULL_STOP = frames(3), frames(0.19)  # talk this long ends at such a pause, if its sentence does
_LONGEST = frames(10)  # longer is cut at its longest pause
_TALKATIVE = frames(3)  # longer than this with no command in sight, short pauses are not worth a decode
_HISTORY = frames(2)
_TWO_SENTENCES = re.compile(r"\w[.?!] +\w")


class Utterance(NamedTuple):
    """Words, with their start and end in seconds of the stream."""

    transcript: Transcript
    start: float
    end: float
    speaker: str | None = None  # "MC", or a character's name


class Expectation(NamedTuple):
    """What may be said, which classes of it count with no wake word, and what probably goes on."""

    book: Phrasebook
    counting: frozenset[Reach]
    goes_on: Callable[[Intent], bool]
    result: bool = False  # a roll waits for its number


class _Draft(NamedTuple):
    """An utterance that may yet go on."""

    span: Span
    transcript: Transcript
    command: bool
    begun: bool  # it is the start of one
    hold: int

    @property
    def promising(self) -> bool:
        return self.command or self.begun

    @property
    def is_whole_talk(self) -> bool:
        may_be_ours = self.promising or self.transcript.second_opinion
        return not may_be_ours and self.transcript.text.endswith((".", "?", "!"))


class Ears:
    """Hears a stream. `expect` is asked about the time at which each utterance starts.

    With `voices`, it names the speaker, and ends an utterance where someone else begins.
    """

    def __init__(
        self,
        recogniser: Recogniser,
        expect: Callable[[float], Expectation],
        patience: float = 1,
        voices: Voices | None = None,
    ) -> None:
        self._recogniser, self._expect, self._voices = recogniser, expect, voices
        self._full_stop = round(_FULL_STOP * patience)
        self._hold, self._hold_talk, self._hold_unfinished = (
            max(_PAUSE, frames(hold * patience)) for hold in (_HOLD, _HOLD_TALK, _HOLD_UNFINISHED)
        )
        self._detector = VoiceDetector()
        self._first = self._now = 0  # frames are numbered from the start of the stream
        self._forget()

    def _forget(self) -> None:
        self._samples = np.zeros(0, np.float32)
        self._power = np.zeros(0, np.float32)
        self._voiced = np.zeros(0, bool)
        self._first = self._done = self._now
        self._taken = -_LEAD  # where the last utterance ended, which the next one's lead stops short of
        self._din = self._background = SILENCE_DB
        self._din_until = self._held_for = self._narrated = 0
        self._turns = self._voices and Turns(self._voiceprint, self._voices)
        self._noisy = False
        self._draft: _Draft | None = None
        self._held: _Draft | None = None  # words that probably go on, whose pause is being waited out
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
        (start, end), self._background, self._noisy, gaps = found
        held = self._held
        span = Span(held.span.start if held else start + self._first, end + self._first)
        length, quiet = span.end - span.start, self._now - span.end - _HIDDEN * self._noisy
        pauses = [Span(gap.start + self._first, gap.end + self._first) for gap in gaps]
        pauses = [pause for pause in pauses if span.start < pause.start and pause.end < span.end]
        if cut := self._cut(span, pauses, stopped=quiet >= (_PAUSE if caught_up else self._hold)):
            yield self._take(cut)
        elif held and self._is_apart(held) and held.command and span.end > held.span.end + 2 * _TALKATIVE:
            yield self._take(held)  # or it would wait for as long as someone else talks
        elif quiet >= self._hold:
            yield from self._end(span, quiet)
        elif (
            caught_up and quiet >= _PAUSE and (self._draft.promising if self._draft else length < _TALKATIVE)
        ):
            self._decode(span)

    def _cut(self, span: Span, pauses: list[Span], stopped: bool) -> _Draft | None:
        """The first part of speech that has gone on, if it is a whole turn or a piece of narration."""

        def before(pause: Span) -> _Draft:
            return self._decode(Span(span.start, pause.start), until=pause.end)

        def ends_talk(pause: Span) -> bool:
            return pause.length >= self._full_stop and before(pause).is_whole_talk

        for pause, chance in self._turns.changes(span, pauses, stopped) if self._turns else ():
            # In an unknown voice a word may sound like someone else, and half a command is a wrong one.
            sure = chance > SURELY_CHANGED or bool(self._voices and self._voices.learnt())
            changed = chance > CHANGED and (sure or not before(pause).begun)
            if changed or ends_talk(pause):
                return before(pause)
        late = [pause for pause in pauses if pause.start - span.start > _NARRATION]
        for pause in pauses:
            if pause.start > self._narrated and pause.length >= self._full_stop + _HIDDEN * self._noisy // 2:
                self._narrated = pause.end
                # An awaited "Nine" is too short to show a new voice, and is lost at the end of other words.
                awaited = self._expect(span.start * FRAME_SECONDS).result
                if (pause in late or (awaited and pause.start - span.start > _LEAD)) and ends_talk(pause):
                    return before(pause)
        if span.length > _LONGEST:
            return before(max(late, key=lambda pause: pause.length) if late else self._quietest(span))
        return None

    def _quietest(self, span: Span) -> Span:
        """The nearest thing to a pause, in speech that has none."""
        start = span.start + _NARRATION
        power = self._power[start - self._first : span.end - _NARRATION // 2 - self._first]
        start += int(np.convolve(power, np.ones(_PAUSE), "valid").argmin())
        return Span(start, start + _PAUSE)

    def _end(self, span: Span, quiet: int) -> Iterator[Utterance]:
        if span.end - span.start < _SHORTEST:
            self._done = span.end
            return
        draft, held = self._decode(span), self._held
        # "Ann runs. Pass the crisps" is two sentences, where "Ann runs ... the shop" is one.
        if held and held is not draft and self._is_apart(held) and not draft.command:
            draft = self._draft = self._settled(draft)
            if not draft.command and _TWO_SENTENCES.search(draft.transcript.text):
                yield self._take(held)  # and what followed is heard afresh
                return
        if quiet >= draft.hold:  # a second opinion may find that it goes on after all
            draft = self._draft = self._settled(draft)
        if quiet >= draft.hold:
            yield self._take(draft)
        else:
            self._held, self._held_for = draft, quiet

    def _is_apart(self, held: _Draft) -> bool:
        """Whether its pause was long enough to end a sentence."""
        return self._held_for >= self._hold_talk or not held.promising

    def _take(self, draft: _Draft) -> Utterance:
        self._done, self._taken = draft.span.end + _PAUSE, draft.span.end + 1
        self._draft = self._held = None
        # Talk that was the background to this utterance does not become one when it stops.
        self._din, self._din_until = self._background, self._now + _TALKATIVE
        start, end = (frame * FRAME_SECONDS for frame in draft.span)
        transcript = self._settled(draft).transcript
        if self._voices and transcript.voiceprint:
            return Utterance(transcript, start, end, self._voices.speaker(transcript.voiceprint))
        return Utterance(transcript, start, end)

    def _sound(self, start: int, end: int) -> Samples:
        return self._samples[max(0, start - self._first) * FRAME : (end - self._first) * FRAME]

    def _voiceprint(self, span: Span) -> Voiceprint | None:
        return self._recogniser.voiceprint(self._sound(span.start - _JITTER, span.end + _JITTER))

    def _decode(self, span: Span, until: int | None = None) -> _Draft:
        if self._draft is None or not all(map(_same, self._draft.span, span)):
            start = max(span.start - _LEAD, min(self._taken, span.start))
            samples = self._sound(start, min(span.end + _PAUSE + _HIDDEN * self._noisy, until or self._now))
            # A recording may have no lead.
            samples = np.pad(samples, (max(0, self._first - start) * FRAME, 0))
            voiceprint = self._voiceprint(span) if self._voices else None
            expected = self._expect(span.start * FRAME_SECONDS)
            self._recogniser.begin(expected.book, expected.counting, expected.result)
            self._recogniser.feed(samples)
            self._draft = self._drafted(span, replace(self._recogniser.transcript(), voiceprint=voiceprint))
        return self._draft

    def _settled(self, draft: _Draft) -> _Draft:
        if not (slower := draft.transcript.second_opinion):
            return draft
        return self._drafted(draft.span, replace(slower(), voiceprint=draft.transcript.voiceprint))

    def _drafted(self, span: Span, transcript: Transcript) -> _Draft:
        book, counting, goes_on, _ = self._expect(span.start * FRAME_SECONDS)
        intent = book.read(transcript.text, typed=False, counting=counting).intent
        begun = transcript.unfinished or (
            goes_on(intent) if intent else book.may_go_on(transcript.text, counting)
        )
        if begun:
            hold = self._hold_unfinished
        elif intent:  # the longer the sentence, the longer its speaker stops for breath
            breath = round(_BREATH * (span.end - span.start - _SHORT_COMMAND))
            hold = min(self._hold + max(0, breath), self._hold_unfinished)
        else:
            hold = self._hold_talk
        return _Draft(span, transcript, intent is not None, begun, hold)


def _same(frame: int, other: int) -> bool:
    return abs(frame - other) <= _JITTER
