"""What happened in a step. Replies are worded from these alone."""

from typing import Literal, NamedTuple

from assistant.rules.command import Command
from assistant.rules.game import Aid, Dice, Offer, OpenList, Question, Roll, Source
from assistant.rules.sheet import Hold, Sheet
from assistant.values import Edge, Tier

# How much the voice must be saying for a line to be in it. The screen has them all.
Weight = Literal["total", "short", "hint", "colour", "aside"]
MINOR, TELLING, GRAVE = 1, 2, 4  # a note is between the last two


class Began(NamedTuple):
    """A command, as it was in the end understood. The events up to the next are its own."""

    command: Command
    action: int | None = None  # none while it only waits for an answer


class Said(NamedTuple):
    text: str
    weight: Weight = "short"
    short: str | None = None  # for the voice, if it can be put in fewer words
    last: bool = False  # it follows the changes to the sheets
    notable: int = 0  # how much it matters to the story of the night, up to GRAVE
    story: str | None = None  # the part of it that does
    hint: str | None = None  # names a hint, which is spoken once a night
    about: str | None = None  # the sheet whose figures it gives


class Rolled(NamedTuple):
    roll: Roll
    title: str
    was: Tier | None = None  # its tier before it was helped or hindered


class Checked(NamedTuple):
    character: str
    title: str
    dice: Dice
    edge: Edge | None
    result: str


class Changed(NamedTuple):
    """A sheet before and after the step."""

    before: Sheet
    after: Sheet


class Marked(NamedTuple):
    """A track was added to or taken from, whether or not that moved it."""

    character: str
    track: str


class Held(NamedTuple):
    character: str
    hold: Hold


class Offered(NamedTuple):
    offer: Offer


class Waiting(NamedTuple):
    """The lists that the step opened or left open, in turn, each with its options' numbers."""

    waiting: OpenList
    options: tuple["Choice", ...]


class Choice(NamedTuple):
    number: int | None  # none for one that is picked by its words
    label: str
    text: str


class Asked(NamedTuple):
    question: Question


class Retaken(NamedTuple):
    """Earlier outcomes no longer stand, so what goes from a sheet was never there."""

    heading: str
    replaced: tuple[int, ...] = ()


class Anew(NamedTuple):
    """All that a corrected line has changed. The history has this in place of its first telling."""

    changes: tuple[Changed, ...]


# The rest are for the step's own records, and are not worded.


class Thrown(NamedTuple):
    key: str
    dice: Dice


class Gave(NamedTuple):
    source: Source


class Aided(NamedTuple):
    roll: int
    aid: Aid


class Revealed(NamedTuple):
    foe: int


class Hid(NamedTuple):
    """An open action has been made secret."""

    action: int


class Follows(NamedTuple):
    """A command that comes next, as an action of its own."""

    command: Command


Event = (
    Began | Said | Rolled | Checked | Changed | Marked | Held | Offered | Waiting | Asked | Retaken
    | Anew | Thrown | Gave | Aided | Revealed | Hid | Follows
)  # fmt: skip
