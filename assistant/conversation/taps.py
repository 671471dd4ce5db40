"""A tap as a command. No grammar has read it, so all that a grammar would have ensured is checked here."""

import hashlib
import re
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from assistant.conversation.sitting import Sitting
from assistant.rules import questions
from assistant.rules.command import Command, Refusal
from assistant.rules.game import Question
from assistant.values import tidy

_ENGINES_OWN = {"intent", "seat", "draws_on", "list_name", "amends", "named", "owner", "bare", "foes"}
GONE = "That is no longer waiting. It may have been answered already."


def question_id(question: Question) -> str:
    """A tap names its question as `asked`, so that a late one cannot land on another."""
    line = [
        each.without("draws_on", "amends", "foes") for each in question.line
    ]  # Ids count the secrets too.
    return hashlib.sha256(
        repr((question.prompt, question.wants, [e.slots for e in line])).encode()
    ).hexdigest()[:12]


def command(sitting: Sitting, intent: str, given: Mapping[str, Any]) -> Command:
    pack, seat = sitting.pack, sitting.seat
    slots = {slot: tidy(value) if isinstance(value, str) else value for slot, value in given.items()}
    if isinstance(reason := slots.get("reason"), str):  # Its field is labelled "For".
        slots["reason"] = re.sub(r"(?i)^for ", "", reason)
    asked = slots.pop("asked", None)
    if asked is not None and asked not in map(question_id, questions.questions_for(sitting.game, seat)):
        raise Refusal(GONE)
    if odd := slots.keys() - ({*Command.model_fields, *pack.details} - _ENGINES_OWN):
        raise Refusal(f'A tap cannot say "{tidy(min(odd))[:60]}".')
    try:
        made = Command.model_validate(slots | {"intent": intent, "seat": seat})
    except ValidationError as failure:
        error = failure.errors()[-1]  # A detail is tried as each kind of value, and as text last.
        why = error["msg"].replace("Value error,", "It").replace("String should have", "It can have")
        raise Refusal(f"That {error['loc'][0]} will not do. {why}.") from None
    known: dict[str, Any] = {row.slot: row.names for row in pack.scores.values()}
    known |= {
        "move": (*pack.moves, *(pack.passives if intent in pack.commands else ())),
        "source": pack.moves,
    }
    if seat:
        names = {sheet.name for sheet in sitting.peopled().game.sheets}
        known |= {"target": names, "ally": names}
    for slot, values in known.items():
        if (value := made.said(slot)) is not None and value not in values:
            raise Refusal(f"You know of no such {slot}.")
    return made
