"""The MC's last word on a roll: corrections, rerolls and rulings. Each replaces the outcome whole."""

from dataclasses import replace

from assistant.errors import AssistantError
from assistant.play.moment import HANDLERS, Moment, Result, handles
from assistant.play.rolls import call_fields, loose_dice, told
from assistant.play.roster import with_sample
from assistant.rules import dice, rolling
from assistant.rules.game import Call, Dice, Missing, Refusal, Roll
from assistant.rules.sheet import TIERS, Edge, Tier

# Saying one of a group takes back the others: "correction, wits" drops the resonance.
_RIVALS = (("advantage", "disadvantage"), ("resonance", "stat", "approach"))
_OF_THE_MOVE = ("approach", "vessel", "weapon", "against", "target", "hinder")
_SHEET_CHANGES = ("gain", "lose", "bonus", "gain_condition", "gain_resource", "rouse", "advance")
# What a correction may change in one of those, besides whose it was.
_DETAILS = {"gain": {"amount", "track"}, "lose": {"amount", "track"}, "bonus": {"plus"}}


@handles("amend")
def amend(moment: Moment) -> Result:
    """What comes straight after a roll is a part of it: one command, one reply, and one step of undo."""
    last, rolls = moment.last_entry.data, moment.game.rolls
    follows = rolls and last.get("intent") in ("move", "roll") and last.get("about", [0])[0] == rolls[-1].id
    if not follows or moment.slots.get("roller", rolls[-1].call.character) != rolls[-1].call.character:
        return correct(moment)
    try:
        before = moment.turn.before(moment.last_entry.id)
    except AssistantError:  # It came in with an import, whose steps cannot be undone singly.
        return correct(moment)
    # The first reply was cut short, so its list has not been heard after all.
    moment.memory.heard -= moment.memory.just_heard
    result = _redo(moment, "", keep_dice=True)
    moment.intent = last["intent"]
    moment.slots = _corrected(moment, rolls[-1].call).model_dump(exclude_defaults=True)
    moment.turn.undo()
    moment.game = before if before.characters else with_sample(before)
    return replace(result, replaces=(), taken_back=False)


@handles("correct")
def correct(moment: Moment) -> Result:
    moment.slots.pop("not", None)
    if not moment.slots:
        raise Refusal('Say what to correct, such as "correction, sanguine".')
    if "track" not in moment.slots and not _mends_sheet(moment) and "amount" in moment.slots:
        moment.slots["dice"] = [moment.slots.pop("amount")]
    if result := _last_command(moment, "Correction. "):
        return result
    if "track" in moment.slots:
        raise Refusal('The last command did not mark a track. Set the track instead, or say "undo".')
    return _redo(moment, "Correction. ", keep_dice=True)


@handles("reroll")
def reroll(moment: Moment) -> Result:
    last = moment.last_entry
    if last.data.get("intent") == "loose_dice" and not moment.slots:
        moment.intent, moment.slots = "loose_dice", dict(last.data.get("slots", {}))
        moment.secret |= last.secret
        return loose_dice(moment)
    return _last_command(moment, "Reroll. ") or _redo(moment, "Reroll. ", keep_dice=False)


@handles("rule")
def rule(moment: Moment) -> Result:
    if "thrown" in moment.last_entry.data.get("slots", {}) and "roller" not in moment.slots:
        moment.secret |= moment.last_entry.secret
        raise Refusal('That was a check, which has no tiers. Say "correction, rolled six", or "undo".')
    old = _last_roll(moment)
    place = TIERS.index(old.tier) + moment.slots.get("shift", 0)
    tier: Tier | None = moment.slots.get("tier") or (TIERS[place] if 0 <= place < len(TIERS) else None)
    if tier is None or (tier == "advanced" and moment.book.move(old.call.move).advanced is None):
        raise Refusal("That roll has no such tier.")
    return _redo(moment, "Ruling. ", keep_dice=True, ruled=tier)


def _last_roll(moment: Moment) -> Roll:
    game, name = moment.game, moment.slots.get("roller")
    old = game.latest_roll(name) if name else next(reversed(game.rolls), None)
    if old is None:
        raise Refusal(f"There is no roll{f' of {name}' if name else ''} in this scene to change.")
    moment.secret |= old.call.secret
    return old


def _corrected(moment: Moment, old: Call) -> Call:
    said = call_fields(moment.slots)
    groups = _RIVALS[:1] if moment.book.rules.modifier == "both" else _RIVALS
    dropped = {name for group in groups if said.keys() & group for name in group}
    if "resonance" not in said and "stat" not in said:
        dropped.discard("resonance")
    if "approach" not in said:
        dropped.discard("approach")
    if said.get("move", old.move) != old.move:
        dropped.update(_OF_THE_MOVE)
    if said.get("character", old.character) != old.character:
        dropped.add("resource")
    return Call(**old.model_dump(exclude=dropped) | said)


def _redo(moment: Moment, prefix: str, keep_dice: bool, ruled: Tier | None = None) -> Result:
    old = _last_roll(moment)
    # An answer may come after other rolls, and must still find this one.
    moment.slots["roller"] = old.call.character
    call = _corrected(moment, old.call)
    move = moment.book.move(call.move)
    if move.kind == "blush" or move.row(moment.game.character(call.character).humanity).roll == "needless":
        raise Refusal(f'{move.name} has no roll of two dice. Say "undo", and then the move.')

    def throw(edge: Edge | None) -> Dice:
        try:
            if keep_dice and "dice" not in moment.slots:
                return dice.reuse(old.dice, moment.d6, edge)
            return dice.throw(moment.slots.get("dice", ()), moment.d6, edge)
        except Missing as missing:
            raise Missing("dice", f"{prefix}{call.character}: {missing}") from None

    game = rolling.remake(moment.game, old, call, throw, moment.book, ruled)
    result = replace(told(moment, game, prefix), replaces=(old.id,), taken_back=True)
    del moment.slots["roller"]
    moment.slots |= {"character": call.character} | ({"move": call.move} if call.move else {})
    return result


def _mends_sheet(moment: Moment) -> bool:
    """Whether this corrects the sheet change just made, rather than the roll before it."""
    intent = moment.last_entry.data.get("intent", "")
    details = {"character", *_DETAILS.get(intent, ())}
    return moment.intent == "correct" and intent in _SHEET_CHANGES and moment.slots.keys() <= details


def _last_command(moment: Moment, prefix: str) -> Result | None:
    """Run the very last command again, if it was a check, or a sheet change that was a little off."""
    entry = moment.last_entry
    intent, slots = entry.data.get("intent", ""), dict(entry.data.get("slots", {}))
    if "thrown" in slots:
        if moment.slots.get("roller", slots["character"]) != slots["character"] or moment.slots.keys() & {
            "resonance",
            "track",
        }:
            return None
        if moment.intent == "reroll":
            del slots["thrown"]
    elif not _mends_sheet(moment):
        return None
    if moment.slots.get("move", slots.get("move")) != slots.get("move"):
        raise Refusal('That was a check, with one die. Say "undo", and then the move.')
    if moment.slots.keys() & set(_RIVALS[0]):
        slots = {name: value for name, value in slots.items() if name not in _RIVALS[0]}
    slots.pop("dice", None)
    if "amount" in moment.slots:
        slots.pop("all", None)
    moment.secret |= entry.secret
    first = entry.data.get("first", entry.id)
    again = replace(moment, game=moment.turn.before(first), intent=intent, slots=slots | moment.slots)
    result = HANDLERS[intent].run(again)
    result.lead = [prefix + result.lead[0], *result.lead[1:]] if result.lead else [prefix.strip()]
    result.taken_back = True
    result.data = {"intent": intent, "slots": again.slots, "first": first}
    return result
