"""Finding the clauses of a line that give a command."""

from itertools import pairwise

from assistant.understanding.model import meant
from assistant.understanding.model.mentions import mentions, speaks_of_rolling, tagged
from assistant.understanding.model.network import Role
from assistant.understanding.natural import leads, mood, tails
from assistant.understanding.natural.clause import Clause
from assistant.understanding.natural.english import is_ing, is_third_person
from assistant.understanding.natural.line import STOP, Found, Line
from assistant.understanding.natural.people import everyone_named

_OF_ROLLS = ("rolled", "verb", "loose_verb", "aid", "checked", "together")
_OF_SHEETS = ("track", "group", "bonus", "clearable", "condition", "resource", "clock", "name", "of_a_sheet")


def clauses_of(line: Line, intents: set[str], called: bool) -> list[Clause]:
    """In the order spoken. Where two hearts share words, the longer is taken."""
    hearts = list(line.all("sentence"))
    has_roll = any(map(line.all, _OF_ROLLS))
    if has_roll:
        checks = line.all("check")
        hearts = [heart for heart in hearts if not any(heart.overlaps(check) for check in checks)]
        hearts += (found._replace(slots=found.slots | {"roll": True}) for found in line.all("roll"))
    if any(map(line.all, _OF_SHEETS)):
        hearts += (found for found in line.all("change") if found.slots["intent"] in {"same", *intents})
    hearts.sort(
        key=lambda heart: (heart.start - heart.end, "needs" in heart.slots, bool(heart.template), heart.cost)
    )
    clauses: list[Clause] = []
    for heart in hearts:
        free = not any(other.heart.start < heart.end and heart.start < other.end for other in clauses)
        clause = _around(line, heart) if free else None
        if clause and not any(heart.start < other.heart.start < clause.end for other in clauses):
            clauses.append(clause)
    # "Go ahead" and "stop" may be sentences by themselves, but not on the way to another.
    clauses = [
        c for c in clauses if not (c.heart.template and any(c.heart.overlaps(o.lead) for o in clauses))
    ]
    if any(not clause.heart.template for clause in clauses):
        clauses = [
            clause
            for clause in clauses
            if not (template := clause.heart.template)
            or template.reach == "open"
            or (called and line.within("joins", clause.start, clause.heart.start))
        ]
    if any(clause.is_roll and clause.needs != "dice" for clause in clauses):
        clauses = [clause for clause in clauses if clause.needs != "dice"]
    if has_roll and not any(c.is_roll and not c.needs for c in clauses) and (loose := _scattered(line)):
        clauses = [loose, *(c for c in clauses if not c.is_roll and not c.heart.overlaps(loose.heart))]
    clauses.sort(key=lambda clause: clause.heart.start)
    for before, after in pairwise(clauses):
        subject = after.subject
        if subject and subject in before.hailed and not line.is_edge(subject.end):
            before.hailed.remove(subject)
    return clauses


def _around(line: Line, heart: Found) -> Clause | None:
    """The clause that a heart belongs to, unless it commands nothing."""
    broken = any(line.is_edge(at, STOP) for at in range(heart.start + 1, heart.end))
    lead = None if broken and heart.slots["form"] != "verb" else leads.lead_of(line, heart)
    if not lead or line.at("another_sense", heart.start):
        return None
    # "Ann frees Bo" is not the order "free Bo", but something that she tries.
    if (
        heart.template
        and heart.slots["form"] == "order"
        and line.ending("name", heart.start)
        and not line.is_edge(heart.start)
    ):
        return None
    clause = Clause.of(heart, lead)
    if not (leads.opens(line, clause) and tails.closes(line, clause)):
        return None
    ordered = clause.is_roll and not clause.tells and leads.is_order(line, clause)
    # A transcript may end a plain order with a question mark.
    enquires = heart.template and heart.template.reach != "open"
    if (
        "request" not in lead.slots
        and not (ordered or enquires)
        and mood.is_question(line, lead.start, clause.end)
    ):
        return None
    clause.unsure |= "doubtful" in lead.slots or bool(line.all("garbled"))
    clause.score = _chance(line, clause)
    if clause.score < meant.POSSIBLE:
        return None
    clause.unsure |= clause.score < meant.LIKELY
    (_weigh_roll if clause.is_roll else _weigh_change)(line, clause)
    return clause


def _chance(line: Line, clause: Clause) -> float:
    """That the rest of its line leaves it a command."""
    start = min(
        (each.start for each in line.ending("lone_dice", clause.lead.start)), default=clause.lead.start
    )
    told = clause.form == "whole" or bool(
        clause.subject and clause.subject.pronoun != "you" and not leads.is_order(line, clause)
    )
    if clause.is_roll:
        asks = line.is_asked(line.on_to(clause.end, STOP))
        plain = (
            meant.REQUESTED if asks else meant.ROLLS if told and not clause.is_asked_for else meant.CALLED_FOR
        )
    else:
        plain = (
            meant.TOLD
            if told
            else {"noun": meant.STATED, "blow": meant.DEALT}.get(clause.form, meant.ORDERED)
        )
    return meant.in_its_frame(line, start, clause.end, plain)


def _weigh_roll(line: Line, clause: Clause) -> None:
    """What the words around it make of a roll: to need to hunt, or to be able to, is not to hunt."""
    heart, lead, subject = clause.heart, clause.lead, clause.subject
    verb = line.words[heart.start]
    # "Ann only hunts at night" and "Ann feeds on lawyers" are her habits.
    aim = str(clause.slots.get("aim", ""))
    habit = "only" in line.words[lead.start : heart.start] or (
        aim.islower() and " " not in aim and aim.endswith("s")
    )
    clause.unsure |= clause.tells and habit and not line.all("dice")
    if clause.form == "noun":
        counted = line.word(heart.start - 1) in ("a", "an", "another")
        if line.ending("article", heart.start) and (
            clause.is_asked_for or ("states" in lead.slots and counted)
        ):
            clause.needs = "" if clause.needs != "dice" or (counted and clause.is_asked_for) else "dice"
    elif not clause.tells or line.words[lead.start : heart.start + 1] == ["you", "use"]:
        clause.unsure |= bool(line.at("wishes", heart.start - 2)) and not clause.is_asked_for
        # "You roll wits for that" says how the game goes.
        general = line.words[lead.start : heart.start + 1] in (["you", "roll"], ["you", "use"])
        explained = not (line.is_edge(clause.start) and line.is_edge(heart.end))
        clause.unsure |= (
            general and explained and (clause.tells or not line.within("this_once", heart.start, clause.end))
        )
    elif line.word(lead.start) == "let" or (
        line.within("only_able", lead.start, lead.end) and "request" not in lead.slots
    ):
        clause.needs = "proof"
    elif not is_third_person(verb) and not clause.needs:
        several = subject and (subject.everyone or len(subject.names) > 1 or subject.pronoun == "they")
        told = subject and (
            lead.end > subject.end or is_ing(verb) or (several and not line.is_edge(subject.end))
        )
        if "request" in lead.slots or not told:
            clause.needs = "proof" if "target" in heart.slots else "support"


def _weigh_change(line: Line, clause: Clause) -> None:
    heart, lead, intent = clause.heart, clause.lead, clause.slots["intent"]
    if line.within("only_able", lead.start, lead.end) and "request" not in lead.slots:
        lacks = intent != "gain" and line.within("lacks", lead.start, lead.end)
        clause.unsure |= bool(lacks) or "more" in line.words[heart.start : heart.end]
        # "Ann can take two wounds" says how tough she is.
        tough = line.words[heart.start - 1 : heart.start + 1] == ["can", "take"]
        clause.unsure |= tough and bool(line.within("hurt", heart.start, heart.end)) and not clause.hailed
    # To take three, or be hit for three, of something that is good to have is not to gain them.
    if intent in ("gain", "lose") and line.within("virtue", heart.start, heart.end):
        clause.unsure |= bool(line.within("bettering", lead.start, clause.end)) != (intent == "gain")
    # With no number to show for it, "they sleep in a cellar" and "she mends the fence" may only describe.
    if heart.template and heart.slots.keys() <= {"intent", "form", "character"}:
        clause.unsure |= bool(line.at("somewhere", heart.end)) and not line.is_edge(heart.end)
    # "Ann has five Gold" may be her total.
    clause.unsure |= (
        intent == "gain" and line.words[heart.start] == "has" and not line.at("past", heart.start + 1)
    )
    clause.unsure |= bool(line.all("reminds") and line.at("got", heart.start) and intent != "gain")
    clause.unsure |= bool(line.within("revises", clause.end, line.on_to(min(clause.end + 1, line.size))))
    # What has gone up is not "down to two": the amount is.
    clause.unsure |= intent == "gain" and bool(
        line.within("down_to", heart.end, line.on_to(clause.end, STOP))
    )


def _scattered(line: Line) -> Clause | None:
    """A roll in words that fit no pattern, if the model is sure that its one move is called for."""
    named = [
        each for each in mentions(line) if each.kind == "MOVE" and not line.at("another_sense", each.start)
    ]
    if len({(each.slots.get("move"), each.slots.get("intent")) for each in named}) != 1:
        return None
    tags = tagged(line)
    roles: tuple[Role, ...] = ("call", "made") if line.all("dice") else ("call",)
    move = max(named, key=lambda each: tags.chance(each.start, each.end, *roles))
    score = tags.chance(move.start, move.end, *roles)
    if score < meant.CERTAIN or (line.at("aid", move.start) and not speaks_of_rolling(line, move.start)):
        return None
    if mood.is_hedged(line, line.back_to(move.start), move.start):
        return None
    heart = Found(move.start, move.end, move.slots | {"form": "noun", "roll": True})
    clause = Clause.of(heart, Found(heart.start, heart.start, {}))
    clause.take(line.at("roll_word", heart.end))
    doers = [
        each for each in everyone_named(line) if each.names and tags.best(*each[:2], "who") > meant.LIKELY
    ]
    clause.subject, clause.score = doers[0] if len(doers) == 1 else None, score
    return clause if tails.closes(line, clause) else None
