"""A busy scene in format 2. Later releases must open it: never regenerate these files."""

import json
import shutil
from pathlib import Path

import pytest

from assistant import Table
from assistant.campaign.transfer import export, import_file
from tests.campaign.steps import like, undo

SAVED = Path(__file__).with_name("format-2")
KEPT = ("characters", "npcs", "debts", "coterie", "notes", "night", "scene", "clocks", "log")


@pytest.mark.parametrize("imported", [False, True])
def test_it_opens_whole_and_play_goes_on(path, imported):
    old = {
        key: value for key, value in json.loads((SAVED / "export.json").read_text()).items() if key in KEPT
    }
    with Table.open(path if imported else shutil.copy(SAVED / "campaign.db", path)) as table:
        if imported:
            import_file(table.campaign, SAVED / "export.json")
        assert like(json.loads(export(table.campaign)), old) == old
        assert table.say("Dmitri rolled six").roll["character"] == "Dmitri"
        for line in ("next turn", "Nyx asks question one", "Siobhan follows up with Nyx"):
            assert table.say(line).recorded, line
        list(iter(lambda: undo(table.campaign), None))
        assert not table.game.sheets
