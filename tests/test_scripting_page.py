"""The examples in docs/scripting.md work."""

import re
from pathlib import Path

import pytest

from assistant.campaign import Campaign
from assistant.campaign.transfer import import_file

PAGE = (Path(__file__).parent.parent / "docs/scripting.md").read_text("utf-8")


def example(language):
    return re.search(f"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


@pytest.mark.parametrize("language", ["toml", "csv"])
def test_the_character_files_import(language, tmp_path):
    (tmp_path / "marta").write_text(example(language), "utf-8")
    with Campaign.open(tmp_path / "a.db") as campaign:
        assert import_file(campaign, tmp_path / "marta").warnings == ()
        [marta] = campaign.game.characters
    assert (marta.hunger, marta.resonances.choleric, marta.resources[0]) == (3, 2, "burner phone")


def test_the_python_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(example("python"), names)
    assert names["reply"].roll["tier"] == "partial"
