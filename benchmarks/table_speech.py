"""How much of a table's natural speech is understood.

Each line of a TSV file is played after its `before` commands: overheard as text with no wake word, and again
typed. It is right when it leaves the game as its `means` commands do, missed when it changes nothing, and
otherwise wrong. Talk that is overheard and answered is wrong too. The baseline is the grammar alone, with the
reader of sentences turned off. With no file, benchmarks/lines/held-out.tsv is scored.
"""

import csv
import re
import shutil
import statistics
import tempfile
import time
from collections import Counter
from contextlib import nullcontext
from itertools import cycle
from pathlib import Path
from unittest.mock import patch

import click

from assistant import Table
from assistant.audio.overhearing.recorded import hear_lines
from assistant.campaign import Campaign, books
from assistant.understanding import Phrasebook
from benchmarks.book import many_powers

HELD_OUT = Path(__file__).parent / "lines" / "held-out.tsv"
# Each of the sample coterie, its pronoun, and a name that nothing was tuned on.
CAST = {
    "Marta": ("she", "Imogen"),
    "Dmitri": ("he", "Kwame"),
    "Siobhan": ("she", "Rosalind"),
    "Ezekiel": ("he", "Thaddeus"),
    "Nyx": ("they", "Wren"),
    "Johnny Fangs": ("he", "Eddie Vane"),
}
FOES = (
    "Conrad Ilse Viktor Odile Bastian Greta Lazarus Mercy Hollis Anton Priya Silas Yvette Magnus Tobias "  # noqa: SIM905
    "Carmen Dante Elspeth Fergus Gideon Hana Ivo Jolene Klaus Lucinda Moss Nestor Opal Quentin Rufus".split()
)
_OTHERS = {name.lower(): other for name, (_, other) in CAST.items()} | {"johnny": "Eddie", "zeke": "Thaddeus"}
_NAMES = re.compile("|".join(_OTHERS), re.IGNORECASE)


def recast(text):
    return _NAMES.sub(lambda name: (str.lower if name[0].islower() else str)(_OTHERS[name[0].lower()]), text)


def commands(cell):
    return [each.strip() for each in cell.split(";") if each.strip() not in ("", "-")]


def state(table):
    """All that a line can change, without the words that it leaves in the log."""
    game = table.game
    rolls = [
        (r.character, r.call.move, r.scores, r.dice.faces, r.total, r.tier, r.call.secret) for r in game.rolls
    ]
    sheets = [
        re.sub(r'"(roll|source|id)":(\d+|\[[^]]*\]),?', "", sheet.model_dump_json()) for sheet in game.sheets
    ]
    awaited = sorted(q.command.character or "" for q in game.questions if "dice" in q.wants)
    return sheets, rolls, [(each.name, each.picked) for each in game.lists], game.clocks, game.links, awaited


class Bench:
    """Fresh tables, each a copy of one campaign."""

    def __init__(self, folder, crowded=False):
        self._path = Path(folder, "campaign.db")
        powers = many_powers(Path(folder, "powers"), 150) if crowded else []
        if crowded:
            with Campaign.open(self._path) as campaign:
                books.add(campaign, [Path(folder, "powers")])
        lines = ["use the sample coterie"]
        for name, (pronoun, other) in CAST.items():
            lines += (f"set {name}'s hunger to two", f"set {name}'s humanity to seven")
            lines += (f"set {name}'s pronouns to {pronoun}", f"rename {name} to {other}")
        lines += (f"{name} learns {power}" for power, (_, name) in zip(powers, cycle(CAST.values())))
        lines += (f"{verb} {foe}" for foe in FOES if crowded for verb in ("add a foe called", "reveal"))
        with Table.open(self._path) as table:
            for line in (*lines, *["new scene"] * 8):  # so that nobody has just been spoken of
                if (reply := table.say(line)).status != "done":
                    raise click.ClickException(f"{line}: {reply.text}")
        self._start = self._path.read_bytes()

    def table(self):
        shutil.rmtree(self._path.with_suffix(".backups"), ignore_errors=True)
        self._path.write_bytes(self._start)
        return Table.open(self._path, seed=1)

    def wanted(self, row):
        with self.table() as table:
            for command in commands(row["before"]) + commands(row["means"]):
                table.say(command)
            return state(table)

    def play(self, row, typed, times):
        """The state before the line and after it, and its reply."""
        with self.table() as table:
            states = []

            def line():
                for command in commands(row["before"]):
                    table.say(command)
                states.append(state(table))
                states.append(time.perf_counter())
                yield row["line"]

            reply = table.say(next(line())) if typed else next(hear_lines(table, line()))[1]
            times.append(time.perf_counter() - states[1])
            return states[0], state(table), reply


def score(bench, rows, wanted, typed, show):
    tally, times = Counter(), []
    for row, goal in zip(rows, wanted, strict=True):
        before, after, reply = bench.play(row, typed, times)
        answered_talk = row["kind"] == "talk" and not typed and reply.status != "ignored"
        verdict = (
            "wrong"
            if answered_talk
            else "right"
            if after == goal
            else "missed"
            if after == before
            else "wrong"
        )
        tally[verdict] += 1
        if show and verdict != "right":
            print(f"  {verdict}: {row['before']} | {row['line']} -> {reply.slots} {reply.text[:80]!r}")
    shares = ", ".join(f"{tally[each] / len(rows):.1%} {each}" for each in ("right", "missed", "wrong"))
    return shares + (f", median {statistics.median(times) * 1000:.0f} ms" if typed else "")


def uninvited(bench, path, show):
    lines = [recast(line) for line in path.read_text("utf-8").splitlines()]
    with bench.table() as table:
        answers = [reply for _, reply in hear_lines(table, lines) if reply.status != "ignored"]
    for reply in answers if show else ():
        print(f"  {reply.heard} -> {reply.text[:80]!r}")
    return f"{len(answers)} uninvited answers to {len(lines)} lines"


@click.command(help=__doc__)
@click.argument("files", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--talk", multiple=True, type=click.Path(exists=True, path_type=Path), help="Lines that hold no command."
)
@click.option("--show", is_flag=True, help="Print each line that was not right. Not for the held-out lines.")
@click.option("--crowded", is_flag=True, help="With 150 powers learnt, and 30 foes.")
@click.option("--baseline/--no-baseline", default=True)
def main(files, talk, show, crowded, baseline):
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(folder, crowded)
        for path in files or ([] if talk else [HELD_OUT]):
            with path.open(encoding="utf-8") as lines:
                table = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
                rows = [{name: recast(cell) for name, cell in row.items()} for row in table]
            wanted = [bench.wanted(row) for row in rows]
            for alone in (False, True)[: 1 + baseline]:
                with (
                    patch.object(Phrasebook, "_reader", property(lambda _: None)) if alone else nullcontext()
                ):
                    for typed in (False, True):
                        how = ("typed" if typed else "overheard") + ", grammar alone" * alone
                        figures = score(bench, rows, wanted, typed, show and not alone)
                        print(f"{path.name}, {len(rows)} lines, {how}: {figures}")
        for path in talk:
            print(f"{path.name}: {uninvited(bench, path, show)}")


if __name__ == "__main__":
    main()
