"""How often speech is heard rightly, and how often talk is answered. `python -m benchmarks` runs it."""

import json
import tempfile
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from assistant import Table
from assistant.hearing.recogniser import RATE
from assistant.listener import Listener
from assistant.listener.recorded import Bare, hear_lines, hear_sound
from benchmarks import cases, scenes
from benchmarks.voices import VOICES

KITCHEN_DB = (6, 9, 12, 15, 18, 21, 24)


@contextmanager
def seated(party, config, dry_run=True):
    """A table with this party, on a campaign that is thrown away."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "campaign.db"
        with Table.open(path, config) as table, table.campaign.turn() as turn:
            seat_party(turn, party)
        with Table.open(path, config, seed=1, dry_run=dry_run) as table:
            yield table


def seat_party(turn, party):
    from assistant.campaign import Entry
    from assistant.rules.sheet import Character

    turn.record(turn.game.but(characters=tuple(Character(name=name) for name in party)), Entry("", "", ""))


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
    """Right is what the same words do when typed. Any other action is wrong; a question or silence is a miss."""
    tally = Counter()
    for party, group in _by_party(clips):
        with seated(party, config) as table:
            for text, sound in group:
                meant = table.say(text)
                assert meant.status == "done", f"{text}: {meant.text}"
                replies = hear(table, sound)
                acts = [(reply.intent, reply.slots) for reply in replies if reply.status == "done"]
                outcome = "right" if acts == [(meant.intent, meant.slots)] else "wrong" if acts else "missed"
                tally[outcome] += 1
                if log and outcome != "right":
                    log(f"{outcome}: {text} -> {[(reply.status, reply.heard) for reply in replies]}")
    return tally


def _by_party(clips):
    from itertools import groupby

    for party, group in groupby(clips, key=lambda clip: clip[0]):
        yield party, (clip[1:] for clip in group)


def coffee(recogniser, config, data, share=1, log=None):
    """Right and total at each level of kitchen noise. With a `share` of n, each level takes every nth clip."""
    table = Bare(Path(__file__).with_name("barista.yaml"), config)
    labels = json.loads(Path(data, "barista/labels.json").read_text("utf-8"))
    noise, random = scenes.load(Path(data, "barista/kitchen.flac")), np.random.default_rng(0)
    tallies = {level: Counter() for level in KITCHEN_DB}
    for turn, level in enumerate(KITCHEN_DB):
        for name in sorted(labels)[turn % share :: share]:
            sound = scenes.in_the_kitchen(
                scenes.load(Path(data, "barista/clips", name)), noise, level, random
            )
            replies = answers(table, recogniser, sound)
            heard = replies[0].slots if replies else {}
            right = all(heard.get(slot) == value.strip() for slot, value in labels[name].items())
            tallies[level]["right" if right else "missed"] += 1
            if log and not right:
                log(f"{level} dB {name}: {list(labels[name].values())} -> {[r.heard for r in replies]}")
    return tallies


def digits(recogniser, config, data, log=None):
    """Real voices, each answering a list of six that has just been read."""
    tally = Counter()
    with seated(cases.HELD_OUT[0], config, dry_run=False) as table:
        for path in sorted(Path(data, "digits").glob("*.flac")):
            table.say("new scene")
            assert len(table.say(f"{cases.HELD_OUT[0][0]} charms, rolled eight").choices[0]["options"]) == 6
            replies = answers(table, recogniser, scenes.load(path))
            acts = [reply.slots for reply in replies if reply.status in ("done", "asking")]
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


def talk_clips(party, seconds, data, seed=0):
    """Lines of a real game, near misses and noise, in turn: half in quiet, and half at the noisy table."""
    random = np.random.default_rng(seed)
    game = Path(data, "table-talk/game-2.txt").read_text("utf-8")
    for sample, name in zip(["Marta", "Dmitri", "Siobhan", "Ezekiel", "Nyx", "Johnny"], party, strict=True):
        game = game.replace(sample, name)
    talk = [line for line in game.splitlines() if any(map(str.isalpha, line))]
    near_misses = cases.lines(cases.NEAR_MISSES, party, 10**6, seed=0)
    kitchen = scenes.load(Path(data, "barista/kitchen.flac"))
    number = 0
    while seconds > 0:
        number += 1
        if number % 20 == 0:
            sound = scenes.stretch(kitchen, 5 * RATE, random)
        else:
            line = (talk[random.integers(len(talk))], VOICES[random.integers(len(VOICES))])
            speech = scenes.said(*(next(near_misses) if number % 3 == 0 else line))
            noisy = random.random() < 0.5
            sound = (
                scenes.at_the_table(speech, data, random, 0.6, 0.6)
                if noisy
                else scenes.in_quiet(speech, random)
            )
        seconds -= len(sound) / RATE
        yield sound
