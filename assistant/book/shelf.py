"""A campaign's books: one file of pack data each, in a folder beside it. An edited one is never lost."""

import hashlib
import re
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from assistant import files
from assistant.errors import AssistantError
from assistant.library import Library, books_folder, load_library
from assistant.pack import folders
from assistant.pack.switches import Rules

_MARK = re.compile(r"(?m)^# As written: (\w+)\n")
_HEADER = '# Read from a book by "mc-assistant book add". It is pack data, and yours to edit.\n'


def _digest(body: str) -> str:
    return hashlib.sha256(body.strip().encode()).hexdigest()[:12]


def marked(body: str) -> str:
    return f"{_HEADER}# As written: {_digest(body)}\n\n{body}"


def mark(text: str) -> str | None:
    """What the file held when it was written."""
    return found[1] if (found := _MARK.search(text)) else None


def is_edited(text: str) -> bool:
    return mark(text) != _digest(_MARK.sub("", text.replace(_HEADER, "")))


class Shelf:
    def __init__(self, campaign: Path) -> None:
        self.folder = books_folder(campaign)

    def path(self, name: str) -> Path:
        return self.folder / f"{name}.toml"

    def texts(self) -> dict[str, str]:
        return {path.stem: files.read_text(path) for path in folders.files_in(self.folder, ".toml")}

    def tried(self, pack: str, rules: Rules, changes: Mapping[str, str]) -> Library:
        """The game as it would be with these books written, or the reason why it could not be played."""
        with TemporaryDirectory() as scratch:
            trial = Shelf(Path(scratch) / "trial")
            trial.write(self.texts() | dict(changes))
            try:
                return load_library(pack, rules, Path(scratch) / "trial")
            except AssistantError as error:
                raise AssistantError(str(error).replace(str(trial.folder), str(self.folder))) from None

    def write(self, changes: Mapping[str, str]) -> list[Path]:
        """Gives the copies that it kept of edited books."""
        had, kept = self.texts(), list[Path]()
        for name, text in changes.items():
            if had.get(name) == text:
                continue
            self.folder.mkdir(parents=True, exist_ok=True)
            # A running game must never find half a file.
            (draft := self.folder / f".{name}.draft").write_text(text, encoding="utf-8")
            kept += filter(None, [self.remove(name)] if name in had and is_edited(had[name]) else [])
            draft.replace(self.path(name))
        return kept

    def remove(self, name: str) -> Path | None:
        """An edited book is only set aside, under the name that this gives."""
        path = self.path(name)
        if not is_edited(files.read_text(path)):
            path.unlink()
            return None
        spares = (self.folder / f"{name}.edited-{number}.txt" for number in count(1))
        return path.rename(next(spare for spare in spares if not spare.exists()))


def carried(given: object, source: object) -> dict[str, str]:
    """The books of an export."""
    if not isinstance(given, dict) or not all(isinstance(text, str) for text in given.values()):
        raise AssistantError(f"{source}: books: should give each book's name and its text.")
    if len(given) > folders.MAX_FILES:
        raise AssistantError(f"{source}: books: it is over the limit of {folders.MAX_FILES}. Remove some.")
    for name in given:
        if not re.fullmatch(r"[^./\\:*?\"<>|][^/\\:*?\"<>|]{0,199}", name):
            raise AssistantError(f'{source}: books: "{name[:60]}" cannot be the name of a file. Rename it.')
    return given
