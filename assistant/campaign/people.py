"""The sheets and links in a file, joined to a game."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from assistant import files
from assistant.campaign.spreadsheet import Column
from assistant.errors import AssistantError
from assistant.pack import Pack
from assistant.rules import profiles, roster
from assistant.rules.game import MAX_LINKS, MAX_SHEETS, Game, Link, renamed
from assistant.rules.sheet import Sheet
from assistant.understanding import expand, fold, sounds_alike
from assistant.values import MAX_NAME, Kind, key_of

MAX_DOUBTS = 20

Sheets = Mapping[str, Any]  # each under where it was found


def columns(pack: Pack) -> dict[str, Column]:
    """Each heading of a spreadsheet, and its place on a sheet."""
    found = {key: Column((key,), "words") for key in ("sounds_like", "pronouns", "player")}
    found |= dict.fromkeys(("aliases", "alias", "nickname", "nicknames"), Column(("aliases",), "list"))
    for place, (what, key) in profiles.places(pack).items():
        if what == "tag":
            if (tag := pack.tags[key]).lasts:
                continue
            column = Column(place, "words" if tag.holds in ("one", "flag") else "list")
            headings = [key, tag.name, *[f"{key} moves"] * (tag.holds == "moves")]
        elif what == "score":
            column, phrases = Column(place), pack.rows[key].phrases.get(key, ())
            headings = [key, pack.title(key), *(each for phrase in phrases for each in expand(phrase))]
        else:
            column, track = Column(place), pack.tracks[key]
            headings = [key, track.name, *(each for phrase in track.phrases for each in expand(phrase))]
            if group := track.group:
                one = group.removesuffix("s")
                headings += [f"{key} {one}", f"{one} {key}", *[group] * (key not in pack.rows)]
        if what != "score" and not {key, place[0]} & set(pack.columns):
            column = replace(column, takes=partial(_could_be, pack, key))
        for heading in (*headings, " ".join(place)):
            found.setdefault(key_of(heading), column)
    return found


def _could_be(pack: Pack, key: str, value: Any) -> bool:
    """Whether a cell could be that tag's or that track's, on some sheet."""
    if (tag := pack.tags.get(key)) is None:
        most = pack.tracks[key].most
        return isinstance(value, int) and not (most.isdecimal() and value > int(most))
    items = value if isinstance(value, list) else [value]
    if tag.holds == "moves":
        return any(key_of(item) in pack.moves for item in items)
    return not tag.values or any(profiles.value_among(tag.values, item) for item in items)


def keys(pack: Pack) -> set[str]:
    """The keys of a file that hold people."""
    return {
        "characters",
        "npcs",
        *(each.key for each in pack.links.values()),
        *(["group", pack.group.key] if pack.group else []),
    }


def listed(document: Mapping[str, Any], key: str, source: object, what: str) -> Sheets:
    if not isinstance(given := document.get(key, []), list):
        raise AssistantError(f"{source}: {key}: should be a list. In TOML, start each item with [[{key}]].")
    return {f"{source}, {what} {number}": each for number, each in enumerate(given, 1)}


def joined(pack: Pack, game: Game, document: Mapping[str, Any], source: object) -> tuple[Game, list[str]]:
    """With all the people in a file, and their names."""
    game, names = with_sheets(pack, game, listed(document, "characters", source, "character"), "character")
    game, npcs = with_sheets(pack, game, listed(document, "npcs", source, "NPC"), "npc")
    if pack.group and (key := pack.group.key):
        game = roster.with_group(pack, game)
        given = _cleaned(document.get("group", {}), f"{source}: group") | _cleaned(
            document.get(key, {}), f"{source}: {key}"
        )
        (old,) = game.of_kind("group")
        game = game.with_sheet(
            profiles.read(pack, given | {"name": old.name, "id": old.id}, f"{source}: {key}", "group", old)
        )
    for kind, terms in pack.links.items():
        had = game.links
        for where, given in listed(document, terms.key, source, terms.name).items():
            game = _with_link(pack, game, kind, _cleaned(given, where), where, had)
    return game, [*names, *npcs]


def with_sheets(pack: Pack, game: Game, sheets: Sheets, kind: Kind) -> tuple[Game, list[str]]:
    """A file changes what it gives, and leaves the rest of a sheet as play has made it."""
    if len(sheets) > MAX_SHEETS[kind]:
        where = next(iter(sheets)).rpartition(",")[0]
        raise AssistantError(
            f"{where} is over the limit of {MAX_SHEETS[kind]} characters. Is it the right file?"
        )
    game = roster.with_own_characters(game) if sheets and kind == "character" else game
    known = {fold(sheet.name): sheet for sheet in game.sheets}
    names: dict[str, str] = {}
    for where, given in sheets.items():
        given = _cleaned(given, where)
        name = str(given.get("name", ""))
        key = fold(name[: 2 * MAX_NAME])
        where += f" ({name[:MAX_NAME]})" if key else ""
        if key in names or ((old := known.get(key)) and old.kind != kind):
            raise AssistantError(f"{where} has the same name as an earlier character. Rename or remove one.")
        sheet = profiles.read(
            pack, {"hidden": True} | given if kind == "npc" and not old else given, where, kind, old
        )
        if old:
            game = renamed(game, old.name, sheet.name).with_sheet(sheet.but(id=old.id))
        else:
            game = roster.added(
                game, sheet.but(id=0) if any(s.id == sheet.id for s in game.sheets) else sheet
            )
        names[key] = sheet.name
    changed = set(names.values())
    return game.but(veiled=tuple(each for each in game.veiled if each.name not in changed)), list(
        names.values()
    )


def _with_link(
    pack: Pack, game: Game, kind: str, given: dict[str, Any], where: str, had: tuple[Link, ...]
) -> Game:
    """Someone whom the game does not know joins it as an NPC. A link that it `had` is not made twice."""
    ends = {}
    for slot, end in zip(("character", "target"), pack.links[kind].ends, strict=True):
        named = files.validated(
            Sheet, {"name": given.pop(end, None), "kind": "npc", "hidden": True}, f"{where}: {end}"
        )
        found = next(
            (
                s
                for s in game.sheets
                if fold(named.name) in (fold(s.name), *[fold(pack.party)] * (s.kind == "group"))
            ),
            None,
        )
        game, ends[slot] = game if found else roster.joined(game, named), (found or named).name
    link = files.validated(Link, given | ends | {"kind": kind, "reason": given.get("reason") or None}, where)
    if link.character == link.target:
        raise AssistantError(f"{where} has {link.character} at both ends. Mend one of them.")
    if len(game.links) >= MAX_LINKS:
        raise AssistantError(f"{where} is over the limit of {MAX_LINKS}. Is it the right file?")
    return game if link in had else game.but(links=(*game.links, link))


def in_lower_case(given: dict[str, Any], where: object) -> dict[str, Any]:
    return files.once_each(((key.strip().lower(), item) for key, item in given.items()), where)


def _cleaned(given: Any, where: str) -> dict[str, Any]:
    """Keys in any letter case, and null as "not given"."""
    if not isinstance(given, dict):
        raise AssistantError(f"{where}: should be a table of keys and values, not {str(given)[:60]}.")
    return {
        key: _cleaned(item, where) if isinstance(item, dict) else item
        for key, item in in_lower_case(given, where).items()
        if item is not None
    }


def doubts(pack: Pack, game: Game, names: list[str]) -> list[str]:
    """What is allowed on the sheets just imported, but is probably a slip or will be misheard."""
    found = []
    called = {c.name: {fold(word): word for word in (c.name, *c.aliases)} for c in game.sheets}
    for place, sheet in enumerate(game.sheets):
        found += [
            f'{sheet.name} has {key} "{move}", which is no move here. '
            + files.suggestion(move, list(pack.moves)[:40])
            for key, tag in pack.tags.items()
            if sheet.name in names and tag.holds == "moves"
            for move in sheet.tagged(key)
            if move not in pack.moves
        ]
        for other in game.sheets[:place]:
            if sheet.name not in names and other.name not in names:
                continue
            if shared := called[sheet.name].keys() & called[other.name].keys():
                both = called[sheet.name][min(shared)]
                found.append(f'{other.name} and {sheet.name} both answer to "{both}". Change or remove one.')
            elif sounds_alike(sheet.name, other.name):
                found.append(f"{sheet.name} sounds like {other.name}. An alias would help tell them apart.")
        if len(found) >= MAX_DOUBTS:
            break
    return found[:MAX_DOUBTS]
