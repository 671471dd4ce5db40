"""The lines of print on a PDF's pages, each with its place, its size and its bold or italic words."""

import ctypes
import math
import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from assistant import files
from assistant.errors import AssistantError

MAX_MEGABYTES = 150
MAX_PAGES = 500
MAX_CHARACTERS = 1_500_000
MAX_ON_A_PAGE = 40_000
BULLET = "•"

_FEWEST_ON_A_PAGE = 20  # characters, on average: a scan has a few at most, in a stamp or a page number
_WIDEST_SPACE = 10  # letters' heights
_MOST_DRAWINGS = 3000  # on one page, to look through for bullets
_BOLD = re.compile(r"(?i)bold|black|heavy|demi|medi(?!um)|cmbx|sfbx|-(bd|sb)")
_ITALIC = re.compile(r"(?i)ital|obli|-\w*it\b|cmti|sfti")
_SYMBOLS = re.compile(r"(?i)dingbat|[wb]e?i?n?[bg]dings|awesome")
_ITALIC_FLAG = 1 << 6
_ONE_AT_A_TIME = threading.Lock()  # PDFium is not safe for threads.


class Glyph(NamedTuple):
    text: str
    size: float
    mark: str  # Markdown's, for bold or italic


@dataclass
class Line:
    """Print that runs on with no wide gap. Places are in points from the top left."""

    glyphs: list[Glyph]
    left: float
    right: float
    base: float
    size: float  # of its largest letter

    @property
    def text(self) -> str:
        return "".join(glyph.text for glyph in self.glyphs).strip()

    @property
    def top(self) -> float:
        return self.base - 0.7 * self.size

    @property
    def is_bullet(self) -> bool:
        return len(self.glyphs) < 4 and bool(re.fullmatch(r"[^\w\s+&(=/\"“]{1,3}|\d{1,2}[.)]|o", self.text))

    def take(self, other: "Line", spaced: bool) -> None:
        if self.is_bullet and spaced:
            self.base, self.size = other.base, other.size
            self.glyphs = [Glyph(BULLET, other.size, "")]
        self.glyphs += [*[Glyph(" ", other.size, "")] * spaced, *other.glyphs]
        self.right, self.size = max(self.right, other.right), max(self.size, other.size)


Page = list[Line]


def pages_of(path: Path) -> list[Page]:
    data = files.read_bytes(path, MAX_MEGABYTES * files.MEGABYTE)
    with _ONE_AT_A_TIME:
        try:
            with closing(pdfium.PdfDocument(data)) as document:
                _check_size(path, document)
                return [_joined(_pieces(page)) for page in document]
        except pdfium.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                cause = "is locked with a password: open it, save a copy without one, and give me that"
            else:
                cause = "is damaged, or is not a PDF: download or save it again"
            raise AssistantError(f"{path} {cause}.") from None


def _check_size(path: Path, document: Any) -> None:
    way_out = "save just the pages that you need as a PDF of their own"
    if len(document) > MAX_PAGES:
        raise AssistantError(f"{path} is over the limit of {MAX_PAGES} pages: {way_out}.")
    total = 0
    for page in document:
        with closing(page):
            total += (count := page.get_textpage().count_chars())
        if total > MAX_CHARACTERS or count > MAX_ON_A_PAGE:
            limit = f"{MAX_CHARACTERS:,} characters, or {MAX_ON_A_PAGE:,} on a page"
            raise AssistantError(f"{path} is over the limit of {limit}: {way_out}.")
    if total < _FEWEST_ON_A_PAGE * max(1, len(document)):
        raise AssistantError(
            f"{path} is a scan, with pictures of pages and no text: "
            "use the publisher's own PDF, or put this one through text recognition (OCR) first."
        )


class _Font(NamedTuple):
    size: float
    mark: str
    symbols: bool
    turns: int  # quarter turns from level


def _font(text: Any, at: int) -> _Font:
    name, flags, matrix = ctypes.create_string_buffer(256), ctypes.c_int(), raw.FS_MATRIX()
    raw.FPDFText_GetFontInfo(text, at, name, len(name), flags)
    raw.FPDFText_GetMatrix(text, at, matrix)
    called = name.value.decode("latin-1")
    # A weight is only estimated from the stems, so a name that gives the style is believed first.
    weighty = raw.FPDFText_GetFontWeight(text, at) >= 700 and not re.search("(?i)regular|roman|book", called)
    italic = _ITALIC.search(called) or flags.value & _ITALIC_FLAG
    return _Font(
        size=round(raw.FPDFText_GetFontSize(text, at) * math.hypot(matrix.c, matrix.d), 1) or 1,
        mark="**" if _BOLD.search(called) or weighty else "*" if italic else "",
        symbols=bool(_SYMBOLS.search(called)),
        turns=round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4,
    )


def _level(x: float, y: float, turns: int) -> tuple[float, float]:
    """A point as its reader sees it, with the page turned so that the print is level."""
    return ((x, -y), (y, x), (-x, y), (-y, -x))[turns]


def _letter(code: int, font: _Font) -> str:
    if code in (2, 0xAD, 0xFFFE):  # PDFium's marks for a hyphen that ends a line
        return "-"
    letter = chr(code) if code < 0x110000 else ""
    if not letter or font.symbols or unicodedata.category(letter) in ("Co", "Cs", "Cc", "Cn"):
        return BULLET
    return unicodedata.normalize("NFKC", letter) if "ﬀ" <= letter <= "ﬆ" else letter


def _pieces(page: Any) -> list[Line]:
    """Print in the order of the file, cut wherever it jumps. What stands sideways to the rest is left."""
    text, fonts = page.get_textpage(), dict[int | None, _Font]()
    found: dict[int, list[Line]] = {turns: [] for turns in range(4)}
    x, y, box, space = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF(), math.inf
    for at in range(text.count_chars()):
        if (code := raw.FPDFText_GetUnicode(text.raw, at)) < 0x3001 and chr(code).isspace():
            # PDFium sees spaces in kerning too, so one of its own making needs a wider gap.
            space = 0.16 if raw.FPDFText_IsGenerated(text.raw, at) else -1
            continue
        drawn = ctypes.cast(raw.FPDFText_GetTextObject(text.raw, at), ctypes.c_void_p).value
        font = fonts.get(drawn) or fonts.setdefault(drawn, _font(text.raw, at))
        raw.FPDFText_GetCharOrigin(text.raw, at, x, y)
        raw.FPDFText_GetLooseCharBox(text.raw, at, box)
        left, base = _level(x.value, y.value, font.turns)
        corners = (box.left, box.top), (box.right, box.bottom)
        start, right = sorted(_level(*corner, font.turns)[0] for corner in corners)
        left = (
            start if start > left + 0.4 * font.size else left
        )  # Tagged words all have their first's origin.
        letter, lines = _letter(code, font), found[font.turns]
        piece = Line([Glyph(letter, font.size, font.mark)], left, right, base, font.size)
        if lines and _runs_on(lines[-1], piece):
            lines[-1].take(piece, left - lines[-1].right > space * min(font.size, lines[-1].glyphs[-1].size))
        else:
            lines.append(piece)
        space = math.inf
    turns = Counter({turns: sum(len(e.glyphs) for e in each) for turns, each in found.items()}).most_common(1)
    with closing(page):
        return [*_justified(found[turns[0][0]]), *_drawn_bullets(page, turns[0][0])]


def _justified(pieces: list[Line]) -> list[Line]:
    """A justified line's spaces may be as wide as a gutter, but its pieces line up with no others."""
    edges = Counter(round(piece.left) for piece in pieces)
    lines: list[Line] = []
    for piece in pieces:
        level = lines and abs(lines[-1].base - piece.base) < 0.2 * piece.size
        near = level and 0 < piece.left - lines[-1].right < _WIDEST_SPACE * piece.size
        if near and edges[round(piece.left)] < 3 and abs(lines[-1].size - piece.size) < 0.5:
            lines[-1].take(piece, spaced=True)
        else:
            lines.append(piece)
    return lines


def _runs_on(line: Line, piece: Line) -> bool:
    size, gap = max(line.size, piece.size), piece.left - line.right
    return abs(line.base - piece.base) < 0.4 * size and -2 * size < gap < 0.9 * min(size, 1.5 * piece.size)


def _drawn_bullets(page: Any, turns: int) -> Iterator[Line]:
    """A browser draws its bullets as small shapes."""
    shapes = page.get_objects(filter=[raw.FPDF_PAGEOBJ_PATH], max_depth=1)
    for _, shape in zip(range(_MOST_DRAWINGS), shapes, strict=False):
        left, bottom, right, top = shape.get_bounds()
        if 1.5 < right - left < 9 and abs((right - left) - (top - bottom)) < 1:
            x, y = _level((left + right) / 2, (top + bottom) / 2, turns)
            yield Line([Glyph(BULLET, 0, "")], x - 2, x + 2, y + 3, 0)


def _joined(pieces: list[Line]) -> Page:
    """Pieces that were drawn apart, such as a bullet and its words, as one line."""
    rows: dict[int, list[Line]] = {}
    for piece in sorted(pieces, key=lambda each: each.left):
        row = round(piece.base / 4)
        for line in (each for near in range(row - 1, row + 2) for each in rows.get(near, ())[-2:]):
            gap, level = piece.left - line.right, abs(line.base - piece.base) < 0.45 * piece.size
            if level and (
                (line.is_bullet and 0 < gap < 3 * piece.size) or (line.size and _runs_on(line, piece))
            ):
                line.take(piece, gap > 0.15 * piece.size)
                break
        else:
            rows.setdefault(row, []).append(piece)
    return [line for row in rows.values() for line in row if any(map(str.isalnum, line.text))]
