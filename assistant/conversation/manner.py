"""How much the voice says, and the hints that it has given. They outlast a restart, and are outside undo."""

from dataclasses import dataclass
from typing import Self

from assistant.campaign import Campaign
from assistant.wording.lines import Say

_SETTING = "answers"


@dataclass(frozen=True)
class Manner:
    say: Say = "short"
    night: int = 1
    hints: frozenset[str] = frozenset()  # given on that night

    @classmethod
    def load(cls, campaign: Campaign, night: int) -> Self:
        saved = campaign.setting(_SETTING, {})
        return cls(
            saved.get("say", "short"), night, frozenset(saved["hints"] if saved.get("night") == night else ())
        )

    def save(self, campaign: Campaign) -> None:
        campaign.set_setting(_SETTING, {"say": self.say, "night": self.night, "hints": sorted(self.hints)})
