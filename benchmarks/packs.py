"""What a pack costs to load and to match against, by its number of moves.

    python -m benchmarks.packs [--sizes 12 2000]

The moves are made up, each with three outcomes, a list and two phrases. The baseline is the first size.
Each size runs in a process of its own, so that nothing is cached.
"""

import argparse
import gc
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

from assistant import Table
from assistant.config import Config

LINES = 200
_VERBS = (
    "bend bind break burn call carve chase climb crack cross curse dodge drain forge guard haunt lift mend"
)
_VERBS += " pierce raise seal shake shape steal summon"
_LOOKS = "ancient bitter broken golden hidden hollow iron silent winter"
_THINGS = "bridge candle crown garden harbour mirror river shadow tower wolf"
_MOVE = """
[moves."{name}"]
name = "{name}"
phrases = ["{verb}[s] [the] {rest}", "(go|goes) to {verb} {rest}"]
stats = ["grit"]
miss = {{ says = "{{name}} fails to {verb} the {rest}.", effects = [{{ add = "stress" }}] }}
partial = {{ says = "It works.", effects = [{{ choose = "costs" }}] }}
full = {{ effects = [{{ bonus = {{ amount = 1 }}, if = "stress < 3" }}] }}
lists.costs = [{{ label = "late", text = "it takes too long" }}, {{ label = "loud", text = "someone hears" }}]
"""
_SHEET = """
name = "Made up"
scores.stats.names = { grit = "Grit" }
tracks.stress = { name = "Stress" }
characters = [{ name = "Ada" }]
"""


def write_pack(folder, size):
    """A pack of so many moves. Gives the id of each, by what follows a name to call it."""
    every = list(product(_VERBS.split(), _LOOKS.split(), _THINGS.split()))
    moves = random.Random(1).sample(every, size)
    written = (_MOVE.format(name=" ".join(m).title(), verb=m[0], rest=" ".join(m[1:])) for m in moves)
    (folder / "pack.toml").write_text(_SHEET + "".join(written), encoding="utf-8")
    return {f"{verb}s the {look} {thing}": f"{verb}_{look}_{thing}" for verb, look, thing in moves}


def _timed(work):
    began = time.process_time()
    return work(), 1000 * (time.process_time() - began)


def measure(size):
    gc.set_threshold(50_000)  # as the program does
    chance = random.Random(2)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        moves, config = write_pack(folder, size), Config.model_validate({"game": {"pack": name}})
        table, load = _timed(lambda: Table.open(folder / "campaign.db", config, seed=1))
        with table:
            _, first = _timed(lambda: table.say(f"Ada {next(iter(moves))}"))
            times, right = {"exact": [], "typo": [], "command": []}, {"exact": 0, "typo": 0}
            for said in chance.choices(list(moves), k=LINES):
                book = table.phrasebook()
                for kind, line in (
                    ("exact", f"Ada {said}"),
                    ("typo", f"Ada {said[:-2]}{said[-1]}{said[-2]}"),
                ):
                    reading, took = _timed(lambda book=book, line=line: book.read(line))
                    times[kind].append(took)
                    right[kind] += bool(reading.intent) and reading.intent.slots.get("move") == moves[said]
                times["command"].append(_timed(lambda said=said: table.say(f"Ada {said}, rolled two"))[1])
    return {"load": load, "first": first, "right": right} | {
        k: statistics.median(v) for k, v in times.items()
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", type=int, nargs="+", default=[12, 2000])
    parser.add_argument("--one", type=int, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.one:
        print(json.dumps(measure(options.one)))
        return
    print(f"Milliseconds of processor time; the last three are medians of {LINES} lines.")
    print(
        "| moves | load | first command | match | match with a typo | whole command | right | with a typo |"
    )
    print("| --- " * 8 + "|")
    for size in options.sizes:
        got = json.loads(subprocess.check_output([sys.executable, "-m", __spec__.name, "--one", str(size)]))
        times = " | ".join(f"{got[key]:.1f}" for key in ("load", "first", "exact", "typo", "command"))
        print(f"| {size} | {times} | {got['right']['exact']}/{LINES} | {got['right']['typo']}/{LINES} |")


if __name__ == "__main__":
    main()
