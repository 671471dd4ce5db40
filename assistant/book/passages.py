"""A power's paragraphs, cut where a trigger ends and where a tier begins."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from assistant.book.markdown import Block
from assistant.book.terms import sentences
from assistant.english import capital
from assistant.values import Tier

_RANGES: dict[tuple[Tier, ...], str] = {
    ("advanced",): r"12 ?\+|12 or (?:more|higher|better)",
    ("full",): r"10 ?\+|10 or (?:more|higher|better)|10 ?(?:[-–—]|to) ?11|(?:full|strong) (?:hit|success)",
    ("partial",): r"7 ?(?:[-–—]+|to) ?9|(?:partial|weak|mixed) (?:hit|success)",
    ("miss",): r"6 ?[-–—](?!\d)|6 or (?:less|lower|under|below)|[012] ?[-–—] ?6|miss|fail(?:ure)?",
    ("partial", "full", "advanced"): r"7 ?\+|7 or (?:more|higher|better)|hit|success",
}
RANGE = "|".join(_RANGES.values())
_TIER = re.compile(
    rf"(?i)(?:(?:and |but )?(?:on|with(?= an? \d)|if you roll(?= an? \d)) (?:an? |any )?"
    rf"(?:roll of |result of |total of )?|(?=\d.{{0,10}}?[:,]))({RANGE})(?!\w)"
    r"(?: \([^)]*\))?(?: ?[,:.—–-])? ?"
)
_ON = rf"on(?= (?:an? (?:{RANGE})(?!\w)|(?=\d)(?:{RANGE})))"
_TIER_WITHIN = re.compile(
    rf"(?i)(?:(?:[;:]|(?<!\d) ?[—–]|\.\.\.|…) ?(?:and |but )?|[.!]? ?[✴✸★•*]\W? ?){_ON}"
)
# After a comma, a tier begins only in a sentence that has ordered the roll or given another tier.
_TIER_AFTER_A_COMMA = re.compile(rf"(?i)(?:,|,? and|,? but|,? while) (?:then,? )?{_ON}")
_ROLLS = re.compile(r"(?i)\broll ?(?:\+|with|plus)")
_EITHER_WAY = re.compile(r"(?i)(?:either way|in either case|in both cases)[,:]? ")
_MC = re.compile(r"\b(?:GM|MC|Keeper|Storyteller)\b")
ALSO = re.compile(r"(?i)(?:you )?(?:also|then|and|in addition),? (?:you )?(?:also )?(?:choose|pick)\b")
WHOM = re.compile(
    r"(?i)(?:for|against|vs\.?|if (?:they're|they are)) (?:an? |other )?(N?PC)s?(?: \w+)?[:,.]"
    r"|for (?:an?|another) [a-z]+(?: [a-z]+)?:$"
)
_TRIGGER = re.compile(r"(?i)(?:(?:once|twice) (?:per|a|each) \w+,? )?when(?:ever)?\b")
_ORDER = re.compile(
    r"(?i), (?=(?:you (?:may |must |can )?)?(?:make|roll|gain|take|choose|spend|mark|say|tell|describe)\b)"
)
_COMMA = re.compile(r", (?![^(]*\))")


class Passage(NamedTuple):
    text: str
    tiers: tuple[Tier, ...] = ()
    opening: str = ""  # the "When you ..." or "On a 10+" before its text
    items: tuple[Block, ...] = ()
    lead: str = ""
    aside: bool = False
    more: bool = False  # of the tier before it, with a list of its own

    @property
    def trigger(self) -> str:
        return "" if self.tiers else self.opening

    @property
    def rules(self) -> list[str]:
        """Its sentences, unless it is a tier or a note."""
        return [] if self.aside or self.tiers else sentences(self.text)

    @property
    def listed(self) -> str:
        return Block(self.text, items=self.items).whole


def tiers_of(words: str) -> tuple[Tier, ...]:
    return next(tiers for tiers, pattern in _RANGES.items() if re.fullmatch(pattern, words, re.IGNORECASE))


def passages(blocks: Sequence[Block]) -> list[Passage]:
    """A plain paragraph between two tiers goes on with the first."""
    found, joined, given = (
        _with_their_lists(list(_passages(blocks))),
        list[Passage](),
        set[tuple[Tier, ...]](),
    )
    for passage, following in zip(found, (*found[1:], Passage("")), strict=False):
        before = joined[-1] if joined else Passage("")
        given.add(passage.tiers)
        goes_on = following.tiers and following.tiers not in given
        plain = not (passage.opening or passage.lead or passage.aside or before.items)
        if before.tiers and plain and (goes_on or not before.text):
            joined[-1] = before._replace(text=f"{before.text} {passage.text}".strip(), items=passage.items)
        else:
            joined.append(passage)
    return joined


def _with_their_lists(found: list[Passage]) -> list[Passage]:
    """A tier's list may stand under a label. It may have two: one for the MC, or after "also choose"."""
    joined: list[Passage] = []
    while found:
        passage, *found = found
        labelled = list(takewhile(lambda each: is_label(each.text) and each.items and not each.tiers, found))
        if passage.tiers and passage.text.endswith(":") and not passage.items and labelled:
            mcs, own = ([e for e in labelled if bool(_MC.search(e.text)) == whose] for whose in (True, False))
            both = re.fullmatch(rf"(.+?),? and (the {_MC.pattern} (?:choose|pick)s .+)", passage.text)
            if len(labelled) == 1:
                told = labelled[0].text if labelled[0].text.endswith(("...", "…")) else ""
                passage = passage._replace(text=f"{passage.text} {told}".strip(), items=labelled[0].items)
                found = found[1:]
            elif both and len(mcs) == len(own) == 1:
                joined.append(passage._replace(text=f"{both[1]}:", items=own[0].items))
                passage = passage._replace(text=capital(both[2]), items=mcs[0].items, more=True)
                found = found[2:]
        elif joined and joined[-1].tiers and not passage.tiers and passage.items and ALSO.match(passage.text):
            passage = passage._replace(tiers=joined[-1].tiers, opening=joined[-1].opening, more=True)
        joined.append(passage)
    return joined


def is_label(text: str) -> bool:
    """Whether it only heads a list, and orders nothing."""
    return 0 < len(text.split()) <= 6 and not re.search(r"(?i)\b(choose|pick|ask|spend|hold|when)s?\b", text)


def _passages(blocks: Sequence[Block]) -> Iterator[Passage]:
    """Tiers may be paragraphs, sentences of one paragraph, items of a list or rows of a table."""
    before: list[Passage] = []
    for block in (each for whole in blocks for each in _tiers_apart(whole)):
        if block.aside:
            yield Passage(block.whole, aside=True)
        elif block.items and _lists_stats(block):
            ways = "; ".join(item.text.strip(".… ") for item in block.items)
            order = re.sub(r"(?i)(?<=roll)\. (if you do it)", r", \1", block.text.rstrip(".…: "))
            yield from _passages([block._replace(text=f"{order}: {ways}.", items=())])
        elif block.items and (_TIER.match(block.items[0].text) or _lists_a_roll(block)):
            yield from _passages([block._replace(items=()), *block.items])
        else:
            trigger, text = _triggered(block)
            found = [Passage("", opening=trigger, lead=block.lead)]
            for sentence in _parted(text):
                if tier := _TIER.match(sentence):
                    found.append(Passage(sentence[tier.end() :], tiers_of(tier[1]), tier[0].strip(" ,:")))
                elif (both := _EITHER_WAY.match(sentence)) and _follows_both_hits([*before, *found]):
                    found.append(Passage(capital(sentence[both.end() :]), tiers_of("hit"), "Either way"))
                elif WHOM.fullmatch(sentence):
                    found.append(Passage(sentence, lead=sentence.rstrip(":,.")))
                else:
                    found[-1] = found[-1]._replace(text=f"{found[-1].text} {sentence}".strip())
            found[-1] = found[-1]._replace(items=block.items)
            yield from (before := [each for each in found if each.text or each.opening or each.items])


def _parted(text: str) -> Iterator[str]:
    """Sentences, with each tier that begins within one as another."""
    text = re.sub(r"(?i)\badvanced: (?=(?:on an? )?12)", "", text)
    text = re.sub(rf"\b(N?PCs?): (?=\d)(?={RANGE})", r"\1: on a ", text)
    for sentence in sentences(_TIER_WITHIN.sub(". On", text).removeprefix(". ")):
        sentence = re.sub(rf"(?i)^then,? {_ON}", "On", sentence)
        cut = _TIER_AFTER_A_COMMA.search(sentence)
        if cut and (_TIER.match(sentence) or _ROLLS.search(sentence[: cut.start()])):
            yield from sentences(_TIER_AFTER_A_COMMA.sub(". On", sentence))
        elif _TIER.match(sentence) and (found := re.match(r"(.+); (either way, .+)", sentence)):
            yield from (f"{found[1]}.", found[2])
        else:
            yield sentence


def _follows_both_hits(found: Sequence[Passage]) -> bool:
    return {each.tiers for each in found[-3:] if each.tiers} == {("full",), ("partial",)}


def _tiers_apart(block: Block) -> Iterator[Block]:
    """One list may hold a move's stats or options and its tiers too. What follows a tier is its own list."""
    tiered = [bool(_TIER.match(item.text) or _EITHER_WAY.match(item.text)) for item in block.items]
    if all(tiered) or not any(tiered):
        yield block
        return
    parts = [block._replace(items=())]
    for item, is_tier in zip(block.items, tiered, strict=True):
        parts += [item] if is_tier else [(last := parts.pop())._replace(items=(*last.items, item))]
    yield from parts


def _lists_stats(block: Block) -> bool:
    """As "roll...", followed by "+Might to force it" and "+Wits to pick it"."""
    rolls = re.search(r"(?i)\broll\b(?! ?\+ ?[a-z])", block.text)
    adds = (re.search(r"(?<!roll )(?<!roll)\+ ?[A-Za-z]|^[+-]\d", each.text) for each in block.items)
    return bool(rolls) and all(adds) and not any(map(_TIER.match, _parted(block.text)))


def _lists_a_roll(block: Block) -> bool:
    rolls = any(re.search(r"(?i)\broll \+[a-z]", item.text) for item in block.items)
    return rolls and not any(map(_TIER.match, sentences(block.text))) and "Hold" not in block.text


def _triggered(block: Block) -> tuple[str, str]:
    """The "When you ..." that a paragraph starts with, and the rest of it."""
    if not _TRIGGER.match(block.text):
        return "", block.text
    if len(block.lead.split()) > 2 and re.match(r"[,:.]", block.text[len(block.lead.rstrip(",:.")) :]):
        return block.lead.rstrip(",:."), block.after_lead
    first, start = sentences(block.text)[0], len(block.lead)
    if not start and block.bold and 0 < (at := first.find(block.bold[0])) < 20:
        start = at + len(block.bold[0].rstrip(",:."))
    first = first[: tier.start()] if (tier := _TIER_WITHIN.search(first, start)) else first
    cut = _ORDER.search(first, start) or _COMMA.search(first, start)
    return (block.text[: cut.start()], block.text[cut.end() :]) if cut else ("", block.text)
