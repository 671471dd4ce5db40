"""One command's share of a line."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from assistant.understanding.natural.line import Found, Slots, merged
from assistant.understanding.natural.people import People


@dataclass(eq=False)
class Clause:
    """From word `start` up to word `end`. commands.yaml explains `form` and `needs`."""

    heart: Found
    lead: Found
    slots: Slots
    start: int
    end: int
    subject: People | None = None
    hailed: list[People] = field(default_factory=list)  # names that stand right beside it
    needs: str = ""
    unsure: bool = False
    score: float = 1.0  # the chance that it is meant, by the model

    @classmethod
    def of(cls, heart: Found, lead: Found) -> "Clause":
        slots = heart.slots | ({"again": True} if "again" in lead.slots else {})
        subject, needs = lead.slots.get("subject"), heart.slots.get("needs", "")
        return cls(heart, lead, slots, lead.start, heart.end, subject, needs=needs)

    @property
    def form(self) -> str:
        return str(self.heart.slots["form"])

    @property
    def is_roll(self) -> bool:
        return "roll" in self.heart.slots

    @property
    def tells(self) -> bool:
        """Whether it tells a move as a story, and so may only be one."""
        return "tells" in self.heart.slots

    @property
    def is_asked_for(self) -> bool:
        """Whether it is led up to by "I need", "can I get" or the like."""
        return bool(self.lead.slots.keys() & {"sure", "request"})

    def take(self, candidates: Iterable[Found]) -> bool:
        """Reach to the end of the first of these that does not contradict it."""
        for found in candidates:
            if found.end > self.end and (slots := merged(self.slots, found.slots)) is not None:
                self.slots, self.end = slots, found.end
                return True
        return False
