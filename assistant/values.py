"""The immutable values that packs and games are made of."""

import re
import unicodedata
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

Reports = Literal["total", "dice"]
Edge = Literal["advantage", "disadvantage"]
Tier = Literal["miss", "weak", "partial", "full", "advanced"]  # only a group's roll can be weak
Span = Literal["scene", "night"]
Kind = Literal["character", "npc", "group"]
Chooser = Literal["player", "mc"]

TIERS: tuple[Tier, ...] = get_args(Tier)
# What every sheet has, whatever its game.
SHEET_FIELDS = (
    *("name", "id", "aliases", "sounds_like", "pronouns", "player", "reports", "sample", "hidden"),
    *("bonuses", "holds"),
)
ROLL_TIERS: tuple[Tier, ...] = tuple(tier for tier in TIERS if tier != "weak")

MAX_NAME = 60
MAX_TEXT = 200


class Value(BaseModel):
    """Immutable, so that any earlier state can be kept and restored as it is."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


def tidy(text: str) -> str:
    """One line with no control characters, so that it is safe on any terminal."""
    if not text.isprintable():
        text = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    return " ".join(unicodedata.normalize("NFC", text).split())


def _sayable(text: str) -> str:
    if not any(c.isalnum() for c in text):
        raise ValueError("needs at least one letter or digit")
    return tidy(text)


def key_of(name: str) -> str:
    """`Take the Lead` as `take_the_lead`."""
    return "_".join(re.findall(r"[^\W_]+", name.casefold()))


Name = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(_sayable)]
Text = Annotated[str, Field(max_length=MAX_TEXT), AfterValidator(_sayable)]
Key = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(key_of)]
