"""From an intent to its handler: answers rejoin their questions, and a player's rights are checked."""

from dataclasses import replace

from assistant.play.memory import Question
from assistant.play.moment import HANDLERS, Moment, Result, Slots
from assistant.play.roster import with_sample
from assistant.play.vocabulary import cast
from assistant.rules.game import Missing, Refusal

_ROLLING = ("move", "roll", "hunger_check", "remorse_check", "correct", "amend", "reroll", "rule", "odds")
_LIST_ANSWERS = ("choose", "choose_at_random", "skip", "something_else", "owed_harm")
_NAMES = ("character", "target", "ally", "owner", "roller")


def dispatch(moment: Moment, tie: Question | None = None) -> Result:
    """Run `moment.intent`. It and the slots are left as they were in the end understood."""
    if "double" in moment.slots:
        moment.slots["dice"] = [moment.slots.pop("double")] * 2 + moment.slots.get("dice", [])
    if tie and moment.list_id is None:
        moment.intent, moment.slots, moment.secret = "which", {}, bool(tie.slots.get("secret"))
        result = Result([tie.prompt], question=tie)
        _update_questions(moment, result, None, looks=False)
        return result
    if moment.list_id is not None:
        _check_list(moment)
    answered = _rejoin(moment) if moment.list_id is None else None
    if moment.seat and moment.intent == "compare" and not moment.slots:
        moment.intent = "status"
    handler = HANDLERS[moment.intent]
    moment.secret |= bool(moment.slots.get("secret"))
    if moment.seat is not None:
        _check_rights(moment)
    # The sample coterie joins an empty campaign with the first change that names one of them.
    needed = handler.looks or moment.slots.keys() & set(_NAMES)
    seated = bool(needed and not moment.game.characters and cast(moment.game) and moment.intent != "help")
    if seated:
        moment.game = with_sample(moment.game)
    try:
        if handler.who and "character" not in moment.slots:
            raise Missing("character", _who(moment, handler.who))
        result = handler.run(moment)
    except Missing as missing:
        result = moment.ask(missing.what, str(missing))
    if seated and result.game is not None:
        result.after.append("This is the sample coterie.")
    _update_questions(moment, result, answered, handler.looks)
    return result


def _who(moment: Moment, question: str) -> str:
    if "{move}" not in question:
        return question
    name = moment.book.title(moment.slots["move"])
    if moment.book.move(moment.slots["move"]).kind == "help":
        name = "Hinder" if moment.slots.get("hinder") else "Help"
    return f"Who rolls {name}?" if " " in name else f"Who {name.lower()}s?"


def _check_list(moment: Moment) -> None:
    """A tap names its list, so that a late one cannot land on the next."""
    if moment.intent not in _LIST_ANSWERS or all(each.id != moment.list_id for each in moment.lists):
        raise Refusal("That list is not open to you. It may have been answered already.")


def _check_rights(moment: Moment) -> None:
    """Whatever a handler has not opened to players is the MC's."""
    seat, slots, handler = moment.seat, moment.slots, HANDLERS[moment.intent]
    moment.secret = False
    if all(sheet.name != seat for sheet in cast(moment.game)):
        raise Refusal(f"{seat} is not in this campaign any more. Pick your character again.")
    if not handler.players or slots.get("secret") or slots.get("chooser") == "mc":
        raise Refusal("Only the MC can do that.")
    if any(slots.get(name, seat) != seat for name in ("character", "owner")):
        raise Refusal(f"You can act only for {seat}.")
    if handler.who:
        slots["character"] = seat


def _rejoin(moment: Moment) -> Question | None:
    """If this answers a waiting question, make it the command that asked, with the answer added."""
    intent, slots, asked = moment.intent, moment.slots, moment.question
    questions = moment.memory.questions_for(moment.seat)
    if intent == "choose" and slots.get("bare") and "numbers" in slots and asked:
        picks = moment.lists[0].pick or 1 if moment.lists else 0
        if asked.wants == "dice" and (asked.fresh or len(slots["numbers"]) > picks):
            intent, slots = "amend", {"dice": slots["numbers"]}
        elif asked.wants == "setup" and len(slots["numbers"]) == 1:
            intent, slots = "answer", {"value": slots["numbers"][0]}
        elif asked.wants == "rival" and 1 <= slots["numbers"][0] <= len(asked.rivals):
            intent, slots = "answer", {"rival": slots["numbers"][0] - 1}
    if intent == "skip" and asked and asked.wants == "setup":
        intent = "answer"
    if intent == "amend":
        roller = slots.get("roller")
        rolling = (q for q in reversed(questions) if q.intent in _ROLLING)
        asked = next(
            (q for q in rolling if roller in (None, q.slots.get("character"), q.slots.get("roller"))), None
        )
        if asked is None or not (asked.fresh or "dice" in slots):
            return None
        slots = {name: value for name, value in slots.items() if name != "roller"}
    elif intent == "confirm":
        if asked is None or asked.wants != "confirm" or slots.get("what", asked.intent) != asked.intent:
            embrace = "The Embrace is offered only on an advanced Feed from a person."
            raise Refusal(embrace if slots.get("what") == "choose" else "Nothing waits to be confirmed.")
        slots = {"confirmed": True}
    elif intent == "yes":
        raise Refusal(
            asked.prompt if asked and not asked.slots.get("secret") else "No question waits for a yes."
        )
    elif intent != "answer":
        return None
    if asked is None or (slots.get("finish") and asked.wants != "setup"):
        raise Refusal("No question is waiting for that answer.")
    moment.intent, moment.slots = _completed(asked, slots)
    return asked


def _completed(asked: Question, slots: Slots) -> tuple[str, Slots]:
    slots = dict(slots)
    if "named" in slots:
        slots[asked.wants] = slots.pop("named")
    if "rival" in slots:
        rival = asked.rivals[slots.pop("rival")]
        return rival["intent"], rival["slots"] | slots
    return asked.intent, asked.slots | slots


def _update_questions(moment: Moment, result: Result, answered: Question | None, looks: bool) -> None:
    """Moving on drops a question, but dice are awaited until they come or their roller rolls again."""
    memory = moment.memory
    names = {sheet.name for sheet in cast(result.game or moment.game)}
    roller = moment.slots.get("character") if moment.intent in _ROLLING and not looks else None

    def stands(question: Question) -> bool:
        whose = question.slots.get("character") or question.slots.get("roller")
        if question in (answered, result.question) or (whose and whose not in names):
            return False
        if question.wants == "dice":
            return roller is None or whose != roller
        return (looks and not result.question) or question.seat != moment.seat

    memory.questions = [
        replace(question, fresh=False) if result.game is not None else question
        for question in memory.questions
        if stands(question)
    ]
    memory.questions += [result.question] if result.question else []
