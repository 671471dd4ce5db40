"""A roll's one number: the total, as people report it, or the dice."""

from assistant.rules.command import Command, Refusal
from assistant.rules.dice import Cup
from assistant.rules.game import Game, Roll
from assistant.rules.plan import Plan
from assistant.rules.sheet import Sheet

_WHOSE_ROLL = {"character", "move", "stat", "approach"}


def cup(plan: Plan, sheet: Sheet) -> Cup:
    """A player who has said that they report the dice is taken at their word."""
    call = plan.roll.call
    their_dice = sheet.reports == "dice" and not call.meant and all(2 <= each <= 12 for each in call.dice)
    return plan.cup._replace(included=plan.roll.modifier) if call.reported and not their_dice else plan.cup


def is_reported(game: Game, name: str | None, numbers: tuple[int, ...], aloud: bool) -> bool:
    """A bare number that answers a prompt is the total when it is spoken, and the dice when it is typed."""
    sheet = game.find(name)
    return len(numbers) == 1 and (aloud or bool(sheet and sheet.reports == "total"))


def corrected(roll: Roll, command: Command, changed: set[str], scores: set[str]) -> dict[str, object]:
    """The number that a corrected roll keeps. A total stays if the roll is renamed; a bonus moves it."""
    dice = roll.dice
    said = roll.total - sum(aid.amount for aid in roll.aids) if dice.reported else dice.sum
    if command.meant:
        if dice.faces or not dice.real:
            raise Refusal('That roll was not given as one number. Say "correction", and the dice.')
        return {"dice": (said,), "reported": command.meant == "total"}
    keeps = (
        dice.reported and command.intent != "reroll" and not command.dice and changed & (_WHOSE_ROLL | scores)
    )
    return {"dice": (said,), "reported": True} if keeps else {}


def is_own_correction(game: Game, command: Command) -> bool:
    """Whether a player only mends the number that they gave, before anything has come of it."""
    roll = game.latest_roll(command.seat)
    mends = command.slots.keys() - {"seat", "roller"} <= {"dice", "reported", "meant"}
    return bool(command.intent == "correct" and mends and roll and roll.dice.real and not roll.used)
