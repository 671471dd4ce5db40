"""Learning, mending and forgetting voices. The prints are made up; tests/audio has the real model."""

import json

import numpy as np
import pytest

from assistant import Table
from assistant.audio.listening.ears import Utterance
from assistant.audio.listening.recogniser import Transcript
from assistant.audio.overhearing.overhearer import Overhearer
from assistant.audio.overhearing.speakers import Speakers
from assistant.rules.command import Refusal
from assistant.speakers.voiceprint import Voiceprint

PEOPLE = ["MC", "Marta", "Nyx", "Dmitri", "stranger"]


def voice(seconds=3, model="test", **shares):
    vector = np.array([shares.get(name, 0) for name in PEOPLE], np.float32)
    return Voiceprint(vector / np.linalg.norm(vector), seconds, model)


@pytest.fixture
def table(tmp_path):
    with Table.open(tmp_path / "campaign.db", seed=1) as table:
        table.say("use the sample coterie")
        yield table


@pytest.fixture
def microphone(table):
    return Speakers(table, "test")


@pytest.fixture
def say(table, microphone):
    overhearer = Overhearer(table, lambda: 0)

    def say(text, seconds=3, **shares):
        heard = voice(seconds, **shares)
        utterance = Utterance(Transcript(text, voiceprint=heard), 0, 0, table.voices.speaker(heard))
        return microphone.answer(utterance, overhearer.overhear)

    return say


@pytest.fixture
def known(table):
    for name in PEOPLE[:3]:
        table.voices.learn(name, voice(8, **{name: 1}))


def test_a_round_of_the_table(table, say):
    assert "One at a time" in say("Assistant, learn our voices.", MC=1).spoken
    assert say("This is the MC, and I had toast for breakfast.", MC=1).spoken == ""
    assert say("Marta takes two harm, I always say.", MC=1).status == "ignored"
    assert say("And then I missed the bus.", MC=1).spoken == "I know the MC's voice now. Who is next?"
    assert say("Hi, I'm Nyx and I could talk all night.", 9, Nyx=1).spoken.startswith("I know Nyx's voice")
    assert say("That's everyone.", 1, MC=1).spoken == "I know the voices of the MC and Nyx."
    assert say("This is Marta, and she is angry.", MC=1).status == "ignored"
    assert table.sheet("Marta")["harm"] == table.sheet("Nyx")["harm"]


def test_a_name_that_was_missed_in_the_round_is_asked_for_once(table, say):
    table.say("learn our voices")
    assert say("Wizards narks and I like cheese.", Nyx=1).spoken.startswith("Who is that?")
    assert say("And biscuits.", Nyx=1).status == "ignored"


def test_someone_who_cuts_in_is_not_learnt(table, say):
    assert "ten seconds" in say("Assistant, this is Nyx.", 2, Nyx=1).spoken
    say("Pass the crisps, would you, and the dip.", 6, stranger=1)
    assert say("I was born in Leeds.", 6, Nyx=1).spoken == "I know Nyx's voice now."
    assert table.voices.speaker(voice(stranger=1)) is None
    assert table.voices.speaker(voice(Nyx=1)) == "Nyx"


def test_too_little_speech_is_one_sentence_and_keeps_the_old_voice(table, known, say, microphone):
    say("Assistant, this is Nyx.", 1, stranger=1)
    (reply,) = microphone.wait(30)
    assert reply.spoken == "That was too little speech to learn Nyx's voice: I need about ten seconds."
    assert table.voices.speaker(voice(Nyx=1)) == "Nyx"


def test_two_voices_that_are_too_alike_are_named_and_never_guessed_between(table, known):
    assert "too like Nyx's" in table.voices.learn("Dmitri", voice(8, Nyx=1, Dmitri=0.05))
    assert table.voices.speaker(voice(Nyx=1)) is None


def test_a_changed_model_is_told_of_and_names_nobody(table, known):
    assert table.voices.fault("test") is None
    assert "learn these voices again: the MC, Marta and Nyx" in table.voices.fault("newer")
    assert "phones alone" in table.voices.fault(None)
    assert table.voices.speaker(voice(model="newer", Nyx=1)) is None


def test_learning_says_why_it_cannot_begin(table):
    assert "No microphone is listening" in table.say("learn our voices").text
    Speakers(table, None)
    assert "phones alone" in table.say("this is Nyx").text


def test_i_is_whoever_speaks(known, say):
    assert say("I feed, choleric.", Nyx=1).roll["character"] == "Nyx"


def test_a_correction_teaches_a_voice_that_was_mistaken(table, known, say):
    hoarse = {"Nyx": 1, "Marta": 0.8}
    assert say("I feed, choleric.", **hoarse).roll["character"] == "Nyx"
    assert say("No, that was Marta.", MC=1).roll["character"] == "Marta"
    assert table.voices.saved()["Marta"].seconds == 8 + 3
    assert table.voices.speaker(voice(**hoarse)) != "Nyx"


def test_a_correction_teaches_nothing_when_the_voice_was_not_the_mistake(table, known, say):
    before = table.voices.saved()
    say("Nyx feeds, choleric.", MC=1)
    assert say("No, that was Marta.", MC=1).roll["character"] == "Marta"
    say("I hunt, sanguine.", Nyx=1)
    assert say("No, that was Marta.", MC=1).roll["character"] == "Marta"
    assert table.voices.saved() == before


def test_a_sentence_mends_the_turn_before_it(table, known, say):
    assert say("What a night.", Marta=0.1, stranger=1).speaker is None
    assert say("Assistant, that was Marta speaking.", MC=1).text == "That was Marta."
    assert say("What a night.", Marta=0.1, stranger=1).speaker == "Marta"
    assert "not learnt Dmitri's voice" in table.say("that was Dmitri speaking").text


def test_forget_my_voice_deletes_the_speakers_and_never_guesses(table, known, say, home):
    assert "could not tell who" in say("Assistant, forget my voice.", stranger=1).text
    assert say("Assistant, forget my voice.", Nyx=1).text == "I have forgotten Nyx's voice."
    (file,) = home.glob("voices/*.json")
    assert list(json.loads(file.read_text())) == ["MC", "Marta"]
    table.say("forget my voice")
    table.say("forget Marta's voice")
    assert not file.exists()


def test_a_phone_teaches_only_once_its_owner_agrees_and_only_their_voice(table, known):
    table.voices.pressed("Dmitri", voice(8, Dmitri=1))
    assert "Dmitri" not in table.voices.saved()
    for line in ("forget Nyx's voice", "forget the MC's voice", "learn our voices", "this is Nyx"):
        assert table.say(line, seat="Dmitri").status == "refused"
    table.say("learn my voice", seat="Dmitri")
    table.voices.pressed("Dmitri", voice(8, Dmitri=1))
    assert table.voices.speaker(voice(Dmitri=1)) == "Dmitri"
    table.say("forget my voice", seat="Dmitri")
    table.voices.pressed("Dmitri", voice(8, Dmitri=1))
    assert table.voices.learnt() == PEOPLE[:3]


def test_a_voice_follows_a_change_of_name(table, known):
    assert table.say("rename Nyx to Wren").status == "done"
    assert table.voices.speaker(voice(Nyx=1)) == "Wren"


def test_voices_belong_to_one_campaign_and_are_not_in_it(table, run, tmp_path):
    before = run("--campaign", "campaign.db", "export").stdout
    table.voices.learn("Nyx", voice(8, Nyx=1))
    assert run("--campaign", "campaign.db", "export").stdout == before
    assert run("--campaign", "campaign.db", "voices", "list").stdout.startswith("Nyx: learnt from 8 seconds")
    assert run("--campaign", "other.db", "voices", "list").stdout.startswith("No voices are known")
    assert "neither the MC nor" in run("--campaign", "campaign.db", "voices", "remove", "Nix").stderr
    assert run("--campaign", "campaign.db", "voices", "remove", "nyx").returncode == 0
    assert table.voices.learnt() == []


def test_a_dry_run_forgets_nothing(table, known, tmp_path):
    with Table.open(tmp_path / "campaign.db", dry_run=True) as dry:
        assert dry.say("forget Nyx's voice").status == "done"
    assert "Nyx" in table.voices.learnt()


def test_a_damaged_file_is_as_if_no_voice_were_known(table, known, home):
    next(home.glob("voices/*.json")).write_text('{"Nyx": {"vec')
    assert table.voices.speaker(voice(Nyx=1)) is None
    with pytest.raises(Refusal, match="do not know Nyx's voice"):
        table.voices.forget("Nyx")
