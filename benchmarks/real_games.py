"""Whole real games, played word for word as `hear --text` plays them.

DATA holds real-games/. Every stat is +1, so that a total taken for the dice is seen. A labelled roll is right
if it is made within two lines of its span, and wrong if that is with another total. A roll for another
character or move inside its span is wrong too, and so is one whose total was never said. Speech or a change
outside every span is uninvited, and counts once in five lines. The baseline reads each sentence by itself.
"""

import csv
import json
import statistics
import tempfile
import time
from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import click

from assistant import Table
from assistant.audio.overhearing.recorded import hear_lines
from assistant.campaign import books
from assistant.campaign.transfer import import_file
from assistant.config import Config
from assistant.conversation.following import Followed

LABELS = Path(__file__).parent / "labels"
NEAR, ONE_INCIDENT = 2, 5  # lines
HIERON = {
    "Fero": "Keith",
    "Lem": "Jack",
    "Hella": "Ali",
    "Hadrian": "Art",
    "Throndir": "Dre",
    "Fantasmo": "Nick",
}
CLASSES = {"Fero": "Druid", "Lem": "Bard", "Hella": "Fighter", "Hadrian": "Paladin", "Throndir": "Ranger"}
CLASSES |= {"Fantasmo": "Wizard"}
NEIN = {"Beau": "Marisha", "Caduceus": "Taliesin", "Caleb": "Liam", "Fjord": "Travis", "Jester": "Laura"}
NEIN |= {"Nott": "Sam", "Yasha": "Ashley"}
SKILLS = [
    "Acrobatics",
    "Animal Handling",
    "Arcana",
    "Athletics",
    "Deception",
    "History",
    "Insight",
    "Intimidation",
    "Investigation",
    "Medicine",
    "Nature",
    "Perception",
    "Performance",
    "Persuasion",
    "Religion",
    "Sleight of Hand",
    "Stealth",
    "Survival",
]


class Games(NamedTuple):
    folder: str
    names: str  # a pattern
    players: dict
    dice: str
    book: Path | None = None  # from which each character takes a class


SETS = {
    "tuning": Games("labelled", "autumn-*", HIERON, "table"),
    "unseen": Games("unlabelled", "autumn-*", HIERON, "table"),
    "other-tuning": Games("crd3", "C2E04[23]", NEIN, "auto"),
    "other-unseen": Games("crd3", "C2E04[456]", NEIN, "auto"),
}


def bare_pack(folder):
    """A game that has only its moves' names."""
    moves = "".join(f'[moves."{name}"]\nname = "{name}"\nstats = ["skill"]\n' for name in SKILLS)
    folder.mkdir()
    (folder / "pack.toml").write_text(
        f'name = "Skills"\n[scores.stats]\nnames = {{ skill = "Skill" }}\n{moves}'
    )
    return str(folder)


def opened(folder, games):
    pack = "dungeon-world" if games.players is HIERON else bare_pack(folder / "pack")
    config = Config.model_validate({"game": {"pack": pack}, "rules": {"dice": games.dice}})
    table = Table.open(folder / "game.db", config, seed=1)
    stats = dict.fromkeys(table.pack.stats.names, 1)
    sheets = [{"name": name, "player": player, "stats": stats} for name, player in games.players.items()]
    (folder / "sheets.json").write_text(json.dumps({"characters": sheets}))
    import_file(table.campaign, folder / "sheets.json", config=config)
    if games.book and games.players is HIERON:
        books.add(table.campaign, [games.book], config)
        for name, playbook in CLASSES.items():
            table.do([("take_playbook", {"character": name, "playbook": playbook.lower()})], "class")
        spells = (e for e in table.pack.moves.values() if e.facts == {"playbook": "Wizard", "level": 1})
        for spell in list(spells):
            table.say(f"Fantasmo learns {spell.name}")
    return table


def played(games, lines, times):
    with tempfile.TemporaryDirectory() as folder, opened(Path(folder), games) as table:
        start = time.process_time()
        for _, reply in hear_lines(table, lines):
            times.append(time.process_time() - start)
            yield reply
            start = time.process_time()


def scored(replies, labels, totals):
    """The verdict on each roll and each uninvited answer, with its line."""
    spans = [(range(int(row["first"]) - NEAR, int(row["last"]) + NEAR + 1), row) for row in labels]
    made = {}
    for at, reply in enumerate(replies, 1):
        for roll in reply.rolls:
            earlier = [key for key in made if key[1] == roll["character"] and at - key[0] < 3 * ONE_INCIDENT]
            mends = earlier and reply.text.startswith(("Correction", "Reroll"))
            first = earlier[-1][0] if mends else at
            made = {key: total for key, total in made.items() if not (mends and key == earlier[-1])}
            made[first, roll["character"], roll["move"]] = roll["total"]
    for span, row in spans:
        if row["kind"] == "roll":
            own = [key for key in made if key[0] in span and key[1:] == (row["character"], row["move"])]
            best = min(own, key=lambda key: str(made[key]) != row["total"], default=None)
            total = made.pop(best, None)
            if row["total"] or not totals:
                right = not totals or str(total) == row["total"]
                yield "missed" if best is None else "right" if right else "wrong", int(row["last"]), row
            elif best:
                yield "extra", best[0], "its total was never said"
        elif row["kind"] == "other":
            yield (
                "other, recorded"
                if any(r.recorded for r in replies[span.start : span.stop - 1])
                else "other",
                0,
                row,
            )
    for at, *roll in made:
        kinds = {row["kind"] for span, row in spans if at in span}
        strictly = {row["kind"] for span, row in spans if at in span[NEAR:-NEAR]}
        if "roll" in kinds and "other" not in strictly:
            yield "extra", at, roll
    last = -ONE_INCIDENT
    for at, reply in enumerate(replies, 1):
        if (reply.spoken or reply.recorded) and not any(at in span for span, _ in spans):
            if at >= last + ONE_INCIDENT:
                yield "uninvited", at, reply.text[:90]
            last = at


def measured(data, games, speakers, show):
    tally, times, paths = (
        Counter(),
        [],
        sorted((data / "real-games" / games.folder).glob(f"{games.names}.txt")),
    )
    for path in paths:
        lines = path.read_text("utf-8").splitlines()
        beside = path.with_suffix(".tsv")
        with (beside if beside.exists() else LABELS / beside.name).open(encoding="utf-8") as rows:
            labels = list(csv.DictReader(rows, delimiter="\t"))
        replies = list(
            played(games, lines if speakers else [each.partition("\t")[2] for each in lines], times)
        )
        for verdict, at, about in scored(replies, labels, games.dice == "table"):
            tally[verdict] += 1
            if show and verdict in ("missed", "wrong", "extra", "uninvited"):
                print(f"## {path.stem} {at} {verdict}: {about}")
                first = int(about["first"]) if isinstance(about, dict) else at - 3
                for number in range(max(first - 1, 1), min(at + 1, len(lines)) + 1):
                    reply = replies[number - 1]
                    print(
                        f"  {number} {lines[number - 1][:200]}", f"=> {reply.text[:70]!r}" * bool(reply.text)
                    )
    rolls = tally["right"] + tally["missed"] + tally["wrong"]
    others = tally["other"] + tally["other, recorded"]
    return (
        f"{len(paths)} games, {rolls} rolls: {tally['right'] / rolls:.1%} right ({tally['right']}), "
        f"{(tally['wrong'] + tally['extra']) / rolls:.1%} wrong ({tally['wrong'] + tally['extra']}), "
        f"{tally['uninvited']} uninvited; "
        f"something recorded in {tally['other, recorded']} of {others} other spans; "
        f"{statistics.median(times) * 1000:.1f} ms a line"
    )


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("sets", nargs=-1, type=click.Choice(list(SETS)))
@click.option("--speakers/--no-speakers", default=True, help="Whether each line says who spoke it.")
@click.option("--baseline/--no-baseline", default=True)
@click.option("--show", is_flag=True, help="Print each miss and mistake. Not for the unseen games.")
@click.option(
    "--classes", is_flag=True, help="Add Dungeon World's own book, and give each character a class."
)
def main(data, sets, speakers, baseline, show, classes):
    book = data / "games" / "dungeon-world" if classes else None
    for name in sets or ("unseen", "other-unseen"):
        for alone in (False, True)[: 1 + baseline]:
            with (
                patch("assistant.conversation.hearing.follow", lambda *_: Followed())
                if alone
                else nullcontext()
            ):
                figures = measured(data, SETS[name]._replace(book=book), speakers, show and not alone)
            print(f"{name}{', nothing followed' * alone}: {figures}")


if __name__ == "__main__":
    main()
