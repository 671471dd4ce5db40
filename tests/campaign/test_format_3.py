"""A busy night in format 3, with books and house rules. Later releases must open it: never regenerate it."""

import json
import shutil
from pathlib import Path

import pytest

from assistant import Table
from assistant.campaign.transfer import export, import_file
from tests.campaign.steps import like, undo

SAVED = Path(__file__).with_name("format-3")
KEPT = ("characters", "npcs", "debts", "coterie", "notes", "night", "scene", "clocks", "log")
RULEBOOK = ("rulings", "books", "files")


@pytest.mark.parametrize("imported", [False, True])
def test_it_opens_whole_and_play_goes_on(path, imported):
    saved = json.loads((SAVED / "export.json").read_text())
    old = {key: saved[key] for key in (*KEPT, *RULEBOOK)}
    with Table.open(path if imported else shutil.copy(SAVED / "campaign.db", path)) as table:
        if imported:
            import_file(table.campaign, SAVED / "export.json")
        table.campaign.check()
        assert like(json.loads(export(table.campaign)), old) == old
        assert table.say("Dmitri rolled six").roll["character"] == "Dmitri"
        for line in ("next turn", "Nyx asks question one", "Marta gains one dread", "reveal Conrad"):
            assert table.say(line).recorded, line
        for line, answer in {
            "what does Undertow do": "Roll Blood",
            "what does a boathook do": "Harm 1",
            "what do we know about Soren": "42 pounds",
            "what are our lines and veils": "harm to children",
        }.items():
            assert answer in table.say(line).text
        list(iter(lambda: undo(table.campaign), None))
        assert not table.game.sheets and not table.campaign.rulebook.under("books/")
