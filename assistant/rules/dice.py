"""Dice: thrown here or at the table, and their exact odds."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import product

from assistant.rules.game import Dice, Missing, Refusal, tier_of
from assistant.rules.sheet import TIERS, Edge, Tier

# Gives one face. Where the table rolls its own dice there is none.
D6 = Callable[[], int] | None

_COUNTS = {1: "one die", 2: "two dice", 3: "three dice"}


def net_edge(*edges: Edge | None) -> Edge | None:
    """Any of one cancels all of the other."""
    kinds = {edge for edge in edges if edge}
    return kinds.pop() if len(kinds) == 1 else None


def _kept(faces: Sequence[int], edge: Edge | None) -> tuple[int, ...]:
    kept = list(faces)
    if edge:
        kept.remove(min(kept) if edge == "advantage" else max(kept))
    return tuple(kept)


def _of(faces: Sequence[int], edge: Edge | None, real: bool) -> Dice:
    kept = _kept(faces, edge)
    return Dice(faces=tuple(faces), kept=kept, sum=sum(kept), real=real)


def throw(said: Sequence[int], d6: D6, edge: Edge | None, keep: int = 2) -> Dice:
    """The dice that were said, as faces or as the kept sum; with none said, a new throw."""
    count = keep + bool(edge)
    how = f"{_COUNTS[count]}{f', with {edge}' if edge else ''}"
    if not said:
        if d6 is None:
            raise Missing("dice", f"Roll {how}.")
        return _of([d6() for _ in range(count)], edge, real=False)
    if len(said) == 1 and keep > 1:
        if not keep <= said[0] <= keep * 6:
            raise Refusal(
                f"Two dice cannot add up to {said[0]}. Say a sum from 2 to 12, before any modifier."
            )
        return Dice(sum=said[0], real=True)
    for face in said:
        if not 1 <= face <= 6:
            raise Refusal(f"A die cannot show {face}. Say faces from 1 to 6.")
    if len(said) == 1:
        return _of(said, None, real=True)
    if len(said) != count:
        instead = "the sum of the kept dice" if keep > 1 else "the one that is kept"
        raise Refusal(f"That roll takes {how}, not {len(said)}. Say each face, or {instead}.")
    return _of(said, edge, real=True)


def reuse(dice: Dice, d6: D6, edge: Edge | None, keep: int = 2) -> Dice:
    """The same dice for a corrected roll, which may now want one more or one fewer."""
    count = keep + bool(edge)
    if not dice.faces:
        return dice
    if len(dice.faces) == count:
        return _of(dice.faces, edge, dice.real)
    if dice.real or d6 is None:
        return throw((), None, edge, keep)
    return _of((*dice.faces, d6())[:count], edge, real=False)


def odds(modifier: int, edge: Edge | None, can_advance: bool) -> dict[Tier, Fraction]:
    throws = list(product(range(1, 7), repeat=2 + bool(edge)))
    tiers = Counter(tier_of(sum(_kept(faces, edge)), modifier, can_advance) for faces in throws)
    return {tier: Fraction(tiers[tier], len(throws)) for tier in TIERS}


def check_odds(passes: Callable[[int], bool], edge: Edge | None) -> Fraction:
    """The chance that the one die kept passes a check."""
    throws = list(product(range(1, 7), repeat=1 + bool(edge)))
    return Fraction(sum(passes(*_kept(faces, edge)) for faces in throws), len(throws))
