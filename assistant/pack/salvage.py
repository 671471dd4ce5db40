"""A pack without the parts that have the wrong shape, so that one run can find the mistakes in the rest."""

from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import ValidationError

from assistant import files
from assistant.files import Mistake, Place
from assistant.pack.schema import Pack

_MOST_ROUNDS = 8


class Salvage:
    def __init__(self, whole: dict[str, Any]) -> None:
        self.pack: Pack | None = None
        self.mistakes: list[Mistake] = []
        self._dropped: list[Place] = []
        for _ in range(_MOST_ROUNDS):
            try:
                self.pack = Pack.model_validate(whole)
                return
            except ValidationError:
                found = files.mistakes(Pack, whole)
            self.mistakes = self.mistakes or found
            # From the last to the first, so that each place in a list is still true in its turn.
            places = {_given(whole, place) for place, _ in found}
            for place in sorted(places, key=lambda at: [(isinstance(k, int), k) for k in at], reverse=True):
                if not place:
                    return
                whole = _without(whole, place)
                self._dropped.append(place)

    def also(self, found: Iterable[Mistake]) -> Iterator[Mistake]:
        """Mistakes of the salvaged pack, at their places in the files, but for those made by salvage."""
        gone = {str(place[-1]) for place in self._dropped}
        for place, reason in found:
            for *holder, last in reversed(self._dropped):
                at = len(holder)
                if isinstance(last, int) and list(place[:at]) == holder and len(place) > at:
                    index = int(place[at])
                    place = (*holder, index + (index >= last), *place[at + 1 :])
            if reason.startswith('"'):
                made = not gone.isdisjoint(reason.split('"')[1].split("."))
            else:
                made = any(each[:2] == place[:2] for each in self._dropped)
            if not made:
                yield place, reason


def _given(data: Any, place: Place) -> Place:
    """As much of a place as the data has."""
    for depth, key in enumerate(place):
        if not (key in data if isinstance(data, dict) else isinstance(data, list) and isinstance(key, int)):
            return place[:depth]
        data = data[key]
    return place


def _without(data: Any, place: Place) -> Any:
    data = data.copy()
    if len(place) == 1:
        del data[place[0]]
    else:
        data[place[0]] = _without(data[place[0]], place[1:])
    return data
