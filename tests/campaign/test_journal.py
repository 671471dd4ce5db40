import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.campaign import Campaign, Entry
from assistant.errors import AssistantError
from assistant.rules.game import Game
from assistant.rules.sheet import Sheet
from tests.campaign.steps import add, advance, heard, names, redo, undo


def test_a_new_campaign_is_empty(campaign):
    assert (campaign.game, campaign.revision, campaign.entries()) == (Game(), 0, [])
    assert undo(campaign) is None
    assert redo(campaign) is None


@pytest.mark.parametrize("name", ["new/folder/a.db", "what? 100% #1 Renée.db"])
def test_a_campaign_is_made_wherever_it_is_named(tmp_path, name):
    with Campaign.open(tmp_path / name) as campaign:
        add(campaign, "Marta")
    with Campaign.open(tmp_path / name) as campaign:
        assert names(campaign) == ["Marta"]


def test_an_entry_comes_back_as_it_was_given(campaign):
    given = {"text": "'; DROP TABLE entries; --\né", "secret": True, "seat": "Nyx", "data": {"dice": [4, 3]}}
    number = add(campaign, "Nyx", **given)
    [entry] = campaign.entries()
    assert {name: getattr(entry, name) for name in given} == given
    assert (entry.id, entry.night, entry.scene) == (number, 1, 1)


def test_the_file_alone_is_the_whole_campaign_while_it_is_open(campaign, path, tmp_path):
    add(campaign, "Marta")
    with Campaign.open(shutil.copy(path, tmp_path / "copy.db")) as copy:
        assert names(copy) == ["Marta"]


def test_a_turn_that_fails_leaves_nothing(campaign):
    with pytest.raises(ZeroDivisionError), campaign.turn() as turn:
        turn.record(Game(night=2), Entry())
        campaign.set_setting("brief", True)
        raise ZeroDivisionError
    assert (campaign.game, campaign.revision, campaign.setting("brief")) == (Game(), 0, None)


def test_a_game_that_could_not_be_read_back_is_never_saved(campaign):
    with pytest.raises(AssistantError, match="limits"), campaign.turn() as turn:
        turn.record(Game().but(night=-1), Entry())
    assert campaign.game == Game()


@settings(max_examples=25)
@given(st.lists(st.sampled_from(["add", "add", "undo", "undo", "redo", "replace", "reopen"]), max_size=25))
def test_undo_and_redo_match_two_plain_stacks(moves):
    with tempfile.TemporaryDirectory() as folder:
        campaign = Campaign.open(Path(folder, "a.db"))
        past, future = [(Game(), [])], []
        for number, move in enumerate(moves):
            name = f"Ghoul {number}"
            if move == "add":
                add(campaign, name)
                past, future = [*past, (campaign.game, [*past[-1][1], name])], []
            elif move == "replace":
                with campaign.turn() as turn:
                    turn.replace(Game(night=number + 2), [Entry(heard=name, id=3)], Entry(heard="import"))
                past, future = [*past, (Game(night=number + 2), [name])], []
            elif move == "undo" and undo(campaign):
                future.append(past.pop())
            elif move == "redo" and redo(campaign):
                past.append(future.pop())
            elif move == "reopen":
                campaign.close()
                campaign = Campaign.open(campaign.path)
            else:
                assert not (past[1:] if move == "undo" else future)
            assert (campaign.game, heard(campaign)) == past[-1]
        campaign.close()


def test_the_history_is_read_by_night_scene_or_length(campaign):
    add(campaign, "Marta")
    advance(campaign, "night")
    add(campaign, "Nyx")
    advance(campaign, "scene")
    add(campaign, "Dmitri")
    assert heard(campaign, night=1) == ["Marta"]
    assert heard(campaign, night=2, scene=1) == ["new night", "Nyx"]
    assert heard(campaign, last=2) == ["new scene", "Dmitri"]


def test_the_feed_has_every_write_by_anyone_in_order(campaign, path):
    add(campaign, "Marta")
    with Campaign.open(path) as other:
        add(other, "Nyx")
        undo(other)
        redo(other)
        undo(other)
    add(campaign, "Dmitri")
    assert [(write.revision, write.kind, write.entry.heard) for write in campaign.feed(1)] == [
        (2, "record", "Nyx"),
        (3, "undo", "Nyx"),
        (4, "redo", "Nyx"),
        (5, "undo", "Nyx"),
        (6, "record", "Dmitri"),
    ]


def test_a_key_is_remembered_even_after_undo(campaign):
    add(campaign, "Marta", key="tap-1")
    undo(campaign)
    with campaign.turn() as turn:
        assert turn.seen("tap-1").heard == "Marta"
        assert turn.seen("tap-2") is None
        assert turn.seen(None) is None


def test_settings_are_outside_undo(campaign):
    add(campaign, "Marta")
    campaign.set_setting("voice", {"rate": 220})
    undo(campaign)
    assert campaign.setting("voice") == {"rate": 220}


def test_threads_lose_nothing(campaign):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: advance(campaign, "scene"), range(80)))
    assert campaign.game.scene == 81


def test_a_command_adds_far_less_than_a_snapshot(campaign, path):
    crowd = Game(sheets=tuple(Sheet(name=f"Ghoul {number}") for number in range(80)))
    with campaign.turn() as turn:
        turn.record(crowd, Entry())
    size = path.stat().st_size
    for _ in range(100):
        advance(campaign, "scene")
    assert (path.stat().st_size - size) / 100 < len(crowd.model_dump_json()) / 50
