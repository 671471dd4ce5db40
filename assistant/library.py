"""The game in force: a pack with a campaign's books and a table's house rules over it, and its grammar."""

import hashlib
import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial, reduce
from pathlib import Path
from typing import Any

from assistant import files
from assistant.errors import AssistantError
from assistant.first_release import house_rules
from assistant.pack import Pack, checking, common, folders, phrases, words
from assistant.pack.rulebook import BOOKS, HOUSE, PACK, Rulebook
from assistant.pack.salvage import Salvage
from assistant.pack.switches import Rules
from assistant.rules import profiles
from assistant.rules.actions import RULES
from assistant.rules.command import Command
from assistant.rules.scope import Scope
from assistant.rules.sheet import Sheet
from assistant.shipped import shipped
from assistant.understanding import Grammar, Phrasebook, Term
from assistant.understanding.grammar import parse_yaml, read_yaml
from assistant.values import key_of

_LAST = "shorthand.yaml"  # Of two templates that fit alike, the earlier wins.
_DERIVED = "the pack's names"
_UNSAID = ("links", "house_phrase")  # intents that no common template has

Sources = tuple[folders.Source, ...]


@dataclass(frozen=True, eq=False)
class Library:
    pack: Pack
    grammar: Grammar
    documents: Sequence[folders.Document] = ()

    def line(self, mistake: files.Mistake) -> str:
        return _line(self.documents, mistake)


class Mistakes(AssistantError):
    """All that is wrong with a pack. Its message is the first of them."""

    def __init__(self, lines: Sequence[str]) -> None:
        super().__init__(lines[0])
        self.lines = lines


def load_library(pack: str, rules: Rules, thorough: bool = False, encoding: str | None = None) -> Library:
    """The game of a pack and rulings that no campaign holds."""
    rulebook = Rulebook(pack=pack)
    rulebook = rulebook if pack in folders.shipped_packs() else with_pack(rulebook, pack, encoding)
    return library_of(with_rules(rulebook, rules, encoding), thorough)


def with_pack(rulebook: Rulebook, pack: str, encoding: str | None) -> Rulebook:
    """With a copy of the user's own pack, as it is in its folder now."""
    folder, texts, lines = folders.folder_of(pack), {}, []
    for path in folders.pack_files(folder):
        try:
            texts[path.name] = folders.source(path, encoding)[1]
        except AssistantError as error:
            lines.append(str(error))
    if lines:
        raise Mistakes(lines)
    return rulebook.read_from(folder, PACK, texts)


def with_rules(rulebook: Rulebook, rules: Rules, encoding: str | None) -> Rulebook:
    """With the rulings and house rules that `rules` names. The rest stay as they are."""
    named = rules.model_dump(mode="json", exclude_unset=True, exclude={"house"})
    if "house" in rules.model_fields_set:
        house = {"": folders.source(rules.house, encoding)[1]} if rules.house else {}
        rulebook = rulebook.read_from(rules.house, HOUSE, house)
    return rulebook.but(rulings=rulebook.rulings | named)


def pack_sources(rulebook: Rulebook, ending: str) -> Sources:
    """Some files of its pack, whether that ships or is the user's own."""
    if rulebook.pack in folders.shipped_packs():
        return folders.shipped_sources(rulebook.pack, ending)
    folder = Path(rulebook.origins.get(PACK, PACK))
    return tuple((folder / name, text) for name, text in rulebook.under(PACK, ending).items())


def library_of(rulebook: Rulebook, thorough: bool = False) -> Library:
    """It is the same object for as long as the rules are. What we ship is checked only if `thorough`."""
    books = tuple((Path(BOOKS, name), text) for name, text in rulebook.under(BOOKS, ".toml").items())
    house = tuple((Path(rulebook.origins.get(HOUSE, HOUSE)), text) for text in rulebook.under(HOUSE).values())
    data, said = pack_sources(rulebook, ".toml") + books, pack_sources(rulebook, ".yaml")
    return _switched(data, house, said, json.dumps(rulebook.rulings, sort_keys=True), thorough)


@lru_cache(maxsize=8)
def _switched(data: Sources, house: Sources, said: Sources, rulings: str, thorough: bool) -> Library:
    library = _loaded(data, house, said, thorough)
    switched = Rules.model_validate_json(rulings).switched(library.pack.switches, "the config", strict=False)
    given = switched.model_dump(mode="json", exclude={"house"})
    edition = _digest([library.pack.edition, given | {"dice": None}])
    return Library(library.pack.but(rules=given, edition=edition), library.grammar, library.documents)


@lru_cache(maxsize=4)
def _loaded(data: Sources, house: Sources, said: Sources, thorough: bool) -> Library:
    """Each stage goes on past its mistakes, for as long as what it finds can be trusted."""

    def doubted(*sources: folders.Source) -> bool:
        return thorough or not all(folders.is_shipped(path) for path, _ in sources)

    whole, parts, documents, lines = _merged(data, house)
    salvage = Salvage(whole | {"edition": _digest(whole)})
    found = [each for each in salvage.mistakes if not (lines and "is missing" in each[1])]
    found += [((key,), "unknown key. Remove it.") for key in ("rules", "edition") if key in whole]
    pack = None if lines or not salvage.pack else common.with_traits(salvage.pack)
    if pack and doubted(*data, *house):
        found += salvage.also([*checking.mistakes(pack, Command.model_fields), *words.mistakes(pack)])
    own, unread = _phrases(said, doubted(*said))
    lines += [*(_line(documents, each) for each in found), *unread]
    if pack and not lines:
        every = _with_common(pack, parts, own)
        library = Library(pack, _grammar(pack, own, every), documents)
        lines += _meaningless(pack, own, every) if doubted(*said) else ()
        lines += map(library.line, _unplayable(library)) if not lines and doubted(*data, *house) else ()
    elif pack and not unread:
        every = _with_common(pack, parts, own)
        lines += _lines(phrases.unusable_templates(own, every))
        lines += () if salvage.mistakes else _meaningless(pack, own, every)
    if lines:
        raise Mistakes(sorted(dict.fromkeys(lines), key=lambda line: "unknown key" not in line))
    return library


def _merged(
    data: Sources, house: Sources
) -> tuple[dict[str, Any], phrases.Documents, list[folders.Document], list[str]]:
    """All the rules as one table, the common phrases for them, each file's rules, and any file's fault."""
    documents, lines = [], []
    for source in data:
        try:
            documents.append(folders.document(source))
        except AssistantError as error:
            lines.append(str(error))
    whole: dict[str, Any] = reduce(folders.merged, (_keyed(each) for _, each in documents), {})
    houses = [] if lines else list(map(folders.document, house))
    whole, parts = common.completed(whole, reduce(folders.merged, (_keyed(e) for _, e in houses), {}))
    for path, given in houses:
        whole, changes = house_rules.upgraded(_keyed(given), whole, path)
        documents.append((path, changes))
        whole = folders.merged(whole, changes)
    return whole, parts, documents, lines


def _keyed(document: dict[str, Any]) -> dict[str, Any]:
    """A move may be written under its name."""
    moves = document.get("moves")
    return (
        document | {"moves": {key_of(k): move for k, move in moves.items()}}
        if isinstance(moves, dict)
        else document
    )


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, default=str).encode()).hexdigest()[:16]


def _line(documents: Sequence[folders.Document], mistake: files.Mistake) -> str:
    """It names the last file that gives the most of the key."""
    place, reason = mistake

    def depth(document: folders.Document) -> int:
        part: Any = _keyed(document[1]) if place[:1] == ("moves",) else document[1]
        for reached, key in enumerate(place):
            if not isinstance(part, dict) or key not in part:
                return reached
            part = part[key]
        return len(place)

    deepest = max(reversed(documents), key=depth)
    return f"{files.located((deepest if depth(deepest) else documents[0])[0], place)}: {reason}"


def _lines(found: Iterable[tuple[str, files.Mistake]]) -> list[str]:
    return [f"{files.located(source, place)}: {reason}" for source, (place, reason) in found]


def _phrases(sources: Sources, doubted: bool) -> tuple[dict[str, Any], list[str]]:
    """A pack's own phrase files, and their mistakes of shape."""
    if not doubted:
        return {str(path): parse_yaml(text, path) for path, text in sources}, []
    own: dict[str, Any] = {}
    lines: list[str] = []
    for path, text in sources:
        try:
            document = phrases.read(path, text)
        except AssistantError as error:
            lines.append(str(error))
            continue
        lines += (misshapen := _lines((str(path), each) for each in phrases.misshapen(document)))
        own |= {} if misshapen else {str(path): document}
    return own, lines + _lines(phrases.unusable_lists(own))


def _with_common(pack: Pack, parts: phrases.Documents, own: phrases.Documents) -> dict[str, Any]:
    shared = {str(path): read_yaml(path) for path in sorted(shipped("grammars").glob("*.yaml"))}
    last = str(shipped("grammars") / _LAST)
    return {
        **{k: each for k, each in shared.items() if k != last},
        **parts,
        **own,
        last: shared[last],
        _DERIVED: words.derived(pack, any("harm" in each.get("lists", ()) for each in own.values())),
    }


def _grammar(pack: Pack, own: phrases.Documents, every: phrases.Documents) -> Grammar:
    try:
        grammar = Grammar(every)
    except AssistantError as error:
        lines = _lines(phrases.unusable_templates(own, every)) or [str(error)]
        raise Mistakes([*lines, *_meaningless(pack, own, every)]) from None
    for template in grammar.templates:
        if template.metadata.get("expects") == ["<scores>"]:
            template.metadata["expects"] = (
                [row.slot for row in pack.scores.values()] if pack.side_rows else []
            )
    return grammar


def _meaningless(pack: Pack, own: phrases.Documents, every: phrases.Documents) -> list[str]:
    shared = {source: each for source, each in every.items() if source not in (*own, _DERIVED)}
    intents = {
        *RULES,
        *pack.commands,
        *_UNSAID,
        *(name for each in shared.values() for name in each.get("intents", ())),
    }
    slots = {*Command.model_fields, *pack.details, *phrases.slots_of(shared), "yeses"}
    return _lines(phrases.meaningless(own, every, intents, partial(_fault, pack, slots)))


def _fault(pack: Pack, slots: Collection[str], slot: str, value: Any) -> str | None:
    """What is wrong with a slot that a phrase fills, or with its value."""
    if slot not in slots:
        cure = files.suggestion(slot, slots)
        cure = cure if cure.startswith("Did") else "Add it under [details]."
        return f'nothing knows the slot "{slot}". {cure}'
    if not isinstance(value, str | int | None):
        return f"the {slot} should be a word or a number, not {str(value)[:60]}."
    known: dict[str, Collection[str]] = {
        "move": (*pack.moves, *pack.commands),
        "track": (*pack.tracks, *pack.groups, *pack.losses, "hold"),
        "stat": pack.stats.names,
        "score": pack.rows,
    }
    if value is not None and slot in known and value not in known[slot]:
        return f'"{value}" is not a {slot}. {files.suggestion(value, list(known[slot])[:200])}'
    return None


def _unplayable(library: Library) -> Iterator[files.Mistake]:
    """What shows only with the grammar and the engine at hand."""
    pack = library.pack
    book = Phrasebook(library.grammar, {"character": [Term("Ada", ("Ada",))]}) if pack.phrases else None
    for saying, meaning in pack.phrases.items():
        intent = book.read(meaning.replace(words.NAME, "Ada")).intent if book else None
        if intent is None or intent.name == "house_phrase":
            yield ("phrases", saying), f'"{meaning}" is not a command. Reword it.'
    for key, track in pack.tracks.items():
        for scope in (Scope(pack, Sheet(name="Ada", kind=kind)) for kind in track.on):
            least, most = scope.bounds(key)
            if not least <= (start := scope.level(key)) <= most:
                yield ("tracks", key), f'it starts at {start}, but runs from {least} to {most}. Mend "start".'
    for at, given in enumerate(pack.characters):
        try:
            profiles.read(pack, given, "this character")
        except AssistantError as error:
            yield ("characters", at), str(error).removeprefix("this character: ")
