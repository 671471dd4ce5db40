"""Exports as play makes them, and as people edit them."""

import json
from functools import reduce
from operator import getitem

import pytest

from assistant import AssistantError, Table
from assistant.campaign.exports import Export
from assistant.campaign.transfer import export, import_file
from tests.night import script


def test_every_moment_of_a_night_can_be_imported(path):
    with Table.open(path, seed=1) as table:
        for line in script():
            table.say(line.said)
            saved = Export.model_validate_json(export(table.campaign))
            assert (saved.rolls, saved.lists) == (table.game.rolls, table.game.lists), line.said


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    with Table.open(tmp_path_factory.mktemp("played") / "played.db") as table:
        table.say("Marta feeds, choleric, rolled four and three")
        return export(table.campaign)


EDITS = [
    (("log", 0, "data", "about"), 5, r"log\[1\].data.about: should be a list"),
    (("log", 0, "data", "about"), [], "about: should have at least 1"),
    (("log", 0, "data", "replaces"), [[1]], "replaces.*whole number"),
    (("log", 0, "data", "first"), "1", "first: should be a whole number"),
    (("log", 0, "data", "told"), None, "told: should be a valid string"),
    (("log", 0, "data", "slots"), "feed", "slots: should be a table"),
    (("log", 0, "data", "slots"), {"thrown": {}}, "no character"),
    (("rolls", 0, "dice", "faces"), [4, 9], r"rolls\[1\]: .*faces from 1 to 6"),
    (("rolls", 0, "dice", "faces"), [4], "two or three faces"),
    (("rolls", 0, "dice", "kept"), [5, 2], "two of its faces"),
    (("rolls", 0, "dice", "sum"), 8, "add up to its sum"),
    (("rolls", 0, "call", "plus"), 10**30, "rolls: holds a number over the limit"),
    (("roll_serial",), 0, "each roll needs an id of its own"),
    (("lists", 1, "id"), 10**6, "each list needs an id of its own"),
]


@pytest.mark.parametrize(("place", "value", "cause"), EDITS, ids=[cause for *_, cause in EDITS])
def test_an_edit_that_would_break_play_is_refused_with_its_place(
    campaign, tmp_path, exported, place, value, cause
):
    document = json.loads(exported)
    reduce(getitem, place[:-1], document)[place[-1]] = value
    (tmp_path / "edited.json").write_text(json.dumps(document))
    with pytest.raises(AssistantError, match=f"edited.json: .*{cause}"):
        import_file(campaign, tmp_path / "edited.json")
    assert campaign.revision == 0


def test_escapes_in_a_rolls_workings_stay_off_the_terminal(path, tmp_path, exported):
    document = json.loads(exported)
    document["rolls"][0]["parts"][0]["label"] = "\x1b[2Jluck\ud800"
    (tmp_path / "edited.json").write_text(json.dumps(document))
    with Table.open(path) as table:
        import_file(table.campaign, tmp_path / "edited.json")
        assert table.last_roll()["arithmetic"] == "Dice 4 and 3, +2 luck = 9."
