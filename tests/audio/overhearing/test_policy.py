"""When speech counts. Each line is overheard four seconds after the one before."""

import pytest

from assistant import Table
from assistant.audio.listening.ears import Utterance
from assistant.audio.listening.recogniser import Transcript
from assistant.audio.overhearing.overhearer import Overhearer
from assistant.audio.overhearing.recorded import hear_lines
from assistant.config import Config, ListenConfig

ROLL = "Marta feeds, choleric, rolled four and three"
TALK = "That really hurt."


@pytest.fixture
def open_table(tmp_path):
    tables = []

    def open_table(**listen):
        tables.append(Table.open(tmp_path / "campaign.db", Config(listen=ListenConfig(**listen)), seed=1))
        return tables[-1]

    yield open_table
    for table in tables:
        table.close()


def answered(table, *lines):
    return [reply.status != "ignored" for _, reply in hear_lines(table, lines)]


@pytest.mark.parametrize(
    "talk",
    [
        "Remember when Marta fed last night?",
        "if Marta feeds, she'll be seen",
        "Dmitri is unconscious on the ground",
        "Marta feeds the cat",
        "Bob feeds, choleric",
        "undo",
        "stop",
        "two",
        "pick two",
        "yes",
        "feeds, choleric",
    ],
)
def test_table_talk_gets_no_answer_and_a_reason(open_table, talk):
    table = open_table()
    ((_, reply),) = hear_lines(table, [talk])
    assert (reply.status, reply.text, reply.spoken) == ("ignored", "", "")
    assert reply.why
    assert table.campaign.revision == 0


def test_other_commands_count_for_fifteen_seconds_or_behind_the_wake_word(open_table):
    assert answered(open_table(), "Nyx rouses", TALK, TALK, "undo")[-1]
    assert answered(open_table(), "Nyx rouses", TALK, TALK, TALK, "undo", "Assistant, undo")[-2:] == [
        False,
        True,
    ]


def test_patience_stretches_that(open_table):
    assert answered(open_table(patience=2), "Nyx rouses", *[TALK] * 6, "undo")[-1]


def test_a_bare_answer_has_a_deadline_and_a_pick_has_none(open_table):
    assert answered(open_table(), ROLL, "two", *[TALK] * 9, "three", "pick three") == [
        True,
        True,
        *[False] * 10,
        True,
    ]


def test_a_bare_yes_confirms_nothing(open_table):
    table = open_table()
    assert answered(table, "Nyx rouses", "remove Nyx", "yes") == [True, True, False]
    assert "Nyx" in [sheet.name for sheet in table.game.characters]


def test_the_wake_word_alone_opens_the_next_utterance(open_table):
    table = open_table(mode="wake", wake_word="Raven")
    lines = ["Nyx rouses", "Assistant, Nyx rouses", "Raven, Nyx rouses", "undo", "Raven", "undo", "redo"]
    assert answered(table, *lines) == [False, False, True, False, True, True, False]


def test_asleep_it_hears_only_the_call_to_wake(open_table):
    lines = [
        "Assistant, go to sleep",
        "Nyx rouses",
        "wake up",
        "Assistant, undo",
        "Assistant, wake up",
        "Nyx rouses",
    ]
    assert answered(open_table(), *lines) == [True, False, False, False, True, True]


def test_the_key_opens_one_utterance(open_table):
    overhearer = Overhearer(open_table(mode="key"), lambda: 0.0)
    said = Utterance(Transcript("Assistant, Nyx rouses"), 1, 2)
    statuses = [overhearer.overhear(said).status]
    overhearer.attention.call(0.5)
    statuses += [overhearer.overhear(said).status for _ in range(2)]
    assert statuses == ["ignored", "done", "ignored"]


@pytest.mark.parametrize(("seconds", "modifier"), [(2.5, 2), (3.5, None)])
def test_a_late_resonance_amends_the_roll_for_three_seconds(open_table, seconds, modifier):
    overhearer = Overhearer(open_table(), lambda: 0.0)
    overhearer.overhear(Utterance(Transcript("Marta stays chill, rolled four and three"), -2, 0))
    roll = overhearer.overhear(Utterance(Transcript("choleric"), seconds, seconds + 1)).roll
    assert (roll and roll["modifier"]) == modifier


def test_sound_that_fits_two_names_asks_and_doubtful_sound_does_nothing(open_table):
    overhearer = Overhearer(open_table(), lambda: 0.0)
    assert overhearer.overhear(Utterance(Transcript("Nyx hunts", doubtful=True), 0, 1)).status == "ignored"
    asked = overhearer.overhear(Utterance(Transcript("Nyx hunts", ("Dmitri hunts",)), 0, 1))
    assert (asked.status, asked.text, asked.roll) == ("asking", "Nyx or Dmitri?", None)
    assert overhearer.overhear(Utterance(Transcript("Dmitri"), 2, 3)).roll["character"] == "Dmitri"
