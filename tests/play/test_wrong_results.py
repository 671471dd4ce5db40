"""Results that were once wrong, each as its kind."""

import pytest

from assistant.web.buttons import link_buttons


def harm(mc):
    return [mc[name].harm.superficial for name in ("Ada", "Bram", "Corvin")]


def order(mc):
    return [each.character for each in mc.game.fight.totals]


@pytest.fixture
def fight(seat):
    """Bram, Ada, Corvin, with real dice."""
    mc = seat(dice="table")
    mc("start a fight", "Ada rolled eight", "Bram rolled ten", "Corvin rolled four")
    return mc


@pytest.mark.parametrize(
    ("lines", "after"),
    [
        (["Ada and Bram take three harm", "correction, two harm"], [2, 2, 0]),
        (["everyone takes three harm", "correction, one", "correction, two"], [2, 2, 2]),
        (["Ada takes three harm", "Bram takes three harm", "correction, two harm"], [3, 2, 0]),
        (["Ada takes three harm and Bram takes one harm", "correction, two harm"], [3, 2, 0]),
        (["Ada and Bram take three harm", "correction, Corvin"], [3, 0, 3]),
    ],
)
def test_a_correction_of_a_change_to_several_is_for_them_all(mc, lines, after):
    mc(*lines)
    assert harm(mc) == after


@pytest.mark.parametrize(
    ("corrections", "after"),
    [
        (["correction, Bram three"], [2, 3]),
        (["correction, three for Ada"], [3, 2]),
        (["correction, Bram three", "correction, Ada takes one"], [1, 3]),
    ],
)
def test_one_that_names_one_of_them_is_for_that_one_alone(mc, corrections, after):
    mc("Ada and Bram take two harm", *corrections)
    assert harm(mc) == [*after, 0]


def test_so_is_one_of_several_rolls_unless_it_gives_dice(mc):
    mc("Ada and Bram stay chill", "correction, sanguine")
    assert [roll.modifier for roll in mc.game.rolls] == [1, 3]
    first = mc.game.rolls[0]
    mc("correction, rolled twelve")
    assert (mc.game.rolls[0], mc.game.rolls[1].total) == (first, 15)


def test_a_stepper_or_a_bonus_is_corrected_to_the_number_said(mc):
    mc.table.do([("set", {"character": "Ada", "track": "superficial", "shift": 1})], "a tap")
    mc("correction, three")
    mc.table.do([("set_score", {"character": "Ada", "score": "wits", "shift": 1})], "a tap")
    mc("correction, two", "Ada takes minus one forward", "correction, two")
    assert (harm(mc)[0], mc["Ada"].stats.wits, mc["Ada"].bonuses[0].amount) == (3, 2, -2)


@pytest.mark.parametrize(
    ("turns", "removed", "told"),
    [
        (1, "Bram", "Ada's turn, in round 1"),
        (2, "Bram", "Corvin's turn, in round 1"),
        (1, "Corvin", "Ada's turn, in round 1"),
        (1, "Ada", "Corvin's turn, in round 1"),
        (2, "Corvin", "Bram's turn, in round 2"),
    ],
)
def test_the_turn_stays_when_someone_else_leaves_a_fight(fight, turns, removed, told):
    fight(*["next turn"] * turns, f"remove {removed}", f"confirm remove {removed}")
    assert told in fight("whose turn is it").text


def test_whoever_is_revived_or_added_joins_the_fight(mc):
    mc("Corvin takes six harm", "start a fight")
    assert "Corvin joins the fight" in mc("revive Corvin with two").spoken
    mc("add a character called Dara", "done")
    assert order(mc)[2:] == ["Corvin", "Dara"]
    assert [mc("next turn").text for _ in range(3)][1:] == ["Corvin's turn.", "Dara's turn."]


@pytest.mark.parametrize("fall", ["Ada takes six harm", "Ada takes six aggravated harm", "Ada is staked"])
@pytest.mark.parametrize(
    "line",
    [
        "Ada rouses",
        "Ada invokes Bram's debt",
        "Ada cashes in Bram's debt",
        "Ada refuses her debt to Bram",
        "Ada crosses out old van",
        "Ada asks question one",
    ],
)
def test_the_fallen_do_nothing(mc, fall, line):
    mc("Ada owes Bram a debt", "Bram owes Ada a debt", "Ada discerns vibes, rolled ten", line, "undo", fall)
    mc.refused(line, "cannot")


@pytest.mark.parametrize("label", ["Cash in", "Invoke"])
@pytest.mark.parametrize(
    "reasons", [(" for the van", ""), ("", " for the van"), (" for the van", " for the vans")]
)
def test_a_tap_on_the_second_of_two_debts_acts_on_that_one(mc, reasons, label):
    mc(*(f"Ada owes Bram a debt{reason}" for reason in reasons))
    first, second = mc.game.links
    tap = next(each["tap"] for each in link_buttons(mc.table.sitting(), second) if each["label"] == label)
    mc.table.do([(tap["intent"], tap["slots"])], label)
    assert mc.game.links == (first, second.but(used=True))[: 1 + (label == "Invoke")]


def test_a_debt_that_is_named_is_not_swapped_for_one_that_is_unused(mc):
    mc("Ada owes Bram a debt for the van", "Ada owes Bram a debt for the body")
    mc("Bram invokes Ada's debt for the van")
    mc.refused("Bram invokes Ada's debt for the van", "already")


def test_real_dice_for_a_help_land_on_the_roll_that_it_was_for(seat):
    mc = seat(dice="table")
    mc("Ada stays chill, rolled six", "Bram helps Ada", "Ada slips away, rolled six")
    assert mc["Ada"].hunger == 5
    reply = mc("Bram rolled twelve")
    assert ("Stay Chill: seven, now a partial hit" in reply.text, mc.game.latest_roll("Ada").total) == (
        True,
        6,
    )
    assert (mc["Ada"].hunger, mc["Ada"].xp) == (4, 1)


def test_enforce_your_claim_is_rolled_with_one_stat(mc):
    mc("set Ada's wits to two", "set Corvin's shadow to one", "the coterie enforces its claim")
    assert [roll.scores["stat"] for roll in mc.game.rolls] == ["demeanor"] * 3
    mc("correction, wits")
    assert [roll.modifier for roll in mc.game.rolls] == [2, -2, 0]


def test_with_real_dice_the_first_to_roll_settles_that_stat(seat):
    mc = seat(dice="table")
    mc("the coterie enforces its claim", "Ada rolled nine with wits")
    mc.refused("Bram rolled nine with blood", "one stat")
    assert mc("Bram rolled nine").roll["total"] == 7


@pytest.mark.parametrize(
    "calls",
    [["Ada hunts", "Bram hunts"], ["Ada and Bram hunt"], ["Ada hunts", "Bram hunts", "Corvin marks a stain"]],
)
def test_cancelled_rolls_stay_cancelled_when_a_later_command_is_undone(seat, calls):
    mc = seat(dice="table")
    mc(*calls, "cancel", "cancel", "Corvin takes one harm", "undo")
    assert (mc.game.questions, harm(mc)) == ((), [0, 0, 0])


def test_a_player_cancels_their_own_call_but_not_the_mcs(seat):
    mc = seat(dice="table")
    mc("Ada hunts")
    mc.refused("cancel", "only the MC", seat="Ada")
    mc("I hunt", "cancel", seat="Bram")
    assert [each.command.character for each in mc.game.questions] == ["Ada"]


@pytest.mark.parametrize("line", ["two", "pick two"])
def test_a_players_bare_pick_does_not_spend_the_coteries_hold(seat, line):
    mc = seat(dice="table")
    mc("the coterie executes the plan", *(f"{name} rolled twelve" for name in ("Ada", "Bram", "Corvin")))
    assert mc.game.of_kind("group")[0].holds
    mc.refused(line, "no list", seat="Ada")


@pytest.mark.parametrize(
    ("correction", "marked"),
    [
        ("four", (3, 0)),
        ("four harm", (3, 0)),
        ("with a five harm weapon", (4, 0)),
        ("ignoring armour", (2, 0)),
        ("aggravated", (0, 2)),
    ],
)
def test_a_correction_just_after_a_foes_hit_is_of_that_hit_and_not_of_an_earlier_roll(mc, correction, marked):
    mc("add a foe called Vell with a two harm weapon", "reveal Vell", "set Ada's armour to one")
    mc("Bram hunts, rolled ten", "Vell hits Ada")
    rolls = mc.game.rolls
    mc(f"correction, {correction}")
    assert ((mc["Ada"].harm.superficial, mc["Ada"].harm.aggravated), mc.game.rolls) == (marked, rolls)
