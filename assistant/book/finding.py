"""Finding the moves and playbooks of a whole game in its text, where a move may have no heading."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from assistant.book.calling import trigger_of
from assistant.book.chapters import split_title
from assistant.book.contents import Contents, Entry, Profile
from assistant.book.markdown import Block, Section
from assistant.book.passages import WHOM, passages
from assistant.english import titled

_OF_MOVES = re.compile(r"(?i)\b(moves|advances|actions)\b")
_EVERYONES = re.compile(
    r"(?i)\b(basic|core|common|general|special|peripheral|optional) (\w+ )?(moves|actions)"
)
_THE_MCS = re.compile(r"(?i)\b(GM|MC|keeper|master of ceremonies|threat|monster|NPC)('s)? (\w+ )?moves")
_PLAYBOOKS = re.compile(r"(?i)(the |character )?(playbooks|classes|archetypes|skins)")
_PLAYBOOK = re.compile(r"(?i)the (?!.*\b(moves?|rules|game|basics|MC|GM)\b)\S+( \S+){0,2}|.+ playbook")
_OPENS = re.compile(r"(?i)(once \w+ \w+,? )?(when(ever)?|if you|at the (start|beginning|end))\b")
_LONGEST_NAME = 7  # words


def contents_of(whole: Section, text: str) -> Contents:
    contents = Contents(whole.title, text)
    _search(contents, whole, "", ())
    return contents


def _search(contents: Contents, section: Section, playbook: str, over: tuple[str, ...]) -> None:
    """`over` has the headings that a section stands under."""
    name = titled(split_title(section.title)[0])
    if _THE_MCS.search(name):
        return
    playbook = "" if _EVERYONES.search(name) else playbook
    if over and not playbook and _is_playbook(contents, section, over):
        playbook = re.sub(r"(?i)^the | playbook$", "", name)
        contents.playbooks.append(_profile(playbook, section))
    among_moves = any(map(_OF_MOVES.search, (*over[1:], name)))
    heads_several = _OF_MOVES.search(name) or not over or (playbook and name.endswith(playbook))
    # A roll's tiers and lists may each have a small heading.
    whole = not heads_several and section.parts and _is_one_move(section)
    blocks = section.flattened() if whole else section.blocks
    starting = any(re.search(r"(?i)\b(starting|core|you start)\b", each) for each in (*over[1:], name))
    advice = any(re.search(r"\b(GM|MC|Keeper)\b", each) for each in (*over[1:], name))
    found = _entries("" if heads_several else name, blocks, among_moves, bool(playbook))
    for entry in (each for each in found if not advice or _rolls(each.blocks)):
        contents.entries.append(replace(entry, playbook=playbook, learnt=bool(playbook), starting=starting))
    for part in () if whole else section.parts:
        _search(contents, part, playbook, (*over, name))


def _is_playbook(contents: Contents, section: Section, over: tuple[str, ...]) -> bool:
    inner = [part.title for part in section.walk()][1:]
    named = _PLAYBOOK.fullmatch(split_title(section.title)[0]) or _PLAYBOOKS.fullmatch(over[-1])
    has_moves = any(map(_OF_MOVES.search, inner)) or any(_rolls(part.blocks) for part in section.parts)
    several = sum(map(bool, map(_name_of, _unpacked(section.blocks)))) > 1
    # A game may be called "The" something too.
    own_moves = re.compile(rf"(?i)(starting|playbook|{re.escape(section.title.split(' ')[-1])}) moves")
    alone = section.title == contents.title and not any(map(own_moves.search, inner))
    is_the_game = alone or any(map(_EVERYONES.search, inner))
    return bool(named and (has_moves or several)) and not is_the_game


def _profile(name: str, section: Section) -> Profile:
    lines = [line for part in section.walk() for line in (part.title, *(b.whole for b in part.blocks))]
    found = [
        each for line in lines if (each := re.fullmatch(r"(?i)(?:max )?(?:HP|hit points):? (\d+)\.?", line))
    ]
    rows = [row for line in lines if len(row := re.findall(r"\b([A-Za-z]+):? ?([+=-]\d|0)\b", line)) > 2]
    scores = {stat: int(score.lstrip("=")) for stat, score in rows[0]} if len(rows) == 1 else {}
    once = len(rows) == 1 and len(scores) == len(rows[0])  # A line may give several sets to choose among.
    return Profile(name, scores=scores if once else {}, hit_points=int(found[0][1]) if found else 0)


def _rolls(blocks: Sequence[Block]) -> bool:
    found = passages(blocks)
    orders = any(re.search(r"(?i)\broll\b", each.text) for each in found if not each.tiers)
    return orders and any(each.tiers for each in found)


def _is_one_move(section: Section) -> bool:
    inner = [block for part in section.parts for block in part.flattened()]
    opened = any(_OPENS.match(block.text) for block in section.blocks[:2])
    others = any(_OPENS.match(block.text) or re.search(r"(?i)\broll ?\+", block.text) for block in inner)
    only_lists = not any(
        block.text for part in section.parts for each in part.walk() for block in each.blocks
    )
    return (
        opened and not others and (only_lists or not _rolls(section.blocks)) and _rolls(section.flattened())
    )


def _name_of(block: Block) -> str:
    """The name that runs in to a paragraph, in bold or in capitals."""
    capitals = re.match(r"[A-Z][A-Z' ]{3,}(?=[:.] | When)", block.text)
    lead = re.split(r"(?<=[:.]) ", block.lead)[0] or (capitals[0] if capitals else "")
    rest, name = block.text[len(lead) :].lstrip(" :.—–-"), lead.strip(" :.—–-")
    marked = block.text[len(name) :].lstrip()[:1] in ":.—–-" or _OPENS.match(rest)
    other = _OPENS.match(name) or WHOM.match(f"{name}:") or passages([block])[0].tiers or name[:1].isdecimal()
    return name if name and marked and not other and len(name.split()) <= _LONGEST_NAME else ""


def _unpacked(blocks: Sequence[Block]) -> Iterator[Block]:
    """A list whose items are moves, as paragraphs."""
    for block in blocks:
        moves = [
            each for each in block.items if _rolls([each]) and (_name_of(each) or _OPENS.match(each.text))
        ]
        yield from (block._replace(items=()), *block.items) if moves else (block,)


def _runs(blocks: Sequence[Block], any_name: bool) -> Iterator[tuple[str, list[Block]]]:
    """Paragraphs, cut before each that begins with a name or a trigger."""
    name, run = "", list[Block]()
    for block in (each for each in _unpacked(blocks) if each.text or each.items):
        called = _name_of(block)
        rest = block.text[len(called) :].lstrip(" :.—–-") if called else block.text
        alone = not rest and not block.items  # With a list, it is that list's label.
        named = called and (alone or (rest and any_name) or re.match(rf"{_OPENS.pattern}|.*\broll ?\+", rest))
        opens = _OPENS.match(block.text) and (block.bold or block.text.startswith("When you"))
        if run and (named or opens) and (named or any(each.text for each in run)):
            yield name, run
            name, run = "", []
        if named:
            bold = tuple(each for each in block.bold if called not in each) or block.bold
            name, block = titled(called), block._replace(text=rest[:1].upper() + rest[1:], lead="", bold=bold)
        run.append(block)
    yield from [(name, run)] if run else []


def _entries(heading: str, blocks: Sequence[Block], among_moves: bool, in_playbook: bool) -> list[Entry]:
    runs = list(_runs(blocks, any_name=in_playbook and among_moves and not heading))
    if sum(_rolls(run) for _, run in runs) > 2:
        heading = ""
    found: list[Entry] = []
    for name, run in runs:
        run = [block for block in run if block.text or block.items]
        bold = bool(run and _OPENS.match(run[0].text) and run[0].bold)
        last = found[-1] if found else None
        # More about the move in hand, unless both have a roll or each has its own bold trigger.
        apart = (_rolls(run) and last and _rolls(last.blocks)) or (
            not heading and (name or bold or _rolls(run))
        )
        if last and not apart:
            last.blocks += [Block(f"{name}:", name), *run] if name else run
        elif heading and not last:
            found.append(Entry(heading, [Block(f"{name}:", name), *run] if name else run))
        elif run and (name or trigger_of(run)):
            found.append(Entry(name, run, unnamed=not name))
    return [
        replace(each, trigger=trigger_of(each.blocks))
        for each in found
        if _rolls(each.blocks) or _is_a_move(each, among_moves, in_playbook)
    ]


def _is_a_move(entry: Entry, among_moves: bool, in_playbook: bool) -> bool:
    """For text with no roll."""
    opens = [block for block in entry.blocks[:2] if _OPENS.match(block.text)]
    bold = any(block.bold and block.text.startswith(("When you", "Whenever you")) for block in opens)
    return bold or (among_moves and bool(opens or in_playbook) and not entry.unnamed)
