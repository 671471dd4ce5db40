"""The user's own check: a few commands in their own room, and what to change if they are misheard."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import cycle

import numpy as np

from assistant.hearing.microphone import Microphone
from assistant.hearing.recogniser import RATE, Recogniser, Samples
from assistant.listener import Listener
from assistant.live.levels import decibels, next_sound, record, speech_decibels
from assistant.play.vocabulary import cast
from assistant.reply import Reply
from assistant.table import Table
from assistant.understanding import fold

_COMMANDS = ("feeds, choleric", "hunts, sanguine", "slips away, melancholic", "stays chill, phlegmatic")
_MOST_NAMES = 12
_WAIT = 10  # seconds for each command
_FAINT = -45  # dBFS
_CLEAR = 12  # dB over the room, at which the benchmarks are run


@dataclass(frozen=True)
class Trial:
    name: str
    command: str  # what follows the name
    reply: Reply | None
    sound: Samples

    @property
    def name_heard(self) -> bool:
        return self.reply is not None and self.reply.slots.get("character") == self.name

    @property
    def right(self) -> bool:
        resonance = self.command.rpartition(" ")[2]
        return self.name_heard and self.reply is not None and self.reply.slots.get("resonance") == resonance


def run(table: Table, recogniser: Recogniser, microphone: Microphone, tell: Callable[[str], None]) -> None:
    """`table` is a dry run. `tell` returns once its words have been said, so they are never recorded."""
    tell("Sound check. Nothing is rolled or saved. First, stay quiet for three seconds.")
    noise = decibels(record(microphone, 3))
    names = [sheet.name for sheet in cast(table.game)][:_MOST_NAMES] or ["Marta"]
    trials = []
    for _, name, command in zip(range(max(len(names), 3)), cycle(names), cycle(_COMMANDS)):
        tell(f"Say: {name} {command}.")
        with closing(Listener(table, recogniser)) as listener:
            trials.append(trial := Trial(name, command, *_attempt(listener, microphone)))
        tell(
            "Right."
            if trial.right
            else f"I heard: {trial.reply.heard}"
            if trial.reply
            else "I heard nothing."
        )
    for line in report(trials, noise, table):
        tell(line)


def _attempt(listener: Listener, microphone: Microphone) -> tuple[Reply | None, Samples]:
    """The first command heard, or else the longest thing that was said."""
    microphone.pause()
    sound, replies = np.zeros(0, np.float32), list[Reply]()
    while len(sound) < _WAIT * RATE and all(reply.status == "ignored" for reply in replies):
        sound = np.concatenate([sound, samples := next_sound(microphone)])
        replies += (reply for reply in listener.feed(samples) if reply.heard)
    best = max(replies, key=lambda reply: (reply.status != "ignored", len(reply.heard)), default=None)
    return best, sound


def report(trials: list[Trial], noise: float, table: Table) -> Iterator[str]:
    yield f"{sum(trial.right for trial in trials)} of {len(trials)} were right."
    voice = float(np.median([speech_decibels(trial.sound) for trial in trials]))
    yield f"Your voice is at {_dbfs(voice)} decibels, and the room's noise at {_dbfs(noise)}."
    if any(np.mean(np.abs(trial.sound) > 0.99) > 0.001 for trial in trials):
        yield "The microphone is overloaded. Turn its input level down."
    elif voice < _FAINT:
        yield "That is faint. Turn the input level up, or move the microphone nearer."
    elif voice - noise < _CLEAR:
        yield f"Your voice should be {_CLEAR} above the room. Move the microphone nearer, or wear a headset."
    misheard = {trial.name: trial for trial in trials if trial.reply and not trial.name_heard}
    for trial in misheard.values():
        yield f"{trial.name} was misheard. {_cure(trial, table)}"


def _cure(trial: Trial, table: Table) -> str:
    assert trial.reply
    wake, name = table.config.listen.wake_word.capitalize(), trial.name
    nickname = f'Give a nickname that is easier to tell apart: say "{wake}, call {name}", and the nickname.'
    if other := trial.reply.slots.get("character"):
        return f"It was taken for {other}. {nickname}"
    words = trial.reply.heard.replace(",", " ").strip(" .?!").split()
    heard_as = " ".join(words[: -len(trial.command.split())])
    known = table.phrasebook().paths.vocabulary
    if 0 < len(heard_as.split()) <= 2 and not known.issuperset(fold(heard_as).split()):
        return (
            f'It sounded like "{heard_as}". To accept that too, say or type "{wake}, call {name} {heard_as}".'
        )
    return nickname


def _dbfs(level: float) -> str:
    return f"minus {abs(level):.0f}"
