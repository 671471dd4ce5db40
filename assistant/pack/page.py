"""How a pack's game looks on the table page, and what can be tapped there. All of it is optional."""

from typing import Literal

from pydantic import Field

from assistant.pack.formulas import Formula, Wording
from assistant.pack.moves import Fact
from assistant.values import Key, Kind, Name, Value

Colour = Literal["red", "orange", "gold", "teal", "blue", "pink"]


class Look(Value):
    """Of a track, a group of tracks, a score or a tag."""

    label: Wording = ""  # for a tag, of one `item`
    colour: Colour | None = None  # a red tag is an alarm
    shape: Literal["number", "pips", "drops", "boxes"] = "number"
    of: Formula | None = None  # how many pips, if not the track's `most`
    size: Literal["large", "usual", "small"] = "usual"  # a small one is left off the MC's cards
    watched: Literal["falls", "rises"] | None = None  # the MC is shown when a player does that by hand


class Choice(Value):
    """One slot of a command. With nothing to choose among, it is a switch."""

    label: Wording
    condition: Formula | None = Field(default=None, alias="if")
    options: dict[Name, Fact] = Field(default={}, max_length=50)  # each label, and what it says
    among: Formula | None = None
    of: (
        Literal[
            "characters", "npcs", "people", "stats", "moves", "passives", "playbooks", "archetypes", "listed"
        ]
        | None
    ) = None
    fact: Key | None = None  # with `of = "moves"`: the values of this fact, and not the moves
    keep: Formula | None = None  # of each `item`, or each move's `facts`
    note: Wording = ""  # beside each move, such as its price; in a step, under each `item`
    opens: tuple[Name, ...] = Field(default=(), max_length=10)  # how typed words may begin, aloud
    typed: bool = False
    optional: bool = False  # for a button; every choice of a roll is


class Button(Value):
    """A command as a tap. Its key is its command's, unless it names another."""

    label: Wording
    command: Key | None = None
    on: tuple[Kind | Literal["table"], ...] = ("character",)
    edits: bool = False  # it stands with the sheet's steppers, not with the moves
    link: Key | None = None  # it stands beside each link of this kind,
    end: Literal["from", "to"] = "from"  # and is said by that end
    condition: Formula | None = Field(default=None, alias="if")
    said: dict[Key, Fact] = Field(default={}, max_length=20)
    choices: dict[Key, Choice] = Field(default={}, max_length=10)


class SetupStep(Button):
    """A step in making a sheet. Each choice's label is the question that asks for it."""

    repeats: bool = False  # for as long as its condition holds


class Page(Value):
    looks: dict[Key, Look] = Field(default={}, max_length=500)
    choices: dict[Key, Choice] = Field(default={}, max_length=50)  # what may be tapped with a roll
    buttons: dict[Key, Button] = Field(default={}, max_length=200)
    foe: dict[Key, Choice] = Field(default={}, max_length=10)  # what may be given with a new NPC
    steps: dict[Key, SetupStep] = Field(default={}, max_length=50)  # asked aloud too
