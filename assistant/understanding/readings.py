"""What a text is understood to say."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, NamedTuple, Self, get_args

# When speech that fits a template counts; policy.py says what each class means.
Reach = Literal["open", "addressed", "answer", "listed", "tail", "typed"]
Group = Literal["", "some", "all"]
EVERY_REACH: frozenset[Reach] = frozenset(get_args(Reach))
SPOKEN = EVERY_REACH - {"typed"}


@dataclass(frozen=True, eq=False)
class Template:
    """Sentences that say one intent."""

    intent: str
    sentences: tuple[str, ...]
    reach: Reach
    slots: dict[str, Any]
    metadata: dict[str, Any]
    examples: tuple[str, ...]
    source: str = ""  # its file


@dataclass(frozen=True)
class Intent:
    """One meaning of a text. Two are equal when they would do the same thing."""

    name: str
    slots: dict[str, Any]
    template: Template = field(compare=False, repr=False)

    @classmethod
    def open(cls, name: str, slots: dict[str, Any]) -> Self:
        """One that no template gave, and that needs no wake word."""
        return cls(name, slots, _untemplated(name))

    @property
    def unfinished(self) -> bool:
        """Whether the speaker probably has more to say, as after a move with no score."""
        expected = self.template.metadata.get("expects", [])
        groups = expected if all(isinstance(each, list) for each in expected) else [expected]
        return any(self.slots.keys().isdisjoint(group) for group in groups)


@cache
def _untemplated(intent: str) -> Template:
    return Template(intent, (), "open", {}, {}, ())


class Cue(NamedTuple):
    """What some words do in the making of a roll. models/sentences/README.md lists the roles."""

    role: str
    slots: dict[str, Any] = {}  # noqa: RUF012 (the move and its additions, or the result; never changed)
    names: tuple[str, ...] = ()  # whose roll it is
    group: Group = ""  # it is for several, who are not named
    score: float = 1.0  # the chance that it has this role
    explicit: bool = True  # it speaks of rolling, and is not only a move or a number
    own: bool = False  # the speaker speaks of themselves

    @property
    def rolls(self) -> bool:
        """Whether it speaks of making a roll."""
        return self.role in ("call", "will", "ask", "maybe", "made")


@dataclass(frozen=True)
class Reading:
    """The best meaning of a text, if it has one."""

    intent: Intent | None = None
    rivals: tuple[Intent, ...] = ()  # nearly as likely, so worth a question
    unknown: str | None = None  # a name that is on no list, in a sentence that otherwise fits
    woke: bool = False  # the wake word was said
    wake_only: bool = False  # and nothing else was
    more: tuple[Intent, ...] = ()  # the line's further commands, in order
    unsure: bool = False  # the best reading, but not one to act on unasked
    score: float = 1.0  # the chance that its commands are meant; the rest is "not for us"
    cues: tuple[Cue, ...] = ()
    named: tuple[str, ...] = ()  # the characters who are named, in order, with "" for anyone else
