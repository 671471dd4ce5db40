"""How long a typed line takes, with 8 characters and with 80: `python -m benchmarks.typed`.

"Understanding and rules" is everything but the save: the same lines in a dry run, each against the state that
real play had reached. "Whole" includes the save, synced to the disk. The baseline is a bare synced SQLite
commit on the same disk, which is the least that any saved command can cost.
"""

import json
import sqlite3
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import product
from pathlib import Path
from random import Random

from assistant import Table
from assistant.campaign import Entry
from assistant.rules.sheet import Sheet
from benchmarks.campaign import RESONANCES

ROUNDS = 40
_STARTS = ("Bal", "Cor", "Dim", "Ez", "Fen", "Gis", "Hal", "Isk", "Jor", "Luc")
_ENDS = ("ana", "dric", "ekiel", "itri", "omew", "ova", "quin", "wyn")
_MOVES = ("feeds", "hunts", "slips away", "stays chill", "discerns vibes", "repositions", "charms")


def _lines(table: Table, names: list[str], chance: Random) -> Iterator[str]:
    for number in range(ROUNDS):
        name, other = chance.sample(names, 2)
        yield f"{name} {chance.choice(_MOVES)}, {chance.choice(RESONANCES)}"
        yield f"{other} helps {name}" if number % 4 == 0 else "correction, sanguine"
        while table.lists():
            yield f"pick {table.lists()[0]['options'][0]['number']}"
        yield f"{other.lower()} takes one harm"
        yield f"status of {name}"
        yield "undo" if number % 8 else "new scene"


def _milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def _summary(times: list[float]) -> dict[str, float]:
    p95 = statistics.quantiles(times, n=20)[-1]
    return {"median_ms": round(statistics.median(times), 2), "p95_ms": round(p95, 2), "lines": len(times)}


def _play(folder: Path, size: int, dry: bool) -> dict[str, float]:
    """Each run has names of its own, so that it finds no other run's phrasebooks ready."""
    chance, path = Random(size + dry), folder / f"{size}-{dry}.db"
    names = chance.sample([start + end for start, end in product(_STARTS, _ENDS)], size)
    times = []
    with Table.open(path, seed=1) as table, Table.open(path, seed=1, dry_run=True) as rehearsal:
        with table.campaign.turn() as turn:
            sheets = tuple(Sheet(name=name, id=number) for number, name in enumerate(names, 1))
            turn.record(turn.game.but(sheets=sheets, serial=size, sample_offered=False), Entry())
        for line in _lines(table, names, chance):
            times.append(_milliseconds(partial((rehearsal if dry else table).say, line)))
            if dry:
                table.say(line)
    return _summary(times)


def _bare_commit(folder: Path) -> dict[str, float]:
    with closing(sqlite3.connect(folder / "bare.db", isolation_level=None)) as db:
        db.execute("PRAGMA synchronous = EXTRA")
        db.execute("CREATE TABLE lines (line)")
        insert = partial(db.execute, "INSERT INTO lines VALUES ('Marta feeds, choleric')")
        return _summary([_milliseconds(insert) for _ in range(200)])


def measure() -> dict:
    with tempfile.TemporaryDirectory() as name:
        few, many = (
            {
                "understanding_and_rules": _play(Path(name), size, True),
                "whole": _play(Path(name), size, False),
            }
            for size in (8, 80)
        )
        ratio = many["understanding_and_rules"]["median_ms"] / few["understanding_and_rules"]["median_ms"]
        return {
            "8_characters": few,
            "80_characters": many,
            "ratio_80_to_8": round(ratio, 1),
            "baseline_bare_commit": _bare_commit(Path(name)),
        }


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))
