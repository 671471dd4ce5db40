"""What an export must hold to be played on. People edit them, and play trusts what it once saved."""

from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator, model_validator

from assistant.rules.game import Game, Roll
from assistant.rules.sheet import Value

_Count = Annotated[int, Field(ge=1, le=10**9)]
_MAX_NUMBER = 10**12  # above any id, and small enough to be stored and said


class _Data(BaseModel):
    """The keys of an entry's data that are read again. The rest pass through."""

    model_config = ConfigDict(strict=True)

    intent: str = ""
    told: str = ""
    slots: dict[str, Any] = Field(default_factory=dict)
    about: list[int] = Field(default=[0], min_length=1)
    replaces: list[int] = Field(default_factory=list)
    first: _Count = 1

    @model_validator(mode="after")
    def _a_check_has_a_roller(self) -> Self:
        if "thrown" in self.slots and "character" not in self.slots:
            raise ValueError("has dice, but no character who threw them")
        return self


def _readable(data: dict[str, Any]) -> dict[str, Any]:
    _Data.model_validate(data)
    return data


class Logged(Value):
    id: _Count
    time: float = Field(ge=0, le=10**10)
    night: _Count
    scene: _Count
    heard: str = ""
    text: str = ""
    summary: str = ""
    secret: bool = False
    seat: str | None = None
    data: Annotated[dict[str, Any], AfterValidator(_readable)] = Field(default_factory=dict)


def _possible(roll: Roll) -> Roll:
    dice = roll.dice
    if not all(1 <= face <= 6 for face in dice.faces) or len(dice.faces) not in (0, 2, 3):
        raise ValueError("its dice should be two or three faces from 1 to 6")
    agree = len(dice.kept) == 2 and set(dice.kept) <= set(dice.faces) and sum(dice.kept) == dice.sum
    if (dice.faces or dice.kept) and not agree:
        raise ValueError("its kept dice should be two of its faces, and add up to its sum")
    return roll


def _largest(value: object) -> int:
    if isinstance(value, BaseModel):
        value = tuple(vars(value).values())
    if isinstance(value, tuple):
        return max(map(_largest, value), default=0)
    return abs(value) if isinstance(value, int) else 0


class Export(Game):
    format: Literal[1]
    night: _Count = 1
    scene: _Count = 1
    rolls: tuple[Annotated[Roll, AfterValidator(_possible)], ...] = ()
    log: tuple[Logged, ...] = ()

    @field_validator(*Game.model_fields)
    @classmethod
    def _within_reason(cls, value: object) -> object:
        if _largest(value) > _MAX_NUMBER:
            raise ValueError(f"holds a number over the limit of {_MAX_NUMBER:,}")
        return value

    @field_validator("log")
    @classmethod
    def _in_order(cls, log: tuple[Logged, ...]) -> tuple[Logged, ...]:
        if any(earlier.id >= later.id for earlier, later in pairwise(log)):
            raise ValueError("each id must be higher than the one before")
        return log

    @model_validator(mode="after")
    def _ids_were_given_out(self) -> Self:
        """Else the next roll or list would share its id with an old one."""
        for kind, serial, items in (
            ("roll", self.roll_serial, self.rolls),
            ("list", self.list_serial, self.lists),
        ):
            ids = {each.id for each in items}
            if len(ids) < len(items) or max(ids, default=0) > serial:
                raise ValueError(f"each {kind} needs an id of its own, no higher than {kind}_serial")
        return self
