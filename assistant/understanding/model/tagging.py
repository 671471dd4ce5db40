"""A line as the model sees it, with each name and game word replaced by its kind; and the roles it finds."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from assistant.understanding.model.network import ROLES, Role, network
from assistant.understanding.natural.line import STOP, Line, Slots

_LARGEST_RESULT = 30
_BREAK = re.compile(r"--|[—…]|\.\.|[-–](\s|$)|\s[-–]")


class Mention(NamedTuple):
    """Some words that stand for one thing of the game's, and what the model sees in their place."""

    start: int
    end: int
    kind: str
    slots: Slots = {}  # noqa: RUF012 (it is never changed)


def numbers(line: Line) -> list[Mention]:
    """ "One" is often no number, and a large number is never a result."""
    return [
        Mention(
            at, end, "ONE" if value == 1 else "NUM" if value <= _LARGEST_RESULT else "BIG", {"value": value}
        )
        for at, (end, value) in line.numbers.items()
    ]


def kinded(line: Line, mentions: Sequence[Mention]) -> tuple[list[str], list[range]]:
    """The model's words, and which of them stand for each of the line's. The first mention of a word wins."""
    starts = {each.start: each for each in reversed(mentions)}
    words: list[str] = []
    places: list[range] = []
    while (at := len(places)) < line.size:
        words += _pause(line, at) if at and line.is_edge(at) else ()
        mention = starts.get(at) or Mention(at, at + 1, "a" if line.words[at] == "an" else line.words[at])
        shown = mention.kind.split()
        places += [range(len(words), len(words) + len(shown))] * (mention.end - at)
        words += shown
    return words + (["?"] if line.size and line.is_asked(line.size) else []), places


def _pause(line: Line, at: int) -> str:
    if line.is_edge(at, STOP):
        return "?" if line.is_asked(at) else "."
    gap = line.text[line.tokens[at - 1].word.end : line.tokens[at].word.start]
    return "-" if _BREAK.search(gap) else ","


class Tagged:
    """The chance of each role, for each word of a line."""

    def __init__(self, line: Line, mentions: Sequence[Mention]) -> None:
        words, self._places = kinded(line, mentions)
        self._chances = network().chances(words)

    def chance(self, start: int, end: int, *roles: Role) -> float:
        """That these words have one of these roles, on average."""
        rows = self._chances[self._places[start].start : self._places[end - 1].stop]
        return float(rows[:, [ROLES.index(role) for role in roles]].sum(axis=1).mean())

    def best(self, start: int, end: int, *roles: Role) -> float:
        """The same, for the word among them that is likeliest to."""
        rows = self._chances[self._places[start].start : self._places[end - 1].stop]
        return float(rows[:, [ROLES.index(role) for role in roles]].sum(axis=1).max())

    def roles(self) -> list[Role]:
        """The likeliest for each word."""
        best = self._chances.argmax(axis=1)
        return [ROLES[best[place.start]] for place in self._places]
