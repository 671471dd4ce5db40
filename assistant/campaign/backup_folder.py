"""The folder beside a campaign, and what each file in it is called."""

import hashlib
import os
import shutil
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from assistant.errors import AssistantError

# The setting with the page's links and seats. They belong to the table, so a restore keeps them.
LINKS = "page"
_NIGHTLY = "*-night-*.db"


class BackupFolder:
    def __init__(self, campaign: Path) -> None:
        self.campaign = campaign
        self.path = Path(f"{campaign}.backups")
        self.links = self.path / f"{LINKS}.json"

    def tonight(self, night: int) -> Path:
        return self.path / f"{time.strftime('%Y-%m-%d')}-night-{night}.db"

    def nightly(self) -> list[Path]:
        """The backups that rotate, newest first."""
        return [path for path in self.newest_first() if path.match(_NIGHTLY)]

    def newest_first(self) -> list[Path]:
        found = {*self.path.glob(_NIGHTLY), *self.path.glob("format-*.db")}
        return sorted(found, key=lambda path: (saved_at(path), path), reverse=True)

    def unused(self, stem: str) -> Path:
        paths = (self.path / f"{stem}{f'-{number}' if number > 1 else ''}.db" for number in count(1))
        return next(path for path in paths if not path.exists())

    def keep_format(self, number: int, whole: bytes) -> None:
        """Named by its content, so that an upgrade which is tried again makes no second copy."""
        target = self.path / f"format-{number}-{hashlib.sha256(whole).hexdigest()[:8]}.db"
        if (books := self.old_books()) and books != _books_of(target):
            shutil.copytree(books, _books_of(target), copy_function=shutil.copyfile, dirs_exist_ok=True)
        self.write(target, whole)

    def old_books(self) -> Path | None:
        """Format 2's books folder. A backup of that time needs it, so its copy stands in once it has gone."""
        copies = (_books_of(path) for path in self.newest_first())
        return next((each for each in (_books_of(self.campaign), *copies) if each.is_dir()), None)

    def write(self, target: Path, content: bytes) -> None:
        with self.scratch() as partial:
            with partial.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """Where a file is made, so that no backup is ever half written."""
        self.path.mkdir(exist_ok=True)
        partial = self.path / f"{uuid.uuid4().hex}.partial"
        try:
            yield partial
        finally:
            with suppress(OSError):
                partial.unlink()

    def refuse_a_lost_campaign(self) -> None:
        """A blank campaign must not quietly take the place of one that has backups."""
        # Asked twice, since another process may be starting this campaign, and back it up meanwhile.
        if self._is_blank() and any(self.path.glob("*.db")) and self._is_blank():
            raise AssistantError(
                f"The campaign {self.campaign} is missing or empty, but it has backups. "
                'Run "restore" to bring back the newest, or "restore --list" to see them. '
                f"To start afresh, name another file with --campaign, or move {self.path.name} away."
            )

    def _is_blank(self) -> bool:
        try:
            return self.campaign.stat().st_size == 0
        except FileNotFoundError:
            return True


def _books_of(campaign: Path) -> Path:
    return Path(f"{campaign}.books")


def saved_at(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return float("-inf")
