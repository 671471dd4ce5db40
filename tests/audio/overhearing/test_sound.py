"""Synthetic voices through the real voice detector, recogniser and table."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
import soundfile
import soxr

from assistant import Table, models
from assistant.audio.listening.recogniser import RATE
from assistant.audio.listening.whisper import WhisperRecogniser
from assistant.audio.overhearing import Listener
from benchmarks.scenes import gain, in_quiet, rms
from benchmarks.voices import speak
from tests.night import script

pytestmark = pytest.mark.heavy


@pytest.fixture(scope="module")
def recogniser():
    return WhisperRecogniser(models.ensure("whisper-base.en"), models.ensure("whisper-small.en"))


@pytest.fixture
def table(tmp_path):
    with Table.open(tmp_path / "campaign.db", seed=1) as table:
        yield table


def scene(*parts):
    """Words, and pauses in seconds."""
    sounds = [
        speak(part) if isinstance(part, str) else np.zeros(int(part * RATE), np.float32) for part in parts
    ]
    return in_quiet(np.concatenate(sounds), np.random.default_rng(0), after=1.5)


def heard(listener, sound):
    """The replies that are not ignored, with the sound fed in a microphone's small blocks."""
    replies = [reply for at in range(0, len(sound), 480) for reply in listener.feed(sound[at : at + 480])]
    return [reply for reply in replies if reply.status != "ignored"]


def test_a_pause_is_not_the_end(table, recogniser):
    (roll,) = heard(Listener(table, recogniser), scene("Dmitri feeds,", 0.8, "melancholic."))
    assert roll.slots == {"character": "Dmitri", "move": "feed", "resonance": "melancholic"}


def test_nor_is_it_in_an_answer(table, recogniser):
    listener = Listener(table, recogniser)
    table.say("Marta feeds, rolled eleven")
    (answer,) = heard(listener, scene("Pick one", 0.7, "and three."))
    assert answer.slots == {"numbers": [1, 3]}


@pytest.mark.parametrize("halves", [("If,", "Marta hunts, sanguine."), ("Marta feeds,", "the cat.")])
def test_half_of_a_sentence_is_not_run(table, recogniser, halves):
    assert heard(Listener(table, recogniser), scene(halves[0], 0.75, halves[1])) == []


def test_in_noise_a_pause_may_be_longer(table, recogniser):
    sound = scene(1.0, "Dmitri slips away, melancholic,", 0.42, "rolled four and six.")
    sound += np.random.default_rng(1).standard_normal(len(sound), np.float32) * np.float32(rms(sound) / 5)
    (roll,) = heard(Listener(table, recogniser), sound)
    assert roll.roll["dice"] == [4, 6]


def test_a_finished_command_is_taken_sooner_than_one_that_may_go_on(table, recogniser):
    listener = Listener(table, recogniser)
    for words, replies in ("Marta repositions, sanguine.", 1), ("Ezekiel repositions.", 0):
        sound = scene(words)
        assert len(heard(listener, sound[: -int(0.9 * RATE)])) == replies
        assert len(heard(listener, sound[-int(0.9 * RATE) :])) == 1 - replies


def test_someone_else_speaking_in_the_pause_does_not_lose_the_command(table, recogniser):
    replies = heard(Listener(table, recogniser), scene("Ezekiel repositions.", 0.85, "Pass me the crisps."))
    assert [reply.slots for reply in replies] == [{"character": "Ezekiel", "move": "reposition"}]


def test_a_command_stands_out_from_talk_that_never_stops(table, recogniser):
    talk = "We went down to the harbour on Tuesday and nobody had seen the boat since the storm came in. " * 2
    din = sum(
        np.roll(speak(talk, voice)[: 8 * RATE], n * RATE)
        for n, voice in enumerate(("slt", "awb", "slt", "awb"))
    )
    command = speak("Dmitri slips away, melancholic.")
    sound = din * (rms(command) * gain(-12) / rms(din))
    sound[2 * RATE : 2 * RATE + len(command)] += command
    (roll,) = heard(Listener(table, recogniser), sound)
    assert roll.slots == {"character": "Dmitri", "move": "slip_away", "resonance": "melancholic"}


def test_near_misses_and_noise_get_no_answer(table, recogniser):
    sound = scene("Marta feeds the cat.", 1.5, "If Dmitri hunts.", 1.5, "Gregory feeds.", 1.5, "Two.")
    noise = np.random.default_rng(0).standard_normal(2 * RATE, np.float32) / 10
    assert heard(Listener(table, recogniser), np.concatenate([sound, noise, sound[:RATE] * 0])) == []


def test_a_short_word_is_heard_after_a_long_dead_silence(table, recogniser):
    listener = Listener(table, recogniser)
    listener.feed(np.zeros(60 * RATE, np.float32))
    table.say("Marta feeds, rolled eight")
    (answer,) = heard(listener, np.pad(speak("Two."), RATE))
    assert answer.slots == {"numbers": [2]}


def test_a_new_name_is_heard_at_once(table, recogniser):
    listener = Listener(table, recogniser)
    for line in ("add a character called Bartholomew", "done"):
        table.say(line)
    (roll,) = heard(listener, scene("Bartholomew hunts, sanguine."))
    assert roll.roll["character"] == "Bartholomew"


def test_part_of_the_night_is_played_aloud(table, recogniser):
    listener, lines = Listener(table, recogniser), script()
    first = next(n for n, line in enumerate(lines) if line.said == "who is hungriest")
    for line in lines[:first]:
        table.say(line.said)
    faults = []
    for line in lines[first : first + 24]:
        replies = [*listener.feed(scene(f"{line.said}.")), *listener.flush()]
        faults += line.faults(replies[-1].to_json())
    assert faults == []


def test_hear_takes_recordings_in_order_at_any_rate(run, tmp_path):
    roll = soxr.resample(scene("Dmitri feeds, melancholic, rolled four and four."), RATE, 44_100)
    soundfile.write(tmp_path / "roll.ogg", np.column_stack([roll, roll]), 44_100)
    soundfile.write(tmp_path / "empty.wav", np.zeros(RATE), RATE)
    soundfile.write(tmp_path / "two.flac", soxr.resample(speak("Two."), RATE, 8_000), 8_000)
    done = run("hear", "--json", "roll.ogg", "empty.wav", "two.flac")
    roll, empty, answer = map(json.loads, done.stdout.splitlines())
    assert (roll["file"], roll["roll"]["dice"]) == ("roll.ogg", [4, 4])
    assert (empty["file"], empty["status"]) == ("empty.wav", "ignored")
    assert (answer["intent"], answer["slots"]) == ("choose", {"numbers": [2]})


def test_one_unreadable_recording_changes_nothing(run, tmp_path):
    soundfile.write(tmp_path / "roll.wav", scene("Dmitri feeds, melancholic."), RATE)
    (tmp_path / "notes.wav").write_text("not sound")
    done = run("hear", "roll.wav", "notes.wav")
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
    assert "notes.wav" in done.stderr
    assert json.loads(run("export").stdout)["characters"] == []


def test_any_grammar_can_be_heard(run, tmp_path):
    soundfile.write(tmp_path / "order.wav", scene("Can I get a large latte with soy milk?"), RATE)
    grammar = Path(__file__).parents[3] / "benchmarks/barista.yaml"
    reply = json.loads(run("hear", "--json", "--dry-run", "--grammar", grammar, "order.wav").stdout)
    assert reply["intent"] == "orderDrink"
    assert reply["slots"] == {"size": "large", "coffeeDrink": "latte", "milkAmount": "soy milk"}
    assert run("hear", "--grammar", grammar, "order.wav").returncode == 2


def test_no_library_keeps_a_record_to_send_home(run, tmp_path):
    """ONNX Runtime queues its telemetry under the user's cache folder."""
    soundfile.write(tmp_path / "roll.wav", scene("Marta hunts, sanguine."), RATE)
    (user := tmp_path / "user").mkdir()
    kept = {name: os.environ[name] for name in ("PATH", "MC_ASSISTANT_HOME", "MC_ASSISTANT_MODELS")}
    assert run("hear", "roll.wav", env=kept | {"HOME": str(user)}).returncode == 0
    assert list(user.rglob("*")) == []
