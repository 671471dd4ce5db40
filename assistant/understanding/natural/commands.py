"""From the clauses of a line to its commands."""

from collections.abc import Sequence
from typing import NamedTuple

from assistant.understanding.model import meant
from assistant.understanding.model.mentions import mentions, tagged
from assistant.understanding.model.network import Role
from assistant.understanding.natural import additions, mood
from assistant.understanding.natural.clause import Clause
from assistant.understanding.natural.clauses import clauses_of
from assistant.understanding.natural.doers import Doers
from assistant.understanding.natural.line import STOP, Found, Line, Slots, merged
from assistant.understanding.natural.people import SUBJECT, People, everyone_named
from assistant.understanding.readings import Reach
from assistant.understanding.situation import Situation
from assistant.understanding.words import is_real

# What the patterns note for the reader's own use.
_NOTES = {
    "intent",
    "form",
    "needs",
    "roll",
    "tells",
    "bare",
    "for",
    "anywhere",
    "character",
    "was",
    "loose",
    "someone",
}


class Command(NamedTuple):
    intent: str
    slots: Slots
    reach: Reach = "open"
    unsure: bool = False
    start: int = 0
    end: int = 0
    score: float = 1.0


def commands(line: Line, situation: Situation, called: bool, intents: set[str]) -> list[Command]:
    """`called` says that the line is certainly meant for us."""
    clauses = clauses_of(line, intents, called)
    doers = Doers(line, clauses, situation, called)
    made: list[Command] = []
    kept: list[Clause] = []
    for place, clause in enumerate(clauses):
        if (names := doers.of(clause)) is None:
            continue
        end = clauses[place + 1].start if place + 1 < len(clauses) else line.size
        start = max(clauses[place - 1].end, clause.start) if place else 0
        own = additions.gather(line, clause, names, start, end) if clause.is_roll else {}
        additions.fill_in(line, clause, end, situation)
        # "Make wits rolls" is for several, so a name has been missed.
        for_several = "rolls" in line.words[clause.heart.end - 1 : clause.heart.end + 1] and clause.is_roll
        clause.unsure |= len(names) == 1 and not clause.tells and for_several
        before = made[-1] if made else None
        if _borrows(line, clause, clauses, before, situation) and _is_borne_out(
            line, clause, clauses, called
        ):
            kept.append(clause)
            doers.last = names
            for name in names or ("",):
                _add(made, _command(line, clause, name, own.get(name, {}), situation))
    if made and (_is_partial(line, kept, made) or (called and line.all("a_note"))):
        made[0] = made[0]._replace(unsure=True)
    return made


def _borrows(
    line: Line, clause: Clause, clauses: Sequence[Clause], before: Command | None, situation: Situation
) -> bool:
    """Fill in what a clause leaves to the one before: "so does Bo", "Bo takes one". False if it cannot be."""
    slots = clause.slots
    if slots.get("intent") == "same":
        if not before and situation.last and situation.recent and not clause.needs and _is_all(line, clauses):
            before = Command(*situation.last)
        if not before or "character" not in before.slots:
            return False
        kept = {
            name: value for name, value in before.slots.items() if name not in ("dice", "total", "reason")
        }
        clause.slots, clause.needs = kept | {"intent": before.intent}, ""
    elif clause.needs == "echo" and before and before.intent == "set" and _is_a_level(clause):
        value = slots.pop("amount", slots.get("value"))
        slots.update(intent="set", track=before.slots["track"], value=value)
        clause.needs, clause.unsure = "", before.unsure if _is_all(line, clauses) else clause.unsure
    elif clause.needs == "echo" and slots["intent"] == "set":
        return False
    elif (
        clause.needs == "echo"
        and (before := before or _just_before(line, clause, situation))
        and before.intent == "gain"
    ):
        slots["track"], clause.needs = before.slots["track"], ""
    elif clause.needs == "echo" and before and before.intent == "lose" and clause.form == "noun":
        slots["intent"], slots["track"], clause.needs = "lose", before.slots["track"], ""
    elif clause.needs == "echo":
        # "I take two" is plain enough from a player, unless it may be a pick.
        own = line.words[clause.lead.start] == "i" and clause.subject and not situation.lists
        clause.unsure, clause.needs = not own, ""
        return "track" in slots and clause.form == "verb" and _is_all(line, clauses)
    elif before and before.intent == "set" and clause.form == "noun" and "amount" in slots:
        # In "at three Ammo and two Gold" both are levels.
        if line.word(clause.heart.start - 1) == "and" and "character" not in slots:
            slots.update(intent="set", value=slots.pop("amount"))
    elif before and before.intent == "gain" and _may_be_the_sum(clause, before):
        if line.within("tallies", clause.lead.start, line.on_to(clause.end)):
            return False
        clause.unsure |= slots.get("amount") != before.slots.get("amount")
    elif before and "move" in before.slots and "it" in line.words[clause.heart.start : clause.heart.end]:
        slots.setdefault("move", before.slots["move"])
    return True


def _is_a_level(clause: Clause) -> bool:
    """After "Ann is at two Gold", both "Bo is at three" and "Bo three" are."""
    return clause.slots["intent"] == "set" or (clause.form == "whole" and "amount" in clause.slots)


def _may_be_the_sum(clause: Clause, before: Command) -> bool:
    """ "Ann takes two more, so that's three Gold"."""
    same_track = clause.slots.get("track") == before.slots.get("track")
    return same_track and "states" in clause.lead.slots and not (clause.hailed or "character" in clause.slots)


def _just_before(line: Line, clause: Clause, situation: Situation) -> Command | None:
    """The last line's command, if this one says that it carries on from it: "Bo takes one too"."""
    carries_on = line.within("carries_on", clause.lead.start, clause.end)
    return Command(*situation.last) if situation.last and situation.recent and carries_on else None


def _is_borne_out(line: Line, clause: Clause, clauses: Sequence[Clause], called: bool) -> bool:
    """Whether the line has what the clause needs. If it nearly has, the clause is left unsure."""
    heart, slots, needs = clause.heart, clause.slots, clause.needs
    size = heart.end - heart.start
    if heart.template and heart.template.reach != "open":
        # "You wake up" and "stop them" are not said to us.
        if (
            clause.form == "order"
            and line.word(clause.lead.start) in ("you", "i")
            and not clause.is_asked_for
        ):
            return False
        specific = bool(heart.slots.keys() - {"intent", "form"}) and size > 2
        return (called and size > 2) or ((called or specific) and _is_all(line, clauses))
    if needs == "recipient" and slots.get("amount") != 1 and line.within("level", heart.start, heart.end):
        clause.unsure |= not line.within("more_or_less", clause.lead.start, clause.end)
    if needs in ("", "recipient"):
        return True

    def apart(kind: str) -> bool:
        return any(not found.overlaps(heart) for found in line.all(kind))

    added = slots.keys() - heart.slots.keys() - {"aim", "target", "for", "again"}
    alone = _is_all(line, clauses)
    # A move or a score that is written as a term, and is all of its clause, is meant as one.
    as_a_term = (
        line.is_capitalised(heart.end - 1) and (line.is_edge(clause.end) or alone) and line.all("name")
    )
    if needs == "dice":
        return "dice" in slots or apart("roll_it") or bool(alone and (as_a_term or "for" in slots))
    if added or apart("roll_it") or (as_a_term and needs != "proof"):
        return True
    if not clause.tells and tagged(line).best(heart.start, heart.end, "call") > meant.CERTAIN:
        return True
    if needs == "support":
        set_off = clause.subject and line.is_edge(heart.start) and line.is_edge(heart.end)
        plain = size > 1 or called or "for" in slots or set_off
        called_for = "states" in clause.lead.slots or ("again" in clause.lead.slots and clause.hailed)
        if apart("of_dice") or (alone and plain) or (size > 1 and called_for):
            return True
        clause.unsure = True
        return alone or (size > 1 and not called)
    clause.unsure |= not (called and alone)
    return needs == "evidence" and (alone or not called)


def _is_all(line: Line, clauses: Sequence[Clause]) -> bool:
    """Whether their sentences hold nothing but the commands, and the reasons for them."""
    at = line.back_to(clauses[0].start, STOP)
    while at < line.on_to(clauses[-1].end, STOP):
        if inside := [clause.end for clause in clauses if clause.start <= at < clause.end]:
            at = max(inside)
        elif at and line.at("reason", at):
            at = line.on_to(at + 1)
        elif passed := [*line.at("aside", at), *line.at("courtesy", at), *line.at("who", at)]:
            at = passed[0].end
        else:
            return False
    return True


def _command(line: Line, clause: Clause, name: str, own: Slots, situation: Situation) -> Command:
    given = clause.slots | own
    doer = next((slot for slot, value in given.items() if value is SUBJECT), "character")
    slots: Slots = {doer: name} if name else {}
    unsure = clause.unsure
    for slot, value in given.items():
        if slot in _NOTES or value is SUBJECT:
            continue
        if not isinstance(value, People):
            slots[slot] = value
        elif slot != "value":
            in_line = [other for people in everyone_named(line) for other in people.names]
            candidates = [other for other in (*in_line, *situation.recent) if other != name]
            others = value.listed(situation) or situation.called(value.pronoun, candidates)
            unsure |= len(others) != 1 or value.vague
            slots |= {slot: others[0]} if others else {}
    intent = given.get("intent") or ("move" if "move" in given else "roll")
    if intent in ("move", "roll") and clause.is_roll and (reason := additions.reason(line, clause)):
        slots["reason"] = reason
    template = clause.heart.template
    reach: Reach = template.reach if template else "addressed" if clause.is_roll and not name else "open"
    return Command(intent, slots, reach, unsure, clause.start, clause.end, clause.score)


def _add(made: list[Command], new: Command) -> None:
    """A roll that one line tells and then calls for is one roll."""
    for place, old in enumerate(made):
        alike = {old.intent, new.intent} <= {"move", "roll"} or (old.intent, old.slots) == (
            new.intent,
            new.slots,
        )
        if not alike or "again" in new.slots or old.slots.get("character") != new.slots.get("character"):
            continue
        slots = None if (old.intent, new.intent) == ("roll", "move") else merged(old.slots, new.slots)
        if old.unsure and not new.unsure and (slots is None or old.intent != new.intent):
            made[place] = new
        elif slots is not None:
            made[place] = old._replace(slots=slots, unsure=old.unsure and new.unsure, end=new.end)
        elif old.unsure or not new.unsure:
            continue
        return
    made.append(new)


def _trails_off(line: Line, clause: Clause, clauses: Sequence[Clause]) -> bool:
    """Whether a stray word follows a roll, which may be a score that was misheard."""
    start = clause.end + (line.word(clause.end) == "with")
    if clause.tells and start == clause.heart.end == line.size - 2 and line.at("determiner", start):
        return True  # A pause may be written as a stop: "Ann pets. The cat."
    if start >= line.size or line.is_edge(start, STOP) or (end := line.on_to(start + 1)) - start > 2:
        return False
    known = any(other.start <= start < other.end for other in clauses) or line.within("roll_it", start, end)
    if known or line.any_at(start, "opens_clause", "courtesy", "extra", "further", "lone_dice"):
        return False
    return clause.tells or not all(map(is_real, line.words[start:end]))


def _leaves_out(line: Line, clauses: Sequence[Clause], acted_for: set[str]) -> bool:
    """Whether the model is sure of a further change or call, in words that no pattern fits."""
    roles: dict[str, Role] = {"TRACK": "change", "MOVE": "call"}
    return any(
        tagged(line).chance(each.start, each.end, roles[each.kind]) > meant.CERTAIN
        for each in mentions(line)
        if each.kind in roles
        and not line.at("aid", each.start)
        and acted_for.isdisjoint(each.slots.values())
        and not any(clause.start <= each.start < clause.end for clause in clauses)
    )


def _is_partial(line: Line, clauses: Sequence[Clause], made: Sequence[Command]) -> bool:
    """Whether something was said that may belong to the command, and was not understood."""
    acted_for = {value for command in made for value in command.slots.values() if isinstance(value, str)}
    for people in everyone_named(line):
        joined = line.word(people.start - 1) == "and" and any(c.end == people.start - 1 for c in clauses)
        if (
            joined
            and not people.everyone
            and not acted_for.issuperset(people.names)
            and line.is_edge(people.end)
        ):
            return True
    if any(clause.is_roll and _trails_off(line, clause, clauses) for clause in clauses):
        return True
    if any(
        line.word(clause.start) == "and" and line.ending("track", clause.start) and clause is clauses[0]
        for clause in clauses
    ):
        return True
    if _leaves_out(line, clauses, acted_for | {command.intent for command in made}):
        return True
    loose = [found for found in line.all("some") if line.word(found.start - 1) in ("and", "plus")]
    loose += line.all("meanwhile")
    if any(clause.is_roll for clause in clauses):
        loose += line.within("stray_number", clauses[0].heart.end, line.size)
        loose += (*line.all("signed"), *line.all("faces"))
        moves = {command.slots.get("move") for command in made}
        loose += (found for found in line.all("stray_move") if found.slots["move"] not in moves)
        if not any(moves):  # "Ann climbs, Wits roll" is more than a roll of Wits.
            loose += (found for found in line.all("verb") if line.ending("name", found.start))
    understood = [Found(clause.start, clause.end, {}) for clause in clauses] + line.memo.get("added", [])
    return any(
        not any(map(found.overlaps, understood))
        and not mood.is_hedged(line, line.back_to(found.start), found.start)
        and not line.ending("aims_for", found.start)
        and not mood.is_idle(line, found.start, found.end)
        for found in loose
    )
