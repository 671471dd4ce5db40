"""`book add`, `list` and `remove`, and books in an export."""

import json
import shutil

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.book import reading
from assistant.campaign import Campaign
from assistant.cli.main import cli
from assistant.files import mistakes
from assistant.pack.moves import Move
from tests.book.conftest import CHAPTERS

EDDY = "## Level 1\n\n### Eddy\n\n**When you stir**, roll +Wits.\n\n**On a 10+,** take +1 Forward.\n"


class Desk:
    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, status=0, campaign="game.db", stdin=None):
        result = CliRunner().invoke(
            cli, ["--campaign", str(self.folder / campaign), *map(str, arguments)], stdin
        )
        assert result.exit_code == status, (result.output, result.exception)
        assert result.exception is None or isinstance(result.exception, SystemExit)
        return result.output

    def add(self, text, *flags, name="brew.md", **options):
        (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return self("book", "add", self.folder / name, *flags, **options)

    def edit(self, old, new, **options):
        text = self("book", "export", "brew")
        assert old in text
        # As PowerShell saves what is printed.
        return self.add(
            text.replace(old, new).replace("\n", "\r\n").encode("utf-16"), name="mine.toml", **options
        )

    @property
    def books(self):
        with Campaign.open(self.folder / "game.db") as campaign:
            return {k: v for k, v in campaign.rulebook.under("books/").items() if not k.endswith(".md")}


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


def test_the_report_tells_what_was_read_and_what_was_left(desk):
    report = desk("book", "add", CHAPTERS)
    assert "Added Tidecraft: 9 powers." in report
    assert "Added Lamplighter: 1 playbook and 4 powers." in report
    assert (
        "Undertow: level 1; Hunger Check; roll Blood; 10 or more: +1 Forward; 7-9: the MC picks 1 of 3"
        in report
    )
    assert "Left as text: If they are a vampire, take +2 Forward." in report
    assert 'The name "Hunt" is taken, so this one is called "Tidecraft Hunt".' in report
    assert "Dry Land: offers disadvantage on Tidecraft." in report


def test_adding_twice_changes_nothing(desk):
    desk("book", "add", CHAPTERS)
    before = (desk.folder / "game.db").read_bytes()
    copy = shutil.copy(CHAPTERS / "tidecraft.md", desk.folder / "copy.md")
    assert desk("book", "add", copy, CHAPTERS).count("Nothing changed") == 3
    assert (desk.folder / "game.db").read_bytes() == before


def test_a_changed_chapter_takes_the_place_of_the_old(desk):
    desk.add(EDDY)
    assert "Updated Brew" in desk.add(EDDY.replace("Wits", "Blood"))
    assert list(desk.books) == ["brew.toml"] and '"blood"' in desk.books["brew.toml"]


def test_another_chapter_with_the_same_title_is_another_book(desk):
    desk.add(EDDY)
    desk.add(EDDY.replace("Eddy", "Whirl"))
    assert desk("book", "list").startswith("brew-2: 1 power\nbrew: 1 power\n")
    assert "Nothing changed" in desk.add(EDDY.replace("Eddy", "Whirl"))


def test_a_name_that_another_book_has_is_not_taken_from_it(desk):
    desk.add(EDDY)
    assert '"Other Eddy"' in desk.add(EDDY, name="other.md")
    assert "Nothing changed" in desk.add(EDDY)


def test_an_edit_is_played_and_never_lost(desk):
    desk.add(EDDY)
    desk.edit('"wits"', '"shadow"')
    edited = desk.books["brew.toml"]
    assert "Roll Shadow" in desk("chat", stdin="what does Eddy do\n")
    assert "with your edits" in desk.add(EDDY)
    assert "--replace" in desk.add(EDDY.replace("Wits", "Blood"), status=1)
    assert desk.books == {"brew.toml": edited}
    assert "brew.edited-1" in desk.add(EDDY.replace("Wits", "Blood"), "--replace")
    assert desk.books["brew.edited-1.txt"] == edited and '"blood"' in desk.books["brew.toml"]
    assert desk("book", "export", "brew.edited-1") == edited


def test_an_edited_book_that_is_removed_is_set_aside_until_that_is_removed_too(desk):
    desk.add(EDDY)
    desk.edit('"wits"', '"shadow"')
    assert "kept as" in desk("book", "remove", "Brew")
    assert desk("book", "list") == "brew.edited-1: your edits, set aside\n"
    desk("book", "remove", "brew.edited-1")
    assert not desk.books


def test_undo_and_redo_cross_each_change_to_the_books(desk):
    states = [{}]
    for change in (
        lambda: desk.add(EDDY),
        lambda: desk.edit("wits", "blood"),
        lambda: desk("book", "remove", "brew"),
    ):
        change()
        states.append(desk.books)
    for word, wanted in (("undo", states[-2::-1]), ("redo", states[1:])):
        for state in wanted:
            assert "the book brew" in desk("chat", stdin=word)
            assert desk.books == state


@pytest.mark.parametrize(("new", "cause"), [('"wots"', 'Did you mean "wits"'), ('"wits', "not valid TOML")])
def test_a_broken_edit_is_named_and_changes_nothing(desk, new, cause):
    desk.add(EDDY)
    before = desk.books
    message = desk.edit('"wits"', new, status=1)
    assert cause in message and str(desk.folder / "mine.toml") in message
    assert desk.books == before


def test_an_empty_file_does_not_wipe_a_book(desk):
    desk.add(EDDY)
    before = desk.books
    assert "is empty" in desk.add("\n", name="brew.toml", status=1)
    assert desk.books == before


def test_a_level_in_quotes_is_still_that_level(desk):
    desk.add(EDDY)
    desk.edit("level = 1", 'level = "3"')
    told = desk("chat", stdin="Marta gains ten XP\nMarta buys Eddy\n")
    assert "Eddy is level 3, above Marta's Blood Potency of 1" in told


def test_removing_a_book_that_is_not_there_removes_none(desk):
    desk.add(EDDY)
    assert 'Did you mean "brew"?' in desk("book", "remove", "brew", "brews", status=1)
    assert list(desk.books) == ["brew.toml"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "has no moves"),
        ("# Shopping\n\n## Notes\n", "has no moves"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not a text file"),
        (EDDY + "word\n\n" * 50_000, "250,000 characters"),
        (EDDY * 301, "600 headings"),
        (EDDY + "you may " * 2000, "10,000 characters"),
        ("*a **b " * 700 + "c** d*" * 700, "nested too deep"),
    ],
    ids=range(7),
)
def test_a_bad_file_gets_one_line_and_changes_nothing(desk, text, cause):
    message = desk.add(text, status=1)
    assert cause in message and message.count("\n") == 1
    assert not desk.books and "nothing to undo" in desk("chat", stdin="undo")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# Shopping\n\n- milk\n\n## Notes\n\nWhen you go, take a bag.", "Added Shopping"),
        ("### Feed\n\n**When you drink**, roll +Blood.", "already has that move"),
        (EDDY.replace("Eddy", "Eddy " * 20), "over 60 characters"),
    ],
    ids=range(3),
)
def test_a_chapter_with_no_move_to_add_is_kept_as_text(desk, text, cause):
    assert cause in desk.add(text) and not desk.books
    assert desk("book", "list").endswith(": rules text\n")


def test_one_missing_file_stops_them_all(desk):
    assert "There is no file" in desk("book", "add", CHAPTERS, desk.folder / "gone.md", status=1)
    assert "no Markdown files" in desk("book", "add", desk.folder, status=1)
    assert not desk.books


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows_gives_the_same_book(desk, encoding):
    text = (CHAPTERS / "tidecraft.md").read_text(encoding="utf-8")
    desk.add(text)
    assert "Nothing changed" in desk.add(text.replace("\n", "\r\n").encode(encoding))


def test_a_chapter_in_another_encoding_is_said_to_be_and_can_be_named(desk):
    text = EDDY.replace("10+", "7–9").replace("Eddy", "Café")
    assert "not Unicode" in desk.add(text.encode("cp1252"))
    assert "partial" in desk.books["brew.toml"] and "Café" in desk.books["brew.toml"]
    told = desk.add(text.encode("mac-roman"), "--encoding", "mac-roman")
    assert "Nothing changed" in told and "Unicode" not in told


def test_a_books_text_stays_text(desk):
    odd = "{hunger} {{ \\[x|y] <b>bold</b> \x1b[31mred"
    report = desk.add(
        f"## Level 1\n### Eddy {{1}} \x1b[2J\n**When you stir**, roll +Wits.\n\n**On a 10+,** {odd}"
    )
    told = desk("chat", stdin="what does Eddy one do\n")
    assert "{hunger} {{ [x|y] <b>bold</b> red" in told
    assert "\x1b" not in report + told + desk.books["brew.toml"]


def test_an_export_carries_its_books(desk):
    desk("book", "add", CHAPTERS)
    desk("chat", stdin="add a Lamplighter Linkboy called Lucian\n")
    (file := desk.folder / "all.json").write_text(desk("export"))
    desk("import", file, campaign="new.db")
    assert desk("export", campaign="new.db") == desk("export")
    assert "naked flame" in desk("chat", campaign="new.db", stdin="what is Lucian's bane\n")


@pytest.mark.parametrize(
    ("books", "cause"),
    [({"../out": ""}, "name of a file"), ([], "name and its text"), ({"a": "[moves.x]"}, "is missing")],
)
def test_an_export_with_a_bad_book_changes_nothing(desk, books, cause):
    (file := desk.folder / "all.json").write_text(json.dumps(json.loads(desk("export")) | {"books": books}))
    assert cause in desk("import", file, status=1)
    assert not desk.books and not list(desk.folder.glob("*.toml"))


def test_a_folder_of_too_many_files_is_refused(desk):
    for number in range(reading.MAX_FILES + 1):
        (desk.folder / f"{number}.md").touch()
    assert "limit of 100 files" in desk("book", "add", desk.folder, status=1)


LINES = [line for path in sorted(CHAPTERS.iterdir()) for line in path.read_text("utf-8").splitlines()]


@settings(max_examples=150)
@given(st.lists(st.tuples(st.sampled_from(LINES), st.integers(0, 200), st.sampled_from(["\n", "\n\n", " "]))))
def test_a_jumbled_chapter_makes_only_sound_moves(read, pieces):
    chapter = read("## Level 1\n### Eddy\n" + "".join(line[:cut] + end for line, cut, end in pieces))
    assert not [note for note in chapter.notes if note.endswith("It is left out.")]
    assert not [each for move in chapter.moves.values() for each in mistakes(Move, move)]
