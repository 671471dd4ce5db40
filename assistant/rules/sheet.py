"""A sheet: a character's, an NPC's or the group's. The pack says what its scores, tracks and tags are."""

from typing import Annotated

from pydantic import AfterValidator, Field

from assistant.values import MAX_TEXT, Edge, Key, Kind, Name, Reports, Span, Text, Tier, Value, tidy

MAX_ITEMS = 200  # of each kind on one sheet
MAX_ALIASES = 20
MAX_BONUS = 20
ON = "on"  # the one item of a flag that is set

Number = Annotated[int, Field(ge=-(10**9), le=10**9)]


class Bonus(Value):
    """A number or an edge, forward unless it is ongoing."""

    amount: int = Field(default=0, ge=-MAX_BONUS, le=MAX_BONUS)
    edge: Edge | None = None
    ongoing: bool = False
    uses: int = Field(default=1, ge=1, le=20)  # the rolls that a forward bonus is good for
    only: Key | tuple[Key, ...] | None = None  # moves, kinds of move, or scores
    when: Text | None = None  # the fiction that it hangs on, which makes it an offer
    target: Name | None = None  # it counts on any roll at this target, and on none at another
    lasts: Span | None = None
    source: Text | None = None
    condition: bool = False  # then it goes when the tag named by `source` does
    roll: Number | None = None


class Hold(Value):
    """Hold from one roll. What it buys is in that move's outcome at that tier."""

    move: Key
    tier: Tier
    amount: int = Field(ge=1, le=20)
    roll: Number | None = None
    secret: bool = False


class Sheet(Value):
    name: Name
    id: Number = 0  # stays the same whatever the name
    kind: Kind = "character"
    aliases: tuple[Name, ...] = Field(default=(), max_length=MAX_ALIASES)
    sounds_like: Annotated[str, Field(max_length=MAX_TEXT), AfterValidator(tidy)] | None = None
    pronouns: Name = "they"
    player: Name | None = None  # it answers to this name too
    reports: Reports | None = None  # what its player has said that their numbers are
    sample: bool = False  # it came with the pack, and leaves when the table brings its own
    hidden: bool = False  # an NPC whom the players do not see
    scores: dict[str, Number] = Field(default={})
    tracks: dict[str, Number] = Field(default={})  # only those that have been set
    tags: dict[str, Annotated[tuple[Text, ...], Field(max_length=MAX_ITEMS)]] = Field(default={})
    remarks: dict[Text, Text] = Field(default={}, max_length=MAX_ITEMS)  # by the item that each goes with
    bonuses: tuple[Bonus, ...] = Field(default=(), max_length=MAX_ITEMS)
    holds: tuple[Hold, ...] = Field(default=(), max_length=MAX_ITEMS)

    def score(self, name: str) -> int:
        return self.scores.get(name, 0)

    def tagged(self, tag: str | None) -> tuple[str, ...]:
        return self.tags.get(tag or "", ())

    def with_tag(self, tag: str, items: tuple[str, ...]) -> "Sheet":
        return self.but(tags={key: each for key, each in (self.tags | {tag: items}).items() if each})
