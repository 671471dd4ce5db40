"""How often speech is heard rightly. `python -m benchmarks` runs it."""

import json
import tempfile
from collections import Counter
from contextlib import contextmanager
from functools import cache
from itertools import groupby, product
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from jellyfish import metaphone
from rapidfuzz import fuzz

from assistant import Table, models
from assistant.audio.listening.engines import open_recogniser
from assistant.audio.listening.recogniser import RATE
from assistant.audio.overhearing import Listener
from assistant.audio.overhearing.recorded import Bare, hear_sound
from assistant.understanding import fold
from benchmarks import cases, scenes

KITCHEN_DB = (6, 9, 12, 15, 18, 21, 24)
PAUSE = 0.7  # seconds, in the middle of a split sentence


class Line(NamedTuple):
    party: list[str]
    text: str
    means: list[str]  # plain commands
    voice: str
    split: int = 0  # the words before a pause, if there is one

    def speech(self):
        if not self.split:
            return scenes.said(self.text, self.voice)
        words = self.text.split()
        first, second = " ".join(words[: self.split]).rstrip(",") + ",", " ".join(words[self.split :])
        return np.concatenate(
            [scenes.padded(scenes.said(first, self.voice), 0, PAUSE), scenes.said(second, self.voice)]
        )


def command_lines(patterns, each):
    return [
        Line(party, text, [text], voice)
        for party in cases.HELD_OUT
        for text, voice in cases.lines(patterns, party, each, seed=1)
    ]


def call_lines(data):
    return [Line(party, *call) for party in cases.HELD_OUT[:4] for call in cases.calls(party, data)]


def split_lines(lines):
    random = Random(0)
    return [line._replace(split=random.randrange(1, len(line.text.split()))) for line in lines]


def start_campaign(path, party):
    with Table.open(path) as table:
        for name in party:
            for line in (f"add a character called {name}", "done"):
                table.say(line)
        assert [term.value for term in table.phrasebook().names] == party


@contextmanager
def seated(party, config, dry_run=True):
    """A table with this party, on a campaign that is thrown away."""
    with tempfile.TemporaryDirectory() as folder:
        start_campaign(path := Path(folder) / "campaign.db", party)
        with Table.open(path, config, seed=1, dry_run=dry_run) as table:
            yield table


@cache
def recogniser_of(listen):
    return open_recogniser(listen)


@cache
def faster_whisper():
    from faster_whisper import WhisperModel

    return WhisperModel(str(models.ensure("whisper-base")), compute_type="int8", cpu_threads=1)


def ours(config):
    """A way to hear: from a table and a clip to the replies that are not ignored."""
    recogniser = recogniser_of(config.listen)

    def hear(table, sound):
        listener = Listener(table, recogniser)
        blocks = iter(np.array_split(sound, 1 + len(sound) // (RATE // 10)))
        replies = [reply for reply in hear_sound(listener, blocks) if reply.status != "ignored"]
        listener.close()
        return replies

    return hear


def stock(nearest=False):
    """The baseline: faster-whisper base as it comes, then the forgiving reading that typed lines get.

    With `nearest`, it takes the nearest of all NAME MOVE, RESONANCE commands, however far that is.
    """
    model = faster_whisper()

    def hear(table, sound):
        segments, _ = model.transcribe(sound, language="en", temperature=0, max_new_tokens=50)
        text = "".join(segment.text for segment in segments) or "?"
        if nearest:
            names = (term.value for term in table.phrasebook().names)
            every = ("{} {}, {}.".format(*parts) for parts in product(names, cases.MOVES, cases.RESONANCES))
            text = max(every, key=lambda command: _likeness(fold(command), fold(text)))
        return [table.act(table.phrasebook().read(text), text)]

    return hear


def _likeness(one, other):
    return fuzz.ratio(one, other) + fuzz.ratio(metaphone(one), metaphone(other))


def _done(hear, table, sound):
    """The replies, and the commands that the table carried out."""
    act, done = table.act, []

    def watched(reading, *rest):
        if (reply := act(reading, *rest)).status == "done":
            done.extend((reading.intent, *reading.more))
        return reply

    with patch.object(table, "act", watched):
        return hear(table, sound), done


def _whose(intent):
    return str(intent.slots.get("character"))


def _effect(intent, plain):
    """A natural sentence may add a reason and a target, which only go in the log, or say "another"."""
    logged = {"reason", "target", "again"} - plain.slots.keys()
    return intent.name, {slot: value for slot, value in intent.slots.items() if slot not in logged}


def commands(hear, config, lines, scene, log=None):
    """Right is the plain commands, once each. Any other action is wrong; a question or silence, a miss."""
    tally = Counter()
    for party, group in groupby(lines, key=lambda line: line.party):
        with seated(party, config) as table:
            for line in group:
                meant = [table.phrasebook().read(plain).intent for plain in line.means]
                sound = scene(line.speech(), np.random.default_rng(list(line.text.encode())))
                replies, done = _done(hear, table, sound)
                done.sort(key=_whose)  # "everybody" goes in the order of the sheets
                meant.sort(key=_whose)
                effects = [list(map(_effect, each, meant)) for each in (done, meant)]
                right = len(done) == len(meant) and effects[0] == effects[1]
                tally[outcome := "right" if right else "wrong" if done else "missed"] += 1
                if log and not right:
                    log(f"{outcome}: {line[1:]} -> {[(reply.status, reply.heard) for reply in replies]}")
    return tally


def coffee(hear, config, data, share=1, log=None):
    """A tally for each level of kitchen noise. With a `share` of n, each takes every nth clip."""
    table = Bare(Path(__file__).with_name("barista.yaml"), config)
    labels = json.loads(Path(data, "barista/labels.json").read_text("utf-8"))
    noise, random = scenes.load(Path(data, "barista/kitchen.flac")), np.random.default_rng(0)
    tallies = {level: Counter() for level in KITCHEN_DB}
    for turn, level in enumerate(KITCHEN_DB):
        for name in sorted(labels)[turn % share :: share]:
            sound = scenes.in_the_kitchen(
                scenes.load(Path(data, "barista/clips", name)), noise, level, random
            )
            replies = hear(table, sound)
            heard = replies[0].slots if replies else {}
            right = all(heard.get(slot) == value.strip() for slot, value in labels[name].items())
            tallies[level]["right" if right else "missed"] += 1
            if log and not right:
                log(f"{level} dB {name}: {list(labels[name].values())} -> {[r.heard for r in replies]}")
    return tallies


def digits(hear, config, paths, log=None):
    """Real voices, each answering a list of six that has just been read."""
    tally = Counter()
    with seated(cases.HELD_OUT[0], config, dry_run=False) as table:
        for path in paths:
            table.say("new scene")
            assert len(table.say(f"{cases.HELD_OUT[0][0]} charms, rolled eight").choices[0]["options"]) == 6
            replies = hear(table, scenes.load(path))
            acts = [reply.slots for reply in replies if reply.status == "done"]
            outcome = "right" if acts == [{"numbers": [int(path.name[0])]}] else "wrong" if acts else "missed"
            tally[outcome] += 1
            if log and outcome != "right":
                log(f"{outcome}: {path.name} -> {[(reply.heard, reply.slots) for reply in replies]}")
    return tally
