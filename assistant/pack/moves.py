"""The shape of a move, and of the effects that everything in a pack is made of."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import Field, StrictBool, model_validator

from assistant.pack.formulas import Formula, Wording
from assistant.values import TIERS, Chooser, Edge, Key, Name, Span, Tier, Value

Phrases = Annotated[tuple[Annotated[str, Field(max_length=500)], ...], Field(max_length=100)]
Fact = bool | int | Name | tuple[Name, ...]
# A level that is written as "3" is the number, which formulas would otherwise take for 0.
_MoveFact = Annotated[StrictBool | int | Name | tuple[Name, ...], Field(union_mode="left_to_right")]

# Each verb, and the keys that may go with it besides `on`, `if`, `each` and `note`.
VERBS = {
    "add": ("amount",),
    "set": ("amount",),
    "tag": ("text",),
    "untag": ("text",),
    "bonus": ("offer",),
    "take": ("text",),
    "hold": ("buys", "any_question", "free", "repeats"),
    "aid": (),
    "check": ("advantage",),
    "throw": ("amount",),
    "choose": ("pick", "chooser", "up_to"),
    "ask": ("text",),
    "link": (),
    "unlink": ("until",),
    "then": ("tier",),
    "say": (),
    "refuse": (),
}


class BonusTerms(Value):
    amount: Formula = "0"
    edge: Edge | None = None
    ongoing: bool = False
    uses: Formula = "1"
    only: Key | tuple[Key, ...] | None = None  # moves, kinds of move, or scores
    when: Wording = ""  # the fiction that it hangs on, which makes it an offer
    against: bool = False  # the target, if one is named
    lasts: Span | None = None
    source: Wording = ""


class Effect(Value):
    """One verb, and how it is done. docs/reference/packs.md says what each does."""

    add: Wording | None = None
    set: Wording | None = None
    tag: Key | None = None
    untag: Key | None = None
    bonus: BonusTerms | None = None
    take: Key | None = None
    hold: Formula | None = None
    aid: Formula | None = None
    check: Key | None = None
    throw: Key | None = None
    choose: Name | None = None
    ask: Key | None = None
    link: Key | None = None
    unlink: Key | None = None
    then: Key | None = None
    say: Wording | None = None
    refuse: Wording | None = None

    on: Literal["self", "target", "ally", "group", "everyone", "all"] = "self"
    condition: Formula | None = Field(default=None, alias="if")
    each: Formula | None = None
    note: Wording | None = None  # how "what does it do" puts it

    amount: Formula = "1"
    text: Wording = ""
    offer: Key | None = None
    buys: tuple[Key, ...] = ()
    any_question: int | None = Field(default=None, ge=1, le=20)
    free: bool = False
    repeats: Tier | None = None
    advantage: Formula = "false"
    pick: int = Field(default=1, ge=1, le=9)
    chooser: Chooser = "player"
    up_to: bool = False
    until: Literal["night"] | None = None
    tier: Tier | None = None

    @model_validator(mode="after")
    def _has_one_verb(self) -> Self:
        verbs = [verb for verb in VERBS if getattr(self, verb) is not None]
        if len(verbs) != 1:
            raise ValueError(f"an effect needs exactly one of {', '.join(VERBS)}")
        if odd := self.model_fields_set - {*verbs, *VERBS[verbs[0]], "on", "condition", "each", "note"}:
            raise ValueError(f'"{min(odd)}" does not go with "{verbs[0]}"; remove it')
        return self

    @property
    def verb(self) -> str:
        return next(verb for verb in VERBS if getattr(self, verb) is not None)


Effects = Annotated[tuple[Effect, ...], Field(max_length=50)]


class Modifier(Value):
    """Something added to a roll while its condition holds."""

    label: Wording = ""
    amount: Formula = "0"
    edge: Edge | None = None
    condition: Formula | None = Field(default=None, alias="if")


class Change(Modifier):
    """What a feature does to its owner's rolls."""

    to: Key = "roll"  # or a check, "hold", "picks", or a name that formulas read under `extra`
    only: tuple[Key, ...] = Field(default=(), max_length=30)  # moves, kinds of move, families or scores
    tiers: dict[Tier, Tier] = Field(default={})
    effects: Effects = ()  # after the outcome
    when: Wording = ""  # the fiction that it hangs on, which makes it an offer
    sure: Formula | None = None  # the sheet can tell that the fiction fits
    unless: Wording = ""  # the fiction that waives it


class Option(Value):
    """One item of a list, or one thing that Hold buys."""

    label: Wording
    text: Wording
    says: Wording = ""  # on being picked, in place of `text`
    phrases: Phrases = ()
    effects: Effects = ()
    condition: Formula | None = Field(default=None, alias="if")
    numbered: bool = True
    instead_of: int | None = None  # the numbered option that this is a harsher or dearer form of
    picks: int = Field(default=1, ge=1, le=9)
    confirm: bool = False
    details: dict[Key, Fact] = Field(default={})  # as if said with the roll, for its other lists


Options = Annotated[tuple[Option, ...], Field(max_length=20)]


class Outcome(Value):
    says: Wording = ""
    short: Wording = ""  # the part of that which the short voice says
    effects: Effects = ()


class Move(Value):
    """Something that a character does. Under [commands] it has no roll, and its key is its intent."""

    name: Name
    title: Wording = ""  # how a roll of it is announced, if not by its name
    trigger: Wording = ""
    text: Wording = ""  # the rest of what it does, read out on request
    phrases: Phrases = ()  # what follows a character's name
    kinds: tuple[Key, ...] = ()
    facts: dict[Key, _MoveFact] = Field(default={})
    owner: Name | None = None
    learnt: bool = False  # only for those who have it among their features
    passive: bool = False
    together: bool = False  # the whole group rolls
    one_stat: bool = False  # and all with the same one: if none is said, the best for them all
    amends: bool = False  # it changes its target's last roll
    ahead: bool = False  # or their next, unless theirs was the last one made
    players: bool = True
    meets: bool = False  # a name that is not known becomes an NPC
    needs: dict[Key, Wording] = Field(default={})  # what must be said, and the question if it is not
    owned: dict[Key, Key] = Field(default={})  # what is said, and the tag that it must be found among

    effects: Effects = ()  # before any dice
    rolls: Formula | None = None
    stats: tuple[Key, ...] = ()  # the highest counts
    stat: Formula | None = None  # ahead of `stats`; with `amends`, "helped" is that of the target's roll
    approaches: dict[Key, tuple[Key, ...]] = Field(default={})
    modifiers: tuple[Modifier, ...] = Field(default=(), max_length=20)
    bonuses: bool = True
    changes: tuple[Change, ...] = Field(default=(), max_length=20)
    miss: Outcome | None = None
    weak: Outcome | None = None
    partial: Outcome | None = None
    full: Outcome | None = None
    advanced: Outcome | None = None
    lists: dict[Name, Annotated[Options, Field(min_length=1)]] = Field(default={}, max_length=20)
    picked: Effects = ()  # when an `up_to` list has been answered
    questions: Options = ()

    def outcome(self, tier: Tier | None) -> Outcome:
        found: Outcome | None = getattr(self, tier) if tier else None
        return found or (self.full if tier == "advanced" else None) or _NOTHING

    @property
    def has_roll(self) -> bool:
        return bool(self.rolls or self.stats or self.approaches or any(getattr(self, tier) for tier in TIERS))

    def every_effect(self) -> Iterator[Effect]:
        options = (*(option for options in self.lists.values() for option in options), *self.questions)
        holders: list[Move | Outcome | Option | Change] = [self, *map(self.outcome, TIERS), *options]
        holders += self.changes
        for holder in holders:
            yield from holder.effects
        yield from self.picked


_NOTHING = Outcome()
