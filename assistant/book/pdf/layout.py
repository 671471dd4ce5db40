"""The order in which a page is read: cut at its gutters, and across wherever something spans them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from assistant.book.pdf.lines import Line, Page

Column = list[Line]  # from top to bottom

_NARROWEST = 6  # letters' heights: less is a table's column of labels, to be read with what is beside it
_DEEPEST = 12


def body_size(pages: Sequence[Page]) -> float:
    """The size of most of the print."""
    sizes = Counter(glyph.size for page in pages for line in page for glyph in line.glyphs)
    return sizes.most_common(1)[0][0] if sizes else 10


def unframed(pages: Sequence[Page], body: float) -> Iterator[list[Column]]:
    """Each page's columns in order, without page numbers or the lines that head or foot several pages."""

    def key(line: Line) -> tuple[str, int]:
        return re.sub(r"[\d\W]+", "", line.text), round(line.base / 4)

    edges = [[line for line in _edges(page) if line.size < 1.15 * body or not key(line)[0]] for page in pages]
    seen = Counter(each for lines in edges for each in set(map(key, lines)))
    for page, lines in zip(pages, edges, strict=True):
        frame = {
            id(line) for line in lines if seen[key(line)] > 1 + (len(pages) > 3) or line.text.isdecimal()
        }
        yield list(_columns([line for line in page if id(line) not in frame], body, 0))


def _edges(page: Page) -> Iterator[Line]:
    """The lines of the first row and the last that stand apart from what is under or over them."""
    first, last = min((e.base for e in page), default=0), max((e.base for e in page), default=0)
    for line in page:
        if min(line.base - first, last - line.base) < line.size:
            near = (e for e in page if e is not line and e.left < line.right and line.left < e.right)
            yield from [line] if all(abs(e.base - line.base) > 1.9 * line.size for e in near) else []


def _bands(lines: Sequence[Line]) -> list[list[Line]]:
    """Lines, parted wherever white runs across them all."""
    bands: list[list[Line]] = []
    bottom = float("-inf")
    for line in sorted(lines, key=lambda each: each.top):
        bands += [[]] if line.top > bottom else []
        bands[-1].append(line)
        bottom = max(bottom, line.base)
    return bands


def _gutters(lines: Sequence[Line], body: float) -> Iterator[tuple[float, float]]:
    """The width and the right edge of each strip of white that runs down through them all."""
    ordered = sorted(lines, key=lambda each: each.left)
    start, edge = ordered[0].left, ordered[0].right
    for line in ordered:
        if line.left - edge > 0.5 * body and edge - start > _NARROWEST * body:
            yield line.left - edge, line.left
            start = line.left
        edge = max(edge, line.right)


def _sides(lines: Sequence[Line], body: float) -> tuple[list[Line], list[Line]] | None:
    """What stands on either side of the widest gutter that has print on both sides at once."""
    for _, at in sorted(_gutters(lines, body), reverse=True):
        left, right = [e for e in lines if e.left < at], [e for e in lines if e.left >= at]
        tops, bottoms = (
            [min(e.top for e in s) for s in (left, right)],
            [max(e.base for e in s) for s in (left, right)],
        )
        if max(tops) < min(bottoms):
            return left, right
    return None


def _columns(lines: list[Line], body: float, depth: int) -> Iterator[Column]:
    if not lines:
        return
    parts: Sequence[list[Line]] = _under_banners(lines, body)
    if len(parts) == 1:
        parts = _sides(lines, body) or _stacked(lines, body)
    if len(parts) == 1 or depth > _DEEPEST:
        yield _rows(lines)
        return
    for part in parts:
        yield from _columns(part, body, depth + 1)


def _under_banners(lines: list[Line], body: float) -> list[list[Line]]:
    """A large heading with a row to itself heads every column, if there are columns above it and below."""
    bands = _bands(lines)
    for at, band in enumerate(bands):
        if at and len(band) == 1 and band[0].size > 1.3 * body:
            above, below = ([line for each in part for line in each] for part in (bands[:at], bands[at:]))
            ends = [line for line in above if line.base > band[0].top - 6 * body]
            starts = [line for line in below if line.base < band[0].base + 5 * body]
            if ends and _sides(ends, body) and _sides(starts, body):
                return [above, below]
    return [lines]


def _stacked(lines: list[Line], body: float) -> list[list[Line]]:
    """Runs of rows that share a gutter, and the runs between them."""
    runs: list[list[Line]] = []
    for band in _bands(lines):
        if runs and any(_gutters([*runs[-1], *band], body)):
            runs[-1] += band
        else:
            runs.append(list(band))
    parts: list[list[Line]] = []
    plain = False
    for run in runs:
        was, plain = plain, _sides(run, body) is None
        parts += [] if was and plain else [[]]
        parts[-1] += run
    return parts


def _rows(lines: list[Line]) -> Column:
    """Pieces at one height are one line."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda each: each.base):
        rows += [] if rows and line.base - rows[-1][0].base < 0.4 * line.size else [[]]
        rows[-1].append(line)
    joined = []
    for first, *rest in (sorted(row, key=lambda each: each.left) for row in rows):
        for piece in rest:
            first.take(piece, spaced=True)
        joined.append(first)
    return joined
