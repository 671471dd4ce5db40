"""Single sentences that are overheard: each is done whole, or not at all."""

import pytest

from tests.following.talk import hear, rolls
from tests.play.seats import bonuses


@pytest.mark.parametrize(
    "line",
    [
        "Ada only feeds on lawyers.",
        "Bram only hunts at weekends.",
        "In the novel, Ada takes two harm.",
        "In my dream Bram takes three harm.",
        "Last Tuesday, Bram marks a stain.",
        "Ada gets an XP while Bram gets minus one forward.",
        "Hey, Zeenoth!",
        "You're very charming.",
        "Back in 1920 Ada feeds on a sailor.",
        "Ada's at hunger two, maybe Bram's at three.",
    ],
)
def test_a_habit_a_story_or_a_guess_changes_nothing(mc, line):
    before = mc.played
    [reply] = hear(mc, line)
    assert (reply.spoken, mc.played) == ("", before)


@pytest.mark.parametrize(
    ("prey", "animal"), [("the goth", False), ("the paramedic", False), ("a goat", True), ("a pigeon", True)]
)
def test_prey_is_a_person_unless_it_is_an_animal(mc, prey, animal):
    [reply] = hear(mc, f"Ada feeds on {prey}.")
    assert (rolls([reply])[0][:2], "animal" in reply.text.splitlines()[0]) == (("Ada", "feed"), animal)


def test_two_bonuses_are_both_given(mc):
    hear(mc, "Bram takes advantage and plus one forward.")
    assert set(bonuses(mc["Bram"])) == {("advantage", "forward"), (1, "forward")}


@pytest.mark.parametrize(
    ("line", "hungers"),
    [
        ("Ada's at hunger one, Bram's at four.", [1, 4]),
        ("Ada's at hunger two, Bram's at three.", [2, 3]),
        ("Ada is at hunger two and Bram is at four.", [2, 4]),
        ("Ada is at hunger two, Bram three, Corvin four.", [2, 3, 4]),
    ],
)
def test_each_of_several_levels_is_set(mc, line, hungers):
    hear(mc, line)
    assert [mc[name].hunger for name in ("Ada", "Bram", "Corvin")][: len(hungers)] == hungers


def test_a_staking_that_is_rolled_can_miss(mc):
    mc("add a foe called Conrad", "reveal Conrad")
    before = mc["Conrad"]
    [reply] = hear(mc, "Bram stakes Conrad with a broom handle, one and one.")
    assert (reply.roll["tier"], mc["Conrad"]) == ("miss", before)


def test_harm_for_a_foe_who_is_not_there_picks_no_option(mc):
    mc("add two foes called Guard", "Ada dirties her claws, rolled three")
    before = mc.played
    hear(mc, "Guard 5 takes one harm.")
    assert mc.played == before


def test_a_word_that_only_sounds_like_a_move_is_talk(seat):
    gm = seat([{"name": "Tam", "pronouns": "he"}], "dungeon-world")
    gm("Tam takes two damage")
    said = "...yeah, he follows", "Tam: I'm just curious, and I'm wondering if you come up with names."
    assert [reply.spoken for reply in hear(gm, *said)] == ["", ""]


@pytest.mark.parametrize(
    ("lines", "made"),
    [
        (["Ada, roll Influence to charm."], [("Ada", "influence")]),
        (["Ada, roll Stay Chill.", "Bram, you too."], [("Ada", "stay_chill"), ("Bram", "stay_chill")]),
        (["Roll for initiative, everyone."], [(name, "initiative") for name in ("Ada", "Bram", "Corvin")]),
        (["Ada feeds, choleric roll."], [("Ada", "feed")]),
        (["Ada hunts, sanguine, roll six and six."], [("Ada", "hunt")]),
        (["I need both Ada unclean to make Reposition rolls, please."], []),
    ],
)
def test_calls(mc, lines, made):
    assert [roll[:2] for roll in rolls(hear(mc, *lines))] == made


def test_a_refusal_is_spoken_only_if_someone_was_named(mc):
    _, read_out, named = hear(
        mc, "Bram: What does it do?", "MC: You spend one hold.", "MC: Bram spends one hold."
    )
    assert (read_out.why, named.status) == ("the rules would refuse it", "refused")


def test_a_clock_goes_up_and_the_sun_comes_up(mc):
    mc("start an eight segment clock called Masquerade")
    hear(mc, "Masquerade goes up by one.", "Sun's coming up, everybody sleeps.")
    assert (mc.game.clocks[0].filled, mc.game.night) == (1, 2)


def test_a_change_is_moved_or_taken_back_in_plain_words(mc):
    mc("Ada takes two harm", "Bram takes two harm", "Ada heals one harm")
    hear(mc, "Wait, no, that was Bram healing, not Ada.")
    assert [mc[name].harm.superficial for name in ("Ada", "Bram")] == [2, 1]
    hear(mc, "Assistant, can you take that last one back?")
    assert [mc[name].harm.superficial for name in ("Ada", "Bram")] == [1, 2]


def test_someone_new_can_owe_a_debt_or_carry_a_weapon(mc):
    debt, foe = hear(
        mc,
        "Assistant, Father Mike owes Ada a debt.",
        "Assistant, add a foe called Briggs with six harm boxes and a three harm machete.",
    )
    assert debt.text.startswith("Father Mike owes Ada a Debt.")
    assert foe.text == "Added Briggs, 6 Harm boxes, a 3 Harm machete."
