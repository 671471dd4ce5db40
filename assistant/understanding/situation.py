"""What a sentence may take for granted: who was just spoken of, what was just done, and what is on offer."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

LATELY = 30.0  # seconds for which a pronoun can stand for someone


class Offer(NamedTuple):
    """An option of an open list, or a question that can be bought."""

    value: Any
    wordings: tuple[str, ...]
    owner: str = ""  # the character whose roll opened it


class Done(NamedTuple):
    """A command that was carried out."""

    name: str
    slots: dict[str, Any]


@dataclass(frozen=True)
class Situation:
    pronouns: dict[str, str] = field(default_factory=dict)  # "he", "she" or "they", by name
    everyone: tuple[str, ...] = ()
    foes: frozenset[str] = frozenset()
    recent: tuple[str, ...] = ()  # the characters of the last half minute
    last: Done | None = None
    age: float = LATELY  # of the last change, in seconds
    moved: frozenset[tuple[str, str, int]] = frozenset()  # by that change: whose, which track, and how far
    lists: tuple[tuple[Offer, ...], ...] = ()  # in turn
    questions: tuple[Offer, ...] = ()
    rolling: dict[str, dict[str, Any]] = field(default_factory=dict)  # the rolls whose dice we asked for
    asks_who: bool = False  # we have just asked whom a command is for
    real_dice: bool = False  # the table throws its own
    amending: frozenset[str] = frozenset()  # the moves that change another's roll
    learnt: dict[str, frozenset[str]] = field(default_factory=dict)  # each character's own moves
    scene: tuple[int, int] = (1, 1)  # with its night
    addressee: str | None = None  # whom the MC's "you" means

    def called(self, pronoun: str, names: Iterable[str]) -> list[str]:
        """Those of some characters whom a pronoun fits."""
        return [name for name in dict.fromkeys(names) if self.pronouns.get(name, "they") == pronoun]
