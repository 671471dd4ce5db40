"""What opening a campaign and answering a command cost, as the campaign grows.

    python -m benchmarks.campaign [--sizes 1000 100000]

A thousand commands are played through the table. Longer campaigns record those again, night after night.
The baseline is one bare SQLite commit on the same disk.
"""

import argparse
import random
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
PLAYED = 1000
ROUNDS = 40


def roll(chance):
    return f"{chance.choice(NAMES)} {chance.choice(MOVES)}, {chance.choice(RESONANCES)}"


def play(path):
    """The game and entry after each of PLAYED commands, in scenes of 25 and nights of 250."""
    chance, steps = random.Random(1), []
    with Table.open(path, seed=1) as table:
        while len(steps) < PLAYED:
            if len(steps) % 25 == 24:
                line = "new night" if len(steps) % 250 == 249 else "new scene"
            else:
                line = "pick one" if table.game.lists and chance.random() < 0.7 else roll(chance)
            if table.say(line).recorded:
                steps.append((table.game, table.campaign.entries(last=1)[0]))
    return steps


def fill(path, steps, commands):
    nights = steps[-1][0].night - 1
    with Campaign.open(path) as campaign, campaign.turn() as turn:
        for number in range(commands):
            laps, place = divmod(number, PLAYED)
            game, entry = steps[place]
            turn.record(game.but(night=game.night + laps * nights), entry)
    return path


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
        steps = play(Path(folder, "played.db"))
        paths = {size: fill(Path(folder, f"{size}.db"), steps, size) for size in sizes}
        print("| commands | file, MB | open, ms | roll, ms | undo, ms | recap, ms |\n" + "| --- " * 6 + "|")
        for size, times in measure(paths).items():
            medians = " | ".join(f"{statistics.median(each):.1f}" for each in times.values())
            print(f"| {size:,} | {paths[size].stat().st_size / 1e6:.1f} | {medians} |")
        with Campaign.open(paths[sizes[-1]]) as longest:
            start = time.process_time()
            longest.check()
            print(f"\nChecking the longest whole takes {time.process_time() - start:.1f} s of one core.")
        baseline = bare_commit(Path(folder, "bare.db"))
        print(f"\nMedians of {ROUNDS}. A bare SQLite commit here takes {baseline:.1f} ms.")


if __name__ == "__main__":
    main()
