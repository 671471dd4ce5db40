"""The door itself: dry runs, repeats, limits, threads and a disk that fails."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

import assistant
from assistant import Table


def test_the_public_names():
    assert [getattr(assistant, name).__name__ for name in assistant.__all__] == assistant.__all__


def test_a_dry_run_understands_and_changes_nothing(mc):
    mc("Ada feeds 7")
    saved = mc.path.read_bytes()
    lines = ["Bram hunts", "pick two", "undo", "Ada influences", "Ada helps Corvin", "be brief", "new scene"]
    with Table.open(mc.path, dry_run=True) as table:
        assert [table.say(line).status for line in lines] == ["done"] * len(lines)
        assert [table.say(line).status for line in ("feeds, choleric", "Bob feeds")] == ["asking", "unclear"]
    assert mc.path.read_bytes() == saved


def test_a_key_is_acted_on_once(mc):
    first, second = (mc("Ada marks a stain", key="tap") for _ in range(2))
    mc("Ada marks a stain")
    mc("undo", "undo", key="another")
    assert (first.text, mc["Ada"].stains) == (second.text, 1)


def test_the_same_seed_rolls_the_same_dice(seat):
    one, other = ([mc("Ada hunts").roll["dice"] for _ in range(5)] for mc in (seat(), seat()))
    assert one == other
    assert len(set(map(tuple, one))) > 1


def test_threads_and_a_second_table_lose_nothing(mc):
    with Table.open(mc.path) as second, ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda table: table.say("Ada gains one XP"), [mc.table, second] * 5))
    assert mc["Ada"].xp == 10


def test_subscribers_hear_each_reply_until_they_leave(mc):
    heard = []
    leave = mc.table.subscribe(lambda reply, seat: heard.append((reply.intent, seat)))
    mc("I hunt", seat="Ada")
    leave()
    mc("undo")
    assert heard == [("move", "Ada")]


def test_the_phrasebook_is_the_same_until_the_words_change(mc):
    book = mc.table.phrasebook()
    mc("Ada takes one harm")
    assert mc.table.phrasebook() == book
    assert book.read("two", typed=False).intent is None
    mc("Ada hunts 7")
    assert mc.table.phrasebook().read("two", typed=False).intent.name == "choose"
    assert mc.table.phrasebook().read("nine", typed=False).intent is None


@pytest.mark.parametrize(
    "line",
    ["Ada feeds " * 100_000, f"add a character called {'x' * 61}", f"Ada gains the condition {'x' * 201}"],
    ids=len,
)
def test_what_is_too_long_is_refused(mc, line):
    assert len(mc.refused(line, ("over the limit", "1 to 60 letters", "1 to 200 letters")).heard) <= 500


def test_escapes_and_markup_stay_text(mc):
    reply = mc("Ada gains the condition \x1b[31m<speak>[[slnc 999]] red</speak>")
    assert "\x1b" not in reply.text
    assert not set(reply.spoken) & set("<>[]/")


@pytest.mark.parametrize(
    ("fault", "cause"), [("max_page_count = 1", "full"), ("query_only = ON", "read-only")]
)
def test_a_failing_disk_refuses_aloud_and_play_goes_on(mc, monkeypatch, fault, cause):
    connect = sqlite3.connect

    def failing(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute(f"PRAGMA {fault}")
        return db

    mc.table.campaign.close()
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", failing)
        for _ in range(50):
            before, reply = mc.game, mc.table.say("Ada rolls choleric")
            if reply.status == "refused":
                break
        assert (reply.status, reply.roll, mc.game) == ("refused", None, before)
        assert cause in reply.spoken
        assert "Hunger" in mc("status of Ada").text
    mc.table.campaign.close()
    assert mc("Ada rolls choleric").roll


def test_a_bug_in_one_command_does_not_end_the_night(tmp_path, monkeypatch):
    with Table.open(tmp_path / "bug.db") as table:
        with monkeypatch.context() as patch:
            patch.delenv("MC_ASSISTANT_DEBUG")
            patch.setattr("assistant.rules.step.step", lambda *_: 1 / 0)
            broken = table.say("Marta hunts")
        assert (broken.status, table.campaign.revision) == ("refused", 0)
        assert "ZeroDivisionError" in broken.text
        assert table.say("Marta hunts").roll["character"] == "Marta"
