"""A Markdown file as sections of plain paragraphs and lists."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from assistant.book.typesetting import as_markdown
from assistant.english import sentence
from assistant.files import plain
from assistant.values import tidy

_PARSER = MarkdownIt("commonmark").enable("table").use(front_matter_plugin).use(admon_plugin)
_TITLE = re.compile(r"""(?im)^title: *["']?(.*?)["']? *$""")
_TYPOGRAPHY = str.maketrans({"−": "-", "‑": "-", "’": "'", "＋": "+"})


class Block(NamedTuple):
    """A paragraph or an item, with the list that follows it."""

    text: str
    lead: str = ""  # the bold or italic words that it starts with
    items: tuple["Block", ...] = ()
    aside: bool = False  # a note beside the rules
    links: tuple[str, ...] = ()
    bold: tuple[str, ...] = ()  # each run of bold or italic words in it
    cells: tuple[tuple[str, str], ...] = ()  # of a table's row, each with its column's heading

    @property
    def whole(self) -> str:
        return " ".join(filter(None, (ended(self.text), *(item.whole for item in self.items))))

    @property
    def after_lead(self) -> str:
        return self.text.removeprefix(self.lead).lstrip(" ,:.")


@dataclass
class Section:
    title: str
    depth: int = 0
    emphasised: bool = False
    blocks: list[Block] = field(default_factory=list)
    parts: list["Section"] = field(default_factory=list)

    def walk(self) -> Iterator["Section"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def flattened(self) -> list[Block]:
        """Its blocks, then each part's under that part's heading."""
        inner = ([Block(f"{part.title.rstrip(':')}:", part.title), *part.flattened()] for part in self.parts)
        return [*self.blocks, *(block for blocks in inner for block in blocks)]


def ended(text: str) -> str:
    return text if text.endswith((".)", "!)", "?)", "”")) else sentence(text)


def outline(text: str) -> Section:
    """The whole file. Its title is that of the front matter, if any."""
    whole = Section("")
    text = as_markdown("\n".join(plain(line.expandtabs(4)) for line in text.split("\n")))
    _place([whole], SyntaxTreeNode(_PARSER.parse(text)))
    return whole


def _place(trail: list[Section], parent: SyntaxTreeNode) -> list[Section]:
    """Put each block under its heading. The `trail` leads from the whole file to the section in hand."""
    for node in parent.children:
        if node.type == "front_matter":
            trail[0].title = _clean(found[1]) if (found := _TITLE.search(node.content)) else ""
        elif node.type == "heading":
            heading = _line(node)
            section = Section(heading.text, int(node.tag[1]), bool(heading.lead))
            trail = [each for each in trail if each.depth < section.depth]
            trail[-1].parts.append(section)
            trail = [*trail, section]
        elif node.type == "blockquote":
            # After a sidebar, the text that it interrupted goes on.
            after = _place(trail, node)
            sidebar = trail[-1].blocks and after[-1].blocks and any(each is trail[-1] for each in after)
            trail = trail if sidebar else after
        else:
            _add(trail[-1].blocks, node)
    return trail


def _add(blocks: list[Block], node: SyntaxTreeNode) -> None:
    if node.type in ("bullet_list", "ordered_list", "table"):
        items = tuple(_rows(node) if node.type == "table" else map(_item, node.children))
        led = blocks.pop() if blocks and not (blocks[-1].items or blocks[-1].aside) else Block("")
        blocks.append(led._replace(items=tuple(item for item in items if item.whole)))
    elif node.type == "blockquote":
        for child in node.children:
            _add(blocks, child)
    elif node.type in ("admonition", "admonition_title"):
        blocks.append(Block(_item(node).whole if node.type == "admonition" else _line(node).text, aside=True))
    elif node.type in ("code_block", "fence") and node.content.strip():
        blocks.append(Block(_clean(node.content.replace("*", "")), aside=True))
    elif node.type == "paragraph":
        blocks += _lines(node)
    elif node.type == "heading":
        title = _line(node).text
        blocks.append(Block(f"{title.rstrip(':')}:", title))


def _item(node: SyntaxTreeNode) -> Block:
    inner: list[Block] = []
    for child in node.children:
        _add(inner, child)
    first, *rest = inner or [Block("")]
    return first._replace(items=(*first.items, *rest), aside=False)


def _rows(table: SyntaxTreeNode) -> Iterator[Block]:
    head, *rows = (
        [_line(cell).text for cell in row.children] for part in table.children for row in part.children
    )
    if re.match(r"\d+ ?[-+–]|On an? ", head[0]):  # It has no head: that is its first row.
        head, rows = [""] * len(head), [head, *rows]
    for first, *cells in rows:
        named = (
            cells if len(cells) == 1 else (f"{a} {b}".strip() for a, b in zip(head[1:], cells, strict=True))
        )
        row = tuple(zip(head, (first, *cells), strict=True))
        yield Block(f"{first}: {'; '.join(named)}" if cells else first, first, cells=row)


def _line(node: SyntaxTreeNode) -> Block:
    first, *rest = list(_lines(node)) or [Block("")]
    return first._replace(text=" ".join(each.text for each in (first, *rest)))


def _lines(node: SyntaxTreeNode) -> Iterator[Block]:
    """A line that starts in bold after a finished sentence is a paragraph, even with no empty line before."""
    text = lead = ""
    broken, bold = False, list[str]()
    for child in (child for inline in node.children for child in inline.children):
        words, emphasised = _words(child), child.type in ("strong", "em")
        finished = text.rstrip().endswith((".", "!", "?", ")")) or words.startswith("On a")
        if emphasised and broken and finished:
            yield Block(_clean(text), _clean(lead), bold=tuple(bold))
            text, lead, bold = "", "", []
        bold += [_clean(words)] if emphasised else []
        if lead == text and (emphasised or not words.strip()):
            lead += words
        text += words
        broken = child.type in ("softbreak", "hardbreak") or (broken and not words)
    if _clean(text):
        links = (_clean(_words(each)) for each in node.walk() if each.type == "link")
        yield Block(_clean(text), _clean(lead), links=tuple(links), bold=tuple(bold))


def _words(node: SyntaxTreeNode) -> str:
    if node.type in ("softbreak", "hardbreak") or (node.type == "html_inline" and "<br" in node.content):
        return " "
    if node.type == "image":
        return ""
    return "".join(map(_words, node.children)) if node.children or not node.token else node.content


def _clean(text: str) -> str:
    return tidy(plain(text)).translate(_TYPOGRAPHY)
