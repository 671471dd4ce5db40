"""Dungeon World beyond its basic moves. Every expected value is from the game's own text."""

import re

import pytest

from tests.pack.test_dungeon_world import FOE, ODA, STATS, TAM, dealt
from tests.play.seats import bonuses, lists


@pytest.fixture
def gm(seat):
    return seat((TAM | {"xp": 11, "rations": 2, "coin": 320}, ODA), "dungeon-world")


@pytest.mark.parametrize(
    ("said", "modifier"),
    [
        ("takes watch", STATS["wis"]),
        ("undertakes a perilous journey", STATS["wis"]),
        ("rolls Supply", STATS["cha"]),
        ("rolls Outstanding Warrants", STATS["cha"]),
    ],
)
def test_a_special_move_adds_its_stat(gm, said, modifier):
    assert gm(f"Tam {said}").roll["modifier"] == modifier


def test_last_breath_adds_nothing(gm):
    gm("Tam takes plus one forward", "Tam takes forty damage")
    assert gm("Tam takes his last breath, rolled ten").roll["total"] == 10
    assert not gm["Tam"].dying


def test_carousing_costs_a_hundred_and_adds_each_further_hundred(gm):
    reply = gm("Tam carouses, rolled eight", "two")
    assert (reply.roll["total"], lists(reply), gm["Tam"].coin) == (10, [("player", 3, 4)], 20)


def test_levelling_up_costs_the_level_and_seven(gm):
    gm("Tam levels up")
    assert (gm["Tam"].level, gm["Tam"].xp) == (4, 1)
    gm.refused("Tam levels up", "11 XP")


def test_camp_takes_a_ration_and_heals_half(gm):
    gm("set Tam's HP to three", "the party makes camp")
    assert (gm["Tam"].hp, gm["Tam"].rations) == (13, 1)


def test_each_yes_at_the_end_of_a_session_is_xp_for_everyone(gm):
    gm("end of session", "yes, no, yes")
    assert (gm["Tam"].xp, gm["Oda"].xp) == (13, 2)


@pytest.mark.parametrize(
    ("debility", "stat"),
    list(zip(("weak", "shaky", "sick", "stunned", "confused", "scarred"), STATS, strict=True)),
)
def test_a_debility_is_minus_one_to_its_stat_alone(gm, debility, stat):
    gm(f"Tam takes the debility {debility}")
    assert {each: gm(f"Tam rolls {each}").roll["modifier"] for each in STATS} == STATS | {
        stat: STATS[stat] - 1
    }
    assert gm(f"Tam is no longer {debility}", f"Tam rolls {stat}").roll["modifier"] == STATS[stat]


def test_coin_runs_past_a_hundred(gm):
    gm("Tam gains 250 coin", "Tam pays thirty coins")
    assert gm["Tam"].coin == 540
    gm.refused("Oda spends two hundred coin", "only 0 coin")


def test_one_preparation_is_spent_on_a_roll(gm):
    reply = gm("Oda bolsters for a month", "Oda spouts lore, rolled six", "Oda spends preparation")
    assert (reply.roll["total"], gm["Oda"].preparation) == (7, 2)
    gm.refused("Oda spends preparation", "Only one preparation")


def test_damage_with_a_bonus(gm):
    gm("add a foe called Imp with d4 plus two damage")
    assert {dealt(gm("Imp deals damage")) for _ in range(30)} == {3, 4, 5, 6}
    assert {dealt(gm("Tam deals two d4 minus one damage")) for _ in range(80)} == set(range(1, 8))
    rolled = int(re.match(r"\d+", gm("Tam takes d8 plus two damage").text)[0])
    assert (3 <= rolled <= 10, gm["Tam"].hp) == (True, 15 - (rolled - 2))


def test_a_foes_own_piercing_counts(gm):
    gm("add a foe called Imp with one piercing", "Imp hits Tam for four")
    assert gm["Tam"].hp == 15 - (4 - 1)


def test_defends_bonus_is_against_the_attacker(gm):
    gm(FOE, "add a foe called Imp", "Tam defends, rolled twelve", "Tam opens up the attacker for Oda")
    assert [gm(f"Oda {said}").roll["modifier"] for said in ("spouts lore", "volleys")] == [0, 1]
    gm("Tam opens up Imp for Oda")
    assert [gm(f"Oda attacks {foe}").roll["modifier"] for foe in ("Grub", "Imp")] == [0, 1]
    assert bonuses(gm["Oda"]) == []


@pytest.mark.parametrize(("name", "told"), [("Tam", "no Bonds"), ("Oda", "Bonds: Tam")])
def test_bonds_are_asked_for_alone(gm, name, told):
    text = gm(f"what are {name}'s bonds").text
    assert (told in text, "Damage" in text) == (True, False)
