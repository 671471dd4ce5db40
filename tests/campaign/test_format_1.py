"""Campaigns that the first release saved. Later ones must open it: never regenerate these files."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from assistant import AssistantError, Table
from assistant.campaign import Campaign, schema
from assistant.campaign.backup_folder import BackupFolder
from assistant.campaign.restoring import restore
from assistant.campaign.transfer import export, import_file
from assistant.web import access
from tests.campaign.steps import like, redo, undo

SAVED = Path(__file__).with_name("format-1")
MORE = Path(__file__).with_name("first-release")
EXPORTED = json.loads((SAVED / "export.json").read_text())


def promised(exported):
    """The keys of format 1 that every export keeps."""
    parts = {"rolls": ("call", "dice"), "lists": ("call", "name", "chooser", "pick", "picked")}
    whole = {key: exported[key] for key in ("characters", "night", "scene", "clocks", "log")}
    return whole | {
        part: [{key: e[key] for key in keys} for e in exported[part]] for part, keys in parts.items()
    }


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
    assert like(json.loads(export(table.campaign)), promised(EXPORTED)) == promised(EXPORTED)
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


def test_the_old_file_is_kept_and_can_be_restored(saved, path):
    saved.say("new night")
    [kept] = BackupFolder(path).path.glob("format-1-*.db")
    assert kept.read_bytes() == (SAVED / "campaign.db").read_bytes()
    restore(BackupFolder(path), kept)
    assert like(json.loads(export(saved.campaign)), promised(EXPORTED)) == promised(EXPORTED)
    saved.campaign.check()


def test_a_release_that_knows_only_format_1_refuses_the_upgraded_file(saved, path, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:1])
    with pytest.raises(AssistantError, match=r"newer MC Assistant \(format 3\)"):
        Campaign.open(path)


def test_an_upgrade_rewrites_no_more_than_the_games_next_to_this_one(path):
    def others(file):
        with closing(sqlite3.connect(f"file:{file}?mode=ro", uri=True)) as db:
            return set(db.execute("SELECT step, other FROM entries"))

    Campaign.open(shutil.copy(MORE / "mid-scene.db", path)).close()
    assert len(others(MORE / "mid-scene.db") - others(path)) == 1


@pytest.fixture
def opened(path):
    """Esteban fed a scene ago, and has an offer. Delphine and Corvin rolled in secret. Bram owes Harm.
    Ada has fed, with both lists open, and marked XP since. Esteban's real dice are awaited.
    """
    with Table.open(shutil.copy(MORE / "mid-scene.db", path), seed=1) as table:
        yield table


@pytest.fixture(params=["file", "export", "exported again"])
def mid_scene(request, opened, tmp_path):
    if request.param == "file":
        opened.say("cancel")
    elif request.param == "export":
        import_file(opened.campaign, MORE / "mid-scene.json")
    else:
        (tmp_path / "again.json").write_text(export(opened.campaign))
        import_file(opened.campaign, tmp_path / "again.json")
        opened.say("cancel")
    return opened


def test_what_was_open_is_still_open(mid_scene):
    table = mid_scene
    assert [(each["character"], each["chooser"]) for each in table.lists()] == [
        ("Ada", "player"),
        ("Ada", "mc"),
    ]
    assert table.question() == "MC, how much Harm does Bram take?"
    for line in ("two harm", "Esteban follows up with Bram", "Corvin asks question one"):
        assert table.say(line).recorded, line
    bram = table.sheet("Bram")
    assert (bram["harm"]["superficial"], bram["harm_boxes"], len(bram["bonuses"])) == (2, 9, 1)
    assert [hold.amount for hold in table.game.sheet("Corvin").holds] == [2]
    assert [table.sheet(name)["fed"] for name in ("Ada", "Bram", "Esteban")] == [True, False, True]


def test_secrets_stay_secret(mid_scene):
    assert not mid_scene.sheet("Corvin", seat="Corvin")["holds"]
    assert "fear" not in mid_scene.say("status of Delphine").spoken
    assert "fear" not in mid_scene.say("new scene").spoken


def test_a_full_track_is_active_and_six_boxes_follow_blood_potency(mid_scene):
    assert (mid_scene.sheet("Corvin")["state"], mid_scene.sheet("Corvin")["harm_boxes"]) == ("active", 6)
    for name in ("Corvin", "Bram"):
        mid_scene.say(f"set {name}'s blood potency to three")
    assert [mid_scene.sheet(name)["harm_boxes"] for name in ("Corvin", "Bram")] == [12, 9]


def test_its_rolls_can_be_corrected_helped_and_rerolled(mid_scene):
    table = mid_scene
    assert table.say("correction, sanguine").roll["total"] == 6
    ada = table.sheet("Ada")  # A savage feeding: from 3, two less and one more.
    assert (ada["hunger"], ada["stains"], ada["xp"], ada["surges"]["choleric"]) == (2, 1, 1, 0)
    table.say("Delphine helps Ada, rolled eight")
    assert (table.game.latest_roll("Ada").tier, table.sheet("Ada")["stains"]) == ("partial", 0)
    assert table.say("reroll for Bram, rolled ten").roll["tier"] == "full"
    assert (table.question(), table.game.clocks[0].filled) == (None, 1)
    assert [offer.character for offer in table.game.offers] == ["Esteban"]  # Bram's went with his pick.


def test_a_roll_that_cannot_be_played_again_is_refused_and_no_other_is_changed(path, tmp_path):
    document = json.loads((MORE / "mid-scene.json").read_text())
    document["characters"][0]["hunger"] = 5
    (tmp_path / "edited.json").write_text(json.dumps(document))
    with Table.open(path) as table:
        import_file(table.campaign, tmp_path / "edited.json")
        reply = table.say("reroll, rolled ten")
        assert (reply.status, "too far back" in reply.text) == ("refused", True)


def test_the_dice_that_were_awaited_finish_their_roll(opened):
    assert opened.question().startswith("Esteban, Slip Away")
    assert opened.say("four and six").roll["character"] == "Esteban"
    opened.say("undo")
    assert opened.game.latest_roll("Esteban").call.move == "influence"


def test_undo_takes_back_the_question_and_then_the_rest(opened):
    latest = opened.game
    assert opened.say("undo").text.startswith("Cancelled")
    assert opened.game.dice == "table"
    undone = 1 + len(list(iter(lambda: undo(opened.campaign), None)))
    assert not opened.game.sheets
    for _ in range(undone):
        redo(opened.campaign)
    assert opened.game == latest
    opened.campaign.check()


def test_links_and_seats_are_kept(opened):
    kept = access.read(opened.campaign)
    assert (kept.role_of("the-mcs-link"), kept.role_of("the-players-link")) == ("mc", "player")
    assert list(kept.seats) == ["phone"]


@pytest.mark.parametrize(
    ("line", "hunger", "harm"),
    [("correction, rolled six", 1, 0), ("redo", 2, 1), ("charm, rolled ten", 2, 0)],
)
def test_the_last_check_a_question_and_redo_outlast_the_upgrade(path, line, hunger, harm):
    """Marta hunted; Nyx failed a Hunger Check, took Harm that was undone, and is asked how they Influence."""
    with Table.open(shutil.copy(MORE / "after-a-check.db", path)) as table:
        hunt = table.game.latest_roll("Marta").dice
        assert table.question().startswith("How does Nyx Influence")
        assert table.say(line).recorded
        assert (table.sheet("Nyx")["hunger"], table.sheet("Nyx")["harm"]["superficial"]) == (hunger, harm)
        assert table.game.latest_roll("Marta").dice == hunt
        assert table.game.sheet("Dmitri").sample
