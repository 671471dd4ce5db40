"""The keys that the first release gave a move. Today's may stand beside them, and are checked later."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field, create_model

from assistant.pack import formulas, moves
from assistant.rules.sheet import Bonus
from assistant.values import Chooser, Key, Text, Value

Amount = Annotated[int, Field(ge=-20, le=20)]
Tier = Literal["miss", "partial", "full", "advanced"]


def _todays(model: type[BaseModel]) -> Any:
    keys: dict[str, Any] = {field.alias or name: (Any, None) for name, field in model.model_fields.items()}
    return create_model(model.__name__, __base__=Value, **keys)


def _fillable(wording: str) -> str:
    known = ("name", "they", "them", "their", "s", "es", "is", "has", "harm", "more_harm")
    if odd := {each.removesuffix(":") for each in formulas.placeholders(wording)} - set(known):
        raise ValueError(f"{{{min(odd)}}} is not a placeholder; use one of {', '.join(known)}")
    return wording


class Offered(Value):
    when: Literal["follow_up", "act_on_answers", "next_ally"]
    bonus: Bonus


class Then(Value):
    move: Key
    tier: Tier


class Pick(Value):
    list: str
    chooser: Chooser = "player"
    pick: int = Field(default=1, ge=1, le=9)


class Effects(Value):
    hunger: Amount = 0
    hunger_from_animal: Amount | None = None  # in place of `hunger`, for an animal or a blood bag
    harm: Amount = 0
    aggravated: Amount = 0
    stains: Amount = 0
    humanity: Amount = 0
    xp: Amount = 0
    bonus: Bonus | None = None
    offer: Offered | None = None
    condition: Text | None = None
    lose_hold: bool = False


class Option(Effects, _todays(moves.Option)):  # type: ignore[misc]
    vessel: Literal["person", "animal"] | None = None  # "animal" takes in blood bags
    only_on: Tier | None = None
    asks_harm: bool = False
    then: Then | None = None


class Outcome(Effects, _todays(moves.Outcome)):  # type: ignore[misc]
    choose: tuple[Pick, ...] = ()
    immunity: bool = False
    hold: int = Field(default=0, ge=0, le=20)
    questions_of: tuple[Key, ...] = ()
    any_question: int | None = Field(default=None, ge=1, le=20)
    free: bool = False
    repeats: Tier | None = None
    help: Amount = 0
    hinder: Amount = 0
    ally_xp: Literal["never", "if_saved", "always"] = "never"


class HumanityRow(Value):
    """Applies from this Humanity up to the next row's."""

    at_least: int = Field(ge=0, le=10)
    says: Annotated[str, AfterValidator(_fillable)] = ""
    plus: Amount = 0
    advantage: bool = False
    roll: Literal["needed", "needless", "impossible"] = "needed"


class Move(_todays(moves.Move)):  # type: ignore[misc]
    kind: Literal["roll", "help", "blush"] | None = None
    predator: bool | None = None
    once_a_scene: bool | None = None
    hungry: bool | None = None
    by_humanity: tuple[HumanityRow, ...] | None = None
    miss: Outcome | None = None
    partial: Outcome | None = None
    full: Outcome | None = None
    advanced: Outcome | None = None
    lists: dict[str, tuple[Option, ...]] = Field(default={})
    questions: tuple[Option, ...] = ()


class File(Value):
    moves: dict[str, Move]
