"""Speech in a room, under table talk or under kitchen noise."""

import hashlib
from functools import cache
from pathlib import Path

import numpy as np
import platformdirs
import soundfile

from assistant.audio.listening.recogniser import RATE
from assistant.audio.listening.recordings import read_blocks
from benchmarks.voices import speak

TALK_DB, TALK_AT_A_PHONE_DB = -12, -24
TALKERS = 4


def load(path):
    return np.concatenate(list(read_blocks(Path(path))))


def said(text, voice):
    """`speak`, kept on disk: synthesis takes longer than recognition."""
    name = hashlib.sha256(f"{voice} {text}".encode()).hexdigest()[:24]
    file = platformdirs.user_cache_path("mc-assistant-benchmarks", ensure_exists=True) / f"{name}.wav"
    if not file.exists():
        soundfile.write(file, speak(text, voice), RATE)
    return soundfile.read(file, dtype="float32")[0]


def rms(samples):
    return float(np.sqrt(np.mean(samples**2)))


def gain(decibels):
    return 10 ** (decibels / 20)


def padded(samples, before, after):
    return np.pad(samples, (round(before * RATE), round(after * RATE)))


def convolved(samples, response):
    size = 1 << (len(samples) + len(response)).bit_length()
    heard = np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(response, size), size)
    return heard[: len(samples)].astype(np.float32)


def echo(random, decay):
    """A made-up room's, of unit energy. It falls by 60 dB in `decay` seconds."""
    time = np.arange(int(decay * RATE)) / RATE
    response = random.standard_normal(len(time)) * gain(-60 * time / decay)
    return response / np.linalg.norm(response)


def in_a_room(samples, random):
    response = echo(random, decay=0.4) * gain(-6)
    response[0] = 1
    return convolved(samples, response)


@cache
def rooms(data):
    """The measured rooms' responses, which leave the level of sound much as it was."""
    return [(room := load(path)) / np.linalg.norm(room) / 2 for path in sorted(Path(data, "rooms").iterdir())]


def any_room(data, random):
    return rooms(data)[random.integers(len(rooms(data)))]


@cache
def _people(data):
    """Real people talking, each recording cut to its speech and brought to one level."""
    clips = []
    for path in sorted(Path(data, "barista/clips").glob("*.flac")):
        clip = load(path)
        loud = np.flatnonzero(np.abs(clip) > 0.1 * np.abs(clip).max())
        clips.append(clip[max(0, loud[0] - RATE // 8) : loud[-1] + RATE // 8])
    return np.concatenate([clip / rms(clip) for clip in clips])


def stretch(samples, length, random):
    return np.take(samples, random.integers(len(samples)) + np.arange(length), mode="wrap")


def table_talk(length, level, data, random, decibels=TALK_DB):
    talk = sum(stretch(_people(data), length, random) for _ in range(TALKERS))
    return talk * (level * gain(decibels) / rms(talk))


def in_quiet(speech, random, before=0.5, after=1.0):
    scene = padded(speech, before, after)
    return (scene + gain(-65) * random.standard_normal(len(scene))).astype(np.float32)


def in_a_quiet_room(speech, room, random, before=0.5, after=1.0):
    return in_quiet(convolved(padded(speech, before, after), room), random, 0, 0)


def at_the_table(speech, data, random, before=1.0, after=1.5, decibels=TALK_DB, room=None):
    """The speech in a measured room, and four people talking before, under and after it."""
    scene = convolved(padded(speech, before, after), any_room(data, random) if room is None else room)
    level = rms(scene[round(before * RATE) :][: len(speech)])
    return (scene + table_talk(len(scene), level, data, random, decibels)).astype(np.float32)


def in_the_kitchen(speech, noise, decibels, random):
    """Picovoice's mix: the ratio is that of the loudest 2,048-sample frames."""

    def loudest(samples):
        return (samples[: len(samples) // 2048 * 2048].reshape(-1, 2048) ** 2).sum(axis=1).max()

    noise = stretch(noise, len(speech), random)
    mixed = speech + noise * np.sqrt(loudest(speech) / loudest(noise)) * gain(-decibels)
    return (mixed / max(1.0, np.abs(mixed).max())).astype(np.float32)
