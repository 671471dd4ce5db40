"""The whole state of a game: the snapshot that undo restores. Its size does not grow with play."""

from typing import Any, ClassVar, Literal, Self, TypeVar

from pydantic import BaseModel, Field, model_validator

from assistant.rules.command import WHO, Command, Refusal
from assistant.rules.sheet import Bonus, Number, Sheet
from assistant.values import Chooser, Edge, Kind, Name, Text, Tier, Value

MAX_SHEETS: dict[Kind, int] = {"character": 500, "npc": 200, "group": 1}
MAX_CLOCKS = 100
MAX_SEGMENTS = 24
MAX_LISTS = 100
MAX_LINKS = 500
MAX_BOUNDARIES = 100
_LIST_STRIDE = 1000

# An outcome, as the id of its action and its tier. What drew on it goes when it does.
Source = tuple[int, Tier | None]
Part = TypeVar("Part")


class Dice(Value):
    faces: tuple[Number, ...] = ()  # empty when only the sum was given
    kept: tuple[Number, ...] = ()
    sum: int = Field(ge=-1000, le=1000)
    real: bool = False  # thrown at the table
    reported: bool = False  # only the total was given, and the sum is what that leaves

    @property
    def showing(self) -> int:
        """The sum, for rules about the dice themselves. A total says nothing of doubles."""
        return max(3, min(self.sum, 11)) if self.reported else self.sum


class Term(Value):
    """One named part of a total."""

    label: str
    amount: Number
    secret: bool = False


class Aid(Value):
    """What one helper did to a roll."""

    roll: Number
    character: str
    label: str
    amount: Number
    secret: bool = False


class Chip(Value):
    """A feature that may yet be said to count on a roll, or, if it `waives`, not to."""

    key: str
    name: str
    words: str  # of the fiction that it hangs on
    waives: bool = False
    amount: Number = 0
    edge: Edge | None = None
    tiers: dict[Tier, Tier] = Field(default={})
    tier: Tier | None = None  # what it could make of the roll, if that is another tier
    total: Number = 0


class Counted(Value):
    """What a feature did to a roll, besides adding to it."""

    key: str
    name: str
    words: str = ""
    tiers: dict[Tier, Tier] = Field(default={})


class Roll(Value):
    id: Number
    call: Command
    dice: Dice
    scores: dict[str, str] = Field(default={})  # what was in fact added, by its slot
    edge: Edge | None = None
    terms: tuple[Term, ...] = ()
    aids: tuple[Aid, ...] = ()
    counted: tuple[Counted, ...] = ()
    chips: tuple[Chip, ...] = ()
    lifted_by: str | None = None  # the feature that changed its tier
    can_advance: bool = False
    modifier: Number = 0
    tier: Tier = "miss"
    messy: str | None = None
    used: bool = False  # a list, Hold or bonus that it gave has been used

    @property
    def total(self) -> int:
        return self.dice.sum + self.modifier

    @property
    def character(self) -> str:
        return self.call.character or ""


class OpenList(Value):
    """A list that waits for its chooser."""

    id: int = Field(ge=0, le=10**15)
    roll: Number
    call: Command  # `call.move` is the move whose list this is
    tier: Tier | None = None
    source: Source
    name: str
    chooser: Chooser
    pick: int = Field(ge=0, le=9)  # picks still to make
    up_to: bool = False
    picked: tuple[Number, ...] = ()

    @property
    def character(self) -> str:
        return self.call.character or ""


class Offer(Value):
    """A bonus that waits on the fiction."""

    character: str
    source: Source
    when: str
    bonus: Bonus
    secret: bool = False


class Rival(Value):
    label: str
    line: tuple[Command, ...] = Field(min_length=1)


class Question(Value):
    """A line that waits for one more part of one of its commands. Nothing has been charged for it."""

    line: tuple[Command, ...] = Field(min_length=1)
    at: int = Field(default=0, ge=0)
    wants: str
    prompt: str
    faces: tuple[Number, ...] = ()  # on each die that it waits for
    rivals: tuple[Rival, ...] = ()
    fresh: bool = True  # nothing has happened since it was asked

    @property
    def command(self) -> Command:
        return self.line[min(self.at, len(self.line) - 1)]

    @property
    def owed(self) -> bool:
        """Whether an outcome asks it, rather than a command that could not go on."""
        return self.wants == "owed"


class Link(Value):
    kind: str
    character: str
    target: str
    reason: Text | None = None
    used: bool = False  # tonight
    secret: bool = False
    foes: tuple[Number, ...] = ()  # as on the command that made it


class Clock(Value):
    name: Name
    segments: int = Field(ge=1, le=MAX_SEGMENTS)
    filled: int = Field(default=0, ge=0, le=MAX_SEGMENTS)


class Boundary(Value):
    """A subject that the table keeps out of the game, or out of sight."""

    kind: Literal["line", "veil"]
    text: Text


class Total(Value):
    character: str
    total: Number | None = None  # none while the dice are awaited
    late: bool = False  # they joined a fight with no roll


class Gathering(Value):
    """A group's move, and each member's roll towards it."""

    id: Number
    call: Command
    totals: tuple[Total, ...]


class Fight(Value):
    totals: tuple[Total, ...]  # in the order of turns, once all are in
    turn: int = Field(default=0, ge=0)
    round: int = Field(default=1, ge=1, le=10**9)

    def without(self, *names: str) -> "Fight | None":
        """The turn stays with whoever has it, or if they leave, passes to the next."""
        if not (totals := tuple(each for each in self.totals if each.character not in names)):
            return None
        laps, turn = divmod(sum(e.character not in names for e in self.totals[: self.turn]), len(totals))
        return self.but(totals=totals, turn=turn, round=self.round + laps)


class Withheld(Value):
    """What secrets have done to one sheet, kept so that it can be revealed apart from other secrets."""

    before: Sheet
    after: Sheet
    foes: tuple[Number, ...] = ()  # whom it waits for
    rolled: bool = False  # it came of a roll


class Believed(Value):
    """The `parts` of a game that the players know otherwise than they are."""

    PARTS: ClassVar = ("links", "clocks", "fight", "gathering")

    parts: tuple[Literal["links", "clocks", "fight", "gathering"], ...] = ()
    links: tuple[Link, ...] = ()
    clocks: tuple[Clock, ...] = ()
    fight: Fight | None = None
    gathering: Gathering | None = None


class Action(Value):
    """One command and its dice: all that is needed to play it again."""

    id: Number
    command: Command
    thrown: dict[str, Dice] = Field(default={})
    roll: Roll | None = None  # as it was made; what others change later leaves its terms alone
    aids: tuple[Aid, ...] = ()
    gave: tuple[Source, ...] = ()
    line: Number = 0  # the same for all that one line has set off

    @property
    def call(self) -> Command:
        return self.command


class Trail(Value):
    """The scene's latest actions, and the game before them."""

    edition: str  # of the rules that they were played by
    start: "Game"
    actions: tuple[Action, ...] = ()


class Game(Value):
    format: Literal[2] = 2
    pack: str = ""  # a shipped pack's name, or a folder; empty until the first change
    sheets: tuple[Sheet, ...] = Field(default=(), max_length=sum(MAX_SHEETS.values()))
    veiled: tuple[Sheet, ...] = ()  # as the players know them, while a secret has changed them
    veiled_lists: tuple[OpenList, ...] = ()  # likewise, for open lists that were answered in secret
    withheld: tuple[Withheld, ...] = ()
    believed: Believed = Believed()
    heard: tuple[Number, ...] = ()  # the hidden foes whose whole sheet the MC has said aloud, by id
    night: int = Field(default=1, ge=1, le=10**9)
    scene: int = Field(default=1, ge=1, le=10**9)
    clocks: tuple[Clock, ...] = Field(default=(), max_length=MAX_CLOCKS)
    links: tuple[Link, ...] = Field(default=(), max_length=MAX_LINKS)
    lists: tuple[OpenList, ...] = Field(default=(), max_length=MAX_LISTS)
    boundaries: tuple[Boundary, ...] = Field(default=(), max_length=MAX_BOUNDARIES)
    offers: tuple[Offer, ...] = ()
    questions: tuple[Question, ...] = ()
    rolls: tuple[Roll, ...] = ()  # this scene's latest for each character, oldest first
    gathering: Gathering | None = None
    fight: Fight | None = None
    dice: Literal["auto", "table"] | None = None  # said at the table, over the config
    sample_offered: bool = True
    serial: Number = 0  # the last id given to an action or a sheet
    list_serial: int = Field(default=0, ge=0, le=10**15)
    trail: Trail | None = None

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        names = {sheet.name for sheet in self.sheets}
        if len({name.casefold() for name in names}) < len(self.sheets):
            raise ValueError("two characters have the same name")
        held: list[Roll | OpenList | Offer | Link] = [*self.rolls, *self.lists, *self.offers, *self.links]
        if strangers := {*(each.character for each in held), *(link.target for link in self.links)} - names:
            raise ValueError(f"a roll, list or link belongs to {min(strangers)}, who has no sheet")
        return self

    def saved(self) -> bytes:
        """As JSON. What is at its default is left out, so each default is a part of the format."""
        rest = self.model_dump_json(exclude_defaults=True)[1:]
        return f'{{"format":2{"," if rest != "}" else ""}{rest}'.encode()

    def of_kind(self, kind: Kind) -> tuple[Sheet, ...]:
        return tuple(sheet for sheet in self.sheets if sheet.kind == kind)

    @property
    def characters(self) -> tuple[Sheet, ...]:
        return self.of_kind("character")

    def find(self, name: str | None) -> Sheet | None:
        return next((sheet for sheet in self.sheets if sheet.name == name), None)

    def sheet(self, name: str | None) -> Sheet:
        if sheet := self.find(name):
            return sheet
        raise Refusal(f"There is no character called {name}.")

    def latest_roll(self, name: str | None) -> Roll | None:
        return next((roll for roll in reversed(self.rolls) if roll.character == name), None)

    def roll(self, roll_id: int | None) -> Roll | None:
        return next((roll for roll in self.rolls if roll.id == roll_id), None)

    def next_list(self, secret: bool) -> int:
        """The id for a new list. Secret ones fill the gaps between open ones, so no id tells of them."""
        return self.list_serial + 1 if secret else (self.list_serial // _LIST_STRIDE + 1) * _LIST_STRIDE

    def with_sheet(self, sheet: Sheet) -> Self:
        return self.but(sheets=tuple(sheet if old.name == sheet.name else old for old in self.sheets))

    def without(self, *names: str) -> Self:
        """Without these sheets, or anything that is theirs."""

        def others(parts: tuple[Any, ...]) -> tuple[Any, ...]:
            return tuple(each for each in parts if each.character not in names)

        gathering = self.gathering and self.gathering.but(totals=others(self.gathering.totals))
        return self.but(
            sheets=tuple(sheet for sheet in self.sheets if sheet.name not in names),
            veiled=tuple(sheet for sheet in self.veiled if sheet.name not in names),
            withheld=tuple(each for each in self.withheld if each.after.name not in names),
            lists=others(self.lists),
            veiled_lists=others(self.veiled_lists),
            offers=others(self.offers),
            rolls=others(self.rolls),
            links=tuple(link for link in others(self.links) if link.target not in names),
            questions=tuple(each for each in self.questions if each.command.character not in names),
            fight=self.fight and self.fight.without(*names),
            gathering=gathering if gathering and gathering.totals else None,
            trail=None,
        )


def renamed(part: Part, old: str, new: str) -> Part:
    """A game, or any part of one, as if a sheet had always had its new name."""
    if isinstance(part, tuple):
        return tuple(renamed(each, old, new) for each in part)  # type: ignore[return-value]
    if not isinstance(part, BaseModel):
        return part
    naming = ("name",) if isinstance(part, Sheet) else WHO
    fields = {k: new if k in naming and v == old else renamed(v, old, new) for k, v in vars(part).items()}
    return part.model_copy(update={key: value for key, value in fields.items() if value != vars(part)[key]})
