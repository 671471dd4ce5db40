"""The features that may yet count on a roll, each as a tap."""

from assistant.conversation.sitting import Sitting
from assistant.rules.game import Chip, Roll
from assistant.web.cards import Json
from assistant.wording.offers import gives


def offers(sitting: Sitting) -> list[Json]:
    """For a player, on their latest roll; for the MC, on the last one made. They go once it is acted on."""
    game = sitting.game
    roll = game.latest_roll(sitting.seat) if sitting.seat else next(reversed(game.rolls), None)
    if roll is None or roll.used or (sitting.seat and roll.call.secret):
        return []
    return [_offer(sitting, roll, chip) for chip in roll.chips]


def _offer(sitting: Sitting, roll: Roll, chip: Chip) -> Json:
    slots = {"roller": roll.character, "waiving" if chip.waives else "using": [chip.key]}
    return {
        "label": f"Without {chip.name}" if chip.waives else chip.name,
        "gives": gives(sitting.pack, chip),
        "words": f"if {chip.words}" if chip.waives else chip.words,
        "telling": chip.tier is not None,
        "tap": {"intent": "apply", "slots": slots},
    }
