"""Who spoke: real voices through the ears. `python -m benchmarks` runs it."""

import csv
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np

from assistant.audio.listening.ears import Ears, Expectation
from assistant.audio.listening.recogniser import RATE, Transcript
from assistant.config import Config
from benchmarks import cases, scenes
from benchmarks.accuracy import seated

LESSON = 10 * RATE
# The last digits of a reader's place in the folder.
PARTS = {"fitting": {1, 2, 3, 4, 6, 7, 8, 9}, "tuning": {0}, "held out": {5}}


def readers(data, part):
    files = sorted(Path(data, "voices/readers").iterdir())
    sounds = (scenes.load(file) for n, file in enumerate(files) if n % 10 in PARTS[part])
    return [sound for sound in sounds if part == "fitting" or len(sound) > LESSON + 2 * RATE]


def lesson_and_rest(sound, random):
    """Ten seconds from one end of a reading, and what is left."""
    return (sound[:LESSON], sound[LESSON:]) if random.random() < 0.5 else (sound[-LESSON:], sound[:-LESSON])


def a_turn(sound, seconds, random):
    """The louder of three stretches, so that it is not a pause."""
    length = min(len(sound), round(seconds * RATE))
    return max(
        (sound[at : at + length] for at in random.integers(len(sound) - length + 1, size=3)), key=scenes.rms
    )


def heard(speech, room, data, random, noisy, before=1.0, after=1.0):
    if noisy:
        return scenes.at_the_table(speech, data, random, before, after, room=room)
    return scenes.in_a_quiet_room(speech, room, random, before, after)


class Wordless:
    """The real recogniser's voiceprints without its words, which cost twenty times as much."""

    def __init__(self, recogniser):
        self.voice_model, self.voiceprint = recogniser.voice_model, recogniser.voiceprint

    def begin(self, *_):
        pass

    feed = begin

    def transcript(self):
        return Transcript("Talk.")


def utterances(recogniser, lessons, sound):
    """What is heard at a table that has learnt these voices. Each speaker is a key of `lessons`, or None."""
    with seated(cases.HELD_OUT[0], Config(), dry_run=False) as table:
        names = dict(zip(table.voices.everyone(), lessons, strict=False))
        for name, key in names.items():
            table.voices.learn(name, recogniser.voiceprint(lessons[key]))
        expected = Expectation(table.phrasebook(), frozenset({"open"}), lambda _: False)
        ears = Ears(Wordless(recogniser), lambda _: expected, voices=table.voices)
        blocks = np.array_split(sound, len(sound) * 10 // RATE)
        found = [*(each for block in blocks for each in ears.feed(block)), *ears.flush()]
    return [each._replace(speaker=names.get(each.speaker)) for each in found]


def _score(tallies, found, start, end, who, known):
    """A turn is given to the speaker of the utterance that holds most of it."""

    def shared(each):
        return min(end, each.end) - max(start, each.start)

    named = max(found, key=shared).speaker if any(shared(each) > 0 for each in found) else None
    outcome = "missed" if named is None else "right" if named == who else "wrong"
    tallies["known" if who in known else "stranger"][outcome] += 1


def five_voices(recogniser, data, noisy, apart, part="held out", tables=12):
    """Tallies for five readers and two strangers, who each say two to three seconds, `apart` by seconds."""
    random, tallies, sounds = np.random.default_rng(0), defaultdict(Counter), readers(data, part)
    for table in range(tables):
        room = scenes.rooms(data)[table % len(scenes.rooms(data))]
        here = [lesson_and_rest(sounds[n], random) for n in random.permutation(len(sounds))[:7]]
        lessons = {n: heard(here[n][0], room, data, random, False, 0, 0) for n in range(5)}
        turns = [(n, a_turn(here[n][1], random.uniform(2, 3), random)) for n in random.permutation(7)]
        turns = [(n, scenes.padded(turn * (0.05 / scenes.rms(turn)), 0, apart)) for n, turn in turns]
        sound = heard(np.concatenate([turn for _, turn in turns]), room, data, random, noisy)
        found, start = utterances(recogniser, lessons, sound), 1.0
        for who, turn in turns:
            _score(tallies, found, start, start + len(turn) / RATE - apart, who, lessons)
            start += len(turn) / RATE
    return tallies


def meetings(recogniser, data):
    """Tallies for each stretch of a second or more in which one person speaks alone, outside their lesson."""
    folder, tallies = Path(data, "voices/meetings"), defaultdict(Counter)
    sounds = {file.stem: scenes.load(file) for file in sorted(folder.glob("*.flac"))}
    alone, lessons, tests = list(_alone(folder / "turns.tsv")), defaultdict(list), defaultdict(list)
    plenty = {who for *_, who in alone if sum(end - start for _, start, end, w in alone if w == who) >= 12}
    for clip, start, end, who in alone:
        due = LESSON / RATE - sum(map(len, lessons[who])) / RATE if who in plenty else 0
        if due > 0.01:
            lessons[who].append(sounds[clip][round(start * RATE) : round(min(end, start + due) * RATE)])
        for at in np.arange(start + max(0, due), end - 1, 3):
            tests[clip].append((at, min(end, at + 3), who))
    for clip, turns in tests.items():
        here = {who for c, *_, who in alone if c == clip}
        five = {
            who: np.concatenate(lessons[who]) for who in sorted(plenty, key=lambda w: (w not in here, w))[:5]
        }
        found = utterances(recogniser, five, sounds[clip])
        for turn in turns:
            _score(tallies, found, *turn, five)
    return tallies


def _alone(file):
    with file.open(encoding="utf-8") as rows:
        turns = [(c, float(a), float(b), who) for c, a, b, who in list(csv.reader(rows, delimiter="\t"))[1:]]
    for clip in sorted({turn[0] for turn in turns}):
        own = [turn[1:] for turn in turns if turn[0] == clip]
        for start, end in pairwise(sorted({time for *times, _ in own for time in times})):
            if len(speaking := [who for a, b, who in own if a <= start and end <= b]) == 1:
                yield clip, start, end, speaking[0]
