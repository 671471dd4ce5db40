"""Keeping the game that the players know beside the true one, after each action.

A secret action changes the true game alone. An open one is played on both, and the two results are joined.
What then differs is stored: a veil is a sheet as the players know it.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from assistant.pack import Pack
from assistant.rules.command import Command, Refusal
from assistant.rules.game import Believed, Game, Withheld, renamed
from assistant.rules.scope import Scope
from assistant.rules.secrets import known
from assistant.rules.sheet import Sheet
from assistant.understanding import fold

Item = TypeVar("Item")


def after_secret(pack: Pack, before: Game, after: Game, command: Command) -> Game:
    """The true game after a secret action, with the players' game as it was. Raises Refusal."""
    shown, old = known(before), {sheet.id: sheet for sheet in before.sheets}
    veils, withheld = {veil.name: veil for veil in after.veiled}, after.withheld
    for sheet in after.sheets:
        was = old.get(sheet.id, sheet)
        if was == sheet or (sheet.hidden and command.foes == (sheet.id,) and sheet.name not in veils):
            continue
        veils.setdefault(sheet.name, was.but(name=sheet.name) if was.hidden else was)
        rolled = command.intent in ("move", "roll") or command.draws_on is not None
        withheld = _with(pack, withheld, Withheld(before=was, after=sheet, foes=command.foes, rolled=rolled))
    changed = {sheet.id for sheet in after.sheets if old.get(sheet.id) != sheet}
    heard = tuple(each for each in after.heard if each not in changed)
    after = believing(after.but(veiled=tuple(veils.values()), withheld=withheld, heard=heard), shown)
    if _plain_to_see(known(after)) != _plain_to_see(shown):
        way_out = "Reveal the foe first" if command.foes else 'Say it without "in secret"'
        raise Refusal(f"That cannot be kept from the players. {way_out}.")
    return after


def _plain_to_see(game: Game) -> object:
    return game.night, game.scene, game.dice, game.boundaries, [sheet.name for sheet in game.sheets]


def _with(pack: Pack, withheld: Sequence[Withheld], new: Withheld) -> tuple[Withheld, ...]:
    """Changes that will be revealed together are kept as one, so that the game does not grow with play."""
    for each in withheld:
        if (each.after.id, each.foes, each.rolled) == (new.after.id, new.foes, new.rolled):
            joined = each.but(after=carried(pack, each.after, new.before, new.after))
            return tuple(joined if other is each else other for other in withheld)
    return (*withheld, new)


def after_open(true: Game, shown: Game) -> Game:
    """One game from an open action's two results. What waits for an answer is as the players' game has it."""
    for sheet in shown.sheets:  # A player has hit on a hidden foe's name.
        if twin := next((e for e in true.sheets if e.hidden and fold(e.name) == fold(sheet.name)), None):
            true = true if twin.name == sheet.name else renamed(true, twin.name, sheet.name)
    sheets = {sheet.name: sheet for sheet in true.sheets}
    order = [sheets.get(sheet.name, sheet) for sheet in shown.sheets]
    told = {sheet.name for sheet in shown.sheets if not sheet.hidden}
    veils = [sheet for sheet in shown.sheets if sheet.name in told]
    truly = {roll.id: roll for roll in true.rolls}
    rolls = [truly.get(each.id, each).but(used=each.used) for each in shown.rolls]
    answered = {each.id for each in true.veiled_lists} & {each.id for each in shown.lists}
    unseen = (e for e in true.lists if e.call.secret or e.id in answered or not shown.find(e.character))
    lists = (each for each in shown.lists if each.id not in answered)
    game = true.but(
        sheets=_among(true.sheets, lambda sheet: shown.find(sheet.name) is None, order),
        veiled=(*veils, *(veil for veil in true.veiled if veil.name not in told)),
        rolls=_among(true.rolls, lambda roll: roll.call.secret, rolls),
        lists=tuple(sorted((*unseen, *lists), key=lambda each: each.id)),
        offers=_among(true.offers, lambda offer: offer.secret, shown.offers),
        questions=_among(true.questions, lambda question: question.command.secret, shown.questions),
        list_serial=max(true.list_serial, shown.list_serial),
    )
    return believing(game, known(shown))


def _among(
    true: Iterable[Item], is_secret: Callable[[Item], bool], shown: Iterable[Item]
) -> tuple[Item, ...]:
    """The `shown` items in their own order, with the secret ones where they were."""
    rest = iter(shown)
    kept = [item if is_secret(item) else next(rest, None) for item in true]
    return (*(item for item in kept if item is not None), *rest)


def believing(game: Game, shown: Game) -> Game:
    """With a record of just those sheets, lists and parts that the players know otherwise than they are."""
    veils = tuple(veil for veil in game.veiled if game.find(veil.name) not in (None, veil))
    ids = {game.sheet(veil.name).id for veil in veils}
    withheld = tuple(each for each in game.withheld if each.after.id in ids)
    lists = tuple(each for each in shown.lists if each not in game.lists)
    game = game.but(veiled=veils, veiled_lists=lists, withheld=withheld, believed=Believed())
    plain = known(game)
    parts = {e: getattr(shown, e) for e in Believed.PARTS if getattr(shown, e) != getattr(plain, e)}
    return game.but(believed=Believed().but(parts=tuple(parts), **parts))


def followed(pack: Pack, true: Game, before: Game, after: Game) -> Game:
    """The true game, moved by as much as the players' has, for an action that a secret would have barred."""
    for sheet in after.sheets:
        if (was := before.find(sheet.name)) and was != sheet:
            true = true.with_sheet(carried(pack, true.sheet(sheet.name), was, sheet))
    return true


def carried(pack: Pack, sheet: Sheet, old: Sheet, new: Sheet) -> Sheet:
    """A sheet, changed by as much as another version of it has from `old` to `new`."""
    own = ("aliases", "sounds_like", "pronouns", "player", "reports", "sample")
    scores = {k: sheet.score(k) + v - old.score(k) for k, v in new.scores.items() if v != old.score(k)}
    tags = {k: _moved(sheet.tagged(k), old.tagged(k), new.tagged(k)) for k in sheet.tags | new.tags}
    moved = sheet.but(
        remarks=sheet.remarks | dict(new.remarks.items() - old.remarks.items()),
        **{name: getattr(new, name) for name in own if getattr(new, name) != getattr(old, name)},
        scores=sheet.scores | scores,
        tags={key: items for key, items in tags.items() if items},
        bonuses=_moved(sheet.bonuses, old.bonuses, new.bonuses),
        holds=_moved(sheet.holds, old.holds, new.holds),
    )
    for key in (key for key in pack.tracks if old.tracks.get(key) != new.tracks.get(key)):
        scope, by = Scope(pack, moved), Scope(pack, new).level(key) - Scope(pack, old).level(key)
        least, most = scope.bounds(key)
        moved = moved.but(tracks=moved.tracks | {key: max(least, min(scope.level(key) + by, most))})
    return moved


def _moved(items: tuple[Item, ...], old: tuple[Item, ...], new: tuple[Item, ...]) -> tuple[Item, ...]:
    return tuple((Counter(items) - (Counter(old) - Counter(new)) + (Counter(new) - Counter(old))).elements())
