"""The way back to a backup.

It is written into the campaign's own file, under SQLite's lock. So a running game waits and plays on,
and no open file is replaced, which Windows forbids.
"""

import json
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from assistant.campaign import schema
from assistant.campaign.backup_folder import LINKS, BackupFolder
from assistant.campaign.database import connect, explained, refuse_strangers
from assistant.campaign.packing import unpack
from assistant.campaign.soundness import check
from assistant.errors import AssistantError

RESTORED_AT = "restored at"  # the setting with the revision that the last restore gave


@dataclass(frozen=True)
class Contents:
    """Enough to tell one backup from another."""

    night: int
    commands: int
    names: tuple[str, ...]


def contents(backup: Path) -> Contents | None:
    """What a backup holds, or None if it is not sound. The file is only read."""
    with suppress(AssistantError), explained(backup):
        refuse_strangers(backup)
        with closing(connect(backup, "mode=ro")) as db:
            check(db)
            # As plain JSON, since the format may be an older one.
            game = json.loads(unpack(db.execute("SELECT game FROM state").fetchone()[0]))
            commands = db.execute("SELECT count(*) FROM entries WHERE status = 'standing'").fetchone()[0]
            sheets = game.get("sheets") or game.get("characters", ())
            names = tuple(sheet["name"] for sheet in sheets if "kind" not in sheet)
            return Contents(game.get("night", 1), commands, names)
    return None


def restore(folder: BackupFolder, backup: Path | None = None) -> tuple[Path, Contents, Path | None]:
    """Go back to a backup, by default the newest sound one. Returns it, and where the old file now is."""
    with explained(folder.campaign):
        for candidate in [backup] if backup else folder.newest_first():
            if candidate.is_file():
                with folder.scratch() as partial:
                    _copy(candidate, partial)
                    if held := contents(partial):
                        return candidate, held, _put_in_place(partial, folder)
    raise AssistantError(
        f'{backup} is not a usable backup. "restore --list" shows the others.'
        if backup
        else f"There is no usable backup in {folder.path}. Name one, or import an export."
    )


def _copy(backup: Path, partial: Path) -> None:
    shutil.copyfile(backup, partial)
    # A file that was set aside after a crash is whole only once its journal has been played back.
    with suppress(FileNotFoundError, sqlite3.Error):
        shutil.copyfile(f"{backup}-journal", f"{partial}-journal")
        with closing(connect(partial, "mode=rw")) as db:
            schema.version(db)
    Path(f"{partial}-journal").unlink(missing_ok=True)


def _put_in_place(partial: Path, folder: BackupFolder) -> Path | None:
    campaign = folder.campaign
    aside = folder.unused(f"replaced-{time.strftime('%Y-%m-%d-%H%M%S')}")
    # Closed last: on POSIX, closing any handle of a file gives up this process's locks on it.
    with campaign.open("a+b") as file, _locked(campaign) as live:
        file.seek(0)
        if old := file.read():
            folder.write(aside, old)
        with closing(connect(partial, "mode=rw")) as restored:
            _carry_over(live, restored, folder)
            if live is None:
                # A journal left by a crash belongs to the old file, and would wreck the restored one.
                with suppress(FileNotFoundError):
                    Path(f"{campaign}-journal").replace(f"{aside}-journal")
                file.truncate(0)
            with closing(live or connect(campaign, "mode=rw")) as target:
                restored.backup(target)
    return aside if aside.exists() else None


@contextmanager
def _locked(campaign: Path) -> Iterator[sqlite3.Connection | None]:
    """The campaign with every other process shut out, or None if it is past opening."""
    try:
        with explained(campaign):
            refuse_strangers(campaign)
    except AssistantError:
        yield None
        return
    with closing(connect(campaign, "mode=rw")) as db:
        try:
            db.execute("BEGIN EXCLUSIVE")
            # Only now, so that no lock is held while waiting for one. It keeps the lock past the commit.
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            db.execute("SELECT * FROM state").fetchall()
            db.execute("COMMIT")
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                raise
            db.close()
            yield None
        else:
            yield db


def _carry_over(live: sqlite3.Connection | None, restored: sqlite3.Connection, folder: BackupFolder) -> None:
    """What is not wound back: the page's links and seats, and the revision, which screens follow."""
    links = _value(live, "SELECT value FROM settings WHERE name = ? AND json_valid(value)", LINKS)
    if links is None and folder.links.is_file():
        with suppress(ValueError):
            links = json.dumps(json.loads(folder.links.read_bytes()))
    latest = "SELECT coalesce(max(revision), 0) FROM writes"
    reached, own = _value(live, latest), restored.execute(latest).fetchone()[0]
    # With the old count lost, the clock's milliseconds are sure to be ahead of it.
    revision = 1 + max(own, reached if isinstance(reached, int) else time.time_ns() // 10**6)
    with restored:
        restored.execute("BEGIN")
        if not own:
            restored.execute("INSERT INTO writes VALUES (0, 'restore', 0, NULL)")
        # In two steps, since no two rows may share a revision even for a moment.
        restored.execute("UPDATE writes SET revision = -(revision + ?)", (revision - own,))
        restored.execute("UPDATE writes SET revision = -revision")
        for name, value in ((LINKS, links), (RESTORED_AT, str(revision))):
            if value is not None:
                restored.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))


def _value(db: sqlite3.Connection | None, query: str, *values: object) -> object:
    """One value from a file that may be damaged."""
    with suppress(sqlite3.Error):
        if db and (row := db.execute(query, values).fetchone()):
            return row[0]
    return None
