"""The rules between rolls: one-die checks, Rouse, Alleviate, scenes and nights."""

from assistant.rules.game import Change, Game, Refusal
from assistant.rules.plan import blood_left, check_resource
from assistant.rules.sheet import Bonus, Character, Resonance, Span
from assistant.rules.switches import Rules
from assistant.rules.tracks import add, apply


def hunger_check(game: Game, name: str, die: int) -> tuple[Game, bool]:
    """The game after it, and whether it was safe."""
    hunger = game.character(name).hunger
    safe = die > hunger if hunger else die == 6
    return game if safe else apply(game, name, add("hunger", 1)), safe


def remorse_check(game: Game, name: str, die: int) -> tuple[Game, bool]:
    """The game after it, and whether Humanity was kept."""
    kept = die > game.character(name).stains
    loss = () if kept else (add("humanity", -1),)
    return apply(game, name, Change(do="set", what="stains"), *loss), kept


def rouse(game: Game, name: str, rules: Rules) -> Game:
    """Rouse with no roll at hand: the blood goes forward."""
    if blood := blood_left(game.character(name), rules):
        game = apply(game, name, Change(do="bonus", bonus=Bonus(amount=blood, source="Rouse")))
    return apply(game, name, add("hunger", 1))


def cross_out(game: Game, name: str, resource: str) -> Game:
    """Cross out a resource with no roll at hand: the advantage goes forward."""
    check_resource(game.character(name), resource)
    advantage = Change(do="bonus", bonus=Bonus(edge="advantage", source=resource))
    return apply(game, name, Change(do="cross", what=resource), advantage)


def alleviate(game: Game, name: str, resonance: Resonance | None) -> Game:
    pending = game.character(name).over_surged
    if not pending or (resonance and resonance not in pending):
        raise Refusal(f"{name} has no {f'{resonance} ' if resonance else ''}over-surge to Alleviate.")
    return apply(game, name, Change(do="alleviate", what=resonance or pending[0]))


def new_scene(game: Game) -> Game:
    # What a trail turned up may be acted on in a later scene; other offers belong to the moment.
    offers = tuple(offer for offer in game.offers if offer.when == "act_on_answers")
    sheets = tuple(_expired(sheet, "scene") for sheet in game.characters)
    return game.but(characters=sheets, scene=game.scene + 1, lists=(), rolls=(), offers=offers)


def new_night(game: Game) -> Game:
    sheets = tuple(_expired(sheet, "scene", "night").but(blush=False) for sheet in game.characters)
    return game.but(characters=sheets, night=game.night + 1, scene=1, lists=(), rolls=(), offers=())


def _expired(sheet: Character, *spans: Span) -> Character:
    bonuses = tuple(bonus for bonus in sheet.bonuses if bonus.lasts not in spans)
    return sheet.but(bonuses=bonuses, holds=(), immunities=(), used_this_scene=())
