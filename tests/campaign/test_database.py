"""Files that are not ours to touch, and disks that fail."""

import os
import random
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from assistant.campaign import Campaign, database, schema
from assistant.errors import AssistantError
from tests.campaign.steps import add, heard, names, sql, undo

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits and permissions")


def played(path):
    with Campaign.open(path) as campaign:
        for number in range(30):
            add(campaign, f"Ghoul {number}", text=random.Random(number).randbytes(300).hex())
    return path.read_bytes()


def newer(path):
    played(path)
    sql(path, "PRAGMA user_version = 99")


def another_program_mid_write(path):
    """Its write-ahead log is pending, and an ordinary connection would fold that in."""
    live = path.with_name("live.db")
    with closing(sqlite3.connect(live, isolation_level=None)) as db:
        db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE bookmarks (url)")
        shutil.copy(live, path)
        shutil.copy(f"{live}-wal", f"{path}-wal")


def overwritten(path):
    raw = played(path)
    path.write_bytes(raw[:-8192] + b"\xff" * 8192)


def altered_game(path):
    played(path)
    sql(path, "UPDATE state SET game = substr(game, 1, 40) || x'00' || substr(game, 42)")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (newer, "newer MC Assistant"),
        (lambda path: path.write_text("name,hunger\nMarta,3\n"), "not a campaign"),
        (lambda path: path.write_text("x"), "not a campaign"),
        (lambda path: sql(path, "CREATE TABLE bookmarks (url)"), "not a campaign"),
        (another_program_mid_write, "not a campaign"),
        (lambda path: path.write_bytes(played(path)[:10_000]), "damaged"),
        (lambda path: path.write_bytes(played(path)[:-100]), "damaged"),
        (overwritten, "damaged"),
        (altered_game, "damaged"),
    ],
)
def test_a_newer_foreign_or_damaged_file_is_refused_by_name_and_untouched(path, make, cause):
    make(path)
    before = {file: file.read_bytes() for file in path.parent.iterdir() if file.is_file()}
    with pytest.raises(AssistantError, match=cause) as refusal:
        Campaign.open(path)
    assert path.name in str(refusal.value)
    assert {file: file.read_bytes() for file in path.parent.iterdir() if file.is_file()} == before


@pytest.mark.parametrize("damage", ["UPDATE settings SET value = '{'", "UPDATE state SET base = 'x'"])
def test_a_damaged_value_with_no_checksum_is_named_as_damage(campaign, path, damage):
    campaign.set_setting("brief", True)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(damage)
    with pytest.raises(AssistantError, match="is damaged"), campaign.turn():
        campaign.setting("brief")


def test_a_folder_is_not_a_campaign(tmp_path):
    with pytest.raises(AssistantError, match="not a file"):
        Campaign.open(tmp_path)


def test_any_damaged_byte_is_harmless_or_a_clear_error(path):
    raw, chance, refused = played(path), random.Random(1), 0
    for _ in range(150):
        at = chance.choice([place for place in chance.sample(range(len(raw)), 50) if raw[place]])
        path.write_bytes(raw[:at] + bytes([raw[at] ^ 0xFF]) + raw[at + 1 :])
        try:
            with Campaign.open(path) as campaign:
                campaign.check()
                assert len(names(campaign)) == 30
        except AssistantError:
            refused += 1
    assert refused > 50


def test_an_older_format_is_migrated_whole_or_not_at_all(path, monkeypatch):
    raw = played(path)

    def add_table(db):
        db.execute("CREATE TABLE havens (name)")

    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, add_table, add_table])
    with pytest.raises(AssistantError):
        Campaign.open(path)
    assert path.read_bytes() == raw

    schema.MIGRATIONS.pop()
    with Campaign.open(path) as campaign:
        assert undo(campaign).heard == "Ghoul 29"
    sql(path, "SELECT * FROM havens")


@contextmanager
def full_disk(path):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2048, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def read_only_disk(path):
    user = os.geteuid()
    path.chmod(0o444)
    path.parent.chmod(0o555)
    os.seteuid(user or 65534)  # Root ignores permissions.
    try:
        yield
    finally:
        os.seteuid(user)
        path.parent.chmod(0o755)
        path.chmod(0o644)


@posix
@pytest.mark.parametrize(("fault", "cause"), [(full_disk, "full"), (read_only_disk, "read-only")])
@pytest.mark.parametrize("from_the_start", [False, True])
def test_a_failing_disk_refuses_the_command_and_play_goes_on_once_mended(fault, cause, from_the_start):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "chicago.db")
        played(path)
        campaign = Campaign.open(path)
        with fault(path):
            if from_the_start:
                campaign.close()
                campaign = Campaign.open(path)
            with pytest.raises(AssistantError, match=f"Nothing was saved.*{cause}"):
                add(campaign, "Marta")
            with campaign.turn() as turn:
                assert len(turn.game.characters) == 30
        add(campaign, "Nyx")
        assert heard(campaign, last=2) == ["Ghoul 29", "Nyx"]
        campaign.close()


@posix
def test_a_disk_that_is_unplugged_and_plugged_back(campaign, path):
    add(campaign, "Marta")
    campaign.close()
    away = path.parent.rename(f"{path.parent}-away")
    with pytest.raises(AssistantError, match="Cannot reach"):
        add(campaign, "Nyx")
    away.rename(path.parent)
    add(campaign, "Dmitri")
    assert names(campaign) == ["Marta", "Dmitri"]


def test_a_file_that_another_program_holds_is_named_as_locked(path, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    with Campaign.open(path) as campaign, closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(AssistantError, match="locked by another program"):
            add(campaign, "Marta")
