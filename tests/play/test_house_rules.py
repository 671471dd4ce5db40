"""A table's own moves and phrases, in a pack's keys and in the first release's."""

import json
from pathlib import Path

import pytest

from assistant import AssistantError
from assistant.audio.overhearing.recorded import hear_lines
from tests.play.seats import Seat, bonuses, lists

EXAMPLE = Path(__file__).parents[2] / "examples" / "house-rules.toml"
FIRST = Path(__file__).parents[1] / "campaign" / "first-release"


@pytest.fixture
def house(seat, tmp_path):
    def house(text):
        (tmp_path / "ours.toml").write_text(text)
        return seat(house=tmp_path / "ours.toml")

    return house


@pytest.mark.parametrize("example", [EXAMPLE, FIRST / "example.toml"], ids=["today's", "the first release's"])
def test_the_example(seat, example):
    mc = seat(house=example)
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
    mc.refused("cut to black", "Only the MC", seat="Ada")
    mc.refused("Corvin sees the sun", "act only for", seat="Ada")


def test_every_key_of_the_first_release_plays_as_it_did_there(seat):
    """Each row is a line, and what the first release made of it."""
    mc, before = seat((), house=FIRST / "house-rules.toml", advanced="always", hunger_penalties=True), {}
    for row in map(json.loads, (FIRST / "house-rules.jsonl").read_text().splitlines()):
        reply = mc.table.say(row["say"])
        roll = reply.roll and [reply.roll["total"], reply.roll["tier"]]
        assert (reply.status, roll) == (row["status"], row["roll"]), (row["say"], reply.text)
        assert [list(each) for each in lists(reply)] == row["lists"], row["say"]
        now = {sheet["name"]: _of_the_first_release(sheet) for sheet in mc.export()["characters"]}
        expected = {name: sheet | row["changes"].get(name, {}) for name, sheet in before.items()}
        assert not before or now == expected, row["say"]
        before = now


def _of_the_first_release(sheet):
    for each in (*sheet["bonuses"], *sheet["holds"]):
        del each["roll"]
        each.pop("uses", None)
        assert [each.pop(key, None) for key in ("when", "target")] == [None, None]
    return {key: value for key, value in sheet.items() if key not in ("fed", "frenzied", "sample")}


def test_an_old_key_changes_that_alone_and_keeps_what_the_pack_has_gained(house):
    mc = house("[moves.feed.miss]\nstains = 2\n[moves.dirty_your_claws.full]\nxp = 1")
    assert lists(mc("Ada feeds, rolled three")) == [("mc", 2, 5)]
    assert (mc["Ada"].stains, mc["Ada"].hunger, mc["Ada"].fed) == (2, 2, True)
    mc("add a foe called Conrad", "Bram dirties his claws against Conrad, rolled eight")
    assert (mc["Bram"].xp, mc["Conrad"].harm.superficial) == (1, 2)


def test_hold_that_buys_nothing_listed_is_kept_as_a_count(house):
    mc = house("[moves.feed.miss]\nhold = 2")
    mc("Ada feeds, rolled three")
    assert mc("how much hold does Ada have").text == "Ada has Hold 2 from Feed."


def test_old_wordings_say_what_they_said(house):
    mc = house('[moves.hunt.miss]\nsays = "{{A}} {name:} deal{s} {harm}, or {more_harm}."\ncondition = "{x}"')
    assert "{A} Bram deals 2, or 3." in mc("Bram hunts, rolled three").text
    assert mc["Bram"].conditions == ("{x}",)


def test_old_keys_and_new_ones_share_a_file_and_a_move(house):
    mc = house("""
        tracks.dread = { name = "Dread" }
        [moves.howl]
        name = "Howl"
        stats = ["blood"]
        once_a_scene = true
        effects = [{ add = "dread" }]
        full = { stains = 1, effects = [{ add = "xp", on = "everyone" }] }
    """)
    mc("roll Howl for Ada, rolled ten")
    assert (mc["Ada"].dread, mc["Ada"].stains, mc["Bram"].xp) == (1, 1, 1)
    mc.refused("roll Howl for Ada", "once a scene")


def test_a_fight_keeps_its_order_when_a_move_of_the_tables_has_that_name(house):
    mc = house('[moves.initiative]\nname = "Prowl"\nmiss = { stains = 1 }\npartial = { stains = 1 }')
    mc("start a fight")
    assert len(mc.game.fight.totals) == 3
    assert [mc[name].stains for name in ("Ada", "Bram", "Corvin")] == [0, 0, 0]


@pytest.mark.parametrize(
    "text",
    [
        '[moves.hunt.full]\nbonus = { amount = 1, only = "no_such_move", source = "luck" }',
        '[moves.help_or_hinder]\nkind = "roll"\nstats = ["wits"]',
        '[moves.blush_of_life]\nkind = "roll"',
        '[moves.hunt]\nkind = "blush"',
        '[moves.hunt]\nkind = "help"',
        '[moves.hunt]\nname = "Stalk"\nstats = []',
        '[moves.feed.full]\nhunger = "-1"\nchoose = []',
    ],
)
def test_oddities_that_the_first_release_let_through_still_open(house, text):
    assert house(text)("Ada slips away, rolled ten").roll["tier"] == "full"


def test_a_campaign_plays_on_without_its_house_rules(seat):
    with_rules = seat(house=EXAMPLE)
    with_rules("Ada mesmerises 7")
    mc = Seat(with_rules.path, (), house=None)
    with mc.table:
        mc.refused("pick one", "no option 1")
        mc.refused("reroll", "other rules")
        mc("what's pending", "recap", "why that total", "skip", "Ada feeds")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('[moves.x]\nname = "X"\nstatts = ["wits"]', ["moves.x.statts", 'Did you mean "stats"']),
        ('[moves.x]\nname = "X"\nstats = ["wit"]', ["moves.x.stats", 'Did you mean "wits"']),
        ("[moves.x]\nmiss = { harm = 1 }", ["moves.x.name", "missing"]),
        ('[moves.feed.miss]\nchoose = [{ list = "woes" }]', ["moves.feed", "woes"]),
        ('[moves.feed.miss]\nsays = "{name.__class__}"', ["moves.feed.miss.says", "placeholder"]),
        ('[moves.feed]\nphrases = ["sip(s"]', ["moves.feed.phrases", "sip(s"]),
        (f'[moves.feed]\nphrases = ["{"(a|b) " * 30}"]', ["moves.feed.phrases", "too many"]),
        ('[phrases]\n"lights out" = "dim the lamps"', ["lights out", "not a command"]),
        ('[phrases]\n"ouch" = "{character} takes one harm"', ["ouch", "needs {character}"]),
        ("[moves.feed.miss]\nstain = 2", ["moves.feed.miss.stain", 'Did you mean "stains"']),
        ("[moves.feed.miss]\nefects = []", ["moves.feed.miss.efects", 'Did you mean "effects"']),
        ("[moves.feed.miss]\nhunger = 99", ["moves.feed.miss.hunger", "20"]),
        ("[moves.feed.miss]\nhunger = true", ["moves.feed.miss.hunger", "number"]),
        ("[moves.feed]\nmiss = 1", ["moves.feed.miss", "table"]),
        ("moves.feed = 1", ["moves.feed", "table"]),
        ('[moves.feed.full]\nquestions_of = ["hunnt"]', ["moves.feed.full.questions_of", '"hunt"']),
        (
            '[moves.feed]\nby_humanity = [{ at_least = 1, says = "{x}" }]',
            ["by_humanity[1].says", "placeholder"],
        ),
        ('[[moves.hunt.lists.prey]]\nlabel = "a"\ntext = "a"', ["moves.hunt", "picks more"]),
        ('[[moves.hunt.lists.qualities]]\nlabel = "a"', ["moves.hunt.lists.qualities[1].text", "missing"]),
        ("[moves", ["not valid TOML"]),
    ],
)
def test_a_mistake_is_reported_with_file_key_and_reason(house, text, told):
    with pytest.raises(AssistantError) as error:
        house(text)
    assert all(part in str(error.value) for part in ["ours.toml", *told]), error.value


SAYINGS = """[phrases]
"{character} is staked" = "{character} takes three aggravated harm"
"the coterie sleeps" = "new night"
"{character} sips" = "{character} feeds"
"{character} feeds" = "{character} hunts"
"""


def test_a_tables_saying_outranks_the_same_words_of_the_games(house):
    mc = house(SAYINGS)
    mc("Ada is staked")
    assert (mc["Ada"].state, mc["Ada"].harm.aggravated) == ("active", 3)
    assert next(hear_lines(mc.table, ["the coterie sleeps"]))[1].status == "ignored"
    mc("the coterie sleeps")
    assert (mc.game.night, mc["Ada"].hunger) == (2, 3)
    assert mc("Ada sips").slots["move"] == "feed"
