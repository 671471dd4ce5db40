"""What a sheet's features do to its rolls. One that hangs on the fiction counts once someone says so."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from assistant.english import listing
from assistant.pack import Pack
from assistant.pack.formulas import literal
from assistant.pack.moves import Change, Modifier
from assistant.rules.command import Refusal
from assistant.rules.game import Chip, Counted
from assistant.rules.sheet import Bonus
from assistant.values import key_of

if TYPE_CHECKING:
    from assistant.rules.scope import Scope


class Bearing(NamedTuple):
    """One change that fits the roll in hand."""

    key: str
    name: str
    change: Change
    counts: bool


def held(scope: "Scope") -> set[str]:
    """The keys of all that a character has: what is learnt, what tags explain, and what everyone has."""
    pack, sheet = scope.pack, scope.sheet
    return {
        *map(key_of, sheet.tagged(pack.features)),
        *(item for key, tag in pack.tags.items() if tag.explained for item in scope.items(key)),
        *(key_of(bonus.source) for bonus in sheet.bonuses if bonus.when and bonus.source),
        *(key for key, move in pack.changing.items() if "everyone" in move.kinds),
        *(
            key
            for key, move in pack.changing.items()
            if not move.learnt and key in pack.moves and scope.has(move)
        ),
    }


def bearing(scope: "Scope") -> list[Bearing]:
    pack, call = scope.pack, scope.call
    if scope.sheet.kind != "character":
        return []
    own, move = held(scope), pack.move(call.move)
    rolled = {call.move, *pack.sorts(move), *(scope(row.slot) for row in pack.scores.values())}
    return [
        Bearing(key, scope.fill(change.label) or feature.name, change, _counts(scope, key, change))
        for key, feature in pack.changing.items()
        if key in own
        for change in feature.changes
        if (rolled.intersection(change.only) if change.only else move.bonuses)
        and scope.given(feature=key).holds(change.condition)
    ]


def _counts(scope: "Scope", key: str, change: Change) -> bool:
    if key in scope.call.waiving:
        return False
    return not change.when or key in scope.call.using or bool(change.sure and scope.holds(change.sure))


def counting(scope: "Scope", to: str) -> list[Bearing]:
    return [each for each in bearing(scope) if each.counts and each.change.to == to]


def extra(scope: "Scope", to: str) -> int:
    """What features add to something besides the roll, such as its Hold."""
    return sum(scope.number(each.change.amount) for each in counting(scope, to))


class Borne(NamedTuple):
    modifiers: list[Modifier]
    counted: tuple[Counted, ...]
    chips: tuple[Chip, ...]


def borne(scope: "Scope", waiting: Sequence[Bonus]) -> Borne:
    """All that features bring to a roll. `waiting` are the bonuses that fit it, and hang on the fiction."""
    found, sources = bearing(scope), {key_of(bonus.source or ""): bonus for bonus in waiting}
    _check(scope, {*sources, *(each.key for each in found)})
    counts = [each for each in found if each.counts and each.change.to not in scope.pack.checks]
    chips = {chip.key: chip for chip in _chips(scope, found)}
    for key, bonus in sources.items():
        if key not in (*scope.call.using, *chips):
            own = [each for each in waiting if each.source == bonus.source]
            amount, edge = sum(each.amount for each in own), next((e.edge for e in own if e.edge), None)
            chips[key] = Chip(
                key=key, name=bonus.source or "", words=bonus.when or "", amount=amount, edge=edge
            )
    return Borne(
        [
            each.change.but(label=literal(each.name), condition=None)
            for each in counts
            if each.change.to == "roll"
        ],
        tuple(
            Counted(key=e.key, name=e.name, words=_words(scope, e.change), tiers=e.change.tiers)
            for e in counts
        ),
        tuple(chips.values()),
    )


def _words(scope: "Scope", change: Change) -> str:
    """What a change gives, unless it is a term of the total."""
    if change.to == "roll":
        return change.edge or ("its effects" if change.effects and change.amount == "0" else "")
    wording = scope.pack.extras.get(change.to) or f"{{amount}} more {change.to.title()}"
    return scope.given(amount=scope.number(change.amount)).fill(wording)


def lifting(chip: Chip) -> Counted:
    return Counted(key=chip.key, name=chip.name, tiers=chip.tiers)


def _chips(scope: "Scope", found: list[Bearing]) -> Iterator[Chip]:
    """Each feature that may yet be said to count, or not to."""
    open_ones = [
        each
        for each in found
        if (each.change.unless if each.counts else each.change.when and each.key not in scope.call.waiving)
        and each.change.to not in scope.pack.checks
    ]
    for key in dict.fromkeys(each.key for each in open_ones):
        own = [each for each in open_ones if each.key == key]
        first, rolls = own[0], [each.change for each in own if each.change.to == "roll"]
        amount = sum(scope.number(each.amount) for each in rolls)
        yield Chip(
            key=key,
            name=first.name,
            words=scope.fill(first.change.unless if first.counts else first.change.when),
            waives=first.counts,
            amount=-amount if first.counts else amount,
            edge=next((each.edge for each in rolls if each.edge and not first.counts), None),
            tiers={was: now for each in rolls for was, now in each.tiers.items()},
        )


def _check(scope: "Scope", fitting: set[str]) -> None:
    """Refuse a feature that is said with a roll, unless it is among those `fitting` that roll."""
    pack, name = scope.pack, scope.sheet.name
    for key in (each for each in (*scope.call.using, *scope.call.waiving) if each not in fitting):
        if key not in held(scope):
            raise Refusal(f"{lacking(pack, name, key)}.")
        raise Refusal(f"{pack.title(key)} does not bear on that roll of {name}'s{_bears_on(pack, key)}.")


def lacking(pack: Pack, name: str | None, key: str) -> str:
    if not pack.knows(key):
        return f"I know of no feature called {pack.title(key)}"
    return f"{name} does not have {pack.title(key)}" if name else f"Nobody has {pack.title(key)}"


def _bears_on(pack: Pack, key: str) -> str:
    feature = pack.move(key)
    if not feature.changes:
        return ": it changes no roll"
    if any(effect.tag and effect.text == "{move}" for effect in feature.every_effect()):
        return f', unless it is at work: first say who "uses {feature.name}"'
    only = dict.fromkeys(pack.title(each) for change in feature.changes for each in change.only)
    return f": it is for {listing(only)}" if only and not any(e.condition for e in feature.changes) else ""
