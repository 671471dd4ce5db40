"""Blood Potency, the dawn and XP. The numbers are those of the Blood Potency and Advancement chapters."""

import pytest

from tests.play.seats import ADA, BRAM, CORVIN, bonuses


def test_a_blood_surge_is_a_check_for_advantage_on_as_many_rolls_as_potency(seat):
    mc = seat([ADA | {"blood_potency": 2}])
    mc("Ada blood surges, rolled three")
    assert mc["Ada"].hunger == 4
    mc.refused("Ada blood surges", "still at work")
    assert [len(mc("Ada rolls wits, plus nine").roll["dice"]) for _ in range(3)] == [3, 3, 2]
    mc("Ada blood surges", "new scene")
    assert bonuses(mc["Ada"]) == []
    mc.refused("Ada blood surges", "allows 2")
    mc("new night", "Ada blood surges")


def test_thin_blood_cannot_surge(seat):
    seat([ADA | {"blood_potency": 0}]).refused("Ada blood surges", "allows 0")


@pytest.mark.parametrize(("potency", "die", "left", "hunger"), [(0, 6, 4, 3), (1, 2, 4, 4), (3, 4, 2, 3)])
def test_mending_heals_potency_whatever_the_check(seat, potency, die, left, hunger):
    mc = seat([ADA | {"blood_potency": potency, "harm": {"superficial": 5}}])
    mc(f"Ada mends, rolled {die}")
    assert (mc["Ada"].harm.superficial, mc["Ada"].hunger) == (left, hunger)


@pytest.mark.parametrize(
    ("sheet", "meal", "hunger"),
    [
        ({"blood_potency": 1}, "from an animal", 3),
        ({"blood_potency": 2}, "from an animal", 4),
        ({"blood_potency": 2}, "from a blood bag", 4),
        ({"blood_potency": 2, "predator": "bagger"}, "from a blood bag", 2),  # with Cold Indifference
        ({"blood_potency": 2}, "", 2),
        ({"blood_potency": 3, "predator": "bagger"}, "from an animal", 4),
        ({"blood_potency": 4, "hunger": 3}, "", 2),
        ({"blood_potency": 4, "hunger": 3}, "draining them", 1),
        ({"blood_potency": 5}, "", 3),
        ({"blood_potency": 5, "hunger": 2}, "", 2),
    ],
)
def test_thick_blood_limits_a_full_feed(seat, sheet, meal, hunger):
    mc = seat([ADA | {"hunger": 4} | sheet])
    mc(f"Ada feeds {meal}, rolled ten")
    assert mc["Ada"].hunger == hunger


def test_sleep_heals_the_fed_and_the_sated_and_then_adds_hunger(seat):
    hurt = {"harm": {"superficial": 2, "aggravated": 3}}
    mc = seat([ADA | hurt, BRAM | hurt | {"hunger": 3}, CORVIN | hurt | {"blood_potency": 2, "stains": 1}])
    reply = mc("Ada feeds, rolled seven", "the coterie sleeps")
    woken = [
        (s.harm.superficial, s.harm.aggravated, s.hunger)
        for s in map(mc.__getitem__, ("Ada", "Bram", "Corvin"))
    ]
    assert (woken, mc.game.night) == ([(0, 1, 3), (2, 3, 4), (2, 0, 2)], 2)
    assert "Remorse Check is due for Corvin" in reply.spoken
    assert "Hunger: Ada three, Bram four, Corvin two." in reply.spoken
    mc("Ada takes one harm", "the coterie sleeps")
    assert mc["Ada"].harm.superficial == 1


def test_a_plain_new_night_adds_no_hunger_and_time_stands_still_for_the_staked(mc):
    mc("new night", "Bram is staked", "the coterie sleeps")
    assert (mc["Ada"].hunger, mc["Bram"].hunger) == (4, 1)


@pytest.mark.parametrize(
    ("answer", "xp"),
    [
        ("skip", [0, 0, 0]),
        ("pick one", [0, 0, 0]),
        ("yes, no, yes", [1, 0, 0]),
        ("pick one, two and three", [2, 1, 0]),
    ],
)
def test_reflections_give_xp_less_the_potency_penalty(seat, answer, xp):
    mc = seat([ADA, BRAM | {"blood_potency": 3}, CORVIN | {"blood_potency": 4}])
    assert mc("the coterie sleeps", answer).status == "done"
    assert [sheet["xp"] for sheet in mc.export()["characters"]] == xp


def test_an_award_is_up_to_three_xp_less_the_penalty(seat):
    mc = seat([ADA, BRAM | {"blood_potency": 5}])
    mc.refused("award the coterie four XP", "from 1 to 3")
    mc("award the coterie three XP")
    assert (mc["Ada"].xp, mc["Bram"].xp) == (3, 1)


@pytest.mark.parametrize(
    ("bought", "price", "shown"),
    [
        ("advanced Hunt", 5, lambda ada: "hunt" in ada.advanced),
        ("a point of wits", 8, lambda ada: ada.stats.wits == 1),
        ("a point of blood potency", 10, lambda ada: ada.blood_potency == 2),
    ],
)
def test_buying_spends_at_once_and_takes_effect_on_waking(seat, bought, price, shown):
    mc = seat([ADA | {"xp": price - 1, "hunger": 0}])
    mc.refused(f"Ada buys {bought}", f"costs {price} XP")
    mc("Ada gains one XP", f"Ada buys {bought}", "new night")
    assert (mc["Ada"].xp, shown(mc["Ada"])) == (0, False)
    mc("the coterie sleeps", "the coterie sleeps")
    assert shown(mc["Ada"])


@pytest.mark.parametrize(("potency", "cap"), [(0, 3), (2, 3), (3, 4), (4, 5), (5, 5)])
def test_a_stat_is_capped_by_potency_with_what_waits_counted(seat, potency, cap):
    mc = seat([ADA | {"xp": 10, "blood_potency": potency, "stats": {"wits": cap - 1}}])
    mc("Ada buys a point of wits", "Ada gains eight XP")
    mc.refused("Ada buys a point of wits", "a stat stops at")


def test_potency_waits_for_a_sleep_at_no_hunger(seat):
    mc = seat([ADA | {"xp": 10}])
    mc("Ada buys blood potency", "the coterie sleeps")
    assert mc["Ada"].blood_potency == 1
    mc("set Ada's hunger to zero", "the coterie sleeps")
    assert (mc["Ada"].blood_potency, mc["Ada"].harm_boxes, mc["Ada"].hunger) == (2, 9, 1)
