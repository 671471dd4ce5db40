"""Bonuses: granted at once, or offered until the fiction takes them up."""

from assistant.english import sentence
from assistant.pack import Pack
from assistant.pack.moves import BonusTerms, Effect
from assistant.rules.command import Command, Refusal
from assistant.rules.events import Offered
from assistant.rules.game import Game, Offer
from assistant.rules.play import Play
from assistant.rules.scope import Scope
from assistant.rules.sheet import MAX_BONUS, MAX_ITEMS, Bonus, Sheet
from assistant.values import MAX_TEXT

_MOST_OFFERS = 50


def worked_out(terms: BonusTerms, scope: Scope) -> Bonus:
    return Bonus(
        amount=max(-MAX_BONUS, min(scope.number(terms.amount), MAX_BONUS)),
        uses=max(1, min(scope.number(terms.uses), 20)),
        target=scope.call.target if terms.against else None,
        when=scope.fill(terms.when)[:MAX_TEXT] or None,
        **terms.model_dump(include={"edge", "ongoing", "only", "lasts"}),
    )


def with_bonus(sheet: Sheet, bonus: Bonus | None) -> Sheet:
    worth = bonus and (bonus.amount or bonus.edge)
    return sheet.but(bonuses=(*sheet.bonuses, bonus)[-MAX_ITEMS:]) if worth else sheet


def grant(play: Play, effect: Effect, scope: Scope) -> Play:
    terms, call = effect.bonus or BonusTerms(), play.call
    source = scope.fill(terms.source) or play.pack.title(call.move or call.intent)
    bonus = worked_out(terms, scope).but(source=source, roll=play.source[0] if play.source[1] else None)
    if terms.amount == "0" and not terms.edge:  # As with Hold, none takes away what there is.
        kept = tuple(each for each in scope.sheet.bonuses if each.source != source)
        return play.with_sheet(scope.sheet.but(bonuses=kept))
    if not effect.offer:
        return play.with_sheet(with_bonus(scope.sheet, bonus))
    offer = Offer(
        character=scope.sheet.name, source=play.source, when=effect.offer, bonus=bonus, secret=call.secret
    )
    return play.but(offers=(*play.game.offers, offer)[-_MOST_OFFERS:]).told(Offered(offer))


def on_offer(pack: Pack, game: Game, command: Command) -> Offer | None:
    """The latest offer that a command would take up. A player knows of no secret one."""
    taken = {effect.take for effect in pack.move(command.intent).effects}
    own = (each for each in reversed(game.offers) if each.character == command.character)
    return next((each for each in own if each.when in taken and not (each.secret and command.seat)), None)


def take(play: Play, effect: Effect, scope: Scope) -> Play:
    """Give an offered bonus to whoever earned it, and to the ally whom they name."""
    if (offer := on_offer(play.pack, play.game, play.call)) is None:
        raise Refusal(sentence(scope.fill(effect.text) or "nothing of that kind is waiting"))
    play = play.but(offers=tuple(each for each in play.game.offers if each is not offer))
    for name in filter(None, (play.call.character, play.call.ally)):
        play = play.with_sheet(with_bonus(play.game.sheet(name), offer.bonus))
    return play
