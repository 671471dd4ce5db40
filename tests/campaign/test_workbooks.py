"""Workbooks, written by other libraries than the one that reads them."""

import datetime

import openpyxl
import pytest
from odf import opendocument, table, text

from assistant.campaign.transfer import import_file
from assistant.errors import AssistantError
from tests.campaign.steps import sheets

ROWS = [["Name", "Blood", "Hunger", "Resources"], ["Łucja", -1, 3, "van\nphone"], [47, "+2", None, None]]
SHEETS = [
    {"name": "Łucja", "stats": {"blood": -1}, "hunger": 3, "resources": ["van", "phone"]},
    {"name": "47", "stats": {"blood": 2}},
]


def excel(**tabs):
    book = openpyxl.Workbook()
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    return book


def open_document(**tabs):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in tabs.items():
        book.spreadsheet.addElement(tab := table.Table(name=name))
        for row in rows:
            tab.addElement(line := table.TableRow())
            for value in row:
                kind = {int: {"valuetype": "float", "value": value}, str: {"valuetype": "string"}}
                line.addElement(cell := table.TableCell(**kind.get(type(value), {})))
                for part in str(value or "").splitlines():
                    cell.addElement(text.P(text=part))
    return book


@pytest.fixture
def bring(campaign, tmp_path):
    def bring(book):
        book.save(str(tmp_path / "party"))  # with no ending, since the content tells
        return import_file(campaign, tmp_path / "party")

    return bring


@pytest.mark.parametrize("book", [excel, open_document])
@pytest.mark.parametrize("rows", [ROWS, list(zip(*ROWS, strict=True))], ids=["upright", "sideways"])
def test_a_workbook_gives_the_same_as_its_csv(campaign, bring, book, rows):
    assert bring(book(Notes=[["Bring snacks"]], Party=[["Chicago"], [None], *rows])).warnings == ()
    assert sheets(campaign) == SHEETS


def test_the_fullest_tab_in_view_is_read_and_the_others_are_named(campaign, bring):
    book = excel(Old=[ROWS[0], ["Olga"]], NPCs=[["Name"], ["The Prince"]], Party=ROWS)
    book["Old"].sheet_state = "hidden"
    assert bring(book).warnings == ('Read the tab "Party", and skipped: NPCs.',)
    assert sheets(campaign) == SHEETS


@pytest.mark.parametrize("value", [datetime.date(2026, 1, 2), True, 1.5])
def test_a_bad_cell_is_named_by_its_tab_and_row(bring, value):
    with pytest.raises(
        AssistantError, match=r'tab "Party", row 5 \(Nyx\): hunger: should be a (whole )?number'
    ):
        bring(excel(Party=[[], *ROWS, ["Nyx", 0, value]]))


@pytest.mark.parametrize("corner", ["CA1000000", "XFD1048576"])
def test_a_stray_cell_in_a_far_corner_is_refused_before_it_fills_memory(bring, corner):
    book = excel(Party=ROWS)
    book["Party"][corner] = "oops"
    with pytest.raises(AssistantError, match="stray cell"):
        bring(book)


@pytest.mark.parametrize(
    ("cell", "value", "cause"),
    [
        ("C2", "#REF!", "hunger is #REF!, in cell C2"),
        ("A3", "#N/A", "name is #N/A, in cell A3"),
        ("D3", "#DIV/0!", "resources is #DIV/0!, in cell D3"),
        ("B3", "=1+1", "blood is a formula with no saved value, in cell B3"),
        ("A4", "=Other!A1", "name is a formula with no saved value, in cell A4"),
    ],
)
def test_a_cell_with_no_value_is_refused_by_its_address(campaign, bring, cell, value, cause):
    book = excel(Party=ROWS)
    book["Party"][cell] = value
    with pytest.raises(AssistantError, match=cause):
        bring(book)
    assert not campaign.game.sheets


@pytest.mark.parametrize(
    ("kind", "shown", "cause"),
    [
        ({"valuetype": "float", "value": 0}, "#REF!", "#REF!"),
        ({"valuetype": "string", "stringvalue": ""}, "Err:502", "#Err:502"),
        ({}, None, "a formula with no saved value"),
    ],
)
def test_so_is_one_in_an_open_document(bring, kind, shown, cause):
    book = open_document(Party=[ROWS[0], ["Nyx"]])
    line = book.getElementsByType(table.TableRow)[1]
    line.addElement(table.TableCell(numbercolumnsrepeated=1))
    line.addElement(cell := table.TableCell(formula="of:=[.Z9]", **kind))
    if shown:
        cell.addElement(text.P(text=shown))
    with pytest.raises(AssistantError, match=f"hunger is {cause}, in cell C2"):
        bring(book)


def test_a_fault_in_a_column_of_the_tables_own_is_let_be(campaign, bring):
    book = excel(Party=[[*ROWS[0], "Snacks"], [*ROWS[1], "=1+1"], [*ROWS[2], "#REF!"]])
    assert "Snacks" in bring(book).warnings[0]
    assert sheets(campaign) == SHEETS
