"""Characters and whole campaigns in and out. An import applies whole or not at all, and can be undone."""

import json
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from assistant import files
from assistant.campaign.entry import Entry
from assistant.campaign.exports import Export, Logged
from assistant.campaign.journal import Campaign
from assistant.campaign.spreadsheet import read_rows
from assistant.errors import AssistantError
from assistant.rules.game import MAX_CHARACTERS, Game
from assistant.rules.sheet import MAX_NAME, Character, Value
from assistant.understanding import fold, sounds_alike

FORMAT = 1
MAX_DOUBTS = 20
MAX_EXPORT_BYTES = 512 * files.MEGABYTE


def _as_text(value: Any) -> Any:
    """The same, with no terminal escapes in any string."""
    if isinstance(value, dict):
        return {files.plain(key): _as_text(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_as_text(item) for item in value]
    return "\n".join(map(files.plain, value.split("\n"))) if isinstance(value, str) else value


class _Coterie(Value):
    format: Literal[1] = 1
    characters: list[dict[str, Any]]


@dataclass(frozen=True)
class Imported:
    summary: str
    names: tuple[str, ...]
    warnings: tuple[str, ...] = ()


def export(campaign: Campaign) -> str:
    """The whole campaign as JSON. It is ASCII, so that no shell's redirection can garble a name."""
    with campaign.still():
        game, entries = campaign.game, campaign.entries()
    log = [{name: getattr(entry, name) for name in Logged.model_fields} for entry in entries]
    return json.dumps({"format": FORMAT, **game.model_dump(mode="json"), "log": log}, indent=2)


def import_file(campaign: Campaign, path: Path) -> Imported:
    text = files.read_text(path, MAX_EXPORT_BYTES if _looks_like_export(path) else files.MAX_BYTES)
    if not text.strip():
        raise AssistantError(f"{path} is empty. Give it at least one character with a name.")
    kind = _kind(path, text)
    if kind == "csv":
        rows = read_rows(text, path)
        warnings = (
            [f"Skipped columns that are not on a sheet: {', '.join(rows.skipped[:20])}."]
            if rows.skipped
            else []
        )
        return _add_characters(campaign, rows.sheets, path, warnings)
    document = _as_text((files.parse_json if kind == "json" else files.parse_toml)(text, path))
    if isinstance(document, dict):
        document = _in_lower_case(document, path)
    if isinstance(document, list) or (isinstance(document, dict) and "name" in document):
        document = {"characters": document if isinstance(document, list) else [document]}
    if isinstance(document, dict) and document.keys() & {"format", "log"}:
        if isinstance(document.get("format"), int) and document["format"] > FORMAT:
            raise AssistantError(f"{path} is in the format of a newer MC Assistant. Update to import it.")
        if set(document) - set(_Coterie.model_fields):
            return _replace_campaign(campaign, files.validated(Export, document, path), path)
    sheets = files.validated(_Coterie, document, path).characters
    return _add_characters(campaign, {f"{path}, character {n}": s for n, s in enumerate(sheets, 1)}, path, [])


def doubts(game: Game, names: Collection[str], moves: Collection[str]) -> list[str]:
    """What is allowed on the sheets just imported, but is probably a slip or will be misheard."""
    found = []
    called = {c.name: {fold(word): word for word in (c.name, *c.aliases)} for c in game.characters}
    for place, sheet in enumerate(game.characters):
        if sheet.name in names:
            found += [
                f'{sheet.name} has advanced "{move}", which is no move here. {files.suggestion(move, moves)}'
                for move in sheet.advanced
                if move not in moves
            ]
        for other in game.characters[:place]:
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


def _looks_like_export(path: Path) -> bool:
    try:
        if not path.is_file():
            return False  # A pipe can be read only once.
        with path.open("rb") as file:
            return bool(re.match(r'\s*\{\s*"format"\s*:', files.decode(file.read(256))))
    except OSError:
        return False


def _kind(path: Path, text: str) -> str:
    """By content first, since Notepad and shells give files any ending."""
    if re.match(r"\s*(\{|\[\s*[{\]])", text):
        return "json"
    if re.search(r"(?m)^[ \t]*(\[\[|(characters|name)[ \t]*=)", text):
        return "toml"
    return {".json": "json", ".toml": "toml"}.get(path.suffix.lower(), "csv")


def _replace_campaign(campaign: Campaign, saved: Export, path: Path) -> Imported:
    game = Game.model_construct(**{name: getattr(saved, name) for name in Game.model_fields})
    summary = f"Imported the whole campaign from {files.plain(path.name)}"
    with campaign.turn() as turn:
        had = len(turn.game.characters)
        turn.replace(game, [Entry(**dict(old)) for old in saved.log], _entry(summary, path))
    warnings = ['It replaced the campaign that was here. Say "undo" to get that back.'] if had else []
    return Imported(summary, (), tuple(warnings))


def _add_characters(
    campaign: Campaign, sheets: dict[str, dict[str, Any]], path: Path, warnings: Iterable[str]
) -> Imported:
    if not sheets:
        raise AssistantError(f"{path} holds no characters. Give it at least one with a name.")
    if len(sheets) > MAX_CHARACTERS:
        raise AssistantError(
            f"{path} is over the limit of {MAX_CHARACTERS} characters. Is it the right file?"
        )
    with campaign.turn() as turn:
        game = turn.game
        known = {} if game.sample == "playing" else {fold(c.name): c for c in game.characters}
        names: dict[str, str] = {}
        for where, given in sheets.items():
            given = _cleaned(given, where)
            name = str(given.get("name", ""))
            key = fold(name[: 2 * MAX_NAME])
            where += f" ({name[:MAX_NAME]})" if key else ""
            if key in names:
                raise AssistantError(
                    f"{where} has the same name as an earlier character. Rename or remove one."
                )
            old = known.get(key)
            sheet = files.validated(Character, _over(old.model_dump(), given) if old else given, where)
            if old:
                game = game.renamed(old.name, sheet.name)
            game, names[key] = game.with_character(sheet), sheet.name
        summary = f"Imported {', '.join(names.values())}"
        turn.record(game, _entry(summary, path))
    return Imported(summary, tuple(names.values()), tuple(warnings))


def _entry(summary: str, path: Path) -> Entry:
    return Entry(heard=f"import {files.plain(path.name)}", text=f"{summary}.", summary=f"{summary}.")


def _in_lower_case(given: dict[str, Any], where: object) -> dict[str, Any]:
    return files.once_each(((key.strip().lower(), item) for key, item in given.items()), where)


def _cleaned(given: dict[str, Any], where: str) -> dict[str, Any]:
    """Keys in any letter case, and null as "not given"."""
    return {
        key: _cleaned(item, where) if isinstance(item, dict) else item
        for key, item in _in_lower_case(given, where).items()
        if item is not None
    }


def _over(old: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    """A file changes what it gives, and leaves the rest of a sheet as play has made it."""
    return old | {
        key: old[key] | value if isinstance(value, dict) and isinstance(old.get(key), dict) else value
        for key, value in given.items()
    }
