"""Columns of lines as Markdown's headings, paragraphs and lists."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise, takewhile

from assistant.book.pdf.layout import Column
from assistant.book.pdf.lines import Glyph, Line
from assistant.english import titled

_LARGER = 1.12  # than the body, for a heading
_LONGEST_HEADING = 9  # words
_BULLETS = re.compile(
    r"(?:(?:[^\w\s+(\[\"“‘'$#&.,;:!?/%)=<-]|\.\.\.) ?)+(?<![–—−])|[-–—](?: |(?=[A-Z]))|\d{1,2}[.)] "
)
_ENDED = re.compile(r"[.!?:…][\"”’)]?$")
_NO_HEADING = re.compile(r"(?i)(when(ever)?|if|on an?) .*[a-z]|\W*\d|.*[.,;]$")
_SPECIAL = re.compile(r"([\\`*_\[\]<>|#~&])")


@dataclass
class _Paragraph:
    lines: list[Line]
    heading: float = 0  # its size, if it is one
    item: bool = False
    inset: float = 0  # from its column's edge


def markdown(columns: Sequence[Column], body: float) -> str:
    found = _paragraphs(columns, body)
    sizes = sorted({each.heading for each in found if each.heading}, reverse=True)
    # Sizes within a twentieth of each other are one rank, and the smallest five ranks are kept apart.
    ranks = [size for larger, size in pairwise([float("inf"), *sizes]) if size < 0.95 * larger][-6:]
    words = {
        word for column in columns for line in column for word in re.findall(r"[\w-]+", line.text.lower())
    }
    written: list[str] = []
    outer = 0.0
    for before, each in pairwise([_Paragraph([]), *found]):
        glyphs = _unbroken(each.lines, words)
        if each.heading:
            name = _without_bullet("".join(glyph.text for glyph in glyphs))
            depth = max(1, sum(rank >= each.heading for rank in ranks))
            written.append(f"\n{'#' * depth} {_escaped(titled(name).rstrip(': '))}")
        elif each.item:
            outer = outer if before.item and each.inset > outer + body / 2 else each.inset
            text = "".join(glyph.text for glyph in glyphs)
            start = len(text) - len(_without_bullet(text))
            indent = "  " * (each.inset > outer) if before.item else "\n"
            written.append(f"{indent}- {_marked(glyphs[start:])}")
        else:
            written.append(f"\n{_marked(glyphs)}")
    return "\n".join(written).strip() + "\n"


def _without_bullet(text: str) -> str:
    return text[found.end() :].lstrip() if (found := _BULLETS.match(text)) else text


def _paragraphs(columns: Sequence[Column], body: float) -> list[_Paragraph]:
    steps = Counter(
        round((low.base - high.base) / low.size, 1)
        for column in columns
        for high, low in pairwise(column)
        if low.text[:1].islower() and not _ENDED.search(high.text)
    )
    leading = steps.most_common(1)[0][0] if steps else 1.2
    found: list[_Paragraph] = []
    for column in columns:
        left, right = min(line.left for line in column), max(line.right for line in column)
        lines = [part for line in column for part in _apart(line, body)]
        for above, line, below in zip([None, *lines], lines, [*lines[1:], None], strict=False):
            last = found[-1] if found else None
            spaced = bool(above and line.base - above.base > (leading + 0.17) * max(line.size, body))
            item = bool(_BULLETS.match(line.text))
            if last and last.heading:
                goes_on = False
                if (
                    above
                    and line.size == last.heading > _LARGER * body
                    and line.base - above.base < 1.3 * line.size
                ):
                    last.lines.append(line)
                    continue
            else:
                goes_on = bool(last and not spaced and not item and _goes_on(last, above, line, right))
            heading = _heading_size(
                line, below, body, goes_on and not _ENDED.search(found[-1].lines[-1].text)
            )
            if last and goes_on and not heading:
                last.lines.append(line)
                continue
            # A list may be marked only by being set in, under the words that lead to it.
            led = bool(last and above and not last.heading and _is_set_in(last, line, left, body))
            # So may the first line of a paragraph.
            led = led and not (below and (_BULLETS.match(below.text) or _is_first_line(line, below)))
            found.append(_Paragraph([line], heading, not heading and (item or led), line.left - left))
    return found


def _is_set_in(last: _Paragraph, line: Line, left: float, body: float) -> bool:
    if last.item:
        return not _BULLETS.match(last.lines[0].text) and abs(line.left - last.lines[0].left) < 1
    return last.lines[-1].text.endswith((":", "...", "…")) and line.left - left > last.inset + body / 2


def _is_first_line(line: Line, below: Line) -> bool:
    return below.left < line.left - 1 and below.text[:1].islower()


def _goes_on(last: _Paragraph, above: Line | None, line: Line, right: float) -> bool:
    """Whether a line belongs to the paragraph before it, which may be in another column."""
    previous, first = last.lines[-1], last.lines[0]
    ended = bool(_ENDED.search(previous.text))
    if abs(previous.size - line.size) > 0.2 * line.size:
        return False
    if above is None:
        return not ended and (not last.item or line.text[:1].islower())
    word = (line.right - line.left) * (len(line.text.split()[0]) + 2) / len(line.text)
    short = previous.right + word < right
    if last.item and _BULLETS.match(first.text):
        runs_on = line.text[:1].islower() or not (short or (ended and not previous.text.endswith(":")))
        return line.left > first.left + 1 or (runs_on and line.left > first.left - 1)
    if last.item:
        return line.left > first.left - 1 and not (short or ended or re.match(r"[A-Z+-]", line.text))
    if ended:
        return not short and line.left < previous.left + line.size / 2
    return not short or not re.match(r"[A-Z]", line.text) or previous.right + 3 * word > right


def _apart(line: Line, body: float) -> Iterator[Line]:
    """A large heading, and then the small note that shares its line."""
    letters = [at for at, glyph in enumerate(line.glyphs) if glyph.text.isalnum()]
    large = [at for at in letters if line.glyphs[at].size > 0.6 * line.size]
    note = [at for at in letters if large and at > large[-1]]
    if line.size > 1.5 * body and len(large) > 1 and len(note) > 3 and note[0] > large[-1] + 1:
        yield Line(line.glyphs[: note[0]], line.left, line.right, line.base, line.size)
        yield Line(line.glyphs[note[0] :], line.left, line.right, line.base, line.glyphs[note[0]].size)
    else:
        yield line


def _heading_size(line: Line, below: Line | None, body: float, mid_sentence: bool) -> float:
    """A heading is large, or else a few words all in bold or in capitals, with a sentence under them."""
    letters, text = [glyph for glyph in line.glyphs if glyph.text.isalpha()], _without_bullet(line.text)
    if len(letters) < 2 or len(text.split()) > _LONGEST_HEADING + 3:
        return 0
    size = max(glyph.size for glyph in letters)
    runs_on = bool(below and below.text[:1].islower() and below.size < _LARGER * body)
    named = list(takewhile(lambda glyph: glyph.text not in "([", line.glyphs))
    even = len({glyph.mark for glyph in named if glyph.text.isalpha()}) == 1
    if size > _LARGER * body and even and sum(glyph.size > 0.6 * size for glyph in letters) > 1:
        wordy = size < 1.4 * body and (runs_on or text.endswith(".") or len(text) > 50)
        return 0 if wordy or (size < 1.4 * body and text.endswith(":") and " you " in text) else size
    bold = even and letters[0].mark == "**"
    capitals = text.isupper() and len(letters) > 3
    if mid_sentence or runs_on or text != line.text or _NO_HEADING.match(text) or text.endswith(":"):
        return 0
    return body if (bold or capitals) and len(text.split()) <= _LONGEST_HEADING and below else 0


def _unbroken(lines: Sequence[Line], words: set[str]) -> list[Glyph]:
    """One paragraph's glyphs, with each word that was broken at a line's end made whole."""
    glyphs = list(lines[0].glyphs)
    for above, line in pairwise(lines):
        start, end = re.search(r"[\w-]*\w[-–]$", above.text), re.match(r"[\w-]*", line.text)
        whole = f"{start[0]}{end[0]}".lower() if start and end else ""
        if re.fullmatch(r".*[a-z]-", start[0] if start else "") and line.text[:1].islower():
            glyphs = glyphs if whole in words or whole.count("-") > 1 else glyphs[:-1]
        elif not (whole and (whole in words or line.text[:1].isdecimal())) and above.text[-1:] not in "—/":
            glyphs.append(Glyph(" ", 0, ""))
        glyphs += line.glyphs
    return [glyph._replace(text=letter) for glyph in glyphs for letter in glyph.text]


def _marked(glyphs: Sequence[Glyph]) -> str:
    """Emphasis is put around whole words, where Markdown is sure to see it."""
    words = [list(word) for space, word in groupby(glyphs, lambda glyph: glyph.text == " ") if not space]
    marks: list[str] = []
    for word in words:
        letters = Counter(glyph.mark for glyph in word if glyph.text.isalnum())
        marks.append(letters.most_common(1)[0][0] if letters else word[0].mark)
    runs = []
    for mark, run in groupby(zip(marks, words, strict=True), lambda each: each[0]):
        text = _escaped(" ".join("".join(glyph.text for glyph in word) for _, word in run))
        inner = text.rstrip(",.;:")
        runs.append(f"{mark}{inner}{mark}{text[len(inner) :]}" if inner else text)
    return re.sub(r"^(\d+(?=[.)] )|(?=[-+=] ))", r"\1\\", " ".join(runs))


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\1", text)
