"""A rotating copy of the campaign for each night. One gives way only to a sound copy with all its play."""

import logging
import sqlite3
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

from assistant.campaign.backup_folder import BackupFolder, saved_at
from assistant.campaign.database import CHECKED_BYTES, Damaged, connect, explained
from assistant.campaign.soundness import check, holds_all_of
from assistant.errors import AssistantError

KEPT = 10
REFRESH_SECONDS = 10 * 60  # the most play that a destroyed file can cost


class Backups:
    def __init__(self, folder: BackupFolder) -> None:
        self._folder, self._campaign = folder, folder.campaign
        self._worker: threading.Thread | None = None
        self._starting = threading.Lock()
        self._failed_at = float("-inf")
        self._behind: Path | None = None  # the backup that lacks our latest command

    def refresh(self, night: int) -> None:
        """Copy the campaign in the background, if tonight's backup is missing or stale."""
        self._behind = target = self._folder.tonight(night)
        if time.time() - max(saved_at(target), self._failed_at) < REFRESH_SECONDS:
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
            if target and self._campaign.stat().st_size <= CHECKED_BYTES:
                self._save(target)

    def _save(self, target: Path) -> None:
        try:
            with explained(self._campaign), self._folder.scratch() as partial:
                with closing(connect(partial, "mode=rwc")) as copy:
                    copy.execute("PRAGMA journal_mode = OFF")
                    with closing(connect(self._campaign, "mode=rw")) as original:
                        original.backup(copy, sleep=0.01)
                    check(copy)
                    outdone = [old for old in self._folder.nightly() if _is_outdone(old, copy)]
                    # Asked again, since another process may have made it meanwhile.
                    if target.exists() and not _is_outdone(target, copy):
                        target.rename(self._folder.unused(f"{target.stem}-other"))
                partial.replace(target)
                abandoned = [
                    p for p in target.parent.glob("*.partial") if time.time() - saved_at(p) > REFRESH_SECONDS
                ]
                for old in [old for old in outdone if old != target][KEPT - 1 :] + abandoned:
                    old.unlink(missing_ok=True)
        except AssistantError as error:
            self._failed_at = time.time()
            logging.getLogger(__name__).warning(
                f"No backup could be made, and the earlier ones are kept. {error}"
                if isinstance(error, Damaged)
                else f'No backup could be made in {self._folder.path} ({error.__cause__}). Run "doctor".'
            )


def _is_outdone(backup: Path, copy: sqlite3.Connection) -> bool:
    """What cannot be read now may be readable later, so it stays."""
    with suppress(sqlite3.Error), closing(connect(backup, "mode=ro")) as earlier:
        return holds_all_of(copy, earlier)
    return False
