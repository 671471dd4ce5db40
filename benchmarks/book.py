"""What books cost: `python -m benchmarks.book` plays the same lines with no book and with 150 powers."""

import itertools
import statistics
import tempfile
import time
from pathlib import Path

from assistant import Table
from assistant.campaign import Campaign, books
from assistant.config import Config

_KINDS = ["Ashen", "Silent", "Crimson", "Hollow", "Iron", "Borrowed", "Midnight", "Bitter", "Velvet", "Grave"]
_THINGS = ["Gaze", "Step", "Whisper", "Grip", "Veil", "Call", "Mask", "Tide", "Oath", "Chorus"]
_THINGS += ["Thorn", "Lantern", "Feast", "Mirror", "Leash"]
_STATS = ("Blood", "Shadow", "Resolve", "Demeanor", "Wits")
_POWER = """### *{name}*

**When you call on it**, make a Hunger Check and roll +{stat}.

**On a 10+,** it works. Take +1 Forward.

**On a 7-9,** it works, but the Storyteller chooses 1 complication:

- It is loud; somebody comes to look
- It burns; you take 1 Superficial Harm
- It fades before you are done

**On a 6-,** it turns on you.
"""
_LINES = ("Marta stays chill, rolled ten", "status of Marta", "Marta takes one harm", "Marta heals one harm")
_ROUNDS = 25


def many_powers(folder: Path, count: int = 150) -> list[str]:
    """Writes a chapter for each 15 made-up powers, up to 150, and gives their names."""
    names = [f"{kind} {thing}" for kind, thing in itertools.product(_KINDS, _THINGS)][:count]
    folder.mkdir(parents=True, exist_ok=True)
    for kind, own in itertools.groupby(names, lambda name: name.split()[0]):
        powers = (
            f"## Level {at // 3 + 1}\n\n" * (at % 3 == 0) + _POWER.format(name=name, stat=_STATS[at % 5])
            for at, name in enumerate(own)
        )
        (folder / f"{kind.lower()}_arts.md").write_text("\n".join(powers), encoding="utf-8")
    return names


def measured(folder: Path, count: int) -> str:
    config, campaign = Config(), folder / "game.db"
    names, start = many_powers(folder / "chapters", count), time.process_time()
    if names:
        with Campaign.open(campaign) as opened:
            books.add(opened, [folder / "chapters"])
    adding, times = time.process_time() - start, []
    with Table.open(campaign, config, seed=1) as table:
        for line in ("keep the sample coterie", *(f"Marta learns {name}" for name in names[::15])):
            table.say(line)
        for line in _LINES * _ROUNDS:
            start = time.process_time()
            if (reply := table.say(line)).status != "done":
                raise SystemExit(f"{line}: {reply.text}")
            times.append(time.process_time() - start)
    return f"| {count} | {adding:.1f} s | {statistics.median(times) * 1000:.1f} ms |"


if __name__ == "__main__":
    print("| powers | processor time to add | median for a typed line |\n| --- | --- | --- |")
    for powers in (0, 150):
        with tempfile.TemporaryDirectory() as scratch:
            print(measured(Path(scratch), powers))
