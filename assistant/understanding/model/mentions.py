"""The names and game words in a line, each with the kind that the model sees in its place."""

from collections.abc import Iterator

from assistant.understanding.model.tagging import Mention, Tagged, numbers
from assistant.understanding.natural.english import is_ing, is_third_person
from assistant.understanding.natural.line import Found, Line
from assistant.understanding.words import is_real

FIRST_PERSON = frozenset({"i", "me", "my", "myself"})
MOVES = ("MOVE", "MOVES", "MOVING")
_A_PLURAL = 0.1  # a guess that costs more has changed the word's sound
_KINDS = {
    "name": "NAME",
    **dict.fromkeys(("check", "move", "verb", "aid", "together"), "MOVE"),
    "score": "STAT",
    **dict.fromkeys(("track", "group_track"), "TRACK"),
}


def mentions(line: Line) -> list[Mention]:
    """In order. Of two that start together, the longer counts."""
    if "mentions" not in line.memo:
        found: list[Mention] = []
        counted = {each.start: each for each in numbers(line)}
        for at in range(line.size):
            if not found or found[-1].end <= at:
                here = [*_parts(line, at), *filter(None, [counted.get(at)])]
                found += [max(here, key=lambda each: each.end)] if here else ()
        line.memo["mentions"] = found
    return list(line.memo["mentions"])


def tagged(line: Line) -> Tagged:
    if "tagged" not in line.memo:
        line.memo["tagged"] = Tagged(line, mentions(line))
    found: Tagged = line.memo["tagged"]
    return found


def _move_kind(word: str, move: str = "") -> str:
    """By the form of its first word, unless that is how the move is named."""
    if move.startswith(word):
        return "MOVE"
    return "MOVING" if is_ing(word) else "MOVES" if is_third_person(word) else "MOVE"


def speaks_of_rolling(line: Line, at: int) -> bool:
    return bool(line.within("of_rolling", max(line.back_to(at), at - 4), min(line.on_to(at + 1), at + 3)))


def _parts(line: Line, at: int) -> Iterator[Mention]:
    word = line.words[at]
    for part, kind in _KINDS.items():
        for found in line.at(part, at)[:1]:
            if kind == "MOVE" and not _is_a_scrap(line, found):
                yield Mention(at, found.end, _move_kind(word, found.slots.get("move", "")), found.slots)
            elif kind != "MOVE" and word not in FIRST_PERSON:
                yield Mention(at, found.end, kind, found.slots)


def _is_a_scrap(line: Line, found: Found) -> bool:
    """An English word is itself, though it is part of a move's name ("a chill") or sounds like one."""
    name = found.slots.get("move") or found.slots.get("intent", "")
    single, guessed = found.end - found.start == 1, found.cost > _A_PLURAL
    if single and guessed and line.is_capitalised(found.start) and not is_real(line.words[found.start]):
        return not speaks_of_rolling(line, found.start)  # It is somebody's name.
    short = (single if "_" in name else guessed) and all(map(is_real, line.words[found.start : found.end]))
    return short and not (
        line.at("aid", found.start)
        or line.is_capitalised(found.start)
        or speaks_of_rolling(line, found.start)
    )
