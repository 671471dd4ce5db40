"""A number as people report it is the total. Bram hunts with Blood, which is +2."""

import pytest

from tests.following.talk import hear
from tests.play.seats import bonuses


@pytest.fixture
def mc(seat):
    return seat(dice="table")


@pytest.mark.parametrize(
    ("said", "total"),
    [
        ("that's a nine", 9),
        ("I got a nine", 9),
        ("I rolled a nine", 9),
        ("Bram got nine", 9),
        ("rolled nine", 11),
        ("Bram rolled nine", 11),
        ("nine on the dice", 11),
        ("four and five", 11),
    ],
)
@pytest.mark.parametrize("typed", [True, False])
def test_an_answer_to_a_prompt(mc, said, total, typed):
    mc("Bram hunts")
    assert (mc(said) if typed else hear(mc, said)[0]).roll["total"] == total


def test_a_bare_number_is_the_total_when_spoken_and_the_dice_when_typed(mc):
    assert mc("Bram hunts", "nine").roll["total"] == 11
    mc("Bram hunts")
    assert hear(mc, "Nine.")[0].roll["total"] == 9


def test_a_total_said_with_its_call(mc):
    roll = mc("Bram hunts and he got a nine").roll
    assert (roll["total"], roll["modifier"], roll["dice"], roll["tier"]) == (9, 2, [], "partial")


def test_bonuses_that_were_due_are_spent(mc):
    assert mc("Bram takes plus one forward", "Bram hunts", "I got a nine").roll["total"] == 9
    assert bonuses(mc["Bram"]) == []


@pytest.mark.parametrize(
    ("total", "tier", "noted"),
    [(1, "miss", True), (2, "miss", True), (12, "full", False), (15, "full", True)],
)
def test_any_total_stands_and_none_is_messy(mc, total, tier, noted):
    reply = mc("Bram hunts", f"that's a {total}")
    assert (reply.roll["total"], reply.roll["tier"], reply.roll["messy"]) == (total, tier, None)
    assert ("cannot reach" in reply.text, "reach" in reply.spoken) == (noted, False)


def test_that_was_the_dice_mends_the_roll_and_is_remembered_for_that_player(mc):
    assert mc("Bram hunts", "I got a nine", "that was the dice").roll["total"] == 11
    mc.restart()
    assert mc("Bram hunts", "I got a seven").roll["total"] == 9
    assert mc("Ada hunts, choleric", "I got a seven").roll["total"] == 7
    assert mc("Bram hunts", "I got a seven", "that's the total").roll["total"] == 7
    assert mc("Bram hunts", "8").roll["total"] == 8
    assert mc("Bram hunts, rolled eight").roll["total"] == 10


def test_a_total_outlasts_a_change_of_roller_and_moves_with_what_is_added_afterwards(mc):
    assert mc("Bram hunts", "I got a nine", "correction, Ada").roll["total"] == 9
    assert mc("correction, plus one").roll["total"] == 10


def test_help_adds_to_a_total(mc):
    mc("Bram hunts", "I got a nine", "Ada helps Bram, rolled twelve")
    assert mc.game.latest_roll("Bram").total == 10


def test_one_die_has_no_total(mc):
    mc("Bram makes a hunger check", "I got a one")
    assert mc["Bram"].hunger == 2


def test_a_player_may_mend_the_total_that_they_just_gave_and_no_other(mc):
    mc("Bram hunts", "I got a nine")
    mc.refused("correction, I got a ten", "Only the MC", seat="Ada")
    assert mc("correction, I got a ten", seat="Bram").roll["total"] == 10
    mc.refused("correction, Feed", "Only the MC", seat="Bram")
