"""What is asked of the game, and the two ways in which it can say no."""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, StrictBool, StrictInt

from assistant.errors import AssistantError
from assistant.rules.sheet import MAX_BONUS, Number
from assistant.values import MAX_TEXT, Chooser, Edge, Reports, Span, Text, Tier, Value

MAX_AMOUNT = 100

Amount = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]
Words = Annotated[str, Field(max_length=500)]
Detail = StrictBool | Annotated[StrictInt, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT)] | Text | None
Features = Annotated[tuple[Words, ...], Field(max_length=20)]
Numbers = Annotated[tuple[int, ...], Field(max_length=30)]

# The parts of a command, or of any other value, that name a sheet.
WHO = ("character", "target", "ally", "owner", "roller", "seat")


class Command(Value):
    """An intent and its slots. Whatever else it holds is a detail that the pack declares."""

    model_config = ConfigDict(frozen=True, extra="allow")
    __pydantic_extra__: dict[str, Detail] = Field(init=False)

    intent: str
    seat: str | None = None  # the player who says it; the MC has no seat
    secret: bool = False
    character: Words | None = None
    target: Words | None = None
    ally: Words | None = None
    owner: Words | None = None  # of a list
    roller: Words | None = None  # of the roll to change

    # A roll.
    move: str | None = None
    stat: str | None = None
    approach: str | None = None
    plus: int = Field(default=0, ge=-MAX_BONUS, le=MAX_BONUS)
    advantage: bool = False
    disadvantage: bool = False
    dice: Numbers = ()
    reported: bool = False  # its one number is the total, as people report a roll
    meant: Reports | None = None  # what that number was, when the table says so
    check_dice: Numbers = ()
    more_dice: Annotated[tuple[Numbers, ...], Field(max_length=30)] = ()  # for its further checks, in turn
    aim: Annotated[str, Field(max_length=MAX_TEXT)] | None = None  # a target who has no sheet
    reason: Annotated[str, Field(max_length=MAX_TEXT)] | None = None
    using: Features = ()  # that are said to count
    waiving: Features = ()
    again: bool = False
    tier: Tier | None = None  # the MC's word, over the total
    shift: Number = 0

    # A sheet.
    track: str | None = None
    score: str | None = None
    amount: Amount | None = None
    value: Number | None = None
    all: bool = False
    spend: bool = False
    edge: Edge | None = None
    ongoing: bool = False
    forward: bool = False
    only: str | None = None
    lasts: Span | None = None
    what: str | None = None

    # A list, or Hold.
    numbers: Numbers = ()
    options: tuple[tuple[str, ...], ...] = ()  # for each thing said, the options that it could be
    kind: str | None = None  # of the harsher form that a number stands for
    chooser: Chooser | None = None
    bare: bool = False
    list_id: Number | None = None
    tie: Words | None = None  # which of several links between the same two a tap is on
    question: str | None = None
    source: str | None = None
    text: Words | None = None
    confirmed: bool = False

    # The roster, clocks and the rest.
    name: Words | None = None
    spelled: bool = False
    drop: bool = False
    keep: bool = False
    finish: bool = False
    story: bool = False  # a note that the players may have
    pronouns: str | None = None
    playbook: str | None = None
    archetype: str | None = None
    guided: bool = False
    foe: str | None = None
    mode: Literal["auto", "table"] | None = None
    clock: Words | None = None
    segments: Number | None = None
    back: bool = False
    count: Number | None = None
    sides: Number | None = None
    rival: Amount | None = None
    named: Words | None = None

    # Found by the engine, so that a replay finds the same.
    draws_on: tuple[Number, Tier | None] | None = None  # the outcome whose list, Hold or offer it uses
    list_name: str | None = None
    amends: Number | None = None  # the roll that it helps or hinders
    foes: tuple[
        Number, ...
    ] = ()  # the hidden sheets that it names, by id; if it is secret, until they are shown

    @property
    def slots(self) -> dict[str, Any]:
        """All that it says."""
        return self.model_dump(mode="json", exclude_defaults=True, exclude={"intent"})

    def said(self, slot: str) -> Any:
        return getattr(self, slot) if slot in Command.model_fields else (self.model_extra or {}).get(slot)

    def without(self, *slots: str) -> "Command":
        return Command.model_validate(self.model_dump(exclude_defaults=True, exclude=set(slots)))


class Refusal(AssistantError):
    """Understood, but against the rules. Nothing changes."""

    command: Command | None = None  # as far as it was worked out, which says whether the refusal is secret
    known: str | None = None  # the reason in the game that the players know, if that may be another


class Missing(Exception):
    """The rules need one more thing before they can go on. The message is the question to ask."""

    def __init__(self, wants: str, question: str, faces: tuple[int, ...] = ()) -> None:
        super().__init__(question)
        self.wants, self.faces = wants, faces
        self.command: Command | None = None  # as far as it was worked out
