"""One sentence at several microphones, and several sentences at one moment."""

import threading

import pytest

from assistant import Table
from assistant.audio.floor import HEARD_ELSEWHERE, OUR_OWN_VOICE, Floor, Place
from assistant.audio.listening.ears import Utterance
from assistant.audio.listening.recogniser import Transcript
from assistant.audio.overhearing.overhearer import Overhearer

NOW = 10.0  # seconds into every microphone's stream


class Microphone:
    def __init__(self, table, floor, seat=None, pressed=False):
        self.place = Place(floor, seat, pressed)
        self.place.reached(NOW)
        self._overhearer = Overhearer(table, lambda: NOW, self.place)

    def hears(self, text, start=8.0, end=9.5):
        reply = self._overhearer.overhear(Utterance(Transcript(text), start, end))
        self.place.leave()
        return reply


@pytest.fixture
def table(tmp_path):
    with Table.open(tmp_path / "campaign.db", seed=1) as table:
        table.say("use the sample coterie")
        yield table


@pytest.fixture
def floor():
    return Floor()


@pytest.fixture
def laptop(table, floor):
    return Microphone(table, floor)


@pytest.fixture
def phone(table, floor):
    return lambda seat: Microphone(table, floor, seat, pressed=True)


def done(table):
    return [(entry.seat, entry.heard) for entry in table.campaign.entries()[1:]]


@pytest.mark.parametrize(
    ("near", "far"),
    [
        ("I feed, choleric", "Marta feeds, choleric"),
        ("I feed, choleric", "Marta feeds, sanguine"),
        ("I feed, choleric", "Nyx feeds, choleric"),
        ("I take one harm", "Marta takes one harm"),
        ("I take one harm", "Assistant, why take one arm"),
    ],
)
def test_the_laptop_lets_pass_what_a_phone_has_heard(table, laptop, phone, near, far):
    assert phone("Marta").hears(near).recorded
    assert laptop.hears(far, 8.1, 9.4).why == HEARD_ELSEWHERE
    assert done(table) == [("Marta", near)]


def test_the_laptop_waits_for_a_held_phone_so_a_player_keeps_a_players_rights(table, laptop, phone):
    marta, replies = phone("Marta"), []
    quicker = threading.Thread(target=lambda: replies.append(laptop.hears("Assistant, new scene")))
    quicker.start()
    assert marta.hears("Assistant, new scene").status == "refused"
    quicker.join()
    assert (replies[0].why, done(table)) == (HEARD_ELSEWHERE, [])


def test_what_a_phone_asks_to_hear_again_is_not_guessed_by_the_laptop(table, laptop, phone):
    assert phone("Marta").hears("martyr fees collar").status == "unclear"
    assert laptop.hears("Marta feeds, choleric").why == HEARD_ELSEWHERE


def test_the_mcs_open_phone_and_the_laptop_count_once(table, floor, laptop):
    assert laptop.hears("Nyx takes two harm").recorded
    assert Microphone(table, floor).hears("Nyx takes 2 harm.", 7.9, 9.6).why == HEARD_ELSEWHERE
    assert len(done(table)) == 1


def test_three_people_at_once_are_all_heard(table, laptop, phone):
    phone("Marta").hears("I feed, choleric")
    phone("Dmitri").hears("I feed, choleric")
    laptop.hears("Nyx takes one harm")
    assert [seat for seat, _ in done(table)] == ["Marta", "Dmitri", None]


def test_the_mc_and_a_player_may_press_their_buttons_at_once(table, phone):
    phone("Marta").hears("I take one harm")
    phone(None).hears("Marta takes two harm")
    assert phone(None).hears("Marta takes one harm").why == HEARD_ELSEWHERE
    assert len(done(table)) == 2


def test_a_sentence_said_twice_happens_twice(table, laptop, phone):
    phone("Marta").hears("I take one harm", 6.0, 7.4)
    laptop.hears("Marta takes one harm")
    assert len(done(table)) == 2


def test_an_answer_that_a_phone_reads_out_is_no_command(table, floor, laptop):
    floor.reads_out("Marta, Feed, choleric: nine.", 3)
    assert laptop.hears("Marta feeds, choleric", NOW, NOW + 2).why == OUR_OWN_VOICE
    assert laptop.hears("Dmitri slips away, sanguine", NOW, NOW + 2).recorded
    assert laptop.hears("Marta feeds, choleric", NOW + 5, NOW + 7).recorded
