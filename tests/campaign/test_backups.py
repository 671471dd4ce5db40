import os
import random
import shutil
import sqlite3
import time
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

from assistant import Table
from assistant.campaign import Campaign, schema
from assistant.campaign.backup_folder import BackupFolder
from assistant.campaign.backups import KEPT
from assistant.campaign.restoring import contents, restore
from assistant.errors import AssistantError
from tests.campaign.steps import add, advance, names, redo, sql, undo


def play_nights(path, *newcomers):
    for name in newcomers:
        with Campaign.open(path) as campaign:
            add(campaign, name)
        with Campaign.open(path) as campaign:
            advance(campaign, "night")


def test_each_night_is_backed_up_and_the_oldest_go(path):
    play_nights(path, *(f"Ghoul {number}" for number in range(KEPT + 3)))
    nights = [int(backup.stem.rsplit("-", 1)[1]) for backup in BackupFolder(path).newest_first()]
    assert nights == list(range(KEPT + 4, 4, -1))
    assert len(list(BackupFolder(path).path.iterdir())) == KEPT


def test_tonights_backup_is_refreshed_once_stale(path, monkeypatch):
    monkeypatch.setattr("assistant.campaign.backups.CHECKED_BYTES", 0)  # so that quitting makes no copy
    play_nights(path, "Marta")
    tonight = BackupFolder(path).newest_first()[0]
    os.utime(tonight, (time.time() - 3600,) * 2)
    with Campaign.open(path) as campaign:
        add(campaign, "Nyx")
    with Campaign.open(tonight) as backup:
        assert names(backup) == ["Marta", "Nyx"]


def test_quitting_backs_up_the_last_minutes_of_play(path):
    for name in ("Marta", "Nyx"):
        with Campaign.open(path) as campaign:
            add(campaign, name)
    with Campaign.open(BackupFolder(path).newest_first()[0]) as backup:
        assert names(backup) == ["Marta", "Nyx"]


def test_one_command_restores_a_destroyed_campaign_with_its_undo(path, run):
    play_nights(path, "Marta", "Nyx")
    path.write_bytes(b"wrecked" * 999)
    refused = run("--campaign", path, "export")
    assert (refused.returncode, '"restore"' in refused.stderr) == (1, True)

    assert "night-3" in run("--campaign", path, "restore").stdout
    with Campaign.open(path) as campaign:
        assert names(campaign) == ["Marta", "Nyx"]
        assert undo(campaign).heard == "new night"
    [aside] = BackupFolder(path).path.glob("replaced-*")
    assert aside.read_bytes() == b"wrecked" * 999


def test_a_listed_backup_is_restored_by_name_under_an_open_campaign(path, run):
    play_nights(path, "Marta", "Nyx")
    listed = run("--campaign", path, "restore", "--list").stdout.splitlines()
    with Campaign.open(path) as campaign:
        assert run("--campaign", path, "restore", listed[-1].split(",")[0]).returncode == 0
        add(campaign, "Dmitri")
        assert names(campaign) == ["Marta", "Dmitri"]


def test_a_damaged_backup_is_passed_over(path):
    play_nights(path, "Marta", "Nyx")
    newest, older, _ = BackupFolder(path).newest_first()
    newest.write_bytes(newest.read_bytes()[:5000])
    path.unlink()
    with pytest.raises(AssistantError, match="not a usable backup"):
        restore(BackupFolder(path), newest)
    assert restore(BackupFolder(path)) == (older, contents(older), None)


def test_with_no_backup_nothing_is_replaced(path):
    path.write_text("notes")
    with pytest.raises(AssistantError, match="no usable backup"):
        restore(BackupFolder(path))
    assert path.read_text() == "notes"


def test_a_backup_that_fails_warns_and_play_goes_on(path, caplog):
    BackupFolder(path).path.write_text("in the way")
    with Campaign.open(path) as campaign:
        add(campaign, "Marta")
        assert names(campaign) == ["Marta"]
    assert "No backup could be made" in caplog.text


def saved(path):
    return {file.name: file.read_bytes() for file in BackupFolder(path).path.glob("*.db")}


def play(path, *newcomers):
    with Campaign.open(path) as campaign:
        for name in newcomers:
            add(campaign, name)


def flipped(column, where):
    """One byte is made another, inside the row, so that SQLite's pages stay well formed."""
    new = f"iif(substr({column}, 14, 1) = x'41', x'42', x'41')"
    changed = f"CAST(substr({column}, 1, 13) || {new} || substr({column}, 15) AS BLOB)"
    return f"UPDATE entries SET {column} = {changed} WHERE {where}"


DAMAGE = [
    flipped("body", "step = 2"),
    flipped("other", "step = 2"),
    "UPDATE entries SET scene = 3 WHERE step = 2",
    "DELETE FROM entries WHERE step = 2",
    "UPDATE writes SET kind = 'recore' WHERE revision = 2",
    "UPDATE writes SET step = 3 WHERE revision = 2",
    "UPDATE writes SET revision = 0 WHERE revision = 1",
    "UPDATE state SET base = 1",
]


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_too_old_to_be_seen_on_opening_replaces_no_backup(path, damage, monkeypatch, caplog):
    monkeypatch.setattr("assistant.campaign.database.CHECKED_ENTRIES", 1)
    play(path, "Marta", "Nyx", "Dmitri", "Olga")
    before = saved(path)
    sql(path, damage)
    play(path, "Vesper")
    assert saved(path) == before
    assert 'is damaged, and was left untouched. Run "restore"' in caplog.text
    assert contents(path) is None

    restore(BackupFolder(path))
    with Campaign.open(path) as campaign:
        campaign.check()
        assert names(campaign) == ["Marta", "Nyx", "Dmitri", "Olga"]


@pytest.mark.parametrize("damage", [*DAMAGE[:3], flipped("other", "status = 'undone'")])
def test_recent_damage_is_refused_on_opening(path, damage):
    play(path, "Marta", "Nyx", "Dmitri", "Olga")
    with Campaign.open(path) as campaign:
        undo(campaign)
    sql(path, damage)
    with pytest.raises(AssistantError, match="is damaged"):
        Campaign.open(path)


def test_a_file_with_any_bit_flipped_is_called_sound_only_if_it_plays_the_same(path, monkeypatch):
    monkeypatch.setattr("assistant.campaign.turn.time", SimpleNamespace(time=lambda: 1e9))  # the same bytes

    def whole():
        with Campaign.open(path) as campaign:
            return campaign.game, campaign.entries(), campaign.feed(0), redo(campaign), [
                (undo(campaign), campaign.game) for _ in range(9)
            ]  # fmt: skip

    play(path, *(f"Ghoul {number}" for number in range(8)))
    raw, chance = path.read_bytes(), random.Random(1)
    expected, unsound = whole(), 0
    for at in chance.sample([at for at in range(4096, len(raw)) if raw[at]], 300):
        path.write_bytes(raw[:at] + bytes([raw[at] ^ 1 << chance.randrange(8)]) + raw[at + 1 :])
        if contents(path):
            assert whole() == expected, at
        else:
            unsound += 1
    assert unsound > 200


@pytest.mark.parametrize("lose", [lambda path: path.unlink(), lambda path: path.write_bytes(b"")])
def test_a_lost_campaign_points_to_its_backups_whether_running_or_not(path, lose):
    play(path, "Marta")
    before = saved(path)
    with Campaign.open(path) as running:
        lose(path)
        with pytest.raises(AssistantError, match=r'has backups\. Run "restore"'):
            add(running, "Nyx")
        with pytest.raises(AssistantError, match=r'has backups\. Run "restore"'):
            Campaign.open(path)
        assert saved(path) == before
        restore(BackupFolder(path))
        assert names(running) == ["Marta"]


def test_another_campaign_in_its_place_neither_replaces_nor_rotates_its_backups(path, tmp_path):
    play(path, "Marta")
    [real] = saved(path).values()
    play(tmp_path / "other.db", "Vesper")
    shutil.copy(tmp_path / "other.db", path)
    play_nights(path, *(f"Ghoul {number}" for number in range(KEPT + 2)))
    assert real in saved(path).values()
    assert len(saved(path)) == KEPT + 1


def test_play_that_a_restore_wound_back_keeps_its_backup(path):
    play_nights(path, "Marta")
    play(path, "Nyx")
    later, earlier = BackupFolder(path).newest_first()
    with_nyx = later.read_bytes()
    restore(BackupFolder(path), earlier)
    play_nights(path, "Dmitri")
    assert with_nyx in saved(path).values()


@pytest.fixture
def upgrade(monkeypatch):
    """Makes this a later release, with a format of its own."""
    steps = [*schema.MIGRATIONS, lambda db: db.execute("CREATE TABLE havens (name)")]
    return lambda: monkeypatch.setattr(schema, "MIGRATIONS", steps)


def test_an_upgrade_first_keeps_the_old_file_for_good(path, upgrade):
    play(path, "Marta")
    old = path.read_bytes()
    upgrade()
    play_nights(path, *(f"Ghoul {number}" for number in range(KEPT + 2)))
    [kept] = BackupFolder(path).path.glob("format-*")
    assert kept.read_bytes() == old
    assert len(saved(path)) == KEPT + 1

    with Campaign.open(path) as running:
        restore(BackupFolder(path), kept)
        assert names(running) == ["Marta"]
    sql(path, "SELECT * FROM havens")
    assert kept.read_bytes() == old


def test_no_upgrade_goes_ahead_without_its_copy(path, upgrade):
    play(path, "Marta")
    old = path.read_bytes()
    shutil.rmtree(BackupFolder(path).path)
    BackupFolder(path).path.write_text("in the way")
    upgrade()
    with pytest.raises(AssistantError, match="no copy could be kept"):
        Campaign.open(path)
    assert path.read_bytes() == old


def test_an_older_backup_is_sound_and_checking_it_changes_nothing(path, upgrade):
    play(path, "Marta", "Nyx")
    before = saved(path)
    upgrade()
    [backup] = BackupFolder(path).newest_first()
    assert contents(backup).names == ("Marta", "Nyx")
    assert saved(path) == before


def test_it_asks_nothing_of_sqlite_that_3_31_lacks(path, monkeypatch, caplog):
    """Ubuntu 20.04's has no `serialize`, and knows its schema only as `sqlite_master`."""

    class Old(sqlite3.Connection):
        serialize = deserialize = None

        def execute(self, statement, *values):
            if "sqlite_schema" in statement:
                raise sqlite3.OperationalError("no such table: sqlite_schema")
            return super().execute(statement, *values)

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Old))
    with Table.open(shutil.copyfile(Path(__file__).with_name("format-2") / "campaign.db", path)) as table:
        assert table.say("note that the cinema burned").recorded
        table.campaign.check()
    assert len(BackupFolder(path).newest_first()) == 2 and not caplog.messages
