"""Questions, help and the voice. None of it changes the game."""

import pytest


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        (
            "status of Ada",
            "Ada: Hunger 2, Humanity 7, choleric surges 1. Resources: old van. Bonuses: +1 forward.",
        ),
        ("what is Bram's wits", "Bram: Wits -2."),
        ("who is hungriest", "Ada: Hunger 2."),
        ("who is least hungry", "Bram and Corvin: Hunger 1."),
        ("who has the highest demeanor", "Bram: Demeanor 3."),
        ("why that total", "Dice 4 and 3, +2 choleric = 9."),
        ("what does Feed do", "On 7-9: Hunger -1. The player chooses one of the benefits."),
        ("what does Hunt do on a twelve", "The player chooses three"),
        # At +3, only 2 and 3 miss: 3 throws of 36. A total of 10 takes 7 or more: 21 of 36.
        ("what are Ada's odds on Hunt, choleric", "miss 1/12, partial 1/3, full 7/12"),
        ("what's pending", "Ada chooses one of Ada's Feed benefits. MC chooses one of"),
        ("recap", "Ada, Feed, choleric: nine. Partial hit. Ada takes +1 forward."),
        ("help", "A list waits for Ada"),
        ("help with sheets", 'say "Ada takes two aggravated harm"'),
    ],
)
def test_an_answer(mc, asked, answer):
    mc("Ada feeds, choleric, rolled four and three", "Ada takes plus one forward")
    revision = mc.table.campaign.revision
    assert answer in " ".join(mc(asked).text.splitlines())
    assert mc.table.campaign.revision == revision


def test_a_recap_tells_what_stands_in_its_own_span(mc):
    mc("Corvin hunts", "new scene", "Ada feeds, choleric", "correction, sanguine", "Bram hunts", "undo")
    scene, night = mc("recap").text, mc("recap the night").text
    assert [word in scene for word in ("Corvin", "choleric", "sanguine", "Bram")] == [
        False,
        False,
        True,
        False,
    ]
    assert "Corvin" in night


def test_repeat_gives_the_last_answer_again_even_after_a_restart(mc):
    said = mc("Ada hunts 7").spoken
    mc("slower")
    mc.refused("gibberish zzz", "did not catch", status="unclear")
    assert mc("repeat").spoken == said
    mc.restart()
    assert mc("repeat").spoken.startswith("Ada, Hunt: seven.")


def test_looking_something_up_keeps_a_question_waiting(mc):
    assert "How does Ada" in mc("Ada influences", "status of Bram", "help").text
    assert mc("charm").roll


@pytest.mark.parametrize(
    ("said", "steer"),
    [
        ("stop", "stop"),
        ("speak faster", "faster"),
        ("go to sleep", "sleep"),
        ("voice off", "voice_off"),
        ("quit", "quit"),
    ],
)
def test_steering(mc, said, steer):
    assert mc(said).steer == steer


def test_what_cannot_be_read_is_answered_with_the_nearest_command(mc):
    mc.refused("Ada feeds the cat", 'Did you mean "Ada feeds"?', status="unclear")
    mc.refused("hungriest who", "who is hungriest", status="unclear")


@pytest.mark.parametrize(
    ("given", "question", "chance"),
    [
        ("set Ada's hunger to two", "a hunger check", "2/3"),
        ("set Ada's hunger to zero", "a hunger check", "1/6"),
        ("set Ada's hunger to three", "a hunger check with disadvantage", "1/4"),
        ("set Ada's stains to four", "a remorse check", "1/3"),
        ("set Ada's humanity to seven", "Blush of Life", "1/2"),
        ("set Ada's humanity to eight", "Blush of Life", "3/4"),
    ],
)
def test_the_odds_of_a_one_die_check(mc, given, question, chance):
    reply = mc(given, f"what are Ada's odds on {question}")
    assert f"Exactly: {chance}." in reply.text
    assert not reply.recorded


@pytest.mark.parametrize(
    ("topic", "phrase"),
    [
        ("rolls", "Ada helps Bram"),
        ("rolls", "Ada feed chol 9"),
        ("lists", "they fight back"),
        ("game", "remove the Alarm clock"),
    ],
)
def test_help_changes_only_the_names_in_its_examples(mc, topic, phrase):
    assert f'"{phrase}"' in mc(f"help with {topic}").text


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("give some kind of stain to Corvin", '"Corvin marks a stain"'),
        ("get rid of that clock", '"remove the ... clock"'),
        ("Bram sort of repositons, wibble wobble wubble", '"Bram repositions"'),
        ("Bram yodels", '"status of Bram"'),
        ("thanks", 'Say "help"'),
    ],
)
def test_a_suggestion_shares_a_word_with_the_line_and_names_its_character(mc, line, hint):
    mc.refused(line, hint, status="unclear")


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        ("how much XP has Ada got", "Ada: XP 2."),
        ("what hunger is Ada on", "Ada: Hunger 3."),
        ("what predator type is Ada", "Siren"),
        ("is Ada hurt", "Ada has 1 superficial Harm, of 6."),
        ("does Bram have any conditions", "Bram has no Conditions."),
        ("who plays Ada", "Played by Sam."),
        ("does Ada have to make a hunger check to mend", "From my own rules"),
    ],
)
def test_what_someone_is_or_has_comes_from_their_sheet_and_not_the_book(mc, asked, answer):
    mc("Ada gains two XP", "Ada takes one harm", "set Ada's predator type to siren", "Ada is played by Sam")
    assert answer in mc(asked).text
