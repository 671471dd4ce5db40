"""The other ways in which people put a command, and words that only look like one."""

import pytest

from tests.play.seats import ADA, BRAM


def overheard(mc, line):
    return mc.table.phrasebook().read(line, typed=False).intent


@pytest.mark.parametrize(
    ("roll", "said", "number"),
    [
        ("Ada feeds, rolled three", "the blood was somehow tainted, and hurts", None),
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
        mc.refused(said, status="unclear")
    else:
        assert mc(said).slots == {"numbers": [number]}


def test_an_option_said_twice_is_still_a_repeat(mc):
    mc("Ada feeds, rolled ten")
    assert "only once" in mc.refused("heal and heal").text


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
    mc.refused("Ada feeds plus 100", status="unclear")


def test_a_long_name_goes_by_its_last_word_unless_that_means_something_else(seat):
    names = ("Mary O'Hara", "Jo Blood", "Ann Vale", "Tom Vale")
    mc = seat([{"name": name} for name in names])
    assert mc("o\u2019hara hunts").slots["character"] == "Mary O'Hara"
    assert mc("correction, blood").slots == {"stat": "blood", "character": "Mary O'Hara", "move": "hunt"}
    mc.refused("Vale hunts", status="unclear")


@pytest.mark.parametrize(
    ("line", "slots"),
    [
        ("Ada is feeding, sanguine", {"move": "feed", "resonance": "sanguine"}),
        ("Ada hunts using her old van", {"move": "hunt", "resource": "old van"}),
        ("deal two harm to Ada", {"amount": 2, "track": "superficial"}),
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
