"""Real games' exchanges, from the lead-up to a roll to its number, spoken a third of a second apart.

`python -m benchmarks` runs it. The words are real, and the voices synthetic.
"""

import csv
import re
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from assistant.audio.listening.recogniser import RATE
from assistant.audio.overhearing import Listener
from assistant.audio.overhearing.recorded import hear_lines, hear_sound
from benchmarks import real_games, scenes
from benchmarks.voices import HELD_OUT_VOICES, TUNING_VOICES

APART = 1 / 3  # seconds
MOST_WORDS = 130  # longer exchanges cost too much to hear
LESSON = (
    "We went down to the harbour on Tuesday, and nobody had seen the boat since the storm came in. "
    "My brother thinks that it was sold, but I would rather wait and ask the old man at the shop."
)


class Exchange(NamedTuple):
    lines: list[tuple[str, str]]  # speaker, words
    voices: dict[str, str]
    roll: tuple[str, str, str]  # character, move, total


def exchanges(data, part, count):
    """`part` is "tuning" or "unseen". Each starts a line before its label does."""
    folder, found = Path(data, "real-games", real_games.SETS[part].folder), []
    voices = TUNING_VOICES if part == "tuning" else HELD_OUT_VOICES
    for path in sorted(folder.glob("*.txt")):
        lines = [tuple(line.split("\t", 1)) for line in path.read_text("utf-8").splitlines()]
        beside = path.with_suffix(".tsv")
        labels = (beside if beside.exists() else real_games.LABELS / beside.name).read_text("utf-8")
        for row in csv.DictReader(labels.splitlines(), delimiter="\t"):
            said = lines[max(0, int(row["first"]) - 2) : int(row["last"])]
            said = [(who, re.sub(r"\[.*?]|\(.*?\)", "", words).strip()) for who, words in said]
            said = [(who, words) for who, words in said if re.search(r"\w", words)]
            people = list(dict.fromkeys(["MC", row["character"], *(who for who, _ in said)]))
            short = sum(len(words.split()) for _, words in said) <= MOST_WORDS and len(people) <= len(voices)
            if row["kind"] == "roll" and row["total"] and short and {*people[1:]} <= real_games.HIERON.keys():
                people += [name for name in real_games.HIERON if name not in people]
                cast = dict(zip(people, Random(len(found)).sample(voices, len(voices)), strict=False))
                found.append(Exchange(said, cast, (row["character"], row["move"], row["total"])))
    return Random(0).sample(found, min(count, len(found)))


def _spoken(words, voice):
    speech = scenes.said(words, voice)
    return speech * (0.05 / scenes.rms(speech))


def sound(exchange, room, data, random, noisy):
    turns = [scenes.padded(_spoken(words, exchange.voices[who]), 0, APART) for who, words in exchange.lines]
    if noisy:
        return scenes.at_the_table(np.concatenate(turns), data, random, room=room)
    return scenes.in_a_quiet_room(np.concatenate(turns), room, random)


def ours(recogniser):
    """A way to hear an exchange: all four voices are learnt first, in the same room."""

    def hear(table, exchange, room, heard):
        for who, voice in exchange.voices.items():
            table.voices.learn(who, recogniser.voiceprint(scenes.convolved(_spoken(LESSON, voice), room)))
        listener = Listener(table, recogniser)
        table.clock = lambda: listener.now
        return hear_sound(listener, iter(np.array_split(heard, len(heard) * 10 // RATE)))

    return hear


def stock(model):
    """faster-whisper's own segments, with no speakers, through the same following."""

    def hear(table, exchange, room, heard):
        segments, _ = model.transcribe(heard, language="en", temperature=0)
        return (reply for _, reply in hear_lines(table, [each.text for each in segments]))

    return hear


def as_text(table, exchange, room, heard):
    """The true words and speakers: the most that hearing could give."""
    return (reply for _, reply in hear_lines(table, map("\t".join, exchange.lines)))


def recorded(hear, data, chosen, noisy, log=None):
    """Right is that roll alone, with its character, move and total. Any other roll is wrong."""
    tally = Counter()
    for number, exchange in enumerate(chosen):
        room = scenes.rooms(data)[number % len(scenes.rooms(data))]
        heard = sound(exchange, room, data, np.random.default_rng(number), noisy)
        games = real_games.SETS["tuning"]
        with tempfile.TemporaryDirectory() as folder, real_games.opened(Path(folder), games) as table:
            replies = list(hear(table, exchange, room, heard))
        rolls = []
        for reply in (reply for reply in replies if reply.rolls):
            rolls = rolls[:-1] if reply.intent == "correct" else rolls
            rolls += [(roll["character"], roll["move"], str(roll["total"])) for roll in reply.rolls]
        tally[outcome := "right" if rolls == [exchange.roll] else "wrong" if rolls else "missed"] += 1
        if log and outcome != "right":
            log(f"{outcome}: {exchange} -> {[(r.speaker, r.heard, r.text or r.why) for r in replies]}")
    return tally
