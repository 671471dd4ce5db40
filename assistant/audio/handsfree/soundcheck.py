"""The user's own check: a few commands in their own room, and what to change if they are misheard."""

from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import chain, islice
from pathlib import Path

import numpy as np

from assistant.audio.handsfree.comparison import compare
from assistant.audio.handsfree.examples import examples
from assistant.audio.handsfree.levels import decibels, next_sound, record, speech_decibels
from assistant.audio.handsfree.trials import Trial, likeliest
from assistant.audio.listening.engines import rival_of
from assistant.audio.listening.microphone import Microphone
from assistant.audio.listening.recogniser import RATE, Samples
from assistant.audio.listening.shared import SharedRecogniser
from assistant.audio.overhearing import Listener
from assistant.errors import AssistantError
from assistant.reply import Reply
from assistant.table import Table
from assistant.understanding import fold

_MOST_NAMES = 12
_FEWEST, _FEWEST_TO_COMPARE = 3, 8  # commands
_WAIT = 10  # seconds for each command
_FAINT = -45  # dBFS
_CLEAR = 12  # dB over the room, at which the benchmarks are run


def run(table: Table, microphone: Microphone, config_file: Path, tell: Callable[[str], None]) -> None:
    """`table` is a dry run. `tell` returns once its words have been said, so they are never recorded."""
    with closing(SharedRecogniser(table.config.listen, lambda _: None)) as recogniser:
        recogniser.expect(table.phrasebook())
        if not recogniser.wait_until_tried():
            raise AssistantError(recogniser.fault)
        rival = rival_of(table.config.listen)
        names = min(len(table.sitting().peopled().game.characters), _MOST_NAMES)
        calls = list(islice(examples(table), max(names, _FEWEST_TO_COMPARE if rival else _FEWEST)))
        tell("Sound check. Nothing is rolled. First, stay quiet for three seconds.")
        noise = decibels(record(microphone, 3))
        trials = []
        for name, line, _ in calls:
            typed = table.say(line)
            with closing(Listener(table, recogniser.session())) as listener:
                tell(f"Say: {line}.")
                trials.append(trial := Trial(name, line, typed, *_attempt(listener, microphone)))
            tell("Right." if trial.right else f"I heard: {trial.reply.heard if trial.reply else 'nothing.'}")
    for line in chain(
        report(trials, noise, table), compare(trials, table, rival, config_file) if rival else ()
    ):
        tell(line)


def _attempt(listener: Listener, microphone: Microphone) -> tuple[Reply | None, Samples]:
    microphone.pause()
    sound, replies = np.zeros(0, np.float32), list[Reply]()
    while len(sound) < _WAIT * RATE and all(reply.status == "ignored" for reply in replies):
        sound = np.concatenate([sound, samples := next_sound(microphone)])
        replies += listener.feed(samples)
    return likeliest(replies), sound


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
    heard_as = " ".join(words[: len(trial.name.split()) - len(trial.line.split())])
    known = table.phrasebook().paths.vocabulary
    if 0 < len(heard_as.split()) <= 2 and not known.issuperset(fold(heard_as).split()):
        return (
            f'It sounded like "{heard_as}". To accept that too, say or type "{wake}, call {name} {heard_as}".'
        )
    return nickname


def _dbfs(level: float) -> str:
    return f"minus {abs(level):.0f}"
