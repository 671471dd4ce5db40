"""The voices of one table: who is known, who was just heard, and learning, mending and forgetting."""

import uuid
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count
from threading import RLock

from assistant.campaign import Campaign
from assistant.english import listing
from assistant.rules.command import Refusal
from assistant.rules.sheet import Sheet
from assistant.speakers import matching, store
from assistant.speakers.lesson import LEAST, Lesson
from assistant.speakers.voiceprint import Voiceprint, merged

MC = "MC"
CANNOT = (
    "Only the whisper-base.en model tells voices apart, so with this one speakers come from phones alone."
)

_SETTING = "voices"  # the name of this table's file of voiceprints
_REMEMBERED = 30.0  # seconds that a learnt voice counts for, so that mending it still has an effect
_POSSIBLE = 0.3  # a correction teaches a voice only if it could have been theirs
_ROUND_LAPSES = 60.0  # seconds


@dataclass
class Turn:
    """Something that was said, and by whom."""

    id: int
    text: str
    voiceprint: Voiceprint
    speaker: str | None
    rolled_for: str | None = None  # whose roll it made


def called(name: str) -> str:
    return "the MC" if name == MC else name


class Voices:
    """For any thread. What changes anything gives a sentence to say, or raises a Refusal."""

    def __init__(
        self, campaign: Campaign, cast: Callable[[], Sequence[Sheet]], lock: "RLock", dry_run: bool
    ) -> None:
        self._campaign, self._cast, self._dry_run = campaign, cast, dry_run
        self._lock = lock  # the table's, which is always taken before the campaign's own
        self.microphones: dict[object, str | None] = {}  # each open one, and the model of its voiceprints
        self.turns: deque[Turn] = deque(maxlen=8)
        self.speaking: Turn | None = None  # the one that is being answered
        self.lesson: Lesson | None = None
        self.round: set[str] | None = None  # who has been learnt in the round of the table, if one is on
        self._numbers = count(1)
        self._round_idle = 0.0

    # Who is known.

    def everyone(self) -> list[str]:
        return [MC, *(sheet.name for sheet in self._cast())]

    def saved(self) -> dict[str, store.Saved]:
        table = self._campaign.setting(_SETTING)
        return self._renamed(store.load(_file_name(table))) if table else {}

    def learnt(self) -> list[str]:
        return [name for name, saved in self.saved().items() if saved.seconds >= LEAST]

    def known(self, model: str) -> dict[str, Voiceprint]:
        """The voices that this model's prints can be compared with."""
        saved = {name: s for name, s in self.saved().items() if s.model == model and s.seconds >= LEAST}
        present = self.everyone() if saved else ()
        return {name: each.voiceprint for name, each in saved.items() if name in present}

    def fault(self, model: str | None) -> str | None:
        """Why learnt voices cannot be told with this model, if there are any."""
        stale = [name for name, each in self.saved().items() if each.vector and each.model != model]
        if not stale or model is None:
            return CANNOT if stale else None
        names = listing(map(called, stale))
        return f"The speech model has changed, so I must learn these voices again: {names}."

    def speaker(self, voiceprint: Voiceprint) -> str | None:
        lately = [turn.speaker for turn in list(self.turns)[-2:]]
        return matching.speaker(voiceprint, self.known(voiceprint.model), lately)

    @contextmanager
    def hearing(self, text: str, voiceprint: Voiceprint, speaker: str | None) -> Iterator[Turn]:
        """A turn, while it is answered. It is kept a little longer, so that it can be mended."""
        with self._lock:
            self.speaking = turn = Turn(next(self._numbers), text, voiceprint, speaker)
            self.turns.append(turn)
        try:
            yield turn
        finally:
            self.speaking = None

    def change(self, before: Voiceprint, after: Voiceprint) -> float:
        return matching.change(before, after, self.known(before.model))

    # Learning.

    def learn(self, name: str, voiceprint: Voiceprint | None) -> str:
        """Take this for their voice, in place of any other."""
        if voiceprint is None or voiceprint.seconds < LEAST:
            raise Refusal(
                f"That was too little speech to learn {called(name)}'s voice: I need about ten seconds."
            )
        others = self.known(voiceprint.model).items()
        alike = [other for other, voice in others if other != name and matching.too_alike(voice, voiceprint)]
        self._save(name, lambda saved: saved.holding(voiceprint))
        if alike:
            return (
                f"I have {called(name)}'s voice, but it is too like {called(alike[0])}'s to tell them apart: "
                "learn both again from their own chairs, or have one of them use a phone."
            )
        return f"I know {called(name)}'s voice now."

    def begin_round(self) -> str:
        with self._lock:
            self._require_a_microphone()
            self.lesson, self.round, self._round_idle = None, set(), 0
            name = self.everyone()[-1 if len(self.everyone()) == 1 else 1]
            return (
                f'One at a time, say "this is the MC" or "this is {called(name)}", and go on talking about '
                'anything until I answer. At the end, say "that\'s everyone".'
            )

    def begin(self, name: str) -> str:
        """Learn this person's voice from what is said next."""
        with self._lock:
            self._require_a_microphone()
            if self.lesson and self.lesson.name == name:
                return f"Keep talking, {name}."
            before = self._end_lesson() if self.lesson and self.lesson.has_enough else ""
            self.lesson = Lesson(name)
            return f"{before} Go on, {name}: talk for ten seconds.".lstrip()

    def study(self, voiceprint: Voiceprint) -> str | None:
        """What to say after more of the lesson: often nothing. None if this is no part of one."""
        with self._lock:
            if self.lesson is None or not self.lesson.take(voiceprint):
                return None
            return self._end_lesson() if self.lesson.is_complete else ""

    def wait(self, seconds: float) -> str:
        """Let time pass. A lesson or a round that nobody goes on with ends."""
        with self._lock:
            if self.lesson:
                self.lesson.idle += seconds
                return self._end_lesson() if self.lesson.has_lapsed else ""
            self._round_idle += seconds
            return self.finish() if self.round is not None and self._round_idle > _ROUND_LAPSES else ""

    def finish(self) -> str:
        """End the lesson and the round, and say who is known."""
        with self._lock:
            self.round = None
            last = self._end_lesson() if self.lesson else ""
            known = list(map(called, self.learnt()))
            return last or (f"I know the voices of {listing(known)}." if known else "I know no voices yet.")

    def _end_lesson(self) -> str:
        assert self.lesson
        lesson, self.lesson, self._round_idle = self.lesson, None, 0
        try:
            said = self.learn(lesson.name, lesson.voiceprint)
        except Refusal as refusal:
            return str(refusal)
        if self.round is None:
            return said
        self.round.add(lesson.name)
        if self.round < set(self.everyone()):
            return f"{said} Who is next?"
        self.round = None
        return f"{said} That is everyone."

    def _require_a_microphone(self) -> None:
        if not self.microphones:
            raise Refusal('No microphone is listening. Start "mc-assistant listen" to learn voices.')
        if not any(self.microphones.values()):
            raise Refusal(CANNOT)

    # Mending and forgetting.

    def mend(self, turn_id: int, name: str) -> str:
        """That turn was this person's."""
        with self._lock:
            if (turn := next((each for each in self.turns if each.id == turn_id), None)) is None:
                raise Refusal("That was too long ago to mend.")
            if name not in self.known(turn.voiceprint.model):
                raise Refusal(
                    f"I have not learnt {called(name)}'s voice. Say \"learn {called(name)}'s voice\"."
                )
            if turn.speaker != name:
                turn.speaker = name
                self._teach(name, turn.voiceprint)
            return f"That was {called(name)}."

    def corrected(self, wrong: str, right: str) -> None:
        """A roll has moved to another character. If a mistaken voice was the cause, learn from it."""
        with self._lock:
            turns = list(reversed(self.turns))
            made = next((n for n, turn in enumerate(turns) if turn.rolled_for == wrong), len(turns))
            for turn in [each for each in turns[made:] if each.speaker in (wrong, right, None)][:1]:
                rest = {k: voice for k, voice in self.known(turn.voiceprint.model).items() if k != wrong}
                if matching.chances(turn.voiceprint, rest).get(right, 0) > _POSSIBLE:
                    self.mend(turn.id, right)

    def allow_phone(self, name: str) -> str:
        self._save(name, lambda saved: saved.model_copy(update={"from_phone": True}))
        return (
            'I will learn your voice whenever you speak to this phone. To stop that, say "forget my voice".'
        )

    def pressed(self, name: str, voiceprint: Voiceprint) -> None:
        """Speech from their own phone, which teaches their voice if they have agreed to that."""
        if (saved := self.saved().get(name)) and saved.from_phone:
            self._teach(name, voiceprint)

    def forget(self, name: str) -> str:
        with self._lock:
            if name not in self.saved():
                raise Refusal(f"I do not know {called(name)}'s voice.")
            with self._editing() as voices:
                del voices[name]
            self.turns.clear()
            return f"I have forgotten {called(name)}'s voice."

    def _teach(self, name: str, voiceprint: Voiceprint) -> None:
        def taught(saved: store.Saved) -> store.Saved:
            if saved.model != voiceprint.model:
                return saved.holding(voiceprint)
            old = replace(saved.voiceprint, seconds=min(saved.seconds, _REMEMBERED))
            return saved.holding(merged([old, voiceprint]))

        self._save(name, taught)

    def _save(self, name: str, change: Callable[[store.Saved], store.Saved]) -> None:
        sheet = next((each.id for each in self._cast() if each.name == name), None)
        with self._lock, self._editing() as voices:
            voices[name] = change(voices.get(name, store.Saved())).model_copy(update={"sheet": sheet})

    @contextmanager
    def _editing(self) -> Iterator[dict[str, store.Saved]]:
        if self._dry_run:
            yield self.saved()
            return
        if not (table := self._campaign.setting(_SETTING)):
            self._campaign.set_setting(_SETTING, table := uuid.uuid4().hex)
        with store.editing(_file_name(table)) as voices:
            renamed = self._renamed(voices)
            voices.clear()
            voices.update(renamed)
            yield voices

    def _renamed(self, voices: dict[str, store.Saved]) -> dict[str, store.Saved]:
        cast = self._cast() if voices else ()
        names, new = {each.name for each in cast}, {s.id: s.name for s in cast if s.name not in voices}
        return {
            name if name in names or saved.sheet is None else new.get(saved.sheet, name): saved
            for name, saved in voices.items()
        }


def _file_name(table: object) -> str:
    """A campaign may come from anyone, so its setting is never trusted as a path."""
    return uuid.uuid5(uuid.NAMESPACE_OID, str(table)).hex
