"""A Foundry module's sources, as the contents of a game. Its moves become a book's passages."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from html import unescape
from pathlib import Path

from assistant.book import calling
from assistant.book.chapters import split_title
from assistant.book.contents import AMOUNT, ASK, FLAT, Contents, Entry, Profile
from assistant.book.foundry import records
from assistant.book.foundry.passages import as_markdown, blocks_of, move_blocks
from assistant.book.foundry.records import Record, at, listed, rules, table, text, whole_number
from assistant.book.markdown import Block
from assistant.book.terms import AMOUNTS
from assistant.english import listing, plural, titled
from assistant.errors import AssistantError
from assistant.files import plain
from assistant.understanding import fold
from assistant.values import MAX_NAME, key_of, tidy

_PLAYBOOKS = ("playbook", "class")
_LEARNT = re.compile(r"playbook|class|starting|advanc|adult|custom|expert")
_NO_STAT = {"ask": ASK, "prompt": AMOUNT, "askmod": AMOUNT, "none": FLAT, "flat": FLAT}
_SHEET_SWITCHES = ("ask", "askmod", "prompt", "formula")


def is_module(path: Path) -> bool:
    """Whether it is, or holds, Foundry's data in any form."""
    if not path.is_dir():
        return path.suffix.lower() in (*records.ENDINGS, ".ldb")
    return any(map(records.is_of_a_game, records.files_in(path)))


def contents_of(source: Path, encoding: str | None = None) -> Contents:
    if source.name in ("module.json", "system.json") and source.is_file():  # It stands for its folder.
        source = source.parent
    paths, notes = records.files_in(source) if source.is_dir() else [source], list[str]()
    found = records.read(source, paths, encoding, notes)
    named = [each for each in found if _name(each) and rules(each)]
    if not any(_kind(each) in ("move", "spell", "npc", *_PLAYBOOKS) for each in named):
        if any(map(records.is_database, paths)):
            raise records.in_binary(source)
        cause = f"{source} holds no Foundry moves, playbooks or monsters: name the module's whole folder."
        raise AssistantError(notes[0].removeprefix("Left out: ") if notes else cause)
    if unnamed := sum(_kind(each) == "move" and not _name(each) for each in found):
        notes.append(f"Left out: {plural(unnamed, 'move')} with no name.")
    pages = [page for each in found for page in listed(each, "pages") if isinstance(page, dict)]
    names = {text(each, "_id"): _name(each) for each in (*found, *pages)}
    playbooks = [each for each in named if _kind(each) in _PLAYBOOKS]
    moves = [each for each in named if _kind(each) in ("move", "spell")]
    for move in moves:
        if (bonus := text(rules(move), "rollMod")).strip(" +0") and not whole_number(rules(move), "rollMod"):
            notes.append(f'Left out: "{plain(bonus)[:MAX_NAME]}", which {_name(move)} adds to its roll.')
    stats = _stats(named, moves)
    titles = (text(each, "title") for each in found if "packs" in each)
    title = re.sub(r"(?i) ?(\(.*\)|for pbta|unofficial)", "", next(titles, "")).strip(" :-")
    contents = Contents(
        title=plain(title or titled(re.sub(r"[-_]", " ", source.resolve().stem)))[:MAX_NAME].strip(),
        text="",
        entries=[_entry(move, playbooks, stats, names) for move in moves],
        playbooks=[_playbook(each, stats, names) for each in playbooks],
        foes=[_foe(each, names) for each in named if _kind(each) == "npc"],
        stats=list(stats.values()),
        dice=records.dice_of(paths) or _usual_dice(moves),
        notes=notes,
    )
    known = {key_of(each.name) for each in contents.playbooks}
    owners = dict.fromkeys(each.playbook for each in contents.entries if key_of(each.playbook) not in known)
    contents.playbooks += [Profile(name) for name in owners if name]
    others = [each for each in named if _kind(each) not in ("move", "spell", "npc", *_PLAYBOOKS)]
    contents.text = "\n\n".join(_sections(contents, others, [*pages, *found], names))
    if kinds := Counter(map(_kind, others)):
        counted = listing(
            f'{plural(number, "record")} of type "{kind[:MAX_NAME]}"' for kind, number in kinds.items()
        )
        contents.notes.append(f"Kept only as text to look up: {counted}.")
    return contents


def _name(record: Record) -> str:
    return tidy(plain(unescape(re.sub(r"</?[a-z][^<>]*>|\*\*", "", text(record, "name")))))


def _kind(record: Record) -> str:
    return fold(text(record, "type").strip(" .").rpartition(".")[2])


def _without_the(name: str) -> str:
    return titled(re.sub(r"(?i)^the[ -]", "", tidy(plain(name))).replace("-", " " if name.islower() else "-"))


def _stats(named: Sequence[Record], moves: Sequence[Record]) -> dict[str, str]:
    """Each stat's printed name, by the module's key for it."""
    found: dict[str, str] = {}
    for key, stat in (pair for each in named for pair in table(rules(each), "stats").items()):
        if key.lower() not in _SHEET_SWITCHES and re.fullmatch(r"[^\W\d_][\w ]{0,30}", text(stat, "label")):
            found.setdefault(key.lower(), text(stat, "label"))
    printed: dict[str, Counter[str]] = {}
    for move in map(rules, moves):
        key = _roll_type(move)
        if re.fullmatch(r"[^\W\d_][\w -]{0,30}", key) and key not in (*_NO_STAT, "formula", *AMOUNTS):
            words = re.sub(r"<[^<>]*>|&nbsp;", "", text(move, "description"))
            after = re.findall(r"\b[Rr]oll ?(?:2d6 ?)?(?:\+ ?|with (?=[A-Z]))([^\W\d_]+)", words)
            printed.setdefault(key, Counter()).update(set(after))
    # A key may be short for the printed name, or a code for it. One that goes with many names is no stat.
    for key, names in printed.items():
        alike = [name for name, _ in names.most_common() if name.lower()[:3] == key[:3]]
        if alike or len({name.lower() for name in names}) < 2:
            found.setdefault(key, next(iter((*alike, *names)), key))
    return {key: titled(name) for key, name in found.items()}


def _roll_type(move: Record) -> str:
    kind = text(move, "rollType").lower()
    return text(move, "stat").lower() or "ask" if kind in ("stat", "stats") else kind


def _usual_dice(moves: Sequence[Record]) -> str:
    """A module with other dice may give them in each move."""
    rolled = [each for each in map(rules, moves) if any(map(text, table(each, "moveResults").values()))]
    dice = Counter((re.findall(r"\d*d\d+", text(each, "rollFormula")) or [""])[0] for each in rolled)
    return dice.most_common(1)[0][0] if dice else ""


def _adds(move: Record, stats: Mapping[str, str]) -> str:
    kind, formula = _roll_type(move), text(move, "rollFormula").lower().replace(" ", "")
    if kind not in ("formula", ""):
        return stats.get(kind) or _NO_STAT.get(kind) or (kind if kind in AMOUNTS else ASK)
    if stat := re.fullmatch(r"2d6\+@(?:stats\.)?(\w+)(?:\.value|\.mod)?", formula):
        return stats.get(stat[1], AMOUNT)
    return FLAT if formula == "2d6" else AMOUNT if formula.startswith("2d6") else ""


def _entry(
    record: Record, playbooks: Sequence[Record], stats: Mapping[str, str], names: Mapping[str, str]
) -> Entry:
    move, name = rules(record), _name(record)
    offers = [
        (_name(playbook), offered, choice)
        for playbook in playbooks
        for offered in listed(rules(playbook), "choiceSets")
        for choice in listed(offered, "choices")
        if text(record, "_id") and text(choice, "uuid").endswith(text(record, "_id"))
    ]
    kind, spell = text(move, "moveType").lower(), _kind(record) == "spell"
    offers = [] if kind == "basic" else offers
    owner = text(move, "playbook") or text(move, "class")
    if not re.search(r"[^\W\d]", owner):
        beside = [_name(each) for each in playbooks if each[records.FOLDER] == record[records.FOLDER]]
        owner = offers[0][0] if offers else beside[0] if owner and len(beside) == 1 else ""
    # A move may be tied to its playbook only by the folder that it is filed in.
    filed = key_of(_without_the(re.sub(r"(?i) moves$", "", names.get(text(record, "folder"), ""))))
    owner = owner or next((_name(e) for e in playbooks if key_of(_without_the(_name(e))) == filed != ""), "")
    owner = next((_name(each) for each in playbooks if text(rules(each), "slug") == owner != ""), owner)
    core = any(at(c, "granted") or re.search(r"(?i)core|starting", text(o, "title")) for _, o, c in offers)
    blocks = move_blocks(move, names)
    return Entry(
        name=titled(split_title(re.sub(r"^[A-Z ]+: (?=.*[a-z])", "", name))[0].strip(" ?")),
        blocks=blocks or [Block(name)],
        playbook=_without_the(owner),
        learnt=bool(owner or spell or _LEARNT.search(kind)),
        starting=(not whole_number(move, "spellLevel") if spell else kind == "starting" or core)
        and not text(move, "moveGroup"),
        spell=spell,
        level=whole_number(move, "spellLevel") or whole_number(move, "requiresLevel"),
        adds="" if spell else _adds(move, stats),
        bonus=whole_number(move, "rollMod"),
        trigger=calling.trigger_of(blocks),
    )


def _plain(html: str, names: Mapping[str, str]) -> str:
    return " ".join(block.whole for block in blocks_of(html, names))


def _playbook(record: Record, stats: Mapping[str, str], names: Mapping[str, str]) -> Profile:
    playbook = rules(record)
    scores = {
        stats[k.lower()]: whole_number(e) for k, e in table(playbook, "stats").items() if k.lower() in stats
    }
    # A class's hit points are added to a score that the module does not give.
    base = whole_number(playbook, "hp")
    advice = f"Max HP is {base} plus the Constitution score: set it." if base else ""
    return Profile(
        name=_without_the(_name(record)),
        text=" ".join(block.whole for block in blocks_of(text(playbook, "description"), names)[:2]),
        scores=scores if any(scores.values()) else {},
        damage=text(playbook, "damage"),
        advice=advice or _plain(text(playbook, "statsDetail"), names).strip("(). "),
    )


def _foe(record: Record, names: Mapping[str, str]) -> Profile:
    foe = rules(record)
    own = {
        key.lower(): each
        for part in ("attributes", "attrTop", "attrLeft")
        for key, each in table(foe, part).items()
    }
    told = [text(foe, "details", "biography"), text(foe, "description"), text(foe, "tagsString")]
    told += (
        f"<p>{text(rules(e), 'description') or _name(e)}</p>"
        for e in listed(record, "items")
        if isinstance(e, dict)
    )
    sizes = (whole_number(own, key, "max") for key in ("hp", "harm", "health", "wounds"))
    piercing = text(own, "damage", "piercing")
    counted = re.fullmatch(r"\D*?(\d)\D*", piercing)
    return Profile(
        name=_name(record),
        text=" ".join(filter(None, (_plain(each, names) for each in told))),
        hit_points=next(filter(None, sizes), 0),
        armour=next(filter(None, (whole_number(own, key) for key in ("ac", "armor", "armour"))), 0),
        damage=tidy(plain(text(own, "damage"))),
        piercing=int(counted[1]) if counted else 10 * ("ignor" in piercing.lower()),
    )


def _sections(
    contents: Contents, others: Sequence[Record], pages: Sequence[Record], names: Mapping[str, str]
) -> Iterator[str]:
    """The module's words, to be looked up."""
    for page in pages:
        if words := as_markdown(text(page, "text", "content") or text(page, "content"), names):
            yield f"## {_name(page)}\n\n{words}"
    for record in others:
        if words := as_markdown(text(rules(record), "description"), names):
            yield f"## {_name(record)}\n\n{words}"
    for entry in contents.entries:
        yield "\n\n".join((f"## {entry.name}", *(block.whole for block in entry.blocks)))
    yield from (f"## {each.name}\n\n{each.text}" for each in contents.playbooks if each.text)
