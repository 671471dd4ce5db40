"""The shape of a move. The basic moves and a table's house moves are both data of this shape."""

from dataclasses import dataclass
from string import Formatter
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from assistant.rules.game import Chooser, Refusal
from assistant.rules.sheet import TIERS, Bonus, MoveId, Name, Stat, Text, Tier, Value
from assistant.rules.switches import Rules

PLACEHOLDERS = ("name", "they", "them", "their", "s", "es", "is", "has", "harm", "more_harm")


def _fillable(text: str) -> str:
    for _, name, spec, conversion in Formatter().parse(text):
        if name is not None and (name not in PLACEHOLDERS or spec or conversion):
            raise ValueError(f"{{{name}}} is not a placeholder; use one of {', '.join(PLACEHOLDERS)}")
    return text


Wording = Annotated[str, Field(max_length=500), AfterValidator(_fillable)]
Phrases = Annotated[tuple[Annotated[str, Field(max_length=500)], ...], Field(max_length=100)]
Amount = Annotated[int, Field(ge=-20, le=20)]


class Offered(Value):
    when: Literal["follow_up", "act_on_answers", "next_ally"]
    bonus: Bonus


class Then(Value):
    """Another move's outcome, with no roll."""

    move: MoveId
    tier: Tier


class Effects(Value):
    """What an outcome or a picked option does to the sheet."""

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


class Option(Effects):
    label: Wording
    text: Wording
    says: Wording = ""  # on being picked, in place of `text`
    phrases: Phrases = ()
    vessel: Literal["person", "animal"] | None = None  # "animal" takes in blood bags
    only_on: Tier | None = None
    numbered: bool = True
    instead_of: int | None = None  # the numbered option that this is a harsher or dearer form of
    picks: int = Field(default=1, ge=1, le=9)
    confirm: bool = False
    asks_harm: bool = False
    then: Then | None = None  # and the roll's other lists close


class Question(Value):
    label: Wording
    text: Wording
    phrases: Phrases = ()


class Pick(Value):
    list: str
    chooser: Chooser = "player"
    pick: int = Field(default=1, ge=1, le=9)


class Outcome(Effects):
    says: Wording = ""
    choose: tuple[Pick, ...] = ()
    immunity: bool = False
    hold: int = Field(default=0, ge=0, le=20)
    questions_of: tuple[MoveId, ...] = ()  # whose questions the Hold buys, if not this move's own
    any_question: int | None = Field(default=None, ge=1, le=20)  # the Hold that an unlisted question costs
    free: bool = False  # one question that is not called Hold, since it comes from a miss
    repeats: Tier | None = None  # the Hold buys this outcome again
    help: Amount = 0
    hinder: Amount = 0
    ally_xp: Literal["never", "if_saved", "always"] = "never"


class HumanityRow(Value):
    """Applies from this Humanity up to the next row's."""

    at_least: int = Field(ge=0, le=10)
    says: Wording = ""
    plus: Amount = 0
    advantage: bool = False
    roll: Literal["needed", "needless", "impossible"] = "needed"


class Move(Value):
    name: Name
    trigger: Wording = ""
    phrases: Phrases = ()  # what follows a character's name; the basic moves' are in the grammar
    kind: Literal["roll", "help", "blush"] = "roll"
    stats: tuple[Stat, ...] = ()  # the highest is used
    approaches: dict[MoveId, tuple[Stat, ...]] = Field(default={})
    predator: bool = False
    once_a_scene: bool = False
    hungry: bool = False  # free of the Hunger penalties
    by_humanity: tuple[HumanityRow, ...] = ()
    miss: Outcome = Outcome()
    partial: Outcome = Outcome()
    full: Outcome = Outcome()
    advanced: Outcome | None = None
    lists: dict[str, Annotated[tuple[Option, ...], Field(min_length=1, max_length=20)]] = Field(default={})
    questions: tuple[Question, ...] = Field(default=(), max_length=20)

    @model_validator(mode="after")
    def _lists_are_there(self) -> Self:
        for tier in TIERS:
            for pick in self.outcome(tier).choose:
                if pick.list not in self.lists:
                    raise ValueError(f'{tier}.choose names the list "{pick.list}", which is not under lists')
                if pick.pick > len(self.lists[pick.list]):
                    raise ValueError(f'{tier}.choose picks more than the list "{pick.list}" holds')
        for name, options in self.lists.items():
            if any(not 1 <= o.instead_of <= len(options) for o in options if o.instead_of is not None):
                raise ValueError(f"lists.{name} has an instead_of that is not one of its numbers")
        return self

    def outcome(self, tier: Tier) -> Outcome:
        found: Outcome | None = getattr(self, tier)
        return found or self.full

    def row(self, humanity: int) -> HumanityRow:
        fitting = (row for row in self.by_humanity if row.at_least <= humanity)
        return max(fitting, key=lambda row: row.at_least, default=HumanityRow(at_least=0))


class Moves(Value):
    """A file of moves. `phrases` maps a table's own sayings to the commands that they mean."""

    moves: dict[MoveId, Move] = Field(default={}, max_length=200)
    phrases: dict[Text, Text] = Field(default={}, max_length=500)

    @model_validator(mode="after")
    def _moves_are_there(self) -> Self:
        for key, move in self.moves.items():
            options = (option for options in move.lists.values() for option in options)
            named = {option.then.move for option in options if option.then}
            for tier in TIERS:
                outcome = move.outcome(tier)
                named.update(outcome.questions_of)
                if outcome.hold and not (move.questions or outcome.questions_of or outcome.repeats):
                    raise ValueError(f"moves.{key}.{tier}.hold buys nothing; give the move some questions")
            if unknown := named - set(self.moves):
                raise ValueError(f'moves.{key} names the move "{min(unknown)}", which does not exist')
        return self


@dataclass(frozen=True)
class Rulebook:
    """The moves and the switches in force."""

    moves: dict[str, Move]
    rules: Rules

    def move(self, key: str | None) -> Move:
        """A roll with no move is a move with no outcomes."""
        if key is None:
            return _NO_MOVE
        if key not in self.moves:
            raise Refusal(f"The move {key} is not in this table's rules. Load the house rules that have it.")
        return self.moves[key]

    def title(self, key: str) -> str:
        """A move, stat or resonance as it is written."""
        return self.moves[key].name if key in self.moves else key.replace("_", " ").title()


_NO_MOVE = Move(name="roll")
