"""The game is in its pack. Only what reads the first release's files may name it."""

import re
from pathlib import Path

import pytest
import yaml

import assistant
from assistant.library import load_library
from assistant.pack.switches import Rules
from assistant.shipped import shipped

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


def words_of(value):
    """All that a grammar says, but for its examples, which are played with the first pack."""
    if isinstance(value, dict):
        value = [each for each in value.items() if each[0] not in ("examples", "given", "example_name")]
    if isinstance(value, list | tuple):
        return [word for each in value for word in words_of(each)]
    return [str(value)]


def test_no_common_grammar_names_the_game():
    pattern, paths = forbidden(), list(shipped("grammars").rglob("*.yaml"))
    said = {path.name: words_of(yaml.safe_load(path.read_text(encoding="utf-8"))) for path in paths}
    assert "(wake up|start listening)" in said["voice.yaml"]
    assert [(name, word) for name, words in said.items() for word in words if pattern.search(word)] == []
