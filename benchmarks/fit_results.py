"""Find the weights in assistant/audio/listening/whisper/results.py, on the tuning voices alone.

    python -m benchmarks.fit_results DATA

Results, and short lines of the first game of table talk, are heard while a roll waits. It takes five minutes.
"""

import re
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

import click
import numpy as np

from assistant import models
from assistant.audio.listening.whisper import results
from assistant.audio.listening.whisper.model import Model
from assistant.config import Config
from assistant.understanding.words import number_words
from benchmarks import cases, scenes
from benchmarks.accuracy import seated
from benchmarks.fit import OPEN, fit

RESULTS = [
    *("{}.", "{}!", "Uh, {}.", "That's a {}.", "I got a {}.", "Um, so I got a {}.", "With a {}.", "A {}."),
    *("I rolled a {}.", "Okay, that's a {}.", "Oh no, a {}.", "It's a {}.", "{}.", "So that's a {}."),
    *("Ooh, {}.", "{} total."),
]
ALIKE = [
    *("Me too.", "Too.", "What for?", "That's fine.", "That's nice.", "Good night.", "Bye.", "Hey.", "Wait."),
    *("Again?", "Then.", "Heaven.", "Sick.", "It's mine.", "I'm free.", "Well.", "Great.", "It's late."),
    *("Come on.", "I got it.", "Oh no."),
]
EACH = 60  # results for each party; there is half as much talk again


def lines(party, data):
    """(text, its result or None)."""
    random = Random(party[0])
    for _ in range(EACH):
        total = random.randint(1, 6) + random.randint(1, 6) + random.choice((0, 1, 1, 2))
        text = re.sub(r"\b(a) (e)", r"\1n \2", random.choice(RESULTS).format(number_words(total)), flags=re.I)
        yield text[0].upper() + text[1:], {"total": total}
    numbers = re.compile(rf"(?i)\d|\b({'|'.join(map(number_words, range(21)))})\b")
    talk = sorted({line for line in cases.talk(party, data) if len(line) < 26 and not numbers.search(line)})
    yield from ((line, None) for line in (*random.sample(talk, EACH), *ALIKE, *[""] * 9))


def rows_of(party, data):
    """For each clip, a row for `fit`. A line with no words is the other talkers alone."""
    model, random = Model(models.ensure("whisper-base.en")), np.random.default_rng(list(party[0].encode()))
    with seated(party, Config()) as table:
        book = table.phrasebook()
    rows = []
    for text, meant in lines(party, data):
        if not text:
            sound = scenes.table_talk(20_000, 0.05, data, random).astype(np.float32)
        elif (
            speech := scenes.said(text, random.choice(cases.voices(party)))
        ).any() and random.random() < 0.7:
            sound = scenes.at_the_table(speech, data, random, 0.26, 0.3)
        else:
            sound = scenes.in_a_quiet_room(speech, scenes.any_room(data, random), random, 0.26, 0.15)
        rows.append((meant, list(results.signs(model.search(sound, book, OPEN, result=True), book))))
    return rows


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data):
    with ProcessPoolExecutor(2) as pool:
        rows = [row for party in pool.map(partial(rows_of, data=data), cases.TUNING) for row in party]
    print(f"WEIGHTS = {results.Signs(*fit(rows))}")


if __name__ == "__main__":
    main()
