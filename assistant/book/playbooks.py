"""A playbook: its archetypes, what it starts with, its traits and its XP triggers."""

import re
from collections.abc import Iterator

from assistant.book import powers
from assistant.book.chapters import Chapter, split_title
from assistant.book.lists import MAX_OPTIONS
from assistant.book.markdown import Block, Section
from assistant.book.terms import COUNT, Data, Terms, any_of, number, wording
from assistant.pack.schema import Heading
from assistant.understanding import fold
from assistant.values import MAX_NAME, MAX_TEXT, key_of

_NAME = re.compile(r"[^\W\d_a-z][\w'-]{0,18}(?: [\w'-]{1,19}){0,2}")
_NAMES = re.compile(r" ?\| ?|,? (?:or|and) |, ")


def _headed(terms: Terms, section: Section) -> Iterator[tuple[Heading, str, Section]]:
    """Each section that the pack knows, with the name that follows its heading."""
    for part in list(section.walk())[1:]:
        for words, heading in terms.book.headings.items():
            if found := re.fullmatch(rf"(?i)(?:[\w-]+ )?{re.escape(words)}(?: ?[:—–-] ?(.+))?", part.title):
                yield heading, found[1] or "", part
                break


def is_playbook(terms: Terms, section: Section) -> bool:
    kinds = [heading.gives for heading, _, _ in _headed(terms, section)]
    return "archetypes" in kinds or ("trait" in kinds and len(kinds) > 1)


def read_playbook(terms: Terms, chapter: Chapter, section: Section) -> None:
    title = re.sub(r"(?i)^the | playbook$", "", split_title(section.title)[0])
    if (name := chapter.free_name(title)) is None:
        return
    book: Data = {"name": name, "effects": []}
    chapter.playbooks[key_of(name)], chapter.left[key_of(name)] = book, []
    book["effects"] += [{"tag": tag, "text": wording(name)} for tag in filter(None, [terms.book.playbook])]
    read = set()
    for heading, called, part in _headed(terms, section):
        read |= {id(each) for each in part.walk()}
        if heading.gives == "archetypes":
            book["archetypes"] = dict(_archetypes(terms, part, chapter.left[key_of(name)]))
        elif heading.gives == "families":
            _families(terms, heading, part, book, chapter.left[key_of(name)])
        elif heading.gives == "triggers":
            book["effects"] += _triggers(terms, heading, part, chapter.left[key_of(name)])
        elif heading.gives == "trait":
            blocks = part.flattened()
            power = powers.as_standing(terms, blocks) if heading.changes else powers.as_text(blocks)
            trait = chapter.add(called or f"{name} {part.title}", power, {})
            book["effects"] += [{"tag": heading.tag, "text": key_of(trait)}] if trait else []
        else:
            book["effects"] += _abilities(terms, chapter, heading.tag, _named(part))
    others = [
        e for e in list(section.walk())[1:] if id(e) not in read and powers.is_called_on(terms, e.blocks)
    ]
    for part in others:
        chapter.add(split_title(part.title)[0], powers.power(terms, part.blocks), {})


def _archetypes(terms: Terms, section: Section, left: list[str]) -> Iterator[tuple[str, Data]]:
    blocks = [item for block in section.blocks for item in (block._replace(items=()), *block.items)]
    blocks += [Block(part.title, part.title, tuple(part.blocks)) for part in section.parts]
    for block in blocks:
        name = (block.lead or block.text).partition(":")[0].strip(" .")
        given = re.findall(rf"(?i)\b({any_of(terms.stats)}):? ([+\-–]?\d)\b", block.whole)
        scores = {terms.key(stat): number(score) for stat, score in given}
        if len(given) == len(scores) == len(terms.pack.stats.names) and fold(name) and len(name) <= MAX_NAME:
            yield key_of(name), {"name": re.sub(r"^The ", "", name), "scores": scores}
        elif terms.rule.search(block.whole):
            left.append(block.whole)


def _families(terms: Terms, heading: Heading, section: Section, book: Data, left: list[str]) -> None:
    """Such as "Choose 2 to start: A | B | C". Anything else is read out as the character is made."""
    first, *others = section.flattened() or [Block("")]
    order, _, listed = first.text.partition(":")
    names = [item.lead.rstrip(":") or item.text for item in first.items] or _NAMES.split(listed.strip(" ."))
    count = re.fullmatch(rf"(?i)(?:choose|pick) ({COUNT})(?: [a-z]+){{0,5}}", order.strip(" ."))
    choosing = count and number(count[1]) <= len(names) <= MAX_OPTIONS and all(map(_NAME.fullmatch, names))
    if not choosing:
        others.insert(0, first)
        names = [] if re.search(r"(?i)\b(any|except|no|not|cannot)\b|n't", first.text) else list(first.links)
    names = list(filter(_NAME.fullmatch, names))
    book["facts"] = {terms.book.family: names}
    book["effects"] += [{"tag": heading.tag, "text": name} for name in names if heading.tag]
    if choosing and count and terms.book.unlock:
        title = section.title[:MAX_NAME]
        unlocking = ({"then": terms.book.unlock, "each": repr(name)} for name in names)
        book["effects"].append({"choose": title, "pick": number(count[1])})
        book["lists"] = {
            title: [{"label": n, "text": n, "effects": [e]} for n, e in zip(names, unlocking, strict=True)]
        }
    if text := " ".join(block.whole for block in others):
        book["effects"].append({"say": wording(f"{section.title}: {text}")})
        left.append(text)


def _triggers(terms: Terms, heading: Heading, section: Section, left: list[str]) -> Iterator[Data]:
    for block in section.flattened():
        if re.search(r"(?i)\bonce\b", block.text) and re.findall(r"\d+", block.text) == ["1"]:
            yield from ({"tag": heading.tag, "text": wording(item.text[:MAX_TEXT])} for item in block.items)
        else:
            left.append(block.whole)


def _named(section: Section) -> Iterator[tuple[str, list[Block]]]:
    """Abilities, each under a heading or after its name in bold."""
    found: list[tuple[str, list[Block]]] = []
    for outer in section.blocks:
        unpacked = not found and not outer.lead and outer.items
        for block in outer.items if unpacked else (outer,):
            name, colon, _ = block.text.partition(":")
            labelled = (
                colon and block.lead and split_title(name)[0] == split_title(block.lead.partition(":")[0])[0]
            )
            if labelled and not re.match(r"(?i)on an? |when |if |\d", name):
                text = block.text.removeprefix(f"{name}:").strip()
                found.append((name, [Block(text, block.lead.partition(":")[2].strip(), block.items)]))
            elif found:
                found[-1][1].append(block)
    yield from found
    yield from ((part.title, part.flattened()) for part in section.parts)


def _abilities(
    terms: Terms, chapter: Chapter, tag: str | None, named: Iterator[tuple[str, list[Block]]]
) -> Iterator[Data]:
    for title, blocks in named:
        power = powers.power(terms, blocks, passive=True)
        if name := chapter.add(split_title(title)[0], power, {}):
            yield {"tag": terms.pack.features, "text": wording(name)}
            yield from [{"tag": tag, "text": key_of(name)}] if tag else []
