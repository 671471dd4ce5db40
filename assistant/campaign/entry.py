"""What the journal holds for each command."""

from dataclasses import dataclass, field
from typing import Any, Literal

Kind = Literal["record", "undo", "redo"]


@dataclass(frozen=True)
class Entry:
    """A command that changed the game. The journal fills in `id` and what follows it."""

    heard: str = ""
    text: str = ""
    summary: str = ""
    secret: bool = False
    seat: str | None = None
    key: str | None = None
    data: dict[str, Any] = field(default_factory=dict)
    id: int = 0
    time: float = 0.0  # seconds since 1970
    night: int = 0
    scene: int = 0


@dataclass(frozen=True)
class Write:
    """One change to the file: an entry was recorded, taken back or put back."""

    revision: int
    kind: Kind
    entry: Entry
