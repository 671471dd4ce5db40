"""Applying a move's outcome, or a picked option, to the game."""

from assistant.rules.game import MAX_LISTS, Call, Change, Game, Offer, OpenList
from assistant.rules.moves import Effects, Rulebook
from assistant.rules.sheet import Hold, Tier
from assistant.rules.tracks import add, apply

_MOST_OFFERS = 50
UNNAMED_THREAT = "whatever was resisted"


def apply_outcome(game: Game, call: Call, tier: Tier, roll: int, book: Rulebook) -> Game:
    """A move's own effects at a tier, and the lists that it opens: the player's, then the MC's."""
    if call.move is None:
        return game
    outcome = book.move(call.move).outcome(tier)
    game = apply_effects(game, call, outcome, roll, book)
    if outcome.hold:
        hold = Hold(move=call.move, tier=tier, amount=outcome.hold, roll=roll, secret=call.secret)
        game = apply(game, call.character, Change(do="hold", hold=hold), cause=roll)
    if outcome.immunity:
        immunity = Change(do="immunity", what=call.against or UNNAMED_THREAT)
        game = apply(game, call.character, immunity, cause=roll)
    picks = sorted(outcome.choose, key=lambda pick: pick.chooser == "mc")
    opened = (
        OpenList(id=serial, roll=roll, call=call, tier=tier, name=p.list, chooser=p.chooser, pick=p.pick)
        for serial, p in enumerate(picks, game.list_serial + 1)
    )
    return game.but(lists=(*game.lists, *opened)[-MAX_LISTS:], list_serial=game.list_serial + len(picks))


def apply_effects(game: Game, call: Call, effects: Effects, roll: int, book: Rulebook) -> Game:
    lean = call.vessel != "person" and effects.hunger_from_animal is not None
    amounts = {
        "hunger": effects.hunger_from_animal if lean else effects.hunger,
        "superficial": effects.harm,
        "aggravated": effects.aggravated,
        "stains": effects.stains,
        "humanity": effects.humanity,
        "xp": effects.xp,
    }
    changes = [add(track, amount) for track, amount in amounts.items() if amount]
    origin = {"source": book.move(call.move).name, "roll": roll}
    if effects.bonus:
        changes.append(Change(do="bonus", bonus=effects.bonus.but(**origin)))
    if effects.condition:
        changes.append(Change(do="condition", what=effects.condition))
    if effects.lose_hold:
        changes.append(Change(do="lose_hold"))
    if offered := effects.offer:
        bonus = offered.bonus.but(**origin)
        offer = Offer(character=call.character, roll=roll, when=offered.when, bonus=bonus, secret=call.secret)
        game = game.but(offers=(*game.offers, offer)[-_MOST_OFFERS:])
    return apply(game, call.character, *changes, cause=roll)


def take_offer(game: Game, name: str, when: str, ally: str | None = None) -> tuple[Game, Offer | None]:
    """Take up the character's latest bonus of this kind that waited on the fiction."""
    offer = next((o for o in reversed(game.offers) if (o.character, o.when) == (name, when)), None)
    if offer is None:
        return game, None
    game = game.but(offers=tuple(each for each in game.offers if each is not offer)).with_used(offer.roll)
    for taker in filter(None, (name, ally)):
        game = apply(game, taker, Change(do="bonus", bonus=offer.bonus), cause=offer.roll)
    return game, offer
