"""What stands before the heart of a command: its subject, its helping verbs, and the start of its clause."""

from assistant.understanding.natural import mood
from assistant.understanding.natural.clause import Clause
from assistant.understanding.natural.english import is_ing, is_third_person
from assistant.understanding.natural.line import STOP, Found, Line
from assistant.understanding.natural.people import is_object

_BEFORE_ING = ("s", "is", "are", "am", "be", "mind", "up")
_NO_BE = (["let", "s"], ["do", "is"])
_PARTICIPLES = ("got", "taken", "earned", "gained", "rolled", "picked")


def lead_of(line: Line, heart: Found) -> Found | None:
    """The longest lead that fits, unless it makes the heart something other than a command."""
    form, is_roll = heart.slots["form"], "roll" in heart.slots
    if form == "blow":
        return Found(heart.start, heart.start, {})
    leads = (each for each in line.ending(f"to_{form}", heart.start) if _holds(line, each))
    # "Can Ann roll it?" asks about the rules. "Can Ann give me a roll?" does not.
    for_us = line.within("for_us", heart.start, line.on_to(heart.end, STOP))
    lead = next((each for each in leads if for_us or "for_me" not in each.slots), None)
    if lead is None or ("rolls" in lead.slots and not is_roll):
        return None
    if "enquiry" in lead.slots and not heart.template:
        return None
    if form == "noun":
        # To need two wounds is not to take them.
        wanted = lead.slots.keys() & {"sure", "request"} and not line.within("earning", lead.start, lead.end)
        return None if wanted and not is_roll else lead
    return lead if form == "whole" or _agrees(line, lead, line.words[heart.start]) else None


def _holds(line: Line, lead: Found) -> bool:
    subject = lead.slots.get("subject")
    if subject and line.word(subject.start) in ("his", "your", "their", "my"):
        return False
    if subject and subject.start == lead.start and is_object(line, subject):
        return False
    stops = (at for at in range(lead.start + 1, lead.end + 1) if line.is_edge(at, STOP))
    return all(subject and at == subject.end for at in stops)


def _agrees(line: Line, lead: Found, verb: str) -> bool:
    """ "Is rolling" and "rolls", but neither "Ann's roll" nor "rolling" alone."""
    words = [line.words[at] for at in range(lead.start, lead.end) if not line.at("adverb", at)]
    after_be = bool(words) and words[-1] in _BEFORE_ING and words[-2:] not in _NO_BE
    return after_be == is_ing(verb) or (after_be and verb in _PARTICIPLES)


def is_imperative(line: Line, clause: Clause) -> bool:
    verb = line.words[clause.heart.start]
    return clause.form == "verb" and not (is_third_person(verb) or is_ing(verb) or verb in _PARTICIPLES)


def is_order(line: Line, clause: Clause) -> bool:
    """Whether it is said to someone, and not about them."""
    lead, subject = clause.lead, clause.subject
    bare = lead.start == lead.end or bool(subject and subject.named and line.is_edge(subject.end))
    return (bare or "sure" in lead.slots) and is_imperative(line, clause)


def opens(line: Line, clause: Clause) -> bool:
    """Reach back to where the clause starts. False if it is the tail of something else."""
    lead, heart = clause.lead, clause.heart
    opening = line.ending("opening", lead.start)[0].start
    for who in line.within("who", opening, lead.start):
        if ((people := who.slots["value"]).named and not is_object(line, people)) or (
            people.everyone and line.is_edge(who.start) and line.is_edge(who.end)
        ):
            clause.hailed.append(people)
        elif not line.is_edge(who.start) or not people.named:
            opening = who.end
    clause.start = opening
    if clause.form == "blow":
        able = is_ing(line.words[heart.start]) or line.word(heart.start - 1) in ("to", "can")
        return not (able or mood.is_hedged(line, line.back_to(heart.start), heart.start))
    if edges := [at for at in range(opening, lead.start + 1) if line.is_edge(at)]:
        clause.start = edges[0]
        if clause.form == "noun" and edges[-1] < heart.start and line.ending("praise", heart.start):
            return False
        # "Will Ann take two" has a lead's words, in a question's order.
        asks = lead.end > lead.start and line.at("asks", lead.start) and line.words[lead.start] != "which"
        return "request" in lead.slots or not asks
    return not mood.opens_a_question(line, line.back_to(opening), opening) and _opens_unmarked(line, clause)


def _opens_unmarked(line: Line, clause: Clause) -> bool:
    """With no pause before it, a clause must show by its own words that it is a new one."""
    lead, opening = clause.lead, clause.start
    has_own_start = bool(clause.subject or clause.is_asked_for or "states" in lead.slots)
    hedged = mood.is_hedged(line, line.back_to(opening), opening)
    if line.within("joins", opening, lead.start):
        # "You could go in and roll" carries its doubt on.
        carried_on = line.word(lead.start - 1) == "and" and not (has_own_start or clause.hailed)
        denied = is_third_person(line.words[clause.heart.start]) and line.within("does_not", 0, opening)
        return not (hedged and carried_on and not denied)
    if line.ending("embeds", opening) and not (line.at("name", opening) and line.word(opening - 1) == "not"):
        return False
    plain_call = clause.is_roll and not clause.tells and not clause.needs
    if plain_call and (clause.is_asked_for or is_imperative(line, clause)):
        return has_own_start or bool(clause.hailed) or not (hedged or line.ending("acts", opening))
    # Where pauses are written, a story with none before it hangs on other words: "apparently Ann hides".
    sets_the_scene = line.any_at(line.at("opening", line.back_to(opening))[0].end, "preposition", "because")
    if line.text.rstrip()[-1] in ".!" and not sets_the_scene:
        if clause.tells:
            clause.needs = clause.needs or "evidence"
        else:
            clause.unsure |= is_third_person(line.words[clause.heart.start]) and not clause.is_asked_for
    return has_own_start and not hedged
