"""docs/reference/packs.md: its snippets are played as they stand, and its reference is whole."""

import re
import shutil
from pathlib import Path
from typing import get_args

import pytest
import yaml
from click.testing import CliRunner
from pydantic import BaseModel

from assistant.cli.main import cli
from assistant.pack import Pack, checking, formulas
from assistant.pack.schema import MOMENTS
from assistant.shipped import shipped

MANUAL = (Path(__file__).parents[2] / "docs/reference/packs.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"(?s)```\w+\n# (\S+)\n(.*?)```", MANUAL))
MARTA = {"name": "Marta", "hunger": 2, "stats": {"shadow": 1}}


def test_a_game_from_nothing(seat, tmp_path):
    (folder := tmp_path / "salvage").mkdir()
    for name in (name for name in FILES if name.startswith("salvage/")):
        (tmp_path / name).write_text(FILES[name], encoding="utf-8")
    assert CliRunner().invoke(cli, ["pack", "check", str(folder)]).exit_code == 0
    mc = seat((), folder)
    mc("Kit pries it open, rolled five", "pick two", "Kit loses two Air", "undo", "status of Kit")
    assert mc["Kit"].air == 5
    assert "blacks out" in mc("Kit loses five Air").text
    mc("Kit swaps her tank")
    assert mc["Kit"].air == 6


@pytest.fixture(params=["house rules", "pack"])
def edited(request, seat, tmp_path):
    """Opens tables with one snippet, as house rules or at the end of a file of the pack."""

    def edited(name):
        if request.param == "house rules":
            (tmp_path / name).write_text(FILES[name], encoding="utf-8")
            return lambda *characters: seat(characters, house=str(tmp_path / name))
        folder = shutil.copytree(shipped("packs") / "coterie", tmp_path / "coterie")
        with (folder / "moves.toml").open("a", encoding="utf-8") as file:
            file.write(FILES[name])
        return lambda *characters: seat(characters, folder)

    return edited


def test_a_move_of_ones_own_that_costs_a_check(edited):
    table = edited("mist.toml")
    mc = table(MARTA, {"name": "Nyx"})
    mc.refused("Nyx becomes mist", "Marta's own")
    mc("we roll our own dice", "Marta becomes mist", "one")  # The check fails.
    assert mc("four and five").roll["tier"] == "full"
    assert (mc["Marta"].hunger, len(mc["Marta"].bonuses)) == (3, 1)
    mc("correction, rolled one and two")  # The check stands, and a miss adds its own Hunger.
    assert (mc["Marta"].hunger, len(mc["Marta"].bonuses)) == (4, 0)
    mc.refused("correction, Nyx", "Marta's own move")
    other = table()
    other.load(mc.export())
    assert other["Marta"].hunger == 4
    mc("correction, Slip Away, rolled seven")  # That has no check to pay.
    assert mc["Marta"].hunger == 2
    mc("undo")
    assert mc["Marta"].hunger == 4


def test_a_new_track(edited):
    table = edited("heat.toml")
    mc = table(MARTA | {"heat": 1})
    mc("Marta gains two Heat", "correction, three")
    assert "Heat 4" in mc("status of Marta").text
    mc("Marta gains nine Heat")
    assert mc["Marta"].heat == 6
    mc("undo")
    other = table()
    other.load(mc.export())
    assert other.export()["characters"][0]["heat"] == 4


def _keys(kind):
    if isinstance(kind, type) and not get_args(kind) and issubclass(kind, BaseModel):
        for name, field in kind.model_fields.items():
            yield field.alias or name
            if (kind, name) not in ((Pack, "page"), (Pack, "book")):  # They have pages of their own.
                yield from _keys(field.annotation)
    for inner in get_args(kind):
        yield from _keys(inner)


def test_the_reference_names_every_key_verb_name_and_list():
    words = (shipped("grammars") / "words.yaml").read_text(encoding="utf-8")
    lists = yaml.safe_load(re.search(r"(?s)# Filled by the pack's phrases.*?\n(.*?)  number:", words)[1])
    wanted = {*_keys(Pack), *checking.BUILT_IN, *formulas.FUNCTIONS, *MOMENTS, *lists} - {"edition"}
    assert wanted - set(re.findall(r"`(\w+)", MANUAL)) == set()
