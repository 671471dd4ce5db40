"""`pack new`, on a small game of our own in each form that a game is published in."""

import json
import re

import pytest
import yaml
from click.testing import CliRunner

from assistant.campaign import books
from assistant.cli.main import cli
from assistant.newpack import write_pack
from tests.book.typeset import typeset
from tests.play.seats import lists

COSTS = ["You lose your lamp", "You are seen", "It takes all night"]
USES = ["Spot a trap", "Find a way out"]
TEXT = [
    "# Basic Moves",
    "Whenever you roll a miss, mark XP. Spend a point of Luck to change a roll that you made to a 12.",
    "When you <b>keep your head down until the patrol has gone by</b>, roll +Nerve. On a 10+, choose 1. "
    "On a 7–9, choose 2:",
    *(f"- {each}" for each in COSTS),
    "When you <b>case a joint</b>, roll+Eyes: on a 10+, hold 3; on a 7-9, hold 1. Spend your hold to:",
    *(f"- {each}" for each in USES),
    "# The Fixer",
    "Nerve +1, Eyes +2, Grace -1",
    "## Fixer Moves",
    "<b>Old Friend:</b> When you <b>call in a favour</b>, roll +Grace. On a 10+, take +1 forward.",
    "<b>Light Sleeper:</b> Nobody creeps up on you.",
]
KIT = {"name": "Kit", "stats": {"nerve": 2, "eyes": -1}}


def html_list(items):
    return "<ul>" + "".join(f"<li>{each}</li>" for each in items) + "</ul>"


def move(name, stat, description, results, **more):
    results = {key: {"value": value} for key, value in results.items()}
    rules = {"description": description, "rollType": stat, "moveResults": results, "moveType": "basic"}
    return {"_id": name.replace(" ", ""), "name": name, "type": "move", "system": rules | more}


RECORDS = [
    move(
        "Keep Your Head Down",
        "ner",
        "<p>When you <b>keep your head down</b>, roll+Nerve.</p>",
        {"strongHit": "<b>10+:</b>Choose 1.", "weakHit": "<p>Choose 2.</p>", "miss": "<p>Mark XP.</p>"},
        choices=html_list(COSTS),
    ),
    move(
        "Case a Joint",
        "eyes",
        f"<p>When you @UUID[Item.x]{{case a joint}}, look about. Spend hold to:</p>{html_list(USES)}",
        {"success": "<p>Hold 3.</p>", "partial": "<p>Hold 1.</p>"},
    ),
    move("Old Friend", "grace", "<p>When you call in a favour...</p>", {"success": "Take +1 forward."},
         moveType="playbook"),
    {
        "name": "The Fixer",
        "type": "playbook",
        "system": {
            "stats": {"ner": {"label": "Nerve", "value": 1}, "eyes": {"value": 2}, "grace": {"value": -1}},
            "choiceSets": [{"title": "Moves", "choices": [{"uuid": "Item.OldFriend", "granted": True}]}],
        },
    },
    {"name": "Watchman", "type": "npc", "data": {"attributes": {"harm": {"max": 4}, "armor": {"value": 1}}}},
]  # fmt: skip


def source(folder, form, records=RECORDS, text=TEXT):
    if form == "pdf":
        return typeset(folder / "night.pdf", text)
    if form == "md":
        (folder / "night.md").write_text(
            "\n\n".join(re.sub("</?b>", "**", e) for e in text), encoding="utf-8"
        )
        return folder / "night.md"
    (module := folder / "night" / "packs").mkdir(parents=True)
    if form == "db":
        (module / "moves.db").write_text("\n".join(map(json.dumps, records)))
    for number, record in enumerate(() if form == "db" else records):
        (module / f"{number}.{form}").write_text((json.dumps if form == "json" else yaml.safe_dump)(record))
    return module.parent


@pytest.fixture
def new(seat, tmp_path):
    def new(form, *characters, **parts):
        write_pack(tmp_path / "pack", [source(tmp_path, form, **parts)])
        return seat(characters, tmp_path / "pack")

    return new


@pytest.mark.parametrize("form", ["json", "yml", "db", "md", "pdf"])
def test_a_game_is_played_from_its_own_files(new, form):
    mc = new(form, KIT)
    reply = mc("Kit keeps her head down, rolled five")
    assert (reply.roll["total"], lists(reply)) == (7, [("player", 2, 3)])
    assert [each["text"].rstrip(".") for each in reply.choices[0]["options"]] == COSTS
    assert lists(mc("correction, rolled eight")) == [("player", 1, 3)]
    mc("correction, rolled two")
    assert mc["Kit"].xp == 1
    assert "Find a way out" in mc("Kit cases the joint, rolled eleven", "Kit spends a hold on two").text
    assert [hold.amount for hold in mc["Kit"].holds] == [2]
    mc.refused("Kit uses Old Friend", "has learnt")
    assert mc("add a Fixer called Lou").status == "done"
    mc("Lou learns Old Friend")
    assert mc("Lou uses Old Friend, rolled eleven").roll["total"] == 10
    assert [bonus.amount for bonus in mc["Lou"].bonuses] == [1]


def test_the_voice_says_what_a_tier_gives(new):
    climb = move("Climb", "nerve", "When you climb, roll+Nerve.", {"partial": "You cling to the gutter."})
    mc = new("json", {"name": "Kit"}, records=[climb])
    assert "cling to the gutter" in mc("Kit climbs, rolled eight").spoken


def test_a_modules_monsters_are_foes(new):
    mc = new("json", KIT)
    mc("add two watchmen", "Watchman 2 takes three harm")
    assert (mc["Watchman 2"].harm, mc["Watchman 2"].harm_boxes) == (2, 4)


def test_luck_is_read_and_turns_a_roll_into_a_twelve(new):
    mc = new("md", KIT | {"luck": 1})
    reply = mc("Kit keeps her head down, rolled two", "Kit spends a point of Luck")
    assert (reply.roll["total"], mc["Kit"].luck, mc["Kit"].xp) == (12, 0, 0)
    mc("Kit cases the joint")
    mc.refused("Kit spends Luck", "too little Luck")


def test_the_command_reports_and_the_pack_has_no_mistakes(run, tmp_path):
    told = run("pack", "new", "out", str(source(tmp_path, "md"))).stdout
    assert "Stats: Nerve, Eyes and Grace." in told
    assert "Case a Joint: roll Eyes; 10 or more: Hold 3, for 2 uses" in told
    assert CliRunner().invoke(cli, ["pack", "check", str(tmp_path / "out")]).exit_code == 0


def test_a_games_text_stays_text(new):
    odd = "{name.__class__} }{ \x1b[2J <script>x()</script> (a|b) [c]"
    record = move("Wriggle (a|b) {free}", "nerve", f"When you wriggle {odd}, roll.", {"success": odd})
    mc = new("json", {"name": "Kit"}, records=[record])
    told = mc("Kit rolls Wriggle a b free, rolled twelve").text
    assert "{name.__class__} }{" in told
    assert "\x1b" not in told


@pytest.mark.parametrize("form", ["json", "pdf"])
def test_a_book_is_added_to_another_game(seat, tmp_path, form):
    records = [move("Old Friend", "CHA", "When you call.", {"success": "Hold 2."}, **{"class": "The Fixer"})]
    text = [line.replace("Grace", "Cha") for line in TEXT[-5:]]
    mc = seat([{"name": "Tam", "stats": {"cha": 2}}], "dungeon-world")
    books.add(mc.table.campaign, [source(tmp_path, form, records, text)], mc.config)
    assert mc("Tam learns Old Friend", "Tam uses Old Friend, rolled eight").roll["total"] == 10


def database(folder):
    (folder / "module" / "moves").mkdir(parents=True)
    (folder / "module" / "moves" / "000005.ldb").write_bytes(b"\0\1")
    return folder / "module"


def other_dice(folder):
    module = source(folder, "json")
    (module / "sheet-config.mjs").write_text('game.pbta.sheetConfig = {\n  rollFormula: "2d10",\n}')
    return module


D10 = ["Roll 2d10 + Will for each move.", "When you <b>resist</b>, roll +Will. 15+: you do. 10-14: barely."]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (database, "binary database"),
        (other_dice, "rolls 2d10"),
        (lambda folder: source(folder, "md", text=D10), "rolls 2d10"),
        (lambda folder: source(folder, "md", text=["# Soup", "Boil it."]), "no move that rolls 2d6"),
        (lambda folder: typeset(folder / "scan.pdf", ["1"], footed=False), "is a scan"),
        (lambda folder: folder / "lost.pdf", "There is no file"),
    ],
)
def test_bad_input_gets_one_line_and_nothing_is_written(run, tmp_path, make, cause):
    path = make(tmp_path)
    before = set(tmp_path.rglob("*"))
    result = run("pack", "new", "out", str(path))
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
    assert cause in result.stderr
    assert set(tmp_path.rglob("*")) == before


def test_a_folder_that_exists_is_left_alone(run, tmp_path):
    (tmp_path / "out").mkdir()
    assert "already exists" in run("pack", "new", "out", str(source(tmp_path, "md"))).stderr
    assert not list((tmp_path / "out").iterdir())


def test_each_playbook_has_its_own_move_of_one_name(new):
    records = [
        move("Pull Strings", stat, f"When you pull strings, roll+{stat}.", {"success": "Yes."}, playbook=book)
        for book, stat in (("Fixer", "Nerve"), ("Heir", "Eyes"))
    ]
    mc = new("json", KIT, KIT | {"name": "Lou"}, records=records)
    mc("Kit learns Pull Strings", "Lou learns Heir Pull Strings")
    assert [mc(f"{name} pulls strings").roll["modifier"] for name in ("Kit", "Lou")] == [2, -1]


def test_a_number_that_is_not_on_the_sheet_is_asked_for(new):
    haggle = move("Haggle", "prompt", "When you haggle, roll + the favours owed.", {"success": "Yes."})
    mc = new("json", KIT, records=[*RECORDS[:2], haggle])
    assert mc("Kit haggles, rolled six", "two").roll["total"] == 8
    assert mc("new scene", "Kit haggles with minus one, rolled six").roll["total"] == 5


def test_one_field_of_a_module_may_hold_other_tiers(new):
    results = {
        "success": f"<p>On a 10+ choose an extra:</p>{html_list(COSTS)}<p>ADVANCED: On a 12+ they flee.</p>",
        "partial": "<p><b>On a 7+</b>, the door holds.</p>",
    }
    mc = new("json", {"name": "Kit"}, records=[move("Brace", "nerve", "When you brace.", results)])
    reply = mc("Kit braces, rolled ten")
    assert lists(reply) == [("player", 1, 3)]
    assert re.findall("(?i)door holds|advanced|flee", reply.text) == ["door holds"]


def test_a_folders_placeholder_is_no_move(tmp_path):
    records = [*RECORDS[:2], move("#[CF_tempEntity]", "", "", {})]
    assert "2 moves for everyone:" in write_pack(tmp_path / "pack", [source(tmp_path, "db", records)])


def test_a_move_that_helps_changes_the_other_roll(new):
    results = {"success": "They get +1 or -2 on their roll.", "partial": "You also draw fire."}
    back = move("Back Up", "eyes", "When you help or hinder someone, roll+Eyes.", results)
    mc = new("json", KIT, {"name": "Lou"}, records=[*RECORDS[:2], back])
    for line, total in (("Lou helps Kit, rolled seven", 10), ("Lou hinders Kit, rolled ten", 7)):
        assert f"= {total}" in mc("new scene", "Kit keeps her head down, rolled seven", line).text


def test_a_modules_numbers_and_names_are_read_however_they_are_written(seat, tmp_path):
    records = [
        move(name, "nerve", "When you try.", {"success": "Yes."}, rollMod=bonus)
        for name, bonus in (("<b>Duck</b> &amp; Run", 1.0), ("Leap", "1d4"))
    ]
    report = write_pack(tmp_path / "pack", [source(tmp_path, "json", records)])
    assert 'Left out: "1d4", which Leap adds to its roll.' in report
    assert seat([{"name": "Kit"}], tmp_path / "pack")("Kit rolls Duck and Run").roll["modifier"] == 1
