"""How often speech is heard rightly, and how often talk is answered. `python -m benchmarks` runs it."""

import json
import tempfile
from collections import Counter
from contextlib import closing, contextmanager
from itertools import groupby, product
from pathlib import Path

import numpy as np
from faster_whisper import WhisperModel
from jellyfish import metaphone
from rapidfuzz import fuzz

from assistant import Table, models
from assistant.campaign import Campaign, Entry
from assistant.hearing.engines import open_recogniser
from assistant.hearing.recogniser import RATE
from assistant.listener import Listener
from assistant.listener.recorded import Bare, hear_lines, hear_sound
from assistant.rules.sheet import Character
from assistant.understanding import fold
from benchmarks import cases, scenes

KITCHEN_DB = (6, 9, 12, 15, 18, 21, 24)


@contextmanager
def seated(party, config, dry_run=True):
    """A table with this party, on a campaign that is thrown away."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "campaign.db"
        start_campaign(path, party)
        with Table.open(path, config, seed=1, dry_run=dry_run) as table:
            yield table


def start_campaign(path, party):
    with closing(Campaign.open(path)) as campaign, campaign.turn() as turn:
        turn.record(
            turn.game.but(characters=tuple(Character(name=name) for name in party)), Entry("", "", "")
        )


def ours(config):
    """A way to hear: from a table and a clip to the replies."""
    recogniser = open_recogniser(config.listen)
    return lambda table, sound: answers(table, recogniser, sound)


def stock(config, nearest=False):
    """The baseline: faster-whisper base as it comes, then the forgiving match that typed lines get.

    With `nearest`, it takes the nearest of all NAME MOVE, RESONANCE commands, however far that is.
    """
    model = WhisperModel(str(models.ensure("whisper-base")), compute_type="int8", cpu_threads=1)

    def hear(table, sound):
        segments, _ = model.transcribe(sound, language="en", temperature=0, max_new_tokens=40)
        text = "".join(segment.text for segment in segments) or "?"
        if nearest:
            names = (sheet.name for sheet in table.game.characters)
            every = ("{} {}, {}.".format(*parts) for parts in product(names, cases.MOVES, cases.RESONANCES))
            text = max(every, key=lambda command: _likeness(fold(command), fold(text)))
        return [table.say(text)]

    return hear


def _likeness(one, other):
    return fuzz.ratio(one, other) + fuzz.ratio(metaphone(one), metaphone(other))


def answers(table, recogniser, sound):
    """What a fresh listener says to one clip, leaving out what it ignores."""
    listener = Listener(table, recogniser)
    blocks = iter(np.array_split(sound, 1 + len(sound) // (RATE // 10)))
    replies = [reply for reply in hear_sound(listener, blocks) if reply.status != "ignored"]
    listener.close()
    return replies


def command_clips(parties, patterns, each, data):
    """(party, text, sound) for each command: at the noisy table, or with no `data` in a quiet room."""
    for number, party in enumerate(parties):
        random = np.random.default_rng(number)
        for text, voice in cases.lines(patterns, party, each, seed=0):
            speech = scenes.said(text, voice)
            yield (
                party,
                text,
                scenes.at_the_table(speech, data, random) if data else scenes.in_quiet(speech, random),
            )


def commands(hear, config, clips, log=None):
    """Right is what the same words do typed. Another action is wrong; a question or silence, a miss."""
    tally = Counter()
    for party, group in groupby(clips, key=lambda clip: clip[0]):
        with seated(party, config) as table:
            for _, text, sound in group:
                meant = table.say(text)
                assert meant.status == "done", f"{text}: {meant.text}"
                replies = hear(table, sound)
                acts = [(reply.intent, reply.slots) for reply in replies if reply.status == "done"]
                outcome = "right" if acts == [(meant.intent, meant.slots)] else "wrong" if acts else "missed"
                tally[outcome] += 1
                if log and outcome != "right":
                    log(f"{outcome}: {text} -> {[(reply.status, reply.heard) for reply in replies]}")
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


def digits(hear, config, data, log=None):
    """Real voices, each answering a list of six that has just been read."""
    tally = Counter()
    with seated(cases.HELD_OUT[0], config, dry_run=False) as table:
        for path in sorted(Path(data, "digits").glob("*.flac")):
            table.say("new scene")
            assert len(table.say(f"{cases.HELD_OUT[0][0]} charms, rolled eight").choices[0]["options"]) == 6
            replies = hear(table, scenes.load(path))
            acts = [reply.slots for reply in replies if reply.status == "done"]
            outcome = "right" if acts == [{"numbers": [int(path.name[0])]}] else "wrong" if acts else "missed"
            tally[outcome] += 1
            if log and outcome != "right":
                log(f"{outcome}: {path.name} -> {[(reply.heard, reply.slots) for reply in replies]}")
    return tally


def written_talk(config, data):
    """The uninvited answers to each game's transcript."""
    uninvited = {}
    for path in sorted(Path(data, "table-talk").glob("*.txt")):
        with seated(cases.TUNING[0], config, dry_run=False) as table:
            replies = hear_lines(table, path.read_text("utf-8").splitlines())
            uninvited[path.stem] = [reply.heard for _, reply in replies if reply.status != "ignored"]
    return uninvited
