"""A played night, saved by the first release. Later ones must open it: never regenerate these files."""

import json
import shutil
from pathlib import Path

import pytest

from assistant import Table
from assistant.campaign.transfer import export, import_file
from tests.campaign.steps import redo, undo

SAVED = Path(__file__).with_name("format-1")
EXPORTED = json.loads((SAVED / "export.json").read_text())


def like(value, old):
    """`value` less the keys that later releases have added."""
    if isinstance(old, dict):
        return {key: like(value[key], old[key]) for key in old if key != "format"}
    if isinstance(old, list):
        return [like(new, each) for new, each in zip(value, old, strict=True)]
    return value


@pytest.fixture
def saved(path):
    with Table.open(shutil.copy(SAVED / "campaign.db", path)) as table:
        yield table


@pytest.fixture
def imported(path):
    with Table.open(path) as table:
        import_file(table.campaign, SAVED / "export.json")
        yield table


@pytest.mark.parametrize("source", ["saved", "imported"])
def test_it_opens_whole_and_play_goes_on(request, source):
    table = request.getfixturevalue(source)
    assert like(json.loads(export(table.campaign)), EXPORTED) == like(EXPORTED, EXPORTED)
    assert table.say("pick three").slots["numbers"] == [3]
    assert table.say("Nyx asks question two").recorded
    assert table.say("tick Dawn").recorded
    assert table.game.clocks[-1].filled == 2


def test_its_whole_history_can_be_undone_and_redone(saved):
    latest = saved.game
    assert redo(saved.campaign).heard == "Nyx marks a stain"
    undone = len(list(iter(lambda: undo(saved.campaign), None)))
    assert (undone, saved.game.characters) == (len(EXPORTED["log"]) + 1, ())
    for _ in EXPORTED["log"]:
        redo(saved.campaign)
    assert saved.game == latest
