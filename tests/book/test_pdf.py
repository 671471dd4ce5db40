"""Reading a PDF."""

import pytest
from reportlab.pdfgen.canvas import Canvas

from assistant.book.markdown import outline
from assistant.book.pdf import lines, markdown_of
from assistant.errors import AssistantError
from tests.book.typeset import typeset

TRIGGER = "slip past the night watch with nothing but a lantern and a borrowed coat"
RULES = "roll +Nerve. On a 10+, pick 2. On a 7-9, pick 1, and somebody remembers your face for days."
OPTIONS = ["Nobody raises the alarm until you are well out of sight of the gate", "You keep the coat"]


def moves(count):
    for number in range(count):
        yield from (f"## Move {number}", f"When you <b>{TRIGGER}</b>, {RULES}", *(f"- {e}" for e in OPTIONS))


@pytest.mark.parametrize("columns", [1, 2, 3, 4])
def test_moves_are_whole_and_in_order_across_columns_and_pages(tmp_path, columns):
    text = markdown_of(typeset(tmp_path / "a.pdf", ["# Basic Moves", *moves(14)], columns))
    (part,) = outline(text).parts
    found = [(e.title, [(b.text, [i.text for i in b.items]) for b in e.blocks]) for e in part.parts]
    assert found == [(f"Move {n}", [(f"When you {TRIGGER}, {RULES}", OPTIONS)]) for n in range(14)]
    assert text.count(f"**{TRIGGER}**") == 14


def drawn(path, *placed, turned=False):
    canvas = Canvas(str(path), pagesize=(600, 600))
    if turned:
        canvas.translate(600, 0)
        canvas.rotate(90)
    for x, y, text in placed:
        canvas.drawString(x, y, text)
    canvas.save()
    return path


@pytest.mark.parametrize("turned", [False, True])
def test_the_order_is_the_pages_and_not_the_files(tmp_path, turned):
    rows = [
        (300, 500, "the second column, which goes"),
        (50, 500, "This sentence starts in the first col-"),
        (300, 486, "on to give a result of 7-"),
        (50, 486, "umn of the page, and it ends up in"),
        (300, 472, "9 and [a *star*]."),
    ]
    (block,) = outline(markdown_of(drawn(tmp_path / "a.pdf", *rows, turned=turned))).blocks
    assert block.text == (
        "This sentence starts in the first column of the page, and it ends up in the second column, "
        "which goes on to give a result of 7-9 and [a *star*]."
    )


def test_what_cannot_be_read_gets_its_cause(tmp_path):
    (tmp_path / "cut.pdf").write_bytes(b"%PDF-1.4\n")
    long = Canvas(str(tmp_path / "long.pdf"))
    for _ in range(lines.MAX_PAGES + 1):
        long.showPage()
    long.save()
    for path, cause in {
        drawn(tmp_path / "scan.pdf", (50, 50, "1")): "is a scan",
        typeset(tmp_path / "locked.pdf", moves(1), encrypt="sesame"): "locked with a password",
        tmp_path / "cut.pdf": "damaged",
        tmp_path / "long.pdf": "over the limit of 500 pages",
    }.items():
        with pytest.raises(AssistantError, match=cause):
            markdown_of(path)


def test_the_wide_spaces_of_a_justified_line_are_no_gutter(tmp_path):
    rows = [(50, 500, "When you try to"), (170, 500, "outlast the"), (50, 486, "storm, roll.")]
    assert markdown_of(drawn(tmp_path / "a.pdf", *rows)) == "When you try to outlast the storm, roll.\n"


def test_a_word_that_is_tagged_with_its_text_stays_whole(tmp_path):
    canvas = Canvas(str(tmp_path / "a.pdf"))
    canvas.addLiteral("/Span <</ActualText (HAVE WHAT)>> BDC")
    canvas.drawString(50, 500, "HAVE WHAT")
    canvas.addLiteral("EMC")
    canvas.drawString(50, 470, "When you rummage, you find it.")
    canvas.save()
    assert "have what" in markdown_of(tmp_path / "a.pdf").lower()
