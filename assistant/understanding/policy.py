"""Whether speech is meant for us. A missed command costs a repeat; an uninvited one costs trust.

Each template has a class, which says when it counts with no wake word:
  open       always: it is unmistakable
  addressed  while the assistant speaks, and for a while after
  listed     as long as a list or a question is open
  answer     only during and just after the question
  tail       just after a roll, which it amends
  typed      never

A template that is marked `always`, such as the X card's, counts in every mode, and even asleep.
"""

from dataclasses import dataclass
from math import inf
from typing import Literal

from assistant.understanding.readings import SPOKEN, Reach, Reading

# Seconds, all stretched by patience.
_ADDRESSED = 15.0
_ANSWER = 10.0
_TAIL = 3.0
_CALLED = 8.0  # for a command to follow the key, or the wake word said alone

_NOT_NOW: dict[Reach, str] = {
    "addressed": "that needs the wake word",
    "listed": "no list is open",
    "answer": "no question was just asked",
    "tail": "no roll was just made",
}


@dataclass
class Attention:
    """When the assistant last spoke, asked, rolled and was called, in seconds."""

    mode: Literal["open", "wake", "key"] = "open"
    patience: float = 1.0
    asleep: bool = False
    spoke: float = -inf
    asked: float = -inf
    rolled: float = -inf
    changed: float = -inf  # the game, even in an earlier run
    called: float = -inf

    def call(self, at: float | None) -> None:
        """The key was pressed or the wake word said alone; or, with None, that call is used up."""
        self.called = -inf if at is None else at

    def is_called(self, at: float) -> bool:
        return at <= self.called + _CALLED * self.patience

    def counting(self, at: float, waiting: bool) -> frozenset[Reach]:
        """The classes that need no wake word in an utterance that starts `at`."""
        fresh: dict[Reach, bool] = {
            "open": True,
            "addressed": at <= self.spoke + _ADDRESSED * self.patience,
            "listed": waiting,
            "answer": waiting and at <= self.asked + _ANSWER * self.patience,
            "tail": at <= self.rolled + _TAIL * self.patience,
        }
        if self.is_called(at):
            return SPOKEN if waiting else SPOKEN - {"answer"}
        if self.asleep or self.mode != "open":
            return frozenset()
        return frozenset(reach for reach, counts in fresh.items() if counts)

    def follows(self, reading: Reading, at: float) -> bool:
        """Whether an utterance is a part of the talk from which rolls are followed."""
        called = self.is_called(at) or (reading.woke and self.mode != "key")
        return not self.asleep and (called or self.mode == "open")

    def objection(self, reading: Reading, at: float, waiting: bool) -> str | None:
        """Why an utterance is not for us, or None if it is."""
        called = self.is_called(at) or (reading.woke and self.mode != "key")
        intent = reading.intent
        if intent and intent.template.metadata.get("always") and not reading.unsure:
            return None
        if self.asleep:
            return None if called and intent and intent.name == "wake" else "asleep"
        if called:
            return None
        if intent and self.mode == "open" and intent.template.metadata.get("mends"):
            return (
                None
                if at <= max(self.changed, self.spoke) + _ADDRESSED * self.patience
                else _NOT_NOW["addressed"]
            )
        if intent is None:
            return "not a command"
        if self.mode != "open":
            return "the key was not pressed" if self.mode == "key" else _NOT_NOW["addressed"]
        return (
            None if intent.template.reach in self.counting(at, waiting) else _NOT_NOW[intent.template.reach]
        )
