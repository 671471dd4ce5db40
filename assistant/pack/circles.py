"""Formulas, moves and triggers that lead back to themselves."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Any

from assistant.files import Mistake, Place
from assistant.pack import formulas
from assistant.pack.schema import Pack, Trigger
from assistant.values import TIERS

_LONGEST_CHAIN = 10


def mistakes(pack: Pack) -> Iterator[Mistake]:
    yield from _of_formulas(pack)
    # A list waits for its chooser, so only what happens at once can go round.
    leads_to = {
        (key, tier): {(effect.then, effect.tier) for effect in effects if effect.then}
        for key, move in (pack.commands | pack.moves).items()
        for tier in (None, *TIERS)
        if (effects := move.outcome(tier).effects if tier else move.effects)
    }
    if circle := [key for key, _ in _circle(leads_to)]:
        yield ("commands" if circle[0] in pack.commands else "moves", circle[0]), _round(circle)
    # Those that have an "if" may stop, so only play can tell.
    sure = {key: each for key, each in pack.triggers.items() if each.condition is None}
    marks = {key: _surely_marked(pack, each) for key, each in sure.items()}
    if circle := _circle({key: {k for k in sure if marks[key].intersection(sure[k].when)} for key in sure}):
        yield ("triggers", circle[0]), _round(circle)


def _surely_marked(pack: Pack, trigger: Trigger) -> set[str | None]:
    sure = (each for each in trigger.effects if not (each.condition or each.each) and each.on == "self")
    return {e.set or pack.losses.get(e.add or "", e.add) for e in sure if e.amount.lstrip("-").isdecimal()}


def _of_formulas(pack: Pack) -> Iterator[Mistake]:
    named: dict[str, tuple[Place, str]] = {k: (("formulas", k), each) for k, each in pack.formulas.items()}
    named |= {key: (("tracks", key, "start"), track.start) for key, track in pack.tracks.items()}
    made_of = {key: named.keys() & _on_a_sheet(formula) for key, (_, formula) in named.items()}
    if circle := _circle(made_of):
        yield named[circle[0]][0], _round(circle)
        return
    depths: dict[str, int] = {}
    for key in TopologicalSorter(made_of).static_order():
        depths[key] = 1 + max((depths[each] for each in made_of[key]), default=0)
        if depths[key] == _LONGEST_CHAIN + 1:
            yield named[key][0], f"it rests on a chain of over {_LONGEST_CHAIN} formulas. Shorten it."


def _on_a_sheet(formula: str) -> set[str]:
    names = (name.rpartition(".") for name in formulas.names(formula))
    return {key for owner, _, key in names if owner in ("", "tracks", *formulas.SHEETS)}


def _circle(graph: dict[Any, Any]) -> list[Any]:
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as circle:
        return list(reversed(circle.args[1]))
    return []


def _round(circle: list[str]) -> str:
    return f"it leads back to itself, by {' -> '.join(circle)}. Break that circle."
