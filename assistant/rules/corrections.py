"""The MC's last word: which action a correction, reroll or ruling is about, and what it makes of it."""

import re

from assistant.pack import Pack
from assistant.rules import applying, secrets, totals, trail
from assistant.rules.actions import rule_for
from assistant.rules.command import Command, Refusal
from assistant.rules.game import Action, Game
from assistant.rules.scope import ANYONE, Scope
from assistant.rules.sheet import MAX_BONUS
from assistant.values import ROLL_TIERS

HEADINGS = {
    "amend": "Correction.",
    "correct": "Correction.",
    "reroll": "Reroll.",
    "rule": "Ruling.",
    "apply": "Same dice.",
}

_EDGES = {"advantage", "disadvantage"}
_OF_A_MARK = {"character", "amount", "value", "track", "plus", "secret", "dice", "edge", "ongoing", "forward"}
_OF_A_DEED = {*_OF_A_MARK, "stat", "move"}
_NOT_OF_THE_CALL = {"intent", "seat", "roller", "shift", "again", "list_id", "bare", "foes"}


def said(command: Command) -> set[str]:
    """What a correction says, "no advantage" included."""
    return {*command.model_fields_set, *(command.model_extra or ())} - _NOT_OF_THE_CALL


def target(pack: Pack, game: Game, command: Command) -> Action:
    """The very last action, if it is a check or a mark that this could be about; else the last roll."""
    if command.intent == "apply":
        return applying.target(pack, game, command)
    actions, name = trail.actions(pack, game), command.roller
    theirs = [each for each in actions if name in (None, each.command.character)]
    if theirs and theirs[-1].roll is None and _is_about(pack, command, theirs[-1]):
        return theirs[-1]
    if command.track:
        raise Refusal('The last command did not mark a track. Set the track instead, or say "undo".')
    if rolled := [each for each in theirs if each.roll]:
        return rolled[-1]
    if any(name in (None, roll.character) for roll in game.rolls):
        raise Refusal('That roll is too far back to change, or was made under other rules. Say "undo".')
    raise Refusal(f"There is no roll{f' of {name}' if name else ''} in this scene to change.")


def _is_about(pack: Pack, command: Command, action: Action) -> bool:
    if action.thrown and action.command.intent != "choose":
        return not said(command) & {"track", *(row.slot for row in pack.side_rows)}
    rule, done = rule_for(pack, action.command.intent), action.command
    if command.intent != "correct" or not (rule and (rule.by_hand or done.intent in pack.commands)):
        return False
    marks = done.track or done.score or done.intent == "bonus"
    fitting = {
        "character",
        "secret",
        *_heeded(pack, done),
        *(_OF_A_MARK if marks else said(done) & _OF_A_DEED),
    }
    return (
        said(command) - {"reported"} <= fitting - ({"plus"} if done.track else set())
        and len(command.dice) < 2
    )


def _heeded(pack: Pack, deed: Command) -> set[str]:
    """What could have been said with one of the pack's commands that has a target, and would have counted."""
    effects = pack.commands[deed.intent].effects if deed.intent in pack.commands and deed.target else ()
    marks = [f"{each.add} {each.amount}" for each in effects if each.add and each.on == "target"]
    slots = set(re.findall(r"said\.(\w+)", " ".join(marks)))
    return slots | {*["dice"] * ("amount" in slots), *["piercing", f"ignoring_{pack.armour}"] * bool(marks)}


def corrected(pack: Pack, game: Game, action: Action, command: Command) -> list[Action]:
    """The actions that a correction changes, as they should have been. A group's move is secret whole."""
    alike = _alike(pack, game, action, command)
    line = (each for each in trail.actions(pack, game) if action.line and each.line == action.line)
    theirs = (e for e in line if e.command.character == command.character and not command.roller)
    if meant := next((each for each in theirs if _same_deed(each.command, action.command)), None):
        action = meant
    elif len(alike) > 1 and not command.character:
        return [_corrected(pack, each, command) for each in alike] + _gathered_too(
            pack, game, action, command
        )
    changed, old = _corrected(pack, action, command), action.command
    if command.foes or command.secret:
        changed = changed.but(command=changed.command.but(foes=command.foes))
    elif old.foes and not old.draws_on and said(command) & {"character", "target"}:
        anew = changed.command.but(secret=False, foes=())
        changed = changed.but(command=secrets.marked(game, anew, aloud=not old.secret))
    group = (
        old.draws_on if changed.command.secret and not old.secret and pack.move(old.move).together else None
    )
    if group is None:
        return [changed]
    parts = (e for e in trail.actions(pack, game) if group[0] in (e.id, (e.command.draws_on or (None,))[0]))
    return [changed if e.id == action.id else e.but(command=e.command.but(secret=True)) for e in parts]


def _same_deed(one: Command, other: Command) -> bool:
    return (one.intent, one.move, bool(one.track)) == (other.intent, other.move, bool(other.track))


def _alike(pack: Pack, game: Game, action: Action, command: Command) -> list[Action]:
    """The actions of a line that did the same thing to several. Dice and rulings are for one roll alone."""
    own = command.roller or command.intent not in ("correct", "amend")
    if (
        own
        or not action.line
        or (action.thrown and said(command) & {"dice", "amount", "check_dice", "total"})
    ):
        return [action]
    same = action.command.without("character", "dice", "check_dice")
    line = (each for each in trail.actions(pack, game) if each.line == action.line)
    return [each for each in line if each.command.without("character", "dice", "check_dice") == same]


def _gathered_too(pack: Pack, game: Game, share: Action, command: Command) -> list[Action]:
    """The call for a group's move, if its rolls are being made secret."""
    called = share.command.draws_on[0] if command.secret and share.command.draws_on else None
    return [e.but(command=e.command.but(secret=True)) for e in trail.actions(pack, game) if e.id == called]


def _corrected(pack: Pack, action: Action, command: Command) -> Action:
    """It keeps its dice, unless others are said or it is rerolled."""
    if command.intent == "apply" and action.roll:
        command = applying.with_third_die(action.roll, command)
    old, changes = action.command, command.model_dump(include=said(command))
    changes |= applying.joined(old, command) if command.using or command.waiving else {}
    if not changes and command.intent == "correct":
        raise Refusal(f'Say what to correct, such as "{pack.tips.correction}".')
    if action.roll:
        changes |= totals.corrected(action.roll, command, set(changes), {row.slot for row in pack.side_rows})
    if not (action.roll or action.thrown):
        changes.pop("reported", None)
        number = (
            changes.pop("amount", None) if "amount" in changes else next(iter(changes.pop("dice", ())), None)
        )
        changes |= {} if number is None else _numbered(old, number)
        if (group := changes.get("track")) in pack.groups:  # It says nothing of the kind, which stands.
            kinds = pack.tracks_of(group)
            changes["track"] = old.track if old.track in kinds else kinds[0]
        return Action(id=action.id, command=old.but(**changes), line=action.line)
    if "amount" in changes:
        changes["dice"] = (changes.pop("amount"),)
    if action.roll is None and command.intent == "rule":
        raise Refusal('That was a check, which has no tiers. Say "correction, rolled six", or "undo".')
    if command.move not in (None, old.move) and not (action.roll and pack.move(command.move).has_roll):
        raise Refusal('One of those has no roll of two dice. Say "undo", and then the move.')
    call = old.without(*_dropped(pack, old, changes)).but(**changes)
    if command.intent == "rule":
        call = call.but(tier=_ruled(pack, action, command))
    anew = ("roll" if action.roll else "die 1") if command.intent == "reroll" else None
    thrown = {key: dice for key, dice in action.thrown.items() if key != anew}
    return Action(
        id=action.id,
        command=call.but(intent="move" if call.move and old.intent == "roll" else old.intent),
        thrown=thrown,
        line=action.line,
        aids=action.aids if call.character == old.character else (),
    )


def _numbered(old: Command, number: int) -> dict[str, object]:
    """A number goes where the command had one. After a stepper, it is the value that was meant."""
    if old.intent == "bonus":
        return {"plus": min(number, MAX_BONUS) * (-1 if old.plus < 0 else 1)}
    if old.shift or old.value is not None:
        return {"value": number, "shift": 0}
    return {"amount": number, "all": False}


def _dropped(pack: Pack, old: Command, changes: dict[str, object]) -> set[str]:
    """What the new words take back: a stat said now drops another row's score, and a new move its details."""

    def differs(slot: str) -> bool:
        return slot in changes and bool(changes[slot] != old.said(slot))

    def belonging(to: str) -> set[str]:
        return {key for key, detail in pack.details.items() if detail.belongs == to}

    dropped = {"dice", "reported", "tier"} | (_EDGES if _EDGES & changes.keys() else set())
    rivals = {"stat", *(row.slot for row in pack.side_rows if Scope(pack, ANYONE).holds(row.replaces))}
    dropped |= rivals if rivals & changes.keys() else {"stat"} if "approach" in changes else set()
    dropped |= {"approach", "target", "aim", *belonging("move")} if differs("move") else set()
    dropped |= {"using", "waiving"} if differs("move") or differs("character") else set()
    dropped |= {"meant", *belonging("roller")} if differs("character") else set()
    return dropped | ({"amends"} if any(map(differs, ("move", "target", "character"))) else set())


def _ruled(pack: Pack, action: Action, command: Command) -> str:
    place = ROLL_TIERS.index(action.roll.tier if action.roll else "miss") + command.shift
    tier = command.tier or (ROLL_TIERS[place] if 0 <= place < len(ROLL_TIERS) else None)
    if tier not in ROLL_TIERS or (tier == "advanced" and pack.move(action.command.move).advanced is None):
        raise Refusal("That roll has no such tier.")
    return tier
