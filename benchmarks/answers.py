"""How long the system voice takes to read each answer at the default rate: `python -m benchmarks.answers`.

Every basic move is rolled at every tier, with and without a resonance, by a character who is in no trouble.
A list is timed from the name of its chooser. The baseline is the same answer after "tell me everything".
"""

import re
import statistics
import tempfile
from itertools import product
from pathlib import Path

from assistant import Table
from assistant.audio.speaking.synthesiser import Synthesiser
from assistant.config import Config

RATE = 16_000
MOVES = ["charms", "discerns vibes", "catches the scent", "stays chill", "slips away", "repositions"]
MOVES += ["dirties their claws", "hunts", "feeds", "protects the coterie"]


def answers(table):
    for move, resonance, dice in product(MOVES, ("", ", melancholic"), (3, 7, 10)):
        reply = table.say(f"Nyx {move}{resonance}, rolled {dice}")
        table.say("undo")
        if not reply.choices:
            yield "a roll with no list", reply.spoken
        else:
            yield (
                "a list",
                reply.spoken[re.search(r"(Nyx|MC), (pick|choose|one|two)", reply.spoken).start() :],
            )
            yield "a roll with its first list", reply.spoken


def main():
    config, seconds = Config(), {}
    voice = Synthesiser(config.voice, print)
    voice.start()
    with tempfile.TemporaryDirectory() as folder, Table.open(Path(folder, "game.db"), config) as table:
        table.say("keep the sample coterie")
        for manner in ("be brief", "tell me everything"):
            table.say(manner)
            for kind, spoken in answers(table):
                clip = voice.recite(spoken, config.voice.rate, table.pronunciations())
                seconds.setdefault(kind, {}).setdefault(manner, []).append(len(clip.at(RATE)) / RATE)
    voice.close()
    print("| answer | count | median, s | longest, s | median with everything, s |\n" + "| --- " * 5 + "|")
    for kind, timed in seconds.items():
        short, everything = timed.values()
        middle, baseline = statistics.median(short), statistics.median(everything)
        print(f"| {kind} | {len(short)} | {middle:.1f} | {max(short):.1f} | {baseline:.1f} |")


if __name__ == "__main__":
    main()
