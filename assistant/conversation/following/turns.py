"""One turn of the table's talk, and what comes of it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from assistant.conversation.following.partners import MC
from assistant.conversation.following.talk import ROLLS, Talk
from assistant.conversation.following.waiting import WaitingRoll, what
from assistant.understanding import Intent, Reading, Situation

# Seconds.
IN_HAND = 45.0  # for a score, or "go ahead and roll", to be about the move that was spoken of
ECHO = 30.0  # for a result to be repeated or corrected, or a change to be agreed with
# The least chance, by the model, on which we throw dice or change a sheet for someone who was not named.
SURE = 0.8


class Turn(NamedTuple):
    speaker: str | None  # MC, a character for their player, or unknown
    heard: str
    reading: Reading
    now: float
    called: bool = False  # it is certainly meant for us

    @property
    def player(self) -> str | None:
        return None if self.speaker == MC else self.speaker


@dataclass
class Followed:
    """What a turn comes to. With none of these, its reading stands as it is."""

    commands: list[Intent] = field(default_factory=list)
    waits: WaitingRoll | None = None  # opened or amended, in silence
    probable: bool = False  # its reading is for the MC's screen, and not for a sheet
    spent: str = ""  # why its reading is not to be acted on
    noted: str = ""  # what was made of a turn that gives no command
    own_dice: bool = False  # it is time to ask whether to wait for the table's dice


class Follower:
    """A turn in its place in the talk."""

    def __init__(self, talk: Talk, turn: Turn, situation: Situation, done: Followed) -> None:
        self.talk, self.turn, self.situation, self.done = talk, turn, situation, done
        self.now, self.player, self.real_dice = turn.now, turn.player, situation.real_dice

    def make(self, roll: WaitingRoll, name: str | None, result: dict[str, Any]) -> None:
        """Give the command for a roll. With no `result` the dice are ours, and with no `name` it asks who."""
        slots = roll.slots | result
        intent = slots.pop("intent", "move" if "move" in slots else "roll")
        asked = self.situation.rolling.get(name or "")
        if result and asked is not None and what(asked) == roll.what:
            self.done.commands.append(
                Intent.open("amend", without(slots, "move", "again") | {"roller": name})
            )
            return
        others = [made.roller for made in self.talk.made if made.roller != name]
        if slots.get("move") in self.situation.amending and others:
            slots.setdefault("target", others[-1])
        # A number for a new call is a new roll, however soon it comes.
        if (
            result
            and intent in ROLLS
            and any(made.roller == name for made in self.talk.since(self.now - ECHO))
        ):
            slots["again"] = True
        self.done.commands.append(Intent.open(intent, ({"character": name} if name else {}) | slots))


def without(slots: dict[str, Any], *names: str) -> dict[str, Any]:
    return {slot: value for slot, value in slots.items() if slot not in names}
