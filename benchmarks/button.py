"""From the release of a phone's Talk button to the first sound of its answer.

    python -m benchmarks.button [--commands 18] [--voice system|piper] [--engine whisper|vosk]

A real `listen --serve` is sent synthetic voices over loopback, in real time and in pieces as the page sends
them, and is timed at its virtual speaker. The browser and the Wi-Fi are not timed. The button is released at
the very end of the last word, and again a moment later. The baseline is that of benchmarks/latency.py, timed
from the last word, and takes turns with it.
"""

import argparse
import re
import time
import uuid
from contextlib import ExitStack

import httpx
import numpy as np

from assistant.audio.listening.recogniser import RATE
from benchmarks.latency import NO_ANSWER, _commands, _settle, _start, _time_one
from benchmarks.room import wait_for
from benchmarks.scenes import in_quiet

RELEASES = (0.0, 0.3)  # seconds after the last word
PIECE = 0.08  # seconds between an answer and the next piece


def hold(phone, sound):
    """Sends the sound as it would be captured, and gives the moment of its end."""
    stream, sent, pressed = uuid.uuid4().hex, 0, time.perf_counter()
    released = pressed + len(sound) / RATE
    while sent < len(sound):
        time.sleep(max(0, min(PIECE, released - time.perf_counter())))
        now = time.perf_counter()
        upto = len(sound) if now >= released else int((now - pressed) * RATE)
        about = {"stream": stream, "mode": "held", "rate": RATE, "at": sent, "age": max(0, now - released)}
        phone.post(
            "/api/sound",
            params=about | {"end": "said" if upto == len(sound) else ""},
            content=(sound[sent:upto] * 32767).astype("<i2").tobytes(),
            headers={"Content-Type": "application/octet-stream"},
        ).raise_for_status()
        sent = upto
    return released


def _time_press(room, program, phone, command, release):
    answered = room.speaker.mark()
    program.skip_answers()
    released = hold(phone, in_quiet(command, np.random.default_rng(0), after=release))
    try:
        seconds = wait_for(lambda: room.speaker.audible(answered), "an answer", NO_ANSWER)[0] - released
    except TimeoutError:
        seconds = NO_ANSWER
    if seconds < NO_ANSWER and not program.answer()["roll"]:
        seconds = NO_ANSWER  # "I did not catch that" is no answer
    _settle(room, program, "new scene")
    return seconds


def measure(commands=18, voice="system", engine="whisper"):
    """For each release, the median and p95 in seconds, the stock loop's, and how many got no roll."""
    clips = _commands(commands)
    with ExitStack() as stack:
        room, program = _start(stack, "assistant", voice, engine, "--serve", "--port", "0")
        stock = _start(stack, "benchmarks.stock_loop", voice, engine)
        link = re.search(r"http://\S+", program.output)[0]
        phone = stack.enter_context(httpx.Client(base_url=link.split("/?")[0], timeout=60, trust_env=False))
        phone.get(link)
        times = np.array(
            [
                [_time_one(*stock, clip), *(_time_press(room, program, phone, clip, at) for at in RELEASES)]
                for clip in clips
            ]
        )
    medians, p95s = np.percentile(times, (50, 95), axis=0).tolist()
    return {
        release: {
            "median": medians[column],
            "p95": p95s[column],
            "stock_median": medians[0],
            "stock_p95": p95s[0],
            "median_ratio": medians[column] / medians[0],
            "unanswered": int((times[:, column] == NO_ANSWER).sum()),
        }
        for column, release in enumerate(RELEASES, 1)
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--commands", type=int, default=18)
    parser.add_argument("--voice", choices=("system", "piper"), default="system")
    parser.add_argument("--engine", choices=("whisper", "vosk"), default="whisper")
    for release, figures in measure(**vars(parser.parse_args())).items():
        shown = ", ".join(f"{name} {figure:.3g}" for name, figure in figures.items())
        print(f"released {release} s after the last word: {shown}")


if __name__ == "__main__":
    main()
