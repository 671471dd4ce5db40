"""What opening a campaign and answering a command cost, as the campaign grows.

    python -m benchmarks.campaign [--sizes 1000 100000]

The campaigns are played for real, through the table. The baseline is one bare SQLite commit on the same disk.
"""

import argparse
import random
import shutil
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from assistant import Table
from assistant.campaign import Campaign

NAMES = ["Marta", "Dmitri", "Siobhan", "Ezekiel", "Nyx", "Johnny Fangs"]
MOVES = ["feeds", "hunts", "slips away", "stays chill", "discerns vibes", "repositions", "catches the scent"]
RESONANCES = ["choleric", "phlegmatic", "melancholic", "sanguine"]
ROUNDS = 40


def roll(chance):
    return f"{chance.choice(NAMES)} {chance.choice(MOVES)}, {chance.choice(RESONANCES)}"


def play_until(table, commands, chance):
    """Scenes of 25 commands and nights of 250. Each scene is one commit, to spare the disk."""
    while (done := table.campaign.revision) < commands:
        with table.campaign.turn():
            table.say("new night" if done % 250 < 25 else "new scene")
            while table.campaign.revision < min(commands, done + 25):
                table.say("pick one" if table.game.lists and chance.random() < 0.7 else roll(chance))


def milliseconds(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return 1000 * (time.perf_counter() - start)


def measure(paths):
    """The sizes take turns, so that a busy machine slows each alike."""
    times = {size: {"open": [], "roll": [], "undo": [], "recap": []} for size in paths}
    tables = {size: Table.open(path, seed=1) for size, path in paths.items()}
    for number in range(ROUNDS):
        for size, table in tables.items():
            times[size]["open"].append(milliseconds(lambda path: Campaign.open(path).close(), paths[size]))
            for name, line in (("roll", roll(random.Random(number))), ("undo", "undo"), ("recap", "recap")):
                times[size][name].append(milliseconds(table.say, line))
    for table in tables.values():
        table.campaign.close()
    return times


def bare_commit(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript("PRAGMA synchronous = EXTRA; CREATE TABLE notes (text)")
        return statistics.median(
            milliseconds(db.execute, "INSERT INTO notes VALUES ('x')") for _ in range(ROUNDS)
        )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--sizes", type=int, nargs="+", default=[1000, 100_000], help="commands in each campaign"
    )
    sizes = sorted(parser.parse_args().sizes)
    with tempfile.TemporaryDirectory() as folder:
        growing, paths, chance = Path(folder, "growing.db"), {}, random.Random(1)
        for size in sizes:
            with Table.open(growing, seed=size) as table:
                play_until(table, size, chance)
            paths[size] = Path(shutil.copy(growing, Path(folder, f"{size}.db")))
        print("| commands | file, MB | open, ms | roll, ms | undo, ms | recap, ms |\n" + "| --- " * 6 + "|")
        for size, times in measure(paths).items():
            medians = " | ".join(f"{statistics.median(each):.1f}" for each in times.values())
            print(f"| {size:,} | {paths[size].stat().st_size / 1e6:.1f} | {medians} |")
        print(
            f"\nMedians of {ROUNDS}. A bare SQLite commit here takes {bare_commit(Path(folder, 'bare.db')):.1f} ms."
        )


if __name__ == "__main__":
    main()
