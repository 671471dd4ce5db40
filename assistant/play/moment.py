"""What a handler is given, what it gives back, and the register of handlers."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeVar

from assistant.campaign import Campaign, Entry, Turn
from assistant.play.library import Library
from assistant.play.memory import Memory, Question
from assistant.reply import Reply, Steer
from assistant.rules import choices
from assistant.rules.dice import D6
from assistant.rules.game import Game, OpenList, Roll
from assistant.rules.moves import Rulebook
from assistant.rules.sheet import Character
from assistant.speaking.lists import Reader

Slots = dict[str, Any]


@dataclass
class Moment:
    """One command, and the table as it finds it."""

    game: Game
    library: Library
    campaign: Campaign
    turn: Turn
    memory: Memory
    chance: Random
    wake_word: str
    seat: str | None = None  # a player's character; the MC has no seat
    key: str | None = None
    list_id: int | None = None
    last_reply: Reply | None = None
    intent: str = ""
    slots: Slots = field(default_factory=dict)
    newly_heard: set[str] = field(default_factory=set)
    secret: bool = False  # set on touching a secret roll, so that even a refusal stays off the speaker

    @property
    def book(self) -> Rulebook:
        return self.library.book

    @property
    def d6(self) -> D6:
        return self.throw if (self.game.dice or self.book.rules.dice) == "auto" else None

    @property
    def sheet(self) -> Character:
        return self.game.character(self.slots["character"])

    @property
    def reader(self) -> Reader:
        if self.secret or (self.seat and HANDLERS[self.intent].looks):  # The table does not hear these.
            return Reader(self.book, set(self.memory.heard), self.memory.brief)
        return Reader(self.book, self.memory.heard, self.memory.brief, self.newly_heard)

    @property
    def lists(self) -> list[OpenList]:
        return answerable(self.game, self.seat)

    @property
    def question(self) -> Question | None:
        return next(reversed(self.memory.questions_for(self.seat)), None)

    @property
    def last_entry(self) -> Entry:
        return last_entry(self.campaign)

    def throw(self) -> int:
        return self.chance.randint(1, 6)

    def ask(self, wants: str, prompt: str, **slots: Any) -> "Result":
        """Put a question, whose answer runs this command again with one more slot."""
        return Result([prompt], question=Question(self.intent, self.slots | slots, wants, prompt, self.seat))


def last_entry(campaign: Campaign) -> Entry:
    return next(iter(campaign.entries(last=1)), Entry())


def answerable(game: Game, seat: str | None) -> list[OpenList]:
    """The open lists that this seat may answer, in turn."""
    lists = choices.in_turn(game.lists)
    if seat is None:
        return lists
    own = (each for each in lists if each.call.character == seat and each.chooser == "player")
    return [each for each in own if not each.call.secret and each.pick]


@dataclass
class Result:
    """The reply is `lead`, then every change to the sheets, then `after`, then the list that waits."""

    lead: list[str] = field(default_factory=list)
    game: Game | None = None  # the game to record, as one step of undo
    after: list[str] = field(default_factory=list)
    prompts: list[str] = field(default_factory=list)  # read out, but left out of the log
    subject: str | None = None  # whom `lead` has named
    roll: Roll | None = None
    about: tuple[int, ...] = ()  # the rolls that this belongs to: their lists are read out
    replaces: tuple[int, ...] = ()  # the rolls whose earlier outcome no longer stands
    taken_back: bool = False  # so Harm that goes was never taken, rather than healed
    summary: str = ""  # for undo and recaps, if the first line will not do
    question: Question | None = None
    steer: Steer | None = None
    echo: Reply | None = None  # an earlier reply, given again
    data: dict[str, Any] = field(default_factory=dict)  # for the journal, over the usual


@dataclass(frozen=True)
class Handler:
    run: Callable[[Moment], Result]
    who: str | None
    players: bool
    looks: bool


HANDLERS: dict[str, Handler] = {}


def open_to_players(intent: str) -> bool:
    return intent in HANDLERS and HANDLERS[intent].players


Run = TypeVar("Run", bound=Callable[[Moment], Result])


def handles(
    intent: str, *, who: str | None = None, players: bool = False, looks: bool = False
) -> Callable[[Run], Run]:
    """Register a handler.

    `who` is the question to ask if no character is named. Only with `players` may a player use it, and then
    only for their own character. One that merely `looks` leaves a waiting question in place.
    """

    def register(run: Run) -> Run:
        HANDLERS[intent] = Handler(run, who, players, looks)
        return run

    return register
