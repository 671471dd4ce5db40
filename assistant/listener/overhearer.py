"""Speech at the table: what is meant for us goes through the door, and the rest gets no answer."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from assistant.config import Config
from assistant.hearing.ears import Expectation, Utterance
from assistant.hearing.recogniser import Transcript
from assistant.reply import Reply
from assistant.understanding import Intent, Phrasebook, Reach, Reading
from assistant.understanding.policy import Attention


class Door(Protocol):
    """What a listener needs of a table."""

    config: Config

    @property
    def waiting(self) -> bool: ...
    def phrasebook(self) -> Phrasebook: ...
    def act(self, reading: Reading, heard: str) -> Reply: ...
    def subscribe(self, callback: Callable[[Reply, str | None], None]) -> Callable[[], None]: ...


class Overhearer:
    """Applies the listening policy to transcripts. Its clock, `now`, starts at 0."""

    def __init__(self, table: Door, now: Callable[[], float]) -> None:
        self._table, self._now = table, now
        self.attention = Attention(table.config.listen.mode, table.config.listen.patience)
        self._asking = False
        self._picks_due = 0
        # A question that an earlier run left open is taken to be asked as this one starts.
        if table.waiting:
            self.attention.asked = 0.0
        self.close = table.subscribe(self._note)

    def expect(self, at: float) -> Expectation:
        return Expectation(self._table.phrasebook(), self._counting(at), self._goes_on)

    def overhear(self, utterance: Utterance) -> Reply:
        transcript, start, end = utterance
        reading = self._read(transcript, start)
        if why := self.attention.objection(reading, start, self._table.waiting):
            return Reply.ignored(transcript.text, why)
        self.attention.call(end if reading.wake_only else None)
        return self._table.act(reading, transcript.text)

    def voice_plays(self) -> None:
        """The time to answer runs from the end of what the assistant says."""
        self.attention.spoke = self._now()
        if self._asking:
            self.attention.asked = self._now()

    def _counting(self, at: float) -> frozenset[Reach]:
        return self.attention.counting(at, self._table.waiting)

    def _goes_on(self, intent: Intent) -> bool:
        picks = len(intent.slots.get("numbers", ())) + len(intent.slots.get("options", ()))
        return intent.unfinished or (intent.name == "choose" and picks < self._picks_due)

    def _read(self, transcript: Transcript, at: float) -> Reading:
        book, counting = self._table.phrasebook(), self._counting(at)
        reading = book.read(transcript.text, typed=False, counting=counting)
        if transcript.doubtful:
            return Reading(woke=reading.woke)
        rivals = list(reading.rivals)
        for text in transcript.rivals:
            rival = book.read(text, typed=False, counting=counting).intent
            if rival and rival != reading.intent and rival not in rivals:
                rivals.append(rival)
        return replace(reading, rivals=tuple(rivals))

    def _note(self, reply: Reply, seat: str | None) -> None:
        """Typed commands count too: a roll that is typed can be answered aloud."""
        if reply.steer in ("sleep", "wake"):
            self.attention.asleep = reply.steer == "sleep"
        if seat and not reply.spoken:
            return
        # A refused answer, or a "stop", leaves the question as it was.
        if reply.status == "asking" or (reply.status == "done" and not reply.steer):
            self._asking = reply.status == "asking" or self._table.waiting
            self._picks_due = reply.choices[0]["pick"] if reply.choices else 0
        if reply.roll and not seat:
            self.attention.rolled = self._now()
        self.voice_plays()
