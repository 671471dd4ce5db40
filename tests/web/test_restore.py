"""A restore under a running server."""

import json
import shutil
from pathlib import Path

from assistant.campaign.backup_folder import BackupFolder
from assistant.campaign.restoring import restore


def test_screens_follow_a_restore_and_keep_their_links_and_seats(site, visit, tmp_path):
    path = site.table.campaign.path
    backup = Path(shutil.copy(path, tmp_path / "early.db"))
    mc = visit(site.mc_link)
    marta = visit(site.player_link, "Marta")
    site.table.say("Marta's hunger is 5")
    before = {screen: screen.get("/api/state").json()["revision"] for screen in (mc, marta)}

    restore(BackupFolder(path), backup)

    state = marta.get("/api/state").json()
    assert (state["seat"], state["characters"][0]["hunger"]) == ("Marta", 3)
    assert mc.get("/api/state").json()["revision"] > before[mc]
    assert [line["heard"] for line in mc.get("/api/state").json()["log"]] == ["import coterie.json"]
    for screen, revision in before.items():
        with screen.stream("GET", "/api/events", params={"after": revision}) as events:
            update = next(line for line in events.iter_lines() if line.startswith("data:"))
        assert json.loads(update.removeprefix("data:"))["afresh"]


def test_a_seat_follows_its_character_back_to_an_earlier_name(site, visit, tmp_path):
    path = site.table.campaign.path
    backup = Path(shutil.copy(path, tmp_path / "early.db"))
    phone = visit(site.player_link, "Marta")
    site.table.say("rename Marta to Olga")
    assert phone.get("/api/state").json()["seat"] == "Olga"
    restore(BackupFolder(path), backup)
    assert phone.get("/api/state").json()["seat"] == "Marta"
