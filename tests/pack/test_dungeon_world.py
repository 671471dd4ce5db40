"""Dungeon World, played from data alone. Every expected value is from the game's own text."""

import json
import re

import pytest

from assistant.campaign.transfer import import_file
from assistant.conversation.helping import TOPICS
from assistant.library import load_library
from assistant.pack.switches import Rules
from tests.play.seats import bonuses, lists

STATS = {"str": 2, "dex": 1, "con": -1, "int": 3, "wis": -2, "cha": -3}
TAM = {
    "name": "Tam",
    "stats": STATS,
    "level": 3,
    "hp": 15,
    "max_hp": 20,
    "armor": 2,
    "damage": "d8",
    "ammo": 2,
}
ODA = {"name": "Oda", "bonds": ["Tam", "tam"], "damage": 4}
FOE = "add a foe called Grub with thirty HP and one armor"


@pytest.fixture
def gm(seat):
    return seat((TAM, ODA), "dungeon-world")


def dealt(reply):
    return int(re.search(r"deals (\d+) damage", reply.text)[1])


@pytest.mark.parametrize(
    ("said", "move", "stat"),
    [
        ("hacks and slashes", "hack_and_slash", "str"),
        ("volleys", "volley", "dex"),
        ("defends", "defend", "con"),
        ("spouts lore", "spout_lore", "int"),
        ("discerns realities", "discern_realities", "wis"),
        ("parleys", "parley", "cha"),
        *((f"defies danger with {stat}", "defy_danger", stat) for stat in STATS),
        ("defies danger, Wisdom", "defy_danger", "wis"),
        ("defies danger by powering through", "defy_danger", "str"),
        ("defies danger by getting out of the way", "defy_danger", "dex"),
        ("defies danger by enduring", "defy_danger", "con"),
        ("defies danger with quick thinking", "defy_danger", "int"),
        ("defies danger through mental fortitude", "defy_danger", "wis"),
        ("defies danger using charm", "defy_danger", "cha"),
    ],
)
def test_each_move_adds_its_stat(gm, said, move, stat):
    reply = gm(f"Tam {said}, rolled three and four")
    assert (reply.slots["move"], reply.roll["modifier"]) == (move, STATS[stat])


@pytest.mark.parametrize(
    ("dice", "tier", "xp"),
    [("1 and 1", "miss", 1), ("1 and 2", "miss", 1), ("1 and 3", "partial", 0), ("3 and 3", "partial", 0),
     ("3 and 4", "full", 0), ("6 and 6", "full", 0)],
)  # fmt: skip
def test_tiers_and_xp_on_a_miss(gm, dice, tier, xp):
    roll = gm(f"Tam spouts lore, rolled {dice}").roll
    assert (roll["tier"], roll["messy"], gm["Tam"].xp) == (tier, None, xp)


def test_doubles_are_only_numbers(gm):
    assert gm("Tam parleys, rolled six and six").roll["tier"] == "partial"


def test_defy_danger_asks_how(gm):
    assert gm("Tam defies danger").status == "asking"
    assert gm("Dex").roll["modifier"] == 1


def test_the_damage_die_shows_each_of_its_faces(gm):
    assert {dealt(gm("Oda deals damage")) for _ in range(30)} == {1, 2, 3, 4}


def test_hack_and_slash_deals_damage_on_a_hit_and_none_on_a_miss(gm):
    gm(FOE, "Tam hacks and slashes Grub, rolled four")
    assert gm["Grub"].hp == 30
    reply = gm("correction, rolled five")
    assert (gm["Grub"].hp, gm["Tam"].xp, lists(reply)) == (30 - (dealt(reply) - 1), 0, [])
    assert "attacks" in reply.text


def test_the_extra_d6_is_part_of_the_same_hit(gm):
    gm(FOE, "set Grub's armor to three")
    assert lists(gm("Tam hacks and slashes Grub, rolled eight, for two damage")) == [("player", 1, 2)]
    extra = int(re.search(r"(\d) more damage", gm("pick two").text)[1])
    assert 1 <= extra <= 6
    assert gm["Grub"].hp == 30 - (2 + extra - 3)


def test_with_real_dice_the_table_rolls_the_damage(seat):
    gm = seat((TAM,), "dungeon-world", dice="table")
    assert gm(FOE, "Tam hacks and slashes Grub", "four and four").roll["total"] == 10
    assert "d8 plus 1d6" in gm("pick two").text
    gm("eleven")
    assert gm["Grub"].hp == 20


def test_volley(gm):
    reply = gm(FOE, "Tam volleys at Grub, rolled nine")
    assert gm["Grub"].hp == 30 - (dealt(reply) - 1)
    assert lists(gm("correction, rolled six")) == [("player", 1, 3)]
    for pick, ammo in ((1, 2), (2, 2), (3, 1)):
        reply = gm(f"pick {pick}")
        assert (gm["Grub"].hp, gm["Tam"].ammo) == (30 - max(0, dealt(reply) - 1), ammo)
        if pick == 2:
            die, less = map(int, re.search(r"(\d) less (\d)", reply.text).groups())
            assert dealt(reply) == max(0, die - less)
        gm("undo")
    gm("Oda volleys, rolled seven")
    gm.refused("pick three", "no ammo")


def test_defend_gives_hold_for_its_four_options(gm):
    gm(FOE, "Tam defends Oda, rolled eight")
    assert [hold.amount for hold in gm["Tam"].holds] == [1]
    gm("correction, rolled eleven", "Tam opens up the attacker for Oda")
    assert bonuses(gm["Oda"]) == [(1, "forward")]
    gm("Tam spends hold to deal damage to Grub")
    assert gm["Grub"].hp == 30 - (3 - 1)
    gm("Tam spends hold to halve the damage")
    gm.refused("Tam redirects the attack", "no Hold left")


@pytest.mark.parametrize(("dice", "questions"), [(9, 1), (12, 3)])
def test_discern_realities(gm, dice, questions):
    gm(f"Tam discerns realities, rolled {dice}")
    for asked in ("what happened here recently", "who's really in control here", "question six")[:questions]:
        gm(f"Tam asks {asked}")
    gm.refused("Tam asks what is about to happen", "no Hold")
    gm("Tam acts on the answers")
    assert bonuses(gm["Tam"]) == [(1, "forward")]


@pytest.mark.parametrize(
    ("verb", "dice", "change"),
    [("aids", 8, 1), ("aids", 5, 1), ("aids", 4, 0), ("interferes with", 8, -2), ("interferes with", 5, -2)],
)
def test_aid_or_interfere_rolls_with_bonds_after_the_roll_or_ahead_of_it(gm, verb, dice, change):
    said = f"Oda {verb} Tam, rolled {dice}"
    reply = gm(said)
    assert (reply.slots["move"], reply.roll["modifier"]) == ("aid_or_interfere", 2)
    assert ("exposed" in reply.text, gm["Oda"].xp) == (dice == 5, dice == 4)
    assert gm("Tam spouts lore, rolled seven").roll["total"] == 10 + change
    gm("new scene", "Tam spouts lore, rolled seven", said)
    assert gm.game.latest_roll("Tam").total == 10 + change


def test_aid_that_turns_a_miss_takes_back_its_xp(gm):
    gm("Tam hacks and slashes, rolled four")
    assert "deals" in gm("Oda aids Tam, rolled ten").text
    assert gm["Tam"].xp == 0


def test_bonds_come_and_go_and_follow_a_new_name(gm):
    gm(
        "Tam gains a bond with Oda",
        "Tam gains a bond with Oda",
        "Tam resolves a bond with Oda",
        "rename Oda to Una",
    )
    assert gm("Tam aids Una").roll["modifier"] == 1


@pytest.mark.parametrize(
    ("said", "hp"),
    [
        ("Tam takes five damage", 12),
        ("Tam takes two damage", 15),
        ("Tam takes five damage, ignoring armor", 10),
        ("Tam loses five HP", 10),
        ("Tam heals three", 18),
        ("Tam heals three hit points", 18),
        ("Tam heals all HP", 20),
        ("Tam heals 25 HP", 20),
        ("heal three HP for Tam", 18),
        ("Tam heals nine", 20),
        ("Tam heals fully", 20),
        ("set Tam's HP to four", 4),
        ("set Tam's max HP to twelve", 12),
    ],
)
def test_hp(gm, said, hp):
    gm(said)
    assert gm["Tam"].hp == hp
    gm("undo")
    assert gm["Tam"].hp == 15


def test_a_hit_is_corrected(gm):
    gm("Tam takes five damage", "correction, seven")
    assert gm["Tam"].hp == 10


def test_at_no_hp_a_character_is_dying_and_a_foe_is_down(gm):
    assert "Tam is dying" in gm("Tam takes forty damage").text
    assert "no longer dying" in gm("Tam heals one").text
    assert "Grub is down" in gm(FOE, "Grub takes thirty one damage").text


def test_a_sheet_goes_in_and_out_under_its_own_keys(gm, seat, tmp_path):
    (tmp_path / "a.toml").write_text('[[characters]]\nname = "Pia"\ndamage = 10\nbonds = ["Tam", "Tam"]\n')
    (tmp_path / "a.csv").write_text("Name,STR,Dex,HP,Max HP,Armor,Damage\nUlf,+2,-1,9,24,1,D8\n")
    for name in ("a.toml", "a.csv"):
        import_file(gm.table.campaign, tmp_path / name, config=gm.config)
    exported = gm.export()
    tam, _, pia, ulf = exported["characters"]
    assert TAM.items() <= tam.items()
    assert (pia["damage"], pia["bonds"]) == ("d10", ["Tam", "Tam"])
    assert (ulf["stats"]["dex"], ulf["hp"], ulf["max_hp"], ulf["damage"]) == (-1, 9, 24, "d8")
    other = seat((), "dungeon-world")
    other.load(exported)
    assert other.export()["characters"] == exported["characters"]


def test_it_is_overheard_and_a_campaign_remembers_its_pack(run, tmp_path):
    (tmp_path / "dw.toml").write_text('[game]\npack = "dungeon-world"\n')
    run("--campaign", "c.db", "--config", "dw.toml", "chat", stdin="Rook takes five damage\n")
    lines = [
        "Rook defies danger with Dex",
        "the door takes some damage",
        "Rook heals three",
        "Rook aids Wren",
    ]
    heard = run("--campaign", "c.db", "hear", "--text", "--json", stdin="\n".join(lines)).stdout.splitlines()
    assert [json.loads(each)["status"] for each in heard] == ["done", "ignored", "done", "done"]


def test_help_and_suggestions_have_no_word_of_the_other_game(gm):
    coterie = load_library("coterie", Rules()).pack
    names = [*coterie.rows, *(move.name for move in coterie.moves.values()), "Marta", "Nyx", "Dmitri"]
    theirs = re.compile(
        rf"(?i)\b({'|'.join(names)}|hunger|harm|stains?|coterie|vampire|masquerade|resonance)\b"
    )
    lines = [f"help with {topic}" for topic in TOPICS]
    lines += [
        "help",
        "Tam takes",
        "Tam rolls",
        "Tam wibbles",
        "correction",
        "mark",
        "odds",
        "who is",
        "Tam heals",
    ]
    assert [told for line in lines if theirs.search(told := gm.table.say(line).text)] == []


@pytest.mark.parametrize("change", ["correction, rolled 3 and 1", "reroll", "Tam aids Oda, rolled 10"])
def test_damage_stands_when_a_later_roll_is_changed(gm, change):
    gm(FOE, *["Tam hacks and slashes Grub, rolled 4 and 4"] * 3)
    hp = gm["Grub"].hp
    gm("Oda defies danger with dex, rolled 2 and 1", change)
    assert gm["Grub"].hp == hp < 30


def test_damage_in_dice_picks_no_option_that_speaks_of_dice(gm):
    gm("Tam volleys, rolled 7")
    assert gm("Tam takes d6 damage").intent == "take_dice"
    assert [each.picked for each in gm.game.lists] == [()]


@pytest.mark.parametrize("answer", ["I got a four", "Tam rolled a four", "rolled four"])
def test_a_die_that_follows_the_call_for_damage_is_the_damage(gm, answer):
    gm(FOE, "we roll our own dice", "Tam hacks and slashes Grub, rolled six", answer)
    assert (gm["Grub"].hp, gm["Tam"].xp) == (27, 0)


def test_striking_back_by_number_has_a_target(gm):
    gm(FOE, "Tam defends, rolled ten", "Tam spends a hold on four against Grub")
    assert gm["Grub"].hp == 28


@pytest.mark.parametrize(("how", "hp"), [("", 28), (", ignoring armor", 25), (" with two piercing", 26)])
@pytest.mark.parametrize("answer", ["five", "Grub takes five damage"])
def test_real_damage_dice_get_past_armor_as_was_said(gm, how, hp, answer):
    gm(FOE, "set Grub's armor to three", "we roll our own dice")
    gm(f"Tam hacks and slashes Grub{how}, rolled six", answer)
    assert gm["Grub"].hp == hp


@pytest.mark.parametrize("line", ["Grub hits Tam", "Grub deals damage to Tam", "roll damage for Grub"])
def test_a_monster_that_is_down_deals_no_damage(gm, line):
    gm(FOE, "set Grub's HP to zero")
    gm.refused(line, "Grub is down")
