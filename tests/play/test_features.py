"""Features on rolls. The numbers are those of the chapters on Predator Types, Humanity and optional Banes."""

import pytest

from tests.play.seats import ADA, BRAM, lists


@pytest.fixture
def hunter(seat):
    """A table where Ada, whose stats are all 0, has a Predator Type."""
    return lambda predator, **sheet: seat([ADA | {"predator": predator} | sheet, BRAM])


def test_an_offer_is_listed_always_and_spoken_only_when_it_could_change_the_tier(hunter):
    mc = hunter("alleycat")
    nine, eight, seven = (mc(f"Ada charms, rolled {total}") for total in (9, 8, 7))
    assert nine.roll["offers"] == eight.roll["offers"] == ["I Know a Guy", "Catching Heat"]
    assert "nine, partial. Ten if I Know a Guy counts." in nine.spoken
    assert "counts" not in eight.spoken
    assert "Six if Catching Heat counts." in seven.spoken
    assert mc("Ada hunts").roll["offers"] == mc("Bram charms").roll["offers"] == []


def test_applying_keeps_the_dice_replaces_the_outcome_and_is_undone(hunter):
    mc = hunter("alleycat")
    mc("Ada charms, rolled three and three")
    before = mc.played
    reply = mc("apply I Know a Guy")
    assert (reply.roll["dice"], reply.roll["total"], reply.roll["offers"]) == ([3, 3], 7, ["Catching Heat"])
    assert "+1 I Know a Guy" in reply.text
    assert mc["Ada"].hunger == 3
    mc.refused("apply I Know a Guy", "already counts")
    mc("undo")
    assert mc.played == before


def test_it_may_be_said_with_the_roll_or_while_the_dice_are_awaited(hunter):
    mc = hunter("alleycat")
    assert mc("Ada intimidates with I Know a Guy, rolled nine").roll["total"] == 10
    assert mc("we roll our own dice", "Ada lies", "apply Catching Heat", "four and five").roll["total"] == 8


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("apply Silver Tongue", "I know of no feature called Silver Tongue."),
        ("apply Long Haul", "Ada does not have Long Haul."),
        ("Bram charms with I Know a Guy", "Bram does not have I Know a Guy."),
        ("apply I Know a Guy", "I Know a Guy does not bear on that roll of Ada's: it is for Influence."),
    ],
)
def test_a_feature_that_cannot_count_gets_one_sentence(hunter, line, answer):
    mc = hunter("alleycat")
    mc("Ada hunts")
    assert mc.refused(line, answer).text == answer


@pytest.mark.parametrize(
    "line",
    [
        "Ada intimidates with Silver Tongue",
        "Ada charms the guard with Silver Tongue, rolled nine",
        "Ada stays chill using her Silver Tongue",
        "Ada uses Silver Tongue",
    ],
)
def test_a_roll_with_an_unknown_feature_is_not_made(mc, line):
    assert mc.refused(line, "feature", status="unclear").text == "I know of no feature called Silver Tongue."


def test_a_hidden_foe_who_is_taken_for_a_feature_is_not_named_aloud(mc):
    mc("add a foe called Sheriff Conrad")
    assert mc.table.say("Ada intimidates using Big Bad Conrad").spoken == ""


def test_a_player_takes_up_only_their_own_offer_and_only_in_time(hunter):
    mc = hunter("alleycat")
    mc("Ada charms, rolled eight")
    mc.refused("apply I Know a Guy", "does not have", seat="Bram")
    assert mc("apply I Know a Guy", seat="Ada").roll["total"] == 9
    mc.refused("I Know a Guy doesn't count", "not on offer", seat="Ada")
    mc("pick one")
    mc.refused("apply Catching Heat", "not on offer", seat="Ada")


def test_advantage_afterwards_throws_a_third_die_or_asks_for_one(hunter):
    mc = hunter("sandman")
    first = mc("Ada slips away").roll["dice"]
    assert mc("apply Bring Me a Dream").roll["dice"][:-1] == first
    assert "Advantage if Bring Me a Dream counts" in mc("Ada slips away, rolled four and two").spoken
    assert "third die" in mc("apply Bring Me a Dream").text
    roll = mc("six").roll
    assert (roll["dice"], roll["total"]) == ([4, 2, 6], 10)
    assert "counts" not in mc("Ada slips away, rolled five and five").spoken


@pytest.mark.parametrize(("dice", "tier"), [(5, "partial"), (8, "full"), (11, "full"), (2, "miss")])
def test_adoring_fans_lift_a_tier_but_not_double_ones(hunter, dice, tier):
    mc = hunter("osiris")
    roll = mc(f"Ada hunts with Adoring Fans, rolled {dice}").roll
    assert (roll["total"], roll["tier"]) == (dice, tier)


@pytest.mark.parametrize(("dice", "hold"), [(10, 4), (7, 2), (5, 1)])
def test_hot_tea_adds_hold_to_a_hit(hunter, dice, hold):
    mc = hunter("scene queen")
    mc(f"Ada discerns vibes with Hot Tea, rolled {dice}")
    assert mc["Ada"].holds[0].amount == hold


def test_willing_donors_add_a_pick_and_the_flaw_marks_stains(hunter):
    mc = hunter("consensualist")
    assert lists(mc("Ada feeds with Willing Donors, rolled eight"))[0][:2] == ("player", 2)
    mc("Ada feeds, rolled ten", "apply Ethical Spiral")
    assert mc["Ada"].stains == 2
    assert mc("Ada hunts, rolled eight").roll["total"] == 7
    assert mc("Ada ends Ethical Spiral", "Ada hunts, rolled eight").roll["total"] == 8


def test_a_blood_leech_gets_nothing_from_a_mortal(hunter):
    mc = hunter("blood leech")
    mc("Ada feeds, rolled ten", "apply Blood Leech's Diet")
    assert (mc["Ada"].hunger, mc["Ada"].stains) == (3, 1)


@pytest.mark.parametrize(("hunger", "dice"), [(3, 2), (4, 3)])
def test_what_the_sheet_can_tell_applies_by_itself(seat, hunger, dice):
    mc = seat([ADA | {"hunger": hunger, "bane": ["stigmata"]}])
    reply = mc("Ada rolls demeanor")
    assert (len(reply.roll["dice"]), "Stigmata: disadvantage" in reply.text) == (dice, dice == 3)
    assert len(mc("Ada rolls wits").roll["dice"]) == 2


def test_callousness_takes_the_lower_die_for_remorse(seat):
    mc = seat([ADA | {"stains": 2, "bane": ["callousness"]}])
    mc("Ada makes a remorse check, rolled six and two")
    assert mc["Ada"].humanity == 6


@pytest.mark.parametrize(("potency", "penalty"), [(0, -1), (1, -1), (4, -4)])
def test_a_compulsion_weighs_on_every_roll_that_does_not_serve_it(seat, potency, penalty):
    mc = seat([ADA | {"blood_potency": potency}])
    mc("Ada's compulsion kicks in")
    assert mc("Ada hunts, rolled nine").roll["modifier"] == penalty
    assert mc("that serves her compulsion").roll["modifier"] == 0
    assert mc("Ada rolls wits, serving her compulsion, rolled nine").roll["modifier"] == 0
    assert mc("Ada rolls wits, rolled nine").roll["modifier"] == penalty


@pytest.mark.parametrize("end", ["Ada satisfies her compulsion", "new scene"])
def test_a_compulsion_ends(mc, end):
    assert mc("Ada's compulsion kicks in", end, "Ada hunts").roll["modifier"] == 0
    mc.refused("Ada satisfies her compulsion", "not at work")


@pytest.mark.parametrize(
    ("switch", "humanity", "penalty"), [(True, 4, 0), (True, 3, -1), (True, 1, -3), (False, 1, 0)]
)
def test_low_humanity_costs_only_by_its_switch(seat, switch, humanity, penalty):
    mc = seat([ADA | {"humanity": humanity}], humanity_penalties=switch)
    assert mc("Ada stays chill").roll["modifier"] == penalty
    assert mc("Ada charms").roll["offers"] == ["low Humanity"] * bool(penalty)


@pytest.mark.parametrize(("switch", "hunger"), [(True, 4), (False, 3)])
def test_a_miss_costs_hunger_only_by_its_switch(seat, switch, hunger):
    mc = seat([ADA], miss_hunger=switch)
    mc("Ada hunts, rolled four")
    assert mc["Ada"].hunger == hunger


@pytest.mark.parametrize(
    "line",
    [
        "Ada intimidates the dealer with I Know a Guy",
        "Ada, roll to intimidate, and add I Know a Guy",
    ],
)
def test_a_feature_is_not_lost_in_a_natural_sentence(hunter, line):
    assert hunter("alleycat")(line).roll["modifier"] == 1


def test_it_adds_to_a_total_that_was_reported_without_it(hunter):
    mc = hunter("alleycat")
    assert "Ten if I Know a Guy counts" in mc("we roll our own dice", "Ada charms", "I got a nine").spoken
    assert mc("apply I Know a Guy").roll["total"] == 10
