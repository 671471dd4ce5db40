"""The table's talk as the table meets it: what a turn comes to, and the rolls that wait on the screens."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from assistant.conversation import asking, taps
from assistant.conversation.following import Talk, Turn, WaitingRoll, follow
from assistant.conversation.following.talk import ROLLS
from assistant.conversation.reading import command
from assistant.conversation.sitting import Sitting
from assistant.reply import Reply
from assistant.rules import lists, questions
from assistant.rules.command import Missing, Refusal
from assistant.rules.plan import plan
from assistant.rules.scope import Scope
from assistant.understanding import Reading, Situation
from assistant.wording.lines import aloud

TAPS = ("mend_waiting", "drop_waiting")
_OWN_DICE = 'You keep giving your own numbers. Shall I wait for them? If so, say "we roll our own dice".'


def followed(sitting: Sitting, talk: Talk, turn: Turn, situation: Situation) -> Reading | Reply:
    """The reading to act on, or the reply to a turn that changes no sheet."""
    found, reading, heard = follow(talk, turn, situation), turn.reading, turn.heard
    if found.commands:
        return Reading(
            found.commands[0], more=tuple(found.commands[1:]), woke=reading.woke, cues=reading.cues
        )
    if found.own_dice:
        return Reply("asking", heard, "dice_mode", text=_OWN_DICE, spoken=aloud(_OWN_DICE))
    if found.probable:
        return replace(reading, unsure=True)
    if roll := found.waits:
        intent, slots = _call(roll)
        return Reply(
            "asking", heard, intent, slots, f"{shown(sitting, roll)['title']}. Waiting for the dice."
        )
    # Whoever presses a button to take part in a roll has been understood, though nothing comes of it yet.
    if turn.called and found.noted and not reading.intent and not asking.is_rules_question(sitting, heard):
        return Reply("done", heard, text=found.noted)
    return Reply.ignored(heard, found.spent) if found.spent else reading


def may_be_rules_talk(reading: Reading) -> bool:
    """ "Spend one Hold to do that" names nobody. If the rules refuse it, it was probably only read out."""
    intent = reading.intent
    return bool(intent and "character" in intent.slots and intent.name not in ROLLS and not reading.named)


def typed(sitting: Sitting, talk: Talk, turn: Turn, situation: Situation) -> Reading:
    """A typed number may finish a roll that was overheard. A bare one first answers what else is open."""
    reading = turn.reading
    results = tuple(cue for cue in reading.cues if cue.role == "total")
    picks = reading.intent and reading.intent.name == "choose"
    busy = lists.answerable(sitting.game, sitting.seat) or questions.latest(sitting.game, sitting.seat)
    if not results or (picks and busy) or (reading.intent and reading.intent.name not in ("amend", "choose")):
        return reading
    commands = follow(talk, turn._replace(reading=Reading(cues=results)), situation).commands
    return Reading(commands[0], more=tuple(commands[1:])) if commands else reading


def shown(sitting: Sitting, roll: WaitingRoll) -> dict[str, Any]:
    """A waiting roll for a screen, with what the sheet would add to it."""
    pack, (intent, slots) = sitting.pack, _call(roll)
    scores = [slots[row.slot] for row in pack.scores.values() if row.slot in slots]
    name = pack.title(roll.what) if roll.what else ""
    who = roll.roller or ("Each of you" if roll.group else "Someone")
    title = ", ".join(filter(None, (who, name, *map(pack.title, scores))))
    dice = 2
    with suppress(Missing, Refusal):  # it has no roller yet, or no stat
        game = sitting.peopled().game
        scope = Scope(pack, game.sheet(roll.roller or sitting.seat), game, command(intent, slots, None))
        if "intent" not in roll.slots:
            planned = plan(scope)
            title, dice = f"{title}: {planned.roll.modifier:+}", planned.cup.size
    return {
        "id": roll.id,
        "character": roll.roller,
        "intent": intent,
        "slots": slots,
        "title": title,
        "dice": dice,
    }


def waiting_rolls(sitting: Sitting, rolls: Iterable[WaitingRoll]) -> list[dict[str, Any]]:
    """All of them for the MC, and for a player those that may be theirs."""
    return [shown(sitting, roll) for roll in rolls if _is_theirs(roll, sitting.seat)]


def tapped(sitting: Sitting, talk: Talk, intent: str, given: Mapping[str, Any], heard: str) -> Reply:
    """Drop a waiting roll, or mend its roller, move or score."""
    changes = dict(given)
    wanted = changes.pop("waiting", None)
    if not (roll := talk.rolls.latest(lambda each: each.id == wanted and _is_theirs(each, sitting.seat))):
        raise Refusal(taps.GONE)
    if intent == "drop_waiting":
        if roll.group and sitting.seat:
            roll.answered.add(sitting.seat)
        else:
            talk.rolls.drop(lambda each: each is roll)
        return Reply("done", heard, intent, text="Dropped. Nothing changed.")
    slots = taps.command(sitting, "move", changes).slots
    slots.pop("seat", None)
    if name := slots.pop("character", None):
        if name != (sitting.seat or name) or sitting.peopled().game.sheet(name).kind != "character":
            raise Refusal(f"That roll cannot be {name}'s.")
        roll.roller, roll.sure, roll.group = name, True, False
    roll.slots = {k: v for k, v in roll.slots.items() if not ("move" in slots and k == "intent")} | slots
    return Reply("asking", heard, *_call(roll), f"{shown(sitting, roll)['title']}. Waiting for the dice.")


def _is_theirs(roll: WaitingRoll, seat: str | None) -> bool:
    return seat is None or (
        roll.roller in (None, seat) and seat not in roll.answered and "secret" not in roll.slots
    )


def _call(roll: WaitingRoll) -> tuple[str, dict[str, Any]]:
    slots = ({"character": roll.roller} if roll.roller else {}) | roll.slots
    return slots.pop("intent", "move" if "move" in slots else "roll"), slots
