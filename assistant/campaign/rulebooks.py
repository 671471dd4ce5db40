"""The rulebook in the campaign's file.

Each version of each of its files belongs to a step of the history, and counts while that step stands. So undo
and redo need do nothing about it. Step 0 always stands.
"""

import hashlib
import sqlite3
from collections.abc import Mapping

from assistant.campaign.packing import pack, unpack
from assistant.pack.rulebook import Rulebook

# A file that the step took out has no digest and no text.
TABLE = """CREATE TABLE rulebook (
    name TEXT NOT NULL, step INTEGER NOT NULL, digest TEXT, text BLOB, PRIMARY KEY (name, step)
)"""
_REST = ""  # the name of all that is not a file, as JSON

Changes = Mapping[str, str | None]


class Reader:
    """Gives the rulebook in force: the same object, for as long as it does not change."""

    def __init__(self) -> None:
        self._versions: list[tuple[str, str, int]] = []
        self._rulebook = Rulebook()

    def read(self, db: sqlite3.Connection) -> Rulebook:
        rows = db.execute(
            "SELECT name, digest, max(step) FROM rulebook LEFT JOIN entries USING (step)"
            " WHERE step = 0 OR status = 'standing' GROUP BY name"
        )
        if (versions := [tuple(row) for row in rows if row["digest"]]) != self._versions:
            texts = {name: _text(db, name, step) for name, _, step in versions}
            self._rulebook = Rulebook.model_validate_json(texts.pop(_REST, "{}")).but(files=texts)
            self._versions = versions
        return self._rulebook


def _text(db: sqlite3.Connection, name: str, step: int) -> str:
    row = db.execute("SELECT text, digest FROM rulebook WHERE name = ? AND step = ?", (name, step)).fetchone()
    text = unpack(row["text"]).decode()
    if _digest(name, text) != row["digest"]:
        raise sqlite3.DatabaseError("a file of the rulebook is not the one that was saved")
    return text


def _digest(name: str, text: str) -> str:
    return hashlib.sha256(f"{name}\0{text}".encode()).hexdigest()[:16]


def changes(old: Rulebook, new: Rulebook) -> Changes:
    before, after = (each.files | {_REST: each.model_dump_json(exclude={"files"})} for each in (old, new))
    return {name: after.get(name) for name in before | after if before.get(name) != after.get(name)}


def write(db: sqlite3.Connection, step: int, changed: Changes) -> None:
    db.execute("DELETE FROM rulebook WHERE step IN (SELECT step FROM entries WHERE status = 'dropped')")
    for name, text in changed.items():
        kept = (None, None) if text is None else (_digest(name, text), pack(text.encode()))
        db.execute("INSERT OR REPLACE INTO rulebook VALUES (?, ?, ?, ?)", (name, step, *kept))


def amend(db: sqlite3.Connection, changed: Changes) -> None:
    """Change it with no step of its own. Only undoing the import that brought this campaign takes it back."""
    (step,) = db.execute(
        "SELECT coalesce(max(step), 0) FROM entries WHERE status = 'standing' AND other_base IS NOT NULL"
    ).fetchone()
    write(db, step, changed)


def check(db: sqlite3.Connection) -> None:
    for row in db.execute("SELECT name, step FROM rulebook WHERE text IS NOT NULL OR digest IS NOT NULL"):
        _text(db, *row)
