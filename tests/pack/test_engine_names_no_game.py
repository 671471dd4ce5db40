"""The game is in its pack. Only what reads the first release's files may name it."""

import re
from pathlib import Path

import pytest

import assistant
from assistant.library import load_library
from assistant.pack.switches import Rules

ROOT = Path(assistant.__file__).parent


def forbidden():
    pack = load_library("coterie", Rules()).pack
    moves = [move.name for key, move in pack.moves.items() if key != pack.initiative]
    cast = [name for each in pack.characters for name in (each["name"], *each.get("aliases", ()))]
    resonances = pack.scores["resonances"]
    words = [pack.tracks["hunger"].name, resonances.slot, *resonances.names, *cast]
    words += [name for name in moves if " " in name]
    anyhow = "|".join(re.sub(" ", "[ _-]?", word) for word in words)
    # A move of one word is also plain English, as in a feed of sound: it is the move by its capital.
    short = [name for name in moves if " " not in name]
    marked = "|".join(
        rf"{name}\b|[\"'`]{name.lower()}[\"'`]|\b(?:I|[A-Z]\w+) {name.lower()}s?[,\"]" for name in short
    )
    return re.compile(rf"(?<![A-Za-z])(?:(?i:{anyhow})s?(?![a-z])|{marked})")


@pytest.mark.parametrize("line", ["HUNGER_MAX", "# stay chill", "slip_away", '== "feed"', "Hunt.", "Nyx's"])
def test_the_pattern_finds(line):
    assert forbidden().search(line)


def test_nothing_in_the_program_names_the_game():
    pattern = forbidden()
    found = [
        f"{path.relative_to(ROOT)}:{number}: {line.strip()}"
        for path in ROOT.rglob("*")
        if path.suffix in (".py", ".js", ".css", ".html") and "first_release" not in path.parts
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        if pattern.search(line)
    ]
    assert not found, "\n".join(found)
