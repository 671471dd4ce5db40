"""A first night by voice alone."""

import pytest


@pytest.fixture
def mc(seat):
    return seat(())


def test_each_step_says_what_to_say_and_can_be_skipped(mc):
    assert "set us up" in mc.table.greeting().text
    told = [mc("set us up").text, *(mc(line).text for line in ["next step", "skip this step"] * 2)]
    wanted = ["Dungeon World", "add a character", "invite the phones", "learn our voices", "Marta feeds"]
    assert [words in text for words, text in zip(wanted, told, strict=True)] == [True] * 5
    mc.refused("next step", "not setting up")
    assert mc.table.campaign.entries() == []


def test_a_new_campaign_takes_another_game_and_remembers_it(mc):
    mc("play dungeon world")
    assert (mc.table.pack.name, mc.game.characters) == ("Dungeon World", ())
    mc.restart()
    assert mc("Rook defies danger with Dex").roll["character"] == "Rook"
    mc("undo two")
    assert (mc.table.pack.name, len(mc.game.characters)) == ("Coterie", 0)


def test_an_unknown_game_or_a_campaign_with_characters_changes_nothing(mc):
    mc.refused("play chess", "I know Coterie and Dungeon World")
    mc("add a character called Lucian", "done")
    mc.refused("play Dungeon World", "keeps that game")
