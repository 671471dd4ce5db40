"""What features did to a roll, and what others might. The voice names only one that could change the tier."""

from collections.abc import Iterator

from assistant.english import capital, listing
from assistant.pack import Pack
from assistant.rules.events import Said
from assistant.rules.game import Chip, Roll
from assistant.wording.lines import count


def offer_lines(pack: Pack, roll: Roll) -> Iterator[Said]:
    if roll.lifted_by:
        yield Said(f"{roll.lifted_by} makes it a {pack.tier(roll.tier).name}.", short=f"By {roll.lifted_by}.")
    for chip in roll.chips:
        waiver = f"{chip.name} does not count if {chip.words}."
        yield Said(waiver if chip.waives else _offered(pack, chip), "aside")
    if telling := [_if(pack, chip) for chip in roll.chips if chip.tier]:
        yield Said("", "total", " ".join(telling))


def gives(pack: Pack, chip: Chip) -> str:
    lifts = (f"a {pack.tier(was).name} counts as a {pack.tier(now).name}" for was, now in chip.tiers.items())
    return listing(filter(None, (chip.amount and f"{chip.amount:+}", chip.edge, *lifts)))


def _offered(pack: Pack, chip: Chip) -> str:
    return f"On offer: {', '.join(filter(None, (chip.name, gives(pack, chip))))} ({chip.words.rstrip('.')})."


def _if(pack: Pack, chip: Chip) -> str:
    case = chip.words if chip.waives else f"{chip.name} counts"
    if chip.edge:
        return f"{capital(chip.edge)} if {case}."
    would = count(chip.total) if chip.amount else pack.tier(chip.tier or "miss").short
    return f"{capital(would)} if {case}."
