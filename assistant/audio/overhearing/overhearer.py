"""Speech at the table: what is meant for us goes through the door, and the rest gets no answer."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import partial
from math import inf
from typing import Protocol

from assistant.audio.floor import Place
from assistant.audio.listening.ears import Expectation, Utterance
from assistant.audio.listening.recogniser import Transcript
from assistant.config import Config
from assistant.reply import Reply
from assistant.understanding import Intent, Phrasebook, Reach, Reading
from assistant.understanding.policy import Attention
from assistant.understanding.readings import SPOKEN
from assistant.understanding.situation import LATELY

_SAME_CALL = 20.0  # seconds within which a call that is said again is the same roll


class Door(Protocol):
    """What a listener needs of a table."""

    config: Config

    @property
    def waiting(self) -> bool: ...
    def phrasebook(self, seat: str | None = None) -> Phrasebook: ...
    def act(self, reading: Reading, heard: str, seat: str | None, just_rolled: Collection[str]) -> Reply: ...
    def let_pass(self, reading: Reading, heard: str) -> Reply: ...
    def subscribe(self, callback: Callable[[Reply, str | None], None]) -> Callable[[], None]: ...


class Overhearer:
    """Applies the listening policy to transcripts. Its clock, `now`, starts at 0."""

    def __init__(self, table: Door, now: Callable[[], float], place: Place | None = None) -> None:
        self._table, self._now, self._place = table, now, place or Place()
        self.attention = Attention(table.config.listen.mode, table.config.listen.patience)
        self._asking = False
        self._picks_due = 0
        self._rolled: dict[str, float] = {}  # when each character last did
        # A question that an earlier run left open is taken to be asked as this one starts.
        if table.waiting:
            self.attention.asked = 0.0
        # So too the last change: "she" and "sorry, wrong person" outlive a restart.
        before = table.phrasebook(self._place.seat).situation
        self.attention.changed = -before.age if before.recent else -inf
        self._spoken_of = dict.fromkeys(before.recent, -before.age)
        self.close = table.subscribe(self._note)

    def expect(self, at: float) -> Expectation:
        return Expectation(self._table.phrasebook(self._place.seat), self._counting(at), self._goes_on)

    def overhear(self, utterance: Utterance) -> Reply:
        transcript, start, end, _ = utterance
        reading = self._read(transcript, start)
        if not self._place.pressed and (why := self.attention.objection(reading, start, self._table.waiting)):
            self._follow(self._table.phrasebook(self._place.seat).names_in(transcript.text), end)
            return Reply.ignored(transcript.text, why)
        if reading.unsure and not (self._place.pressed or reading.woke or self.attention.is_called(start)):
            let_pass = partial(self._table.let_pass, reading, transcript.text)
            return self._place.answer(transcript.text, reading, start, end, let_pass)
        self.attention.call(end if reading.wake_only else None)
        just_rolled = [name for name, at in self._rolled.items() if start <= at + _SAME_CALL]
        act = partial(self._table.act, reading, transcript.text, self._place.seat, just_rolled)
        return self._place.answer(transcript.text, reading, start, end, act)

    def voice_plays(self) -> None:
        """The time to answer runs from the end of what the assistant says."""
        self.attention.spoke = self._now()
        if self._asking:
            self.attention.asked = self._now()

    def _counting(self, at: float) -> frozenset[Reach]:
        return SPOKEN if self._place.pressed else self.attention.counting(at, self._table.waiting)

    def _goes_on(self, intent: Intent) -> bool:
        picks = len(intent.slots.get("numbers", ())) + len(intent.slots.get("options", ()))
        # A microphone that was only just opened did not hear how many picks were asked for.
        more_picks = self._place.pressed or picks < self._picks_due
        return intent.unfinished or (intent.name == "choose" and more_picks)

    def _read(self, transcript: Transcript, at: float) -> Reading:
        book, counting = self._table.phrasebook(self._place.seat), self._counting(at)
        recent = tuple(name for name, when in self._spoken_of.items() if at <= when + LATELY)
        read = partial(
            book.read, typed=False, counting=counting, situation=replace(book.situation, recent=recent)
        )
        reading = read(transcript.text)
        if transcript.doubtful:
            return Reading(woke=reading.woke)
        rivals = list(reading.rivals)
        for other in map(read, transcript.rivals):
            if other.intent and other.intent != reading.intent and other.intent not in rivals:
                rivals.append(other.intent)
            # Two hearings that differ only in a later command cannot be told apart by a question.
            elif other.intent == reading.intent and other.more != reading.more:
                reading = replace(reading, unsure=True)
        return replace(reading, rivals=tuple(rivals))

    def _follow(self, names: Iterable[str], at: float) -> None:
        """Keep up with who is being talked about. After "the guard", "he" is none of ours."""
        for name in names:
            self._spoken_of = self._spoken_of | {name: at} if name else {}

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
        if not (reply.secret and self._place.seat):
            named = [
                reply.slots.get("character"),
                reply.slots.get("target"),
                *(r["character"] for r in reply.rolls),
            ]
            self._follow(filter(None, named), self._now())
        self._rolled |= {roll["character"]: self._now() for roll in reply.rolls}
        if reply.roll and not seat:
            self.attention.rolled = self._now()
        self.voice_plays()
