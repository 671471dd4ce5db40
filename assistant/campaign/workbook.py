"""The cells of an Excel or OpenDocument workbook.

They are read in a process of their own, which is stopped if it grows: one stray cell in a far corner has
the library lay out gigabytes. That process runs this file alone, so it imports nothing of ours.
"""

import io
import json
import posixpath
import re
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.etree import ElementTree

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls, and anything with a password
UNSAVED = "a formula with no saved value"
# What stands in a cell that has no value: a workbook's with its address, or an error as a CSV file has it.
FAULT = re.compile(
    rf"(?:#(?:REF!|DIV/0!|N/A|NAME\?|NULL!|NUM!|VALUE!|SPILL!|CALC!|ERROR!)|Err:5\d\d)$"
    rf"|(?:#\S+|{UNSAVED}), in cell [A-Z]+\d+$"
)
_MAX_MEMORY = 200 * 2**20
_MAX_SECONDS = 20


class TooLarge(Exception):
    pass


class Unreadable(Exception):
    pass


Fault = tuple[str, int, int, str]  # a tab, a row and a column from 0, and what is there


def tabs(raw: bytes) -> dict[str, list[list[str]]]:
    """The rows of each tab that is not hidden, as text."""
    import psutil

    deadline, pipe = time.monotonic() + _MAX_SECONDS, subprocess.PIPE
    # A file, since a pipe that is written in several tries can stall.
    with tempfile.TemporaryFile() as given:
        given.write(raw)
        given.seek(0)
        with psutil.Popen([sys.executable, "-P", __file__], stdin=given, stdout=pipe, stderr=pipe) as reader:
            while True:
                with suppress(subprocess.TimeoutExpired):
                    found, fault = reader.communicate(timeout=0.02)
                    break
                with suppress(psutil.Error):
                    # On Windows, a virtual environment's Python runs the real one as its child.
                    used = sum(each.memory_info().rss for each in (reader, *reader.children()))
                    if used > _MAX_MEMORY or time.monotonic() > deadline:
                        reader.kill()
                        raise TooLarge
    if b"Cell limit exceeded" in fault:  # the library's own limit, far above ours
        raise TooLarge
    if reader.returncode:
        raise Unreadable(fault.decode(errors="replace").strip().rpartition("\n")[2])
    rows: dict[str, list[list[str]]] = json.loads(found)
    return rows


def _text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _read(raw: bytes) -> dict[str, list[list[str]]]:
    from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

    book, found, faults = CalamineWorkbook.from_filelike(io.BytesIO(raw)), {}, list(_hidden_faults(raw))
    for tab in book.sheets_metadata:
        if tab.typ == SheetTypeEnum.WorkSheet and tab.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(tab.name)
            rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            found[tab.name] = [list(map(_text, row)) for row in rows]
            faults += (
                (tab.name, down, across, cell.value)
                for down, row in enumerate(rows)
                for across, cell in enumerate(row)
                if isinstance(cell, CellError)
            )
    for name, down, across, what in faults:
        if (cells := found.get(name)) is not None:
            cells += ([] for _ in range(len(cells), down + 1))
            cells[down] += [""] * (across + 1 - len(cells[down]))
            cells[down][across] = f"{what}, in cell {_letters(across)}{down + 1}"
    return found


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _hidden_faults(raw: bytes) -> Iterator[Fault]:
    """The cells that the library reads as empty or as 0, though they have no value."""
    if raw.startswith(SIGNATURES[0]):
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            if "xl/workbook.xml" in archive.namelist():
                yield from _excel_faults(archive)
            elif "content.xml" in archive.namelist():
                yield from _open_document_faults(ElementTree.parse(archive.open("content.xml")).getroot())


def _attributes(element: ElementTree.Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def _excel_faults(archive: zipfile.ZipFile) -> Iterator[Fault]:
    book = ElementTree.parse(archive.open("xl/workbook.xml"))
    links = ElementTree.parse(archive.open("xl/_rels/workbook.xml.rels")).getroot()
    parts = {link.get("Id"): posixpath.join("/xl", link.get("Target", ""))[1:] for link in links}
    # A program that cannot calculate may save 0 for every formula, and ask for them to be worked out.
    stale = any(each.get("fullCalcOnLoad") in ("1", "true") for each in book.iterfind("{*}calcPr"))
    for tab in map(_attributes, book.iterfind("{*}sheets/{*}sheet")):
        for _, cell in ElementTree.iterparse(archive.open(parts[tab["id"]])):
            if cell.tag.endswith("}row"):
                cell.clear()
            elif cell.find("{*}f") is not None and (at := re.fullmatch(r"([A-Z]+)(\d+)", cell.get("r", ""))):
                value = cell.findtext("{*}v")
                if (stale and value == "0") or not (value or cell.get("t") in ("str", "inlineStr")):
                    across = sum((ord(c) - ord("A") + 1) * 26**n for n, c in enumerate(reversed(at[1])))
                    yield tab["name"], int(at[2]) - 1, across - 1, UNSAVED


def _open_document_faults(content: ElementTree.Element) -> Iterator[Fault]:
    for tab in content.iterfind(".//{*}spreadsheet/{*}table"):
        down = 0
        for row in tab.iterfind(".//{*}table-row"):
            across = 0
            for cell in row:
                given, shown = _attributes(cell), "".join(cell.itertext()).strip()
                if "formula" in given and FAULT.match(shown):
                    yield _attributes(tab)["name"], down, across, f"#{shown.removeprefix('#')}"
                # An empty paragraph is a result of "".
                elif "formula" in given and "value-type" not in given and cell.find("{*}p") is None:
                    yield _attributes(tab)["name"], down, across, UNSAVED
                across += int(given.get("number-columns-repeated", 1))
            down += int(_attributes(row).get("number-rows-repeated", 1))


if __name__ == "__main__":
    try:
        print(json.dumps(_read(sys.stdin.buffer.read())))
    except Exception as error:
        sys.exit(str(error))
