"""A module's HTML and results, as the paragraphs that a book would have."""

import re
from collections.abc import Iterator, Mapping, Sequence

from markdownify import markdownify

from assistant.book import markdown
from assistant.book.foundry.records import Record, table, text
from assistant.book.markdown import Block, ended
from assistant.book.passages import ALSO, RANGE, WHOM, is_label, passages, tiers_of
from assistant.english import capital
from assistant.understanding import fold
from assistant.values import Tier

MAX_HTML = 200_000  # characters in one field
_LINK = re.compile(r"@\w+\[([^\[\]]*)\](?:\{([^{}]*)\})?")
_INLINE_ROLL = re.compile(r"\[\[(?:/\w+ )?([^\[\]#]*)[^\[\]]*\]\](?:\{([^{}]*)\})?")
_HEADING_IN_AN_ITEM = re.compile(r"(?:<br ?/?>){2}(<(strong|b)>[^<>]*</\2>)</li>(?=\s*<li)")
_KEYS: dict[Tier, str] = {
    "advanced": "crit|advanc|exception|overwhelm|twelve",
    "partial": "partial|weak|mixed",
    "miss": "fail|miss",
    "full": "success|strong|full|hit",
}
_OPENINGS: dict[Tier, str] = {"full": "10+", "partial": "7-9", "advanced": "12+", "miss": "6-"}
_ON = r"(?P<advanced>advanced:? (?=on|12))?(?:on (?:an? )?)?"
_LABEL = re.compile(
    rf"(?i){_ON}(?P<digits>(?=\d))?(?P<range>{RANGE})(?!\w)(?: ?[,:.—–-] ?|(?(digits) |(?!)))"
)


def as_markdown(html: str, names: Mapping[str, str]) -> str:
    """`names` has each record's by its id, for a link with no words of its own."""
    html = _LINK.sub(lambda link: link[2] or names.get(link[1].rpartition(".")[2], ""), html[:MAX_HTML])
    html = _INLINE_ROLL.sub(lambda roll: roll[2] or roll[1], html.replace("&nbsp;", " ").replace("\xa0", " "))
    html = re.sub(r"(?:<span[^<>]*underline[^<>]*>)+\s{2,}(?:</span>)+", "___", html)  # a blank to fill
    html = re.sub(r"(?i)<h\d\b[^<>]*>", "<p><b>", re.sub(r"(?i)</h\d>", "</b></p>", html))
    # Markdown sees no end to bold words that close with a stop and touch the next word.
    html = re.sub(r"(?<=[:,.+-])((?:</(?:b|strong|em|i)>)+)(?=\w)", r"\1 ", html)
    html = _HEADING_IN_AN_ITEM.sub(r"</li></ul><p>\1</p><ul>", html)
    try:
        return str(markdownify(html, bullets="-", strip=["a", "img", "hr"], escape_misc=True)).strip()
    except RecursionError:
        return ""


def blocks_of(html: str, names: Mapping[str, str]) -> list[Block]:
    return [_tidied(block) for block in markdown.outline(as_markdown(html, names)).flattened()]


def _tidied(block: Block) -> Block:
    """An editor sets a list in by putting it in an empty item."""
    items = (
        inner
        for item in map(_tidied, block.items)
        for inner in ((item._replace(text=item.text.lstrip(".… ")),) if item.text else item.items)
    )
    return block._replace(text=re.sub(r"(?<!\S)\*\*|\*\*(?!\S)", "", block.text), items=tuple(items))


def move_blocks(move: Record, names: Mapping[str, str]) -> list[Block]:
    """Its description, then each result that the description does not give, then its choices."""
    described = blocks_of(text(move, "description"), names)
    found = passages(described)
    given, printed = {each.tiers for each in found}, fold(" ".join(block.whole for block in described))
    cases: dict[str, list[Block]] = {"": []}
    others: list[Block] = []
    results = [(_tier(key, result), key, result) for key, result in table(move, "moveResults").items()]
    for tier, key, result in sorted(results, key=lambda each: [*_OPENINGS, None].index(each[0])):
        blocks = blocks_of(text(result), names)
        if tier is None:
            told = " ".join(block.whole for block in blocks)
            others += [Block(f"{text(result, 'label') or key}: {told}", aside=True)] if told else []
        elif (tier,) not in given:
            for case, own in _by_case(blocks):
                if not any(tier in each for each in given) or fold(own[0].whole) not in printed:
                    cases.setdefault(case, []).extend(_as_tiers(tier, own))
    tiers = [b for case, own in cases.items() for b in [Block(f"{case}:", case)] * bool(case) + own]
    choices = blocks_of(text(move, "choices"), names)
    lists = {block.items for block in (*described, *tiers)}
    return [*described, *tiers, *(e for e in choices if not (e.items and e.items in lists)), *others]


def _tier(key: str, result: Record) -> Tier | None:
    """By the range in its label or key, or else by their words. Another range is no tier of ours."""
    for said in (text(result, "label"), text(result, "range"), key):
        if found := re.search(rf"(?<![\d-])(?=\d)(?:{RANGE})(?!\d)", said):
            return tiers[0] if len(tiers := tiers_of(found[0])) == 1 else None
        if re.search(r"\d", said):
            return None
    names = (key, text(result, "label"))
    return next(
        (tier for each in names for tier, words in _KEYS.items() if re.search(words, each.lower())), None
    )


def _by_case(blocks: Sequence[Block]) -> Iterator[tuple[str, list[Block]]]:
    """A result may be given for NPCs, and then again for players' characters."""
    case, own = "", list[Block]()
    for block in blocks:
        if (whom := WHOM.match(block.text)) and whom[0].endswith(":"):
            yield from [(case, own)] if own else []
            case, own = whom[0].rstrip(":"), []
            block = block._replace(text=block.text[whom.end() :].strip(), lead="")
        own += [block] if block.text or block.items else []
    yield from [(case, own)] if own else []


def _as_tiers(tier: Tier, blocks: Sequence[Block]) -> Iterator[Block]:
    """A module has three fields, so its 10+ may hold the 12+ too, and its 7-9 what any hit gives."""
    parts: dict[str, list[Block]] = {}
    opening = usual = f"On a {_OPENINGS[tier]}"
    for block in blocks:
        label = _LABEL.match(block.text)
        tiers = tiers_of(label["range"]) if label else ()
        if label and (tier in tiers or tiers == ("advanced",)):
            other = tier not in tiers or (tier == "partial" and label["range"] == "7+" and len(blocks) == 1)
            opening = f"{label['advanced'] or ''}On a {label['range']}" if other else usual
            block = block._replace(text=capital(block.text[label.end() :]), lead="")
        parts.setdefault(opening, []).append(block)
    for opening, own in parts.items():
        yield from _as_one(tier, opening, own)


def _as_one(tier: Tier, opening: str, blocks: Sequence[Block]) -> list[Block]:
    """All its paragraphs as one, since a later one would be taken for another rule."""
    lists = [block for block in blocks if block.items]
    labelled = len(lists) == 2 and all(is_label(block.text) for block in lists)
    apart = lists if labelled else [block for block in lists[1:] if ALSO.match(block.text)]
    blocks = [block for block in blocks if block not in apart] or [Block("")]
    listed = lists[0] if len(lists) - len(apart) == 1 else None
    texts = [block.text if block is listed else block.whole for block in blocks]
    # A result may be put together from the book's "on a hit" and "on a 10+".
    told = " ".join(ended(each) for each in texts if each)
    own = re.compile(rf"(?i)(?:^|(?<=[.!?] ))on an? ({RANGE})(?!\w),? (\w)")
    told = own.sub(lambda found: found[2].upper() if tier in tiers_of(found[1]) else found[0], told)
    return [Block(f"{opening}, {told}", items=listed.items if listed else ()), *apart]
