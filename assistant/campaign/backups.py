"""A rotating copy of the campaign for each night, and the way back to one."""

import logging
import os
import shutil
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

from assistant.campaign.database import CHECKED_BYTES, Database, check, connect, explained
from assistant.campaign.turn import Turn
from assistant.errors import AssistantError

KEPT = 10
REFRESH_SECONDS = 10 * 60  # the most play that a destroyed file can cost


class Backups:
    def __init__(self, campaign: Path) -> None:
        self._campaign = campaign
        self.folder = Path(f"{campaign}.backups")
        self._worker: threading.Thread | None = None
        self._starting = threading.Lock()
        self._failed_at = float("-inf")
        self._behind: Path | None = None  # the backup that lacks our latest command

    def newest_first(self) -> list[Path]:
        return sorted(
            self.folder.glob("*-night-*.db"), key=lambda path: (_saved_at(path), path), reverse=True
        )

    def refresh(self, night: int) -> None:
        """Copy the campaign in the background, if tonight's backup is missing or stale."""
        target = self.folder / f"{time.strftime('%Y-%m-%d')}-night-{night}.db"
        self._behind = target
        if time.time() - max(_saved_at(target), self._failed_at) < REFRESH_SECONDS:
            return
        with self._starting:
            if self._worker is None or not self._worker.is_alive():
                self._behind = None
                self._worker = threading.Thread(target=self._save, args=(target,), name="backup")
                self._worker.start()

    def finish(self) -> None:
        """Wait for a copy under way, and add the last minutes of play, where that takes only a moment."""
        with self._starting, suppress(OSError):
            if self._worker is not None:
                self._worker.join()
            target, self._behind = self._behind, None
            if target and target.exists() and self._campaign.stat().st_size <= CHECKED_BYTES:
                self._save(target)

    def restore(self, backup: Path | None = None) -> tuple[Path, Path | None]:
        """Go back to a backup, by default the newest sound one. Returns it, and the old file's new path."""
        if backup is None:
            backup = next((path for path in self.newest_first() if _is_sound(path)), None)
            if backup is None:
                raise AssistantError(
                    f"There is no usable backup in {self.folder}. Name one, or import an export."
                )
        elif not _is_sound(backup):
            raise AssistantError(f'{backup} is not a usable backup. "restore --list" shows the others.')
        partial = Path(f"{self._campaign}.partial")
        with explained(self._campaign):
            try:
                _copy(backup, partial)
                aside = self._set_aside()
                partial.replace(self._campaign)
            finally:
                partial.unlink(missing_ok=True)
        return backup, aside

    def _set_aside(self) -> Path | None:
        self.folder.mkdir(exist_ok=True)
        aside = self.folder / f"replaced-{time.strftime('%Y-%m-%d-%H%M%S')}.db"
        while aside.exists():
            aside = aside.with_stem(f"{aside.stem}-again")
        kept = self._campaign.exists()
        if kept:
            shutil.copy2(self._campaign, aside)
        # A journal left by a crash belongs to the old file, and would wreck the restored one.
        with suppress(FileNotFoundError):
            Path(f"{self._campaign}-journal").replace(f"{aside}-journal")
        return aside if kept else None

    def _save(self, target: Path) -> None:
        partial = target.with_name(f"{os.getpid()}-{threading.get_ident()}.partial")
        try:
            with explained(self._campaign):
                self.folder.mkdir(exist_ok=True)
                _copy(self._campaign, partial)
                partial.replace(target)
                abandoned = [
                    p for p in self.folder.glob("*.partial") if time.time() - _saved_at(p) > REFRESH_SECONDS
                ]
                for old in self.newest_first()[KEPT:] + abandoned:
                    old.unlink(missing_ok=True)
        except AssistantError as error:
            self._failed_at = time.time()
            logging.getLogger(__name__).warning(
                'No backup could be made in %s (%s). Run "doctor".', self.folder, error.__cause__
            )
            with suppress(OSError):
                partial.unlink()


def _copy(source: Path, target: Path) -> None:
    """A checked copy, so that damage never replaces a good backup."""
    target.unlink(missing_ok=True)
    with closing(connect(source, "mode=rw")) as original, closing(connect(target, "mode=rwc")) as copy:
        copy.execute("PRAGMA journal_mode = OFF")
        original.backup(copy, sleep=0.01)
        check(copy)
        _ = Turn(copy).game


def _is_sound(backup: Path) -> bool:
    if not backup.is_file() or backup.stat().st_size == 0:
        return False
    try:
        with closing(Database(backup)) as database, database.transaction() as db:
            check(db)
            _ = Turn(db).game
    except AssistantError:
        return False
    return True


def _saved_at(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return float("-inf")
