"""Several microphones in one room: a sentence that two of them hear happens once.

They are told apart by when they were said, and then by their meaning, since two recognitions of one
sentence seldom agree word for word. Times are `time.monotonic`'s.
"""

import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from rapidfuzz import fuzz
from rapidfuzz.utils import default_process

from assistant.reply import Reply
from assistant.understanding import Reading

HEARD_ELSEWHERE = "another microphone heard that"
OUR_OWN_VOICE = "the assistant was speaking"

_SKEW = 0.25  # seconds by which two microphones' clocks may differ
_EDGES = 0.5  # seconds within which both ends of one sentence agree
_YIELDING = 4.0  # seconds that an open microphone waits for a pressed one; it hears nothing new meanwhile
_ALIKE = 65  # of 100; lower loses more commands that were said at the same moment as another


@dataclass(frozen=True)
class _Sentence:
    place: "Place"
    start: float
    end: float
    text: str
    reading: Reading

    def overlaps(self, start: float, end: float) -> bool:
        return self.start < end + _SKEW and start < self.end + _SKEW

    def repeats(self, other: "_Sentence") -> bool:
        if self.place is other.place or not self.overlaps(other.start, other.end):
            return False
        mine, theirs = self._commands(), other._commands()
        if self.place.pressed and other.place.pressed:  # as a rule two people, each close to their own phone
            return not (self.place.seat and other.place.seat) and bool(mine) and mine == theirs
        if not mine:
            return not self.place.pressed
        together = max(abs(self.start - other.start), abs(self.end - other.end)) <= _EDGES
        if not theirs:  # its speaker has been told to say it again
            return together
        if any(
            kind == other_kind and (who == other_who or None in (who, other_who))
            for kind, who, _ in mine
            for other_kind, other_who, _ in theirs
        ):
            return True
        # From across the room, "I" can be taken for a name, or one command for another.
        return together and fuzz.ratio(self.text, other.text, processor=default_process) >= _ALIKE

    def _commands(self) -> list[tuple[str, object, dict[str, object]]]:
        """The kind of each, whom it is about, and the rest of it."""
        return [
            (intent.name, intent.slots.get("character", self.place.seat), intent.slots | {"character": None})
            for intent in filter(None, (self.reading.intent, *self.reading.more))
        ]


class Floor:
    """What the microphones of one table have lately heard. For any thread."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._answered: deque[_Sentence] = deque(maxlen=64)
        self._read_out: deque[tuple[float, float, str]] = deque(maxlen=256)
        self._pressed: dict[Place, float] = {}  # and since when

    def reads_out(self, text: str, seconds: float) -> None:
        """A phone is about to say this aloud, and the open microphones may hear it."""
        with self._changed:
            now = time.monotonic()
            self._read_out.append((now, now + seconds, text))

    def _enter(self, place: "Place", since: float) -> None:
        with self._changed:
            self._pressed.setdefault(place, since)

    def _leave(self, place: "Place") -> None:
        with self._changed:
            self._pressed.pop(place, None)
            self._changed.notify_all()

    def _objection(self, sentence: _Sentence) -> str | None:
        """Why it is not to be answered. Without one, it counts as answered."""
        with self._changed:
            if not sentence.place.pressed:
                if sentence.start < sentence.place.drowned_until or self._was_read_out(sentence):
                    return OUR_OWN_VOICE
                # A phone in the hand hears better, and knows who spoke and what they may do.
                self._changed.wait_for(
                    lambda: all(since > sentence.start + _EDGES for since in self._pressed.values()),
                    _YIELDING,
                )
            if any(map(sentence.repeats, self._answered)):
                return HEARD_ELSEWHERE
            if sentence.reading.intent or sentence.place.pressed:
                self._answered.append(sentence)
            return None

    def _was_read_out(self, sentence: _Sentence) -> bool:
        said = " ".join(text for start, end, text in self._read_out if sentence.overlaps(start, end))
        return fuzz.partial_ratio(sentence.text, said, processor=default_process) >= _ALIKE


class Place:
    """One microphone. A `pressed` one was opened for one sentence, by the holder of `seat`."""

    def __init__(self, floor: Floor | None = None, seat: str | None = None, pressed: bool = False) -> None:
        self.seat, self.pressed = seat, pressed
        self.drowned_until = -inf  # for a microphone that cannot tell the assistant's voice from the table's
        self._floor = floor
        self._origin = 0.0

    def reached(self, seconds: float, age: float = 0) -> None:
        """Its stream of sound was this long, `age` seconds ago."""
        self._origin = time.monotonic() - age - seconds
        if self._floor and self.pressed:
            self._floor._enter(self, self._origin)

    def leave(self) -> None:
        if self._floor:
            self._floor._leave(self)

    def answer(
        self, text: str, reading: Reading, start: float, end: float, act: Callable[[], Reply]
    ) -> Reply:
        """`act` on what was said between these seconds of the stream, unless it is an echo of something."""
        sentence = _Sentence(self, self._origin + start, self._origin + end, text, reading)
        why = self._floor and self._floor._objection(sentence)
        return Reply.ignored(text, why) if why else act()
