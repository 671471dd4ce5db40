"""Second thoughts about the last command, and dice that come after their roll."""

from collections.abc import Iterator

from assistant.understanding.model import meant
from assistant.understanding.natural import mood
from assistant.understanding.natural.commands import Command
from assistant.understanding.natural.english import forms
from assistant.understanding.natural.line import Found, Line, Slots, merged
from assistant.understanding.situation import Situation

_A_REPLY = 4  # words
_CHANGES = ("gain", "lose", "set", "bonus")


def taken_back(line: Line, called: bool) -> Command | None:
    """Undo, redo, reroll, and the MC's ruling."""
    for found in line.all("takes_back"):
        leads = [*line.ending("to_order", found.start), *line.ending("to_verb", found.start)]
        lead = min(leads, key=lambda each: each.start)
        opening = line.ending("opening", lead.start)[0].start
        if not (line.is_edge(opening) or line.is_edge(lead.start)) or not line.at("after_pick", found.end):
            continue
        asked = mood.is_question(line, lead.start, found.end) and "request" not in lead.slots
        if asked or meant.in_its_frame(line, opening, found.end) < meant.LIKELY:
            continue
        intent, subject = found.slots["intent"], lead.slots.get("subject")
        if intent == "undo" and subject and subject.named and not line.is_edge(subject.end):
            continue  # "Ann can erase that wound" is about her sheet.
        slots = {"tier": found.slots["tier"]} if intent == "rule" else {}
        if intent == "reroll":
            for who in line.all("name")[:1]:
                slots["roller"] = who.slots["character"]
            for extra in line.within("extra", found.end, line.size)[:1]:
                slots |= {name: value for name, value in extra.slots.items() if name != "again"}
        # "I take that back" and "put it back" are said at any table.
        plain = line.within("of_the_last", found.start, found.end) or line.all("mends")
        return Command(intent, slots, "addressed", not (called or plain), end=line.size)
    return None


def who_it_was(line: Line) -> Command | None:
    """ "Oh, that was Ann", when we have asked who."""
    found, whole = _fixes(line, 0, line.size, False, "")
    names = [*{each.slots.get("character") for each in found}]
    if line.size > _A_REPLY and all(line.words[each.start] == "i" for each in found):
        return None  # Players begin most sentences so.
    return (
        Command("answer", {"named": names[0]}, "answer") if whole and len(names) == 1 and names[0] else None
    )


def dice_for_a_roll(line: Line, situation: Situation) -> Command | None:
    """ "I got a nine", for a roll that waits."""
    for found in (*line.all("dice"), *line.all("lone_dice"), *line.all("told_dice")):
        lead = line.ending("to_verb", found.start)[0]
        start = lead.start - (line.word(lead.start - 1) in ("i", "we"))
        if mood.is_hedged(line, line.back_to(start), start) or mood.is_question(line, start, found.end):
            return None
        opening = line.ending("opening", start)[0].start
        if (
            mood.is_idle(line, start, found.end)
            or line.all("wishing")
            or line.within("only_able", lead.start, lead.end)
        ):
            return None
        if not any(map(line.is_edge, range(opening, start + 1))):
            continue
        if found.slots["dice"] == [1] and "a" not in line.words[found.start : found.end]:
            continue  # "I got one" has found a die
        slots = {"dice": found.slots["dice"]}
        names = [name.slots["character"] for name in line.all("name")]
        if (subject := lead.slots.get("subject")) and subject.pronoun in ("he", "she"):
            names = names or situation.called(subject.pronoun, situation.rolling)
        if len(set(names)) == 1:
            if names[0] not in situation.rolling:
                return None
            slots["roller"] = names[0]
        for extra in line.within("addition", 0, line.size) + line.within("plus", found.end, line.size)[:1]:
            slots |= extra.slots
        told = line.within("came_up", found.start, found.end) or len(slots["dice"]) > 1
        return Command("amend", slots, "listed" if told else "answer", len(set(names)) > 1, end=line.size)
    return None


def correction(said: Line, line: Line, situation: Situation) -> Command | None:
    """What the last command should have been. `said` is the line with its slips still in."""
    last, marks = situation.last, said.all("mends")
    if not last or not marks or (line.is_asked(line.size) and not line.all("may_i")):
        return None
    if any(line.word(dice.start - 1) == "no" and not line.is_edge(dice.start) for dice in line.all("double")):
        return None  # "no snake eyes" wards them off
    is_roll = last.name not in _CHANGES
    fixes: Slots = {}
    cued = any("plainly" in mark.slots for mark in marks)
    start = 0
    while start < line.size:
        end = line.on_to(start + 1)
        found, whole = _fixes(line, start, end, is_roll, last.name)
        if found and not whole and any("character" not in each.slots for each in found):
            return None
        for each in found if whole else ():
            if line.all("supposing") or (more := merged(fixes, each.slots)) is None:
                return None
            fixes = more
            cued |= "character" in each.slots and any(
                line.at("points_at", at) for at in range(start, each.start)
            )
        start = end
    fixes = {
        name: value for name, value in fixes.items() if name not in ("value", "again", "intent", "loose")
    }
    if last.name == "set" and "amount" in fixes:
        fixes["value"] = fixes.pop("amount")
    changed = {name: value for name, value in fixes.items() if last.slots.get(name) != value}
    if "character" in changed and not cued:
        if len(changed) == 1 or not is_roll or "move" in fixes:
            return None  # an apology to someone, or a new command
        changed["roller"] = changed.pop("character")
    if not changed or (not cued and "move" in changed and line.all("rolling")):
        return None
    if not cued and not is_roll and not any(line.all(kind) for kind in ("track", "bonus", "span", "it_was")):
        return None
    if not cued and "track" in changed and line.all("gaining"):
        return None
    if "track" in changed and len(changed) > 1:
        changed["track"] = _widest(line, changed["track"])
    if "character" in fixes and "roller" not in changed:  # The last line may have been for several.
        changed["character"] = fixes["character"]
    return Command("correct", changed, "addressed", end=line.size)


def _widest(line: Line, track: str) -> str:
    """Beside another fix, a word for a whole group of tracks leaves the kind as it was."""
    said = next((each for each in line.all("track") if each.slots["track"] == track), None)
    wholes = (each for each in line.all("all_of") if said and each[:2] == said[:2])
    return next((each.slots["track"] for each in wholes), track)


def _fixes(line: Line, start: int, end: int, is_roll: bool, done: str) -> tuple[list[Found], bool]:
    """The fixes in a clause, and whether it holds nothing else but a word for what was `done`."""
    found: list[Found] = []
    whole = True
    while start < end and not (found and line.at("reason", start) and not line.at("name", start + 1)):
        fix = max(_candidates(line, start, is_roll), key=lambda each: each.end, default=None)
        glue = line.at("mend_glue", start)
        if fix and (not glue or fix.end >= glue[0].end):
            found.append(fix)
            start = fix.end
        elif glue and glue[0].end > start:
            start = glue[0].end
        else:
            whole, start = whole and not set(forms(line.words[start])).isdisjoint(done.split("_")), start + 1
    return found, whole


def _candidates(line: Line, at: int, is_roll: bool) -> Iterator[Found]:
    for kind in ("name", "roll_fix" if is_roll else "sheet_fix"):
        yield from line.at(kind, at)
