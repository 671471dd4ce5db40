"""Showing the players a hidden foe, a secret roll, or what a character has done in secret."""

from collections.abc import Callable, Collection

from assistant.english import listing
from assistant.pack import Pack
from assistant.rules import veils
from assistant.rules.command import Command, Refusal
from assistant.rules.events import Revealed, Rolled
from assistant.rules.game import Believed, Game, Roll, Withheld
from assistant.rules.moves import title
from assistant.rules.play import Play
from assistant.rules.scope import Scope
from assistant.rules.secrets import known, known_roll, named_in
from assistant.rules.sheet import Sheet


def reveal(play: Play) -> Play:
    game, command = play.game, play.command
    if command.all:
        return _everything(play)
    last = next((roll.character for roll in reversed(game.rolls) if roll.call.secret), None)
    if (name := command.character or last) is None:
        raise Refusal("There is no secret roll in this scene to reveal.")
    sheet = game.sheet(name)
    if command.drop and sheet.kind != "npc":
        raise Refusal("Only NPCs hide.")
    if command.drop or sheet.hidden:
        return _foe(play, sheet)
    return _character(play, sheet, rolls_alone=command.character is None or command.what == "roll")


def _foe(play: Play, foe: Sheet) -> Play:
    """A foe comes into view with all that has waited for them alone."""
    before, hidden = play.game, play.command.drop
    veiled = tuple(veil.but(hidden=hidden) if veil.name == foe.name else veil for veil in before.veiled)
    game = before.with_sheet(foe.but(hidden=hidden)).but(veiled=veiled)
    if hidden:
        return play._replace(game=game).said(f"{foe.name} is hidden from the players", "total")
    still = _hidden(game)

    def is_due(foes: Collection[int]) -> bool:
        return foe.id in foes and still.isdisjoint(foes)

    def is_shown(change: Withheld) -> bool:
        return is_due(change.foes)

    game = _unveiled(play.pack, _opened(game, lambda call: is_due(call.foes)), is_shown, foe.name)
    game = _discreet(before, game)
    links = tuple(link.but(secret=False, foes=()) if is_due(link.foes) else link for link in game.links)
    ours = (link for link in links if foe.name in (link.character, link.target) or link not in game.links)
    shown = known(game)
    named = (e for e in game.clocks if named_in(before, e.name) == {foe.id} and e not in shown.clocks)
    shown = shown.but(
        links=(*shown.links, *(link for link in ours if link not in shown.links)),
        clocks=(*shown.clocks, *named),
    )
    game = veils.believing(game.but(links=links), known(shown))
    return (
        play._replace(game=game).said(f"{foe.name} is shown to the players", "total").told(Revealed(foe.id))
    )


def _character(play: Play, sheet: Sheet, rolls_alone: bool) -> Play:
    """What still waits for a hidden foe goes on waiting."""
    before, name, still = play.game, sheet.name, _hidden(play.game)

    def is_due(call: Command) -> bool:
        return call.character == name and still.isdisjoint(call.foes)

    def is_shown(change: Withheld) -> bool:
        return change.after.id == sheet.id and still.isdisjoint(change.foes) and change.rolled >= rolls_alone

    rolls = [roll for roll in before.rolls if roll.call.secret and is_due(roll.call)]
    game = _discreet(before, _unveiled(play.pack, _opened(before, is_due), is_shown, name))
    game = game.but(veiled_lists=tuple(e for e in game.veiled_lists if rolls_alone or e.character != name))
    if game == before:
        waits = {foe for each in before.withheld if each.after.id == sheet.id for foe in each.foes}
        waits |= {foe for roll in before.rolls if roll.character == name for foe in roll.call.foes}
        if foes := listing(each.name for each in before.sheets if each.id in waits & still):
            raise Refusal(f"That waits for a hidden foe. Reveal {foes} first.")
        raise Refusal(f"{name} has nothing secret to reveal.")
    play = play._replace(game=game).said(f"Revealed, for {name}", "total")
    shown = map(known_roll, filter(None, (game.roll(each.id) for each in rolls)))
    return play.told(*(Rolled(e, title(Scope(play.pack, sheet, game, e.call), e)) for e in shown))


def _everything(play: Play) -> Play:
    before = play.game
    if known(before) is before:
        raise Refusal("Nothing is secret.")
    game = _opened(
        before.but(veiled=(), veiled_lists=(), withheld=(), believed=Believed()), lambda call: True
    )
    game = game.but(
        sheets=tuple(sheet.but(hidden=False) for sheet in game.sheets),
        links=tuple(link.but(secret=False, foes=()) for link in game.links),
        offers=tuple(offer.but(secret=False) for offer in game.offers),
        gathering=game.gathering and game.gathering.but(call=game.gathering.call.but(secret=False)),
    )
    play = play._replace(game=_unveiled(play.pack, game, lambda change: True, None))
    return play.said("Everything is revealed but the notes", "total").told(*map(Revealed, _hidden(before)))


def _hidden(game: Game) -> set[int]:
    return {sheet.id for sheet in game.sheets if sheet.hidden}


def _opened(game: Game, is_due: Callable[[Command], bool]) -> Game:
    """With the rolls, lists and questions of some secret calls made open, and the offers of those rolls."""

    def opened(call: Command) -> Command:
        return call.but(secret=False, foes=()) if is_due(call) else call

    rolls = [roll.but(call=opened(roll.call)) for roll in game.rolls]
    ids = {roll.id for roll in rolls if not roll.call.secret}
    latest: dict[tuple[str, bool], Roll] = {(roll.character, roll.call.secret): roll for roll in rolls}
    return game.but(
        rolls=tuple(roll for roll in rolls if roll in latest.values()),
        lists=tuple(each.but(call=opened(each.call)) for each in game.lists),
        offers=tuple(each.but(secret=False) if each.source[0] in ids else each for each in game.offers),
        questions=tuple(each.but(line=tuple(map(opened, each.line))) for each in game.questions),
    )


def _discreet(before: Game, game: Game) -> Game:
    """A roll that is revealed may have counted something on its sheet that is not, and must not name that."""

    def discreet(roll: Roll) -> Roll:
        sheet, veil = game.sheet(roll.character), known(game).sheet(roll.character)
        items = {item for key, held in sheet.tags.items() for item in held if item not in veil.tagged(key)}
        items |= {bonus.source for bonus in sheet.bonuses if bonus.source and bonus not in veil.bonuses}
        terms = (
            each.but(secret=True) if any(e in each.label for e in items) else each for each in roll.terms
        )
        return roll.but(terms=tuple(terms), chips=tuple(e for e in roll.chips if e.name not in items))

    secret = {roll.id for roll in before.rolls if roll.call.secret}
    return game.but(
        rolls=tuple(discreet(e) if e.id in secret and not e.call.secret else e for e in game.rolls)
    )


def _unveiled(pack: Pack, game: Game, is_shown: Callable[[Withheld], bool], name: str | None) -> Game:
    """With some withheld changes put on their veils. A veil that has nothing left to hide is lifted."""
    kept, veiled = tuple(each for each in game.withheld if not is_shown(each)), []
    for veil in game.veiled:
        sheet = game.sheet(veil.name)
        due = [each for each in game.withheld if each.after.id == sheet.id and is_shown(each)]
        if (due or sheet.name == name) and all(each.after.id != sheet.id for each in kept):
            continue
        shown = veil
        for change in due:
            shown = veils.carried(pack, shown, change.before, change.after)
        # What has come and gone meanwhile is not brought back.
        bonuses = tuple(each for each in shown.bonuses if each in (*sheet.bonuses, *veil.bonuses))
        holds = tuple(each.but(secret=False) for each in shown.holds if each in (*sheet.holds, *veil.holds))
        tags = {
            key: left
            for key, items in shown.tags.items()
            if (left := tuple(e for e in items if e in (*sheet.tagged(key), *veil.tagged(key))))
        }
        veiled.append(shown.but(bonuses=bonuses, holds=holds, tags=tags))
    game = game.but(veiled=tuple(veiled), withheld=kept)
    for sheet, seen in ((e, known(game).find(e.name)) for e in game.sheets if any(h.secret for h in e.holds)):
        told = {hold.but(secret=True) for hold in seen.holds} if seen else set()
        game = game.with_sheet(
            sheet.but(holds=tuple(h.but(secret=False) if h in told else h for h in sheet.holds))
        )
    return game
