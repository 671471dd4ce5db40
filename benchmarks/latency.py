"""From the last word of a command to the first word of its answer, and the cost of a quiet room.

    python -m benchmarks.latency DATA [--commands 12] [--voice system|piper] [--engine whisper|vosk]

They and the peak of memory are measured on the real `listen` process, at a virtual microphone and
speaker, with tones off. The voices are synthetic.
The baseline (benchmarks/stock_loop.py) takes turns with it.
"""

import argparse
import re
import tempfile
import time
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import psutil

from assistant import models
from benchmarks import cases
from benchmarks.room import Program, Room, wait_for
from benchmarks.scenes import at_the_table, said
from benchmarks.voices import HELD_OUT_VOICES

NAMES = ("Marta", "Ezekiel", "Johnny Fangs")
MOVES = ("feeds", "hunts", "slips away", "stays chill", "discerns vibes", "repositions", "catches the scent")
RESONANCES = ("choleric", "sanguine", "melancholic", "phlegmatic")
NO_ANSWER = 8  # seconds, which a command that gets none is charged


def _commands(count):
    parts = zip(cycle(NAMES), cycle(MOVES), cycle(RESONANCES), cycle(HELD_OUT_VOICES))
    return [said(f"{name} {move}, {mood}.", voice) for name, move, mood, voice in islice(parts, count)]


def _start(stack, module, voice, engine, *flags):
    room = stack.enter_context(Room())
    room.hum()
    home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    (home / "config.toml").write_text(
        f'listen.engine = "{engine}"\nvoice = {{engine = "{voice}", earcons = false}}'
    )
    env = room.env | {
        "OPENBLAS_NUM_THREADS": "1",  # as `mc-assistant` sets it, so the stock loop has it too
        "MC_ASSISTANT_HOME": str(home),
        "MC_ASSISTANT_MODELS": str(models.ensure("whisper-base").parent),
    }
    program = stack.enter_context(Program(env, "listen", "--json", *flags, module=module))
    program.expect("Listening")
    _settle(room, program, "use the sample coterie")
    return room, program


def _settle(room, program, line):
    for typed in (line, "stop"):
        program.skip_answers()
        program.type(typed)
        program.answer()
    room.speaker.wait_for_quiet(1.5)


def _time_one(room, program, command):
    heard, answered = room.microphone.mark(), room.speaker.mark()
    room.say(np.pad(command, 3200))
    try:
        first_word = wait_for(lambda: room.speaker.audible(answered), "an answer", NO_ANSWER)[0]
        seconds = first_word - room.microphone.audible(heard)[-1]
    except TimeoutError:
        seconds = NO_ANSWER
    _settle(room, program, "new scene")
    return seconds


def _share_of_a_core(program, seconds):
    """Its worker processes included."""
    parent = psutil.Process(program.process.pid)

    def used():
        return sum(sum(process.cpu_times()[:4]) for process in (parent, *parent.children()))

    time.sleep(4)  # until the last command has been forgotten
    before = used()
    time.sleep(seconds)
    return (used() - before) / seconds


def _peak_megabytes(room, program, data):
    """The sum of each process's own peak, after long sentences in noise, which need the larger model."""
    random = np.random.default_rng(0)
    for text, _, voice in sorted(cases.calls(cases.TUNING[0], data), key=lambda call: len(call[0]))[-3:]:
        room.say(at_the_table(said(text, voice), data, random))
    _settle(room, program, "new scene")
    parent = psutil.Process(program.process.pid)
    statuses = (Path(f"/proc/{process.pid}/status").read_text() for process in (parent, *parent.children()))
    return sum(int(re.search(r"VmHWM:\s*(\d+)", status)[1]) for status in statuses) * 1024 / 1e6


def measure(data, commands=12, voice="system", engine="whisper", quiet_seconds=20):
    """Seconds for ours and for the stock loop, their ratios, and the share of a core in a quiet room."""
    clips = _commands(commands)
    with ExitStack() as stack:
        ours, stock = (
            _start(stack, module, voice, engine) for module in ("assistant", "benchmarks.stock_loop")
        )
        times = np.array([[_time_one(*loop, clip) for loop in (ours, stock)] for clip in clips])
        quiet_cpu = _share_of_a_core(ours[1], quiet_seconds)
        peak = _peak_megabytes(*ours, data)
    (median, stock_median), (p95, stock_p95) = np.percentile(times, (50, 95), axis=0).tolist()
    return {
        "median": median,
        "p95": p95,
        "stock_median": stock_median,
        "stock_p95": stock_p95,
        "median_ratio": median / stock_median,
        "p95_ratio": p95 / stock_p95,
        "unanswered": int((times[:, 0] == NO_ANSWER).sum()),
        "quiet_cpu": quiet_cpu,
        "peak_megabytes": peak,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data")
    parser.add_argument("--commands", type=int, default=12)
    parser.add_argument("--voice", choices=("system", "piper"), default="system")
    parser.add_argument("--engine", choices=("whisper", "vosk"), default="whisper")
    for name, figure in measure(**vars(parser.parse_args())).items():
        print(f"{name}: {figure:.3g}")


if __name__ == "__main__":
    main()
