"""What follows the heart of a command: additions, a name, whom it is aimed at, and the end of its clause."""

from assistant.understanding.natural.clause import Clause
from assistant.understanding.natural.line import STOP, Found, Line, Slots

_LONGEST_AIM = 6


def closes(line: Line, clause: Clause) -> bool:
    """Reach to where the clause ends. False if the heart is part of some other phrase."""
    heart = clause.heart
    if not line.is_edge(heart.end) and _runs_on(line, clause):
        return False
    while clause.end < line.size and not line.is_edge(clause.end, STOP) and _takes_in(line, clause):
        pass
    end = clause.end
    if (
        clause.form == "noun"
        and ((line.word(end) == "is" and not line.at("asks", end)) or line.at("third_person", end))
        and not line.at("name", end)
    ):
        return False
    if line.is_edge(end):
        return True
    if clause.tells and line.ending("name", end) and line.at("article", end):
        return False  # "hands Ann a drink"
    if line.word(end) == "or" and clause.is_roll and line.at("subject_pronoun", end + 1):
        return True  # "roll it or you fall"
    if line.word(end) == "or" or (line.at("finite", end) and not line.at("asks", end)):
        return False
    if clause.tells and end == heart.end:
        # "Pets the cat" and "digs for her keys" are moves only with dice to show for it.
        goes_on = line.any_at(end, "joins", "reason", "subject_pronoun") and line.word(end) != "for"
        placed = heart.end - heart.start > 1 and line.at("preposition", end) and "target" not in heart.slots
        clause.needs = clause.needs if goes_on or placed else "proof"
        return True
    if heart.template and end == heart.end and line.at("particle", end):
        return False
    if line.at("closes", end) or (not clause.is_roll and line.at("doing", end)):
        return True
    if line.at("to_verb", end)[0].end > end:
        return True
    # "Give me a wits" may go on to be "a wits' end".
    whole = end > heart.end or line.ending("roll_word", end) or line.at("rolling", heart.start)
    return clause.is_roll and not clause.needs and clause.form != "noun" and bool(whole)


def _runs_on(line: Line, clause: Clause) -> bool:
    end = clause.heart.end
    if clause.is_roll:
        a_roll = line.at("roll_word", end) and line.word(end + 1) not in ("it", "for")
        return clause.tells and bool(a_roll or line.word(end) == "s")
    if line.at("not_a_change", end) and not line.at("on_the_sheet", end):
        return True
    if clause.form == "noun" and line.at("to_another", end):
        return True
    return "bare" in clause.heart.slots and not line.any_at(end, "after_bare", "change_addition")


def _takes_in(line: Line, clause: Clause) -> bool:
    at = clause.end
    if _adds_to_roll(line, clause) if clause.is_roll else clause.take(line.at("change_addition", at)):
        return True
    if line.ending("hurt", clause.heart.end) and (kinds := line.at("which_hurt", at)):
        clause.slots, clause.end = clause.slots | kinds[0].slots, kinds[0].end
        return True
    for who in line.at("who", at)[:1]:
        people = who.slots["value"]
        if people.names and clause.subject and (clause.subject.everyone or len(clause.subject.names) > 1):
            return False  # one of the group, with something of their own
        if (clause.subject or clause.hailed) and line.at("likewise", who.end) and people.names:
            return False
        # Straight after a verb that tells a story, a name is its object.
        alone = line.any_at(who.end, "closes", "courtesy", *["extra"] * clause.is_roll) and (
            line.is_edge(at) or not clause.tells
        )
        if alone and (people.named or people.number or people.everyone):
            clause.hailed.append(people)
            clause.end = who.end
            return True
    return clause.take(
        found
        for found in line.at("courtesy", at)
        if line.any_at(found.end, "closes", "courtesy")
        and not (
            (clause.tells or clause.heart.template) and found.end == at + 1 and line.at("preposition", at)
        )
    )


def _adds_to_roll(line: Line, clause: Clause) -> bool:
    at = clause.end
    if clause.slots.keys().isdisjoint({"move", "intent"}) and clause.take(line.at("for_move", at)):
        return True
    extras = [
        *line.at("extra", at + (line.word(at) == "and")),
        *line.at("close", at),
        *line.at("lone_dice", at),
    ]
    extras = sorted(
        (each for each in extras if not line.ending("denies", each.start)), key=lambda each: -each.end
    )
    if _aims(line, clause, extras[0].end if extras else at) or clause.take(extras):
        return True
    return not (clause.tells and clause.subject) and clause.take(line.at("roller", at))


def _aims(line: Line, clause: Clause, beyond: int) -> bool:
    """Take in whom or what a move is aimed at, if that reaches `beyond` what an addition would."""
    at, move = clause.end, clause.slots.get("move")
    if not move or line.is_edge(at) or clause.slots.keys() & {"aim", "target"}:
        return False
    # "Ann strikes with Lightning" makes that move, and aims at nobody.
    if (
        line.word(at) in ("with", "using")
        and (other := line.at("move", at + 1))
        and other[0].slots["move"] != move
    ):
        clause.slots, clause.end, clause.needs = clause.slots | other[0].slots, other[0].end, ""
        return True
    if line.word(at) == "using":
        return False
    distinctive = clause.heart.end - clause.heart.start > 1
    links = [link for link in line.at("link", at) if link.slots.get("move") == move]
    links += line.at("aim_link", at) if distinctive or clause.needs or not clause.tells else ()
    links += [Found(at, at, {})] if clause.tells and (distinctive or line.at("name", at)) else []
    for link in links:
        who = next((found for found in line.at("who", link.end) if found.slots["value"].names), None)
        is_roller = line.word(at) in ("for", "from") and line.at("who", link.end) and not clause.subject
        if line.is_edge(link.end) or is_roller:
            continue
        if who and line.word(who.end) != "s" and (link.end > at or clause.tells):
            clause.slots["target"], clause.end = who.slots["value"], who.end
            return True
        end = _phrase_end(line, link.end)
        if end > max(beyond, link.end) and (slots := _aimed_at(line, clause, link, end)) is not None:
            clause.slots, clause.end = clause.slots | slots, end
            return True
    return False


def _phrase_end(line: Line, start: int) -> int:
    opener = line.at("determiner", start) or line.at("who", start)
    if not opener and line.any_at(start, "breaks", "extra", "close"):
        return start
    end = opener[0].end if opener else start + 1
    end += bool(opener and line.at("person", end) and not line.is_edge(end))
    while end < min(line.size, start + _LONGEST_AIM) and not line.any_at(end, "breaks", "extra", "name"):
        end += 1
    return min(end, line.size)


def _aimed_at(line: Line, clause: Clause, link: Found, end: int) -> Slots | None:
    """A story's verb is a move when its object is a person, or what the game says that it may be."""
    written = line.written(link.end, end)
    aim = {"aim": written}
    head = next((at for at in range(link.end + 2, end) if line.words[at] == "of"), end)
    for prey in (*line.ending("prey", end), *line.ending("prey", head)):
        if prey.start >= link.end and prey.slots.get("move") == link.slots.get("move"):
            return aim | prey.slots
    if line.words[link.end : end] in (["him"], ["her"], ["them"]):
        return {}
    if (
        "needs_a_sheet" in link.slots
        and end - link.end <= 2
        and not line.any_at(link.end, "determiner", "person")
    ):
        return {"unknown": written} if written.istitle() or link.end > link.start else None
    titled = written.split()[-1].istitle() and line.words[link.start : link.end] != ["with"]
    anyone = "someone" in link.slots and line.at("determiner", link.end) and not line.ending("no_one", end)
    if (
        titled
        or (anyone and not line.at("possessive", link.end))
        or line.ending("person", end)
        or line.ending("person", head)
    ):
        return aim
    if "anywhere" in link.slots and not line.at("possessive", link.end):
        return aim
    pointed = line.word(link.start) == "against" or (
        not clause.tells and line.word(link.start) in ("on", "at")
    )
    return aim if pointed and end - link.end > 1 else None
