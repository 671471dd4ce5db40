"""The table's talk so far, from all of its microphones. None of it is stored."""

from math import inf
from typing import NamedTuple

from assistant.conversation.following.partners import Partners
from assistant.conversation.following.waiting import WaitingRoll, WaitingRolls
from assistant.reply import Reply
from assistant.understanding import Situation

ROLLS = ("move", "roll")
_MOST_REMEMBERED = 16


class Made(NamedTuple):
    roller: str
    move: str | None
    total: int
    at: float


class Talk:
    """Times are in seconds, by the table's clock. For one thread at a time."""

    def __init__(self) -> None:
        self.partners = Partners()
        self.rolls = WaitingRolls()
        self.made: list[Made] = []
        self.changed: dict[str, float] = {}  # when each character's tracks last moved
        self.other_roll = -inf  # when damage, or some roll that is no move, was called for
        self.counted = -inf  # when someone last asked how many
        self.recalled = -inf  # and spoke of an earlier night
        self.own_numbers = 0  # how often the table has given a number for a roll that we had made
        self.asked_about_dice = False
        self._prompted: set[str] = set()
        self._recorded = -inf
        self._scene: object = None

    def waiting(self, situation: Situation, now: float) -> list[WaitingRoll]:
        """The rolls that wait in silence, the latest first."""
        self.catch_up(situation, now)
        return [roll for roll in self.rolls if roll.standing == "called"]

    def expects_result(self, situation: Situation, now: float) -> bool:
        self.catch_up(situation, now)
        return any(roll.firm or (situation.real_dice and roll.standing != "mentioned") for roll in self.rolls)

    def since(self, then: float) -> list[Made]:
        return [made for made in self.made if made.at >= then]

    def note(self, reply: Reply, now: float) -> None:
        """Keep up with whatever is done, by speech, typing or a tap."""
        if not reply.recorded:
            return
        self._recorded = now
        for roll in reply.rolls:
            self.made = [
                *self.made[-_MOST_REMEMBERED:],
                Made(roll["character"], roll["move"], roll["total"], now),
            ]
            if reply.intent != "correct":
                self._finish(roll["character"], roll["move"])
        if reply.intent in ("cancel", "undo"):
            self.rolls.drop(lambda roll: roll.standing == "prompted")
            self._prompted.clear()
            self.made = [] if reply.intent == "undo" else self.made
        elif reply.intent in ROLLS and not reply.rolls:
            slots = {slot: value for slot, value in reply.slots.items() if slot != "again"}
            name = slots.pop("character", None)
            if slots.keys() & {"total", "dice"} or reply.status == "done":
                self._finish(name, slots.get("move"))
            elif name:
                self.rolls.add(WaitingRoll(slots, name, "prompted", now, sure=True))

    def catch_up(self, situation: Situation, now: float) -> None:
        """With the time, and with the game, which another process may have changed."""
        if self._scene not in (None, situation.scene):
            self.partners, self.rolls = Partners(), WaitingRolls()
        self._scene = situation.scene
        self.rolls.lapse(now)
        self.rolls.drop(lambda roll: roll.roller and roll.roller not in situation.everyone)
        for name, call in situation.rolling.items():
            if name not in self._prompted:
                self.rolls.add(WaitingRoll(dict(call), name, "prompted", now, sure=True))
        self._prompted = set(situation.rolling)
        if self._recorded > -inf:
            self.changed |= {name: self._recorded for name, _, _ in situation.moved}
            self._recorded = -inf

    def _finish(self, name: str | None, move: str | None) -> None:
        for roll in self.rolls:
            roll.answered |= {name} if roll.group and name else set()
        self.rolls.drop(
            lambda roll: not roll.group and (roll.roller == name or (not roll.sure and roll.what == move))
        )
