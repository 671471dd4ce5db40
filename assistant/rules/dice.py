"""Dice: thrown here or at the table, and their exact odds."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from itertools import product
from random import Random
from typing import NamedTuple, TypeVar

from assistant.rules.command import Missing, Refusal
from assistant.rules.game import Dice
from assistant.values import Edge

MAX_TOTAL = 40
_COUNTS = {1: "one die", 2: "two dice", 3: "three dice"}

Result = TypeVar("Result", bound=Hashable)


def net_edge(*edges: Edge | None) -> Edge | None:
    """Any of one cancels all of the other."""
    kinds = {edge for edge in edges if edge}
    return kinds.pop() if len(kinds) == 1 else None


class Cup(NamedTuple):
    """What one throw is made with."""

    keep: int = 2
    edge: Edge | None = None
    sides: int = 6
    why: str = ""  # where its edge comes from, if that was not said
    included: int | None = None  # the modifier, if a single number is a total that has it already

    @property
    def size(self) -> int:
        return self.keep + bool(self.edge)

    def __str__(self) -> str:
        dice = _COUNTS[self.size] if self.sides == 6 else f"a d{self.sides}"
        return f"{dice}, with {self.edge}{self.why and f' from {self.why}'}" if self.edge else dice

    def showing(self, faces: Sequence[int], real: bool = False) -> Dice:
        kept = list(faces)
        if len(kept) > self.keep:
            kept.remove(min(kept) if self.edge == "advantage" else max(kept))
        return Dice(faces=tuple(faces), kept=tuple(kept), sum=sum(kept), real=real)

    def throw(self, chance: Random | None, earlier: Dice | None = None) -> Dice:
        """New dice, or the `earlier` ones of a corrected roll, which may now want one more or one fewer."""
        if earlier and max(earlier.faces, default=0) > self.sides:
            earlier = None
        if earlier and (len(earlier.faces) in (0, self.size) or len(earlier.faces) == self.keep == 1):
            return self.showing(earlier.faces, earlier.real) if earlier.faces else earlier
        if chance is None or (earlier and earlier.real):
            raise Missing(
                "dice" if self.keep > 1 else "check_dice", f"Roll {self}.", (self.sides,) * self.size
            )
        faces = earlier.faces[: self.size] if earlier else ()
        return self.showing([*faces, *(chance.randint(1, self.sides) for _ in range(self.size - len(faces)))])

    def read(self, said: Sequence[int]) -> Dice:
        """Real dice, as their faces, the kept sum or the total."""
        if len(said) == 1 and self.included is not None:
            if abs(said[0]) > MAX_TOTAL:
                raise Refusal(f"No roll comes to {said[0]}. Say a total of {MAX_TOTAL} or less.")
            return Dice(sum=said[0] - self.included, real=True, reported=True)
        if len(said) == 1 and self.keep > 1:
            if not 2 <= said[0] <= 12:
                way_out = "Say a sum from 2 to 12, before any modifier."
                raise Refusal(f"Two dice cannot add up to {said[0]}. {way_out}")
            return Dice(sum=said[0], real=True)
        for face in said:
            if not 1 <= face <= self.sides:
                raise Refusal(f"A die cannot show {face}. Say faces from 1 to {self.sides}.")
        if len(said) not in (1, self.size):
            instead = "the sum of the kept dice" if self.keep > 1 else "the one that is kept"
            raise Refusal(f"That roll takes {self}, not {len(said)}. Say each face, or {instead}.")
        return self.showing(said, real=True)

    def _sum(self, faces: Sequence[int]) -> int:
        return sum(faces) - (0 if not self.edge else min(faces) if self.edge == "advantage" else max(faces))

    def odds(self, result: Callable[[int], Result]) -> dict[Result, Fraction]:
        """The chance of each result of the kept sum."""
        throws = product(range(1, self.sides + 1), repeat=self.size)
        sums = Counter(self._sum(faces) for faces in throws)
        chances: dict[Result, Fraction] = {}
        for kept, ways in sums.items():
            found = result(kept)
            chances[found] = chances.get(found, 0) + Fraction(ways, sums.total())
        return chances
