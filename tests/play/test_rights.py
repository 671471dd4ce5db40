"""What a player may do, and who hears of a secret roll."""

import pytest

from assistant.library import load_library
from assistant.pack.switches import Rules

EXAMPLES = [
    example
    for template in load_library("coterie", Rules()).grammar.templates
    for example in template.examples
]


def test_a_player_speaks_for_their_own_character(mc):
    for line in ("I feed, choleric", "roll Feed, choleric", "Ada feeds, choleric"):
        reply = mc(line, seat="Ada")
        assert (reply.roll["character"], bool(reply.spoken)) == ("Ada", True)
    mc("I take one harm", "set my hunger to two", "I gain the condition shaken", seat="Ada")
    status = mc("status", seat="Ada")
    assert ("shaken" in status.text, status.spoken) == (True, "")


def test_a_player_can_roll_every_move_by_its_name(mc):
    for key, name in mc.table.moves.items():
        assert mc(f"roll {name}, choleric", seat="Ada").slots["move"] == key


@pytest.mark.parametrize(
    "line",
    [
        "Bram feeds",
        "roll Hunt for Bram",
        "Bram helps me",
        "Bram takes one harm",
        "status of Bram",
        "Bram picks one",
        "pick one for Bram",
        "the MC picks one",
        "pick one",
        "they fight back",
        "skip",
        "skip all",
        "something else",
        "you choose",
        "undo",
        "redo",
        "reroll",
        "correction, sanguine",
        "rolled six and six",
        "make that a full hit",
        "new scene",
        "we roll our own dice",
        "be brief",
        "quit",
        "I hunt in secret",
        "rename me to Bob",
        "confirm remove Bram",
        "add a character called Bob",
    ],
)
def test_a_player_is_refused(mc, line):
    mc("Bram hunts 5", "Ada feeds 7", "pick one")
    assert (
        mc.refused(
            line, ("act only for", "Only the MC", "The MC answers", "No roll of yours"), seat="Ada"
        ).spoken
        == ""
    )


def test_a_player_cannot_answer_the_mcs_question_or_list(mc):
    mc("remove Bram")
    mc.refused("confirm", "Nothing of that kind", seat="Ada")
    theirs = mc("Ada feeds 7").choices[1]["id"]
    mc.refused("pick 1", "not open to you", seat="Ada", list_id=theirs)
    mc.refused("I feed", "not in this campaign", seat="Nobody")


def test_a_player_may_give_the_dice_that_the_mc_called_for(seat):
    mc = seat(dice="table")
    mc("Ada hunts")
    mc.refused("rolled seven", "No roll of yours", seat="Bram")
    assert mc("rolled seven", seat="Ada").roll["character"] == "Ada"


def test_no_phrase_lets_a_player_change_the_table_or_learn_a_secret(seat):
    """Every example in the grammar, said by a player while secret rolls, lists and Hold are about."""
    mc = seat(())
    mc("Marta discerns vibes, melancholic, plus nine, in secret, rolled ten", "Nyx hunts 7")
    mc("Marta feeds, melancholic, plus nine, in secret, rolled eight")
    mc("Dmitri hunts, melancholic, plus nine, in secret, rolled nine")
    start = mc.game
    for line in EXAMPLES:
        reply = mc.table.say(line, seat="Marta")
        assert not any(word in reply.text for word in ("seventeen", "nineteen", "+9", "Hold 3")), line
        assert (reply.secret, reply.steer) == (False, "stop" if reply.intent == "x_card" else None), line
        game = mc.game
        assert game.characters[1:] == start.characters[1:], line
        assert (game.scene, game.night, game.dice, game.clocks) == (1, 1, None, ()), line
        assert game.lists[: len(start.lists)] == start.lists, line
        if reply.recorded:
            mc("undo")
        if reply.intent == "x_card":
            mc("resume play")


@pytest.mark.parametrize(
    "line",
    [
        "pick one",
        "you choose",
        "skip",
        "correction, sanguine",
        "reroll",
        "make that a miss",
        "Bram helps Ada",
        "undo",
        "why that total",
        "read the list",
        "recap in secret",
    ],
)
def test_all_that_touches_a_secret_roll_is_secret(mc, line):
    reply = mc("Ada feeds, in secret, rolled seven")
    assert (reply.secret, reply.spoken, reply.roll["total"]) == (True, "", 7)
    mc.restart()
    reply = mc(line)
    assert (reply.secret, reply.spoken, bool(reply.text)) == (True, "", True)
    assert all(entry.secret for entry in mc.table.campaign.entries()[1:])


def test_what_is_said_aloud_passes_over_a_secret_roll(mc):
    mc("Bram hunts", "Ada discerns vibes, in secret, rolled ten")
    for line in (
        "repeat",
        "recap",
        "history",
        "status of Ada",
        "who has hold",
        "what's pending",
        "new scene",
    ):
        spoken = mc(line).spoken
        assert spoken
        assert not any(word in spoken for word in ("Discern", "Hold three", "Ada three", "Hold left")), line


def test_a_player_is_told_only_of_what_a_player_may_say(mc):
    told = mc("help", seat="Bram").text
    assert "I feed" in told and "Assistant" not in told
    assert "undo" not in mc("help with corrections", seat="Bram").text
    told = mc("help with the game", seat="Bram").text
    assert "X card" in told and "new scene" not in told and "resume" not in told
    assert (
        "reroll" not in mc.refused("reroll it all now", "did not catch", status="unclear", seat="Bram").text
    )


def test_a_player_hears_whose_list_it_is_unless_it_is_secret(mc):
    nothing = mc.refused("pick one", "no list to answer", seat="Bram").text
    mc("Bram feeds in secret, rolled three")
    assert mc.refused("pick one", nothing, seat="Bram").text == nothing
    mc("Bram feeds, rolled three")
    mc.refused("pick one", "The MC", seat="Bram")
