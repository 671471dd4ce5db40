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
from assistant.conversation.following import MC
from assistant.conversation.following.talk import ROLLS
from assistant.reply import Reply
from assistant.understanding import Cue, Intent, Phrasebook, Reach, Reading
from assistant.understanding.policy import Attention
from assistant.understanding.readings import SPOKEN
from assistant.understanding.situation import LATELY

_SAME_CALL = 20.0  # seconds within which a call that is said again is the same roll
_GIST = 0.5  # doubtful words are still followed if their moves and numbers are this likely
_HALF_HEARD = 0.75  # but such a call is too unsure to roll on: it can only wait for a number


class Door(Protocol):
    """What a listener needs of a table."""

    config: Config
    clock: Callable[[], float]

    @property
    def waiting(self) -> bool: ...
    @property
    def expects_result(self) -> bool: ...
    def phrasebook(self, seat: str | None = None, speaker: str | None = None) -> Phrasebook: ...
    def follow(
        self, reading: Reading, heard: str, speaker: str | None, seat: str | None, called: bool
    ) -> Reading | Reply: ...
    def act(
        self,
        reading: Reading,
        heard: str,
        seat: str | None,
        just_rolled: Collection[str],
        speaker: str | None,
        called: bool,
    ) -> Reply: ...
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

    def expect(self, at: float, speaker: str | None = None) -> Expectation:
        book = self._table.phrasebook(self._place.seat, speaker)
        return Expectation(book, self._counting(at), self._goes_on, self._table.expects_result)

    def overhear(self, utterance: Utterance) -> Reply:
        transcript, start, end, speaker = utterance
        # A seat says who is speaking. So does the MC's button, but not a phone that lies on the table.
        speaker = self._place.seat or (MC if self._place.pressed else speaker)
        reading = self._read(transcript, start, speaker)
        respond = partial(self._respond, reading, utterance._replace(speaker=speaker))
        for_us = self._place.pressed or reading.woke or reading.intent or reading.cues
        reply = self._place.answer(transcript.text, reading, start, end, respond) if for_us else respond()
        return replace(reply, speaker=speaker) if reply.status == "ignored" else reply

    def _respond(self, reading: Reading, utterance: Utterance) -> Reply:
        (transcript, start, end, speaker), attention, seat = utterance, self.attention, self._place.seat
        heard, called = transcript.text, self._place.pressed or reading.woke or attention.is_called(start)
        if self._place.pressed or attention.follows(reading, start):
            followed = self._table.follow(reading, heard, speaker, seat, called)
            if isinstance(followed, Reply):
                self._spoken(reading.named, end)
                return followed
            reading = followed
        waiting = bool(reading.intent) and self._table.waiting
        if not self._place.pressed and (why := attention.objection(reading, start, waiting)):
            self._spoken(reading.named, end)
            return Reply.ignored(heard, why)
        if reading.unsure and not called:
            return self._table.let_pass(reading, heard)
        attention.call(end if reading.wake_only else None)
        just_rolled = [name for name, at in self._rolled.items() if start <= at + _SAME_CALL]
        return self._table.act(reading, heard, seat, just_rolled, speaker, called)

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
        # The name may come last: "You take two, Ann".
        nameless = (intent.name in ROLLS or "track" in intent.slots) and "character" not in intent.slots
        return intent.unfinished or nameless or (intent.name == "choose" and more_picks)

    def _read(self, transcript: Transcript, at: float, speaker: str | None) -> Reading:
        book, counting = self._table.phrasebook(self._place.seat, speaker), self._counting(at)
        recent = tuple(name for name, when in self._spoken_of.items() if at <= when + LATELY)
        read = partial(book.at(replace(book.situation, recent=recent)).read, typed=False, counting=counting)
        reading = read(transcript.text)
        if transcript.doubtful:
            cues = (_half_heard(cue, transcript.gist) for cue in reading.cues if transcript.gist > _GIST)
            return Reading(woke=reading.woke, cues=tuple(cues))
        rivals = list(reading.rivals)
        for other in map(read, transcript.rivals):
            if other.intent and other.intent != reading.intent and other.intent not in rivals:
                rivals.append(other.intent)
            # Two hearings that differ only in a later command cannot be told apart by a question.
            elif other.intent == reading.intent and other.more != reading.more:
                reading = replace(reading, unsure=True)
        return replace(reading, rivals=tuple(rivals))

    def _spoken(self, names: Iterable[str], at: float) -> None:
        """Keep up with who is being talked about. After "the guard", "he" is none of ours."""
        for name in names:
            self._spoken_of = self._spoken_of | {name: at} if name else {}

    def _note(self, reply: Reply, seat: str | None) -> None:
        """Typed commands count too: a roll that is typed can be answered aloud."""
        if reply.steer in ("sleep", "wake"):
            self.attention.asleep = reply.steer == "sleep"
        # A roll that waits in silence has asked nothing, and opens no time to answer in.
        if not reply.spoken and (seat or (reply.status == "asking" and not reply.recorded)):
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
            self._spoken(filter(None, named), self._now())
        self._rolled |= {roll["character"]: self._now() for roll in reply.rolls}
        if reply.roll and not seat:
            self.attention.rolled = self._now()
        self.voice_plays()


def _half_heard(cue: Cue, gist: float) -> Cue:
    return cue._replace(score=cue.score * (gist if cue.role in ("total", "fix") else min(gist, _HALF_HEARD)))
