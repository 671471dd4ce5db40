"""A rulebook as an export carries it."""

import re
from collections.abc import Mapping
from typing import Any

from assistant import files
from assistant.book import shelf
from assistant.errors import AssistantError
from assistant.pack import folders
from assistant.pack.rulebook import BOOKS, HOUSE, PACK, Rulebook
from assistant.pack.switches import Rules

KEYS = ("rulings", "books", "files")

_NAME = r"[^./\\:*?\"<>|][^/\\:*?\"<>|]{0,219}"
_MOST_FILES = 10 * folders.MAX_FILES


def written(rulebook: Rulebook) -> dict[str, Any]:
    books = shelf.books(rulebook)
    others = sorted(rulebook.files.keys() - {f"{BOOKS}{name}.toml" for name in books})
    return {"rulings": rulebook.rulings, "books": books, "files": {k: rulebook.files[k] for k in others}}


def read(start: Rulebook, given: Mapping[str, Any], source: object) -> Rulebook:
    """The rulebook `start`, with all that an export gives."""
    rulings = files.validated(Rules, given.get("rulings", {}), f"{source}: rulings")
    rulebook = start.with_files(dict(_texts(given, "files", f"{HOUSE}|({PACK}|{BOOKS}){_NAME}", source)))
    for name, text in _texts(given, "books", _NAME, source).items():
        rulebook, _ = shelf.replaced(rulebook, name, text)
    named = rulings.model_dump(mode="json", exclude_unset=True, exclude={"house"})
    return rulebook.but(rulings=rulebook.rulings | named)


def _texts(given: Mapping[str, Any], key: str, names: str, source: object) -> dict[str, str]:
    texts = given.get(key, {})
    if not isinstance(texts, dict) or not all(isinstance(text, str) for text in texts.values()):
        raise AssistantError(f"{source}: {key}: should give each one's name and its text.")
    if len(texts) > _MOST_FILES:
        raise AssistantError(f"{source}: {key}: it is over the limit of {_MOST_FILES:,}. Remove some.")
    for name, text in texts.items():
        if not (re.fullmatch(names, name) and name.isprintable()):
            raise AssistantError(f'{source}: {key}: "{name[:60]}" cannot be the name of a file. Rename it.')
        if len(text) > files.MAX_BYTES or re.search("[\ud800-\udfff]", text):
            most = files.MAX_BYTES // files.MEGABYTE
            raise AssistantError(f"{source}: {key}: {name} is not text, or is over the limit of {most} MB.")
    return texts
