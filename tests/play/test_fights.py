"""Foes, weapons, armour, Torpor and turns. The numbers are those of the Combat and Harm chapters."""

import pytest

from tests.play.seats import ADA, BRAM, CORVIN, bonuses

CONRAD = "add a foe called Conrad with nine harm boxes and one armour"


def harm(sheet):
    return sheet.harm.superficial, sheet.harm.aggravated


def test_a_foe_is_made_in_one_breath_and_defaults_to_six_boxes(mc):
    mc(CONRAD + " and a sword", "add a foe called Ilse")
    made = [(n["name"], n["harm_boxes"], n["armour"], n["weapon_harm"]) for n in mc.export()["npcs"]]
    assert made == [("Conrad", 9, 1, 3), ("Ilse", 6, 0, 0)]
    assert len(mc.game.characters) == 3


@pytest.mark.parametrize(
    "line",
    [
        "Conrad hunts",
        "add a foe called Ada",
        "add a foe called Ox with 90 harm boxes",
        "Conrad gains one hunger",
    ],
)
def test_what_a_foe_cannot_be_or_do_is_refused(mc, line):
    mc(CONRAD)
    mc.refused(line, ("never rolls", "already a character", "from 1 to 40", "no Hunger"))


@pytest.mark.parametrize(
    ("hit", "marked"),
    [
        ("three harm", (1, 0)),
        ("one harm", (0, 0)),
        ("three aggravated harm", (0, 3)),
        ("three harm, ignoring armour", (3, 0)),
    ],
)
def test_armour_comes_off_superficial_harm_alone(mc, hit, marked):
    reply = mc("set Ada's armour to two", f"Ada takes {hit}")
    assert (harm(mc["Ada"]), "Armour stops" in reply.spoken) == (marked, sum(marked) < 3)


@pytest.mark.parametrize(
    ("weapon", "dealt"),
    [
        *[
            ("", 2),
            ("a bottle", 1),
            ("a pocket knife", 1),
            ("a knife", 2),
            ("a baseball bat", 2),
            ("a pistol", 2),
        ],
        *[("an axe", 3), ("a shotgun", 3), ("a chainsaw", 4), ("a four harm shotgun", 4)],
    ],
)
def test_claws_deal_the_weapons_harm_to_their_target(mc, weapon, dealt):
    mc(CONRAD, f"Bram dirties his claws against Conrad {weapon and 'with'} {weapon}, rolled six")
    assert harm(mc["Conrad"]) == (dealt - 1, 0)
    mc("make that a miss")
    assert harm(mc["Conrad"]) == (0, 0)


@pytest.mark.parametrize(("armour", "marked"), [(0, 3), (2, 1), (3, 0)])
def test_the_extra_harm_is_part_of_the_same_hit(mc, armour, marked):
    mc(f"add a foe called Ilse with {armour} armour", "Bram claws Ilse with a knife, rolled six", "pick one")
    assert harm(mc["Ilse"]) == (marked, 0)


def test_an_advanced_hit_may_be_aggravated_with_its_extra_harm(seat):
    mc = seat(advanced="always")
    mc(CONRAD, "Bram claws Conrad with a knife, rolled ten", "aggravated", "pick one and two")
    assert harm(mc["Conrad"]) == (0, 3)


def test_a_foe_strikes_with_its_weapon_or_the_amount_is_asked_for(mc):
    mc(
        "add a foe called Ilse with a shotgun",
        "Ilse hits Ada",
        "Bram claws Ilse, rolled two",
        "pick one and two",
    )
    assert (harm(mc["Ada"]), harm(mc["Bram"])) == ((3, 0), (3, 0))
    assert mc(CONRAD, "Conrad hits Corvin").status == "asking"
    mc("two")
    assert harm(mc["Corvin"]) == (2, 0)


def test_a_full_track_puts_a_foe_out_of_the_fight(mc):
    assert "out of the fight" in mc(CONRAD, "reveal Conrad", "Conrad takes ten harm").spoken
    mc.refused("Conrad hits Ada", "out of the fight")


@pytest.mark.parametrize(
    ("potency", "boxes", "fatal"), [(0, 6, 3), (1, 6, 3), (2, 9, 5), (3, 12, 6), (4, 15, 8), (5, 18, 9)]
)
def test_a_full_track_is_final_death_from_half_aggravated_and_else_torpor(seat, potency, boxes, fatal):
    mc = seat([ADA | {"blood_potency": potency}])
    assert mc["Ada"].harm_boxes == boxes
    for aggravated, state in ((fatal - 1, "torpor"), (fatal, "destroyed")):
        mc(f"Ada takes {aggravated} aggravated harm")
        assert mc["Ada"].state == "active"
        mc(f"Ada takes {boxes - aggravated} harm")
        assert mc["Ada"].state == state
        mc.refused("Ada hunts", "cannot make a move")
        mc("undo two")


def test_a_sheets_own_boxes_stand_whatever_its_potency(seat):
    mc = seat([ADA | {"harm_boxes": 8}])
    mc("set Ada's blood potency to three")
    assert mc["Ada"].harm_boxes == 8


def test_reviving_frees_superficial_boxes_first_and_leaves_hunger(mc):
    mc.refused("revive Ada with two", "not in Torpor")
    mc("Ada takes two aggravated harm", "Ada takes four harm", "revive Ada with five")
    assert (harm(mc["Ada"]), mc["Ada"].state, mc["Ada"].hunger) == ((0, 1), "active", 3)


def test_healing_ends_torpor_but_not_death(mc):
    mc("Ada takes six harm", "Bram takes six aggravated harm", "Ada heals one harm", "Bram heals all harm")
    assert (mc["Ada"].state, mc["Bram"].state) == ("active", "destroyed")


def test_the_staked_cannot_act_until_it_is_pulled(mc):
    mc("Ada is staked")
    mc.refused("Ada slips away", "is staked")
    mc("unstake Ada", "Ada slips away", CONRAD, "Bram claws Conrad with a stake, to stake him, rolled ten")
    assert mc["Conrad"].state == "staked"


def test_initiative_is_the_higher_of_wits_and_blood_and_marks_nothing(seat):
    mc = seat(dice="table")
    mc("Ada takes plus two forward", "start a fight", "Ada rolled three", "Bram rolled six")
    mc.refused("next turn", "still waits")
    assert "Corvin's turn" in mc("Corvin rolled nine").spoken
    assert [(each.character, each.total) for each in mc.game.fight.totals] == [
        ("Corvin", 9),
        ("Bram", 8),
        ("Ada", 3),
    ]
    assert (mc["Ada"].hunger, bonuses(mc["Ada"])) == (3, [(2, "forward")])


def test_turns_go_round_and_pass_the_fallen_by(seat):
    mc = seat([ADA, BRAM, CORVIN], dice="table")
    mc("start a fight", "Ada rolled twelve", "Bram rolled six", "Corvin rolled two", "Bram takes six harm")
    assert [mc("next turn").text for _ in range(2)] == ["Corvin's turn.", "Round 2. Ada's turn."]
    assert mc("whose turn is it").text.startswith("Ada's turn, in round 2.")
    mc.refused("start a fight", "already on")
    mc("end the fight")
    mc.refused("next turn", "No fight")


def test_initiative_is_no_move_so_it_is_neither_helped_nor_messy(mc):
    mc("we roll our own dice", "start a fight")
    assert mc("Ada rolled one and one").roll["messy"] is None
    mc.refused("Bram helps Ada, rolled ten", "no roll in this scene")


def test_a_track_that_shrinks_to_its_harm_is_full(mc):
    mc("set Ada's blood potency to three", "Ada takes ten harm", "set Ada's blood potency to one")
    assert (mc["Ada"].harm_boxes, mc["Ada"].state) == (6, "torpor")


@pytest.mark.parametrize("ware", ["advanced Feed", "a point of wits", "blood potency"])
def test_the_destroyed_buy_nothing(mc, ware):
    mc("Ada gains ten XP", "Ada takes six aggravated harm")
    mc.refused(f"Ada buys {ware}", "Final Death")


def test_a_foe_may_have_a_weapon_that_is_on_no_list(mc):
    mc("add a foe called Grimsby with twelve harm boxes, two armour and a machete")
    assert (mc["Grimsby"].harm_boxes, mc["Grimsby"].armour, mc["Grimsby"].arms) == (12, 2, "machete")
    assert "how much Harm" in mc("Grimsby hits Bram").text
    mc("add a foe called Cesar with a three harm cleaver and one armour", "Cesar hits Ada")
    assert (mc["Cesar"].armour, mc["Ada"].harm.superficial) == (1, 3)


@pytest.mark.parametrize("line", ["foe called Gus with claws", "character called Lotte with hunger three"])
def test_what_cannot_go_on_a_new_sheet_does_not_join_its_name(mc, line):
    mc.refused(f"add a {line}", "Add the name alone")


def test_a_name_may_describe(mc):
    mc("add a foe called the man with the scar", "Ada owes the prince's ghoul a debt")
    assert [each.name for each in mc.game.of_kind("npc")] == ["The Man With The Scar", "The Prince's Ghoul"]
