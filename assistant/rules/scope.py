"""What the names in a pack's formulas stand for, on one sheet at one moment."""

from collections.abc import Mapping
from typing import Any

from assistant import english
from assistant.pack import Pack, formulas
from assistant.pack.moves import Move
from assistant.rules import features
from assistant.rules.command import Command
from assistant.rules.game import Game
from assistant.rules.sheet import Sheet
from assistant.values import key_of

ANYONE = Sheet(name="the roller")
_NO_CALL = Command(intent="")
_NO_GAME = Game()


class Scope:
    def __init__(
        self,
        pack: Pack,
        sheet: Sheet,
        game: Game = _NO_GAME,
        call: Command = _NO_CALL,
        values: Mapping[str, Any] | None = None,
    ) -> None:
        self.pack, self.sheet, self.game, self.call, self._values = pack, sheet, game, call, values or {}
        # Nothing is worked out twice, so formulas that build on each other cannot multiply the work.
        self._known: dict[str, Any] = {}
        self._others: dict[str, Scope] = {sheet.name: self}

    def given(self, **values: Any) -> "Scope":
        return Scope(self.pack, self.sheet, self.game, self.call, {**self._values, **values})

    def value(self, formula: str) -> Any:
        return formulas.evaluate(formula, self)

    def number(self, formula: str) -> int:
        return formulas.number(self.value(formula))

    def holds(self, condition: str | None) -> bool:
        return condition is None or bool(self.value(condition))

    def fill(self, wording: str) -> str:
        return formulas.fill(wording, self)

    def level(self, track: str) -> int:
        found = self.sheet.tracks.get(track)
        return self._once(f"start of {track}", self.pack.tracks[track].start) if found is None else found

    def bounds(self, track: str) -> tuple[int, int]:
        terms = self.pack.tracks[track]
        return self.number(terms.least), self.number(terms.most)

    def total(self, key: str) -> int:
        """The level of a track, or the sum of a group's."""
        return sum(map(self.level, self.pack.tracks_of(key)))

    def items(self, key: str) -> tuple[str, ...]:
        """A tag's own items, after those that follow from the rest of the sheet."""
        also, own = self.pack.tags[key].also, self.sheet.tagged(key)
        given = formulas.items(self._once(f"also in {key}", also, formulas.evaluate)) if also else ()
        return (*(str(each) for each in given if each not in own), *own)

    def tag(self, key: str) -> Any:
        terms, items = self.pack.tags[key], self.items(key)
        if terms.holds == "one":
            return items[0] if items else terms.start
        return bool(items) if terms.holds == "flag" else items

    @property
    def active(self) -> bool:
        return self.sheet.kind == "character" and self.holds(self.pack.active)

    @property
    def past_armour(self) -> dict[str, Any]:
        """What was said of a hit getting past armour. That said with one's own move is for its target."""
        if self.call.move and self.call.character == self.sheet.name:
            return {}
        slots = ("piercing", f"ignoring_{self.pack.armour}")
        attacker = self.game.find(self.call.character) if self.call.target == self.sheet.name else None
        usual = {"piercing": pierces} if attacker and (pierces := attacker.tracks.get("piercing")) else {}
        return usual | {slot: said for slot in slots if (said := self.call.said(slot))}

    @property
    def stops(self) -> int:
        """The armour that this hit meets."""
        past = self.past_armour
        if not self.pack.armour or past.keys() - {"piercing"}:
            return 0
        return max(0, self.level(self.pack.armour) - max(0, formulas.number(past.get("piercing"))))

    def has(self, move: Move) -> bool:
        """Whether this character may make a move that is not everyone's."""
        if move.owner:
            return key_of(move.owner) in map(key_of, (self.sheet.name, *self.sheet.aliases))
        return not move.learnt or key_of(move.name) in map(key_of, self.sheet.tagged(self.pack.features))

    def __call__(self, name: str) -> Any:
        pack = self.pack
        if name in self._values:
            return self._values[name]
        if name in pack.rows:
            return self.sheet.score(name)
        if name in pack.tracks:
            return self.level(name)
        if name in pack.tags:
            return self.tag(name)
        if name in pack.formulas:
            return self._once(name, pack.formulas[name], formulas.evaluate)
        if name in pack.groups:
            return self.total(name)
        return pack.tables[name] if name in pack.tables else self._built_in(name)

    def _once(self, name: str, formula: str, how: Any = None) -> Any:
        if name not in self._known:
            self._known[name] = None  # what a formula that is made of itself finds
            self._known[name] = how(formula, self) if how else self.number(formula)
        return self._known[name]

    def _on(self, sheet: Sheet | None) -> "Scope | None":
        if sheet and sheet.name not in self._others:
            other = self._others[sheet.name] = Scope(self.pack, sheet, self.game, self.call, self._values)
            other._others = self._others
        return self._others[sheet.name] if sheet else None

    def _built_in(self, name: str) -> Any:
        """Those of `pack.checking.BUILT_IN` that are not a moment's own values."""
        pack, sheet, game, call = self.pack, self.sheet, self.game, self.call
        match name:
            case "name" | "kind":
                return getattr(sheet, name)
            case "stops":
                return self.stops
            case "most":
                return lambda track: self.bounds(track)[1] if track in pack.tracks else None
            case "anyone":
                return sheet is ANYONE
            case "said":
                return self._said
            case "rules":
                return {**pack.rules, "dice": game.dice} if game.dice else pack.rules
            case "move":
                return call.move
            case "kinds":
                return pack.move(call.move).kinds
            case "facts":
                move = pack.move(call.move)
                return {"name": move.name, "learnt": move.learnt, "known": self.has(move), **move.facts}
            case "extra":
                return lambda to: features.extra(self, to)
            case "remarks":
                return sheet.remarks
            case "titles":
                return pack.title
            case "sheet":
                return self
            case "tracks":
                return lambda track: self.level(track) if track in pack.tracks else None
            case "roller" | "target" | "ally":
                return self._on(game.find(call.said("character" if name == "roller" else name)))
            case "other":
                return self._on(game.find(call.character if sheet.name == call.target else call.target))
            case "group":
                return self._on(next(iter(game.of_kind("group")), None))
            case "least":
                everyone = [scope for scope in map(self._on, game.characters) if scope and scope.active]
                return lambda key: min((formulas.number(scope(key)) for scope in everyone), default=0)
            case "bonuses":
                return tuple(bonus.source for bonus in sheet.bonuses)
            case "links":
                ends = [link for link in game.links if sheet.name in (link.character, link.target)]
                return lambda kind: sum(link.kind == kind for link in ends)
            case "rolled" | "lowest":
                totals = game.gathering.totals if game.gathering else ()
                counted = (each.total for each in totals if name == "lowest" or each.character == sheet.name)
                return min((total for total in counted if total is not None), default=None)
        return english.pronouns(sheet.pronouns).get(name)

    def _said(self, slot: str) -> Any:
        found = self.call.said(slot)
        return self.pack.details[slot].default if found is None and slot in self.pack.details else found


def everyone(pack: Pack, game: Game) -> list[Sheet]:
    """The characters who can act."""
    return [sheet for sheet in game.characters if Scope(pack, sheet, game).active]
