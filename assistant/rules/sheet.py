"""A character's sheet: who they are, and the tracks that play changes."""

import re
import unicodedata
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator, model_validator

Resonance = Literal["choleric", "phlegmatic", "melancholic", "sanguine"]
Stat = Literal["blood", "shadow", "resolve", "demeanor", "wits"]
Edge = Literal["advantage", "disadvantage"]
Tier = Literal["miss", "partial", "full", "advanced"]
Span = Literal["scene", "night"]

RESONANCES: tuple[Resonance, ...] = get_args(Resonance)
STATS: tuple[Stat, ...] = get_args(Stat)
TIERS: tuple[Tier, ...] = get_args(Tier)
HARMS = ("superficial", "aggravated")
# On a track, a resonance stands for its surges.
TRACKS = ("hunger", "humanity", "stains", "xp", *HARMS, *RESONANCES)
OPPOSED = {
    "choleric": "phlegmatic",
    "phlegmatic": "choleric",
    "melancholic": "sanguine",
    "sanguine": "melancholic",
}
PREDATORS: dict[str, Stat | None] = {
    **dict.fromkeys(("alleycat", "farmer", "organovore"), "blood"),
    **dict.fromkeys(("bagger", "blood leech", "roadside killer", "sandman", "trapdoor"), "shadow"),
    **dict.fromkeys(("cleaver", "consensualist", "extortionist", "osiris"), "demeanor"),
    **dict.fromkeys(("scene queen", "siren", "tithe collector"), "demeanor"),
    **dict.fromkeys(("grim reaper", "pursuer", "tourist hunter"), "wits"),
    "graverobber": "resolve",
    "montero": None,  # cannot Hunt
}

MAX_HUNGER = 5
MAX_SURGES = 5
MAX_HUMANITY = 10
MAX_STAINS = 20  # they pile up only once Humanity is gone
MAX_XP = 10
MAX_SCORE = 10
MAX_BOXES = 20
MAX_NAME = 60
MAX_TEXT = 200
MAX_ITEMS = 200  # of each kind on one sheet: conditions, resources, bonuses


def _tidy(text: str) -> str:
    """One line with no control characters, so that it is safe on any terminal."""
    kept = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def _sayable(text: str) -> str:
    if not any(c.isalnum() for c in text):
        raise ValueError("needs at least one letter or digit")
    return _tidy(text)


def move_id(name: str) -> str:
    """`Dirty Your Claws` as `dirty_your_claws`."""
    return "_".join(re.findall(r"[^\W_]+", name.casefold()))


Name = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(_sayable)]
Text = Annotated[str, Field(max_length=MAX_TEXT), AfterValidator(_sayable)]
MoveId = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(move_id)]
Score = Annotated[int, Field(ge=-MAX_SCORE, le=MAX_SCORE)]
Surge = Annotated[int, Field(ge=0, le=MAX_SURGES)]


class Value(BaseModel):
    """Immutable, so that any earlier state can be kept and restored as it is."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class _Numbers(Value):
    def __getitem__(self, name: str) -> int:
        return int(getattr(self, name))


class Resonances(_Numbers):
    choleric: Score = 0
    phlegmatic: Score = 0
    melancholic: Score = 0
    sanguine: Score = 0


class Surges(_Numbers):
    choleric: Surge = 0
    phlegmatic: Surge = 0
    melancholic: Surge = 0
    sanguine: Surge = 0


class Stats(_Numbers):
    blood: Score = 0
    shadow: Score = 0
    resolve: Score = 0
    demeanor: Score = 0
    wits: Score = 0


class Harm(_Numbers):
    superficial: int = Field(default=0, ge=0, le=MAX_BOXES)
    aggravated: int = Field(default=0, ge=0, le=MAX_BOXES)

    @property
    def total(self) -> int:
        return self.superficial + self.aggravated


class Bonus(Value):
    """A number or an edge, forward unless it is ongoing."""

    amount: int = Field(default=0, ge=-20, le=20)
    edge: Edge | None = None
    ongoing: bool = False
    only: MoveId | None = None  # a move, stat or resonance
    lasts: Span | None = None
    source: Text | None = None
    condition: bool = False  # then it goes when the condition named by `source` does
    roll: int | None = None


class Hold(Value):
    """Hold from one roll. What it buys is in that move's outcome at that tier."""

    move: MoveId
    tier: Tier
    amount: int = Field(ge=1, le=20)
    roll: int | None = None
    secret: bool = False


class Tracks(Value):
    """Everything that an outcome can change, and so everything that taking one back restores."""

    hunger: int = Field(default=1, ge=0, le=MAX_HUNGER)
    humanity: int = Field(default=7, ge=0, le=MAX_HUMANITY)
    stains: int = Field(default=0, ge=0, le=MAX_STAINS)
    xp: int = Field(default=0, ge=0, le=MAX_XP)
    surges: Surges = Surges()
    harm: Harm = Harm()
    frenzy: bool = False
    blush: bool = False
    alleviate: tuple[Resonance, ...] = ()  # over-surged, and waiting for Alleviate
    conditions: tuple[Text, ...] = Field(default=(), max_length=MAX_ITEMS)
    crossed: tuple[Text, ...] = Field(default=(), max_length=MAX_ITEMS)  # resources that are crossed out
    bonuses: tuple[Bonus, ...] = Field(default=(), max_length=MAX_ITEMS)
    holds: tuple[Hold, ...] = Field(default=(), max_length=MAX_ITEMS)
    immunities: tuple[Text, ...] = Field(default=(), max_length=MAX_ITEMS)
    used_this_scene: tuple[MoveId, ...] = ()  # once-a-scene moves


class Profile(Value):
    name: Name
    aliases: tuple[Name, ...] = Field(default=(), max_length=20)
    sounds_like: Annotated[str, Field(max_length=MAX_TEXT), AfterValidator(_tidy)] | None = None
    pronouns: Name = "they"
    predator: str | None = None
    resonances: Resonances = Resonances()
    stats: Stats = Stats()
    advanced: tuple[MoveId, ...] = Field(default=(), max_length=MAX_ITEMS)
    resources: tuple[Text, ...] = Field(default=(), max_length=MAX_ITEMS)
    harm_boxes: int = Field(default=6, ge=1, le=MAX_BOXES)

    @field_validator("predator")
    @classmethod
    def _known_predator(cls, given: str | None) -> str | None:
        letters = move_id(given or "").replace("_", "")
        if letters in ("", "none"):
            return None
        for known in PREDATORS:
            if known.replace(" ", "") == letters:
                return known
        raise ValueError(f"is not a Predator Type; use one of {', '.join(sorted(PREDATORS))}")


class Character(Tracks, Profile):
    @model_validator(mode="after")
    def _harm_fits(self) -> Self:
        if self.harm.total > self.harm_boxes:
            raise ValueError(f"{self.harm.total} Harm does not fit {self.harm_boxes} boxes; raise harm_boxes")
        return self

    @property
    def tracks(self) -> Tracks:
        return Tracks.model_construct(**{name: getattr(self, name) for name in Tracks.model_fields})

    @property
    def over_surged(self) -> tuple[Resonance, ...]:
        """What can be Alleviated. A sheet may be imported with a full track, which triggered nothing here."""
        full = (name for name in RESONANCES if self.surges[name] == MAX_SURGES)
        return tuple(dict.fromkeys((*self.alleviate, *full)))

    def with_tracks(self, tracks: Tracks) -> Self:
        return self.but(**dict(tracks))

    def without_secrets(self) -> Self:
        return self.but(holds=tuple(hold for hold in self.holds if not hold.secret))

    def score(self, name: str) -> int:
        return self.resonances[name] if name in RESONANCES else self.stats[name]
