"""What is added to a roll from elsewhere in its line: a score, dice, a bonus, and why it is made."""

from collections.abc import Iterator

from assistant.understanding.natural import mood
from assistant.understanding.natural.clause import Clause
from assistant.understanding.natural.line import STOP, Found, Line, Slots, merged
from assistant.understanding.natural.people import everyone_named, is_object
from assistant.understanding.situation import Situation

_LONGEST_REASON = 80  # characters
_NOT_NOW = ("denies", "in_the_past")


def gather(line: Line, clause: Clause, names: tuple[str, ...], start: int, end: int) -> dict[str, Slots]:
    """Add to the clause what stands between two places. Returns what is for one of a group alone."""
    own: dict[str, Slots] = {}
    for found in _candidates(line, clause, start, end):
        first = max(line.back_to(found.start), clause.end if found.start >= clause.end else 0)
        line.memo.setdefault("added", []).append(found)
        if line.within("denies", max(first, found.start - 3), found.start):
            continue
        asked = mood.is_question(line, found.start, found.end) and "request" not in clause.lead.slots
        doubted = line.within("uncertain", first, found.start) or mood.opens_a_question(
            line, first, found.start
        )
        if "again" in found.slots and (asked or doubted or found.start < clause.start):
            continue
        if asked or doubted or _is_another_rolls(line, clause, names, found):
            clause.unsure = True
        elif "dice" not in found.slots and line.within("in_the_past", first, line.on_to(found.end)):
            continue
        elif names and (owners := _owners(line, clause, found, first)) and set(owners) != set(names):
            clause.unsure |= not set(owners) <= set(names)
            own |= {name: own.get(name, {}) | found.slots for name in owners}
        elif (slots := merged(clause.slots, found.slots)) is not None:
            clause.slots = slots
        else:
            clause.unsure = True
    clause.unsure |= "dice" in clause.slots and len(names) > 1
    return own


def fill_in(line: Line, clause: Clause, end: int, situation: Situation) -> None:
    """What the rest of the line settles: the move, the kind of a wound, or the one foe who is named."""
    if clause.is_roll:
        if clause.slots.keys().isdisjoint({"move", "intent"}):
            clause.slots |= _move_before(line, clause)
        foes = {name for people in everyone_named(line) for name in people.names} & situation.foes
        strikes = (link for link in line.at("link", line.size) if "needs_a_sheet" in link.slots)
        aimed = clause.slots.keys() & {"aim", "target"} or (
            clause.subject and foes & set(clause.subject.names)
        )
        if (
            len(foes) == 1
            and not aimed
            and any(link.slots["move"] == clause.slots.get("move") for link in strikes)
        ):
            clause.slots["target"] = foes.pop()
    elif line.within("hurt", clause.heart.start, clause.heart.end) or "bare" in clause.slots:
        for kind in ("change_addition", "which_hurt"):
            for found in line.within(kind, clause.end, min(end, line.on_to(clause.end, STOP))):
                if line.any_at(found.start, "edge", "joins"):
                    clause.slots |= found.slots


def _move_before(line: Line, clause: Clause) -> Slots:
    """The move that a score is rolled for: "a climb roll, wits", and "she's off to climb, so roll wits"."""
    start = clause.heart.start
    if "it" in line.words[start : clause.heart.end] or line.ending("addition", clause.heart.end):
        named = [
            found
            for kind in ("move", "verb")
            for found in line.within(kind, line.back_to(start, STOP), start)
            if not any(line.within(other, line.back_to(found.start), found.end) for other in _NOT_NOW)
        ]
    else:
        named = [] if line.is_edge(start) else line.ending("move", start)
    moves = {found.slots["move"] for found in named if "move" in found.slots}
    clause.unsure |= len(moves) > 1
    return {"move": moves.pop()} if len(moves) == 1 else {}


def reason(line: Line, clause: Clause) -> str:
    for at in range(clause.end, line.on_to(clause.end, STOP)):
        if line.at("reason", at) and (at == clause.end or line.is_edge(at)) and not line.at("courtesy", at):
            return line.written(at, line.on_to(at + 1))[:_LONGEST_REASON].strip()
    return ""


def _candidates(line: Line, clause: Clause, at: int, end: int) -> Iterator[Found]:
    while at < end:
        found = next((each for kind in ("extra", "lone_dice", "further") for each in line.at(kind, at)), None)
        if clause.heart.start <= at < clause.end:
            at = clause.end
        elif found and not found.overlaps(clause.heart):
            yield found
            at = found.end
        else:
            at += 1


def _is_another_rolls(line: Line, clause: Clause, names: tuple[str, ...], found: Found) -> bool:
    """Dice that are someone else's, or that lead up to a new call: "I got a nine, so Bo, roll it"."""
    if "dice" not in found.slots or found.end > clause.heart.start:
        return False
    throwers = {name for each in everyone_named(line) if each.end == found.start for name in each.names}
    if throwers and throwers.isdisjoint(names):
        return True
    between = range(found.end, clause.heart.start + 1)
    leads_up = any(line.is_edge(at, STOP) or line.at("joins", at) for at in between)
    return leads_up and not clause.tells and (clause.form != "noun" or clause.is_asked_for)


def _owners(line: Line, clause: Clause, found: Found, first: int) -> tuple[str, ...]:
    """The name that goes with an addition: "Bo with advantage", "advantage for Bo"."""
    since = max(clause.end, line.back_to(max(first - 1, 0)))
    for people in reversed(everyone_named(line)):
        before = since <= people.start < found.start and not is_object(line, people)
        after = people.start == found.end + 1 and line.word(found.end) == "for"
        if people.names and not people.everyone and (before or after):
            return people.names
    return ()
