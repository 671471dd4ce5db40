"""Plays a campaign in child processes and kills each at a random moment: victim.py CAMPAIGN KILLS."""

import itertools
import json
import os
import random
import signal
import sys
import time
from pathlib import Path

from assistant import Table

COTERIE = ["Marta gains one XP"]  # seats the sample coterie


def command(number):
    """Real dice, so that a replay gives the same game. Each changes several things at once."""
    chance = random.Random(number)
    if number % 7 == 0:
        return "new scene"
    who = chance.choice(["Marta", "Dmitri", "Nyx"])
    move = chance.choice(["feeds", "slips away", "discerns vibes"])
    resonance = chance.choice(["choleric", "phlegmatic", "sanguine"])
    return f"{who} {move}, {resonance}, rolled {chance.randint(1, 6)} and {chance.randint(1, 6)}"


def play(path, first, answers):
    with Table.open(path) as table:
        for number in itertools.count(first):
            if table.say(command(number), key=str(number)).status in ("done", "asking"):
                os.write(answers, b"%d\n" % number)


def main(path, kills):
    with Table.open(path) as table:
        for line in COTERIE:
            table.say(line)
    chance, report = random.Random(0), {"kills": 0, "mid_write": 0, "answered": []}
    journal = Path(f"{path}-journal")
    for round_ in range(kills):
        reader, writer = os.pipe()
        if (child := os.fork()) == 0:
            try:
                play(path, round_ * 1000, writer)
            finally:
                os._exit(1)
        os.close(writer)
        with os.fdopen(reader) as answers:
            # A third die while opening or recovering, a third anywhere in play, and a third inside a write.
            first = answers.readline() if round_ % 3 else ""
            deadline = time.monotonic() + 1
            while round_ % 3 == 2 and not journal.exists() and time.monotonic() < deadline:
                time.sleep(0)
            time.sleep(chance.uniform(0, 0.001 if round_ % 3 == 2 else 0.03))
            os.kill(child, signal.SIGKILL)
            report["kills"] += os.WIFSIGNALED(os.waitpid(child, 0)[1])
            report["mid_write"] += journal.exists()
            report["answered"] += map(int, (first + answers.read()).split())
    print(json.dumps(report))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
