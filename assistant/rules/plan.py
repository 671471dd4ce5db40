"""Everything about a roll that is known before the dice: what is added, and why."""

from fractions import Fraction
from typing import NamedTuple, cast

from assistant.english import listing
from assistant.pack import Pack, formulas
from assistant.rules import features
from assistant.rules.command import Command, Missing, Refusal
from assistant.rules.dice import Cup, net_edge
from assistant.rules.game import Chip, Dice, Offer, Roll, Term
from assistant.rules.scope import Scope
from assistant.rules.sheet import Bonus
from assistant.values import ROLL_TIERS, Edge, Tier, key_of

_TOTALS = {"miss": 6, "partial": 7, "full": 10, "advanced": 12}  # that stand for each tier
NO_TIER = "The pack's roll.tier gives no tier here. Mend that formula."


class Plan(NamedTuple):
    roll: Roll  # but for its dice
    cup: Cup

    def odds(self, scope: Scope) -> dict[Tier, Fraction]:
        chances = self.cup.odds(lambda kept: settled(scope, self.roll.but(dice=Dice(sum=kept))).tier)
        return {tier: chances.get(tier, Fraction(0)) for tier in ROLL_TIERS}


def said_edges(call: Command) -> tuple[Edge | None, Edge | None]:
    return "advantage" if call.advantage else None, "disadvantage" if call.disadvantage else None


def applies(bonus: Bonus, pack: Pack, roll: Roll) -> bool:
    return _fits(bonus, pack, roll) and (not bonus.when or key_of(bonus.source or "") in roll.call.using)


def _fits(bonus: Bonus, pack: Pack, roll: Roll) -> bool:
    move, only = pack.move(roll.call.move), formulas.items(bonus.only)
    rolled = {roll.call.move, *pack.sorts(move), *roll.scores.values()}
    if bonus.target and roll.call.target:
        return move.bonuses and bonus.target == roll.call.target
    return move.bonuses and (not only or not rolled.isdisjoint(only))


def gifts(scope: Scope, roll: Roll) -> list[Offer]:
    """What allies have left for whoever next makes such a roll."""
    passed_on = {when for when, kind in scope.pack.offers.items() if kind.next_ally}
    left = (each for each in scope.game.offers if each.when in passed_on and each.character != roll.character)
    return [each for each in left if applies(each.bonus, scope.pack, roll)]


def plan(scope: Scope) -> Plan:
    pack, sheet, call, move = scope.pack, scope.sheet, scope.call, scope.pack.move(scope.call.move)
    scores = _scores(scope)
    roll, scope = Roll(id=0, call=call, dice=Dice(sum=7), scores=scores), scope.given(**scores)
    bonuses = [bonus for bonus in sheet.bonuses if applies(bonus, pack, roll)]
    bonuses += [gift.bonus for gift in gifts(scope, roll)]
    shared = pack.group.modifiers if move.together and pack.group else ()
    written = (*(pack.roll.modifiers if move.bonuses else ()), *move.modifiers, *shared)
    modifiers = [each for each in written if scope.holds(each.condition)]
    waiting = [bonus for bonus in sheet.bonuses if bonus.when and _fits(bonus, pack, roll)]
    borne = features.borne(scope, waiting)
    modifiers += borne.modifiers
    extras = [
        *((_label(bonus), bonus.amount) for bonus in bonuses),
        ("as said", call.plus),
        *((scope.fill(each.label), scope.number(each.amount)) for each in modifiers),
    ]
    terms = [Term(label=pack.title(score), amount=sheet.score(score)) for score in scores.values()]
    terms += [Term(label=label, amount=amount) for label, amount in extras if amount]
    edges = [(b.edge, b.source or _label(b)) for b in bonuses] + [
        (m.edge, scope.fill(m.label)) for m in modifiers
    ]
    edge = net_edge(*said_edges(call), *(edge for edge, _ in edges))
    why = "" if edge in said_edges(call) else listing({w: 0 for e, w in edges if e == edge and w})
    can_advance = move.advanced is not None and scope.holds(pack.roll.advances)
    roll = roll.but(
        edge=edge, terms=tuple(terms), can_advance=can_advance, counted=borne.counted, chips=borne.chips
    )
    return Plan(settled(scope, roll), Cup(2, edge, why=why))


def settled(scope: Scope, roll: Roll) -> Roll:
    """A roll with its modifier and tier worked out from its dice, terms and aids."""
    roll = _with_what_was_spent(scope, roll)
    pack, added = scope.pack, sum(term.amount for term in roll.terms) + sum(aid.amount for aid in roll.aids)
    least, most = pack.rules["modifier_cap"] or (added, added)
    modifier = max(least, min(added, most))
    scope = scope.given(dice=roll.dice.showing, total=roll.dice.sum + modifier, can_advance=roll.can_advance)
    if (tier := roll.call.tier or scope.value(pack.roll.tier)) not in ROLL_TIERS:
        raise Refusal(NO_TIER)
    lift = None if roll.call.tier else next((each for each in roll.counted if tier in each.tiers), None)
    # By the pack's own formula, so that dice which always miss still do.
    lifted = scope.given(total=_TOTALS.get(lift.tiers[tier], 0)).value(pack.roll.tier) if lift else tier
    roll, tier = roll.but(lifted_by=lift.name if lift and lifted != tier else None), lifted
    messy = scope.given(tier=tier).value(pack.roll.messy)
    return roll.but(
        modifier=modifier, tier=cast(Tier, tier), messy=messy if messy in tuple(pack.messy) else None
    )


def _with_what_was_spent(scope: Scope, roll: Roll) -> Roll:
    """With a term for the points of a track that have bought a better total."""
    track = scope.pack.tracks.get(roll.call.said("spent"))
    if track is None or track.spent is None:
        return roll
    terms = tuple(term for term in roll.terms if term.label != f"from {track.name}")
    total = was = roll.dice.sum + sum(term.amount for term in terms) + sum(aid.amount for aid in roll.aids)
    for _ in range(roll.call.said("spends") or 1):
        total = max(total, scope.given(total=total).number(track.spent))
    return roll.but(terms=(*terms, Term(label=f"from {track.name}", amount=total - was)))


def weighed(scope: Scope, roll: Roll) -> Roll:
    """A roll with what each of its offers could make of it."""

    def weigh(chip: Chip) -> Chip:
        dice = roll.dice
        if chip.edge and not roll.edge:
            # The best or worst that a third die could do. Of a bare sum, the faces are taken to be level.
            faces = dice.kept or (dice.sum // 2, dice.sum - dice.sum // 2)
            dice = Cup(2, chip.edge).showing((*faces, 6 if chip.edge == "advantage" else 1))
        elif chip.edge and chip.edge != roll.edge and dice.faces:
            dice = Cup().showing(dice.faces[:2])
        terms, counted = (*roll.terms, Term(label="", amount=chip.amount)), features.lifting(chip)
        would = settled(scope, roll.but(dice=dice, terms=terms, counted=(*roll.counted, counted)))
        return chip.but(tier=would.tier if would.tier != roll.tier else None, total=would.total)

    return roll.but(chips=tuple(map(weigh, roll.chips)))


def _label(bonus: Bonus) -> str:
    span = "ongoing" if bonus.ongoing else "forward"
    if bonus.condition:
        return f"for {bonus.source}"
    return f"{span} from {bonus.source}" if bonus.source else span


def _scores(scope: Scope) -> dict[str, str]:
    """The stat, and any score of another row, that count under the table's switches."""
    pack, call, name = scope.pack, scope.call, scope.sheet.name
    move, helped = pack.move(call.move), scope.game.roll(call.amends)
    copied = helped.scores if helped and move.stat == "helped" else {}
    stat, sides = call.stat or copied.get("stat"), {}
    rows = [row for row in pack.side_rows if scope.holds(row.counts) and move.bonuses and not move.together]
    replaced = False
    for row in rows:
        needed, replaces = scope.holds(row.needed), scope.holds(row.replaces)
        own_stat = call.stat and replaces and not needed
        if score := call.said(row.slot) or (None if own_stat else copied.get(row.slot)):
            sides[row.slot], replaced = score, replaced or replaces
        elif needed:
            raise Missing(row.slot, f"Which {row.slot} for {name}?")
    stat = None if replaced else stat or _own_stat(scope)
    if not (stat or sides or call.move):
        kinds = [*(row.slot for row in rows), "stat"]
        raise Missing("score" if rows else "stat", f"Which {listing(kinds, 'or')} for {name}?")
    return ({"stat": stat} if stat else {}) | sides


def _own_stat(scope: Scope) -> str | None:
    move, sheet = scope.pack.move(scope.call.move), scope.sheet
    found = scope.value(move.stat or scope.pack.roll.stat)
    if isinstance(found, str) and found in scope.pack.stats.names:
        return str(found)
    stats = move.stats
    if move.approaches:
        if scope.call.approach not in move.approaches:
            if scope.call.reported:  # The total has its stat in it, whichever that was.
                return None
            ways = listing((way.replace("_", " ") for way in move.approaches), "or")
            raise Missing("approach", f"How does {sheet.name} {move.name}: {ways}?")
        stats = move.approaches[scope.call.approach]
    return max(stats, key=sheet.score, default=None)
