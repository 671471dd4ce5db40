"""Everything about a roll that is known before the dice: what is added, and why."""

from dataclasses import dataclass

from assistant.rules.dice import net_edge
from assistant.rules.game import Call, Game, Missing, Offer, Part, Refusal, Roll
from assistant.rules.moves import Move, Rulebook
from assistant.rules.sheet import PREDATORS, Bonus, Character, Edge, Resonance, Stat
from assistant.rules.switches import Rules
from assistant.rules.tracks import applies

_HUNGER_PENALTIES = {3: -1, 4: -2, 5: -2}
_HUMAN_BONUS, _HUMAN_FROM = 2, 9


@dataclass(frozen=True)
class Plan:
    stat: Stat | None
    resonance: Resonance | None
    edge: Edge | None
    parts: tuple[Part, ...]
    can_advance: bool
    gifts: tuple[Offer, ...]  # left by allies for whoever attacks next

    @property
    def modifier(self) -> int:
        return sum(part.amount for part in self.parts)


def blood_left(sheet: Character, rules: Rules) -> int:
    return max(0, rules.blood_pool - sheet.hunger)


def said_edges(call: Call, granted: bool = False) -> tuple[Edge | None, Edge | None]:
    return "advantage" if call.advantage or granted else None, "disadvantage" if call.disadvantage else None


def plan(game: Game, call: Call, book: Rulebook, helped: Roll | None = None) -> Plan:
    sheet, move, rules = game.character(call.character), book.move(call.move), book.rules
    _check_allowed(sheet, call, move)
    stat, resonance = _scores(sheet, call, move, rules, helped)
    rolled = (call.move, stat, resonance)
    gifts = tuple(
        offer
        for offer in game.offers
        if offer.when == "next_ally"
        and offer.taken_by is None
        and offer.character != sheet.name
        and applies(offer.bonus, rolled)
    )
    bonuses = [bonus for bonus in (*sheet.bonuses, *(g.bonus for g in gifts)) if applies(bonus, rolled)]
    row = move.row(sheet.humanity)
    human = call.human and sheet.blush and sheet.humanity >= _HUMAN_FROM and stat in ("demeanor", None)
    hungry = rules.hunger_penalties and not move.hungry
    extras = [
        *((_label(bonus), bonus.amount) for bonus in bonuses),
        ("as said", call.plus),
        ("for Humanity", row.plus),
        ("Blush of Life", _HUMAN_BONUS if human else 0),
        ("for Hunger", _HUNGER_PENALTIES.get(sheet.hunger, 0) if hungry else 0),
    ]
    parts = [Part(label=name, amount=sheet.score(name)) for name in (stat, resonance) if name]
    parts += [Part(label="Rouse", amount=blood_left(sheet, rules))] if call.rousing else []
    parts += [Part(label=label, amount=amount) for label, amount in extras if amount]
    edge = net_edge(
        *said_edges(call, row.advantage or bool(call.resource)), *(bonus.edge for bonus in bonuses)
    )
    can_advance = move.advanced is not None and (rules.advanced == "always" or call.move in sheet.advanced)
    return Plan(stat, resonance, edge, tuple(parts), can_advance, gifts)


def _label(bonus: Bonus) -> str:
    span = "ongoing" if bonus.ongoing else "forward"
    if bonus.condition:
        return f"for {bonus.source}"
    return f"{span} from {bonus.source}" if bonus.source else span


def check_resource(sheet: Character, resource: str) -> None:
    if resource not in sheet.resources:
        raise Refusal(f"{sheet.name} has no resource called {resource}.")
    if resource in sheet.crossed:
        way_out = f'Say "{sheet.name} restores {resource}".'
        raise Refusal(f"{sheet.name}'s {resource} is already crossed out. {way_out}")


def _check_allowed(sheet: Character, call: Call, move: Move) -> None:
    if call.resource:
        check_resource(sheet, call.resource)
    if move.once_a_scene and call.move in sheet.used_this_scene:
        raise Refusal(f"{sheet.name} has already used {move.name} this scene. It comes once a scene.")
    if move.predator and sheet.predator and PREDATORS[sheet.predator] is None:
        raise Refusal(f"{sheet.name} is a {sheet.predator.title()}, and cannot {move.name}.")
    if move.row(sheet.humanity).roll == "impossible":
        raise Refusal(f"{sheet.name} cannot {move.name} at Humanity {sheet.humanity}.")


def _scores(
    sheet: Character, call: Call, move: Move, rules: Rules, helped: Roll | None
) -> tuple[Stat | None, Resonance | None]:
    """The stat and the resonance that count under the table's `modifier` switch."""
    stat, resonance = call.stat, call.resonance
    if helped:
        if not stat or rules.modifier != "either":
            resonance = resonance or helped.resonance
        stat = stat or helped.stat
    if rules.modifier == "stat":
        resonance = None
    if rules.modifier == "resonance" and not resonance:
        raise Missing("resonance", f"Which resonance for {sheet.name}?")
    if resonance and rules.modifier != "both":
        return None, resonance
    stat = stat or _own_stat(sheet, call, move)
    if not stat and not resonance and call.move is None:
        if rules.modifier == "stat":
            raise Missing("stat", f"Which stat for {sheet.name}?")
        raise Missing("score", f"Which resonance or stat for {sheet.name}?")
    return stat, resonance


def _own_stat(sheet: Character, call: Call, move: Move) -> Stat | None:
    if move.predator and sheet.predator:
        return PREDATORS[sheet.predator]
    stats = move.stats
    if move.approaches:
        if call.approach not in move.approaches:
            *some, last = (way.replace("_", " ") for way in move.approaches)
            ways = f"{', '.join(some)} or {last}" if some else last
            raise Missing("approach", f"How does {sheet.name} {move.name}: {ways}?")
        stats = move.approaches[call.approach]
    if call.human and not stats:
        return "demeanor"
    return max(stats, key=sheet.score, default=None)
