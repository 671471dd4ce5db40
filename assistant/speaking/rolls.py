"""A roll in words: who, what and the total first, so that a mishearing is caught at once."""

from collections.abc import Mapping
from fractions import Fraction

from assistant.rules.game import Call, Game, Part, Roll
from assistant.rules.moves import Rulebook
from assistant.rules.sheet import STATS, Tier
from assistant.speaking.lines import Colour, count, fill, listing, sentence
from assistant.speaking.sheets import bonus_words

TIER_NAMES = {"miss": "miss", "partial": "partial hit", "full": "full hit", "advanced": "advanced hit"}
_VESSELS = {"person": "", "animal": " from an animal", "bag": " from a blood bag"}
_MESSY = {
    "critical": "Messy critical: the monster shows, and overdoes it.",
    "failure": "Messy failure: the monster makes it worse.",
}


def title(call: Call, book: Rulebook, *scores: str | None) -> str:
    """Such as "Marta, Feed, choleric"."""
    what = book.title(call.move) + _VESSELS[call.vessel] if call.move else ""
    if call.target and book.move(call.move).kind == "help":
        what = f"{'Hinder' if call.hinder else 'Help'} {call.target}"
    named = (name.title() if name in STATS else name for name in scores if name)
    return ", ".join(filter(None, (call.character, what, *named)))


def roll_title(roll: Roll, book: Rulebook) -> str:
    said = roll.stat if roll.call.stat or not roll.call.move else None
    return title(roll.call, book, said, roll.resonance, roll.edge and f"with {roll.edge}")


def headline(roll: Roll, book: Rulebook) -> str:
    ruled = ", by the MC's ruling" if roll.ruled else ""
    return f"{roll_title(roll, book)}: {count(roll.total)}. {sentence(TIER_NAMES[roll.tier] + ruled)}"


def terms(parts: tuple[Part, ...]) -> list[str]:
    return [f"{p.amount:+} {p.label.title() if p.label in STATS else p.label}" for p in parts]


def arithmetic(roll: Roll) -> str:
    dice = roll.dice
    thrown = f"Dice {listing(dice.faces)}" if dice.faces else f"Dice {dice.sum} in all"
    kept = f", keeping {listing(dice.kept)}" if dice.kept != dice.faces else ""
    added = [*terms(roll.parts), *(f"{aid.amount:+} from {aid.label}" for aid in roll.aids)]
    return f"{', '.join((thrown + kept, *added))} = {roll.total}."


def remarks(roll: Roll, game: Game, book: Rulebook) -> list[str]:
    """What the result means, besides the changes to the sheet."""
    call, move, sheet = roll.call, book.move(roll.call.move), game.character(roll.call.character)
    lines = [_MESSY[roll.messy]] if roll.messy else []
    if roll.total >= 12 and roll.tier == "full" and move.advanced and not roll.ruled:
        lines.append(Colour(f"Not advanced: {sheet.name} has not advanced {move.name}."))
    if call.resonance and not roll.resonance:
        lines.append(Colour("This table rolls stats, so the resonance is left out."))
    if call.human and not any(part.label == "Blush of Life" for part in roll.parts):
        lines.append(Colour("The human bonus needs Blush of Life, Humanity 9 and a Demeanor roll."))
    return [*lines, sentence(fill(move.outcome(roll.tier).says, sheet, call.weapon))]


def reminders(roll: Roll, game: Game, book: Rulebook) -> list[str]:
    """What the roll leaves waiting, besides its lists."""
    name = roll.call.character
    lines: list[str] = []
    if old := [each for each in roll.before.alleviate if each in game.character(name).alleviate]:
        lines.append(f"{name} still has to Alleviate {listing(old)}.")
    for offer in game.offers:
        if offer.roll == roll.id and offer.when != "next_ally":
            lines.append(Colour(offer_words(offer.character, offer.when, bonus_words(offer.bonus, book))))
    return lines


def offer_words(name: str, when: str, bonus: str) -> str:
    if when == "follow_up":
        return f'For {bonus} each, say "{name} follows up with", then name an ally.'
    if when == "act_on_answers":
        return f'For {bonus}, say "{name} acts on the answers".'
    return f"The next ally of {name} has {bonus}."


def odds_words(odds: Mapping[Tier, Fraction]) -> str:
    shown = (tier for tier in odds if odds[tier] or tier != "advanced")
    return sentence(", ".join(f"{tier} {round(float(odds[tier]) * 100, 1):g}%" for tier in shown))
