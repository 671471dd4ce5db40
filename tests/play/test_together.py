"""Debts and the group's moves. The numbers are those of the Debt and Coterie Moves chapters."""

import pytest

from tests.play.seats import ADA, BRAM, CORVIN, lists

P, MC = "player", "mc"
DORA = {"name": "Dora"}


def debts(mc):
    return [(each["debtor"], each["creditor"], each["reason"]) for each in mc.export()["debts"]]


def test_a_debt_has_its_ends_and_reason_and_a_stranger_becomes_an_npc(mc):
    assert "now an NPC" in mc("Ada owes Conrad a debt for the alibi").spoken
    mc("Conrad owes the coterie a debt", "Bram owes Ada a debt", "rename Conrad to Konrad")
    assert debts(mc) == [("Ada", "Konrad", "the alibi"), ("Konrad", "the coterie", ""), ("Bram", "Ada", "")]
    assert mc("who owes Ada").text == "Bram owes Ada a Debt."
    assert mc("who does Ada owe").text == "Ada owes Konrad a Debt, for the alibi."
    mc.refused("Ada owes Ada a debt", "takes two")


@pytest.mark.parametrize(("debtor", "cap"), [("Ada", 5), ("the coterie", 3)])
def test_going_over_the_soft_cap_warns(mc, debtor, cap):
    warned = ["soft cap" in mc(f"{debtor} owes Conrad a debt").text for _ in range(cap + 1)]
    assert warned == [False] * cap + [True]


def test_invoking_gives_two_forward_to_three_moves_once_a_night_for_each_debt(mc):
    mc("Ada owes Conrad a debt")
    mc.refused("Ada invokes Conrad's debt", "no Debt")
    for move in ("charms", "discerns vibes", "catches the scent"):
        mc("Conrad owes Ada a debt", "Ada invokes Conrad's debt")
        mc.refused("Ada invokes Conrad's debt", "already invoked")
        assert [mc(f"Ada {each}, rolled nine").roll["modifier"] for each in ("hunts", move, move)] == [
            0,
            2,
            0,
        ]
    mc("new night", "Ada invokes Conrad's debt")
    assert len(debts(mc)) == 4


def test_cashing_in_erases_a_debt(mc):
    mc("Conrad owes Ada a debt", "Ada cashes in Conrad's debt")
    assert debts(mc) == []
    mc.refused("Ada cashes in Conrad's debt", "no Debt")


@pytest.mark.parametrize(("pick", "stains", "owed"), [("one", 1, 0), ("two", 0, 0), ("three", 0, 1)])
def test_refusing_costs_clout_and_one_complication(mc, pick, stains, owed):
    assert lists(mc("Ada owes Conrad a debt", "Ada refuses her debt to Conrad")) == [(MC, 1, 3)]
    mc(pick)
    assert (mc.export()["coterie"]["clout"], mc["Ada"].stains, len(debts(mc))) == (-1, stains, owed)


def test_the_coteries_scores_run_from_minus_three_to_three(mc):
    mc("set the coterie's cohesion to one", "the coterie gains five clout", "the coterie loses two currency")
    mc.refused("set the coterie's claim to four", "-3 to 3")
    assert mc.export()["coterie"] == {"clout": 3, "cohesion": 1, "charm": 0, "claim": 0, "currency": -2}


def together(seat, move, totals):
    """Four members whose every score is 0, at Hunger 3."""
    names = ["Ada", "Bo", "Corvin", "Dora"]
    mc = seat([{"name": name, "hunger": 3} for name in names], dice="table")
    return mc, mc(
        f"the coterie {move}", *(f"{name} rolled {n}" for name, n in zip(names, totals, strict=True))
    )


ALL, HALF, FEW, NONE = (10, 11, 10, 12), (7, 12, 6, 3), (9, 6, 5, 4), (6, 5, 4, 3)


@pytest.mark.parametrize(
    ("move", "gains", "complications"),
    [
        ("sates its hunger", 5, 4),
        ("tidies the haven", 5, 5),
        ("enforces its claim", 7, 7),
        ("saves face", 6, 7),
    ],
)
def test_the_lists_of_a_group_move_at_each_count(seat, move, gains, complications):
    opened = [lists(together(seat, move, totals)[1]) for totals in (ALL, HALF, FEW, NONE)]
    assert opened == [
        [(P, 3, gains)],
        [(P, 2, gains), (MC, 1, complications)],
        [(P, 1, gains), (MC, 2, complications)],
        [],
    ]


@pytest.mark.parametrize(
    ("move", "totals", "hunger", "hold", "lost"),
    [
        ("sates its hunger", ALL, [1, 1, 1, 1], 0, None),
        ("sates its hunger", HALF, [1, 1, 2, 2], 0, None),
        ("sates its hunger", FEW, [2, 2, 2, 2], 0, None),
        ("sates its hunger", NONE, [3, 3, 3, 3], 0, None),
        ("executes the plan", ALL, [4, 4, 4, 4], 3, None),
        ("executes the plan", HALF, [4, 4, 4, 4], 2, None),
        ("talks it out", FEW, [3, 3, 3, 3], 1, None),
        ("talks it out", NONE, [3, 3, 3, 3], 0, "cohesion"),
        ("enforces its claim", NONE, [3, 3, 3, 3], 0, "claim"),
    ],
)
def test_what_a_group_move_does_to_the_sheets(seat, move, totals, hunger, hold, lost):
    mc, _ = together(seat, move, totals)
    saved = mc.export()
    assert [sheet["hunger"] for sheet in saved["characters"]] == hunger
    assert sum(each.amount for each in mc["the coterie"].holds) == hold
    assert {key: level for key, level in saved["coterie"].items() if level} == ({lost: -1} if lost else {})


def test_the_groups_hold_reaches_whoever_is_lowest(seat):
    mc, _ = together(seat, "talks it out", (11, 10, 10, 12))
    mc(
        "set Dora's humanity to five",
        "the coterie spends a hold on five",
        "the coterie spends a hold on four",
    )
    assert [(s["xp"], s["humanity"]) for s in mc.export()["characters"]] == [(0, 7), (1, 7), (1, 7), (0, 6)]


def test_each_member_adds_cohesion_to_the_stat_said_or_their_highest(seat):
    mc = seat([ADA, BRAM, CORVIN, DORA], dice="table")
    mc("set the coterie's cohesion to one", "Dora takes six harm", "the coterie saves face")
    reply = mc("Bram rolled nine with wits")
    assert (reply.roll["modifier"], "Ada and Corvin" in reply.spoken) == (-1, True)
    assert mc("undo", "Bram rolled nine").roll["modifier"] == 4
    mc.restart()
    # One of three is under half, exactly.
    assert lists(mc("Ada 2 2", "rolled three", seat=None)) == [(P, 1, 6), (MC, 2, 7)]
    assert lists(mc("pick one", "reroll for Ada, rolled nine")) == [(P, 2, 6), (MC, 1, 7)]
    assert (mc["Corvin"].hunger, set(vars(mc["Ada"].surges).values())) == (1, {0})


def test_a_group_move_is_one_step_and_comes_once_a_night(mc):
    before = mc.game
    assert [roll["character"] for roll in mc("the coterie saves face").rolls] == ["Ada", "Bram", "Corvin"]
    mc.refused("the coterie saves face", "once a night")
    mc("undo")
    assert mc.game == before
    mc("the coterie saves face", "the coterie tidies the haven", "new night", "the coterie saves face")


def test_a_move_that_is_called_off_costs_nothing_and_can_be_made_again(mc):
    mc(
        "we roll our own dice",
        "the coterie executes the plan",
        "Ada rolled nine",
        "Bram takes one harm",
        "cancel",
    )
    assert ([mc[name].hunger for name in ("Ada", "Bram")], mc["Bram"].harm.superficial) == ([3, 1], 1)
    assert mc("the coterie executes the plan").status == "asking"


@pytest.mark.parametrize("at", range(3))
def test_a_member_who_falls_is_not_waited_for(mc, at):
    lines = ["Ada rolled ten", "Bram rolled ten"]
    lines.insert(at, "Corvin takes six harm")
    assert "all rolled ten or more" in mc("we roll our own dice", "the coterie saves face", *lines).text
    assert not mc.game.questions


def test_a_talk_that_fails_to_connect_cannot_raise_cohesion(mc):
    mc("we roll our own dice", "the coterie talks it out")
    mc("Ada rolled ten", "Bram rolled ten", "Corvin rolled two", "pick six")
    mc.refused("the coterie spends a hold on one", "cannot rise")
