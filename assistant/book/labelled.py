"""Sections made of labelled lines, such as a kind of hunter or of crew, as rows of the pack's tables."""

import re
from collections.abc import Iterator

from assistant.book import powers
from assistant.book.chapters import Chapter
from assistant.book.markdown import Block, Section
from assistant.book.terms import Terms, number
from assistant.pack.schema import LabelledLine
from assistant.values import MAX_NAME, key_of

_SIGNED = r"[+\-–]\d"


def read_entries(terms: Terms, chapter: Chapter, whole: Section) -> None:
    """An entry that the pack has keeps the pack's rules, and gains only its lists."""
    known = []
    for section in whole.walk():
        own = [*section.blocks, *(block for part in section.parts if not part.parts for block in part.blocks)]
        lines = list(_lines(terms, own))
        if sum(line.first for line, _ in lines) != 1 or not any(
            e.first for e, _ in _lines(terms, section.blocks)
        ):
            continue
        name = re.sub(r"^The ", "", section.title)[: MAX_NAME - 20]
        row = name.lower()
        had = any(row in terms.pack.tables.get(line.table, ()) for line, _ in lines if line.gives != "list")
        known += [name] * had
        for line, text in lines:
            if (line.gives == "list" or not had) and (value := _value(terms, chapter, line, name, text)):
                chapter.tables.setdefault(line.table, {})[row] = value
        chapter.notes += [] if had else [f"{name} can now be chosen."]
    if known:
        chapter.notes.append(f"The game already has the rules of {len(known)} of these, such as {known[0]}.")


def _lines(terms: Terms, blocks: list[Block]) -> Iterator[tuple[LabelledLine, str]]:
    for block in (each for outer in blocks for each in (outer, *outer.items)):
        label, _, text = block.text.partition(":")
        for words, line in terms.book.lines.items():
            if block.lead and re.fullmatch(rf"(?i)(pick \d )?{re.escape(words)}s?", label):
                yield line, text.strip()


def _value(terms: Terms, chapter: Chapter, line: LabelledLine, name: str, text: str) -> object:
    match line.gives:
        case "stat":
            return terms.stats.get(text.strip("+. ").casefold())
        case "name":
            return text.strip(". ")[:MAX_NAME]
        case "number":
            return number(text) if re.fullmatch(_SIGNED, text) else None
        case "numbers":
            return list(map(number, re.findall(_SIGNED, text)))
        case "list":
            items = text.split(", ")
            return items if len(items) > 2 and all(0 < len(each) <= MAX_NAME for each in items) else None
    named = re.match(r"(.{1,60}?)[.:!] (.+)", text) if line.gives == "feature" else None
    called, rules = named.groups() if named else (f"{name}'s {line.called or line.table}", text)
    added = chapter.add_passive(called, powers.as_standing(terms, [Block(rules)]))
    return added and key_of(added)
