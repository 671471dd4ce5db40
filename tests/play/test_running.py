"""Running the table, keeping it safe, and answering the one thing that was asked."""

import pytest

from assistant.audio.overhearing.recorded import hear_lines
from assistant.config import Config
from assistant.table import Table
from assistant.wording.lines import aloud


def heard(table, *lines):
    return [reply for _, reply in hear_lines(table, lines)]


def test_names_vary_and_change_nothing(mc):
    before = mc.table.campaign.revision
    names = {
        mc(line).spoken for line in ("give me a name", "I need a woman's name", "give me an NPC name") * 2
    }
    assert (len(names) > 3, {len(name.split()) for name in names}) == (True, {2})
    assert mc.table.campaign.revision == before


def test_the_spotlight_goes_by_tonights_own_rolls_and_an_mc_move_follows_it(mc):
    mc("Corvin hunts", "new night", "Ada hunts", "Ada stays chill", "Bram hunts", "reroll", "start a fight")
    mc("Corvin hunts in secret")
    reply = mc("who hasn't had the spotlight")
    assert reply.spoken == "Corvin, with no rolls tonight."
    assert reply.text.endswith("Rolls: Bram 1, Corvin 1, Ada 2.")
    first, second = mc("give me an MC move").spoken, mc("give me another MC move").spoken
    assert ("Corvin" in first, "Corvin" in second, first == second) == (True, True, False)
    assert "Ada" in mc("give me a hard move for Ada").spoken


def test_hidden_npcs_are_listed_on_the_mcs_screen_alone(mc):
    reply = mc("add a foe called Conrad", "Ada owes Walter a debt", "list the NPCs")
    assert ("Conrad" in reply.text, reply.spoken) == (True, "one NPC: Walter.")
    assert "Conrad" not in mc("list the NPCs", seat="Ada").text


@pytest.mark.parametrize("mode", ["open", "wake"])
def test_the_x_card_needs_no_wake_word_and_pauses_play_until_it_is_resumed(mc, mode):
    with Table.open(mc.path, Config(listen={"mode": mode})) as table:
        replies = heard(table, "X card", "Ada takes two harm", "resume play", "Assistant, Ada takes one harm")
    assert [reply.status for reply in replies] == ["done", "ignored", "done", "done"]
    assert (replies[0].steer, "paused" in replies[0].spoken, mc["Ada"].harm.superficial) == ("stop", True, 1)


def test_talk_of_the_x_card_is_not_the_x_card(mc):
    lines = ["Remember that we have an X card", "my ex carded me", "Ada takes one harm"]
    assert [reply.status for reply in heard(mc.table, *lines)] == ["ignored", "ignored", "done"]


def test_nobody_learns_whose_x_card_or_line_it_was_and_the_x_card_is_never_logged(mc):
    told, saved = [], mc.export()
    mc.table.subscribe(lambda reply, seat: told.append((seat, reply.heard, bool(reply.spoken))))
    mc.table.do([("x_card", {})], "X card", seat="Ada")
    mc.refused("I hunt", "paused", seat="Bram")
    mc.refused("resume play", "Only the MC", seat="Bram")
    assert mc.export() == saved
    mc("add a line: harm to children", seat="Ada")
    assert (told[0], told[-1]) == ((None, "", True), (None, "", True))
    assert "Ada" not in str(mc.export()["log"][-1])


def test_lines_and_veils_are_kept_undone_and_exported(mc, seat):
    mc("add a line: harm to children", "add a veil: torture", "add a veil: spiders", "undo")
    other = seat(())
    other.load(mc.export())
    assert other("what are our lines and veils").text == "Lines: harm to children.\nVeils: torture."
    mc.refused("add a veil: harm to children", "a line already", seat="Ada")
    mc.refused("remove the veil on torture", "Only the MC", seat="Ada")
    assert "Veils: none" in mc("remove the veil on torture", "lines and veils").text


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("how hurt is Ada", "Ada has two superficial Harm and one aggravated Harm, of six."),
        ("how hurt is Bram", "Bram has no Harm."),
        (
            "what are Bram's stats",
            "Bram: Blood plus two, Shadow plus one, Resolve minus one, Demeanor plus three, Wits minus two.",
        ),
        (
            "what are Ada's resonances",
            "Ada: Choleric plus two, phlegmatic minus one, melancholic zero, sanguine plus one.",
        ),
        ("what are Ada's bonuses", "Ada has plus one forward."),
        ("how much hold does Corvin have", "Corvin has Hold three from Discern Vibes."),
        ("how many surges does Ada have", "Ada has one choleric surge."),
    ],
)
def test_a_question_gets_the_one_thing(mc, question, answer):
    mc("Ada stays chill, choleric, rolled eight", "Ada takes two harm", "Ada takes one aggravated harm")
    mc("Ada takes plus one forward", "Ada gains the condition shaken", "Corvin discerns vibes, rolled ten")
    assert mc(question).spoken == answer


def test_scores_are_the_nine_scores_alone(mc):
    told = mc("what are Ada's scores").spoken
    assert (told.count(",") + 1, len(told.split()) < 30) == (9, True)


def test_the_voice_pauses_at_brackets():
    assert aloud("Drop them (or not) and run (fast).") == "Drop them, or not, and run, fast."
