"""Characters and whole campaigns in and out. An import applies whole or not at all, and can be undone."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from assistant import files
from assistant.campaign import carried, exports, long_export, notes, people, rulebooks, schema, workbook
from assistant.campaign.entry import Entry
from assistant.campaign.journal import Campaign
from assistant.campaign.rulings import Rulings, configured
from assistant.campaign.spreadsheet import Rows, Spreadsheet
from assistant.config import Config
from assistant.errors import AssistantError
from assistant.first_release import games
from assistant.library import library_of
from assistant.pack import Pack, folders
from assistant.pack.rulebook import PACK, Rulebook
from assistant.rules import roster
from assistant.rules.game import Game

MAX_EXPORT_BYTES = 512 * files.MEGABYTE
MAX_WORKBOOK_BYTES = 32 * files.MEGABYTE  # It may hold portraits.
_USUAL = Config()


def _as_text(value: Any) -> Any:
    """The same, with no terminal escapes in any string."""
    if isinstance(value, dict):
        return {files.plain(key): _as_text(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_as_text(item) for item in value]
    return "\n".join(map(files.plain, value.split("\n"))) if isinstance(value, str) else value


@dataclass(frozen=True)
class Imported:
    summary: str
    names: tuple[str, ...]
    warnings: tuple[str, ...] = ()


def _pack(campaign: Campaign, config: Config) -> tuple[str, Pack]:
    rulebook = Rulings(campaign, config).rulebook
    return rulebook.pack, library_of(rulebook).pack


def export(campaign: Campaign, config: Config = _USUAL) -> str:
    """The whole campaign as JSON. It is ASCII, so that no shell's redirection can garble a name."""
    (rulings := Rulings(campaign, config)).remember()
    with campaign.still():
        pack = library_of(rulebook := rulings.rulebook).pack
        game, entries = campaign.resumed(pack), campaign.entries()
    whole = exports.written(pack, game.but(pack=rulebook.pack), entries)
    return json.dumps(whole | carried.written(rulebook), indent=2)


def import_file(
    campaign: Campaign, path: Path, encoding: str | None = None, config: Config = _USUAL
) -> Imported:
    raw = files.read_bytes(path, _limit(path))
    if raw.startswith(workbook.SIGNATURES):
        return _add_rows(campaign, config, path, lambda sheet: sheet.read_workbook(raw, path))
    text = files.as_text(raw, encoding, path)
    raw = b""  # An export may be hundreds of megabytes.
    return _import_text(campaign, config, text, path)


def _import_text(campaign: Campaign, config: Config, text: str, path: Path) -> Imported:
    if not text or text.isspace():
        raise AssistantError(f"{path} is empty. Give it at least one character with a name.")
    kind = _kind(path, text)
    if kind == "csv":
        return _add_rows(campaign, config, path, lambda sheet: sheet.read_csv(text, path))
    parse_json = long_export.parse if len(text) > files.MAX_BYTES else files.parse_json
    document = _as_text(given := (parse_json if kind == "json" else files.parse_toml)(text, path))
    if not isinstance(document, dict):
        document = {"characters": document}
    document = people.in_lower_case(document, path)
    if "name" in document:
        document = {"characters": [document]}
    pack = _pack(campaign, config)[1]
    if type(number := document.get("format", exports.FORMAT)) not in (int, float):
        raise AssistantError(f"{path}: format: should be a number with no quotes, not {repr(number)[:60]}.")
    if number > exports.FORMAT:
        raise AssistantError(f"{path} is in the format of a newer MC Assistant. Update to import it.")
    if unknown := document.keys() - people.keys(pack) - {"format", "notes"}:
        if document.keys() & {"format", "log"}:
            exact = {key: given[key] for key in ("books", "files") if key in given}  # tabs and all
            return _replace_campaign(campaign, config, document | exact, path)
        cure = files.suggestion(min(unknown), sorted(people.keys(pack)))
        raise AssistantError(f"{path}: {min(unknown)[:60]}: unknown key. {cure}")
    noted = notes.given(document, path, campaign.game.night)
    return _add(
        campaign, config, path, lambda pack, game: people.joined(pack, game, document, path), (), noted
    )


def _limit(path: Path) -> int:
    start = b""
    with suppress(OSError):
        if path.is_file():  # A pipe can be read only once.
            with path.open("rb") as file:
                start = file.read(256)
    if start.startswith(workbook.SIGNATURES):
        return MAX_WORKBOOK_BYTES
    return MAX_EXPORT_BYTES if re.match(r'\s*\{\s*"format"\s*:', files.decode(start)) else files.MAX_BYTES


def _kind(path: Path, text: str) -> str:
    """By content first, since Notepad and shells give files any ending."""
    if re.match(r"\s*(\{|\[\s*[{\]])", text):
        return "json"
    ending = {".json": "json", ".toml": "toml"}.get(path.suffix.lower(), "csv")
    if re.search(r"(?m)^[ \t]*(\[\[|\[\w+\][ \t]*$|(characters|name)[ \t]*=|\w+[ \t]*=[ \t]*[\[{])", text):
        if ending == "json":  # Broken JSON can look like TOML, so only what parses is taken for it.
            try:
                files.parse_toml(text, path)
            except AssistantError:
                return "toml" if re.match(r"(?i)\s*\[\[characters\]\]", text) else "json"
        return "toml"
    return ending


def _rulebook(campaign: Campaign, config: Config, document: dict[str, Any], path: Path) -> Rulebook:
    """An export's. Earlier releases left out most of it, so for theirs the campaign's own stands in."""
    here = Rulings(campaign, config).rulebook
    name = games.PACK if document.get("format") == 1 else str(document.get("pack") or here.pack)
    whole = document.get("format", 0) >= schema.ONE_FILE
    rulebook = carried.read(Rulebook(pack=name) if whole or name != here.pack else here, document, path)
    if whole and (name in folders.shipped_packs() or rulebook.under(PACK)):
        return rulebook
    try:
        return configured(rulebook, name, config)
    except AssistantError as error:
        raise AssistantError(f"{path}: pack: {error}") from None


def _replace_campaign(campaign: Campaign, config: Config, document: dict[str, Any], path: Path) -> Imported:
    first, rulebook = document.get("format") == 1, _rulebook(campaign, config, document, path)
    try:
        pack = library_of(rulebook).pack
    except AssistantError as error:
        raise AssistantError(f"{path}: {str(error).removeprefix('the config: ')}") from None
    library_of(configured(rulebook, rulebook.pack, config))  # The config is about to change it.
    apart = {*people.keys(pack), "notes", *carried.KEYS}
    rest = {key: value for key, value in document.items() if key not in apart} | {"pack": rulebook.pack}
    serial = given if type(given := document.get("roll_serial" if first else "serial")) is int else 0
    game, history = exports.read(
        pack, people.joined(pack, Game().but(serial=serial), document, path)[0], rest, path
    )
    history = (
        notes.placed(history, notes.given(document, path, game.night)) if "notes" in document else history
    )
    summary = f"Imported the whole campaign from {files.plain(path.name)}"
    with campaign.turn() as turn:
        had, before = len(turn.game.characters) or campaign.rulebook.files, campaign.rulebook
        turn.replace(game, history, _entry(summary, path))
        turn.revise(rulebooks.changes(before, rulebook))
    warnings = ['It replaced the campaign that was here. Say "undo" to get that back.'] if had else []
    Rulings(campaign, config).remember()
    cast = ", ".join(sheet.name for sheet in game.characters)
    return Imported(f"{summary}, with {cast or 'no characters'}", (), tuple(warnings))


def _add_rows(
    campaign: Campaign, config: Config, path: Path, read: Callable[[Spreadsheet], Rows]
) -> Imported:
    rows = read(Spreadsheet(people.columns(_pack(campaign, config)[1])))
    return _add(
        campaign,
        config,
        path,
        lambda pack, game: people.with_sheets(pack, game, rows.sheets, "character"),
        rows.warnings,
    )


def _add(
    campaign: Campaign,
    config: Config,
    path: Path,
    join: Callable[[Pack, Game], tuple[Game, list[str]]],
    warnings: Iterable[str] = (),
    noted: Sequence[notes.Note] = (),
) -> Imported:
    Rulings(campaign, config).remember()
    with campaign.turn() as turn:
        name, pack = _pack(campaign, config)
        before = roster.with_group(pack, turn.game)
        game, names = join(pack, before)
        if not (names or noted) and game == before:
            raise AssistantError(f"{path} holds no characters. Give it at least one with a name.")
        summary = f"Imported {', '.join(names) or files.plain(path.name)}"
        seen = ", ".join(each for each in names if not game.sheet(each).hidden)
        public = (
            {"public": seen and f"Imported {seen}."} if any(game.sheet(each).hidden for each in names) else {}
        )
        # The scene cannot be replayed through an import.
        had = {note.text for note in campaign.notes()}
        entry = replace(_entry(summary, path), data=public)
        entry = notes.holding(entry, [note for note in noted if note.text not in had])
        turn.record(game.but(pack=name, trail=None), entry)
    if left := [name for name in roster.untouched(before) if not game.find(name)]:
        warnings = (*warnings, roster.gone(pack, left))
    return Imported(summary, tuple(names), (*warnings, *people.doubts(pack, game, names)))


def _entry(summary: str, path: Path) -> Entry:
    return Entry(heard=f"import {files.plain(path.name)}", text=f"{summary}.", summary=f"{summary}.")
