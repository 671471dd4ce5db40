"""Changes to a character's tracks. All go through `apply`, which keeps the trail that take-backs need."""

from collections.abc import Iterable
from functools import reduce

from assistant.rules.game import Change, Game
from assistant.rules.sheet import (
    HARMS,
    MAX_HUMANITY,
    MAX_HUNGER,
    MAX_ITEMS,
    MAX_STAINS,
    MAX_SURGES,
    MAX_XP,
    OPPOSED,
    RESONANCES,
    Bonus,
    Character,
    Harm,
)

# After this many steps on one sheet, its last roll is too far behind to take back.
_LONGEST_TRAIL = 100
_STAINS_FOR_A_LOSS = 5


def most(sheet: Character, track: str) -> int:
    tops = {"hunger": MAX_HUNGER, "humanity": MAX_HUMANITY, "stains": MAX_STAINS, "xp": MAX_XP}
    return MAX_SURGES if track in RESONANCES else tops.get(track, sheet.harm_boxes)


def level(sheet: Character, track: str) -> int:
    if track in RESONANCES:
        return sheet.surges[track]
    return sheet.harm[track] if track in HARMS else int(getattr(sheet, track))


def add(track: str, amount: int) -> Change:
    return Change(do="add", what=track, amount=amount)


def apply(game: Game, name: str, *changes: Change, cause: int | None = None) -> Game:
    steps = tuple(change if cause is None else change.but(cause=cause) for change in changes)
    game = game.with_sheet(replay(game.character(name), steps))
    if roll := game.latest_roll(name):
        if len(roll.steps) + len(steps) > _LONGEST_TRAIL:
            return game.without_rolls(name)
        return game.with_roll(roll.but(steps=(*roll.steps, *steps)))
    return game


def replay(sheet: Character, steps: Iterable[Change]) -> Character:
    return reduce(_step, steps, sheet)


def applies(bonus: Bonus, rolled: Iterable[str | None]) -> bool:
    """Whether a bonus counts on a roll of this move, stat and resonance."""
    return bonus.only is None or bonus.only in rolled


def _step(sheet: Character, change: Change) -> Character:
    what = change.what
    match change.do:
        case "add":
            return _set(sheet, what, level(sheet, what) + change.amount, gained=change.amount > 0)
        case "set":
            return _set(sheet, what, change.amount, gained=change.amount > level(sheet, what))
        case "surge":
            return replay(sheet, (add(what, 1), add(OPPOSED[what], -1)))
        case "alleviate" if what in sheet.over_surged:
            return _set(sheet, what, 0, gained=False)
        case "frenzy" | "blush":
            return sheet.but(**{change.do: bool(change.amount)})
        case "bonus" if change.bonus:
            return sheet.but(bonuses=(*sheet.bonuses, change.bonus)[-MAX_ITEMS:])
        case "clear":
            return sheet.but(bonuses=tuple(b for b in sheet.bonuses if not _cleared(b, what)))
        case "spend_forward":
            kept = (b for b in sheet.bonuses if b.ongoing or not applies(b, what.split()))
            return sheet.but(bonuses=tuple(kept))
        case "hold" if change.hold:
            return sheet.but(holds=(*sheet.holds, change.hold)[-MAX_ITEMS:])
        case "spend_hold" if change.hold:
            return _spend(sheet, change.hold.move, change.hold.roll, change.amount)
        case "lose_hold":
            return sheet.but(holds=tuple(hold for hold in sheet.holds if what and hold.move != what))
        case "condition":
            return sheet.but(conditions=_with(sheet.conditions, what))
        case "lose_condition":
            return sheet.but(
                conditions=tuple(each for each in sheet.conditions if each != what),
                bonuses=tuple(b for b in sheet.bonuses if not (b.condition and b.source == what)),
            )
        case "cross" if what in sheet.resources:
            return sheet.but(crossed=_with(sheet.crossed, what))
        case "restore":
            return sheet.but(crossed=tuple(each for each in sheet.crossed if what and each != what))
        case "immunity":
            return sheet.but(immunities=_with(sheet.immunities, what))
        case "use":
            return sheet.but(used_this_scene=_with(sheet.used_this_scene, what))
    return sheet


def _with(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    return items if item in items else (*items, item)


def _cleared(bonus: Bonus, kind: str) -> bool:
    """A condition's bonus goes only with its condition."""
    kinds = ("bonuses", "ongoing" if bonus.ongoing else "forward", bonus.edge, bonus.source)
    return not bonus.condition and kind in kinds


def _spend(sheet: Character, move: str, roll: int | None, amount: int) -> Character:
    holds = []
    for hold in sheet.holds:
        spent = min(amount, hold.amount) if (hold.move, hold.roll) == (move, roll) else 0
        amount -= spent
        if hold.amount > spent:
            holds.append(hold.but(amount=hold.amount - spent))
    return sheet.but(holds=tuple(holds))


def _set(sheet: Character, track: str, wanted: int, gained: bool) -> Character:
    value = max(0, min(wanted, most(sheet, track)))
    if track in RESONANCES:
        pending = sheet.alleviate
        if gained and value == MAX_SURGES and track not in pending:
            return sheet.but(surges=sheet.surges.but(**{track: value}), alleviate=(*pending, track))
        # The opposing resonance may wear the surges down, but only an empty track ends the over-surge.
        pending = tuple(each for each in pending if each != track or value)
        return sheet.but(surges=sheet.surges.but(**{track: value}), alleviate=pending)
    match track:
        case "hunger":
            frenzy = value > 0 and (sheet.frenzy or (gained and value == MAX_HUNGER))
            return sheet.but(hunger=value, frenzy=frenzy)
        case "superficial":
            room = sheet.harm_boxes - sheet.harm.aggravated
            return sheet.but(harm=sheet.harm.but(superficial=min(value, room)))
        case "aggravated":
            # On a full track the worse kind takes the boxes.
            superficial = min(sheet.harm.superficial, sheet.harm_boxes - value)
            return sheet.but(harm=Harm(superficial=superficial, aggravated=value))
        case "stains" if gained:
            stains, humanity = wanted, sheet.humanity
            while humanity and stains >= (cost := min(_STAINS_FOR_A_LOSS, humanity)):
                stains, humanity = stains - cost, humanity - 1
            return sheet.but(stains=min(stains, MAX_STAINS), humanity=humanity)
    return sheet.but(**{track: value})
