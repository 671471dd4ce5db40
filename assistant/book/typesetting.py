"""What a typesetter adds to Markdown, as plain Markdown: HTML, page breaks and Homebrewery's boxes."""

import re
from textwrap import dedent

from markdown_it import MarkdownIt
from markdownify import MarkdownConverter

_BLOCKS = MarkdownIt("commonmark").disable("inline")
_HTML = MarkdownConverter(
    heading_style="atx", bullets="-", strip=["hr"], escape_asterisks=False, escape_underscores=False
)
_FURNITURE = re.compile(
    r"(?m)^(?P<quoted>[> ]*)(?:\\(?:new|clear)?(?:page|column)\w*(?: ?\{.*\})?|:+"
    r"|\{\{(?:pageNumber|footnote|watermark|artist|watercolor)[^{}\n]*\}\}|<!--.*-->) *$"
)
_ATTRIBUTES = re.compile(r"(?m)^([> ]*#{1,6} [^{\n]*)\{[#.:-][^{}\n]*\} *$")
_BOLD = re.compile(r"(?im)^<(b|strong)> ?([^<>\n]+?) ?</\1>")
_SPAN = re.compile(r"\{\{[^\s{}]* ([^{}\n]*)\}\}")
_DEEPEST = 10  # boxes within boxes
_BOX = re.compile(r" *\{\{(\S*) *")
_BESIDE_THE_RULES = re.compile(r"note|descriptive|quote")
_PAGE_NUMBER = re.compile(r"""(?i)<div class=["'](?:pageNumber|footnote)[^<>]*>[^<>]*</div>""")
_WHOLE = re.compile(r"(?is)^ *<(table|ul|ol)\b(?:(?!<\1\b).)*?</\1>", re.MULTILINE)
_TYPED_BULLET = re.compile(r"(?m)^( *)(?:- )?[•●▪◦] ?")
# One dash alone may sign a quotation.
_DASH = r"^(?:\\- ?|[–—] ?|-(?=[A-Z]))"
_DASHED_LINES = re.compile(rf"(?m)(?:{_DASH}\D.*(?:\n\s*|\Z)){{2,}}")


def as_markdown(text: str) -> str:
    text = _FURNITURE.sub(r"\g<quoted>", _PAGE_NUMBER.sub("", text))
    text = _TYPED_BULLET.sub(r"\1- ", _BOLD.sub(r"**\2**", text))
    text = _DASHED_LINES.sub(lambda found: re.sub(f"(?m){_DASH}", "- ", found[0]), text)
    text = _unboxed(_SPAN.sub(r"\1", _ATTRIBUTES.sub(r"\1", text)))
    # An empty line would end an HTML block half-way through its table or list.
    lines = _WHOLE.sub(lambda found: "\n" + re.sub(r"\n\s*", " ", found[0].strip()), text).split("\n")
    for token in reversed(_BLOCKS.parse("\n".join(lines))):
        if token.type == "html_block" and token.map:
            start, end = token.map
            margin = re.sub(r"[^>]", " ", lines[start].partition("<")[0])
            converted = _HTML.convert(token.content)
            own = [f"{margin}{line}" for line in converted.strip("\n").split("\n")]
            lines[start:end] = [lines[start].partition("<")[0] + own[0][len(margin) :], *own[1:], margin]
    return "\n".join(lines)


def _unboxed(text: str) -> str:
    """A box of advice becomes a note. Any other box, or one that holds a move, only lays out its text."""
    boxes: list[tuple[str, list[str]]] = [("", [])]
    for line in text.split("\n"):
        if len(boxes) <= _DEEPEST and (opened := _BOX.fullmatch(line)):
            boxes.append((opened[1], []))
        elif line.strip() == "}}" and len(boxes) > 1:
            kind, inner = boxes.pop()
            if _BESIDE_THE_RULES.search(kind) and not any("**When" in each for each in inner):
                boxes[-1][1].extend(("", '!!! note ""', *(f"    {each}" for each in inner), ""))
            else:
                boxes[-1][1].extend(("", dedent("\n".join(inner)), ""))
        else:
            boxes[-1][1].append(line)
    return "\n".join(line for _, lines in boxes for line in lines)
