"""The ways in which other games write their moves."""

import pytest

from tests.book.test_powers import LIST, OTHER_LIST, applied, offered, spoken

WHEN = "When you **stir the water, or the mud**, "


@pytest.mark.parametrize(
    "rules",
    [
        "roll +Wits: **on a 10+**, pick 2; **on a 7-9**, pick 1:",
        "roll+Wits, on a 10+ choose two, and on a 7–9 choose one:",
        "roll Wits. ✴On a 10+, choose 2. ✴On a 7–9, choose 1.",
        "roll 2d6 and add your Wits. With a 10+, choose two. If you roll a 7-9, choose one.",
        "roll with Wits. On a hit, it moves. Then, on a 10+, pick 2; on a 7-9, pick 1:",
    ],
)
def test_tiers_within_a_sentence(power, rules):
    move = power(WHEN + rules, LIST)
    assert move["trigger"] == "When you stir the water, or the mud."
    assert (move["stats"], offered(move, "full"), offered(move, "partial")) == (
        ["wits"],
        [("player", 2, 3)],
        [("player", 1, 3)],
    )


def test_stats_in_a_list_are_asked_among(power):
    move = power(WHEN + "roll...", "- +Blood to churn it\n- +Wits to skim it", "On a 10+, it clears.")
    assert (move["stats"], list(move["needs"])) == (["blood", "wits"], ["stat"])


@pytest.mark.parametrize(
    ("added", "needs", "modifiers"),
    [
        (" +nothing", [], []),
        ("", [], []),
        ("+Bond", ["amount"], ["said.amount"]),
        (" + the days spent wading", ["amount"], ["said.amount"]),
        (" + conditions marked", [], ["conditions"]),
        (" +STAT", ["stat"], []),
    ],
)
def test_what_is_added_that_is_no_stat(power, added, needs, modifiers):
    move = power(f"{WHEN}roll{added}. On a 10+, it clears.")
    assert (move["rolls"], list(move.get("needs", ()))) == (True, needs)
    assert [each["amount"] for each in move.get("modifiers", ())] == modifiers


def test_either_way_is_for_both_hits(power):
    move = power(WHEN + "roll +Wits: on a 10+, it clears; on a 7-9, it clouds; either way, mark XP.")
    assert applied(move["full"]) == applied(move["partial"]) == [{"add": "xp", "amount": 1}]
    assert "miss" not in move


def test_both_reads_the_list_out(power):
    move = power(WHEN + "roll +Wits: on a 10+, both; on a 7-9, pick 1:", OTHER_LIST)
    assert spoken(move["full"]) == "Both: You are seen. You are soaked."
    assert (offered(move, "full"), offered(move, "partial")) == ([], [("player", 1, 2)])


def test_hold_by_another_name_buys_from_its_list(power):
    spent = "Each hold buys one of the following:"
    move = power(f"{WHEN}roll +Wits. On a 10+ hold 3 Calm, and on a 7-9 hold 1 Calm. {spent}", LIST)
    assert (applied(move["full"]), applied(move["partial"])) == ([{"hold": 3}], [{"hold": 1}])
    assert len(move["questions"]) == 3


def test_the_target_says_whose_list_is_opened(power):
    npcs, pcs = "For NPCs: on a 10+, they do. On a 7-9, choose one:", "For PCs: on a 7-9, choose two:"
    move = power(WHEN + "roll +Wits.", npcs, OTHER_LIST, pcs, LIST)
    assert offered(move, "partial") == [("player", 1, 2), ("player", 2, 3)]
    assert [each["if"] for each in applied(move["partial"])] == [
        "target.kind != 'character'",
        "target.kind == 'character'",
    ]


def test_the_player_and_the_mc_each_have_a_labelled_list(power):
    both = "On a 10+, you choose two and the GM chooses one:"
    move = power(WHEN + "roll +Wits.", both, "**Yours:**", LIST, "**GM list:**", OTHER_LIST)
    assert offered(move, "full") == [("player", 2, 3), ("mc", 1, 2)]


def test_a_tier_may_go_on_to_a_second_list(power):
    move = power(WHEN + "roll +Wits.", "On a 10+, pick one:", LIST, "Also pick one:", OTHER_LIST)
    assert offered(move, "full") == [("player", 1, 3), ("player", 1, 2)]


def test_the_mc_may_choose_from_the_same_list_as_well(power):
    move = power(WHEN + "roll with Wits. On a hit, choose 2. On a 7-9, the MC chooses one as well:", LIST)
    assert offered(move, "full") == [("player", 2, 3)]
    assert offered(move, "partial") == [("player", 2, 3), ("mc", 1, 3)]


def test_options_may_stand_in_one_list_with_the_tiers(power):
    move = power(WHEN + "roll +Wits.", f"- **On a 10+:** It clears.\n- **On a 7-9:** Choose one:\n{LIST}")
    assert (offered(move, "full"), offered(move, "partial")) == ([], [("player", 1, 3)])


@pytest.mark.parametrize("dash", ["–", "— ", "-", "• "])
def test_a_list_may_be_typed_as_paragraphs(power, dash):
    uses = (f"{dash}{each}" for each in ("Skim it", "Sound it", "Drain it"))
    move = power(WHEN + "roll +Wits. On a 10+, hold 3. Spend your hold for the following.", *uses)
    assert [each["label"] for each in move["questions"]] == ["Skim it", "Sound it", "Drain it"]


@pytest.mark.parametrize(
    ("tiers", "lists"),
    [
        ("On a 10+, choose one extra perk:", [("player", 1, 3)]),
        ("On a 10+, pick an improved effect:", [("player", 1, 3)]),
        ("On a 10+, choose 2 and your rival chooses 1:", [("player", 2, 3), ("mc", 1, 3)]),
        ("On a 10+, choose any or all options below. On a miss, they choose one:", [("player", 3, 3)]),
        ("On a 10+, choose 1 option + a hard move:", [("player", 1, 3)]),
        ("On a 10+, choose 1 option + your Wits:", []),
        ("On a hit, choose 2. On a 10+, choose one extra:", [("player", 2, 3)]),
    ],
)
def test_more_ways_to_choose(power, tiers, lists):
    assert offered(power(f"{WHEN}roll +Wits. {tiers}", LIST), "full") == lists


def test_a_tier_may_name_its_lists(power):
    tiers = "On a 10+, choose your boon. On a 7-9, it works: choose your boon and a snag."
    move = power(WHEN + "roll +Wits.", tiers, "**Boons**", LIST, "**Snags**", OTHER_LIST)
    assert offered(move, "full") == [("player", 1, 3)]
    assert offered(move, "partial") == [("player", 1, 3), ("player", 1, 2)]
