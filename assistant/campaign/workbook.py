"""The cells of an Excel or OpenDocument workbook.

They are read in a process of their own, which is stopped if it grows: one stray cell in a far corner has
the library lay out gigabytes. That process runs this file alone, so it imports nothing of ours.
"""

import io
import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls, and anything with a password
_MAX_MEMORY = 200 * 2**20
_MAX_SECONDS = 20


class TooLarge(Exception):
    pass


class Unreadable(Exception):
    pass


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
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
    return {
        tab.name: [
            list(map(_text, row)) for row in book.get_sheet_by_name(tab.name).to_python(skip_empty_area=False)
        ]
        for tab in book.sheets_metadata
        if tab.typ == SheetTypeEnum.WorkSheet and tab.visible == SheetVisibleEnum.Visible
    }


if __name__ == "__main__":
    try:
        print(json.dumps(_read(sys.stdin.buffer.read())))
    except Exception as error:
        sys.exit(str(error))
