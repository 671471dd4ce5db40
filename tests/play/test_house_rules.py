"""A table's own moves and phrases, from the shipped example."""

from pathlib import Path

import pytest

from assistant import AssistantError
from tests.play.seats import Seat, bonuses, lists

EXAMPLE = Path(__file__).parents[2] / "examples" / "house-rules.toml"


def test_the_example(seat):
    mc = seat(house=EXAMPLE)
    assert (
        mc.table.phrasebook().read("Bram uses the gaze, sanguine", typed=False).intent.template.reach
        == "open"
    )
    reply = mc("Bram mesmerises, rolled four")
    assert (reply.slots["move"], reply.roll["total"], lists(reply)) == ("mesmerise", 7, [("mc", 1, 2)])
    mc("a migraine")
    assert bonuses(mc["Bram"]) == [(-1, "forward")]
    assert "see her for what she is" in mc("roll Mesmerise for Ada, rolled three").text
    assert (mc["Ada"].conditions, mc["Ada"].hunger) == (("exposed",), 4)
    mc("reroll 10")
    assert mc["Ada"].conditions == ()
    assert "The MC chooses one of the prices" in mc("what does Mesmerise do").text

    assert lists(mc("Corvin drinks deep, rolled three")) == [("mc", 2, 5)]
    mc("Corvin sees the sun", "cut to black")
    assert (mc["Corvin"].stains, mc["Corvin"].harm.aggravated, mc.game.scene) == (2, 2, 2)
    mc.refused("cut to black", seat="Ada")
    mc.refused("Corvin sees the sun", seat="Ada")


def test_a_campaign_plays_on_without_its_house_rules(seat):
    with_rules = seat(house=EXAMPLE)
    with_rules("Ada mesmerises 7")
    mc = Seat(with_rules.path, ())
    with mc.table:
        mc.refused("pick one")
        mc.refused("reroll")
        mc("what's pending", "recap", "why that total", "skip", "Ada feeds")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('[moves.x]\nname = "X"\nstat = ["wits"]', ["moves.x.stat", 'Did you mean "stats"']),
        ('[moves.x]\nname = "X"\nstats = ["wit"]', ["moves.x.stats", 'Did you mean "wits"']),
        ("[moves.x]\nmiss = { harm = 1 }", ["moves.x.name", "missing"]),
        ('[moves.feed.miss]\nchoose = [{ list = "woes" }]', ["moves.feed", "woes"]),
        ('[moves.feed.miss]\nsays = "{name.__class__}"', ["moves.feed.miss.says", "placeholder"]),
        ("[moves.feed.miss]\nhold = 1", ["moves.feed.miss.hold", "buys nothing"]),
        ('[moves.feed]\nphrases = ["sip(s"]', ["moves.feed.phrases", "sip(s"]),
        (f'[moves.feed]\nphrases = ["{"(a|b) " * 30}"]', ["moves.feed.phrases", "too many"]),
        ('[phrases]\n"lights out" = "dim the lamps"', ["lights out", "not a command"]),
        ('[phrases]\n"ouch" = "{character} takes one harm"', ["ouch", "needs {character}"]),
        ("[moves", ["not valid TOML"]),
    ],
)
def test_a_mistake_is_reported_with_file_key_and_reason(seat, tmp_path, text, told):
    (tmp_path / "ours.toml").write_text(text)
    with pytest.raises(AssistantError) as error:
        seat(house=tmp_path / "ours.toml")
    assert all(part in str(error.value) for part in ["ours.toml", *told]), error.value
