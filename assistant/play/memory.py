"""What the conversation remembers outside undo. It is kept in the campaign, so it survives a restart."""

from dataclasses import asdict, dataclass, field
from typing import Any, Self

from assistant.campaign import Campaign

_SETTING = "conversation"


@dataclass(frozen=True)
class Question:
    """A command that waits for one more part. Nothing has been charged for it."""

    intent: str
    slots: dict[str, Any]
    wants: str
    prompt: str
    seat: str | None = None
    rivals: list[dict[str, Any]] = field(default_factory=list)  # of a near tie: label, intent and slots
    fresh: bool = True  # nothing has happened since it was asked


@dataclass
class Memory:
    questions: list[Question] = field(default_factory=list)
    heard: set[str] = field(default_factory=set)  # the options read in full on `night`
    night: int = 1
    brief: bool = False
    just_heard: set[str] = field(default_factory=set)  # those of them that the last change read

    @classmethod
    def load(cls, campaign: Campaign, night: int) -> Self:
        saved = campaign.setting(_SETTING, {})
        heard = set(saved.get("heard", ())) if saved.get("night") == night else set()
        questions = [Question(**question) for question in saved.get("questions", ())]
        return cls(questions, heard, night, saved.get("brief", False), set(saved.get("just_heard", ())))

    def save(self, campaign: Campaign) -> None:
        campaign.set_setting(
            _SETTING, asdict(self) | {"heard": sorted(self.heard), "just_heard": sorted(self.just_heard)}
        )

    def questions_for(self, seat: str | None) -> list[Question]:
        """A seat's own questions, oldest first. Dice may come from the MC or from their roller."""
        return [
            question
            for question in self.questions
            if question.seat == seat
            or (
                question.wants == "dice"
                and seat in (None, question.slots.get("character"))
                and not question.slots.get("secret")
            )
        ]
