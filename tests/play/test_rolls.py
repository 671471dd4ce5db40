"""The roll: its modifier, dice, tiers and costs."""

import pytest

from tests.play.seats import ADA, bonuses


def test_the_json_of_a_roll(mc):
    reply = mc("Ada feeds, choleric, rolled four and three").to_json()
    assert (reply["status"], reply["intent"]) == ("asking", "move")
    assert reply["slots"] == {"character": "Ada", "move": "feed", "resonance": "choleric"}
    dice = {"dice": [4, 3], "kept": [4, 3], "modifier": 2, "total": 9, "tier": "partial", "messy": None}
    assert reply["roll"] == {"character": "Ada", "move": "feed", "offers": [], **dice}
    assert reply["text"].startswith("Ada, Feed, choleric: nine.")
    assert "Dice 4 and 3, +2 choleric = 9." in reply["text"]
    assert reply["spoken"].startswith("Ada, Feed, choleric: nine, partial. Hunger down to two.")


@pytest.mark.parametrize(
    ("mode", "said", "modifier", "surges"),
    [
        ("either", "feeds, sanguine", 3, 1),
        ("either", "feeds, wits", -2, 0),
        ("stat", "feeds, sanguine", 2, 0),
        ("both", "feeds, sanguine", 5, 1),
        ("both", "feeds, sanguine, shadow", 4, 1),
        ("both", "feeds", 2, 0),
        ("resonance", "feeds, sanguine", 3, 1),
    ],
)
def test_the_modifier_switch(seat, mode, said, modifier, surges):
    mc = seat(modifier=mode)
    assert (mc(f"Bram {said}").roll["modifier"], mc["Bram"].surges.sanguine) == (modifier, surges)


def test_a_missing_part_is_asked_for_and_survives_a_restart(seat):
    mc = seat(modifier="resonance")
    before = mc.played
    assert mc("feeds, rolled seven").text == "Who feeds?"
    assert mc("Bram").text == "Which resonance for Bram?"
    assert mc.played == before
    mc.restart()
    assert mc("sanguine").roll["total"] == 10


@pytest.mark.parametrize(
    ("said", "kept", "tier", "messy", "hunger"),
    [
        ("rolled six", [], "miss", None, 2),
        ("rolled seven", [], "partial", None, 1),
        ("rolled nine", [], "partial", None, 1),
        ("rolled ten", [], "full", None, 1),
        ("rolled twelve", [], "full", "critical", 1),
        ("rolled two", [], "miss", "failure", 3),
        ("plus nine, rolled one and one", [1, 1], "miss", "failure", 3),
        ("minus nine, rolled six and six", [6, 6], "partial", "critical", 1),
        ("with advantage, rolled one, one and five", [1, 5], "miss", None, 2),
        ("with advantage, rolled six, two and six", [6, 6], "full", "critical", 1),
        ("with disadvantage, rolled six, two and six", [2, 6], "partial", None, 1),
        ("with disadvantage, rolled one, six and one", [1, 1], "miss", "failure", 3),
        ("with advantage, rolled eight", [], "partial", None, 1),
    ],
)
def test_tiers_and_messy_dice(mc, said, kept, tier, messy, hunger):
    roll = mc(f"Corvin stays chill, {said}").roll
    assert (roll["kept"], roll["tier"], roll["messy"], mc["Corvin"].hunger) == (kept, tier, messy, hunger)


@pytest.mark.parametrize(
    "dice",
    ["seven and one", "zero and three", "one", "thirteen", "99", "1 2 3", "four and five with advantage"],
)
def test_impossible_dice_change_nothing(mc, dice):
    mc.refused(
        f"Ada feeds, choleric, rousing, rolled {dice}", ("cannot show", "cannot add up", "That roll takes")
    )


def test_an_advanced_hit_needs_the_move_advanced(mc):
    reply = mc("Ada hunts, rolled twelve")
    assert reply.roll["tier"] == "full"
    assert "has not advanced Hunt" in reply.text
    assert mc("Ada advances Hunt", "Ada hunts, rolled twelve").roll["tier"] == "advanced"


def test_forward_goes_to_the_first_roll_only(mc):
    mc("Ada takes plus one forward", "Ada makes a hunger check")
    assert [mc("Ada rolls wits").roll["modifier"] for _ in range(2)] == [1, 0]


def test_a_penalty_counts_on_a_move_and_on_a_bare_roll(mc):
    mc("Ada takes minus one ongoing")
    assert [mc(line).roll["modifier"] for line in ("Ada hunts", "Ada rolls wits")] == [-1, -1]
    assert mc("clear Ada's ongoing", "Ada hunts").roll["modifier"] == 0


def test_a_limited_bonus_waits_for_its_move_or_stat(mc):
    mc("Ada takes plus one forward to Hunt", "Ada takes plus two forward to Shadow")
    said = ["Ada feeds", "Ada slips away", "Ada slips away", "Ada hunts", "Ada hunts"]
    assert [mc(line).roll["modifier"] for line in said] == [0, 2, 0, 1, 0]


def test_any_disadvantage_cancels_all_advantage(mc):
    mc("Ada takes advantage ongoing", "Ada takes advantage forward")
    assert len(mc("Ada hunts with disadvantage").roll["dice"]) == 2
    assert len(mc("Ada hunts").roll["dice"]) == 3


@pytest.mark.parametrize(("start", "end"), [(3, 2), (1, 1), (0, 1), (5, 4)])
def test_a_missed_feed_slakes_and_then_charges(seat, start, end):
    mc = seat([ADA | {"hunger": start}])
    mc("Ada feeds, rolled four")
    assert mc["Ada"].hunger == end


def test_surges_rise_clear_their_opposite_and_over_surge(mc):
    mc("set Ada's phlegmatic surges to two", "set Ada's choleric surges to three", "Ada rolls choleric")
    assert (mc["Ada"].surges.choleric, mc["Ada"].surges.phlegmatic) == (4, 1)
    mc.refused("Ada alleviates", "no over-surge")
    assert "Alleviate triggers" in mc("Ada rolls choleric").text
    assert "still has to Alleviate" in mc("Ada rolls choleric").text
    assert (mc["Ada"].surges.choleric, mc["Ada"].surges.phlegmatic) == (5, 0)
    assert "still has to Alleviate" in mc("Ada rolls phlegmatic").text
    assert mc["Ada"].surges.choleric == 4
    assert "Alleviate" not in mc("Ada alleviates", "Ada rolls wits").text
    assert (mc["Ada"].surges.choleric, mc["Ada"].surges.phlegmatic) == (0, 1)


@pytest.mark.parametrize(("pool", "hunger", "added"), [(4, 1, 3), (4, 4, 0), (4, 5, 0), (6, 3, 3)])
def test_rousing_adds_the_blood_left_and_then_hunger(seat, pool, hunger, added):
    mc = seat([ADA | {"hunger": hunger}], blood_pool=pool)
    assert mc("Ada hunts, rousing, rolled nine").roll["modifier"] == added
    assert mc["Ada"].hunger == min(5, hunger + 1)


def test_rousing_alone_goes_forward(mc):
    mc("Bram rouses")
    assert (bonuses(mc["Bram"]), mc["Bram"].hunger) == ([(3, "forward")], 2)


def test_frenzy_lasts_from_five_until_zero_or_the_mcs_word(mc):
    assert "Frenzy" in mc("Ada hunts, rolled two").text
    mc("set Ada's hunger to one")
    assert mc["Ada"].frenzy
    assert "out of Frenzy" in mc("Ada feeds, rolled seven").text
    mc("set Ada's hunger to five", "end Ada's frenzy")
    assert (mc["Ada"].hunger, mc["Ada"].frenzy) == (5, False)


@pytest.mark.parametrize(("hunger", "penalty"), [(2, 0), (3, -1), (4, -2)])
def test_hunger_penalties_spare_the_hungry_moves(seat, hunger, penalty):
    mc = seat([ADA], hunger_penalties=True)
    moves = ["rolls wits", "stays chill", "hunts", "feeds", "dirties her claws"]
    modifiers = [mc(f"set Ada's hunger to {hunger}", f"Ada {move}").roll["modifier"] for move in moves]
    assert modifiers == [penalty, penalty, 0, 0, 0]


@pytest.mark.parametrize(
    ("hunger", "dice", "after"),
    [(3, "4", 3), (3, "3", 4), (0, "5", 1), (0, "6", 0), (3, "2 and 4 with advantage", 3), (5, "1", 5)],
)
def test_hunger_check(seat, hunger, dice, after):
    mc = seat([ADA | {"hunger": hunger}])
    assert mc(f"Ada makes a hunger check, rolled {dice}").roll is None
    assert mc["Ada"].hunger == after


@pytest.mark.parametrize(("die", "humanity"), [(3, 7), (2, 6)])
def test_remorse_check(mc, die, humanity):
    mc("Ada marks two stains", f"Ada makes a remorse check, rolled {die}")
    assert (mc["Ada"].humanity, mc["Ada"].stains) == (humanity, 0)


def test_table_dice_say_the_modifier_and_wait(mc):
    mc("we roll our own dice")
    before = mc.played
    reply = mc("Ada feeds, choleric")
    assert (reply.status, reply.roll, mc.played) == ("asking", None, before)
    assert "plus two" in reply.spoken
    mc.refused("seven and two", "cannot show 7")
    mc.restart()
    assert mc("four and five").roll["total"] == 11
    assert mc("you roll the dice", "Ada hunts").roll


def test_several_rollers_can_wait_for_their_dice(seat):
    mc = seat(dice="table")
    mc("Ada hunts", "Bram hunts", "Corvin takes one harm")
    assert mc("Ada rolled seven").roll["character"] == "Ada"
    assert mc("two").intent == "choose"
    assert mc("rolled four and four").roll["character"] == "Bram"


def test_loose_dice_touch_no_sheet(mc):
    before = mc.game.characters
    assert mc("roll two d six").text.startswith("Two d six: ")
    assert mc.game.characters == before
    mc.refused("roll 99d6", "from 1 to 20 dice")


def test_too_many_numbers_for_an_open_list_are_the_dice_still_awaited(seat):
    mc = seat(dice="table")
    assert "nothing to add" in mc("Corvin rolls wits").spoken
    mc("Ada hunts", "four and four")
    assert mc("two and five").roll["character"] == "Corvin"
