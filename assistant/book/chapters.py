"""A chapter: which of its sections are powers, and what each is called."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from assistant.book import powers, tiers
from assistant.book.markdown import Block, Section
from assistant.book.passages import passages
from assistant.book.terms import COUNT, Data, Terms, any_of, given, number
from assistant.english import listing
from assistant.understanding import fold
from assistant.values import MAX_NAME, key_of

_SHORT_LINE = 60
_LEVEL_WORDS = rf"(?i:\b(?:level|rank|tier):? ({COUNT}))"
_LEVEL = re.compile(_LEVEL_WORDS)
_REMARK = re.compile(r"(?<=.) ?(?:[(\[]([^()\[\]]*)[)\]]|[:—–-] ((?i:passive|level \d)))\s*$")
_REQUIRES = re.compile(r"(?i)\(?(?:requires|prerequisites?|requirements?):? ([^)]*)")


@dataclass
class Chapter:
    """What was read, as a document of the pack."""

    title: str
    taken: Collection[str]  # the keys that the pack and the other books use
    moves: dict[str, Data] = field(default_factory=dict)
    playbooks: dict[str, Data] = field(default_factory=dict)
    passives: dict[str, Data] = field(default_factory=dict)
    tables: dict[str, Data] = field(default_factory=dict)
    foes: dict[str, Data] = field(default_factory=dict)
    loose: dict[str, list[str]] = field(default_factory=dict)  # phrases for each move that any story may hold
    left: dict[str, list[str]] = field(default_factory=dict)  # by key
    notes: list[str] = field(default_factory=list)

    @property
    def document(self) -> Data:
        parts = {"tables": self.tables, "playbooks": self.playbooks, "moves": self.moves, "foes": self.foes}
        return {key: part for key, part in (parts | {"passives": self.passives}).items() if part}

    def free_name(self, name: str, *qualifiers: str) -> str | None:
        """The name, or one like it that nothing else has."""
        for wanted in (name, *(f"{each} {name}" for each in (*qualifiers, self.title) if each)):
            key = key_of(wanted)
            if (
                fold(wanted)
                and len(wanted) <= MAX_NAME
                and key not in (*self.taken, *self.moves, *self.playbooks, *self.passives)
            ):
                if wanted != name:
                    self.notes.append(f'The name "{name}" is taken, so this one is called "{wanted}".')
                return wanted
        cause = f"is over {MAX_NAME} characters" if len(name) > MAX_NAME else "is taken, or cannot be said"
        self.notes.append(f'"{name[:MAX_NAME]}" is left out: its name {cause}. Rename it.')
        return None

    def add(self, name: str, power: powers.Power, facts: Data, remark: str = "") -> str | None:
        if (free := self.free_name(name, remark)) is not None:
            halves = [fold(half) for half in free.split("/")] if "/" in free else []
            phrases = [f"(use|uses|activate|activates) {half}" for half in halves if half]
            phrases += _as_a_verb(free) if power.move.get("trigger") and not power.move.get("passive") else []
            self.moves[key_of(free)] = given(
                name=free, learnt=True, facts=facts, phrases=phrases
            ) | tiers.with_points(power.move)
            self.left[key_of(free)] = power.left
        return free

    def add_passive(self, name: str, power: powers.Power, *kinds: str) -> str | None:
        if (free := self.free_name(name)) is not None:
            self.passives[key_of(free)] = given(name=free, kinds=list(kinds)) | power.move
            self.left[key_of(free)] = power.left
        return free


def _as_a_verb(name: str) -> list[str]:
    """A name such as "Hypnotize" or "Read the Room", unless it is a word that any story may hold."""
    first, *rest = fold(name).split()
    verb = re.search(r"i[sz]e$|ify$|^com", first) if not rest else rest[0] in ("the", "a", "your")
    return (
        [
            " ".join(
                (f"({first}|{re.sub(r'y$', 'ie', first) if first[-2:-1] not in 'aeou' else first}s)", *rest)
            )
        ]
        if verb
        else []
    )


class _Found(NamedTuple):
    name: str
    remarks: str  # in brackets after its name
    level: int | None
    blocks: list[Block]


def split_title(title: str) -> tuple[str, str]:
    """A name, and what follows it in brackets."""
    remarks = []
    while found := _REMARK.search(title):
        title = title[: found.start()]
        remarks.append(found[1] or found[2] or "")
    return title.strip(" :"), ", ".join(reversed(remarks))


def read_powers(terms: Terms, chapter: Chapter, section: Section) -> None:
    book, found = terms.book, list(_found(terms, section, None))
    perks = [each for each in found if re.search(rf"(?i)\b{any_of(book.free)}", each.remarks)]
    family = re.sub(rf"(?i)[ :(—–-]*\b{any_of(book.branches)}\)?$", "", section.title)[:MAX_NAME]
    names: dict[str, str] = {}
    terms.families += [family] * any(each.level or each in perks for each in found if fold(family))
    for each in found:
        ranked = each.level or each in perks
        if not ranked and (
            each.name.casefold() in terms.moves or re.fullmatch(f"(?i){terms.check}", each.name)
        ):
            chapter.notes.append(f'"{each.name}" is left out: the game already has that move.')
            continue
        called_on = powers.is_called_on(terms, each.blocks)
        passive = "passive" in each.remarks.lower() or (each in perks and not called_on)
        facts = {"level": each.level, book.family: ranked and fold(family) and family}
        power = powers.power(terms, each.blocks, passive)
        twins = sum(other.name == each.name for other in found) > 1
        if name := chapter.add(each.name, power, given(**facts), each.remarks * twins):
            names[each.name] = name
    for each in found:
        if each.name in names and (needed := _required(each, names)):
            chapter.moves[key_of(names[each.name])].setdefault("facts", {})["requires"] = needed
    if book.perks and fold(family) and (free := [names[each.name] for each in perks if each.name in names]):
        chapter.tables.setdefault(book.perks, {})[family] = free
    if stray := list(_stray(section, found)):
        chapter.notes.append(f"Tiers that belong to no power are not read, under {listing(stray)}.")
    if found and (general := list(_general(terms, chapter, section, family))):
        chapter.notes.append(f"The chapter's general rules are not read: {listing(general)}.")


def _opening_rules(section: Section) -> list[Block]:
    """The paragraphs with a name in bold that come before a chapter's powers."""
    under_the_title = (block for part in section.parts[:1] if part.depth == 1 for block in part.blocks)
    return [block for block in (*section.blocks, *under_the_title) if block.lead.endswith(":")]


def _general(terms: Terms, chapter: Chapter, section: Section, family: str) -> Iterator[str]:
    """Offer each rule for the whole family on its rolls, and give the names of those that change none."""
    for block in _opening_rules(section):
        rule = powers.as_standing(terms, [Block(block.after_lead)])
        changes = [
            each | {"only": [key_of(family)]} for each in rule.move.get("changes", ()) if "when" in each
        ]
        if changes and family in terms.families and key_of(block.lead) not in chapter.taken:
            chapter.add_passive(
                block.lead.rstrip(":"), rule._replace(move=rule.move | {"changes": changes}), "everyone"
            )
        else:
            yield block.lead.rstrip(":")


def _stray(section: Section, found: list[_Found]) -> Iterator[str]:
    """The headings of tiers that no power has taken."""
    taken = {id(block) for each in found for block in each.blocks}
    taken |= {id(block) for block in _opening_rules(section)}
    for part in section.walk():
        if any(each.tiers for each in passages([block for block in part.blocks if id(block) not in taken])):
            yield f'"{part.title[:MAX_NAME]}"'


def _required(found: _Found, names: dict[str, str]) -> list[str]:
    """The powers of the same chapter that must all come first."""
    lines = (
        _REQUIRES.match(text) for text in (*found.remarks.split(", "), *(b.text for b in found.blocks[:3]))
    )
    wanted = next((line[1] for line in lines if line), "")
    if re.search(r"\bor\b", re.sub(any_of(names), "", wanted)):
        return []
    return [names[name] for name in re.findall(rf"\b{any_of(names)}", wanted) if name != found.name]


def _found(terms: Terms, section: Section, level: int | None) -> Iterator[_Found]:
    marked = rf"(?i)((?:\w+ )?(?:passive|{any_of(terms.book.free)}))(?::| [—–-]) (.+)"
    for part in section.parts:
        if kind := re.match(marked, part.title):  # "Perk: Cold Hands" is "Cold Hands (Perk)".
            part = replace(part, title=f"{kind[2]} ({kind[1]})")
        name, remarks = split_title(part.title)
        lines = (_LEVEL.match(block.text) for block in part.blocks[:3] if len(block.text) < _SHORT_LINE)
        stated = _LEVEL.search(part.title) or next(filter(None, lines), None)
        its = number(stated[1]) if stated else level
        if _is_power(terms, part, its) and not (its is None and _is_a_subheading(terms, section, part)):
            own, apart = _own_blocks(terms, part)
            yield _Found(re.sub(rf"^{_LEVEL_WORDS} ?[:—–-] ", "", name), remarks, its, own)
            yield from _found(terms, Section("", parts=apart), its)
        else:
            yield from _found(terms, part, its)


def _is_a_subheading(terms: Terms, topic: Section, part: Section) -> bool:
    """One part of a topic that is told in prose, which has neither a roll nor a cost of its own."""
    prose = sum(not powers.is_a_move(terms, each.blocks) for each in topic.parts)
    opening = " ".join(block.text for block in part.blocks[:1])
    plain = not (
        part.emphasised or split_title(part.title)[1] or re.search(rf"(?i)\broll\b|{terms.check}", opening)
    )
    tiers = any(each.tiers for each in passages(part.blocks))
    return bool(topic.depth > 1 and topic.blocks and 2 * prose > len(topic.parts) and plain and not tiers)


def _is_power(terms: Terms, section: Section, level: int | None) -> bool:
    (name, remarks), inner = split_title(section.title), list(section.walk())[1:]
    if not section.flattened() or any(_LEVEL.match(each.title) for each in inner):
        return False
    if _LEVEL.search(name) or (inner and _LEVEL.search(remarks)):
        return not _LEVEL.fullmatch(name) and powers.is_a_move(terms, section.blocks)
    if re.search(rf"(?i)\b(passive|{any_of(terms.book.free)})", remarks):
        return True
    if level is None and not section.emphasised:
        return powers.is_a_move(terms, section.blocks)
    heads_others = any(each.emphasised for each in inner) and not section.emphasised
    return powers.is_called_on(terms, section.blocks) or (level is not None and not heads_others)


def _own_blocks(terms: Terms, section: Section) -> tuple[list[Block], list[Section]]:
    """A part with a trigger of its own is another power, unless it is the only one that this has."""
    called = [part for part in section.parts if any(b.lead.startswith("When") for b in part.blocks)]
    apart = called if len(called) > 1 or powers.is_called_on(terms, section.blocks) else []
    kept = [part for part in section.parts if all(part is not each for each in apart)]
    own = Section("", blocks=section.blocks, parts=kept)
    return own.flattened(), apart
