"""`doctor`, `soundcheck` and `demo`."""

import os
import shutil

import numpy as np
import pytest

from assistant import models
from assistant.audio.handsfree.comparison import save_engine
from assistant.audio.handsfree.soundcheck import report
from assistant.audio.handsfree.trials import Trial
from assistant.config import load_config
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


def test_soundcheck_compares_the_engines_and_saves_the_better(
    room, start, coterie, home, tmp_path, vosk_folder
):
    """The Vosk model is Korean, and so the worse at English. Its word list spares a search for stand-ins."""
    store = tmp_path / "models"
    shutil.copytree(vosk_folder, store / "vosk-ko", copy_function=os.symlink)
    (store / "vosk-ko/words.txt").touch()
    (store / "whisper-base.en").symlink_to(models.ensure("whisper-base.en"))
    check = start(room, "soundcheck", voice={"engine": "off"}, MC_ASSISTANT_MODELS=str(store))
    for _ in range(8):
        room.say(said(check.expect("Say: ").removeprefix("Say: "), "rms"))
    assert check.wait() == 0
    right = check.lines.count("Right.")
    assert right and f"Whisper: {right} right" in check.output, check.output
    assert "Vosk: 0 right" in check.output
    saved = load_config(home / "config.toml")
    assert (saved.listen.engine, saved.voice.engine) == ("whisper", "off")


@pytest.mark.parametrize(
    "before",
    [
        '# Ours\r\n[listen]\r\nmodel = "whisper-tiny"\r\npatience = 2\r\n',
        '\ufeff# Ours\nlisten.model = "whisper-tiny"\nvoice.rate = 200\nlisten.patience = 2\n',
        'listen = { engine = "whisper", patience = 2 }  # Ours\n',
    ],
    ids=["a section", "dotted keys", "inline"],
)
def test_saving_an_engine_keeps_the_rest_of_the_config(tmp_path, before):
    (file := tmp_path / "config.toml").write_bytes(before.encode())
    save_engine(file, "vosk", keep_model=False)
    listen = load_config(file).listen
    assert (listen.engine, listen.model, listen.patience) == ("vosk", None, 2)
    assert "# Ours" in file.read_text()


def test_saving_an_engine_keeps_the_encoding_that_was_named(tmp_path):
    (file := tmp_path / "config.toml").write_bytes("# Zoë's table\n".encode("mac-roman"))
    save_engine(file, "vosk", keep_model=False, encoding="mac-roman")
    assert "# Zoë's table" in file.read_text("mac-roman")


def test_saving_an_engine_makes_a_config_where_there_is_none(tmp_path):
    save_engine(file := tmp_path / "new/config.toml", "whisper", keep_model=True)
    assert file.read_text() == '[listen]\nengine = "whisper"\n'


def test_the_sound_alike_that_soundcheck_offers_works(tmp_path):
    heard = Reply.ignored("Next year feeds, choleric.", "not a command")
    line = "Nyx feeds, choleric"
    faint = np.random.default_rng(0).normal(0, 0.001, 16_000).astype(np.float32)
    with Table.open(tmp_path / "campaign.db") as table:
        lines = list(report([Trial("Nyx", line, table.say(line), heard, faint)], -70, table))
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
    heard = [line for line in demo.stdout.splitlines() if line.startswith(("Heard", "Ignored"))]
    assert len(heard) == demo.stdout.count("MC: ") >= 7
    (ignored,) = (line for line in heard if line.startswith("Ignored"))
    assert "last night" in ignored and "Marta feeds, choleric" in heard[0]
    assert [file.name for file in home.iterdir()] == ["config.toml"]
