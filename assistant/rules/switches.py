"""The rulings that a table may change, under `[rules]` in the config."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

DiceMode = Literal["auto", "table"]


class Rules(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    modifier: Literal["either", "resonance", "stat", "both"] = "either"
    advanced: Literal["sheet", "always"] = "sheet"
    dice: DiceMode = "auto"
    blood_pool: int = Field(default=4, ge=0, le=10)
    hunger_penalties: bool = False
    house: Path | None = None
