"""Find the weights in assistant/hearing/whisper/verdict.py, on the tuning parties alone.

    python -m benchmarks.fit DATA

Each clip's candidates, and "none of these", share one softmax, which is fitted by Newton's method.
Run it after a change to the search or the priming, and copy in what it prints. It takes 40 minutes.
"""

import sys
from itertools import cycle
from pathlib import Path
from random import Random

import numpy as np

from assistant import models
from assistant.config import Config
from assistant.hearing.whisper import verdict
from assistant.hearing.whisper.clues import Clues, clues
from assistant.hearing.whisper.model import Model
from assistant.understanding.readings import SPOKEN
from benchmarks import cases, scenes
from benchmarks.accuracy import seated
from benchmarks.voices import VOICES

OPEN, AFTER_A_REPLY = frozenset({"open"}), frozenset({"open", "addressed"})
RIDGE = 0.3


def clips(party, data):
    """(kind, text, is a command, classes that count, sound), cut as an utterance would be."""
    random = np.random.default_rng(len("".join(party)))
    game = Path(data, "table-talk/game-1.txt").read_text("utf-8")
    for sample, name in zip(cases.TUNING[0], party, strict=True):
        game = game.replace(sample.split()[0], name)

    def talk(shortest, longest, count):
        fitting = sorted({line for line in game.splitlines() if shortest <= len(line) < longest})
        return zip(Random(party[0]).sample(fitting, count), cycle(VOICES))

    anytime = [OPEN, OPEN, AFTER_A_REPLY, OPEN, AFTER_A_REPLY, SPOKEN]
    for kind, lines, command, moments, noisy in [
        ("headline", cases.lines(cases.HEADLINE, party, 42, 0), True, anytime, 0.85),
        ("others", cases.lines(cases.OTHER_FAMILIES, party, 66, 0), True, anytime, 0.85),
        ("more", cases.lines(cases.MORE_FAMILIES, party, 28, 0), True, anytime, 0.7),
        ("near misses", cases.lines(cases.NEAR_MISSES, party, 90, 0), False, anytime, 0.5),
        ("answers", cases.lines(cases.ANSWERS, party, 28, 0), True, [SPOKEN], 0.6),
        ("remarks", talk(3, 22, 42), False, [SPOKEN, AFTER_A_REPLY], 0.6),
        ("talk", talk(12, 45, 60), False, anytime, 0.7),
    ]:
        for text, voice in lines:
            speech, counting = scenes.said(text, voice), moments[random.integers(len(moments))]
            if random.random() < noisy:
                yield kind, text, command, counting, scenes.at_the_table(speech, data, random, 0.26, 0.14)
            else:
                yield kind, text, command, counting, scenes.in_quiet(speech, random, 0.28, 0.2)


def gather(data, parties=cases.TUNING):
    """For each clip: what was meant, its sound, and the phrasebook and classes that it is heard under."""
    for party in parties:
        with seated(party, Config(), dry_run=False) as table:
            books = dict.fromkeys([OPEN, AFTER_A_REPLY], table.phrasebook())
            table.say(f"{party[0]} feeds, rolled eight")
            books[SPOKEN] = table.phrasebook()
        for kind, text, command, counting, sound in clips(party, data):
            reading = books[counting].read(text, typed=False, counting=counting)
            counts = reading.intent and (reading.woke or reading.intent.template.reach in counting)
            assert counts or not command, text
            yield kind, reading.intent if counts else None, sound, books[counting], counting


def fit(rows):
    """`rows` holds, for each clip, what was meant and each candidate's (text, intent, features)."""
    rows = [(meant, candidates) for meant, candidates in rows if candidates]
    width, most = len(rows[0][1][0][2]), max(len(candidates) for _, candidates in rows)
    features, absent = np.zeros((len(rows), 1 + most, width)), np.zeros((len(rows), 1 + most))
    right = np.zeros(len(rows), int)
    for row, (meant, candidates) in enumerate(rows):
        absent[row, 1 + len(candidates) :] = -np.inf
        for place, (_, intent, known) in enumerate(candidates, 1):
            features[row, place] = known
            right[row] = place if intent == meant else right[row]
    weights = np.zeros(width)
    for _ in range(20):
        odds = features @ weights + absent
        chances = np.exp(odds - np.logaddexp.reduce(odds, axis=1, keepdims=True))
        mean = np.einsum("nc,ncf->nf", chances, features)
        slope = (features[np.arange(len(rows)), right] - mean).sum(axis=0) - RIDGE * weights
        curve = np.einsum("nc,ncf,ncg->fg", chances, features, features) - mean.T @ mean
        weights += 0.6 * np.linalg.solve(curve + RIDGE * np.eye(width), slope)
    return weights.round(2).tolist()


def fit_both(clips, first, second):
    """Set the verdict's weights: on the first model's findings, then on both models'."""

    def refit(findings):
        rows = ((clips[n][1], list(clues(found, *clips[n][3:]))) for n, found in findings)
        verdict.WEIGHTS = Clues(*fit(rows))

    def weighed(n, findings):
        return verdict.weigh(findings[n], *clips[n][3:])

    firsts = {n: first(*clip[2:]) for n, clip in enumerate(clips)}
    refit(firsts.items())
    seconds = {
        n: second(*clips[n][2:], found)
        for n, found in firsts.items()
        if verdict.unsure(weighed(n, firsts), found)
    }
    refit([*firsts.items(), *seconds.items()])
    joint = fit(
        (clips[n][1], list(verdict.opinions(weighed(n, firsts), weighed(n, seconds)))) for n in seconds
    )
    print(f"WEIGHTS = {verdict.WEIGHTS}\nJOINT = {tuple(joint)}")


if __name__ == "__main__":
    searches = (Model(models.ensure(name)).search for name in ("whisper-base", "whisper-small"))
    fit_both(list(gather(sys.argv[1])), *searches)
