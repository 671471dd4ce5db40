"""The whole state of a game: the snapshot that undo restores. Its size does not grow with play."""

from typing import Literal, Self

from pydantic import Field, model_validator

from assistant.errors import AssistantError
from assistant.rules.sheet import (
    RESONANCES,
    TRACKS,
    Bonus,
    Character,
    Edge,
    Hold,
    Name,
    Resonance,
    Stat,
    Tier,
    Tracks,
    Value,
)
from assistant.rules.switches import DiceMode

Chooser = Literal["player", "mc"]

MAX_CHARACTERS = 500
MAX_CLOCKS = 100
MAX_SEGMENTS = 24
MAX_LISTS = 100


class Refusal(AssistantError):
    """Understood, but against the rules. Nothing changes."""


class Missing(Exception):
    """The rules need one more thing before they can go on. The message is the question to ask."""

    def __init__(self, what: str, question: str) -> None:
        super().__init__(question)
        self.what = what


class Change(Value):
    """One step in a character's tracks, kept so that it can be replayed when an earlier roll is redone."""

    do: Literal[
        "add", "set", "surge", "alleviate", "frenzy", "blush", "bonus", "clear", "spend_forward",
        "hold", "spend_hold", "lose_hold", "condition", "lose_condition", "immunity", "use",
        "cross", "restore",
    ]  # fmt: skip
    what: str = ""
    amount: int = 0
    bonus: Bonus | None = None
    hold: Hold | None = None
    cause: int | None = None  # the roll that it is part of

    @model_validator(mode="after")
    def _names_a_track(self) -> Self:
        tracks = RESONANCES if self.do == "surge" else TRACKS
        if self.do in ("add", "set", "surge") and self.what not in tracks:
            raise ValueError(f'"{self.what}" is not a track')
        return self


class Call(Value):
    """What was asked for: everything about a roll that a correction can replace."""

    character: str
    move: str | None = None
    resonance: Resonance | None = None
    stat: Stat | None = None
    approach: str | None = None
    plus: int = 0
    advantage: bool = False
    disadvantage: bool = False
    rousing: bool = False
    resource: str | None = None  # crossed out for this roll
    secret: bool = False
    vessel: Literal["person", "animal", "bag"] = "person"
    weapon: int | None = None
    against: str | None = None  # what Stay Chill resists
    human: bool = False  # an ordinary human activity, for Blush of Life
    target: str | None = None
    hinder: bool = False


class Part(Value):
    """One named term of a total."""

    label: str
    amount: int


class Aid(Value):
    """What one Help or Hinder did to a roll."""

    roll: int
    label: str
    amount: int
    xp: Literal["never", "if_saved", "always"] = "never"


class Dice(Value):
    faces: tuple[int, ...] = ()  # empty when only the sum was given
    kept: tuple[int, ...] = ()
    sum: int = Field(ge=1, le=12)
    real: bool = False  # thrown at the table


class Roll(Value):
    """A 2d6 roll, with the roller's tracks before it and every step in them since.

    That trail is how an outcome is taken back whole: restore `before`, apply the new outcome, and replay
    the steps that had another cause. No rule needs an inverse, and clamped tracks come out exact.
    """

    id: int
    call: Call
    dice: Dice
    stat: Stat | None = None  # the stat and resonance that were in fact used
    resonance: Resonance | None = None
    edge: Edge | None = None
    parts: tuple[Part, ...] = ()
    aids: tuple[Aid, ...] = ()
    can_advance: bool = False
    ruled: Tier | None = None  # the MC's word, over the total
    amends: int | None = None  # the roll that this one helps or hinders
    used: bool = False  # a list, Hold or bonus that it gave has been used
    before: Tracks
    steps: tuple[Change, ...] = ()

    @property
    def modifier(self) -> int:
        return sum(part.amount for part in self.parts) + sum(aid.amount for aid in self.aids)

    @property
    def total(self) -> int:
        return self.dice.sum + self.modifier

    @property
    def tier(self) -> Tier:
        return self.ruled or tier_of(self.dice.sum, self.modifier, self.can_advance)

    @property
    def messy(self) -> Literal["critical", "failure"] | None:
        if self.tier == "miss":
            return "failure" if self.dice.sum == 2 else None
        return "critical" if self.dice.sum == 12 else None


def tier_of(kept: int, modifier: int, can_advance: bool) -> Tier:
    """Double ones always miss and double sixes always hit, whatever is added."""
    total = kept + modifier
    if kept == 2 or (total <= 6 and kept != 12):
        return "miss"
    if total <= 9:
        return "partial"
    return "advanced" if total >= 12 and can_advance else "full"


class OpenList(Value):
    """A list that waits for its chooser."""

    id: int
    roll: int
    call: Call  # `call.move` is the move whose list this is
    tier: Tier
    name: str
    chooser: Chooser
    pick: int = Field(ge=0, le=9)  # picks still to make
    picked: tuple[int, ...] = ()
    owes_harm: bool = False  # a pick waits to be told how much


class Offer(Value):
    """A bonus that waits on the fiction."""

    character: str
    roll: int
    when: Literal["follow_up", "act_on_answers", "next_ally"]
    bonus: Bonus
    secret: bool = False
    taken_by: int | None = None  # the ally's roll, which gives it back if it is corrected


class Clock(Value):
    name: Name
    segments: int = Field(ge=1, le=MAX_SEGMENTS)
    filled: int = Field(default=0, ge=0, le=MAX_SEGMENTS)


class Game(Value):
    characters: tuple[Character, ...] = Field(default=(), max_length=MAX_CHARACTERS)
    night: int = Field(default=1, ge=1)
    scene: int = Field(default=1, ge=1)
    clocks: tuple[Clock, ...] = Field(default=(), max_length=MAX_CLOCKS)
    lists: tuple[OpenList, ...] = Field(default=(), max_length=MAX_LISTS)
    offers: tuple[Offer, ...] = ()
    rolls: tuple[Roll, ...] = ()  # this scene's latest for each character, oldest first
    dice: DiceMode | None = None  # said at the table, over the config
    sample: Literal["offered", "playing", "no"] = "offered"
    roll_serial: int = 0  # the last ids given out
    list_serial: int = 0

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        names = [character.name for character in self.characters]
        if len({name.casefold() for name in names}) < len(names):
            raise ValueError("two characters have the same name")
        owners = [each.call.character for each in self.rolls] + [each.call.character for each in self.lists]
        if strangers := {*owners, *(offer.character for offer in self.offers)} - set(names):
            raise ValueError(f"a roll or list belongs to {min(strangers)}, who is not among the characters")
        return self

    def character(self, name: str) -> Character:
        for character in self.characters:
            if character.name == name:
                return character
        raise Refusal(f"There is no character called {name}.")

    def latest_roll(self, name: str) -> Roll | None:
        return next((roll for roll in reversed(self.rolls) if roll.call.character == name), None)

    def roll(self, roll_id: int | None) -> Roll | None:
        return next((roll for roll in self.rolls if roll.id == roll_id), None)

    def with_sheet(self, sheet: Character) -> Self:
        return self.but(characters=tuple(sheet if c.name == sheet.name else c for c in self.characters))

    def with_roll(self, roll: Roll) -> Self:
        return self.but(rolls=tuple(roll if each.id == roll.id else each for each in self.rolls))

    def with_character(self, sheet: Character) -> Self:
        """Add the user's own character, or replace the sheet of that name. The sample coterie leaves."""
        game = self
        if self.sample == "playing":
            game = self.but(characters=(), lists=(), offers=(), rolls=())
        game = game.but(sample="no")
        for old in game.characters:
            if old.name.casefold() == sheet.name.casefold():
                # The old sheet's rolls can no longer be taken back: their trail does not lead here.
                return game.without_rolls(old.name).renamed(old.name, sheet.name).with_sheet(sheet)
        if len(game.characters) >= MAX_CHARACTERS:
            raise Refusal(f"A campaign holds at most {MAX_CHARACTERS} characters. Remove one first.")
        return game.but(characters=(*game.characters, sheet))

    def with_used(self, roll_id: int | None) -> Self:
        roll = self.roll(roll_id)
        return self.with_roll(roll.but(used=True)) if roll else self

    def without_rolls(self, name: str) -> Self:
        return self.but(rolls=tuple(roll for roll in self.rolls if roll.call.character != name))

    def without(self, name: str) -> Self:
        return self.without_rolls(name).but(
            characters=tuple(c for c in self.characters if c.name != name),
            lists=tuple(each for each in self.lists if each.call.character != name),
            offers=tuple(offer for offer in self.offers if offer.character != name),
            sample="no" if self.sample == "offered" else self.sample,
        )

    def renamed(self, old: str, new: str) -> Self:
        def swap(name: str | None) -> str | None:
            return new if name == old else name

        def recall(call: Call) -> Call:
            return call.but(character=swap(call.character), target=swap(call.target))

        return self.but(
            characters=tuple(c.but(name=swap(c.name)) for c in self.characters),
            lists=tuple(each.but(call=recall(each.call)) for each in self.lists),
            rolls=tuple(roll.but(call=recall(roll.call)) for roll in self.rolls),
            offers=tuple(offer.but(character=swap(offer.character)) for offer in self.offers),
        )
