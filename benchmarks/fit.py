"""Find the weights in assistant/audio/listening/whisper/verdict.py, on the tuning parties and voices alone.

    python -m benchmarks.fit DATA KEPT

Each clip's candidates, and "none of these", share one softmax, which is fitted by Newton's method.
Run it after a change to the search, the priming or the clues, and copy in what it prints. Hearing the clips
takes a quarter of an hour, so what was found stays in the folder KEPT. Empty that if the search has changed.
"""

import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from random import Random

import click
import numpy as np

from assistant import models
from assistant.audio.listening.whisper import opinion, verdict
from assistant.audio.listening.whisper.clues import Clues, clues, meaning
from assistant.audio.listening.whisper.model import Model
from assistant.config import Config
from assistant.understanding.readings import SPOKEN
from benchmarks import cases, scenes
from benchmarks.accuracy import seated

OPEN, AFTER_A_REPLY = frozenset({"open"}), frozenset({"open", "addressed"})
ANY_TIME = [OPEN] * 4 + [AFTER_A_REPLY] * 2 + [SPOKEN]
RIDGE = 4  # towards the weights in use, so that a rare clue keeps what earlier clips showed of it
WRITTEN = Path(__file__).parent / "lines" / "tuning.tsv"


def lines(party, data):
    """(text, voice, the classes that count, the chances of being heard in noise and in quiet)."""
    random = Random(party[0])

    def talk(shortest, longest):
        fitting = sorted({line for line in cases.talk(party, data) if shortest <= len(line) < longest})
        return [(line, random.choice(cases.voices(party))) for line in random.sample(fitting, 14)]

    def written(count, *kinds):
        rows = (row.split("\t") for row in cases.renamed(WRITTEN.read_text("utf-8"), party).splitlines())
        fitting = [line for kind, before, line, _ in rows if kind in kinds and not before]
        return [(line, random.choice(cases.voices(party))) for line in random.sample(fitting, count)]

    for said, moments, chances in [
        (cases.lines(cases.HEADLINE, party, 30, 0), ANY_TIME, (1, 0.2)),
        (cases.lines(cases.OTHER_FAMILIES + cases.MORE_FAMILIES, party, 30, 0), ANY_TIME, (1, 0.2)),
        (((text, voice) for text, _, voice in cases.calls(party, data)), ANY_TIME, (1, 0.2)),
        (written(36, "call", "roll", "sheet", "group"), ANY_TIME, (0.8, 0.4)),
        (written(18, "talk"), ANY_TIME, (0.8, 0.4)),
        (cases.lines(cases.NEAR_MISSES, party, 30, 0), ANY_TIME, (1, 0.6)),
        (cases.lines(cases.NEAR_CALLS, party, 12, 0), ANY_TIME, (1, 0.6)),
        (cases.lines(cases.ANSWERS, party, 20, 0), [SPOKEN], (1, 1)),
        (talk(3, 22), [SPOKEN], (0.7, 0.6)),
        (talk(12, 60), ANY_TIME, (0.7, 0.2)),
    ]:
        yield from ((text, voice, random.choice(moments), chances) for text, voice in said)


def books_of(party):
    """The phrasebook for each set of classes that may count."""
    with seated(party, Config(), dry_run=False) as table:
        books = dict.fromkeys([OPEN, AFTER_A_REPLY], table.phrasebook())
        table.say(f"{party[0]} feeds, rolled eight")
        return books | {SPOKEN: table.phrasebook()}


@cache
def whispers():
    return [Model(models.ensure(name)) for name in ("whisper-base.en", "whisper-small.en")]


def findings(party, data, kept):
    """For each clip: its text, the classes that counted, and what each model that was asked found."""
    if (file := kept / f"{party[0]}.pickle").exists():
        return pickle.loads(file.read_bytes())
    (first, second), books = whispers(), books_of(party)
    random, clips = np.random.default_rng(list(party[0].encode())), []
    for text, voice, counting, (in_noise, in_quiet) in lines(party, data):
        speech = scenes.said(text, voice)
        sounds = [scenes.at_the_table(speech, data, random, 0.26, 0.2)] * (random.random() < in_noise)
        sounds += [scenes.in_quiet(speech, random, 0.26, 0.2)] * (random.random() < in_quiet)
        for sound in sounds:
            found, candidates = opinion(first, sound, books[counting], counting)
            clips.append((text, counting, founds := [found]))
            if verdict.unsure(candidates, found):
                founds.append(opinion(second, sound, books[counting], counting, (found, candidates))[0])
    file.write_bytes(pickle.dumps(clips))
    return clips


def rows_of(party, data, kept):
    """For each clip, a row for `fit` from each model that was asked."""
    books = books_of(party)

    def row(text, counting, model, found):
        book = books[counting]
        meant = meaning(book.read(text, typed=False, counting=counting), book, counting)
        known = clues(found, book, counting, partial(model.expected, book, counting))
        return _plain(meant), [(sentence, _plain(means), each) for sentence, means, each in known]

    return [
        list(map(partial(row, text, counting), whispers(), founds))
        for text, counting, founds in findings(party, data, kept)
    ]


def _plain(meant):
    """A meaning that can leave its process."""
    return [(intent.name, intent.slots) for intent in meant]


def fit(rows, prior=0, ridge=0.5):
    """`rows` holds, for each clip, what was meant and each candidate's (sentence, meaning, features).

    The weights are drawn towards `prior`, as strongly as `ridge` says.
    """
    rows = [(meant, candidates) for meant, candidates in rows if candidates]
    width, most = len(rows[0][1][0][2]), max(len(candidates) for _, candidates in rows)
    features, absent = np.zeros((len(rows), 1 + most, width)), np.zeros((len(rows), 1 + most))
    right = np.zeros(len(rows), int)
    for row, (meant, candidates) in enumerate(rows):
        absent[row, 1 + len(candidates) :] = -np.inf
        for place, (_, means, known) in enumerate(candidates, 1):
            features[row, place] = known
            right[row] = place if means == meant else right[row]
    weights = np.zeros(width)
    for _ in range(20):
        odds = features @ weights + absent
        chances = np.exp(odds - np.logaddexp.reduce(odds, axis=1, keepdims=True))
        mean = np.einsum("nc,ncf->nf", chances, features)
        slope = (features[np.arange(len(rows)), right] - mean).sum(axis=0) - ridge * (
            weights - np.array(prior)
        )
        curve = np.einsum("nc,ncf,ncg->fg", chances, features, features) - mean.T @ mean
        weights += 0.6 * np.linalg.solve(curve + ridge * np.eye(width), slope)
    return weights.round(2).tolist()


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("kept", type=click.Path(file_okay=False, path_type=Path))
@click.option("--parties", default=len(cases.TUNING), show_default=True, help="Fewer are quicker.")
def main(data, kept, parties):
    kept.mkdir(exist_ok=True)
    with ProcessPoolExecutor(2) as pool:
        heard = pool.map(partial(rows_of, data=data, kept=kept), cases.TUNING[:parties])
        clips = [clip for party in heard for clip in party]
    weights = Clues(*fit((row for clip in clips for row in clip), verdict.WEIGHTS, RIDGE))

    def weighed(row):
        candidates = (verdict.Candidate(*said, np.dot(weights, known)) for *said, known in row[1])
        return sorted(candidates, key=lambda candidate: -candidate.odds)

    joint = fit((clip[0][0], list(verdict.opinions(*map(weighed, clip)))) for clip in clips if clip[1:])
    print(f"WEIGHTS = {weights}\nJOINT = {tuple(joint)}")


if __name__ == "__main__":
    main()
