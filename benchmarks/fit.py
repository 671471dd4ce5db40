"""Find the weights in assistant/hearing/whisper/verdict.py, on the tuning parties alone.

    python -m benchmarks.fit DATA

Each clip's candidates, and "none of these", share one softmax, which is fitted by Newton's method.
Run it after a change to the search or the priming, and copy in what it prints. It takes 20 minutes.
"""

import sys
from pathlib import Path
from random import Random

import numpy as np

from assistant import models
from assistant.config import Config
from assistant.hearing.whisper import verdict
from assistant.hearing.whisper.model import Model
from assistant.understanding.readings import SPOKEN
from benchmarks import cases, scenes
from benchmarks.accuracy import seated
from benchmarks.voices import VOICES

OPEN = frozenset({"open"})
RIDGE = 0.3


def clips(party, data):
    """(kind, text, is a command, classes that count, sound), cut as an utterance would be."""
    random = np.random.default_rng(len("".join(party)))
    game = Path(data, "table-talk/game-1.txt").read_text("utf-8").splitlines()
    remarks = Random(party[0]).sample(sorted({line for line in game if 2 < len(line) < 22}), 24)
    for kind, lines, command, counting, noisy in [
        ("headline", cases.lines(cases.HEADLINE, party, 36, 0), True, OPEN, 1),
        ("others", cases.lines(cases.OTHER_FAMILIES, party, 44, 0), True, OPEN, 0.8),
        ("near misses", cases.lines(cases.NEAR_MISSES, party, 45, 0), False, OPEN, 0.5),
        ("answers", cases.lines(cases.ANSWERS, party, 21, 0), True, SPOKEN, 0.6),
        ("remarks", zip(remarks, VOICES * 4, strict=True), False, SPOKEN, 0.6),
    ]:
        for text, voice in lines:
            speech = scenes.said(text, voice)
            if random.random() < noisy:
                yield kind, text, command, counting, scenes.at_the_table(speech, data, random, 0.26, 0.14)
            else:
                yield kind, text, command, counting, scenes.in_quiet(speech, random, 0.28, 0.2)


def gather(data):
    """For each clip: what was meant, its sound, and the phrasebook and classes that it is heard under."""
    for party in cases.TUNING:
        with seated(party, Config(), dry_run=False) as table:
            books = {OPEN: table.phrasebook()}
            table.say(f"{party[0]} feeds, rolled eight")
            books[SPOKEN] = table.phrasebook()
        for kind, text, command, counting, sound in clips(party, data):
            meant = books[counting].read(text, typed=False, counting=counting).intent
            assert meant or not command, text
            yield kind, meant, sound, books[counting], counting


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
    for _ in range(40):
        odds = features @ weights + absent
        chances = np.exp(odds - np.logaddexp.reduce(odds, axis=1, keepdims=True))
        mean = np.einsum("nc,ncf->nf", chances, features)
        slope = (features[np.arange(len(rows)), right] - mean).sum(axis=0) - RIDGE * weights
        curve = np.einsum("nc,ncf,ncg->fg", chances, features, features) - mean.T @ mean
        weights += 0.6 * np.linalg.solve(curve + RIDGE * np.eye(width), slope)
    return weights.round(2).tolist()


def fit_both(clips, first, second):
    """Set the verdict's weights, and give each clip's final candidates."""
    found = [first(sound, *context) for _, _, sound, *context in clips]
    each = list(zip(clips, found, strict=True))
    verdict.WEIGHTS = verdict.Clues(*fit((c[1], list(verdict.clues(f, *c[3:]))) for c, f in each))
    firsts = [verdict.weigh(f, *c[3:]) for c, f in each]
    seconds = {
        n: verdict.weigh(second(*c[2:]), *c[3:])
        for n, c in enumerate(clips)
        if verdict.unsure(firsts[n], found[n])
    }
    verdict.JOINT = tuple(
        fit((clips[n][1], list(verdict.opinions(firsts[n], s))) for n, s in seconds.items())
    )
    print(f"WEIGHTS = {verdict.WEIGHTS}\nJOINT = {verdict.JOINT}")
    return firsts, seconds


if __name__ == "__main__":
    searches = (Model(models.ensure(name)).search for name in ("whisper-base", "whisper-small"))
    fit_both(list(gather(sys.argv[1])), *searches)
