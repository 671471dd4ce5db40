"""How many of a game's basic moves `pack new` reads rightly.

    python -m benchmarks.games FOLDER...

Each file in benchmarks/games labels the source of the same name in one of the folders. A row has a move's
name, what its roll adds, and for each tier a word of its text, then its lists as "2/5" (pick 2 of 5) and
its Hold as "h3/4" (Hold 3, for 4 uses). A move is right if all of that is. A number is wrong if the pack
gives a stat, a pick, Hold or a list that the label does not. The baseline for a PDF is the same reader on
PDFium's plain text.
"""

import csv
import re
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2

from assistant.errors import AssistantError
from assistant.library import load_library
from assistant.newpack import write_pack
from assistant.pack.switches import Rules
from assistant.understanding import fold
from assistant.values import ROLL_TIERS

LABELS = Path(__file__).with_suffix("")


def added(move, stats):
    """As it is labelled: the stats that it may add, "#" for a number, or "0"."""
    if move.stats or "stat" in move.needs:
        return "|".join(sorted(move.stats or stats))
    return "#" if move.modifiers else "0" if move.has_roll else "none"


def numbers(move, outcome):
    for effect in (*move.effects, *outcome.effects):
        if effect.choose:
            yield f"{effect.pick}/{len(move.lists[effect.choose])}"
        elif effect.hold:
            yield f"h{effect.hold}/{len(move.questions)}"


def judged(move, row, stats):
    """Whether it is "right", "short" or "wrong", and where it is not right."""
    faults = {}
    if (found := added(move, stats)) != row["adds"]:
        faults["adds"] = "short" if move.needs or found == "none" else "wrong"
    for tier in (each for each in ROLL_TIERS if row.get(each)):
        outcome, (word, *wanted) = move.outcome(tier), row[tier].split()
        told = fold(" ".join((outcome.says, *(effect.say or "" for effect in outcome.effects))))
        given = list(numbers(move, outcome))
        # Hold with no list is short of its list, but its number is right.
        unlisted = {re.sub(r"/\d+", "/0", each) for each in wanted if each.startswith("h")}
        if set(given) - {*wanted, *unlisted}:
            faults[tier] = "wrong"
        elif sorted(given) != sorted(wanted) or (bool(told) if word == "-" else fold(word) not in told):
            faults[tier] = "short"
    return "wrong" if "wrong" in faults.values() else "short" if faults else "right", list(faults)


def scored(source, rows, verbose):
    with TemporaryDirectory() as scratch:
        try:
            write_pack(Path(scratch, "pack"), [source])
            pack = load_library(str(Path(scratch, "pack")), Rules()).pack
            moves = pack.moves.values()
        except AssistantError:
            moves = ()
    counts = Counter()
    for row in rows:
        named = (e for e in moves if not e.learnt and f"{fold(e.name)} ".startswith(f"{fold(row['move'])} "))
        move = next(named, None)
        verdict, where = judged(move, row, pack.stats.names) if move else ("short", ["not found"])
        counts[verdict] += 1
        if verbose and where:
            print(f"    {row['move']}: {verdict} ({', '.join(where)})")
    return counts


def as_plain_text(source, scratch):
    pages = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(source))
    (path := Path(scratch, "plain.md")).write_text("\n\n".join(pages), encoding="utf-8")
    return path


def main(folders):
    for source in sorted(each for folder in folders for each in Path(folder).iterdir()):
        if not (labels := LABELS / f"{source.name.partition('.')[0]}.tsv").exists():
            continue
        rows = list(csv.DictReader(labels.read_text(encoding="utf-8").splitlines(), delimiter="\t"))
        began, counts = time.process_time(), scored(source, rows, verbose=True)
        line = f"{source.name}: {counts['right']} of {len(rows)} right, {counts['wrong']} with a wrong number"
        line += f", in {time.process_time() - began:.1f} s"
        if source.suffix == ".pdf":
            with TemporaryDirectory() as scratch:
                line += f"; as plain text, {scored(as_plain_text(source, scratch), rows, False)['right']}"
        print(line)


if __name__ == "__main__":
    main(sys.argv[1:])
