"""Export, then import, gives the same game."""

import tempfile
from dataclasses import replace
from pathlib import Path

from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.play.seats import Seat
from tests.play.test_properties import COMMANDS, EXAMPLES

OTHERS = [
    "rename Marta to Olga",
    "add a character called Lucian",
    "done",
    "undo",
    "we roll our own dice",
    "rolled nine",
    "add a foe called Conrad with one armour",
    "Conrad takes two harm",
    "reveal Conrad",
    "confirm remove Nyx",
    "note that Conrad lies",
    "forget the note about Conrad",
    "start a clock called Dawn",
    "tick Dawn",
    "Nyx takes two harm in secret",
    "set Nyx's blood potency to three",
    "Marta and Nyx stay chill",
    "new night",
]
SAMPLES = COMMANDS.map(
    lambda line: line.replace("Ada", "Marta").replace("Bram", "Dmitri").replace("Corvin", "Nyx")
)
# What shows a difference that no export does. Each gives its dice, or needs none.
PROBES = [
    "correction, sanguine",
    "reroll, rolled five and six",
    "what's pending",
    "pick one",
    "recap",
    "new scene",
]


@settings(max_examples=25)
@given(
    st.lists(SAMPLES | st.sampled_from(OTHERS) | st.sampled_from(EXAMPLES), min_size=4, max_size=16),
    st.sampled_from([{}, {"modifier": "both", "advanced": "always"}]),
)
@example(["Nyx takes two harm"], {})
@example(["Marta hunts"], {})
@example(["Marta feeds, choleric, rolled eight", "rename Marta to Olga"], {})
def test_export_then_import_is_the_same_game(lines, rulings):
    with tempfile.TemporaryDirectory() as folder:
        here, there = Seat(Path(folder, "here.db"), (), **rulings), Seat(Path(folder, "there.db"), ())
        with here.table, there.table:
            for line in lines:
                here.table.say(line)
            there.load(whole := here.export())
            assert there.export() == whole
        here.restart()
        there.restart()
        with here.table, there.table:
            for line in PROBES:
                # An export leaves out which hints the voice has given.
                replies = (replace(each.table.say(line), spoken="") for each in (here, there))
                assert next(replies) == next(replies)
            assert there.export()["characters"] == here.export()["characters"]
