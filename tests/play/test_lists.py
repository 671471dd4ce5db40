"""Answering lists."""

import pytest

from tests.play.seats import lists


@pytest.mark.parametrize(
    "answer",
    [
        "one and three",
        "1, 3",
        "pick one and three",
        "Ada picks one and three",
        "the first one and the third",
        "warm haze and she learns something",
        "They get home in a warm haze. She learns something intimate.",
    ],
)
def test_ways_to_answer(mc, answer):
    reply = mc("Ada feeds, rolled ten", answer)
    assert (reply.status, reply.intent, reply.slots, reply.choices) == (
        "done",
        "choose",
        {"numbers": [1, 3]},
        [],
    )


@pytest.mark.parametrize(
    "move", ["charms", "slips away", "repositions", "claws", "hunts", "feeds from an animal", "protects"]
)
@pytest.mark.parametrize("dice", [7, 12])
def test_every_option_can_be_picked_by_the_words_that_were_read(seat, move, dice):
    mc = seat(advanced="always")
    for waiting in mc(f"Ada {move}, rolled {dice}").choices:
        for option in waiting["options"]:
            assert mc(option["text"]).slots == {"numbers": [option["number"]]}
            mc("undo")
        mc("skip")


def test_too_few_picks_are_kept_and_a_bad_answer_is_refused_whole(mc):
    mc("Ada feeds, rolled ten")
    for answer in ("pick four and four", "pick one, two and four", "pick four and six", "nine", "Embrace"):
        mc.refused(answer, ("only once", "too many", "no option", "not on offer"))
    reply = mc("four")
    assert (reply.status, lists(reply)) == ("asking", [("player", 1, 4)])
    mc.refused("four", "only once")


def test_the_player_chooses_before_the_mc(mc):
    mc("Ada feeds, rolled seven")
    mc.refused("they fight back", "chooses first")
    assert lists(mc("the MC picks two")) == [("player", 1, 5)]


def test_lists_stay_open_and_the_latest_is_answered_first(mc):
    mc("Ada hunts 7", "Bram slips away 9", "Corvin hunts 7", "Corvin rolls wits 7")
    mc("Ada picks one", "pick one")
    assert [each["character"] for each in mc.table.lists()] == ["Bram"]
    assert "Dropped Bram's" in mc("new scene").text
    mc.refused("pick one", "No list")


def test_you_choose_fills_the_list_but_never_embraces(seat):
    mc = seat(advanced="always")
    for _ in range(8):
        reply = mc("Ada feeds, rolled twelve", "you choose")
        assert len(set(reply.slots["numbers"]) & {1, 2, 3, 4, 5}) == 2
    assert (mc.game.lists, mc["Ada"].stains) == ((), 0)


def test_a_number_that_could_spend_hold_or_answer_a_list_asks(mc):
    mc("Bram hunts 5", "Ada discerns vibes 10")
    before = mc.played
    assert (mc("two").status, mc.played) == ("asking", before)
    mc("question two", "pick two", "three")
    assert (mc["Ada"].holds[0].amount, mc.game.lists) == (1, ())


def test_a_tap_on_an_answered_list_does_not_land_on_the_next(mc):
    first = mc("Ada feeds, rolled seven").choices[0]["id"]
    mc("pick 1", list_id=first)
    mc.refused("pick 1", "not open to you", list_id=first)
    mc("undo", "undo", "Ada feeds, rolled seven")
    mc.refused("pick 1", "not open to you", list_id=first)
