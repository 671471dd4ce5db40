"""The assistant throws the dice, and follows who changes whose sheet."""

import pytest

from tests.following.talk import SMALL_TALK, hear, rolls, spoken


def made(replies):
    return [roll[:2] for roll in rolls(replies)]


@pytest.mark.parametrize(
    ("lines", "rolled"),
    [
        (["Bram: I climb out of the window.", "MC: Give me a Slip Away."], [("Bram", "slip_away")]),
        (["Bram: Hmm.", "MC: Ada, what do you do?", "Ada: I listen.", "MC: Roll Hunt."], [("Ada", "hunt")]),
        (["Ada: I feed, choleric."], [("Ada", "feed")]),
        (["Ada: Can I Hunt?", "MC: Sure."], [("Ada", "hunt")]),
        (["Ada: Can I Hunt?", "MC: Sure.", "MC: Go ahead and make a Hunt roll."], [("Ada", "hunt")]),
        (["Ada: Can I take a Hunt?", "MC: Yeah, sure."], [("Ada", "hunt")]),
        (["Ada: I look about.", "MC: Why don't you roll Hunt for me?"], [("Ada", "hunt")]),
        (["Ada: I look about.", "MC: Can I get a Hunt?"], [("Ada", "hunt")]),
        (
            ["Ada: I'm going to roll Stay Chill.", "MC: Okay, so that's a Resolve roll."],
            [("Ada", "stay_chill")],
        ),
        (["Ada: Can I Hunt?", "MC: No, not here."], []),
        (["Ada: Can I Hunt?", "Bram: Sure."], []),
        (["Ada: What now?", "MC: You could Hunt."], []),
        (["Ada: Bram, roll Hunt."], []),
        (["Ada: I feed the fire."], []),
        (["Ada: I keep calm."], []),
        (["Ada: I look about.", "MC: Assistant, new scene.", "MC: Roll Stay Chill."], []),
        (["Ada: I look about.", "MC: He's going to make his Slip Away."], []),
        (["Ada: I look about.", "MC: Make a Hunt-- no, this is a Feed."], [("Ada", "feed")]),
    ],
)
def test_a_firm_call_rolls_at_once(mc, lines, rolled):
    assert made(hear(mc, *lines)) == rolled


def test_it_asks_when_only_the_roller_is_unclear(mc):
    *_, asks, answer = hear(mc, "Ada: I go in.", "Bram: I go in too.", "MC: Give me a Hunt.", "MC: Ada.")
    assert (asks.status, asks.spoken.startswith("Who"), made([answer])) == ("asking", True, [("Ada", "hunt")])


def test_only_an_answer_says_who_rolls_and_only_one_does(mc):
    asked = "Ada: I go in.", "Bram: I go in too.", "MC: Give me a Hunt."
    replies = hear(mc, *asked, "Corvin: I am just waiting for something to move.", "Ada: Nine.", "Bram: Ten.")
    assert rolls(replies) == [("Ada", "hunt", 9)]


def test_a_change_of_move_while_it_asks_who_leaves_the_last_roll_alone(mc):
    replies = hear(
        mc,
        *("MC: Corvin, roll Hunt.", "Ada: I go in.", "Bram: I go in too.", "MC: Give me a Slip Away."),
        *("MC: Or actually, this would be a Stay Chill.", "MC: Ada."),
    )
    assert made(replies) == [("Corvin", "hunt"), ("Ada", "stay_chill")]


def test_a_call_that_comes_again_after_some_talk_is_a_new_roll(mc):
    scene = ["Ada: I look about.", "MC: Make a Hunt roll.", *["Ada: I go on."] * 6, "MC: Make a Hunt roll."]
    assert made(hear(mc, *scene)) == [("Ada", "hunt")] * 2


def test_a_total_that_comes_with_its_move_is_kept(mc):
    assert rolls(hear(mc, "Ada: Uh, I got an 11 on the chill for the sheriff.")) == [
        ("Ada", "stay_chill", 11)
    ]


def test_several_rolls_are_corrected_under_one_heading(mc):
    *_, corrected = hear(mc, "MC: Everyone roll Slip Away.", "MC: This will be Stay Chill.")
    assert (len(corrected.rolls) > 1, corrected.text.count("Correction.")) == (True, 1)


def test_a_call_that_is_withdrawn_at_once_takes_its_roll_back(mc):
    hear(mc, "Bram: I climb out of the window.", "MC: Give me a Slip Away.", "MC: Oh, no, don't bother.")
    assert (mc.game.rolls, mc.game.lists) == ((), ())


def test_a_table_that_keeps_giving_numbers_is_asked_once_about_its_dice(mc):
    scene = [
        "MC: Bram?",
        "Bram: I look around.",
        "MC: Give me a Stay Chill.",
        "Bram: That's a nineteen.",
        *[SMALL_TALK] * 12,
    ]
    said = spoken(hear(mc, *scene * 5))
    assert sum("we roll our own dice" in each for each in said) == 1


@pytest.mark.parametrize(
    ("lines", "harm"),
    [
        (["Bram: I charge him.", "MC: You take two harm."], (0, 2)),
        (["Bram: I charge him.", "MC: Take two harm."], (0, 2)),
        (["Bram: I charge him.", "MC: That's two harm to you."], (0, 2)),
        (["Ada: I take two harm."], (2, 0)),
        (["Ada: I take two."], (2, 0)),
        (["Bram: I charge him.", "MC: Take two harm.", "Bram: Okay, I take two harm."], (0, 2)),
        (["Ada: I go in.", "Bram: I go in too.", "MC: Take two harm."], (0, 0)),
        (["Take two harm."], (0, 0)),
    ],
)
def test_a_change_that_names_nobody(mc, lines, harm):
    hear(mc, *lines)
    assert (mc["Ada"].harm.superficial, mc["Bram"].harm.superficial) == harm


def test_a_players_word_about_another_sheet_is_only_a_card_for_the_mc(mc):
    (reply,) = hear(mc, "Ada: Bram takes two harm.")
    assert (reply.status, mc["Bram"].harm.superficial) == ("ignored", 0)
    mc("do that")
    assert mc["Bram"].harm.superficial == 2


def test_in_wake_mode_nothing_is_followed(seat):
    mc = seat()
    mc.table.config = mc.config.model_copy(
        update={"listen": mc.config.listen.model_copy(update={"mode": "wake"})}
    )
    assert not spoken(hear(mc, "Bram: I climb out of the window.", "MC: Give me a Slip Away."))


def test_a_question_that_no_book_answers_is_left_to_the_mc(mc):
    question = "how does the lock work?"
    _, overheard, asked = hear(mc, "MC: Ada slips away.", f"Ada: {question}", f"Ada: Assistant, {question}")
    assert (overheard.status, asked.text) == ("ignored", "The books don't say.")
