import os
import time

import pytest

from assistant.campaign import Campaign
from assistant.campaign.backups import KEPT, Backups
from assistant.errors import AssistantError
from tests.campaign.steps import add, advance, names, undo


def play_nights(path, *newcomers):
    for name in newcomers:
        with Campaign.open(path) as campaign:
            add(campaign, name)
        with Campaign.open(path) as campaign:
            advance(campaign, "night")


def test_each_night_is_backed_up_and_the_oldest_go(path):
    play_nights(path, *(f"Ghoul {number}" for number in range(KEPT + 3)))
    nights = [int(backup.stem.rsplit("-", 1)[1]) for backup in Backups(path).newest_first()]
    assert nights == list(range(KEPT + 4, 4, -1))
    assert len(list(Backups(path).folder.iterdir())) == KEPT


def test_tonights_backup_is_refreshed_once_stale(path, monkeypatch):
    monkeypatch.setattr("assistant.campaign.backups.CHECKED_BYTES", 0)  # so that quitting makes no copy
    play_nights(path, "Marta")
    tonight = Backups(path).newest_first()[0]
    os.utime(tonight, (time.time() - 3600,) * 2)
    with Campaign.open(path) as campaign:
        add(campaign, "Nyx")
    with Campaign.open(tonight) as backup:
        assert names(backup) == ["Marta", "Nyx"]


def test_quitting_backs_up_the_last_minutes_of_play(path):
    for name in ("Marta", "Nyx"):
        with Campaign.open(path) as campaign:
            add(campaign, name)
    with Campaign.open(Backups(path).newest_first()[0]) as backup:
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
    [aside] = Backups(path).folder.glob("replaced-*")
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
    newest, older, _ = Backups(path).newest_first()
    newest.write_bytes(newest.read_bytes()[:5000])
    path.unlink()
    with pytest.raises(AssistantError, match="not a usable backup"):
        Backups(path).restore(newest)
    assert Backups(path).restore() == (older, None)


def test_with_no_backup_nothing_is_replaced(path):
    path.write_text("notes")
    with pytest.raises(AssistantError, match="no usable backup"):
        Backups(path).restore()
    assert path.read_text() == "notes"


def test_a_backup_that_fails_warns_and_play_goes_on(path, caplog):
    Backups(path).folder.write_text("in the way")
    with Campaign.open(path) as campaign:
        add(campaign, "Marta")
        assert names(campaign) == ["Marta"]
    assert "No backup could be made" in caplog.text
