"""Finding the clauses of a line that give a command."""

from itertools import pairwise

from assistant.understanding.natural import leads, mood, tails
from assistant.understanding.natural.clause import Clause
from assistant.understanding.natural.english import is_ing, is_third_person
from assistant.understanding.natural.line import STOP, Found, Line
from assistant.understanding.natural.people import People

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
    if not lead:
        return None
    clause = Clause.of(heart, lead)
    if not (leads.opens(line, clause) and tails.closes(line, clause)):
        return None
    ordered = clause.is_roll and not clause.tells and leads.is_order(line, clause)
    if mood.is_idle(line, lead.start, clause.end, ordered):
        return None
    # A transcript may end a plain order with a question mark.
    enquires = heart.template and heart.template.reach != "open"
    if (
        "request" not in lead.slots
        and not (ordered or enquires)
        and mood.is_question(line, lead.start, clause.end)
    ):
        return None
    clause.unsure |= "doubtful" in lead.slots or bool(line.all("garbled"))
    states = not (clause.is_asked_for or clause.form == "order" or leads.is_order(line, clause))
    clause.unsure |= states and mood.is_framed(line, lead.start, clause.end)
    errand = line.within("off_the_table", heart.start, line.on_to(clause.end))
    clause.unsure |= bool(errand) and (clause.tells or bool(clause.needs))
    (_weigh_roll if clause.is_roll else _weigh_change)(line, clause)
    return clause


def _weigh_roll(line: Line, clause: Clause) -> None:
    """What the words around it make of a roll: to need to hunt, or to be able to, is not to hunt."""
    heart, lead, subject = clause.heart, clause.lead, clause.subject
    verb = line.words[heart.start]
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
    if intent == "gain" and line.within("virtue", heart.start, heart.end):
        clause.unsure |= not line.within("bettering", lead.start, clause.end)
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
    """A roll in words that fit no pattern: one move, with an order to roll, or dice, or "a" before it."""
    named = [found for kind in ("move", "check", "verb", "aiding", "score_roll") for found in line.all(kind)]
    named = [one for one in named if not any(one.is_inside(other) for other in named)]
    if len({(found.slots.get("move"), found.slots.get("intent")) for found in named}) != 1:
        return None
    heart = named[-1]._replace(slots=named[-1].slots | {"form": "noun", "roll": True})
    clause = Clause.of(heart, Found(heart.start, heart.start, {}))
    clause.take(line.at("roll_word", heart.end))
    start, is_called_a_roll = line.back_to(heart.start), bool(line.ending("roll_word", clause.end))
    ordered = any(_is_an_order(line, order) for order in line.all("roll_order"))
    if not tails.closes(line, clause) or mood.is_idle(line, heart.start, clause.end, ordered):
        return None
    clause.subject = _subject_before(line, start, heart.start)
    if ordered:
        return clause
    if mood.is_hedged(line, start, heart.start) or line.is_asked(line.size) or line.all("in_the_past"):
        return None
    if line.within("past", start, heart.start) and not line.all("dice"):
        return None
    dice = [
        each for each in line.all("dice") if not mood.is_hedged(line, line.back_to(each.start), each.start)
    ]
    if dice and (is_called_a_roll or heart.end - heart.start > 1) and not line.all("wishing"):
        return None if line.word(heart.start - 1) == "rolled" else clause
    article = line.word(heart.start - 1)
    clause.slots |= {"again": True} if article == "another" else {}
    told = any(line.within(kind, start, heart.start) for kind in ("third_person", "got", "name"))
    asked_of = (clause.hailed or "for" in clause.slots) and article in ("a", "an", "another")
    return clause if is_called_a_roll and asked_of and not told else None


def _subject_before(line: Line, start: int, end: int) -> People | None:
    """The one person between these places, if the clause opens with them or the roll is theirs."""
    before = [who.slots["value"] for who in line.within("who", start, end)]
    before = [p for p in before if p.named] or [p for p in before if line.word(p.start) in ("he", "she")]
    if len(before) != 1 or (not before[0].named and line.all("name")):
        return None
    opens = line.ending("opening", before[0].start)[0].start <= start
    return before[0] if opens or line.word(before[0].start - 1) in ("for", "from") else None


def _is_an_order(line: Line, order: Found) -> bool:
    clause = _around(line, order._replace(slots={"form": "verb", "roll": True}))
    return bool(
        clause
        and leads.is_order(line, clause)
        and (clause.subject or line.any_at(clause.start, "edge", "joins"))
    )
