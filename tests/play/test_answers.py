"""How much is said, and what is still waited for."""

import pytest

from assistant.understanding import Reading

FULL_WORDING = "no hurry, and nobody watching"


def test_a_roll_is_its_total_and_a_list_its_labels_while_the_screen_has_all(mc):
    assert mc("Corvin stays chill, rolled nine").spoken == "Corvin, Stay Chill: nine, partial."
    reply = mc("Ada hunts, rolled twelve")
    assert "Ada, pick two. One, privacy. Two, hazy memory." in reply.spoken
    assert all(
        part in reply.text.lower() and part not in reply.spoken.lower()
        for part in (FULL_WORDING, "not advanced")
    )
    assert mc("repeat option one").spoken.lower() == f"one, {FULL_WORDING}."
    assert FULL_WORDING in mc("read them out").spoken.lower()


@pytest.mark.parametrize(
    ("asked", "said", "unsaid"),
    [("just the totals", "seven", "privacy"), ("tell me everything", FULL_WORDING, "dice")],
)
def test_the_manner_is_remembered(mc, asked, said, unsaid):
    mc(asked)
    mc.restart()
    spoken = mc("Ada hunts, rolled seven").spoken.lower()
    assert (said in spoken, unsaid in spoken) == (True, False)
    assert "privacy" in mc("be brief", "Ada hunts, rolled seven").spoken


def test_a_hint_is_given_once_a_night(mc):
    lines = ("Ada discerns vibes 7", "Bram discerns vibes 7", "new night", "Ada discerns vibes 7")
    assert ["read them out" in mc(line).spoken for line in lines] == [True, False, False, True]
    assert "strongest wish" in mc("read them out").spoken


def line(mc, *texts):
    first, *more = (mc.table.phrasebook().read(text).intent for text in texts)
    return mc.table.act(Reading(first, more=tuple(more)), "a line")


def test_a_line_of_several_commands_is_one_reply_and_one_undo_or_nothing(mc):
    before = mc.game
    assert line(mc, "Ada takes one harm", "Bram hunts, rolled thirteen").status == "refused"
    assert mc.game == before
    reply = line(mc, "Ada stays chill 9", "Bram stays chill 9", "Corvin stays chill 11")
    assert (reply.spoken, reply.roll) == ("Stay Chill. Ada nine, Bram eight, Corvin eleven.", reply.rolls[0])
    mc("undo")
    assert mc.game == before


def test_a_question_holds_the_whole_line_until_it_is_answered(mc):
    before = mc.game
    assert line(mc, "Ada takes one harm", "Bram influences, rolled nine").status == "asking"
    assert mc["Ada"].harm.superficial == 0
    assert (mc("by gossip").roll["total"], mc["Ada"].harm.superficial) == (10, 1)
    mc("undo")
    assert mc.game == before


def test_a_roll_that_waits_for_its_dice_crosses_in_an_export(seat):
    one, other = seat(), seat(())
    one("we roll our own dice", "Ada feeds, choleric")
    other.load(one.export())
    assert other("rolled four and three", seat="Ada").roll["total"] == 9


def test_a_player_gives_the_dice_for_their_own_roll_and_its_edge_is_explained(seat):
    mc = seat(dice="table")
    mc("Ada feeds 10", "pick one and four")
    assert "three dice, with advantage from Feed" in mc("I hunt", seat="Ada").text
    mc.refused("rolled 6 and 5", "advantage from Feed", seat="Ada")
    assert mc("rolled 6, 5 and 1", seat="Ada").roll["kept"] == [6, 5]


@pytest.mark.parametrize(("plus", "modifier"), [("plus nine", 4), ("minus nine", -3), ("plus one", 3)])
def test_a_table_may_cap_the_modifier(seat, plus, modifier):
    mc = seat(modifier_cap=[-3, 4])
    assert mc(f"Ada hunts, choleric, {plus}, rolled seven").roll["modifier"] == modifier
    mc("Bram helps Ada, rolled nine")
    assert mc.game.latest_roll("Ada").modifier == min(4, max(-3, modifier + (plus == "plus one")))


def test_a_frenzy_that_ends_on_the_way_through_no_hunger_is_spoken(mc):
    reply = mc("set Ada's hunger to five", "set Ada's hunger to one", "Ada feeds, rolled four")
    assert (mc["Ada"].hunger, mc["Ada"].frenzy) == (1, False)
    assert "out of Frenzy" in reply.spoken and "touched zero" in reply.spoken


def test_one_helper_helps_a_roll_once(mc):
    mc("Ada hunts 5", "Bram helps Ada 7")
    mc.refused("Bram helps Ada 7", "already had a hand")


def test_a_roll_can_still_be_changed_late_in_a_long_scene(mc):
    mc(*(["Bram takes one harm", "Bram heals one harm"] * 38), "Ada hunts 3", *(["Corvin rolls wits 9"] * 10))
    mc("reroll for Ada, rolled nine")
    assert (mc["Ada"].hunger, mc["Bram"].harm.superficial) == (3, 0)
