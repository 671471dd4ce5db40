"""A restore while the game goes on."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

from assistant.campaign import Campaign, database
from assistant.campaign.backup_folder import LINKS, BackupFolder
from assistant.campaign.restoring import restore
from assistant.errors import AssistantError
from tests.campaign.steps import add, advance, names


@pytest.fixture
def backup(path, tmp_path):
    with Campaign.open(path) as campaign:
        campaign.set_setting(LINKS, {"mc": "leaked"})
        add(campaign, "Marta")
    return Path(shutil.copy(path, tmp_path / "early.db"))


FATES = {
    "sound": lambda path: None,
    "deleted": lambda path: path.unlink(),
    "emptied": lambda path: path.write_bytes(b""),
    "overwritten": lambda path: path.write_bytes(b"wrecked" * 999),
    "cut": lambda path: path.write_bytes(path.read_bytes()[:-100]),
    "halved": lambda path: path.write_bytes(path.read_bytes()[:10_000]),
}


@pytest.mark.parametrize("fate", FATES)
def test_links_outlast_a_restore_and_the_revision_rises(path, backup, fate):
    with Campaign.open(path) as running:
        add(running, "Nyx")
        add(running, "Dmitri")
        running.set_setting(LINKS, {"mc": "renewed"})
        reached = running.revision
        FATES[fate](path)
        left = path.read_bytes() if path.exists() else b""
        *_, aside = restore(BackupFolder(path), backup)

        assert (aside.read_bytes() if aside else b"") == left
        assert (names(running), running.setting(LINKS)) == (["Marta"], {"mc": "renewed"})
        assert running.revision == running.restored_at > reached
        add(running, "Olga")
        assert [(write.revision - running.restored_at, write.entry.heard) for write in running.feed(0)] == [
            (0, "Marta"),
            (1, "Olga"),
        ]
        running.check()


def test_the_revision_rises_even_to_a_backup_with_no_play(path, backup, tmp_path):
    Campaign.open(tmp_path / "blank.db").close()
    restore(BackupFolder(path), tmp_path / "blank.db")
    with Campaign.open(path) as campaign:
        campaign.check()
        assert (campaign.revision, campaign.feed(0)) == (2, [])


def test_the_open_file_is_written_into_and_not_replaced(path, backup):
    """Windows refuses to replace a file that is open."""
    with Campaign.open(path) as running, path.open("rb") as held:
        add(running, "Nyx")
        restore(BackupFolder(path), backup)
        assert held.read() == path.read_bytes()


def test_a_file_that_was_copied_with_a_crashs_journal_restores_whole(path, backup, tmp_path):
    with closing(sqlite3.connect(backup, isolation_level=None)) as db:
        db.executescript(
            "PRAGMA cache_size = 1; BEGIN; DELETE FROM state; UPDATE entries SET body = zeroblob(999999)"
        )
        for ending in ("", "-journal"):
            shutil.copy(f"{backup}{ending}", tmp_path / f"crashed.db{ending}")
    assert restore(BackupFolder(path), tmp_path / "crashed.db")[1].names == ("Marta",)


def test_commands_sent_during_restores_all_go_through(path, backup):
    program = """
import sys
from pathlib import Path
from assistant.campaign.backup_folder import BackupFolder
from assistant.campaign.restoring import restore
for _ in sys.stdin:
    restore(BackupFolder(Path(sys.argv[1])), Path(sys.argv[2]))
"""
    revisions = []
    with (
        Campaign.open(path) as running,
        subprocess.Popen([sys.executable, "-c", program, path, backup], stdin=subprocess.PIPE) as restorer,
    ):
        restorer.stdin.write(b"\n" * 15)
        restorer.stdin.close()
        while restorer.poll() is None:
            advance(running, "scene")
            revisions.append(running.revision)
            with suppress(subprocess.TimeoutExpired):
                restorer.wait(0.02)  # A writer that never paused would starve it of the lock.
        running.check()
        assert restorer.returncode == 0
        assert running.revision == len(revisions) + 15 + 1, "each command and each restore counts once"
    assert revisions == sorted(set(revisions))


def test_a_campaign_is_restored_whichever_byte_of_its_header_is_damaged(path, backup):
    raw = path.read_bytes()
    for at in range(15, 108):
        path.write_bytes(raw[:at] + bytes([raw[at] ^ 16]) + raw[at + 1 :])
        restore(BackupFolder(path), backup)
        with Campaign.open(path) as campaign:
            assert names(campaign) == ["Marta"], at


def test_a_campaign_that_another_program_holds_is_left_as_it_is(path, backup, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    before = path.read_bytes()
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(AssistantError, match="locked by another program"):
            restore(BackupFolder(path), backup)
    assert path.read_bytes() == before
