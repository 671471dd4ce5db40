"""The examples in docs/reference/scripting.md work."""

import re
from pathlib import Path

import pytest

from assistant.campaign import Campaign
from assistant.campaign.transfer import import_file
from tests.campaign.steps import sheets

PAGE = (Path(__file__).parent.parent / "docs/reference/scripting.md").read_text("utf-8")


def example(language, number=0):
    return re.findall(f"```{language}\n(.*?)```", PAGE, re.DOTALL)[number]


@pytest.mark.parametrize("language", ["toml", "csv"])
def test_the_character_files_import(language, tmp_path):
    (tmp_path / "marta").write_text(example(language), "utf-8")
    with Campaign.open(tmp_path / "a.db") as campaign:
        assert import_file(campaign, tmp_path / "marta").warnings == ()
        [marta] = sheets(campaign)
    assert (marta["hunger"], marta["resonances"]["choleric"], marta["resources"][0]) == (3, 2, "burner phone")


def test_the_chronicle_file_imports(tmp_path):
    (tmp_path / "chronicle").write_text(example("toml", 1), "utf-8")
    with Campaign.open(tmp_path / "a.db") as campaign:
        import_file(campaign, tmp_path / "chronicle")
        assert [(debt.character, debt.target) for debt in campaign.game.links] == [("Marta", "Conrad")]


def test_the_python_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(example("python"), names)
    assert names["reply"].roll["tier"] == "partial"
