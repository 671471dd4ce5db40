"""The other ways in which people put a command, and words that only look like one."""

import pytest

from tests.play.seats import ADA, BRAM


def overheard(mc, line):
    return mc.table.phrasebook().read(line, typed=False).intent


@pytest.mark.parametrize(
    ("roll", "said", "number"),
    [
        ("Ada feeds, rolled three", "the blood was somehow tainted", None),
        ("Ada feeds, rolled three", "she leaves very clear evidence all around", 5),
        ("Ada feeds, rolled three", "someone hears something and makes a ruckus", 3),
        ("Ada feeds, rolled ten", "heal two (or else one aggravated)", 2),
        ("Ada feeds, rolled ten", "they really enjoy the experience, a lot", 5),
        ("Ada slips away, rolled ten", "she finds a good hiding spot nearby", 3),
        ("Ada feeds, rolled three", "Bram takes some nasty harm back", None),
        ("Ada feeds, rolled ten", "what a lovely warm evening we are having", None),
    ],
)
def test_an_option_in_other_words_is_picked_only_if_it_clearly_fits(mc, roll, said, number):
    mc(roll)
    if number is None:
        mc.refused(said, "did not catch", status="unclear")
    else:
        assert mc(said).slots == {"numbers": [number]}


def test_an_option_said_twice_is_still_a_repeat(mc):
    mc("Ada feeds, rolled ten")
    mc.refused("heal and heal", "only once")


def test_a_question_in_other_words_spends_hold(mc):
    reply = mc("Ada discerns vibes, rolled ten", "how do they really feel about me/us, deep down?")
    assert reply.slots["question"] == "discern_vibes.3"
    assert sum(hold.amount for hold in mc["Ada"].holds) == 2


def test_list_reads_the_list_and_does_not_pick_the_last(mc):
    reply = mc("Ada feeds, rolled ten", "list")
    assert (reply.intent, reply.choices[0]["pick"]) == ("read_list", 2)


@pytest.mark.parametrize("line", ["I'll take it", "I'll do it", "Two plus six", "So forget it"])
def test_table_talk_is_no_answer_to_an_open_list(mc, line):
    mc("Bram discerns vibes, rolled ten", "Ada feeds, rolled eight")
    assert overheard(mc, line) is None


def test_plus_is_never_dropped_as_a_filler(mc):
    mc.refused("Ada feeds plus 100", "100 is too much")


def test_a_long_name_goes_by_its_last_word_unless_that_means_something_else(seat):
    names = ("Mary O'Hara", "Jo Blood", "Ann Vale", "Tom Vale")
    mc = seat([{"name": name} for name in names])
    assert mc("o\u2019hara hunts").slots["character"] == "Mary O'Hara"
    assert mc("correction, blood").slots == {"stat": "blood", "character": "Mary O'Hara", "move": "hunt"}
    mc.refused("Vale hunts", "did not catch", status="unclear")


@pytest.mark.parametrize(
    ("line", "slots"),
    [
        ("Ada wants to feed", {"move": "feed"}),
        ("Ada hunts using her old van", {"move": "hunt", "resource": "old van"}),
        ("Ada uses her old van", {"resource": "old van"}),
    ],
)
def test_looser_wordings_are_typed_only(mc, line, slots):
    assert overheard(mc, line) is None
    assert mc(line).slots == {"character": "Ada", **slots}


def test_in_secret_may_come_first(mc):
    assert overheard(mc, "In secret, Ada feeds").slots["secret"]
    assert mc("In secret, Ada feeds").spoken == ""


@pytest.mark.parametrize("line", ["in secret", "correction, in secret"])
def test_a_roll_made_secret_afterwards_is_not_repeated(seat, line):
    mc = seat((ADA, BRAM))
    mc("Bram marks a stain", "Ada hunts, rolled eight", line)
    for player in ("Bram", None):
        text = mc("repeat", seat=player).text
        assert "Stains" in text
        assert "Hunt" not in text


@pytest.mark.parametrize(
    ("dice", "cause"),
    [("seven and two", "cannot show 7"), ("one, two and three", "two dice"), ("thirteen", "add up to 13")],
)
def test_impossible_dice_are_understood_aloud_and_refused(mc, dice, cause):
    line, before = f"Ada feeds, rolled {dice}", mc.game
    reply = mc.table.act(mc.table.phrasebook().read(line, typed=False), line)
    assert (reply.status, mc.game) == ("refused", before)
    assert cause in reply.text


def test_healing_with_nothing_to_heal_says_so(mc):
    assert "no superficial Harm to heal" in mc("Ada feeds, rolled ten", "pick two").text
    assert "to heal" not in mc("Bram takes one harm", "Bram feeds, rolled eight", "pick two").text


@pytest.mark.parametrize("line", ["what do they want most", "how do they really feel about me, deep down"])
def test_a_player_cannot_tell_from_a_question_that_there_is_secret_hold(mc, line):
    before = mc.table.say(line, seat="Ada")
    mc("Ada discerns vibes in secret, rolled ten")
    assert mc.table.say(line, seat="Ada") == before


@pytest.mark.parametrize(
    ("line", "slots"),
    [
        ("Ada intimidates the bouncer", {"move": "influence", "approach": "intimidate"}),
        ("Ada lies to the old sheriff, sanguine", {"approach": "lie", "resonance": "sanguine"}),
        ("Ada charms Lord Ashby with advantage", {"approach": "charm", "advantage": True}),
        ("Ada attacks the guard with a two harm weapon", {"move": "dirty_your_claws", "weapon": 2}),
        ("Ada feeds on the bartender choleric", {"resonance": "choleric", "vessel": None}),
        ("Ada feeds from a dog in secret", {"vessel": "animal", "secret": True}),
        ("Ada feeds from a bag of blood", {"vessel": "bag", "stat": None}),
    ],
)
def test_a_move_may_name_whom_it_is_aimed_at(mc, line, slots):
    said = mc(line).slots
    assert {name: said.get(name) for name in slots} == slots


@pytest.mark.parametrize(
    "line",
    [
        "Ada feeds the cat",
        "Ada lies on the floor",
        "Ada intimidates, Xyzzy",
        "Ada intimidates the guard rolled badly",
        "Ada intimidates the guard choleric sanguine",
    ],
)
def test_no_part_of_a_roll_is_dropped_as_its_object(mc, line):
    assert mc.table.say(line).roll is None


@pytest.mark.parametrize(
    ("line", "usual"),
    [
        ("Ada hunts and rolls a nine", "Ada hunts, rolled nine"),
        ("Ada hunts, rolled a total of 9", "Ada hunts and got a nine"),
        ("Ada rolled nine on Hunt", "Ada hunts, rolled nine"),
        ("Ada hunts, she's feeling choleric, 9", "Ada hunts, choleric, rolled nine"),
        ("Ada checks her hunger, rolled 1", "Ada makes a hunger check, rolled one"),
        ("Ada takes +1 to her next roll", "Ada takes plus one forward"),
        ("Ada takes two harm, aggravated", "Ada takes two aggravated harm"),
        ("Ada is at 4 hunger", "set Ada's hunger to four"),
        ("Ada gains the hunted condition", "Ada gains the condition hunted"),
        ("Ada crosses her old van out", "Ada crosses out old van"),
        ("roll the dice", "roll two d six"),
    ],
)
def test_a_typed_wording_does_what_the_usual_one_does(seat, line, usual):
    assert seat()(line).text == seat()(usual).text


def test_a_bare_no_picks_no_option(mc):
    mc("Ada hunts, rolled eight")
    mc.refused("no", "did not catch", status="unclear")


@pytest.mark.parametrize("talk", ["that's it", "we're done", "none", "never mind", "spelled like it sounds"])
def test_the_answers_to_other_questions_cannot_be_overheard_after_a_list(mc, talk):
    mc("Ada feeds, rolled eight")
    assert mc.table.phrasebook().read(talk, typed=False).intent is None


def test_a_clock_ticks_by_a_signed_number(mc):
    mc("start a clock called Doom", "Doom +3", "tick Doom -1")
    assert mc.game.clocks[0].filled == 2
