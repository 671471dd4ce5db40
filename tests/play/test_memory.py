"""Notes, what is known of someone, and the story of the last night."""

import pytest

from assistant.campaign.restoring import contents


def test_a_note_is_found_by_its_words_in_any_form_until_it_is_undone_or_forgotten(mc):
    mc("note that the Sheriff hides in the old cinemas", "note that Renée sold us out")
    assert mc("what do we know about the cinema").text == "The Sheriff hides in the old cinemas."
    assert "sold us out" in mc("what do we know about renee").text
    assert "Nothing" in mc("undo", "what do we know about Renée").text
    assert "sold" in mc("redo", "what do we know about Renée").text
    mc("forget the note about the sheriff")
    assert [note["text"] for note in mc.export()["notes"]] == ["Renée sold us out"]


def test_what_is_known_of_an_npc_takes_in_their_nicknames_debts_and_harm(mc):
    mc(
        "Ada owes Conrad a debt",
        "call Conrad the Sheriff",
        "note for the story that the sheriff limps",
        "Conrad takes two harm",
    )
    told = mc("what do we know about Conrad").spoken
    assert all(part in told for part in ("sheriff limps", "Ada owes Conrad", "two superficial Harm"))


@pytest.mark.parametrize("words", ['a" OR "b', "x* NEAR(y)", "text: ^not", "100% AND"])
def test_the_searchs_own_syntax_stays_text(mc, words):
    mc("note that the cinema burned")
    assert "Nothing is noted" in mc(f"what do we know about {words}").text


def test_notes_are_the_mcs_and_a_secret_one_is_not_read_out(mc):
    assert mc("note in secret that Conrad is the traitor").spoken == ""
    mc("note that Conrad limps, for the story")
    for line in ("what do we know about Conrad", "previously on"):
        reply = mc(line)
        assert ("traitor" in reply.text, "traitor" in reply.spoken, "limps" in reply.spoken) == (
            True,
            False,
            True,
        )
    assert mc("in secret, what do we know about Conrad").text.count("Conrad") == 2
    for line in ("note that I am rich", "what do we know about Conrad", "previously on"):
        mc.refused(line, "Only the MC", seat="Ada")
    assert "Conrad" not in mc("recap", seat="Ada").text


def test_notes_cross_in_an_export_and_may_be_edited_or_given_alone(seat):
    one, other = seat(), seat(())
    one("note that the cinema burned", "note that Ilse lied")
    other.load(one.export())
    assert other.export()["notes"] == one.export()["notes"]
    other.load(one.export() | {"notes": ["Ilse told the truth"]})
    other.load({"notes": [{"text": "Ilse fled"}]})
    assert other("what do we know about Ilse").text == "Ilse told the truth.\nIlse fled."


def test_previously_tells_what_mattered_in_order_and_not_the_rest(mc):
    mc("Ada hunts 7", "note that the Prince is missing", "start a clock called Doom", "Bram takes six harm")
    mc("tick Doom two", "Ada owes Conrad a debt", "Corvin gains four hunger", "Corvin takes one harm")
    mc("Ada takes six aggravated harm", "undo", "the coterie sleeps", "note that it rains")
    assert mc("previously on").text.splitlines() == [
        "Previously, on night 1.",
        "The Prince is missing.",
        "Bram falls into Torpor.",
        "Doom: 2 of 6.",
        "Ada owes Conrad a Debt.",
        "Corvin is in Frenzy.",
    ]


def test_a_long_night_is_cut_to_a_minute_and_keeps_its_deaths(mc):
    mc(
        "Bram takes six aggravated harm",
        *(f"note that witness {n} saw a van by the river" for n in range(40)),
    )
    told = mc("new night", "previously on").spoken
    assert "Final Death" in told and len(told.split()) < 140


def test_a_file_whose_note_is_damaged_is_not_sound(mc):
    mc("note that the key is under the mat", "note that Ada lied", "undo", "note in secret that Bram knows")
    assert contents(mc.path)
    mc.path.write_bytes(mc.path.read_bytes().replace(b"under the mat", b"under the cat"))
    assert contents(mc.path) is None


def _notes(mc):
    return [note["text"] for note in mc.export()["notes"]]


@pytest.mark.parametrize(
    ("right", "other", "about"),
    [
        ("Guard 1 is asleep", "Guard 2 has 1 eye", "Guard 1"),
        ("Guard one is asleep", "Guard 12 has 1 eye", "guard 1"),
        ("the universe is cold", "the university is closed", "the universe"),
        ("Conrad's keys are lost", "Conrad is a liar", "the key"),
    ],
)
def test_only_the_note_that_has_the_words_is_forgotten(mc, right, other, about):
    mc(f"note that {right}", f"note that {other}", f"forget the note about {about}")
    assert _notes(mc) == [other]
    mc.refused(f"forget the note about {about}", "no note about")


def test_it_asks_which_of_two_notes_is_to_be_forgotten(mc):
    mc("note that Conrad is a liar", "note that Conrad has a boat", "note that Conrad is tall")
    mc.refused("forget the note about Conrad", "Which?")
    mc("forget the note about Conrad's boat", "forget the last note about Conrad")
    assert _notes(mc) == ["Conrad is a liar"]


@pytest.mark.parametrize("about", ["Soren", "SØREN", "forty two", "42", "1000", "a thousand", "Straße"])
def test_a_note_is_found_however_its_letters_and_numbers_are_written(mc, about):
    mc("note that Søren owes 1,000 at 42 Strasse", "note that Sam is two")
    assert mc(f"what do we know about {about}").text == "Søren owes 1,000 at 42 Strasse."


def test_the_story_is_told_among_thousands_of_notes(mc):
    mc.load({"notes": [f"Clue {number} is found" for number in range(4990)]})
    assert "Clue 4989 is found." in mc("previously on").text
