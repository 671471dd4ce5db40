"""A chapter as the plainest Markdown: headings, a paragraph to a line, and items. It is what is searched."""

import re
from collections.abc import Iterator

from assistant.book.markdown import Block, Section, ended

_BOX_TITLE = re.compile(r"(?i)^[\w ]{0,30}\b(note|tip|guidance|remember|warning|info)[.:!] ")
_LONGEST_CHAPTER = 60_000  # characters
_NO_VALUE = ("", "-", "–", "—")


def transcript(title: str, whole: Section) -> str:
    """Empty if the chapter has no words under its headings."""
    if not any(block.whole for part in whole.walk() for block in part.blocks):
        return ""
    return "\n".join((f"# {title}", *_section(whole, 1, title))) + "\n"


def _section(section: Section, depth: int, title: str) -> Iterator[str]:
    for block in section.blocks:
        yield from ("", *_lines(block, 0))
    # What is too long for a chapter is a whole book, and its parts are chapters.
    if depth == 1 and sum(len(block.whole) for block in section.flattened()) > _LONGEST_CHAPTER:
        depth = 0
    for part in section.parts:
        headed = bool(part.title) and (depth != 1 or part.title != title)
        yield from ["", f"{'#' * (depth + 1)} {part.title}"] * headed
        yield from _section(part, max(1, depth + headed), title)


def _lines(block: Block, depth: int) -> Iterator[str]:
    text = _row(block) if block.cells else _BOX_TITLE.sub("", block.text) if block.aside else block.text
    if text:
        yield f"{'  ' * (depth - 1)}- {text}" if depth else text.lstrip("#- ")
    for item in block.items:
        yield from _lines(item, depth + 1)


def _row(row: Block) -> str:
    """Each cell is a sentence with its column's heading, so that it can be read alone."""
    (column, first), *rest = (
        (head.title() if re.search("[AEIOU]", head) else head, cell) for head, cell in row.cells
    )
    label = first if re.search(r"[^\W\d]{2}", first) else f"{column} {first}".strip()
    cells = (
        ended(f"{head}{':' * (len(rest) > 1)} {cell}".strip()) for head, cell in rest if cell not in _NO_VALUE
    )
    return " ".join((f"{label}:", *cells))
