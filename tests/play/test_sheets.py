"""Keeping sheets, characters, scenes and clocks by hand."""

import pytest

from assistant import Table
from tests.play.seats import ADA, bonuses


def test_harm_fills_its_track_and_aggravated_takes_the_boxes(mc):
    assert mc("Ada takes one harm").text == "Ada takes 1 Harm."
    assert "full" in mc("Ada takes nine harm").text
    mc("Ada takes two aggravated harm", "Ada heals one harm")
    assert vars(mc["Ada"].harm) == {"superficial": 3, "aggravated": 2}
    assert "full" not in mc("set Ada's harm boxes to eight", "Ada takes two harm").text


@pytest.mark.parametrize(
    ("humanity", "marked", "after"),
    [(7, 4, (7, 4)), (7, 5, (6, 0)), (7, 7, (6, 2)), (3, 3, (2, 0)), (3, 5, (1, 0)), (2, 4, (0, 1))],
)
def test_stains_cost_humanity_and_carry_over(seat, humanity, marked, after):
    mc = seat([ADA | {"humanity": humanity}])
    reply = mc(f"Ada marks {marked} stains")
    assert (mc["Ada"].humanity, mc["Ada"].stains) == after
    assert ("no Humanity left" in reply.text) == (after[0] == 0)


@pytest.mark.parametrize(
    "setting", ["hunger to six", "humanity to 11", "XP to 11", "choleric surges to 6", "stains to -1"]
)
def test_a_track_cannot_be_set_out_of_range(mc, setting):
    mc.refused(f"set Ada's {setting}", "The range of")


def test_a_condition_carries_its_bonus_until_it_goes(mc):
    mc(
        "Ada gains the condition Limping with minus one",
        "Ada gains the condition blind with disadvantage on Hunt",
    )
    mc("clear Ada's ongoing")
    rolls = [mc(line).roll for line in ("Ada hunts", "Ada feeds")]
    assert [(roll["modifier"], len(roll["dice"])) for roll in rolls] == [(-1, 3), (-1, 2)]
    assert mc("Ada gains the condition limping with minus two", "Ada feeds").roll["modifier"] == -2
    assert mc("Ada loses the condition limping", "Ada feeds").roll["modifier"] == 0
    mc.refused("Ada loses the condition limping", "no condition called")


def test_a_fourth_condition_suggests_worsening_one(mc):
    replies = [mc(f"Ada gains the condition {each}") for each in ("in debt", "hunted", "cursed", "shaken")]
    assert ["worsening" in reply.text for reply in replies] == [False, False, False, True]
    assert len(mc["Ada"].conditions) == 4


@pytest.mark.parametrize("words", ["off balance", "cold", "Bound to Thane", "not well", "owes <b>Renée</b>"])
def test_free_words_are_kept_whole(mc, words):
    mc(f"Ada gains the condition {words}")
    assert mc["Ada"].conditions == (words,)


def test_a_crossed_resource_gives_advantage_once_until_restored(mc):
    mc("Ada crosses out old van")
    assert (mc["Ada"].resources, bonuses(mc["Ada"])) == (("old van",), [("advantage", "forward")])
    mc.refused("Ada crosses out old van", "already crossed out")
    mc.refused("Bram crosses out old van", "no resource called")
    assert [len(mc("Ada hunts").roll["dice"]) for _ in range(2)] == [3, 2]
    assert len(mc("Ada restores old van", "Ada hunts, crossing out old van").roll["dice"]) == 3
    assert mc["Ada"].crossed == ("old van",)


def test_scenes_and_nights_end_what_they_should(mc):
    spans = ("plus one ongoing for the scene", "plus two ongoing for the night", "plus three ongoing")
    mc("Ada discerns vibes 10", *(f"Ada takes {span}" for span in spans), "Bram marks a stain", "new scene")
    assert (bonuses(mc["Ada"]), mc["Ada"].holds) == ([(2, "ongoing"), (3, "ongoing")], ())
    assert "Remorse Check is due for Bram" in mc("new night").text
    assert bonuses(mc["Ada"]) == [(3, "ongoing")]


def test_clocks(mc):
    assert (
        mc("start a six segment clock called Masquerade", "tick Masquerade two").text == "Masquerade: 2 of 6."
    )
    assert mc("untick Masquerade").text == "Masquerade: 1 of 6."
    assert mc("tick Masquerade nine").text == "Masquerade: 6 of 6. The clock is full."
    mc.refused("start a clock called masquerade", "already a clock")
    mc("remove the Masquerade clock")
    mc.refused("tick Masquerade", "no clock called")


def test_guided_set_up_asks_for_each_score_and_undo_steps_back(seat):
    mc = seat(())
    assert mc("add a character spelled L U C I A N").status == "asking"
    mc("two", "minus one", "skip", "three")
    assert "sanguine?" in mc("undo").text
    mc.restart()
    reply = mc("plus one", "1", "0", "-1", "2", "1")
    assert (reply.status, [sheet.name for sheet in mc.game.characters]) == ("done", ["Lucian"])
    assert list(vars(mc["Lucian"].resonances).values()) == [2, -1, 0, 1]
    assert list(vars(mc["Lucian"].stats).values()) == [1, 0, -1, 2, 1]


@pytest.mark.parametrize(
    ("letters", "name"), [("N-Y-X", "Nyx"), ("bee, ee, double el, a", "Bella"), ("oscar zulu", "Oz")]
)
def test_a_spelled_name(mc, letters, name):
    mc("add a character", f"spelled {letters}")
    assert mc.game.characters[-1].name == name


def test_names_are_heard_at_once_and_keep_their_spelling(mc):
    mc("add a character called Renée", "add a character called O'Hara", "call O'Hara Red")
    said = ["renee feeds", "O’Hara feeds", "RED feeds"]
    assert [mc(line).roll["character"] for line in said] == ["Renée", "O'Hara", "O'Hara"]
    mc.refused("add a character called renee", "already a character")
    mc.refused("call Ada Red", "already a name")


def test_a_name_inside_another_is_itself(seat):
    mc = seat([{"name": "Alice"}, {"name": "Al"}])
    assert [mc(f"{name} feeds").roll["character"] for name in ("Al", "Alice")] == ["Al", "Alice"]


def test_a_sound_alike_warns_and_a_near_tie_asks(seat):
    assert "sounds like Marta" in seat([{"name": "Marta"}])("add a character called Martha").text
    mc = seat([{"name": "Karina"}, {"name": "Marina"}])
    before = mc.played
    assert (mc("Darina feeds, rolled seven").text, mc.played) == ("Karina or Marina?", before)
    assert mc("Marina").roll["character"] == "Marina"


def test_renaming_keeps_lists_and_rolls(mc):
    mc("Ada feeds 7", "rename Ada to Adelaide", "Adelaide picks one")
    assert mc("reroll 10").roll["character"] == "Adelaide"


def test_removing_needs_its_confirmation(mc):
    assert mc("Ada feeds 7", "remove Ada").status == "asking"
    mc.refused("yes", "confirm remove")
    mc("confirm remove Ada")
    assert ([sheet.name for sheet in mc.game.characters], mc.game.lists) == (["Bram", "Corvin"], ())
    mc.refused("Ada feeds", "no character called Ada", status="unclear")


def test_the_sample_coterie_plays_at_once_and_the_unused_leave(seat):
    mc = seat(())
    assert "Marta feeds" in mc.table.greeting().spoken
    mc("status of Marta")
    assert mc.game.characters == ()
    assert mc("Marta feeds, choleric").roll["modifier"] == 2
    assert (len(mc.game.characters), mc.table.greeting()) == (6, None)
    assert "leave: Dmitri, Siobhan" in mc("add a character called Lucian").text
    assert [sheet.name for sheet in mc.game.characters] == ["Marta", "Lucian"]
    mc("confirm remove Lucian", "confirm remove Marta")
    mc.refused("Marta feeds", "did not catch", status="unclear")


def test_a_sample_character_that_has_been_edited_is_the_tables_own(seat):
    mc = seat(())
    mc("Marta feeds, choleric", "rename Marta to Olga", "set Nyx's wits to three", "Ezekiel takes one harm")
    mc("add a character called Vesper")
    assert [sheet.name for sheet in mc.game.characters] == ["Olga", "Ezekiel", "Nyx", "Vesper"]


@pytest.mark.parametrize("imported", [False, True])
@pytest.mark.parametrize(
    ("lines", "staying"),
    [
        (["keep the sample coterie"], 6),
        (["use the sample coterie"], 6),
        (["Marta hunts", "new scene"], 6),
        (["Marta owes Nyx a debt"], 2),
        (["Marta hunts, rolled nine", "Dmitri helps Marta", "Nyx makes a hunger check"], 3),
        (["we roll our own dice", "Nyx stays chill"], 1),
    ],
)
def test_a_sample_that_was_chosen_played_or_linked_stays(seat, lines, staying, imported):
    mc = seat(())
    mc(*lines)
    debts = mc.export()["debts"]
    mc.load({"name": "Lucian"}) if imported else mc("add a character called Lucian")
    assert (len(mc.game.characters), mc.export()["debts"]) == (staying + 1, debts)


def test_xp_that_is_not_there_can_be_lost_but_not_spent(mc):
    mc("Ada gains three XP")
    mc.refused("Ada spends five XP", "cannot spend 5")
    mc("Ada spends two XP")
    assert mc["Ada"].xp == 1
    mc("Ada loses five XP")
    assert mc["Ada"].xp == 0


def test_stains_that_are_paid_for_at_once_are_still_mentioned(mc):
    assert "Stains" in mc("Ada marks five stains").spoken
    assert (mc["Ada"].stains, mc["Ada"].humanity) == (0, 6)


def test_a_condition_may_carry_a_bonus_for_one_roll(mc):
    mc("Corvin gains the condition dazed, with minus one forward")
    assert [mc("Corvin rolls wits, rolled nine").roll["total"] for _ in range(2)] == [8, 9]
    assert mc["Corvin"].conditions == ("dazed",)


def test_a_bonus_of_nothing_is_not_kept(mc):
    mc("Ada takes +0 forward")
    assert not mc["Ada"].bonuses


def test_a_sheet_that_arrives_with_five_surges_can_alleviate(seat):
    mc = seat([{"name": "Ada", "surges": {"sanguine": 5}}])
    mc("Ada alleviates")
    assert mc["Ada"].surges.sanguine == 0


def test_a_first_command_that_changes_nothing_says_so(tmp_path):
    with Table.open(tmp_path / "new.db") as table:
        assert table.say("Marta advances Feed").text == "Marta: no change.\nThis is the sample coterie."
