"""A campaign holds its rulings, house rules, books and own pack, and so do its copies."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from assistant import AssistantError, Table, load_config
from assistant.campaign import Campaign, books, rulebooks
from assistant.campaign.backup_folder import BackupFolder
from assistant.campaign.restoring import restore
from assistant.campaign.transfer import export, import_file
from assistant.shipped import shipped
from tests.book.conftest import CHAPTERS

SAVED = Path(__file__).with_name("format-2")
FEED = "Marta feeds, choleric, rolled four and three"  # +2 choleric, and +1 Blood
HOUSE = '[tracks.dread]\n\tname = "Dread"\nmost = 5\n'


@pytest.fixture
def config(tmp_path):
    (tmp_path / "house.toml").write_text(HOUSE)

    def config(text, name="table.toml"):
        (tmp_path / name).write_text(text)
        return load_config(tmp_path / name)

    return config


def play(path, *lines, config=None):
    with Table.open(path, config or load_config(), seed=1) as table:
        for line in lines:
            reply = table.say(line)
            assert reply.status in ("done", "asking"), (line, reply.text)
    return reply


def exported(path):
    with Campaign.open(path) as campaign:
        return json.loads(export(campaign))


def bring(path, document):
    (file := path.with_suffix(".json")).write_text(json.dumps(document))
    with Campaign.open(path) as campaign:
        return import_file(campaign, file)


def copied(path):
    return shutil.copyfile(path, path.with_name("copy.db"))


def restored(path):
    path.unlink()
    restore(BackupFolder(path))
    return path


def imported(path):
    bring(new := path.with_name("new.db"), exported(path))
    return new


@pytest.mark.parametrize("moved", [copied, restored, imported])
def test_a_copy_a_backup_and_an_export_are_whole(path, config, tmp_path, moved):
    own = config('rules = {modifier = "both", house = "house.toml"}')
    play(path, "Marta gains two dread", config=own)
    with Campaign.open(path) as campaign:
        books.add(campaign, [CHAPTERS])
    (tmp_path / "house.toml").unlink()
    path = moved(path)
    assert "Roll Blood" in play(path, "what does Undertow do").text
    assert play(path, FEED).roll["total"] == 10
    assert (exported(path)["characters"][0]["dread"], exported(path)["files"]["house.toml"]) == (2, HOUSE)


def test_a_config_changes_the_keys_that_it_names_and_says_so_once(path, config, caplog):
    play(path, FEED, config=config('rules = {modifier = "both", blood_pool = 6}'))
    assert play(path, FEED, config=config("voice.rate = 200")).roll["total"] == 10
    assert not caplog.messages
    for _ in range(2):
        assert play(path, FEED, config=config('rules.modifier = "either"')).roll["total"] == 9
    assert caplog.messages == ['This campaign now plays with modifier = "either".']
    assert play(path, "undo", "undo", "undo", FEED).roll["total"] == 9
    assert exported(path)["rulings"] == {"modifier": "either", "blood_pool": 6}


def test_house_rules_follow_their_file_and_an_empty_name_drops_them(path, config, tmp_path, caplog):
    with Table.open(path, config('rules.house = "house.toml"')) as table:
        (tmp_path / "house.toml").write_text(HOUSE.replace("5", '"nine'))
        assert "house.toml is not valid TOML" in table.say("Marta gains nine dread").text
        (tmp_path / "house.toml").write_text(HOUSE.replace("5", "99"))
        table.say("Marta gains nine dread")
    assert exported(path)["characters"][0]["dread"] == 9
    play(path, FEED, config=config('rules.house = ""'))
    assert "dread" not in exported(path)["characters"][0]
    assert [each.partition(" with ")[2][:15] for each in caplog.messages] == [
        "the house rules",
        "no house rules.",
    ]


def test_a_dry_run_plays_by_its_config_and_saves_none_of_it(path, config):
    play(path, FEED)
    before = path.read_bytes()
    with Table.open(path, config('rules.modifier = "both"'), dry_run=True) as table:
        assert table.say(FEED).roll["total"] == 10
    assert path.read_bytes() == before


def test_a_running_game_follows_what_another_config_changes(path, config):
    with Table.open(path, config('rules.modifier = "both"')) as table:
        play(path, FEED, config=config('rules.modifier = "stat"', "other.toml"))
        assert table.say(FEED).roll["total"] == 8


def test_undo_brings_back_the_books_and_rulings_that_an_import_replaced(path, config):
    play(path, FEED)
    older = exported(path)
    play(path, FEED, config=config('rules = {modifier = "both", house = "house.toml"}'))
    with Campaign.open(path) as campaign:
        books.add(campaign, [CHAPTERS])
    newer = exported(path)
    assert "undo" in bring(path, older).warnings[0]
    assert exported(path) == older
    play(path, "undo")
    assert exported(path) == newer


def test_a_book_add_that_is_cut_short_leaves_nothing(campaign, monkeypatch):
    def killed(db, step, changes):
        write(db, step, dict([next(iter(changes.items()))]))
        if step:
            raise KeyboardInterrupt

    write = rulebooks.write
    monkeypatch.setattr(rulebooks, "write", killed)
    with pytest.raises(KeyboardInterrupt):
        books.add(campaign, [CHAPTERS])
    assert not campaign.rulebook.files and not campaign.entries()


@pytest.mark.parametrize("moved", [copied, restored, imported])
def test_a_pack_of_the_users_own_goes_with_the_campaign(path, config, tmp_path, moved, caplog):
    folder = shutil.copytree(shipped("packs") / "dungeon-world", tmp_path / "crawl")
    play(path, "add a character called Tam", "done", config=config('game.pack = "crawl"'))
    (folder / "more.toml").write_text(HOUSE)
    play(path, "Tam gains two dread", config=config('game.pack = "crawl"'))
    assert "its own copy of the pack" in caplog.text
    shutil.rmtree(folder)
    assert "Dread up to 3" in play(moved(path), "Tam gains one dread").text


def test_a_damaged_book_is_found_by_a_check(campaign, path):
    books.add(campaign, [CHAPTERS])
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE rulebook SET text = substr(text, 1, 99) WHERE name = 'books/tidecraft.toml'")
    with pytest.raises(AssistantError, match="damaged"):
        campaign.check()


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ({"rulings": {"modifier": "neither"}}, "modifier"),
        ({"rulings": []}, "rulings"),
        ({"files": {"../house.toml": ""}}, "name of a file"),
        ({"files": {"house.toml": "[moves.x"}}, "house.toml is not valid TOML"),
        ({"files": {"house.toml": "\ud800"}}, "is not text"),
    ],
)
def test_an_export_whose_rules_cannot_be_played_changes_nothing(path, part, cause):
    play(path, FEED)
    before = exported(path)
    with pytest.raises(AssistantError, match=cause):
        bring(path, before | part)
    assert exported(path) == before


def test_an_export_with_many_megabytes_of_books_comes_back(path):
    whole = exported(path) | {"books": {f"book{n}": f"# {'word ' * 300_000}\n" for n in range(4)}}
    bring(path, whole)
    assert exported(path)["books"] == whole["books"]


@pytest.fixture
def taught(path):
    """As the last release left it: two books, an edit that has Undertow roll Wits, and an edit set aside."""
    shutil.copytree(SAVED / "taught.db.books", f"{path}.books")
    return shutil.copyfile(SAVED / "taught.db", path)


def _plays_on(path):
    assert play(path, "Lucian uses Undertow, rolled four and four").roll["modifier"] == 4  # and +1 forward
    assert "42 pounds" in play(path, "what do we know about Soren").text
    assert "naked flame" in play(path, "what is Lucian's bane").text


def test_format_2_takes_in_its_books_and_edits_and_is_backed_up_first(taught, caplog):
    whole = exported(taught)
    assert "no longer read" in caplog.text
    assert whole["books"] == json.loads((SAVED / "taught.json").read_text())["books"]
    assert whole["files"]["books/brew.edited-1.txt"].endswith("# mine\n")
    shutil.rmtree(f"{taught}.books")
    _plays_on(taught)
    [kept] = BackupFolder(taught).path.glob("format-2-*.db")
    assert len(list(Path(f"{kept}.books").iterdir())) == 3
    restore(BackupFolder(taught), kept)
    assert exported(taught) == whole
    play(taught, "undo 100")
    assert exported(taught)["books"] == whole["books"]


@pytest.mark.parametrize("through_export", [False, True])
def test_the_last_roll_of_format_2_can_still_be_corrected(taught, through_export):
    if through_export:
        bring(taught, json.loads((SAVED / "taught.json").read_text()))
    assert play(taught, "reroll, rolled two and three").roll["total"] == 2 + 3 + 3


def test_an_export_of_format_2_brings_its_books_and_leaves_the_rulings(path, config):
    play(path, FEED, config=config("rules.blood_pool = 6"))
    bring(path, json.loads((SAVED / "taught.json").read_text()))
    _plays_on(path)
    assert exported(path)["rulings"] == {"blood_pool": 6}


def test_an_export_of_format_2_finds_its_own_pack_where_the_config_says(path, config, tmp_path):
    shutil.copytree(shipped("packs") / "dungeon-world", tmp_path / "crawl")
    old = {"format": 2, "pack": r"C:\games\crawl", "characters": [{"name": "Tam"}], "log": []}
    with pytest.raises(AssistantError, match='name the folder "crawl" in the config'):
        bring(path, old)
    with Campaign.open(path) as campaign:
        import_file(campaign, path.with_suffix(".json"), config=config('game.pack = "crawl"'))
    shutil.rmtree(tmp_path / "crawl")
    assert play(path, "Tam volleys, rolled seven").roll["total"] == 7


def test_the_config_and_its_house_rules_take_an_encoding(run, tmp_path):
    (tmp_path / "table.toml").write_text('rules.house = "house.toml"')
    (tmp_path / "house.toml").write_bytes(HOUSE.replace("Dread", "Mélancolie").encode("mac-roman"))
    assert "house.toml is not Unicode" in run("--config", "table.toml", "export").stderr
    told = run(
        "--encoding", "mac-roman", "--config", "table.toml", "chat", stdin="Marta gains one mélancolie"
    )
    assert "Mélancolie up to 1" in told.stdout and "Unicode" not in told.stderr
    assert (
        run("pack", "check", "dungeon-world", "--house", "house.toml", "--encoding", "ascii").returncode == 1
    )


def test_a_copy_of_format_2_that_lost_its_books_says_what_it_lacks(path):
    with Table.open(shutil.copyfile(SAVED / "taught.db", path)) as table:
        assert table.say("what does Undertow do").text == "The books don't say."
        assert table.say("Lucian uses Undertow").status == "unclear"


def test_a_config_holds_for_the_run_where_it_cannot_be_saved(path, config, monkeypatch, caplog):
    def read_only(*_):
        raise AssistantError("Nothing was saved.")

    play(path, FEED)
    monkeypatch.setattr(Campaign, "amend", read_only)
    assert play(path, "new scene", FEED, config=config('rules.modifier = "both"')).roll["total"] == 10
    assert len(caplog.messages) == 1 and not exported(path)["rulings"]
