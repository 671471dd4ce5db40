"""A game part-way through one action. It is a value: each rule takes one, and gives the next."""

from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple, TypeVar

from assistant.english import sentence
from assistant.pack import Pack
from assistant.rules.command import Command, Missing, Refusal
from assistant.rules.dice import Cup
from assistant.rules.events import Event, Said, Thrown, Weight
from assistant.rules.game import Action, Dice, Game, Roll, Source
from assistant.rules.scope import Scope
from assistant.rules.sheet import Sheet

Found = TypeVar("Found")


class Play(NamedTuple):
    pack: Pack
    game: Game
    chance: Random
    action: Action  # with the dice that it had before, if it is being played again
    call: Command  # whose effects these are: the action's command, or the roll that opened its list
    source: Source
    values: Mapping[str, Any] = {}  # for formulas: the tier, the dice, and the like
    events: tuple[Event, ...] = ()
    work: int = 0  # the effects so far
    seen: tuple[Event, ...] = ()  # once it is played: its events in the game that the players know
    shown: Roll | None = None  # its roll in that game, to which this play adds what is secret
    objection: Refusal | None = None  # why a secret would have barred it

    @classmethod
    def of(cls, pack: Pack, game: Game, chance: Random, action: Action) -> "Play":
        return cls(pack, game, chance, action, action.command, action.command.draws_on or (action.id, None))

    @property
    def command(self) -> Command:
        return self.action.command

    @property
    def sheet(self) -> Sheet:
        return self.game.sheet(self.call.character)

    def scope(self, name: str | None = None) -> Scope:
        return Scope(
            self.pack, self.game.sheet(name or self.call.character), self.game, self.call, self.values
        )

    def but(self, **changes: Any) -> "Play":
        """With some parts of the game changed."""
        return self._replace(game=self.game.but(**changes))

    def with_sheet(self, sheet: Sheet) -> "Play":
        return self._replace(game=self.game.with_sheet(sheet))

    def given(self, **values: Any) -> "Play":
        return self._replace(values={**self.values, **values})

    def told(self, *events: Event) -> "Play":
        return self._replace(events=(*self.events, *events))

    def said(self, text: str, weight: Weight = "short", **how: Any) -> "Play":
        return self.told(Said(sentence(text), weight, **how)) if text else self

    def found(self, kind: type[Found]) -> list[Found]:
        return [event for event in self.events if isinstance(event, kind)]

    def throw(self, cup: Cup, said: tuple[int, ...], title: str) -> tuple["Play", Dice]:
        """The dice that were said; else those that this action had before; else new ones, if we roll."""
        # A replay throws no "roll", so that must not count in a single die's key.
        singles = sum(thrown.key != "roll" for thrown in self.found(Thrown))
        key = "roll" if cup.keep > 1 else f"die {singles + 1}"
        ours = (self.game.dice or self.pack.rules["dice"]) == "auto"
        try:
            dice = (
                cup.read(said)
                if said
                else cup.throw(self.chance if ours else None, self.action.thrown.get(key))
            )
        except Missing as missing:
            raise Missing(missing.wants, f"{title}. {missing}", missing.faces) from None
        return self.told(Thrown(key, dice)), dice
