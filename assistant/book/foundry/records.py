"""The records in a Foundry module's sources. They are only read: none of its scripts is run."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from assistant import files
from assistant.errors import AssistantError
from assistant.pack import phrases

MAX_FILES = 5000
MAX_MEGABYTES = 40
MOST_ENTRIES = 50_000  # in the folder, pictures and all
ENDINGS = (".json", ".yml", ".yaml", ".db")
FOLDER = "read from"  # a key that is added to each record

Record = dict[str, Any]

_PLACEHOLDER = "#[CF_tempEntity]"  # stands for a folder, in a module that used Compendium Folders
_PASSED_OVER = ("node_modules", "lang", "languages")
_SETTINGS = re.compile(r"(?i).*(config|sheet).*\.(m?js|toml|txt)")
_A_RECORD = re.compile(rb"""type["']?\s*:\s*["']?(move|playbook|class|spell|npc)\b""")
_DICE = re.compile(r"""(?m)^\W*rollFormula["']? ?[:=] ?["'](\d*d\d+[^"']*)""")


def files_in(folder: Path) -> list[Path]:
    """Links are not followed, so nothing outside the folder is read."""
    found: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(each for each in folders if not each.startswith(".") and each not in _PASSED_OVER)
        found += (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        if len(found) > MOST_ENTRIES:
            raise AssistantError(
                f"{folder} holds over {MOST_ENTRIES:,} files: name only the game's own folder."
            )
    return [each for each in found if each.is_file() and not each.is_symlink()]


def is_database(path: Path) -> bool:
    return path.suffix == ".ldb" or (path.name == "CURRENT" and any(path.parent.glob("MANIFEST-*")))


def is_of_a_game(path: Path) -> bool:
    if path.suffix.lower() not in ENDINGS or path.stat().st_size > MAX_MEGABYTES * files.MEGABYTE:
        return is_database(path)
    return bool(_A_RECORD.search(files.read_bytes(path, MAX_MEGABYTES * files.MEGABYTE).replace(b"\0", b"")))


def in_binary(source: Path) -> AssistantError:
    return AssistantError(
        f"{source} is in Foundry's binary database, which I cannot read: give me the module's source code, "
        'where its packs are JSON or YAML, or unpack them with "fvtt package unpack".'
    )


def read(source: Path, paths: list[Path], encoding: str | None, notes: list[str]) -> list[Record]:
    """A file that cannot be read is noted, unless it is the one that was named."""
    paths = [each for each in paths if each.suffix.lower() in ENDINGS and not each.name.startswith("package")]
    if (
        len(paths) > MAX_FILES
        or sum(e.stat().st_size for e in paths if e.exists()) > MAX_MEGABYTES * files.MEGABYTE
    ):
        limit = f"{MAX_FILES:,} files or {MAX_MEGABYTES} MB of data"
        raise AssistantError(f"{source} is over the limit of {limit}: name only the folders that you need.")
    found: list[Record] = []
    for path in paths:
        try:
            data = _parsed(path, files.read_text(path, MAX_MEGABYTES * files.MEGABYTE, encoding))
            found += (each | {FOLDER: path.parent} for each in _records(data))
        except AssistantError as error:
            if path == source:
                raise
            notes.append(f"Left out: {error}")
    return found


def _parsed(path: Path, text: str) -> Any:
    if path.suffix.lower() == ".db":  # Older modules have one record on each line.
        return [files.parse_json(line, path) for line in text.split("\n") if line.strip()]
    return files.parse_json(text, path) if path.suffix.lower() == ".json" else phrases.read(path, text)


def _records(data: Any) -> Iterator[Record]:
    for each in data if isinstance(data, list) else [data]:
        if isinstance(each, dict) and not each.get("$$deleted") and each.get("name") != _PLACEHOLDER:
            yield each
            # An export of a whole compendium holds its records, and has no rules of its own.
            if not {"system", "data"} & each.keys():
                yield from _records(
                    [*listed(each, "items"), *listed(each, "actors"), *listed(each, "entries")]
                )


def dice_of(paths: list[Path]) -> str:
    """The dice that the module sets for its sheets, if it says."""
    for path in (each for each in paths if _SETTINGS.fullmatch(each.name)):
        if path.stat().st_size < files.MAX_BYTES and (found := _DICE.search(files.decode(path.read_bytes()))):
            return found[1]
    return ""


def at(data: Any, *place: str) -> Any:
    for key in place:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def text(data: Any, *place: str) -> str:
    """The words at a place, which may stand under "value"."""
    found = at(data, *place)
    found = found.get("value") if isinstance(found, dict) else found
    found = int(found) if isinstance(found, float) and found.is_integer() else found
    return str(found) if isinstance(found, str | int) and not isinstance(found, bool) else ""


def whole_number(data: Any, *place: str) -> int:
    return int(found) if re.fullmatch(r"[+-]?[0-9]{1,3}", found := text(data, *place).strip()) else 0


def table(data: Any, *place: str) -> dict[str, Any]:
    return (
        {str(key): each for key, each in found.items()} if isinstance(found := at(data, *place), dict) else {}
    )


def listed(data: Any, *place: str) -> list[Any]:
    return found if isinstance(found := at(data, *place), list) else list(table(data, *place).values())


def rules(record: Record) -> Record:
    """Foundry has kept a record's rules under two names."""
    return table(record, "system") or table(record, "data")
