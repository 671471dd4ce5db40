"""An hour of talk that is not for us, through the real `hear` process."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil
import soundfile

from assistant.audio.listening.recogniser import RATE
from benchmarks import cases, scenes
from benchmarks.accuracy import start_campaign


def talk(party, data, random):
    """Lines of a real game, half under table talk. Every fifth is a near miss; every twentieth, noise."""
    voices = cases.voices(party)[:3]  # the last is too slow to make so much of
    near_misses = cases.lines(cases.NEAR_MISSES + cases.NEAR_CALLS, party, 10**6, seed=0)
    kitchen = scenes.load(Path(data, "barista/kitchen.flac"))
    for number, line in enumerate(cases.talk(party, data)):
        if number % 20 == 19:
            yield scenes.stretch(kitchen, 5 * RATE, random)
        speech = scenes.said(
            *(next(near_misses) if number % 5 == 0 else (line, voices[number % len(voices)]))
        )
        noisy = number // 10 % 2
        yield (
            scenes.at_the_table(speech, data, random, 0.6, 0.6)
            if noisy
            else scenes.in_quiet(speech, random, 0.4, 0.6)
        )


def record(path, party, data, talk_minutes):
    random = np.random.default_rng(0)
    clips = talk(party, data, random)
    with soundfile.SoundFile(path, "w", RATE, 1, "PCM_16") as file:
        while file.frames < talk_minutes * 60 * RATE:
            file.write(next(clips).clip(-1, 1))


def measure(data, config_file, talk_minutes=60):
    """What was answered; MB in the first quarter and the last; processor time for its talk."""
    party = cases.HELD_OUT[0]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        record(folder / "night.wav", party, data, talk_minutes)
        start_campaign(folder / "campaign.db", party)
        command = ["--campaign", "campaign.db", "--config", config_file, "hear", "--json", "night.wav"]
        with (folder / "out").open("w") as out:
            process = psutil.Popen([sys.executable, "-m", "assistant", *command], cwd=folder, stdout=out)
            memory, used = [], 0.0
            while process.poll() is None:
                memory.append(process.memory_info().rss / 1e6)
                used = sum(process.cpu_times()[:2])
                time.sleep(0.1)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        replies = [json.loads(line) for line in (folder / "out").read_text().splitlines()]
    quarters = np.array_split(memory, 4)
    return {
        "utterances": len(replies),
        "uninvited": [reply["heard"] for reply in replies if reply["status"] != "ignored"],
        "memory": [round(np.median(quarters[0])), round(np.median(quarters[-1]))],
        "load": used / (talk_minutes * 60),
    }
