"""How much of a book is read out around the sentence that answers."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from assistant.book.asking.text import Part, Text
from assistant.english import sentence

Fits = Callable[[str], bool]

_LEANS_BACK = re.compile(
    r"(?:This|That|These|Those|It|Its|They|Their|Both|Otherwise|But|However|Instead)\b|[a-z]"
)
_NEARLY = 0.12
_LEAD_IN = 16  # words
_WHOLE_SECTION = 400  # words; of a longer one, only the passage is shown


class Extract(NamedTuple):
    words: str
    end: int  # where to read on from


def answer(text: Text, ranked: Sequence[tuple[float, int]], fits: Fits) -> Extract:
    """The best sentence; and with it a rival from another line under the same heading, if both fit."""
    (score, best), *others = ranked[:3]
    alone, line = around(text, best, fits), text.sentences[best].line
    for at in (at for near, at in others if score - near < _NEARLY):
        words, its_line = text.sentences[at]
        if its_line is line or its_line.headings[0] is not line.headings[0] or words in alone.words:
            continue
        if both := _both(text, min(best, at), max(best, at), fits):
            return both
    return alone


def _both(text: Text, first: int, second: int, fits: Fits) -> Extract | None:
    one, other = text.sentences[first].line, text.sentences[second].line
    leads_in = (one.parts and first == one.own_end - 1) or (other.parts and second == other.own_end - 1)
    if leads_in or _LEANS_BACK.match(text.sentences[second].text):
        return None
    lead = "" if other.parent in (one, one.parent) else _lead_in(text, other)
    rest = f"{lead} {_run(text, second, second + 1)}".strip()
    words = f"{_with_its_line(text, first, lambda words: fits(f'{words} {rest}')).words} {rest}"
    return Extract(words, second + 1) if fits(words) else None


def around(text: Text, at: int, fits: Fits) -> Extract:
    """A sentence, with what it needs before it and what fits after it. Of a list's items, only its own."""
    line, (words, end) = text.sentences[at].line, _with_its_line(text, at, fits)
    # A list is read after what leads in to it, or after an answer that is too short to stand alone.
    introduces = not re.search(r"[^.][.!?]$", words) or len(words.split()) < _LEAD_IN
    if end == line.own_end and line.parts and introduces:
        return _with_items(text, line, words, fits)
    # A short paragraph may only introduce the next.
    while line is line.passage and not line.parts and end < line.headings[0].end:
        following = text.sentences[end].line
        more = _run(text, end, end + 1, end == following.start)
        if following.parts or following.parent is not line.parent or not fits(f"{words} {words} {more}"):
            break
        words, end = f"{words} {more}", end + 1
    return Extract(words, end)


def _with_its_line(text: Text, at: int, fits: Fits) -> Extract:
    line = text.sentences[at].line
    back = at > line.start and _LEANS_BACK.match(text.sentences[at].text)
    # From the start of its line, if that fits; or as far back as it leans.
    earlier = (line.start, *range(max(line.start, at - 2), at)[: 2 * bool(back)], at)
    starts = ((lead, start) for start in earlier for lead in (_lead_in(text, line), ""))
    lead, start = next(
        (each for each in starts if fits(f"{each[0]} {_run(text, each[1], at + 1)}")), ("", at)
    )
    end = at + 1
    while end < line.own_end and fits(f"{lead} {_run(text, start, end + 1)}"):
        end += 1
    return Extract(f"{lead} {_run(text, start, end)}".strip(), end)


def onwards(text: Text, at: int, fits: Fits) -> Extract:
    """As much as fits from a sentence on, within its section."""
    return _read_to(text, "", at, text.sentences[at].line.headings[0].own_end, fits)


def _read_to(text: Text, words: str, at: int, end: int, fits: Fits) -> Extract:
    while at < end:
        more = f"{words} {_run(text, at, at + 1, at == text.sentences[at].line.start)}".strip()
        if words and not fits(more):
            break
        words, at = more, at + 1
    return Extract(words, at)


def passage(text: Text, at: int) -> list[str]:
    """The lines to show: all under the sentence's heading, or if that is long, its paragraph and list."""
    line = text.sentences[at].line
    section = [each for part in line.headings[0].parts if part.is_line for each in _lines(text, part)]
    if sum(len(each.split()) for each in section) <= _WHOLE_SECTION:
        return section
    whole = list(_lines(text, line.passage))
    return whole if sum(len(each.split()) for each in whole) <= _WHOLE_SECTION else list(_lines(text, line))


def _lines(text: Text, line: Part) -> Iterator[str]:
    if words := _run(text, line.start, line.own_end):
        yield words if line is line.passage else f"- {words}"
    for item in line.parts:
        yield from _lines(text, item)


def _run(text: Text, start: int, end: int, labelled: bool = True) -> str:
    """Some sentences of one line, after its label."""
    line = text.sentences[start].line
    label = f"{line.title}:" if line.title and labelled else ""
    words = " ".join(filter(None, (label, *(each.text for each in text.sentences[start:end]))))
    return sentence(words) if words[-1:].isalnum() or re.search(r"\w\)$", words) else words


def _lead_in(text: Text, line: Part) -> str:
    """The words that an item completes, if they are few."""
    if not (parent := line.parent) or not parent.is_line:
        return ""
    words = _run(text, parent.own_end - 1, parent.own_end)
    if line.title and not parent.title:  # A row with a label of its own stands alone.
        return ""
    introduces = parent.own_end - parent.start == 1 or words.endswith((":", "..."))
    return words if introduces and len(words.split()) <= _LEAD_IN else ""


def _with_items(text: Text, line: Part, lead: str, fits: Fits) -> Extract:
    """All of a list, or each item's first sentence, or its labels; or else its first few items."""
    whole = [" ".join(_lines(text, item)).replace("- ", "", 1).replace(" - ", " ") for item in line.parts]
    if fits(words := " ".join((lead, *whole))):
        return Extract(words.strip(), line.end)
    firsts = [_run(text, item.start, item.start + 1) for item in line.parts]
    labels = [sentence(", ".join(item.title for item in line.parts))] * all(e.title for e in line.parts)
    for items in filter(None, (firsts, labels)):
        if fits(words := " ".join((lead, *items))):
            return Extract(words.strip(), line.own_end)
    return _read_to(text, lead, line.own_end, line.end, fits)
