"""The SQLite file: opening only what is ours, transactions, and faults in the user's words."""

import json
import logging
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from assistant.campaign import rulebooks, schema, soundness
from assistant.campaign.backup_folder import BackupFolder
from assistant.errors import AssistantError
from assistant.files import read_text
from assistant.pack import folders
from assistant.pack.rulebook import BOOKS

BUSY_SECONDS = 20
# Checking every page takes time in step with the file, so larger ones are checked as they are backed up.
CHECKED_BYTES = 4 * 2**20
CHECKED_ENTRIES = 100


class Damaged(AssistantError):
    """The file itself is at fault, and not its disk."""


class Database:
    """One connection, shared by threads. It is made anew after a fault, so a mended disk just works."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.backups = BackupFolder(path)
        self._lock = threading.RLock()
        self._db: sqlite3.Connection | None = None
        self._identity: tuple[int, ...] = ()

    def create(self) -> None:
        """Make an empty file if there is none; the first transaction lays it out."""
        with explained(self.path):
            self.backups.refuse_a_lost_campaign()
            if not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                connect(self.path, "mode=rwc").close()

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on the disk before it returns. One inside another joins it."""
        with self._lock:
            if self._db is not None and self._db.in_transaction:
                yield self._db
                return
            with explained(self.path):
                try:
                    with self._begun(write) as db:
                        yield db
                except sqlite3.Error:
                    self.close()
                    raise

    def close(self) -> None:
        with self._lock:
            if self._db is not None:
                self._db.close()
                self._db = None

    def _begun(self, write: bool) -> sqlite3.Connection:
        while True:
            db = self._connection()
            _begin(db, write)
            if schema.version(db) == len(schema.MIGRATIONS):
                return db
            self.close()  # A restore has put another format in the file.

    def _connection(self) -> sqlite3.Connection:
        self.backups.refuse_a_lost_campaign()
        status = self.path.stat()
        # Another file may be put at this path, and a connection made read-only stays so.
        identity = (status.st_ino, status.st_mode, os.access(self.path, os.W_OK))
        if self._db is not None and identity == self._identity:
            return self._db
        self.close()
        refuse_strangers(self.path)
        db = connect(self.path, "mode=rw")
        try:
            # No write-ahead log, so that between commands the campaign is one file, safe to copy.
            db.execute("PRAGMA synchronous = EXTRA")
            db.execute("PRAGMA fullfsync = ON")
            self._look_over(db)
            if schema.version(db) < len(schema.MIGRATIONS):
                self._migrate(db)
        except BaseException:
            db.close()
            raise
        self._db, self._identity = db, identity
        return db

    def _look_over(self, db: sqlite3.Connection) -> None:
        """As much checking as costs the same in a campaign of any length."""
        with db:
            db.execute("BEGIN")
            _refuse_newer(db, self.path)
            size = self.path.stat().st_size
            if size % db.execute("PRAGMA page_size").fetchone()[0]:
                raise sqlite3.DatabaseError("the file is cut short")
            if size <= CHECKED_BYTES:
                soundness.check_pages(db)
            if size:
                soundness.check_rows(db, CHECKED_ENTRIES)

    def _migrate(self, db: sqlite3.Connection) -> None:
        # The file is closed last: on POSIX, closing any handle of it gives up this process's locks on it.
        with self.path.open("rb") as file, db:
            db.execute("BEGIN IMMEDIATE")
            if 0 < (old := schema.version(db)) < len(schema.MIGRATIONS):
                try:
                    self.backups.keep_format(old, file.read())
                except OSError as error:
                    raise AssistantError(
                        f"{self.path} needs an upgrade, but no copy could be kept in {self.backups.path} "
                        f"first ({error.strerror}). It was left untouched. "
                        "Mend that, then try again."
                    ) from error
            schema.migrate(db)
            if books := old < schema.ONE_FILE and self.backups.old_books():
                rulebooks.write(db, 0, _books_in(books))
        if books:
            logging.getLogger(__name__).warning(
                f"The books in {books} are now inside the campaign, and that folder is no longer read. "
                'To edit a book, run "book export".'
            )


def _books_in(folder: Path) -> dict[str, str]:
    """The books that format 2 kept beside a campaign, and the edited ones that it had set aside."""
    paths = (*folders.files_in(folder, ".toml"), *folder.glob("*.edited-*.txt"))
    return {BOOKS + path.name: read_text(path) for path in paths}


def refuse_strangers(path: Path) -> None:
    if not path.is_file():
        raise AssistantError(f"{path} is not a file. Name a campaign file with --campaign.")
    if path.stat().st_size == 0:
        return
    # An ordinary connection might finish another program's pending writes; this one cannot.
    with closing(connect(path, "immutable=1")) as db:
        db.execute("PRAGMA writable_schema = ON")  # Reads the header even while a crash awaits its rollback.
        if db.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
            raise _foreign(path)
        _refuse_newer(db, path)


def connect(path: Path, options: str) -> sqlite3.Connection:
    # Always with an empty authority, which a Windows network path would otherwise fill.
    address = path.absolute().as_uri().removeprefix("file:")
    db = sqlite3.connect(
        f"file:{'' if address.startswith('///') else '//'}{address}?{options}",
        uri=True,
        timeout=BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    db.row_factory = sqlite3.Row
    return db


def _begin(db: sqlite3.Connection, write: bool) -> None:
    try:
        db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    except sqlite3.OperationalError as error:
        if _code(error) != sqlite3.SQLITE_READONLY:
            raise
        db.execute("BEGIN")  # Questions are still answered from a read-only disk.


def _refuse_newer(db: sqlite3.Connection, path: Path) -> None:
    if (found := schema.version(db)) > len(schema.MIGRATIONS):
        raise AssistantError(
            f"{path} is from a newer MC Assistant (format {found}), and was left untouched. "
            "Update to open it."
        )


def _foreign(path: Path) -> Damaged:
    return Damaged(
        f"{path} is not a campaign file, or is damaged, and was left untouched. "
        'Name another with --campaign, or run "restore" to go back to a backup.'
    )


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns the faults of a disk or a file into a sentence with the cure."""
    try:
        yield
    except OSError as error:
        raise AssistantError(
            f"Cannot reach the campaign {path}: {error.strerror or error}. "
            "Check the disk and folder, then try again."
        ) from error
    except (sqlite3.Error, UnicodeDecodeError, json.JSONDecodeError) as error:
        match _code(error):
            case sqlite3.SQLITE_NOTADB:
                raise _foreign(path) from error
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                cause, cure = "is on a disk that is full or failing", "Free some space"
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                cause, cure = "is read-only, or its disk is full", "Make it and its folder writable"
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                cause, cure = "is locked by another program", "Close that program"
            case _:
                raise Damaged(
                    f'{path} is damaged, and was left untouched. Run "restore" to go back to a backup.'
                ) from error
        raise AssistantError(
            f"Nothing was saved: the campaign {path.name} {cause}. {cure}, then try again."
        ) from error
