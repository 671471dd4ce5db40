"""What the players know. A sheet that a secret changes is veiled: they go on seeing it as it was."""

from collections import Counter
from typing import TypeVar

from assistant.pack import Pack
from assistant.rules.command import Command, Refusal
from assistant.rules.events import Rolled
from assistant.rules.game import Game
from assistant.rules.moves import title
from assistant.rules.play import Play
from assistant.rules.scope import Scope
from assistant.rules.sheet import Sheet

Item = TypeVar("Item")


def seen(game: Game, sheet: Sheet) -> Sheet:
    return next((veil for veil in game.veiled if veil.id == sheet.id), sheet)


def for_the_room(game: Game) -> Game:
    """The game with nothing that was done in secret."""
    return game.but(
        sheets=tuple(seen(game, sheet) for sheet in game.sheets),
        veiled=(),
        lists=tuple(each for each in game.lists if not each.call.secret),
        rolls=tuple(each for each in game.rolls if not each.call.secret),
        offers=tuple(each for each in game.offers if not each.secret),
        links=tuple(each for each in game.links if not each.secret),
        questions=tuple(each for each in game.questions if not each.command.secret),
        trail=None,
    )


def veiled(pack: Pack, before: Game, after: Game, command: Command) -> Game:
    """After an action: a secret one veils the sheets that it changed, and an open one shows through veils."""
    if not (command.secret or after.veiled):
        return after
    veils, was = {veil.id: veil for veil in after.veiled}, {sheet.id: sheet for sheet in before.sheets}
    for sheet in after.sheets:
        if (old := was.get(sheet.id, sheet)) == sheet:
            continue
        if command.secret:
            veils.setdefault(sheet.id, old)
        elif sheet.id in veils:
            veils[sheet.id] = _carried(pack, veils[sheet.id], old, sheet, command)
    return after.but(veiled=tuple(veils.values()))


def _carried(pack: Pack, veil: Sheet, old: Sheet, new: Sheet, command: Command) -> Sheet:
    """The veil, changed by as much as the sheet under it."""
    shown, was, now = (Scope(pack, sheet) for sheet in (veil, old, new))
    tracks = dict(veil.tracks)
    for key in {*old.tracks, *new.tracks} & pack.tracks.keys():
        least, most = now.bounds(key)
        level = max(least, min(shown.level(key) + now.level(key) - was.level(key), most))
        outright = command.intent == "set" and command.track == key and not command.shift
        tracks[key] = now.level(key) if outright else level
    tags = {
        key: _moved(veil.tagged(key), old.tagged(key), new.tagged(key)) for key in {*veil.tags, *new.tags}
    }
    return new.but(
        tracks=tracks,
        tags={key: items for key, items in sorted(tags.items()) if items},
        bonuses=_moved(veil.bonuses, old.bonuses, new.bonuses),
        holds=tuple(hold for hold in new.holds if not hold.secret),
    )


def _moved(shown: tuple[Item, ...], old: tuple[Item, ...], new: tuple[Item, ...]) -> tuple[Item, ...]:
    return tuple((Counter(shown) - (Counter(old) - Counter(new)) + (Counter(new) - Counter(old))).elements())


def reveal(play: Play) -> Play:
    """Show the players an NPC, or what a character has done in secret."""
    game, command = play.game, play.command
    last = next((roll.character for roll in reversed(game.rolls) if roll.call.secret), None)
    if (name := command.character or last) is None:
        raise Refusal("There is no secret roll in this scene to reveal.")
    sheet, roll = game.sheet(name), game.latest_roll(name)
    if sheet.kind == "npc":
        veils = tuple(veil.but(hidden=command.drop) if veil.id == sheet.id else veil for veil in game.veiled)
        told = f"{name} is {'hidden from' if command.drop else 'shown to'} the players"
        return play.with_sheet(sheet.but(hidden=command.drop)).but(veiled=veils).said(told, "total")
    if command.drop or not (seen(game, sheet) is not sheet or (roll and roll.call.secret)):
        raise Refusal(
            f"{name} has done nothing in secret this scene." if not command.drop else "Only NPCs hide."
        )

    def told_of(call: Command) -> Command:
        return call.but(secret=False) if call.character == name else call

    play = play.with_sheet(sheet.but(holds=tuple(hold.but(secret=False) for hold in sheet.holds))).but(
        veiled=tuple(veil for veil in game.veiled if veil.id != sheet.id),
        rolls=tuple(each.but(call=told_of(each.call)) for each in game.rolls),
        lists=tuple(each.but(call=told_of(each.call)) for each in game.lists),
        offers=tuple(each.but(secret=False) if each.character == name else each for each in game.offers),
    )
    play = play.said(f"Revealed, for {name}", "total")
    if roll and roll.call.secret:
        return play.told(Rolled(roll, title(Scope(play.pack, sheet, game, roll.call), roll)))
    return play
