"""A game as format 1 has it. What is at its default was left out, so each default is a part of the format."""

from typing import Annotated, Any, Literal

from pydantic import Field

from assistant.first_release.move_keys import Tier
from assistant.rules.game import MAX_CLOCKS, MAX_LISTS, Clock, Dice, Term
from assistant.rules.sheet import Bonus, Hold, Number
from assistant.values import Chooser, Edge, Key, Text, Value

Resonance = Literal["choleric", "phlegmatic", "melancholic", "sanguine"]
Stat = Literal["blood", "shadow", "resolve", "demeanor", "wits"]
Level = Annotated[int, Field(ge=0, le=20)]
Count = Annotated[int, Field(ge=1, le=10**9)]


class Tracks(Value):
    """All of a sheet that an outcome could change."""

    hunger: Level = 1
    humanity: Level = 7
    stains: Level = 0
    xp: Level = 0
    surges: dict[Resonance, Level] = Field(default={})
    harm: dict[Literal["superficial", "aggravated"], Level] = Field(default={})
    frenzy: bool = False
    blush: bool = False
    alleviate: tuple[Resonance, ...] = ()
    conditions: tuple[Text, ...] = ()
    crossed: tuple[Text, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    holds: tuple[Hold, ...] = ()
    immunities: tuple[Text, ...] = ()
    used_this_scene: tuple[Key, ...] = ()


class Character(Tracks):
    name: str
    aliases: tuple[str, ...] = ()
    sounds_like: str | None = None
    pronouns: str = "they"
    predator: str | None = None
    resonances: dict[str, int] = Field(default={})
    stats: dict[str, int] = Field(default={})
    advanced: tuple[str, ...] = ()
    resources: tuple[str, ...] = ()
    harm_boxes: int = 6


class Change(Value):
    """One step in a roller's tracks."""

    do: str
    what: str = ""
    amount: Number = 0
    bonus: Bonus | None = None
    hold: Hold | None = None
    cause: Number | None = None  # the roll that it is a part of


class Call(Value):
    character: Text
    move: Text | None = None
    resonance: Resonance | None = None
    stat: Stat | None = None
    approach: Text | None = None
    plus: Number = 0
    advantage: bool = False
    disadvantage: bool = False
    rousing: bool = False
    resource: str | None = None
    secret: bool = False
    vessel: Literal["person", "animal", "bag"] = "person"
    weapon: Number | None = None
    against: str | None = None
    human: bool = False
    target: Text | None = None
    hinder: bool = False


class Aid(Term):
    roll: Number
    xp: str = "never"


class Roll(Value):
    id: Number
    call: Call
    dice: Dice
    stat: Stat | None = None
    resonance: Resonance | None = None
    edge: Edge | None = None
    parts: tuple[Term, ...] = ()
    aids: tuple[Aid, ...] = ()
    can_advance: bool = False
    ruled: Tier | None = None
    amends: Number | None = None
    used: bool = False
    before: Tracks
    steps: tuple[Change, ...] = Field(default=(), max_length=200)  # all that has changed those tracks since


class OpenList(Value):
    id: int = Field(ge=0, le=10**15)
    roll: Number
    call: Call
    tier: Tier
    name: str
    chooser: Chooser
    pick: int = Field(ge=0, le=9)
    picked: tuple[Number, ...] = ()
    owes_harm: bool = False


class Offer(Value):
    character: str
    roll: Number
    when: Literal["follow_up", "act_on_answers", "next_ally"]
    bonus: Bonus
    secret: bool = False
    taken_by: Number | None = None


class Question(Value):
    intent: str
    slots: dict[str, Any]
    wants: str
    prompt: str
    seat: str | None = None
    rivals: tuple[dict[str, Any], ...] = ()
    fresh: bool = True


class Game(Value):
    characters: tuple[Character, ...] = ()
    night: Count = 1
    scene: Count = 1
    clocks: tuple[Clock, ...] = Field(default=(), max_length=MAX_CLOCKS)
    lists: tuple[OpenList, ...] = Field(default=(), max_length=MAX_LISTS)
    offers: tuple[Offer, ...] = ()
    rolls: tuple[Roll, ...] = ()
    dice: Literal["auto", "table"] | None = None
    sample: Literal["offered", "playing", "no"] = "offered"
    roll_serial: Number = 0
    list_serial: int = Field(default=0, ge=0, le=10**15)
    # Kept outside the game then, and put here by the upgrade.
    questions: tuple[Question, ...] = ()
    fed: tuple[str, ...] = ()
