"""Synthetic voices, told apart by the real encoder."""

import json
from itertools import groupby

import numpy as np
import pytest
import soundfile

from assistant import Table, models
from assistant.audio.listening.recogniser import RATE
from assistant.audio.listening.whisper import WhisperRecogniser
from assistant.audio.overhearing import Listener
from benchmarks.exchanges import LESSON
from benchmarks.scenes import in_quiet, padded
from benchmarks.voices import speak

pytestmark = pytest.mark.heavy

VOICES = {"MC": "rms", "Marta": "slt", "Ezekiel": "awb"}


@pytest.fixture(scope="module")
def recogniser():
    return WhisperRecogniser(models.ensure("whisper-base.en"))


@pytest.fixture
def table(tmp_path):
    with Table.open(tmp_path / "campaign.db", seed=1) as table:
        yield table


@pytest.fixture
def listener(table, recogniser):
    for name, voice in VOICES.items():
        table.voices.learn(name, recogniser.voiceprint(speak(LESSON, voice)))
    return Listener(table, recogniser)


def talk(*turns, apart=1 / 3):
    sound = np.concatenate([padded(speak(words, VOICES[who]), 0, apart) for who, words in turns])
    return in_quiet(sound, np.random.default_rng(0), after=1.5)


def heard(listener, sound):
    return [reply for at in range(0, len(sound), 1600) for reply in listener.feed(sound[at : at + 1600])]


def test_quick_turns_are_cut_apart_and_i_is_whoever_speaks(listener):
    turns = (
        ("MC", "The street is empty tonight."),
        ("Ezekiel", "That suits me very well."),
        ("Marta", "I feed, choleric."),
    )
    replies = heard(listener, talk(*turns, apart=0.25))
    assert [reply.speaker for reply in replies] == ["MC", "Ezekiel", "Marta"]
    assert replies[-1].slots == {"character": "Marta", "move": "feed", "resonance": "choleric"}


def test_a_call_at_the_end_of_long_narration_is_heard_by_itself(listener):
    narration = [
        "The rain has not stopped since midnight and the gutters are running over.",
        "Somewhere below you a door slams and a dog begins to bark at nothing.",
        "The man in the grey coat turns up his collar and walks towards the river.",
        "Ezekiel hunts, sanguine.",
    ]
    sound = talk(*(("MC", words) for words in narration), apart=0.28)
    replies = heard(listener, sound[:-RATE])
    assert len(sound) > 14 * RATE
    assert "rain" not in replies[-1].heard
    assert replies[-1].slots == {"character": "Ezekiel", "move": "hunt", "resonance": "sanguine"}


@pytest.mark.parametrize(
    ("words", "totals"),
    [("That's a nine.", [9]), ("Eight.", [8]), ("That's fine.", []), ("Too.", []), ("That is eight.", [])],
)
def test_a_waiting_roll_takes_a_result_and_not_what_sounds_like_one(table, listener, words, totals):
    table.say("we roll our own dice")
    turns = (
        ("Marta", "I try to get out of the window."),
        ("MC", "Okay, give me a Slip Away."),
        ("Marta", words),
    )
    heard(listener, talk(*turns))
    assert [roll.total for roll in table.game.rolls] == totals


def test_long_speech_with_no_pause_is_not_lost(listener):
    replies = heard(listener, talk(("MC", f"This is the tale. {LESSON}".replace(",", "").replace(".", ""))))
    assert all(words in " ".join(reply.heard for reply in replies) for words in ("went down", "would rather"))


def test_voices_are_learnt_by_voice_alone(table, recogniser):
    listener = Listener(table, recogniser)
    heard(listener, talk(("MC", "Assistant, learn our voices.")))
    for who, name in ("MC", "the MC"), ("Marta", "Marta"):
        replies = heard(listener, talk((who, f"This is {name}."), (who, LESSON), apart=0.7))
        spoken = [reply.spoken for reply in replies]
        assert f"I know {name}'s voice now. Who is next?" in spoken
    heard(listener, talk(("MC", "That's everyone.")))
    replies = heard(listener, talk(*((who, "I wonder what is behind that door.") for who in VOICES), apart=1))
    assert [who for who, _ in groupby(reply.speaker for reply in replies)] == ["MC", "Marta", None]


def test_voices_add_and_hear(run, tmp_path):
    soundfile.write(tmp_path / "lesson.wav", speak(LESSON, "slt"), RATE)
    soundfile.write(tmp_path / "hiss.wav", np.random.default_rng(0).normal(0, 0.05, 12 * RATE), RATE)
    soundfile.write(tmp_path / "turn.wav", talk(("Marta", "I wonder what is behind that door.")), RATE)
    refused = run("voices", "add", "Marta", "hiss.wav")
    assert (refused.returncode, "too little speech" in refused.stderr) == (1, True)
    assert run("voices", "add", "marta", "lesson.wav").stdout == "I know Marta's voice now.\n"
    assert json.loads(run("hear", "--json", "turn.wav").stdout)["speaker"] == "Marta"


def test_another_model_makes_no_voiceprints():
    other = WhisperRecogniser(models.ensure("whisper-tiny"))
    assert (other.voice_model, other.voiceprint(speak("Hello there."))) == (None, None)
