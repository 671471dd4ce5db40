"""The campaign's file format, and the path from each older format to today's."""

import json
import sqlite3
from collections.abc import Callable

from assistant.campaign import notes, rulebooks
from assistant.campaign.entry import Entry
from assistant.campaign.packing import pack, unpack
from assistant.campaign.turn import Turn
from assistant.first_release import games

APPLICATION_ID = int.from_bytes(b"MCAs")
ONE_FILE = 3  # the first format to hold its rulebook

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
    db.execute("INSERT INTO state VALUES (?, 0)", (pack(b"{}"),))


def _format_2(db: sqlite3.Connection) -> None:
    """The waiting questions, and who has fed, join the game. Its shape is upgraded as it is read."""
    row = db.execute("SELECT value FROM settings WHERE name = 'conversation'").fetchone()
    remembered = json.loads(row["value"]) if row else {}
    db.execute("DELETE FROM settings WHERE name = 'conversation'")
    if remembered.get("brief"):
        db.execute("INSERT INTO settings VALUES ('answers', ?)", (json.dumps({"say": "short"}),))
    old = unpack(db.execute("SELECT game FROM state").fetchone()["game"])
    game = json.loads(old)
    tonight = db.execute(
        "SELECT body FROM entries, state WHERE night = ? AND status = 'standing' AND step > base"
        " ORDER BY step",
        (game.get("night", 1),),
    )
    if fed := games.who_fed(json.loads(unpack(row["body"]))["data"] for row in tonight):
        game["fed"] = fed
    questions = remembered.get("questions", [])
    # "Undo" takes back a question that was just asked, so that is a step of its own. A step would end redo.
    fresh = questions and questions[-1]["fresh"] and questions[-1]["wants"] != "setup"
    apart = fresh and not db.execute("SELECT 1 FROM entries WHERE status = 'undone'").fetchone()
    if held := questions[:-1] if apart else questions:
        game["questions"] = held
    if game != json.loads(old):
        _rewrite(db, old, json.dumps(game).encode())
    if apart:
        last = questions[-1]
        asked = Entry(text=last["prompt"], secret=bool(last["slots"].get("secret")), data={"asks": True})
        Turn(db).record_saved(json.dumps(game | {"questions": questions}).encode(), asked)


def _format_3(db: sqlite3.Connection) -> None:
    db.execute(rulebooks.TABLE)
    notes.index_afresh(db)


def _rewrite(db: sqlite3.Connection, old: bytes, new: bytes) -> None:
    """The game now, and the two that are packed against it."""
    db.execute("UPDATE state SET game = ?", (pack(new),))
    for status, order in (("standing", "DESC"), ("undone", "ASC")):
        nearest = f"status = '{status}' AND other IS NOT NULL ORDER BY step {order} LIMIT 1"
        if row := db.execute(f"SELECT step, other FROM entries WHERE {nearest}").fetchone():
            other = pack(unpack(row["other"], old), new)
            db.execute("UPDATE entries SET other = ? WHERE step = ?", (other, row["step"]))


# Step n takes a file from format n to n + 1; an empty file is format 0. Add steps, never edit one.
MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = [_format_1, _format_2, _format_3]


def version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection) -> None:
    """Bring the file to today's format, inside the caller's transaction."""
    for number in range(version(db), len(MIGRATIONS)):
        MIGRATIONS[number](db)
        db.execute(f"PRAGMA user_version = {number + 1}")
