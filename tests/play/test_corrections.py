"""An outcome that is replaced leaves the sheets as if the new one had been rolled in the first place."""

import pytest

from tests.play.seats import ADA, BRAM, CORVIN, bonuses, lists

HURT = ADA | {
    "hunger": 4,
    "stains": 4,
    "harm": {"superficial": 1},
    "surges": {"choleric": 4, "phlegmatic": 1},
}


def state(mc):
    sheets = mc.export()["characters"]
    for part in (part for sheet in sheets for part in (*sheet["bonuses"], *sheet["holds"])):
        del part["roll"]
    open_lists = [(each.call.character, each.call.move, each.name, each.pick) for each in mc.game.lists]
    offers = [(offer.character, offer.when) for offer in mc.game.offers]
    return sheets, sorted(open_lists), offers


SAME = {
    "after picks": (
        "Ada feeds choleric 4 3; pick two; pick four; correction, sanguine",
        "Ada feeds sanguine 4 3",
    ),
    "after Humanity was lost": (
        "Ada feeds sanguine 1 2; pick two and four; make that a full hit",
        "Ada feeds sanguine 4 5",
    ),
    "a miss into a miss": ("Bram hunts 1 2; reroll, rolled one and three", "Bram hunts 1 3"),
    "out of Frenzy": ("Ada hunts rousing 1 1; reroll 4 4; correction, not rousing", "Ada hunts 4 4"),
    "to someone else": (
        "Ada takes +1 forward; Ada feeds choleric 4 3; pick four; correction, Bram",
        "Ada takes +1 forward; Bram feeds choleric 4 3",
    ),
    "to another move": ("Ada protects the coterie 7; pick one and two; correction, Hunt", "Ada hunts 7"),
    "forward counts again": (
        "Ada takes +1 forward; Ada hunts 9; reroll 6",
        "Ada takes +1 forward; Ada hunts 6",
    ),
    "later changes stand": (
        "Ada feeds 7; Ada takes two harm; pick two; Ada gains one hunger; Bram marks a stain; reroll 10",
        "Ada feeds 10; Ada takes two harm; Ada gains one hunger; Bram marks a stain",
    ),
    "a later setting stands": (
        "Ada hunts 3; set Ada's hunger to two; reroll 7",
        "Ada hunts 7; set Ada's hunger to two",
    ),
    "an ally's bonus goes": ("Ada charms 10; Ada follows up with Bram; make that a miss", "Ada charms 6"),
    "spent Hold": ("Ada discerns vibes 10; Ada asks question one; reroll 7", "Ada discerns vibes 7"),
    "lost Hold comes back": (
        "Ada discerns vibes 10; Ada protects the coterie 7; pick three and four; make that a full hit",
        "Ada discerns vibes 10; Ada protects the coterie 10",
    ),
    "an Alleviate that was never due": (
        "Ada hunts choleric 7; Ada alleviates; correction, wits",
        "Ada hunts wits 7",
    ),
    "an ally's opening is given back": (
        "Bram claws 8; pick three and four; Ada claws 9; correction, Hunt",
        "Bram claws 8; pick three and four; Ada hunts 9",
    ),
    "a pick from an earlier roll stands": (
        "Ada feeds 10; Ada stays chill 3; Ada picks two and four; reroll 7",
        "Ada feeds 10; Ada stays chill 7; Ada picks two and four",
    ),
    "the roller's previous roll can still be helped": (
        "Ada hunts 6; Ada feeds 7; correction, Bram; Corvin helps Ada 7",
        "Ada hunts 6; Bram feeds 7; Corvin helps Ada 7",
    ),
    "a named roll with others between": (
        "Ada hunts 3; Bram hunts 7; reroll for Ada, rolled 7",
        "Ada hunts 7; Bram hunts 7",
    ),
    "a Help": ("Ada feeds 6; Corvin helps Ada 10; pick two; reroll 3", "Ada feeds 6; Corvin helps Ada 3"),
    "a Help that keeps the tier": (
        "Ada feeds 6; Corvin helps Ada 10; pick two; reroll 7",
        "Ada feeds 6; Corvin helps Ada 7; pick two",
    ),
    "a Help's target": (
        "Ada hunts 6; Bram hunts 4; Corvin helps Ada 10; correction, helps Bram",
        "Ada hunts 6; Bram hunts 4; Corvin helps Bram 10",
    ),
    "a Help into another move": (
        "Ada hunts 6; Corvin helps Ada 10; correction, Hunt",
        "Ada hunts 6; Corvin hunts 10",
    ),
    "a resource": ("Ada hunts 7 crossing out old van; correction, Bram", "Bram hunts 7"),
    "a Hunger Check": ("Ada hunts 7; Ada hunger check 1; reroll 2; reroll 6", "Ada hunts 7"),
    "whose check it was": ("Ada hunger check 1; correction, Bram", "Bram hunger check 1"),
    "whose Harm it was": ("Ada takes two harm; correction, Bram", "Bram takes two harm"),
}


@pytest.mark.parametrize(("corrected", "direct"), SAME.values(), ids=SAME)
def test_a_correction_is_the_same_as_getting_it_right(seat, corrected, direct):
    one, other = (seat([HURT, BRAM, CORVIN]) for _ in range(2))
    *earlier, last = corrected.split("; ")
    one(*earlier)
    before = one.game
    one.restart()
    one(last)
    other(*direct.split("; "))
    assert state(one) == state(other)
    after = one.game
    one("undo")
    assert one.game == before
    one("redo")
    assert one.game == after


def test_a_correction_keeps_the_dice(mc):
    dice = mc("Ada feeds, choleric").roll["dice"]
    roll = mc("correction, sanguine").roll
    assert (roll["dice"], roll["modifier"]) == (dice, 1)
    assert mc("with advantage").roll["dice"][:2] == dice
    assert mc("correction, no advantage").roll["dice"] == dice


def test_what_follows_a_roll_at_once_is_part_of_it(mc):
    before = mc.game
    reply = mc("Ada feeds", "choleric", "crossing out old van", "rolled one, four and three")
    assert (reply.intent, reply.slots["resonance"], reply.roll["kept"]) == ("move", "choleric", [4, 3])
    assert reply.spoken.startswith("Ada, Feed, choleric, with advantage: nine, partial. Hunger down to two.")
    assert "One, warm haze." in reply.spoken
    assert (mc["Ada"].crossed, mc["Ada"].surges.choleric) == (("old van",), 1)
    mc("undo")
    assert mc.game == before


def test_real_dice_are_asked_for_again_when_a_third_is_needed(mc):
    reply = mc("Ada hunts, rolled four and five", "with advantage")
    assert (reply.status, reply.roll) == ("asking", None)
    assert mc("four, five and six").roll["kept"] == [5, 6]


def test_a_ruling_overrides_even_double_ones(mc):
    roll = mc("Ada hunts, rolled two", "make that a partial hit").roll
    assert (roll["total"], roll["tier"], roll["messy"], mc["Ada"].hunger) == (2, "partial", None, 3)
    assert mc("bump that up a tier").roll["tier"] == "full"


def test_there_is_nothing_to_correct_in_a_new_scene(mc):
    mc("Ada hunts", "new scene")
    for line in ("reroll", "correction, sanguine", "make that a miss", "Bram helps Ada"):
        mc.refused(line, "no roll in this scene")


def test_a_refused_correction_leaves_the_roll(mc):
    mc("Ada feeds, rolled seven", "pick two")
    mc.refused("reroll, rolled nine and one", "cannot show 9")


def test_undo_of_a_roll_at_hunger_five_with_forward_pending(mc):
    mc("set Ada's hunger to five", "Ada takes plus one forward")
    before = mc.game
    assert "Undone: Ada, Hunt" in mc("Ada hunts, choleric, rolled three", "undo").text
    assert mc.game == before


def test_undo_and_redo_go_to_any_depth_across_restarts(mc):
    games = [mc.game]
    for line in ("Ada feeds 7", "pick two", "Bram rouses", "new scene", "Corvin marks a stain"):
        mc(line)
        games.append(mc.game)
    for game in games[-2::-1]:
        mc.restart()
        mc("undo")
        assert mc.game == game
    mc("redo five")
    assert mc.game == games[-1]
    mc.refused("redo", "nothing to redo")


def test_undo_drops_a_fresh_question_and_nothing_else(mc):
    mc("Ada marks a stain", "Ada influences", "undo")
    assert (mc["Ada"].stains, mc.table.waiting) == (1, False)


@pytest.mark.parametrize(
    ("verb", "dice", "change", "target_xp", "helper_xp"),
    [
        ("helps", 3, -1, 0, 0),
        ("helps", 7, 1, 0, 0),
        ("helps", 10, 1, 1, 0),
        ("helps", 12, 2, 1, 1),
        ("hinders", 3, 1, 0, 0),
        ("hinders", 7, -1, 0, 0),
        ("hinders", 10, -2, 0, 0),
        ("hinders", 12, -2, 0, 1),
    ],
)
def test_help_and_hinder_at_each_tier(seat, verb, dice, change, target_xp, helper_xp):
    mc = seat(advanced="always")
    reply = mc("Ada hunts, rolled six", f"Corvin {verb} Ada, rolled {dice}")
    assert (reply.roll["character"], reply.slots["move"]) == ("Corvin", "help_or_hinder")
    assert mc.game.latest_roll("Ada").total == 6 + change
    assert (mc["Ada"].hunger, lists(reply)) == ((3, [("player", 1, 5)]) if change > 0 else (4, []))
    assert (mc["Ada"].xp, mc["Corvin"].xp, mc["Corvin"].hunger) == (
        target_xp,
        helper_xp,
        2 if dice == 3 else 1,
    )


def test_a_full_help_gives_no_xp_unless_it_saves_a_miss(mc):
    mc("Ada hunts 9", "Corvin helps Ada 10", "Bram hunts 1 1, plus two", "Corvin helps Bram 10")
    assert (mc["Ada"].xp, mc["Bram"].xp, mc.game.latest_roll("Bram").tier) == (0, 0, "miss")


def test_a_helper_rolls_their_own_score_in_what_the_target_used(mc):
    assert mc("Ada slips away", "Bram helps Ada").roll["modifier"] == 1
    assert mc("Ada hunts, choleric", "Bram helps Ada").roll["modifier"] == -1
    assert mc("Ada hunts, choleric", "Bram helps Ada, sanguine").roll["modifier"] == 3
    assert (mc["Bram"].surges.choleric, mc["Bram"].surges.sanguine) == (1, 1)


def test_other_rolls_between_stand_and_the_target_is_charged_once(mc):
    mc(
        "Ada takes +1 forward",
        "Ada feeds, choleric, rolled three",
        "Bram feeds 5",
        "pick four",
        "Ada takes one harm",
    )
    bram = mc["Bram"]
    reply = mc("Corvin helps Ada, rolled seven")
    ada = mc["Ada"]
    assert (ada.hunger, ada.stains, ada.surges.choleric, ada.harm.superficial, bonuses(ada)) == (
        2,
        0,
        1,
        1,
        [],
    )
    assert (mc["Bram"], lists(reply)) == (bram, [("player", 1, 5), ("mc", 1, 5)])
    assert mc("pick one").choices[0]["character"] == "Ada"


@pytest.mark.parametrize(
    "used",
    [
        ("Ada feeds 7", "pick one"),
        ("Ada discerns vibes 10", "Ada asks question one"),
        ("Ada charms 10", "Ada follows up with Bram"),
    ],
)
def test_help_comes_too_late_once_the_outcome_is_used(mc, used):
    mc(*used)
    mc.refused("Corvin helps Ada", "Too late")


def test_nobody_helps_themselves_even_by_way_of_another(mc):
    mc("Ada hunts", "Bram helps Ada")
    mc.refused("Ada helps Ada", "their own roll")
    mc.refused("Ada helps Bram", "Too late")


def test_helping_a_helper_carries_through(mc):
    mc("Ada hunts 6", "Bram helps Ada 4", "Corvin helps Bram 7")
    assert (mc.game.latest_roll("Ada").total, mc["Ada"].hunger, mc["Bram"].hunger) == (7, 3, 1)


def test_a_correction_after_a_mark_mends_the_mark_and_not_the_roll_before_it(mc):
    mc("Bram rolls wits, rolled eleven", "Ada takes two harm", "correction, three")
    assert mc["Ada"].harm.superficial == 3
    mc("correction, aggravated")
    assert (mc["Ada"].harm.superficial, mc["Ada"].harm.aggravated) == (0, 3)
    mc("Ada takes plus one forward", "correction, plus two")
    assert [bonus.amount for bonus in mc["Ada"].bonuses] == [2]
    assert mc.game.rolls[-1].total == 9


def test_a_bare_number_corrects_the_dice_of_a_roll_or_a_check(mc):
    assert mc("Corvin rolls wits, rolled four", "correction 9").roll["total"] == 9
    mc.refused("correction, two harm", "did not mark a track")
    mc("Ada makes a hunger check, rolled one", "correction 6")
    assert mc["Ada"].hunger == 3


def test_other_dice_shield_the_roll_before_them(mc):
    mc("Corvin rolls wits, rolled four")
    roll = mc.game.rolls[-1]
    assert mc("roll three d six", "reroll").text.startswith("Three d six")
    mc("Ada makes a hunger check")
    mc.refused("make that a hit", "has no tiers")
    assert mc.game.rolls[-1] == roll


def test_a_correction_may_say_what_was_wrong(mc):
    mc("Ada rolls choleric, rolled seven", "correction, sanguine, not choleric")
    assert (mc["Ada"].surges.choleric, mc["Ada"].surges.sanguine) == (0, 1)


@pytest.mark.parametrize(
    ("fix", "name", "superficial", "aggravated"),
    [
        ("sorry, wrong person, that harm was for Bram", "Bram", 0, 2),
        ("sorry, wrong person, that damage was for Bram", "Bram", 0, 2),
        ("correction, three harm", "Ada", 0, 3),
        ("correction, three superficial harm", "Ada", 3, 0),
        ("sorry, that should have been one superficial harm", "Ada", 1, 0),
        ("correction, superficial", "Ada", 2, 0),
    ],
)
def test_a_correction_changes_the_kind_of_harm_only_if_it_names_one(mc, fix, name, superficial, aggravated):
    mc("Ada takes two aggravated harm", fix)
    assert (mc[name].harm.superficial, mc[name].harm.aggravated) == (superficial, aggravated)
