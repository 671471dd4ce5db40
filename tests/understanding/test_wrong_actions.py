"""Sentences that once did the wrong thing, each with what it should do."""

import pytest

from assistant.audio.overhearing.recorded import hear_lines
from tests.play.seats import ADA, BRAM, bonuses


def does_nothing(mc, line):
    before = mc.export()["characters"], mc.game.rolls, mc.game.lists, mc.game.clocks
    reply = mc.table.say(line)
    assert (mc.export()["characters"], mc.game.rolls, mc.game.lists, mc.game.clocks) == before
    return reply


def test_to_be_at_a_level_sets_it(mc):
    mc("Ada takes one harm", "Ada's at four Hunger now", "Ada's at three Harm", "Ada's at six Humanity")
    assert (mc["Ada"].hunger, mc["Ada"].harm.superficial, mc["Ada"].humanity) == (4, 3, 6)


@pytest.mark.parametrize(
    "line", ["Ada is intimidated", "Ada already fed", "Ada takes the stairs", "Ada hints"]
)
def test_a_different_real_word_is_no_typo(mc, line):
    assert does_nothing(mc, line).status == "unclear"


@pytest.mark.parametrize(
    "line",
    [
        "they don't fight back",
        "Does he fight back?",
        "who wants another one",
        "she nearly went for the third",
    ],
)
def test_talk_about_a_list_picks_nothing(mc, line):
    mc("Ada feeds, rolled three")
    does_nothing(mc, line)


def test_dealing_harm_asks_who_takes_it(mc):
    mc("Bram takes one harm")
    assert does_nothing(mc, "Bram deals two Harm").status == "asking"
    mc("Ada")
    assert (mc["Ada"].harm.superficial, mc["Bram"].harm.superficial) == (2, 1)


def test_a_hit_for_two_is_two_harm_to_whoever_is_hit(mc):
    reply = mc("add a foe called Conrad", "Conrad hits Ada for two")
    assert (reply.roll, mc["Ada"].harm.superficial, mc["Ada"].hunger) == (None, 2, 3)


@pytest.mark.parametrize(("prey", "vessel"), [("the dog walker", None), ("the walker's dog", "animal")])
def test_prey_is_what_its_last_word_says(mc, prey, vessel):
    slots = mc(f"Ada feeds on {prey}, rolled four and four").slots
    assert (slots.get("vessel"), slots["aim"]) == (vessel, prey)


@pytest.mark.parametrize("dice", ["2+6", "two plus six", "2 + 6"])
def test_two_faces_added_are_two_dice(mc, dice):
    roll = mc(f"Ada hunts, rolled {dice}").roll
    assert (roll["dice"], roll["total"], roll["messy"]) == ([2, 6], 8, None)


@pytest.mark.parametrize(
    ("dice", "total"), [("nine plus one", 10), ("four and five plus one", 10), ("3, 4 +2", 9)]
)
def test_a_plus_after_the_dice_is_still_a_bonus(mc, dice, total):
    assert mc(f"Ada hunts, rolled {dice}").roll["total"] == total


@pytest.mark.parametrize("minus", ["- 1", "-1", "− 1", "minus one"])
def test_a_minus_is_never_dropped(mc, minus):
    mc(f"Ada takes {minus} forward")
    assert bonuses(mc["Ada"]) == [(-1, "forward")]


def test_a_dash_after_a_name_may_be_no_minus(mc):
    mc("Ada takes two harm")
    assert does_nothing(mc, "Ada - 1 harm").status == "asking"


@pytest.mark.parametrize(
    ("line", "number"),
    [
        ("Ada hunts plus 25", "25"),
        ("Ada hunts plus twenty five", "25"),
        ("Ada takes 1000 harm", "1000"),
        ("Ada takes 1,000 harm", "1000"),
        ("Ada takes a thousand harm", "1000"),
        ("Ada, you take two hundred harm from that", "200"),
        ("tick Heat 100", "from 0 to 6"),
    ],
)
def test_a_number_is_read_whole_and_refused(mc, line, number):
    mc("start a six segment clock called Heat")
    mc.refused(line, number)


@pytest.mark.parametrize(
    ("said", "name"),
    [
        ("Anne Saint Clair", "Anne St. Clair"),
        ("Doctor Voss", "Dr. Voss"),
        ("Dr Voss", "Dr. Voss"),
        ("Voss", "Dr. Voss"),
        ("DJ", "D.J."),
        ("D.J.", "D.J."),
    ],
)
def test_a_name_is_known_however_it_is_written(seat, said, name):
    mc = seat([{"name": each} for each in ("Anne St. Clair", "Dr. Voss", "D.J.")])
    for line in (f"{said} feeds", f"{said}, give me a feed roll"):
        assert {"character": name, "move": "feed"}.items() <= mc(line).slots.items()


def test_an_exact_name_wins_over_one_like_it(seat):
    mc = seat([{"name": "Marta"}, {"name": "Martha"}])
    for line in ("Marta hunts", "Marta, give me a hunt roll"):
        assert mc(line).roll["character"] == "Marta"


def test_a_slip_between_two_names_asks(seat):
    mc = seat([{"name": "Jo"}, {"name": "Joe"}])
    assert set(does_nothing(mc, "Joh feeds").text.strip("?").split(" or ")) == {"Jo", "Joe"}


@pytest.mark.parametrize("line", ["roll 2d6-1", "roll 2d6 - 1"])
def test_loose_dice_take_a_minus(mc, line):
    assert {"count": 2, "plus": -1}.items() <= mc(line).slots.items()


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("resource", ".38 revolver"),
        ("resource", "$500 cash"),
        ("resource", "50% share"),
        ("condition", "of two minds"),
        ("condition", "=1+1"),
    ],
)
def test_free_text_is_kept_as_given(mc, kind, text):
    mc(f"Bram gains the {kind} {text}")
    assert (getattr(mc["Bram"], f"{kind}s"), mc["Bram"].bonuses) == ((text,), ())


@pytest.mark.parametrize("line", ["Bram takes three harm from Ada", "Bram, take three harm from Ada's claws"])
def test_harm_taken_from_someone_does_not_heal_them(mc, line):
    mc("Ada takes one harm", line)
    assert (mc["Ada"].harm.superficial, mc["Bram"].harm.superficial) == (1, 3)


def test_a_bonus_taken_on_a_roll_is_gained(mc):
    mc("Bram, take plus one forward on your next roll")
    assert [bonus.amount for bonus in mc["Bram"].bonuses] == [1]


def test_each_name_after_except_is_left_out(mc):
    mc("Everyone except Ada and Bram takes one harm")
    assert [mc[name].harm.superficial for name in ("Ada", "Bram", "Corvin")] == [0, 0, 1]


def test_two_levels_are_both_set(mc):
    mc("Ada takes one harm", "Ada is at four hunger and two harm")
    assert (mc["Ada"].hunger, mc["Ada"].harm.superficial) == (4, 2)


@pytest.mark.parametrize(
    "line",
    [
        "Ada or Bram, roll hunt",
        "Ada, Bram's helping you, so roll feed with plus one",
        "Ada is staked out across the street",
    ],
)
def test_a_doubtful_sentence_is_let_pass(mc, line):
    assert mc.table.phrasebook().read(line, typed=False).unsure


@pytest.mark.parametrize(
    "line",
    [
        "Anything but the first one.",
        "Ada, pick one.",
        "You can pick the healing or the warm haze.",
        "Bram has five XP.",
        "Bram has plus one forward from earlier.",
        "Conrad slips away into the night.",
        "Bram feeds Conrad a line.",
        "The coterie sleeps in an old cinema",
    ],
)
def test_talk_that_holds_a_command_is_not_answered(mc, line):
    mc("add a foe called Conrad", "Ada feeds, rolled seven")
    assert [reply.status for _, reply in hear_lines(mc.table, [line])] == ["ignored"]


@pytest.mark.parametrize(
    "line",
    [
        "I rolled a nine, so Bram rolls stay chill.",
        "Ada got a nine, so Bram stays chill.",
        "I got a six and a three, so Bram, give me a hunt roll.",
        "That's a nine. Bram, roll stay chill.",
    ],
)
def test_dice_that_lead_up_to_a_call_are_not_its_own(mc, line):
    reading = mc.table.phrasebook().read(line, typed=False)
    assert (reading.unsure, reading.intent.slots["character"]) == (True, "Bram")
    assert reading.intent.slots.keys().isdisjoint({"dice", "total"})


@pytest.mark.parametrize(
    "line",
    [
        "With a nine, Bram stays chill.",
        "Bram got a nine, so he stays chill.",
        "I rolled a nine for Bram's stay chill.",
    ],
)
def test_dice_may_come_before_their_own_roll(mc, line):
    reading = mc.table.phrasebook().read(line, typed=False)
    assert (reading.unsure, reading.intent.slots["total"]) == (False, 9)


@pytest.mark.parametrize("change", ["Bram gains one hunger", "Bram makes a hunger check, rolled one"])
@pytest.mark.parametrize(
    ("line", "more"),
    [
        ("Yeah, he gains a hunger.", 0),
        ("Right, so Bram gains one hunger.", 0),
        ("Like I said, Bram gains a hunger.", 0),
        ("Yay, Bram gains a hunger.", 0),  # as Whisper may write "yeah"
        ("Yeah, he gains another hunger.", 1),
        ("Yeah, he gains two hunger.", 2),
        ("Assistant, yes, Bram gains a hunger.", 1),
        ("Bram gains one hunger.", 1),
    ],
)
def test_agreeing_with_a_change_does_not_make_it_again(mc, change, line, more):
    before = mc["Bram"].hunger
    mc(change)
    list(hear_lines(mc.table, [line]))
    assert mc["Bram"].hunger == before + 1 + more


def test_a_name_that_is_spelt_out_is_one_name(mc):
    assert mc("C-O-R-V-I-N hunts, rolled seven").slots["character"] == "Corvin"


def test_did_you_mean_has_the_speakers_own_name_and_number(seat):
    text = seat((ADA, BRAM)).refused("Bram aggravated wibble harm 4", "did not catch", status="unclear").text
    assert "Bram takes 4 aggravated harm" in text
    assert "Ada" not in text
    assert "two" not in text


@pytest.mark.parametrize(
    "line",
    [
        "the coterie sleeps on it",
        "Ada rouses the guard",
        "Bram can erase that stain",
        "Ada mends the fence",
        "Ada protects the coterie's secret",
        "Ada takes two harm next turn",
        "Ada takes two harm, one of them aggravated",
        "Ada takes one harm and note that she is angry",
    ],
)
def test_words_that_would_be_dropped_stop_the_command(mc, line):
    mc("Ada takes one harm")
    does_nothing(mc, line)


@pytest.mark.parametrize(
    "line", ["add two foes called Ivo and Jax", "what does Ada know", "Ada owes two debts"]
)
def test_a_suggestion_has_no_made_up_name(mc, line):
    told = does_nothing(mc, line).text
    assert "Did you mean" in told
    assert not [name for name in ("Conrad", "Ilse", "sheriff", "Marta") if name in told]


@pytest.mark.parametrize(
    "line",
    [
        "Ada only feeds on lawyers.",
        "In the novel, Ada takes two harm.",
        "Last Tuesday, Bram marks a stain.",
        "Guard 5 takes one harm.",
        "Ada feeds. The cat.",
        "Ada feeds on the fear in the room.",
        "Ada hunts tourists.",
    ],
)
def test_what_is_not_happening_now_does_nothing(mc, line):
    mc("add a foe called Guard 1", "add a foe called Guard 2", "Ada feeds, rolled four and four")
    before = mc.table.campaign.revision
    list(hear_lines(mc.table, [line]))
    assert mc.table.campaign.revision == before


@pytest.mark.parametrize("prey", ["the goth", "the paramedic", "a taxidermy fan"])
def test_whoever_is_fed_on_is_a_person(mc, prey):
    ((_, reply),) = hear_lines(mc.table, [f"Ada feeds on {prey}."])
    assert (reply.roll["move"], reply.slots.get("vessel")) == ("feed", None)


def test_an_english_word_is_not_taken_for_a_move_that_sounds_like_it(seat):
    mc = seat([{"name": "Rook", "pronouns": "he"}], "dungeon-world")
    mc("Rook takes two damage")
    assert [reply.status for _, reply in hear_lines(mc.table, ["...yeah, he follows"])] == ["ignored"]


def test_to_stake_someone_is_a_roll_that_can_miss(mc):
    mc("add a foe called Conrad")
    ((_, reply),) = hear_lines(mc.table, ["Bram stakes Conrad with a broom handle, one and one."])
    assert (reply.roll["tier"], mc.game.sheet("Conrad").tagged("state")) == ("miss", ())
