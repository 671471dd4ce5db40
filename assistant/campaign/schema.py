"""The campaign's file format, and the path from each older format to today's."""

import sqlite3
from collections.abc import Callable

from assistant.campaign.packing import pack
from assistant.rules.game import Game

APPLICATION_ID = int.from_bytes(b"MCAs")

_TABLES = (
    # The game now. The history is the entries after step `base`; importing a campaign moves it.
    "CREATE TABLE state (game BLOB NOT NULL, base INTEGER NOT NULL)",
    # `other` is the game on the far side of an entry, packed against the game on this side: before it
    # while it stands, after it once undone. Imported entries have none. The import itself has `other_base`.
    """CREATE TABLE entries (
        step INTEGER PRIMARY KEY,
        status TEXT NOT NULL CHECK (status IN ('standing', 'undone', 'dropped')),
        night INTEGER NOT NULL,
        scene INTEGER NOT NULL,
        body BLOB NOT NULL,
        other BLOB,
        other_base INTEGER
    )""",
    "CREATE INDEX entries_by_night ON entries (night)",
    "CREATE INDEX entries_to_redo ON entries (step) WHERE status = 'undone'",
    # Every change in order. `key` is the sender's name for it, so that a resent command counts once.
    "CREATE TABLE writes (revision INTEGER PRIMARY KEY, kind TEXT NOT NULL, step INTEGER NOT NULL, key TEXT)",
    "CREATE INDEX writes_by_key ON writes (key) WHERE key IS NOT NULL",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
)


def _format_1(db: sqlite3.Connection) -> None:
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    for statement in _TABLES:
        db.execute(statement)
    db.execute("INSERT INTO state VALUES (?, 0)", (pack(Game().model_dump_json().encode()),))


# Step n takes a file from format n to n + 1; an empty file is format 0. Add steps, never edit one.
MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = [_format_1]


def version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection) -> None:
    """Bring the file to today's format, inside the caller's transaction."""
    for number in range(version(db), len(MIGRATIONS)):
        MIGRATIONS[number](db)
        db.execute(f"PRAGMA user_version = {number + 1}")
