"""A roll in words: who, what and the total first, so that a mishearing is caught at once."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from assistant.english import listing, sentence
from assistant.pack import Pack, formulas
from assistant.rules.events import Checked, Rolled, Said
from assistant.rules.game import Roll
from assistant.values import Tier
from assistant.wording.lines import count
from assistant.wording.offers import offer_lines


def terms(roll: Roll) -> list[str]:
    added = [f"{term.amount:+} {term.label}" for term in roll.terms]
    added += [f"{aid.amount:+} from {aid.character}'s {aid.label}" for aid in roll.aids]
    uncapped = sum(term.amount for term in roll.terms) + sum(aid.amount for aid in roll.aids)
    return added + [f"capped at {roll.modifier:+}"] * (uncapped != roll.modifier)


def arithmetic(roll: Roll) -> str:
    dice = roll.dice
    thrown = f"Dice {listing(dice.faces)}" if dice.faces else f"Dice {dice.sum} in all"
    kept = f", keeping {listing(dice.kept)}" if dice.kept != dice.faces else ""
    more = (sentence(f"{each.name}: {each.words}") for each in roll.counted if each.words)
    if dice.reported:
        included = f", with {listing(terms(roll))} in it" if terms(roll) else ""
        reach = [] if 2 <= dice.sum <= 12 else ["The sheet cannot reach that total."]
        return " ".join((f"Total {roll.total} as reported{included}.", *reach, *more))
    return " ".join((f"{', '.join((thrown + kept, *terms(roll)))} = {roll.total}.", *more))


def headline(pack: Pack, rolled: Rolled) -> Said:
    roll, tier = rolled.roll, pack.tier(rolled.roll.tier)
    start = f"{rolled.title}: {count(roll.total)}"
    if roll.call.move and roll.call.move == pack.initiative:
        return Said(f"{start}.", "total")
    if rolled.was:
        state = f"{'still' if rolled.was == roll.tier else 'now'} {'an' if tier.name[0] in 'aeiou' else 'a'}"
        return Said(
            f"{start}, {state} {tier.name}.", "total", f"{roll.character}: {count(roll.total)}, {tier.short}."
        )
    ruled = ", by the MC's ruling" if roll.call.tier else ""
    return Said(
        f"{start}. {sentence(tier.name + ruled)}",
        "total",
        f"{start}, {tier.short}{', messy' * bool(roll.messy)}.",
    )


def roll_lines(pack: Pack, rolled: Rolled) -> Iterator[Said]:
    roll, call, move = rolled.roll, rolled.roll.call, pack.move(rolled.roll.call.move)
    yield headline(pack, rolled)
    yield Said(arithmetic(roll), "aside")
    yield from offer_lines(pack, roll)
    if rolled.was == roll.tier:
        return
    aim = call.aim or (None if move.amends else call.target)
    if about := [f"{what}: {words}" for what, words in (("Target", aim), ("Reason", call.reason)) if words]:
        yield Said(" ".join(map(sentence, about)), "aside")
    if roll.messy in pack.messy:
        yield Said(formulas.fill(pack.messy[roll.messy or ""], {"name": roll.character}.get), "colour")
    if roll.total >= 12 and roll.tier == "full" and move.advanced and not call.tier:
        yield Said(f"Not advanced: {roll.character} has not advanced {move.name}.", "aside")
    for row in pack.side_rows:
        if call.said(row.slot) and row.slot not in roll.scores:
            yield Said(f"That roll takes a stat, so the {row.slot} is left out.", "aside")


def in_one_breath(pack: Pack, rolls: Sequence[Roll]) -> str:
    """Several rolls of one move."""
    what = pack.title(rolls[0].call.move or next(iter(rolls[0].scores.values()), "roll"))
    return f"{what}. {', '.join(f'{roll.character} {count(roll.total)}' for roll in rolls)}."


def check_lines(checked: Checked) -> Iterator[Said]:
    start = f"{checked.character}, {checked.title}{f', with {checked.edge}' if checked.edge else ''}"
    told = f"{start}: {count(checked.dice.sum)}."
    yield Said(f"{told} {checked.result}".strip(), "total")
    if len(checked.dice.faces) > 1:
        yield Said(f"Dice {listing(checked.dice.faces)}.", "aside")


def odds_words(odds: Mapping[Tier, Fraction]) -> str:
    shown = (tier for tier in odds if odds[tier] or tier != "advanced")
    return sentence(", ".join(f"{tier} {round(float(odds[tier]) * 100, 1):g}%" for tier in shown))
