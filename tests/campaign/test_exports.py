"""Exports as play makes them, and as people edit them."""

import json
import tracemalloc
from functools import reduce
from operator import getitem
from pathlib import Path
from random import Random

import pytest

from assistant import AssistantError, Table
from assistant.campaign.transfer import export, import_file
from tests.night import script

BUSY = [
    "keep the sample coterie",
    "add a foe called Conrad",
    "Marta owes Conrad a debt",
    "start a clock called Dawn",
    "start a fight",
    "Nyx discerns vibes, in secret, rolled ten",
    "Siobhan charms, rolled ten",
    "Dmitri dirties his claws, rolled seven",
    "pick two",
    "pick one",
    "Marta feeds, choleric, rolled four and three",
    "Ezekiel helps Marta, rolled eight",
    "we roll our own dice",
    "the coterie tidies the haven",
    "Marta rolled nine",
]
LATER = [
    "Dmitri rolled six",
    "reroll for Marta, rolled three",
    "next turn",
    "what's pending",
    "cancel",
    "two harm",
]
LATER += [
    "pick one",
    "Nyx asks question one",
    "Siobhan follows up with Nyx",
    "why that total",
    "recap",
    "new night",
]


def through(campaign, text, file):
    file.write_text(text)
    import_file(campaign, file)
    return export(campaign)


@pytest.fixture(scope="module")
def busy(tmp_path_factory):
    """With a fight, a group's move half rolled, a secret, an offer, lists, owed Harm and a helped roll."""
    with Table.open(tmp_path_factory.mktemp("busy") / "busy.db", seed=1) as table:
        assert [line for line in BUSY if not table.say(line).recorded] == []
        text = export(table.campaign)
        assert all(
            map(json.loads(text).get, ("fight", "gathering", "veiled", "offers", "questions", "trail"))
        )
        return text, [table.say(line).text for line in LATER[:-2]]


def test_an_export_comes_back_the_same_and_plays_on_the_same(path, tmp_path, busy):
    text, replies = busy
    with Table.open(path, seed=1) as table:
        assert through(table.campaign, text, tmp_path / "busy.json") == text
        assert [table.say(line).text for line in LATER[:-2]] == replies


def test_moments_all_through_a_night_come_back_the_same(campaign, tmp_path):
    with Table.open(tmp_path / "night.db", seed=1) as table:
        for number, line in enumerate(script()):
            if table.say(line.said).recorded and number % 4 == 0:
                game = json.loads(export(table.campaign)) | {"log": []}
                assert json.loads(through(campaign, json.dumps(game), tmp_path / "now.json")) == game, (
                    line.said
                )


def places(part, place=()):
    for key, item in part.items() if isinstance(part, dict) else enumerate(part):
        yield (*place, key)
        if isinstance(item, dict | list):
            yield from places(item, (*place, key))


def edits(text, count, seed):
    """Exports with one value changed, in each of their parts alike."""
    chance, found = Random(seed), {}
    for place in places(json.loads(text)):
        found.setdefault(tuple(key for key in place if isinstance(key, str))[:3], []).append(place)
    for _ in range(count):
        place, document = chance.choice(chance.choice(list(found.values()))), json.loads(text)
        holder = reduce(getitem, place[:-1], document)
        alike = {int: [0, -1, 7, 10**9, 10**30], str: ["", "nobody", "Conrad", "{x}"], bool: [True, False]}
        holder[place[-1]] = chance.choice([None, [], *alike.get(type(holder[place[-1]]), [{}]) * 3])
        yield place, holder[place[-1]], json.dumps(document)


@pytest.mark.parametrize("number", [1, 2])
def test_any_edit_is_refused_by_name_or_can_be_played_on(path, tmp_path, busy, monkeypatch, number):
    monkeypatch.setenv("MC_ASSISTANT_DEBUG", "1")  # so that an unforeseen fault is raised
    text = (
        busy[0] if number == 2 else (Path(__file__).with_name("first-release") / "mid-scene.json").read_text()
    )
    outcomes = set()
    with Table.open(path, seed=1) as table:
        for _, _, edited in edits(text, 25, number):
            try:
                through(table.campaign, edited, tmp_path / "edited.json")
            except AssistantError as refusal:
                outcomes.add("edited.json" in str(refusal) and "refused")
                continue
            outcomes |= {table.say(line) and "played" for line in LATER}
    assert outcomes == {"refused", "played"}


def test_a_correction_does_not_wipe_out_an_edit(path, tmp_path, busy):
    document = json.loads(busy[0])
    document["clocks"][0]["filled"] = 3
    with Table.open(path) as table:
        through(table.campaign, json.dumps(document), tmp_path / "edited.json")
        assert table.say("reroll for Marta, rolled three").status == "refused"
        assert table.game.clocks[0].filled == 3


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    with Table.open(tmp_path_factory.mktemp("played") / "played.db") as table:
        table.say("Marta feeds, choleric, rolled four and three")
        return export(table.campaign)


EDITS = [
    (("log", 0, "data", "about"), 5, r"log\[1\].data.about: should be a list"),
    (("log", 0, "data", "about"), [], "about: should have at least 1"),
    (("log", 0, "data", "replaces"), [[1]], "replaces.*whole number"),
    (("log", 0, "data", "renamed"), [["Marta"]], "renamed.*missing"),
    (("log", 0, "data", "moved"), [["Marta", "hunger", []]], "moved.*whole number"),
    (("log", 0, "data", "first"), "1", "first: should be a whole number"),
    (("log", 0, "data", "told"), None, "told: should be a valid string"),
    (("log", 0, "data", "slots"), "feed", "slots: should be a table"),
    (("rolls", 0, "scores", "resonance"), "cholric", r'rolls\[1\].scores.resonance: .*mean "choleric"'),
    (("lists", 0, "call", "character"), "Olga", "Olga, who has no sheet"),
    (("rolls", 0, "dice", "faces"), [4, 9], r"rolls\[1\]: .*faces from 1 to 6"),
    (("rolls", 0, "dice", "faces"), [4], "two or three faces"),
    (("rolls", 0, "dice", "kept"), [5, 2], "two of its faces"),
    (("rolls", 0, "dice", "sum"), 8, "add up to its sum"),
    (("rolls", 0, "call", "plus"), 10**30, r"rolls\[1\].call.plus: should be less"),
    (("serial",), 0, "each roll needs an id of its own"),
    (("lists", 1, "id"), 10**9, "each list needs an id of its own"),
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
    document["rolls"][0]["terms"][0]["label"] = "\x1b[2Jluck\ud800"
    (tmp_path / "edited.json").write_text(json.dumps(document))
    with Table.open(path) as table:
        import_file(table.campaign, tmp_path / "edited.json")
        assert table.last_roll()["arithmetic"] == "Dice 4 and 3, +2 luck = 9."


@pytest.mark.parametrize("indent", [None, 2])
def test_a_long_export_comes_in_whole(campaign, tmp_path, exported, indent):
    document = json.loads(exported)
    document["log"] = [document["log"][0] | {"id": n + 1, "text": "x] " * 700} for n in range(1500)]
    (tmp_path / "long.json").write_text(json.dumps(document, indent=indent))
    assert (tmp_path / "long.json").stat().st_size > 3 * 2**20
    import_file(campaign, tmp_path / "long.json")
    assert json.loads(export(campaign)) == document


ENTRY = '{"id": 1, "time": 0, "night": 1, "scene": 1}'


@pytest.mark.parametrize(
    ("start", "filler", "cause"),
    [
        ('"log": [', "[],", r"log\[1\]: should be a table"),
        ('"log": [', "{},", r"log\[1\]: id: this is missing"),
        ('"log": [', f"{ENTRY},", r"log\[2\]: each id must be higher"),
        (f'"log": [{ENTRY},\n[', "[],", r"log\[2\], from line 2, is not valid JSON, or is over the limit"),
        ('"rolls": [', "[],", "4 MB outside its log"),
        ('"log": [], "rolls": [', "[],", "4 MB outside its log"),
    ],
)
def test_a_long_export_of_junk_is_refused_before_it_is_built(campaign, tmp_path, start, filler, cause):
    size = 30 * 2**20
    (tmp_path / "junk.json").write_text(f'{{"format": 1, {start}{filler * (size // len(filler))}[]]}}')
    tracemalloc.start()
    try:
        with pytest.raises(AssistantError, match=cause):
            import_file(campaign, tmp_path / "junk.json")
        assert tracemalloc.get_traced_memory()[1] < 5 * size  # Built, it would take over twenty times.
    finally:
        tracemalloc.stop()
