"""Whether a book's features change the right rolls by the right amount: `python -m benchmarks.features BOOK`.

BOOK is a folder with the game's `playbooks` and `disciplines`. lines/features.tsv says what each feature
should do for a character whose stats are 0 and whose Blood Potency is 3. Its labels are a model's, made
from the book's text. Each roll is made with the feature and without it, and any offer of it is taken. Every
other feature of the book should change nothing.
"""

import csv
import sys
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from assistant import Table
from assistant.campaign import Entry, books
from assistant.config import Config
from assistant.rules.command import Command
from assistant.rules.game import Game
from assistant.rules.sheet import Sheet
from assistant.rules.step import step
from assistant.values import key_of

ROLLS = {
    "influence": {"move": "influence", "approach": "charm"},
    "vibes": {"move": "discern_vibes"},
    "scent": {"move": "catch_the_scent"},
    "chill": {"move": "stay_chill"},
    "slip": {"move": "slip_away"},
    "reposition": {"move": "reposition"},
    "claws": {"move": "dirty_your_claws", "target": "Dummy"},
    "hunt": {"move": "hunt"},
    "feed": {"move": "feed"},
    "protect": {"move": "protect_the_coterie"},
    "presence": {"move": "summon"},
    "dominate": {"move": "ancestral_dominion"},
}


def seated(feature):
    """Ada and Bram, who both have the feature, and someone to hit."""
    powers = ("Summon", "Ancestral Dominion", *filter(None, [feature]))
    tags = {"powers": powers} | ({"compulsion": (key_of(feature),)} if feature else {})
    own = {"tracks": {"blood_potency": 3, "hunger": 0}, "tags": tags}
    dummy = Sheet(name="Dummy", id=3, kind="npc", tracks={"harm_boxes": 40})
    sheets = (Sheet(name="Ada", id=1, **own), Sheet(name="Bram", id=2, **own), dummy)
    return Game(sheets=sheets, serial=3, sample_offered=False)


def rolled(pack, game, roll, dice, feature):
    """The modifier, edge, tier, Harm and Hold of one roll."""
    call = Command(intent="move", character="Ada", dice=(dice,), **ROLLS[roll])
    after = step(pack, game, [call], Random(1)).game
    if any(chip.key == key_of(feature) and not chip.waives for chip in after.rolls[-1].chips):
        after = step(pack, game, [call.but(using=(key_of(feature),))], Random(1)).game
    made, hold = after.rolls[-1], sum(each.amount for each in after.sheet("Ada").holds)
    harm = sum(after.sheet("Dummy").tracks.get(each, 0) for each in ("superficial", "aggravated"))
    return made, harm, hold - sum(each.amount for each in game.sheet("Ada").holds)


def gives(pack, game, roll, feature):
    """In the words of the labels. Eleven on the dice is a hit whatever is taken off."""
    made, harm, hold = rolled(pack, game, roll, 11, feature)
    low = rolled(pack, game, roll, 4, feature)[0]
    usual = (1 if made.tier == "partial" else 3) * (roll in ("vibes", "scent"))
    more = {"Harm": harm - (roll == "claws"), "Hold": hold - usual}
    words = [f"{made.modifier:+}" if made.modifier else "", made.edge, low.lifted_by and low.tier]
    return " ".join(filter(None, (*words, *(f"{n:+} {what}" for what, n in more.items() if n))))


def judged(table, row):
    pack, feature, game = table.pack, row["feature"], seated(row["feature"])
    with table.campaign.turn() as turn:
        turn.record(game.but(pack=table.game.pack), Entry())
    for line in filter(None, row["first"].split("; ")):
        table.say(line)
    found = {roll: given for roll in ROLLS if (given := gives(pack, table.game, roll, feature))}
    wanted = set(ROLLS if row["rolls"] == "all" else row["rolls"].split())
    if set(found.values()) - {row["gives"]}:
        return "wrong number", found
    if found.keys() - wanted - set(row["may also"].split()):
        return "wrong rolls", found
    return "right" if wanted <= found.keys() else "missed", found


def main(book):
    with Path(__file__).with_name("lines").joinpath("features.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    with TemporaryDirectory() as scratch, Table.open(Path(scratch) / "game.db", Config(), seed=1) as table:
        books.add(table.campaign, [book / "playbooks", book / "disciplines"], config=Config())
        labelled = {row["feature"] for row in rows}
        for move in table.pack.moves.values():
            if move.learnt and move.name not in labelled:
                first = "" if move.passive else f"Ada uses {move.name}" + ", rolled ten" * move.has_roll
                blank = dict.fromkeys(("rolls", "gives", "may also"), "")
                rows.append({"set": "changes no roll", "feature": move.name, "first": first} | blank)
        counts = Counter()
        for row in rows:
            verdict, found = judged(table, row)
            counts[row["set"], verdict] += 1
            if verdict != "right":
                print(f"{row['set']}: {row['feature']}: {verdict} {found or ''}")
    verdicts = ("right", "missed", "wrong rolls", "wrong number")
    print(f"| features | {' | '.join(verdicts)} |\n|{' --- |' * 5}")
    for name in dict.fromkeys(row["set"] for row in rows):
        print(f"| {name} | {' | '.join(str(counts[name, each]) for each in verdicts)} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
