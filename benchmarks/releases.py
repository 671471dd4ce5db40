"""Does this release open the first one's campaigns whole, and play on as that one would have?

    git worktree add ../first 66fa779
    python -m benchmarks.releases ../first [--campaigns 120] [--seed 0] [--show]

The first release plays seeded, made-up commands under five sets of rules, one with house rules. Its file and
its export are then opened here. Both releases are given the same further commands, with the same dice, and
each command is tried on its own as the first after the upgrade. Last, all is undone and redone.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from assistant import Table, load_config
from assistant.campaign.transfer import export, import_file

HOUSE = Path(__file__).parents[1] / "tests" / "campaign" / "first-release" / "house-rules.toml"
RULES = [
    "",
    'advanced = "always"',
    'modifier = "both"\nhunger_penalties = true',
    'modifier = "stat"\nblood_pool = 6\ndice = "table"',
    f"advanced = 'always'\nhunger_penalties = true\nhouse = '{HOUSE}'",
]
BEFORE, AFTER = 30, 10
NAMES = "Marta|Dmitri|Nyx|Siobhan"
MOVES = """feeds|feeds|feeds from an animal|hunts|dirties their claws|charms|lies|influences|discerns vibes
|catches the scent|protects the coterie|repositions|slips away|stays chill|resists fear|rolls wits
|fakes intimacy"""
HOUSE_MOVES = "mesmerises|mesmerises|saves face|mends|prowls|broods|covers for Nyx|feigns life|feeds|hunts"
EXTRAS = "||, choleric|, sanguine|, phlegmatic|, rousing|, with advantage|, plus one|, in secret"
ANSWERS = """pick one|pick two|pick three|pick four|pick five|pick one and four|pick two and three|skip|two
|something else|heal aggravated|confirm Embrace|they fight back"""
MARKS = """takes one harm|heals two harm|heals all harm|marks three stains|gains four XP|rouses|alleviates
|loses two hunger|loses two hunger|takes plus one forward|takes disadvantage ongoing|loses their ongoing
|marks two choleric surges|gains the condition hunted with minus one|loses the condition hunted
|crosses out burner phone|restores burner phone|advances Feed|makes a hunger check|makes a remorse check
|uses blush of life|gains one humanity"""
HOLD = "asks question one|asks question two|follows up with Nyx|acts on the answers|influences again"
RUNNING = "new scene|new night|undo|undo|redo|start a clock called Heat|tick Heat|roll two d six"
PROBES = [
    "reroll, rolled eleven",
    "make that a miss",
    "correction, Siobhan",
    "Ezekiel helps Marta, rolled ten",
]


def command(chance, moves):
    def one(options):
        return chance.choice(options.replace("\n", "").split("|"))

    dice = one(
        f"|, rolled {chance.randint(2, 12)}|, rolled {chance.randint(1, 6)} and {chance.randint(1, 6)}"
    )
    corrections = f"correction, {one(NAMES)}|correction, sanguine|correction, Hunt|make that a full hit"
    kinds = {
        f"{one(NAMES)} {one(moves)}{one(EXTRAS)}{dice}": 35,
        one(ANSWERS): 20,
        f"{one(NAMES)} {one(MARKS)}": 17,
        f"{one(NAMES)} {one('helps|helps|hinders')} {one(NAMES)}{dice}": 7,
        one(f"{corrections}|reroll{dice}|reroll for {one(NAMES)}{dice}"): 8,
        f"{one(NAMES)} {one(HOLD)}": 7,
        one(RUNNING): 6,
    }
    return chance.choices(list(kinds), list(kinds.values()))[0]


def state(exported):
    """The keys of format 1 that every export keeps, less which roll a bonus or Hold came from."""
    for sheet in exported["characters"]:
        for each in (*sheet["bonuses"], *sheet["holds"]):
            del each["roll"]
    keys = ("name", "chooser", "pick", "picked")
    lists = (
        [e["call"]["character"], e["call"]["move"], *map(e.get, keys)] for e in exported["lists"] if e["pick"]
    )
    return {key: exported[key] for key in ("characters", "night", "scene", "clocks")} | {
        "lists": sorted(lists)
    }


def kept(exported):
    """All that an upgrade must leave exactly as it is."""
    rolls = [{key: roll[key] for key in ("call", "dice")} for roll in exported["rolls"]]
    return state(exported) | {"log": exported["log"], "rolls": rolls}


def like(new, old):
    """`new` less the keys that it has gained."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: like(new.get(key), old[key]) for key in old}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(like, new, old))
    return new


def exported(table):
    try:
        return json.loads(export(table.campaign, table.config))
    except TypeError:  # The first release's takes no config.
        return json.loads(export(table.campaign))


def play(path, config, lines, seed):
    with Table.open(path, config, seed=seed) as table:
        for line in lines:
            reply = table.say(line)
            moved = reply.status in ("done", "asking")
            yield {
                "line": line,
                "text": reply.text,
                "is": state(exported(table)) | {"roll": reply.roll, "taken": moved},
            }


def probes(folder, config):
    """Each as the first command after the upgrade."""
    for number, line in enumerate(PROBES):
        copy = shutil.copy(folder / "saved.db", folder / f"probe-{os.getpid()}-{number}.db")
        yield from list(play(copy, config, [line], 1))


def history(path, config):
    """The game after each undo, back to the start, and after each redo."""
    with Table.open(path, config) as table:
        for way in ("undo", "redo"):
            while True:
                with table.campaign.turn() as turn:
                    if (entry := getattr(turn, way)()) is None:
                        break
                if not entry.data.get("asks"):
                    yield state(exported(table))


def record(folder, seed):
    """This part runs in the first release."""
    chance, rules = Random(seed), RULES[seed % len(RULES)]
    (folder / "config.toml").write_text(f"[rules]\n{rules}")
    config, moves = (
        load_config(folder / "config.toml"),
        f"{HOUSE_MOVES}|{HOUSE_MOVES}|{MOVES}" if "house" in rules else MOVES,
    )
    lines = ["keep the sample coterie", *(command(chance, moves) for _ in range(BEFORE + AFTER))]
    found = {"fresh": list(play(folder / "saved.db", config, lines[:-AFTER], seed))}
    with Table.open(folder / "saved.db", config) as table:
        (folder / "export.json").write_text(export(table.campaign))
        found["question"] = table.question()
    found["on"] = list(play(shutil.copy(folder / "saved.db", folder / "on.db"), config, lines[-AFTER:], seed))
    found["probes"] = list(probes(folder, config))
    found["history"] = list(history(shutil.copy(folder / "saved.db", folder / "undone.db"), config))
    (folder / "played.json").write_text(json.dumps(found))


def compare(folder, seed):
    """Yields each row's name, the first release's result, and ours."""
    config, old = load_config(folder / "config.toml"), json.loads((folder / "played.json").read_text())
    whole = kept(json.loads((folder / "export.json").read_text()))

    def copy(name):
        return shutil.copy(folder / "saved.db", folder / f"{name}-{os.getpid()}.db")

    with Table.open(copy("opened"), config) as table:
        yield "a campaign opens whole", {"is": whole}, {"is": kept(exported(table))}
        if old["question"]:
            yield "its question still waits", {"is": old["question"]}, {"is": table.question()}
    with Table.open(folder / f"imported-{os.getpid()}.db", config) as table:
        import_file(table.campaign, folder / "export.json", config=config)
        yield "an export comes in whole", {"is": whole}, {"is": kept(exported(table))}
    yield "undo to the start, and redo", {"is": old["history"]}, {"is": list(history(copy("undone"), config))}
    for was, now in zip(old["probes"], probes(folder, config), strict=True):
        yield "a roll from before the upgrade is changed", was, now
    paths = {"fresh": folder / f"fresh-{os.getpid()}.db", "on": copy("on")}
    for part, row in (("fresh", "a command in a new campaign"), ("on", "a command after the upgrade")):
        ours = list(play(paths[part], config, [each["line"] for each in old[part]], seed))
        for was, now in zip(old[part], ours, strict=True):
            yield row, was, now
            if like(now["is"], was["is"]) != was["is"]:
                break  # From here on they are different games.


def differences(new, old, place=""):
    if isinstance(new, dict) and isinstance(old, dict):
        return [each for key in old for each in differences(new.get(key), old[key], f"{place}.{key}")]
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return [each for at, was in enumerate(old) for each in differences(new[at], was, f"{place}.{at}")]
    return [] if new == old else [f"{place}: {old} -> {new}"[:200]]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--campaigns", type=int, default=120)
    parser.add_argument("--seed", type=int, default=0, help="the first campaign's")
    parser.add_argument("--show", action="store_true", help="print each difference")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the first release's play")
    parser.add_argument("--record", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.campaigns)
    with tempfile.TemporaryDirectory() as scratch:
        root = (options.keep or Path(scratch)).absolute()
        if options.record:
            for seed in (seed for seed in seeds if not (root / str(seed)).exists()):
                (root / str(seed)).mkdir(parents=True)
                record(root / str(seed), seed)
            return
        first = os.environ | {"PYTHONPATH": str(options.checkout.absolute())}
        again = [sys.executable, "-P", __file__, *sys.argv[1:], "--record", "--keep", str(root)]
        subprocess.run(again, env=first, check=True)
        counts = Counter()
        for seed in seeds:
            for row, was, now in compare(root / str(seed), seed):
                found = differences(now["is"], was["is"])
                refused = isinstance(now["is"], dict) and now["is"].get("taken") is False
                counts[row, "the same" if not found else "refused here" if refused else "different"] += 1
                if found and options.show:
                    told = (f"\n    {each.get('text', '')[:130]!r}" for each in (was, now))
                    print(f"{seed}, {row}: {was.get('line', '')}\n    {found[:3]}{''.join(told)}")
    columns = ("the same", "refused here", "different")
    print(f"| | {' | '.join(columns)} |\n{'| --- ' * 4}|")
    for row in dict.fromkeys(row for row, _ in counts):
        print(f"| {row} | {' | '.join(f'{counts[row, column]:,}' for column in columns)} |")


if __name__ == "__main__":
    main()
