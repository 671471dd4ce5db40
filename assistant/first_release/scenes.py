"""A trail for a scene that the first release played, so that its rolls can still be changed.

That release kept each roller's tracks before their latest roll, and every step in them since. Those steps are
turned into commands, and the trail is believed only if playing it leads to the game as it stands.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from assistant.first_release import games, saved
from assistant.pack import Pack
from assistant.rules import holds, lists, step, trail
from assistant.rules.actions import perform, rule_for
from assistant.rules.attempts import Enquiry
from assistant.rules.command import Command, Missing, Refusal
from assistant.rules.game import Action, Game, Roll, Term, Trail
from assistant.rules.scope import Scope
from assistant.rules.sheet import Sheet

_MOST_ROLLS = 12
_UNPLAYABLE = (Refusal, Missing, ValueError)  # the last, for a number that no command can hold
_NO_DICE = Random(0)  # every die is given


def resumed(pack: Pack, old: saved.Game, game: Game) -> Game:
    """`game` with a trail of as many of its last rolls as can be played again."""
    latest = sorted({each.call.character: each for each in old.rolls}.values(), key=lambda each: each.id)
    for first in range(max(0, len(latest) - _MOST_ROLLS), len(latest)):
        with suppress(*_UNPLAYABLE):
            found = _with_trail(pack, old, game, latest[first:])
            if _essence(pack, trail.retake(pack, found, _NO_DICE).game) == _essence(pack, game):
                return found
    return game


def is_correctable(pack: Pack, entry: Mapping[str, Any]) -> bool:
    """Whether a correction would be about this entry's check, mark or loose dice, rather than a roll."""
    intent = entry.get("intent", "")
    rule = rule_for(pack, intent)
    marks = intent in pack.commands or bool(rule and rule.by_hand)
    return marks or intent == "loose_dice" or "thrown" in entry.get("slots", ())


def followed(pack: Pack, before: Game, entry: Mapping[str, Any], game: Game) -> Game:
    """`game` with the trail of the one `before` it, and then the command between them, if that leads here."""
    slots = dict(entry.get("slots", {}))
    slots |= {"dice": slots["thrown"]["faces"]} if "thrown" in slots else {}
    with suppress(*_UNPLAYABLE, Enquiry):
        after = step.step(pack, before, [games.said(entry["intent"], slots)], _NO_DICE).game
        if _essence(pack, after) == _essence(pack, game):
            return game.but(trail=after.trail, serial=after.serial)
    return game


def _with_trail(pack: Pack, old: saved.Game, game: Game, rolls: Sequence[saved.Roll]) -> Game:
    now = start = _before(old, game, rolls)
    actions: list[Action] = []
    for roll in rolls:
        now, played = _roll_and_steps(pack, old, game, now, roll, {each.id for each in rolls})
        actions += played
    if len(actions) > trail.LONGEST:
        raise Refusal("too long")
    return game.but(trail=Trail(edition=pack.edition, start=start, actions=tuple(actions)), serial=now.serial)


def _before(old: saved.Game, game: Game, rolls: Sequence[saved.Roll]) -> Game:
    """The game with nothing of these rolls, nor of what their rollers have done since."""
    ids, rollers = {each.id for each in rolls}, {each.call.character: each for each in rolls}

    def earlier(sheet: Sheet) -> Sheet:
        if roll := rollers.get(sheet.name):
            sheet = games.with_tracks(sheet, roll.before)
            sheet = sheet.with_tag("fed", ()) if roll.call.move == "feed" else sheet
        return sheet.but(bonuses=tuple(bonus for bonus in sheet.bonuses if bonus.roll not in ids))

    taken = (games.offer(each, (each.roll, None)) for each in old.offers if each.taken_by in ids)
    owed = (each for each in game.questions if each.owed)
    return game.but(
        sheets=tuple(map(earlier, game.sheets)),
        veiled=tuple(each for each in game.veiled if each.name not in rollers),
        rolls=tuple(each for each in game.rolls if each.id not in ids),
        lists=tuple(each for each in game.lists if each.roll not in ids),
        offers=tuple(each for each in (*taken, *game.offers) if each.source[0] not in ids),
        questions=tuple(each for each in owed if (each.command.draws_on or (0,))[0] not in ids),
    )


def _roll_and_steps(
    pack: Pack, old: saved.Game, goal: Game, game: Game, saved_roll: saved.Roll, ids: set[int]
) -> tuple[Game, list[Action]]:
    roll, name = games.roll(saved_roll).but(used=False), saved_roll.call.character
    if roll.call.amends is not None and game.roll(roll.call.amends) is None:
        raise Refusal("the roll that it helped is gone")
    # A helper who has rolled again since is not on the trail, so that help stays as a plain modifier.
    aids, settled = ([a for a in roll.aids if (a.roll in ids) == live] for live in (True, False))
    terms = (Term(label=f"{aid.character}'s {aid.label}", amount=aid.amount) for aid in settled)
    call = roll.call.but(plus=roll.call.plus + sum(aid.amount for aid in settled))
    roll = roll.but(call=call, terms=(*roll.terms, *terms), aids=tuple(aids))
    action = Action(id=roll.id, command=call, thrown={"roll": roll.dice}, roll=roll, aids=roll.aids)
    play = perform(pack, game, action, _NO_DICE)
    answers = list(_answers(pack, old, goal, play.game, saved_roll, roll))
    # Which of its steps were the roll's own is not recorded, and which came of its lists.
    steps = [each for each in saved_roll.steps if each.cause == roll.id or each.cause not in ids]
    own = [at for at, each in enumerate(steps) if each.cause == roll.id]
    for count in range(len(own), -1, -1):
        rest = [each for at, each in enumerate(steps) if at not in own[:count]]
        with suppress(*_UNPLAYABLE):
            after, actions = _played(pack, play.game, [*answers, *_commands(pack, roll, rest)], name)
            if _alike(pack, after.sheet(name), goal.sheet(name), ids - {roll.id}):
                return after, [play.action, *actions]
    raise Refusal("its steps do not lead here")


def _played(pack: Pack, game: Game, commands: list[Command], name: str) -> tuple[Game, list[Action]]:
    # This changes nothing, and keeps a correction from taking the last of the steps for the last command.
    rest = Command(intent="dice_mode", mode=game.dice, character=name)
    actions = []
    for command in [*commands, rest] if commands else ():
        game = game.but(serial=game.serial + 1)
        play = perform(pack, game, Action(id=game.serial, command=command), _NO_DICE)
        game = play.game
        actions.append(play.action)
    return game, actions


def _answers(
    pack: Pack, old: saved.Game, goal: Game, game: Game, saved_roll: saved.Roll, roll: Roll
) -> Iterator[Command]:
    """What closed the lists and took up the offers that a roll has just opened again."""
    name, drawing = roll.character, {"draws_on": (roll.id, roll.tier), "secret": roll.call.secret}
    waiting = {(each.call.move, each.name): each for each in old.lists if each.roll == roll.id}
    standing = {each.when for each in old.offers if each.roll == roll.id}
    for each in (each for each in game.lists if each.roll == roll.id):
        about = drawing | {"owner": name, "list_name": f"{each.call.move}.{each.name}"}
        still, options = waiting.get((each.call.move, each.name)), enumerate(lists.listed(pack, each), 1)
        # A closed list's picks are not recorded. Each left steps behind, or else an offer.
        offering = [place for place, option in options if any(e.offer in standing for e in option.effects)]
        if picked := still.picked if still else offering:
            yield games.said("choose", about | {"numbers": picked})
        if not still and len(picked) < each.pick:
            yield games.said("something_else" if saved_roll.used else "skip", about)
    for offer in game.offers:
        if offer.source[0] == roll.id and offer.when not in standing:
            held = [(sheet.name, sheet.bonuses) for sheet in goal.sheets]
            held += [(r.call.character, r.before.bonuses) for r in old.rolls]
            allies = (who for who, bonuses in held if who != name and offer.bonus in bonuses)
            yield games.said(offer.when, drawing | {"character": name, "ally": next(allies, None)})


def _commands(pack: Pack, roll: Roll, steps: Sequence[saved.Change]) -> Iterator[Command]:
    for earlier, change in zip([None, *steps], steps, strict=False):
        if earlier and earlier.do == "cross" and change.bonus:  # Crossing out gives that bonus itself.
            continue
        intent, slots = _command(pack, change)
        if change.cause == roll.id:
            slots |= {"draws_on": (roll.id, roll.tier), "secret": roll.call.secret}
        yield games.said(intent, slots | {"character": roll.character})


def _command(pack: Pack, change: saved.Change) -> tuple[str, dict[str, Any]]:
    what, amount, bonus, hold = change.what, change.amount, change.bonus, change.hold
    if bonus:
        slots = bonus.model_dump(include={"edge", "ongoing", "only", "lasts"}) | {"plus": bonus.amount}
        if bonus.condition:
            return "gain_condition", slots | {"condition": bonus.source, "forward": not bonus.ongoing}
        return "bonus", slots | {"source": bonus.source}
    if hold and change.do == "spend_hold":
        return "ask", {
            "source": next(iter(holds.bought(pack, hold)), None),
            "numbers": (1,) * min(amount, 20),
        }
    if hold:
        return "set_hold", {"source": hold.move, "value": hold.amount}
    known: dict[str, tuple[str, dict[str, Any]]] = {
        "add": ("gain" if amount > 0 else "lose", {"track": what, "amount": abs(amount)}),
        "set": ("set", {"track": what, "value": amount}),
        "alleviate": ("alleviate", {"resonance": what}),
        "frenzy": ("frenzy", {"on": bool(amount)}),
        "blush": ("move", {"move": "blush_of_life", "dice": (6,)}) if amount else ("blush", {}),
        "clear": ("clear", {"what": what}),
        "lose_hold": ("set_hold", {"source": what}) if what else ("clear", {"what": "Hold"}),
        "condition": ("gain_condition", {"condition": what}),
        "lose_condition": ("lose_condition", {"condition": what}),
        "cross": ("cross_out", {"resource": what}),
        "restore": ("restore_resource", {"resource": what}),
    }
    if change.do not in known:
        raise Refusal("no command does that")
    return known[change.do]


def _sheet(pack: Pack, sheet: Sheet) -> dict[str, Any]:
    return {
        **{key: Scope(pack, sheet).level(key) for key in pack.tracks},
        "scores": {key: sheet.score(key) for key in pack.rows},
        "tags": {key: set(items) for key, items in sheet.tags.items() if key != "fed"},
        "bonuses": Counter(bonus.but(roll=None) for bonus in sheet.bonuses),
        "holds": Counter(sheet.holds),
    }


def _alike(pack: Pack, sheet: Sheet, goal: Sheet, others: set[int]) -> bool:
    """But for what the `others` among the rolls may yet give it."""
    one, other = (
        _sheet(pack, each.but(bonuses=tuple(b for b in each.bonuses if b.roll not in others)))
        for each in (sheet, goal)
    )
    return one | {"xp": 0} == other | {"xp": 0} and (one["xp"] == other["xp"] or bool(others))


def _essence(pack: Pack, game: Game) -> object:
    return (
        {sheet.name: _sheet(pack, sheet) for sheet in game.characters},
        Counter((each.roll, each.call.move, each.name, each.pick, each.picked) for each in game.lists),
        Counter((each.character, each.when, each.bonus.but(roll=None)) for each in game.offers),
        Counter(each.command.character for each in game.questions if each.owed),
        {each.character: (each.total, each.tier) for each in sorted(game.rolls, key=lambda each: each.id)},
    )
