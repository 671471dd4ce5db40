"""Fit the projection in assistant/audio/listening/whisper/voice.npz, and the weights in speakers/matching.py.

    python -m benchmarks.fit_voices DATA KEPT

The projection is a linear discriminant, fitted on 200 of the LibriSpeech readers in DATA/voices/readers
(Panayotov and others, 2015; CC BY 4.0). Each is heard at three speeds, as three people, in short cuts with
made-up rooms, microphones and noise. The weights are fitted on other readers in the measured rooms: copy
in what it prints. Encoding the cuts takes some minutes, so they stay in the folder KEPT.
"""

from itertools import product
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
import soxr

from assistant import models
from assistant.audio.listening.recogniser import RATE
from assistant.audio.listening.whisper import voice
from assistant.audio.listening.whisper.model import Model
from assistant.speakers import matching
from benchmarks import scenes, speakers
from benchmarks.fit import fit
from benchmarks.scenes import gain, rms

SPEEDS, ROUNDS = (1, 0.9, 1.1), 3
RIDGE, SIZE = 0.3, 220


def any_channel(random):
    """A room with a few early echoes, or none, and a microphone of any colour."""
    response = scenes.echo(random, random.uniform(0.2, 0.7)) * gain(random.uniform(-14, 1))
    for _ in range(4):
        response[random.integers(10, 400)] += random.uniform(-0.35, 0.35)
    response[0] = 1
    if random.random() < 0.2:
        response[1:] = 0
    spectrum, knots = np.fft.rfft(response := np.pad(response, 64)), np.linspace(0, 1, 9)
    colour = random.normal(0, 3.5, 9) + knots * random.uniform(-12, 4)
    spectrum *= gain(np.interp(np.sqrt(np.linspace(0, 1, len(spectrum))), knots, colour))
    return np.fft.irfft(spectrum, len(response))


def cuts(sound, crowd, random):
    at = int(random.uniform(0, 0.5) * RATE)
    while at < len(sound) - RATE // 2:
        length = int(np.exp(random.uniform(np.log(0.6), np.log(3.5))) * RATE)
        cut, at = sound[at : at + length], at + length
        if rms(cut) < 0.3:
            continue
        cut = scenes.convolved(cut, any_channel(random))
        if random.random() < 0.6:
            talk = sum(scenes.stretch(crowd, len(cut), random) for _ in range(random.integers(2, 6)))
            cut = cut + talk * (rms(cut) / rms(talk) * gain(-random.uniform(8, 24)))
        hiss = random.standard_normal(len(cut)) * rms(cut) * gain(-random.uniform(20, 60))
        yield (cut + hiss).astype(np.float32)


def examples(encoder, data):
    """(statistics, person, seconds) for each cut."""
    sounds = [sound / rms(sound) for sound in speakers.readers(data, "fitting")]
    crowd, random = np.concatenate(sounds), np.random.default_rng(0)
    people = [(sound, speed) for sound in sounds for speed in SPEEDS]
    for person, (sound, speed) in [*enumerate(people)] * ROUNDS:
        for cut in cuts(soxr.resample(sound, RATE * speed, RATE), crowd, random):
            yield voice.statistics(encoder, cut).astype(np.float16), person, len(cut) / RATE


def discriminant(features, people, seconds):
    features, weights = features.astype(np.float32), np.minimum(seconds, 2).astype(np.float32)
    mean, spread = features.mean(axis=0), features.std(axis=0) + 1e-3
    features = (features - mean) / spread
    centres = np.array(
        [np.average(features[people == n], 0, weights[people == n]) for n in np.unique(people)]
    )
    apart = (features - centres[people]) * np.sqrt(weights)[:, None]
    within = apart.T @ apart / weights.sum() + RIDGE * np.eye(len(mean), dtype=np.float32)
    towards = np.linalg.solve(within, centres.T)
    ratios, directions = (part[..., : -SIZE - 1 : -1] for part in np.linalg.eigh(centres @ towards))
    # The strongest directions, such as pitch, are held back, or all men would be much alike.
    projection = towards @ directions / np.sqrt(ratios) * (1 + ratios / len(centres)) ** -0.25
    return {"mean": mean, "spread": spread, "projection": projection.astype(np.float16)}


class Person(NamedTuple):
    lessons: list  # clean, and in the room
    turns: list  # of several lengths, by turns quiet and noisy
    earlier: list  # the same, from other words


def person(printer, sound, room, data, random):
    def turns(part):
        cut = (speakers.a_turn(part, seconds, random) for seconds in (0.5, 0.9, 1.5, 2.5))
        heard = (speakers.heard(c, room, data, random, noisy, 0.1, 0.1) for c in cut for noisy in (0, 1))
        return list(map(printer.voiceprint, heard))

    lesson, rest = speakers.lesson_and_rest(sound, random)
    lessons = [printer.voiceprint(each) for each in (lesson, scenes.convolved(lesson, room))]
    return Person(lessons, turns(rest), turns(lesson))


def weights(rooms):
    """Tables of one to six known voices, and two strangers at each. `rooms` holds the people in each."""
    random, known, pairs = np.random.default_rng(0), [], []
    for people, table in product(rooms, range(60)):
        here = [people[n] for n in random.permutation(len(people))[: 3 + table % 6]]
        voices = [each.lessons[table // 6 % 2] for each in here[:-2]]
        for who, each in enumerate(here):
            for n, turn in enumerate(each.turns):
                clues = (matching.clues(turn, v, [o for o in voices if o is not v]) for v in voices)
                known.append((who, [(None, *voice) for voice in enumerate(clues)]))
                for other in each, here[who - 1]:
                    before = other.earlier[n % 2 + 2 * random.integers(4)]
                    pairs.append((other is each, [(None, True, matching.clues(before, turn))]))
    return tuple(fit(known)), tuple(fit(pairs))


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("kept", type=click.Path(file_okay=False, path_type=Path))
def main(data, kept):
    kept.mkdir(exist_ok=True)
    encoder = Model(models.ensure("whisper-base.en")).encoder
    if not (file := kept / "cuts.npz").exists():
        np.savez(file, *map(np.array, zip(*examples(encoder, data), strict=True)))
    with np.load(file) as cut:
        np.savez(voice.PROJECTION, encoder=encoder.checksum, **discriminant(*cut.values()))
    printer, random, sounds = (
        voice.Voiceprinter(encoder),
        np.random.default_rng(0),
        speakers.readers(data, "tuning"),
    )
    rooms = [[person(printer, sound, room, data, random) for sound in sounds] for room in scenes.rooms(data)]
    print("KNOWN = {}\nPAIR = {}".format(*weights(rooms)))


if __name__ == "__main__":
    main()
