"""The rolls that have been spoken of and not yet made. They charge nothing, and are never stored."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Literal

Standing = Literal["mentioned", "likely", "asked", "unclaimed", "called", "prompted"]
# The seconds for which each waits, from the loosest to the firmest.
_LASTS: dict[Standing, float] = {
    "mentioned": 20.0,  # its move was only talked about
    "likely": 60.0,  # it was suggested
    "asked": 180.0,  # a player wants leave
    "unclaimed": 45.0,  # the dice are ours to throw, and we have asked for whom
    "called": 180.0,  # it waits in silence for the table's dice
    "prompted": 180.0,  # we have asked for them
}
_ids = count(1)


@dataclass
class WaitingRoll:
    slots: dict[str, Any]
    roller: str | None
    standing: Standing
    at: float  # when it was last spoken of
    sure: bool = False  # the roller was named, or spoke for themselves
    group: bool = False  # each who gives a number rolls it
    answered: set[str] = field(default_factory=set)
    id: int = field(default_factory=lambda: next(_ids))

    @property
    def firm(self) -> bool:
        return self.standing in ("unclaimed", "called", "prompted")

    @property
    def loose(self) -> bool:
        return self.standing in ("mentioned", "likely")

    @property
    def what(self) -> str | None:
        """Its move or check. A score alone has neither."""
        return what(self.slots)


def what(slots: dict[str, Any]) -> str | None:
    return slots.get("move") or slots.get("intent")


class WaitingRolls:
    """Iterates from the latest spoken of."""

    def __init__(self) -> None:
        self._rolls: list[WaitingRoll] = []

    def __iter__(self) -> Iterator[WaitingRoll]:
        return iter(sorted(self._rolls, key=lambda roll: (-roll.at, -roll.id)))

    def latest(self, fits: Callable[[WaitingRoll], object]) -> WaitingRoll | None:
        return next(filter(fits, self), None)

    def drop(self, fits: Callable[[WaitingRoll], object]) -> None:
        self._rolls = [roll for roll in self._rolls if not fits(roll)]

    def lapse(self, now: float) -> None:
        self.drop(lambda roll: now > roll.at + _LASTS[roll.standing])

    def add(self, new: WaitingRoll) -> WaitingRoll:
        """A roller has one firm roll and one loose one. The same move again is the same roll, amended."""
        for old in self:
            theirs = old.roller == new.roller or (new.firm and not old.sure)
            if theirs and old.what == new.what and not (old.group and new.sure):
                old.slots, old.at, old.group = old.slots | new.slots, new.at, old.group or new.group
                if new.firm and (new.sure or not old.firm):
                    old.roller, old.sure = new.roller, old.sure or new.sure
                old.standing = max(old.standing, new.standing, key=list(_LASTS).index)
                new = old
                break
        else:
            self._rolls.append(new)
        self.drop(lambda old: old is not new and _gives_way(old, new))
        return new


def _gives_way(old: WaitingRoll, new: WaitingRoll) -> bool:
    if not new.firm:
        return old.loose or (old.roller == new.roller and not old.firm)
    return old.loose or old.roller == new.roller or not (old.sure or new.sure)
