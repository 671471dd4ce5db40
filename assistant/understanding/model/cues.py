"""What each sentence does in the making of a roll: the model gives roles, and the lexicon slots."""

import re
from collections.abc import Iterator
from itertools import groupby

from assistant.understanding.model.mentions import FIRST_PERSON, MOVES, mentions, speaks_of_rolling, tagged
from assistant.understanding.model.network import Role
from assistant.understanding.model.tagging import Mention
from assistant.understanding.natural.line import STOP, Line, Slots
from assistant.understanding.natural.people import everyone_named
from assistant.understanding.numbers import is_total
from assistant.understanding.readings import Cue, Group

_OF_A_MOVE: tuple[Role, ...] = ("call", "will", "ask", "maybe", "drop", "made")
_OF_A_NUMBER: tuple[Role, ...] = ("total", "fix", "sum", "die")
_OF_WORDS: tuple[Role, ...] = ("yes", "no", "roll", "other", "drop")
_POSSIBLE, _EVEN = 0.3, 0.5


def cues(line: Line, typed: bool) -> list[Cue]:
    found: list[Cue] = []
    start = 0
    while start < line.size:
        end = line.on_to(start + 1, STOP)
        found += _Sentence(line, start, end, typed).cues()
        start = end
    return found


class _Sentence:
    def __init__(self, line: Line, start: int, end: int, typed: bool) -> None:
        self.typed = typed
        self.line, self.start, self.end, self.tags = line, start, end, tagged(line)
        self.mentions = [each for each in mentions(line) if start <= each.start < end]
        self.doers = [
            each
            for each in self._of("NAME")
            if self._chance(each, "who") > _EVEN or (each.start, each.end) == (start, end)
        ]

    def cues(self) -> list[Cue]:
        """In the order spoken, but that a result comes after the move that it is for."""
        rolls = list(self._moves()) or list(self._scores())
        placed = sorted([*self._words(), *rolls], key=lambda each: each[0])
        found = [cue for _, cue in placed] + list(self._results())
        for track in self._of("TRACK"):
            if (score := self._chance(track, "change")) > _EVEN:
                found.append(Cue("change", track.slots, self._names(self.doers), score=score))
        if self.line.within("recalls", self.start, self.end):
            found.insert(0, Cue("recalls"))
        if self.line.is_asked(self.end) and self.line.within("how_many", self.start, self.end):
            found.append(Cue("counts"))
        for also in self.line.within("as_well", self.start, self.end):
            found.append(Cue("call", names=also.slots["character"].names))
        if not found and self.doers:
            found.append(Cue("who", names=self._names(self.doers)))
        own = not FIRST_PERSON.isdisjoint(self.line.words[self.start : self.end])
        return [cue._replace(own=own) for cue in found]

    def _of(self, *kinds: str) -> list[Mention]:
        return [each for each in self.mentions if each.kind in kinds]

    def _chance(self, mention: Mention, *roles: Role) -> float:
        return self.tags.chance(mention.start, mention.end, *roles)

    def _likeliest(self, mention: Mention, roles: tuple[Role, ...]) -> Role:
        return max(roles, key=lambda role: self._chance(mention, role))

    def _words(self) -> Iterator[tuple[int, Cue]]:
        roles = self.tags.roles()
        moved = {at for each in self._of(*MOVES, "STAT") for at in range(each.start, each.end)}
        for role, run in groupby(range(self.start, self.end), roles.__getitem__):
            places = list(run)
            if role in _OF_WORDS and moved.isdisjoint(places):
                score = self.tags.chance(places[0], places[-1] + 1, role)
                # Damage and other dice are plainly another roll. A spell or an attack may be the move itself.
                apart = self._of("TRACK") or "d" in (self.line.words[at] for at in places)
                slots = {"apart": True} if role == "other" and apart else {}
                yield places[0], Cue(role, slots, self._names(self.doers), score=score)

    def _moves(self) -> Iterator[tuple[int, Cue]]:
        line, moves = self.line, self._of(*MOVES)
        for move in moves:
            role = self._likeliest(move, _OF_A_MOVE)
            # A call and a declaration sound alike, and the speaker tells them apart.
            score = self._chance(move, *(("call", "will") if role in ("call", "will") else (role,)))
            slots = move.slots | self._added(move)
            # The patterns tell "Ann digs" from "Ann digs for her keys" better than the model does.
            if score < _EVEN or move.kind == "MOVES" or self._is_everyday(move):
                role, score = "maybe", self._chance(move, "call", "will", "ask", "maybe")
            later = (each.start for each in moves if each.start > move.start and each.slots != move.slots)
            if self._is_a_strangers(move) or line.within("slip", move.end, next(later, 0)):
                continue
            doers = [each for each in self.doers if _nearest(each, moves).slots == move.slots]
            if line.at("aid", move.start) and (target := line.at("name", move.end)):
                slots["target"] = target[0].slots["character"]
                doers = [each for each in doers if each.start != move.end]
            yield move.start, Cue(role, slots, self._names(doers), self._group(), score, self._ordered(move))

    def _ordered(self, rolled: Mention) -> bool:
        return bool(self.line.within("an_order_to_roll", self.line.back_to(rolled.start), rolled.start))

    def _is_everyday(self, move: Mention) -> bool:
        """People help one another all night, and climb the stairs, and seldom mean the move."""
        line = self.line
        with_an_object = move.end - move.start == 1 and line.at("a_thing_after", move.end)
        a_term = line.is_capitalised(move.start) or speaks_of_rolling(line, move.start)
        return bool(line.any_at(move.start, "aid", "another_sense") or with_an_object) and not a_term

    def _scores(self) -> Iterator[tuple[int, Cue]]:
        """A score with no move is a roll of its own, or amends the one in hand. So does any addition."""
        for stat in self._of("STAT"):
            role = self._likeliest(stat, ("call", "will", "ask", "with"))
            if (score := self._chance(stat, "call", "will", "ask", "with")) > _EVEN:
                slots = self._added(stat) | stat.slots
                names = self._names(self.doers)
                yield stat.start, Cue(role, slots, names, self._group(), score, self._ordered(stat))
                return
        if not self.line.is_asked(self.end) and (slots := self._added(None)):
            yield self.start, Cue("with", slots, self._names(self.doers))

    def _added(self, rolled: Mention | None) -> Slots:
        line = self.line
        slots: Slots = {}
        stats = {each.end: each for each in self._of("STAT")}
        found = line.within("addition", self.start, self.end)
        if rolled:
            found += (*line.at("close", rolled.end), *line.within("plus", rolled.end, self.end))
            found += (*line.within("repeated", rolled.end, self.end), *line.ending("again", rolled.start))
        for each in found:
            denied = line.within("denies", max(line.back_to(each.start), each.start - 3), each.start)
            slots |= {} if denied or (each.end in stats and not rolled) else each.slots
        for stat in stats.values() if rolled else ():
            slots |= stat.slots if self._chance(stat, "with", "call") > _EVEN else {}
        return slots

    def _group(self) -> Group:
        """Of several who are spoken to, here or earlier in the line."""
        line = self.line
        for people in (each for each in everyone_named(line) if each.start < self.end):
            if people.everyone and not (people.vague or people.names):
                return "all"
            if people.everyone or people.number or (people.pronoun == "you" and people.names):
                return "some"
        return "some" if line.within("several_rolls", 0, self.end) else ""

    def _is_a_strangers(self, move: Mention) -> bool:
        """ "He rolls it" and "the guard rolls it" are no call to whoever is listening."""
        lead = self.line.within("a_third_party", self.line.back_to(move.start), move.start)
        return not self.doers and any(self.line.is_edge(each.start) for each in lead)

    def _results(self) -> Iterator[Cue]:
        line, said = self.line, []
        for number in self._of("NUM", "ONE"):
            feared = line.within("anything_but", line.back_to(number.start), number.start)
            if (score := self._chance(number, *_OF_A_NUMBER)) > _POSSIBLE and not feared:
                said.append((self._likeliest(number, _OF_A_NUMBER), number, score))
        names = self._names(self.doers)
        faces = {each.end: each for each in reversed(line.within("faces", self.start, self.end))}
        for found in faces.values():
            # The model finds that dice are spoken of, and a pattern reads them better.
            score = self.tags.best(found.start, found.end, *_OF_A_NUMBER)
            after = [number.slots["value"] for _, number, _ in said if number.start >= found.end]
            # "Four and two, so six" is dice, but "four plus two, so six" has the modifier in it.
            added = re.search(r"plus|\+", line.written(found.start, found.end))
            summed = not after or (after == [sum(found.slots["dice"])] and not added)
            if score > _EVEN and summed and len(names) < 2:
                yield Cue("total", {"dice": found.slots["dice"]}, names, score=score)
                return
        least = min(_EVEN, max((score for *_, score in said), default=0))
        whole = [(role, number, score) for role, number, score in said if role != "die" and score >= least]
        several = len(names) > 1
        if several and (faces or len(names) != len(whole)):
            return
        for place, (role, number, score) in enumerate(whole if several else whole[-1:]):
            mended: Role = "fix" if role == "fix" else "total"
            explicit = bool(line.within("reporting", self.start, number.start))
            yield Cue(mended, self._result(role, number), names[place : place + 1], "", score, explicit)

    def _result(self, role: Role, number: Mention) -> Slots:
        line, value = self.line, number.slots["value"]
        # "Seven plus two" does the sum for us.
        for bonus in line.at("signed_number", number.end)[:1]:
            return {"total": value + bonus.slots["plus"]}
        if 2 <= value <= 12 and (role == "sum" or not is_total(line.text, value, self.typed)):
            return {"dice": [value]}
        return {"total": value}

    @staticmethod
    def _names(doers: list[Mention]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.slots["character"] for each in doers))


def _nearest(name: Mention, moves: list[Mention]) -> Mention:
    return min(moves, key=lambda move: abs(move.start - name.start))
