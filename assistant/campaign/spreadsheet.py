"""Characters from a spreadsheet, as people lay it out and save it. It knows no game."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice, zip_longest
from typing import Any, Literal

from rapidfuzz.distance import OSA

from assistant.campaign import workbook
from assistant.errors import AssistantError
from assistant.files import plain

MAX_ROWS = 2000
MAX_COLUMNS = 1000
_BLANKS = ("", "-", "–", "—", "n/a", "na", "none", "null")
_TITLE_LINES = 50
_MARGIN = 20  # the headings of a sideways sheet are in one of this many first columns
# What may stand above those headings, in place of "name".
_CORNER = re.compile("((stat|attribute|trait|score|field)s?)?")
_WARNED = 20

Row = list[str]


@dataclass(frozen=True)
class Column:
    """Where a column's cells go on a sheet, such as ("stats", "wits"), and what they hold."""

    place: tuple[str, ...]
    holds: Literal["number", "words", "list"] = "number"
    # For a heading that a table may well use for something else: whether a cell's value could be ours.
    takes: Callable[[Any], bool] | None = None


NAME = Column(("name",), "words")


@dataclass
class Rows:
    """Each character's values, under where they were found."""

    sheets: dict[str, dict[str, Any]] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Layout:
    known: int  # how many of its headings are ours
    start: int  # the first row below any title
    side: int | None = None  # the column that holds the headings, if each character has a column


class Spreadsheet:
    def __init__(self, columns: Mapping[str, Column]) -> None:
        """`columns` is by heading. Case, spaces and punctuation do not count; several may share a column."""
        self._headings = {"name": NAME, "character": NAME, "character name": NAME, **columns}
        self._columns = {_letters(heading): column for heading, column in self._headings.items()}

    def read_csv(self, text: str, source: object) -> Rows:
        top = [line[:10_000] for line in text.split("\n", _TITLE_LINES)[:_TITLE_LINES]]
        layouts = {
            separator: self._layout([next(csv.reader([line], delimiter=separator), []) for line in top])
            for separator in ",;\t|"
        }
        separator = self._best(layouts, source)
        layout = layouts[separator]
        return self._read(_csv_rows(text, separator, layout.start, source), layout, source, "line")

    def read_workbook(self, raw: bytes, source: object) -> Rows:
        try:
            tabs = workbook.tabs(raw)
        except workbook.TooLarge:
            raise AssistantError(
                f"{source} is over the limit for a workbook. It may have a stray cell far from the rest. "
                "Copy the characters to a new one."
            ) from None
        except workbook.Unreadable as error:
            raise AssistantError(
                f"{source} cannot be read as a workbook ({plain(str(error))[:100]}). "
                "Save it again as .xlsx, .ods or CSV, with no password."
            ) from None
        layouts = {tab: self._layout(rows[:_TITLE_LINES]) for tab, rows in tabs.items()}
        tab = self._best(layouts, source)
        layout, rows = layouts[tab], enumerate(tabs[tab], 1)
        found = self._read(islice(rows, layout.start, None), layout, f'{source}, tab "{plain(tab)}"', "row")
        if others := [plain(other) for other in tabs if other != tab and layouts[other].known]:
            found.warnings.append(f'Read the tab "{plain(tab)}", and skipped: {", ".join(others[:_WARNED])}.')
        return found

    def _best(self, layouts: dict[str, _Layout], source: object) -> str:
        if not any(layout.known for layout in layouts.values()):
            numbers = (column.place[-1] for column in self._headings.values() if column.holds == "number")
            some = list(dict.fromkeys(numbers))[:3]
            raise AssistantError(
                f'{source} has no "name" column. '
                f"Start it with a row of headings, such as {','.join(['name', *some])}."
            )
        return max(layouts, key=lambda key: layouts[key].known)

    def _layout(self, top: list[Row]) -> _Layout:
        """Where the most known headings are: along a row, or down a column."""
        top = [row[: MAX_COLUMNS + 1] for row in top]
        named = (
            _Layout(len({*columns} - {None}), number)
            for number, row in enumerate(top)
            if NAME in (columns := list(map(self._column, row)))
        )
        best = max(named, key=lambda layout: layout.known, default=_Layout(0, 0))
        if best.known > 1 and best.known == sum(map(bool, map(str.strip, top[best.start]))):
            return best  # Every heading is ours, though a character may be called by one too.
        sideways = (self._sideways(top, side) for side in range(_MARGIN))
        return max((best, *sideways), key=lambda layout: layout.known)

    def _sideways(self, top: list[Row], side: int) -> _Layout:
        headed = {n: [row[side], *row[:side], *row[side + 1 :]] for n, row in enumerate(top) if row[side:]}
        rows = {n: row for n, row in headed.items() if any(map(str.strip, row[1:]))}
        known = {n: column for n, row in rows.items() if (column := self._column(row[0]))}
        first = min(known, default=0)
        if NAME not in known.values():
            corners = [n for n, row in rows.items() if n < first and _CORNER.fullmatch(_letters(row[0]))]
            if not corners:
                return _Layout(0, 0)
            known[first := corners[-1]] = NAME
        names = rows[next(n for n, column in known.items() if column == NAME)]
        scores = [
            isinstance(_value(column, cell.strip()), int)
            for n, column in known.items()
            if column.holds == "number"
            for name, cell in zip(names[1:], rows[n][1:], strict=False)
            if name.strip() and cell.strip().lower() not in _BLANKS and not workbook.FAULT.match(cell)
        ]
        # One character who is called by a heading, among others who are not, does not turn a sheet round.
        enough = len(known) > 2 or (len(known) == 2 and sum(n >= first for n in rows) <= 3)
        fits = enough and 2 * sum(scores) >= len(scores)
        return _Layout(len(set(known.values())), first, side) if fits else _Layout(0, 0)

    def _read(self, rows: Iterable[tuple[int, Row]], layout: _Layout, source: object, unit: str) -> Rows:
        kept = {f"{source}, {unit} {number}": cells for number, cells in _filled(rows, source)}
        if layout.side is not None:
            kept = {f"{source}, column {n}": cells for n, cells in self._turned(kept.values(), layout.side)}
        header = next(iter(kept.values()), [])
        lines = {where: cells for where, cells in kept.items() if _headings(cells) != _headings(header)}
        found, under = Rows(), [[row[at] for row in lines.values() if row[at:]] for at in range(len(header))]
        ours = self._columns_under(header, under, "column" if layout.side is None else "row", source, found)
        for where, cells in lines.items():
            if sheet := _sheet(ours, cells, where):
                found.sheets[where] = sheet
        return found

    def _turned(self, rows: Iterable[Row], side: int) -> Iterator[tuple[int, Row]]:
        """Each column as a row, the headings first."""
        turned = dict(enumerate(map(list, zip_longest(*rows, fillvalue="")), 1))
        header = turned.pop(side + 1, [""])
        if NAME not in map(self._column, header):
            header[0] = "name"
        yield side + 1, header
        name = list(map(self._column, header)).index(NAME)
        # What stands before the headings with no name is a margin, perhaps with labels for groups of rows.
        yield from ((number, cells) for number, cells in turned.items() if number > side or cells[name])

    def _column(self, heading: str) -> Column | None:
        return self._columns.get(_letters(heading))

    def _columns_under(
        self, header: Row, cells: list[Row], unit: str, source: object, found: Rows
    ) -> list[Column | None]:
        named = zip(map(self._column, header), cells, strict=True)
        columns = [column if column and _suits(column, under) else None for column, under in named]
        missing = {heading: column for heading, column in self._headings.items() if column not in columns}
        skipped = {}
        for number, (heading, column) in enumerate(zip(header, columns, strict=True)):
            if column and column in columns[:number]:
                raise AssistantError(
                    f'{source} has two {unit}s for "{column.place[-1]}". Remove or rename one.'
                )
            if heading and not column:
                shown = plain(heading[:80])
                near = (known for known in missing if _misspells(heading, known))
                if meant := next((known for known in near if _suits(missing[known], cells[number])), None):
                    raise AssistantError(
                        f'{source}: unknown {unit} "{shown}". Did you mean "{meant}"? '
                        "If it is your own, give it another heading."
                    )
                skipped[shown] = True
        if skipped:
            found.warnings.append(
                f"Skipped {unit}s that are not on a sheet: {', '.join([*skipped][:_WARNED])}."
            )
        return columns


def _headings(cells: Row) -> list[str]:
    return [_letters(cell) for cell in cells if cell]


def _suits(column: Column, cells: Row) -> bool:
    filled = [cell for cell in cells if cell.lower() not in _BLANKS and not workbook.FAULT.match(cell)]
    return not (column.takes and filled) or any(column.takes(_value(column, cell)) for cell in filled)


def _csv_rows(text: str, separator: str, start: int, source: object) -> Iterator[tuple[int, Row]]:
    # Strict, since a quote that never closes would swallow the characters below it.
    text = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', text.split("\n", start)[-1], flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = start + 1
    try:
        for cells in reader:
            yield line, cells
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise AssistantError(f"{source}, line {line}: {error}. Check its quotes.") from None


def _filled(rows: Iterable[tuple[int, Row]], source: object) -> Iterator[tuple[int, Row]]:
    """Less the empty rows, comments and the rule in a Markdown table."""
    count = 0
    for number, cells in rows:
        if not re.search(r"[^\s:-]", "".join(cells)):
            continue
        if (count := count + 1) > MAX_ROWS or any(map(str.strip, cells[MAX_COLUMNS:])):
            raise AssistantError(
                f"{source} is over the limit of {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns. "
                "Is it the right file?"
            )
        cells = ["\n".join(map(plain, cell.split("\n"))).strip() for cell in cells[:MAX_COLUMNS]]
        if any(cells) and (count == 1 or not _is_comment(cells)):
            yield number, cells


def _is_comment(cells: Row) -> bool:
    return cells[0].startswith("#") and not workbook.FAULT.match(cells[0])


def _sheet(columns: list[Column | None], cells: Row, where: str) -> dict[str, Any]:
    if _is_comment(cells):
        return {}
    if any(cells[len(columns) :]):
        raise AssistantError(
            f"{where} has more cells than there are headings. "
            "Put quotes around a cell that holds a separator."
        )
    for column, cell in zip(columns, cells, strict=False):
        if column and workbook.FAULT.match(cell):
            raise AssistantError(
                f"{where}: {column.place[-1]} is {cell}. "
                "Mend it in a spreadsheet program, or type its value, and save the file again."
            )
    if len(cells) == 1 and sum(map(bool, columns)) > 1 and re.search(r"[:;,\t|]|\d{2}", cells[0]):
        raise AssistantError(f"{where} does not look like a character. Remove it, or start it with #.")
    sheet: dict[str, Any] = {}
    for column, cell in zip(columns, cells, strict=False):
        if column and (cell if column == NAME else cell.lower() not in _BLANKS):
            part = sheet
            for key in column.place[:-1]:
                part = part.setdefault(key, {})
            part[column.place[-1]] = _value(column, cell)
    if sheet.get("name", "").lower() in ("total", "totals", "sum", "average"):
        raise AssistantError(f"{where} looks like totals. Remove it, or start it with #.")
    return sheet


def _letters(heading: str) -> str:
    return re.sub(r"\(.*\)|[\W_]", "", heading[:80].lower())


def _misspells(heading: str, known: str) -> bool:
    """One slip after the first letter, or any two in a long word. "Charm" is no slip for "harm"."""
    given, meant = _letters(heading), _letters(known)
    if len(meant) >= 9:
        return OSA.distance(given, meant) <= 2
    return len(meant) >= 4 and given[:1] == meant[0] and OSA.distance(given, meant) == 1


def _value(column: Column, cell: str) -> object:
    cell = re.sub(r'^="(.*)"$', r"\1", cell)  # how a spreadsheet is told to keep "+2" as text
    if column.holds == "list":
        # A comma parts items only where nothing else does, and never a figure or what is in brackets.
        marks = r"[;|\n]" if re.search(r"[;|\n]", cell) else r",(?!(?<=\d,)\d{2,3}(?!\d)|[^()]{0,200}\))"
        return [item.strip() for item in re.split(marks, cell) if item.strip()]
    if column.holds == "words":
        return cell
    number = re.fullmatch(r"'?([+-]?) ?(\d{1,9})(?:[.,]0{1,2})?", re.sub("[−–—‐‑]", "-", cell))
    if number:
        return int(number[1] + number[2])
    if re.fullmatch(r"\(\d\)", cell):  # an accountant's minus
        return -int(cell[1])
    return cell
