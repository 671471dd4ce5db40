"""Characters from CSV, as spreadsheets and people save it."""

import csv
import difflib
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from assistant.errors import AssistantError
from assistant.files import plain
from assistant.rules.sheet import RESONANCES, STATS

_LISTS = ("aliases", "advanced", "resources", "conditions")
_WORDS = ("name", "sounds_like", "pronouns", "predator")
# Heading -> its place on a sheet.
_COLUMNS: dict[str, tuple[str, ...]] = {
    **{key: (key,) for key in (*_WORDS, *_LISTS, "hunger", "humanity", "stains", "xp", "harm_boxes")},
    **{key: ("resonances", key) for key in RESONANCES},
    **{key: ("stats", key) for key in STATS},
    **{f"{key}_surges": ("surges", key) for key in RESONANCES},
    **{key: ("harm", key) for key in ("superficial", "aggravated")},
}
_OTHER_HEADINGS = {
    "character": ("name",),
    "character_name": ("name",),
    "alias": ("aliases",),
    "nickname": ("aliases",),
    "nicknames": ("aliases",),
    "predator_type": ("predator",),
    "advanced_moves": ("advanced",),
    "demeanour": ("stats", "demeanor"),
    "experience": ("xp",),
    "harm": ("harm", "superficial"),
    **{f"{key}_harm": ("harm", key) for key in ("superficial", "aggravated")},
    **{heading: ("surges", key) for key in RESONANCES for heading in (f"{key}_surge", f"surge_{key}")},
    **{"_".join(place): place for place in _COLUMNS.values() if len(place) == 2},
}
_PLACES = {heading.replace("_", ""): place for heading, place in (_COLUMNS | _OTHER_HEADINGS).items()}
_BLANKS = ("", "-", "–", "—", "n/a", "na", "none", "null")
_TITLE_LINES = 50


@dataclass
class Rows:
    """Each character's values under where it was found, and the headings that mean nothing to us."""

    sheets: dict[str, dict[str, Any]] = field(default_factory=dict)
    skipped: list[str] = field(default_factory=list)


def read_rows(text: str, source: object) -> Rows:
    separator, start = _find_header(text, source)
    rows = _rows("\n".join(text.split("\n")[start:]), separator, source, start)
    _, header = next(rows)
    found = Rows()
    places = _places(header, source, found.skipped)
    for where, cells in rows:
        if (
            not any(cell.strip("-:") for cell in cells)  # empty, or the rule in a Markdown table
            or cells[0].startswith("#")
            or list(map(_place, cells)) == list(map(_place, header))
        ):
            continue
        if any(cell for number, cell in enumerate(cells) if number >= len(header)):
            raise AssistantError(
                f"{where} has more cells than there are headings. "
                "Put quotes around a cell that holds a separator."
            )
        if len(cells) == 1 and sum(map(bool, places)) > 1 and not _could_be_name(cells[0]):
            raise AssistantError(
                f"{where} does not look like a character. Remove that line, or start it with #."
            )
        sheet: dict[str, Any] = {}
        for place, cell in zip(places, cells, strict=False):
            if place and (cell if place == ("name",) else cell.lower() not in _BLANKS):
                (sheet.setdefault(place[0], {}) if len(place) == 2 else sheet)[place[-1]] = _value(
                    place, cell
                )
        if sheet.get("name", "").lower() in ("total", "totals", "sum", "average"):
            raise AssistantError(f"{where} looks like a row of totals. Remove that line, or start it with #.")
        if sheet:
            found.sheets[where] = sheet
    return found


def _find_header(text: str, source: object) -> tuple[str, int]:
    """The separator and line that give the most known headings, one of them the name."""
    best = (0, ",", 0)
    for number, line in enumerate(text.split("\n", _TITLE_LINES)[:_TITLE_LINES]):
        for separator in ",;\t|":
            places = [_place(cell) for cell in line[:10_000].split(separator)]
            if ("name",) in places and (known := sum(map(bool, places))) > best[0]:
                best = (known, separator, number)
    if not best[0]:
        raise AssistantError(
            f'{source} has no "name" column. '
            "Start it with a row of headings, such as name,choleric,blood,hunger."
        )
    return best[1:]


def _rows(text: str, separator: str, source: object, start: int) -> Iterator[tuple[str, list[str]]]:
    # Strict, since a quote that never closes would swallow the characters below it.
    text = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', text, flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = start + 1
    try:
        for cells in reader:
            yield (
                f"{source}, line {line}",
                ["\n".join(map(plain, cell.split("\n"))).strip() for cell in cells],
            )
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise AssistantError(f"{source}, line {line}: {error}. Check its quotes.") from None


def _letters(heading: str) -> str:
    return re.sub(r"\(.*\)|[\W_]", "", heading[:80].lower())


def _place(heading: str) -> tuple[str, ...] | None:
    return _PLACES.get(_letters(heading))


def _places(header: list[str], source: object, skipped: list[str]) -> list[tuple[str, ...] | None]:
    places: list[tuple[str, ...] | None] = []
    for heading in header:
        place = _place(heading)
        if place and place in places:
            raise AssistantError(f'{source} has two columns for "{place[-1]}". Remove or rename one.')
        if heading and not place and heading[:80] not in skipped:
            # A near miss is a slip that would lose a score. Anything else is the table's own column.
            if near := difflib.get_close_matches(_letters(heading), _COLUMNS, n=1, cutoff=0.74):
                raise AssistantError(f'{source}: unknown column "{heading[:80]}". Did you mean "{near[0]}"?')
            skipped.append(heading[:80])
        places.append(place)
    return places


def _could_be_name(cell: str) -> bool:
    return not re.search(r"[:;,\t|]|\d{2}", cell)


def _value(place: tuple[str, ...], cell: str) -> object:
    cell = re.sub(r'^="(.*)"$', r"\1", cell)  # how a spreadsheet is told to keep "+2" as text
    if place[0] in _LISTS:
        return [item.strip() for item in re.split(r"[;,|\n]", cell) if item.strip()]
    if place[0] in _WORDS:
        return cell
    number = re.fullmatch(r"'?([+-]?) ?(\d{1,9})(?:[.,]0{1,2})?", re.sub("[−–—‐‑]", "-", cell))
    if number:
        return int(number[1] + number[2])
    if re.fullmatch(r"\(\d\)", cell):  # an accountant's minus
        return -int(cell[1])
    return cell
