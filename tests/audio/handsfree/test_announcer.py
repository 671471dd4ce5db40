import threading

import pytest

from assistant.audio.handsfree.announcer import Announcer
from assistant.reply import Reply
from assistant.table import Table

LONG = "Marta feeds, choleric, rolled four and three"


@pytest.fixture
def table(room, monkeypatch, tmp_path):
    for name, value in room.env.items():
        monkeypatch.setenv(name, value)
    with Table.open(tmp_path / "campaign.db") as table:
        yield table


@pytest.fixture
def announcer(table):
    announcer = Announcer(table, pytest.fail)
    table.subscribe(announcer.announce)
    assert announcer.voice.wait_until_started()
    yield announcer
    announcer.voice.close()


def sound_of(room, announcer, act):
    announcer.voice.wait_until_quiet()
    room.speaker.wait_for_quiet(0.3)
    mark = room.speaker.mark()
    act()
    announcer.voice.wait_until_quiet()
    room.speaker.wait_for_quiet(0.3)
    return len(room.speaker.audible(mark)), float(abs(room.speaker.sound(mark)).max())


def test_a_roll_from_a_phone_is_read_aloud_and_a_slip_or_a_secret_is_not(room, table, announcer):
    assert sound_of(room, announcer, lambda: table.say("blah blah", seat="Nyx"))[0] == 0
    assert sound_of(room, announcer, lambda: table.say("Marta rolls wits in secret"))[0] == 0
    table.say("I feed, choleric", seat="Nyx")
    room.speaker.wait_for_sound(0, seconds=1)


def test_only_a_reply_that_was_acted_on_cuts_the_voice(table, announcer):
    table.say(LONG)
    table.say("blah blah")
    table.say("undo", seat="Nyx")
    announcer.announce(Reply("asking", "give me a Slip Away"))
    assert announcer.busy
    table.say("stop")
    assert not announcer.busy


def test_speed_and_volume_are_steered_and_remembered(room, table, announcer):
    def sample():
        return sound_of(room, announcer, lambda: announcer.say("Hunger down to two."))

    length, peak = sample()
    for line in 3 * ["faster"] + 2 * ["quieter"]:
        table.say(line)
    new_length, new_peak = sample()
    assert new_length < 0.8 * length and new_peak < 0.7 * peak

    later = Announcer(table, pytest.fail)
    later.voice.close()
    assert (later.voice.rate, later.voice.volume) == (announcer.voice.rate, announcer.voice.volume)


def test_steering_stops_at_a_voice_that_can_still_be_followed(table, announcer):
    for line in 20 * ["slower", "quieter"]:
        table.say(line)
    assert announcer.voice.rate >= 60 and announcer.voice.volume >= 0.1
    slowest = announcer.voice.rate
    table.say("faster")
    assert announcer.voice.rate > slowest


def test_the_speaker_rests_in_a_still_room_and_then_says_all_of_a_reply(room, announcer):
    def sample():
        return sound_of(room, announcer, lambda: announcer.say("Two down, and one to go."))[0]

    awake = sample()
    announcer.voice.speaker.on_rest = (rested := threading.Event()).set
    assert rested.wait(60)
    assert sample() == pytest.approx(awake, rel=0.1)


def test_the_voice_goes_off_and_on(room, table, announcer):
    table.say("voice off")
    announcer.stop()
    assert sound_of(room, announcer, lambda: table.say(LONG))[0] == 0
    assert sound_of(room, announcer, lambda: table.say("voice on"))[0] > 0
