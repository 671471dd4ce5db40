"""`doctor`, `soundcheck` and `demo`."""

import numpy as np
import pytest

from assistant.live.soundcheck import Trial, report
from assistant.reply import Reply
from assistant.table import Table
from benchmarks.scenes import said


def test_doctor_finds_nothing_wrong_in_a_good_room(room, start, coterie):
    doctor = start(room, "doctor")
    assert doctor.wait() == 0, doctor.output
    assert [line.split(": ")[:2] for line in doctor.lines[:-1]] == [
        [part, "OK"] for part in ("Config", "Campaign", "Microphone", "Recogniser", "Voice", "Speaker")
    ]
    assert room.speaker.audible()


def test_doctor_names_every_fault_at_once_and_changes_nothing(open_room, start, tmp_path):
    room = open_room()
    room.unplug("speaker")
    (campaign := tmp_path / "campaign.db").write_text("a shopping list")
    doctor = start(
        room, "--campaign", campaign, "doctor", voice={"rat": 200}, MC_ASSISTANT_MODELS=str(tmp_path / "none")
    )
    assert doctor.wait() == 1
    assert "rate" in doctor.expect("Config: problem")
    assert "campaign.db" in doctor.expect("Campaign: problem")
    assert "muted" in doctor.expect("Microphone: problem")
    assert "models get whisper-base" in doctor.expect("Recogniser: problem")
    assert "plug" in doctor.expect("Speaker: problem")
    assert campaign.read_text() == "a shopping list" and not (tmp_path / "none").exists()


def test_soundcheck_reports_levels_and_a_misheard_name(room, start, coterie, sheets):
    before = sheets()
    check = start(room, "soundcheck", voice={"engine": "off"})
    for _ in range(3):
        command = check.expect("Say: ").removeprefix("Say: ")
        room.say(said(command.replace("Dmitri", "Marta"), "rms"))
    assert check.wait() == 0
    check.expect("2 of 3 were right")
    assert "noise at minus 6" in check.expect("Your voice is at minus")
    check.expect("Dmitri was misheard. It was taken for Marta.")
    assert sheets() == before


def test_the_sound_alike_that_soundcheck_offers_works(tmp_path):
    heard = Reply.ignored("Next year feeds, choleric.", "not a command")
    faint = np.random.default_rng(0).normal(0, 0.001, 16_000).astype(np.float32)
    with Table.open(tmp_path / "campaign.db") as table:
        lines = list(report([Trial("Nyx", "feeds, choleric", heard, faint)], -70, table))
        assert lines[1:3] == [
            "Your voice is at minus 60 decibels, and the room's noise at minus 70.",
            "That is faint. Turn the input level up, or move the microphone nearer.",
        ]
        assert table.say(lines[-1].split('"')[-2]).status == "done"
        assert table.say(heard.heard).slots["character"] == "Nyx"


@pytest.mark.usefixtures("open_room")
def test_demo_needs_no_devices_and_leaves_the_campaign_alone(run, home, monkeypatch, tmp_path):
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/none")
    (home / "config.toml").write_text('voice.device = "none at all"\nlisten.wake_word = "butler"')
    demo = run("demo")
    assert demo.returncode == 0, demo.stderr
    for words in (
        "Marta, Feed, choleric",
        "complication",
        "Ignored",
        "Johnny Fangs, Stay Chill",
        "Undone",
        "Hunger",
    ):
        assert words in demo.stdout
    assert [file.name for file in home.iterdir()] == ["config.toml"]
