"""The MC's notes. Each is part of the entry that made it, so undo takes it back; SQLite finds its words."""

import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import AfterValidator, Field, model_validator

from assistant.campaign.entry import Entry
from assistant.files import validated
from assistant.understanding.figures import in_figures
from assistant.values import Value, tidy

MAX_NOTES = 5000
MAX_NOTE = 500

# `words` is the text as it is searched: "Søren owes forty two" as "soren owes 42".
_TABLE = """CREATE VIRTUAL TABLE IF NOT EXISTS notes USING fts5 (
    text UNINDEXED, step UNINDEXED, night UNINDEXED, secret UNINDEXED, forgotten UNINDEXED, words,
    tokenize = 'porter unicode61 remove_diacritics 2'
)"""


class Note(Value):
    text: Annotated[str, Field(min_length=1, max_length=MAX_NOTE), AfterValidator(tidy)]
    night: int = Field(default=1, ge=1, le=10**9)
    secret: bool = False
    forgotten: bool = False  # it cancels the earlier notes of the same text

    @model_validator(mode="before")
    @classmethod
    def _bare_words(cls, given: Any) -> Any:
        return {"text": given} if isinstance(given, str) else given


class _Notes(Value):
    notes: list[Note] = Field(max_length=MAX_NOTES)


def of(entry: Entry) -> list[Note]:
    return [Note.model_validate(each) for each in entry.data.get("notes", ())]


def holding(entry: Entry, notes: Sequence[Note]) -> Entry:
    data = entry.data | {"notes": [note.model_dump(exclude_defaults=True) for note in notes]}
    return replace(entry, data={key: value for key, value in data.items() if key != "notes" or value})


def standing(notes: Sequence[Note]) -> list[Note]:
    forgotten = {note.text: at for at, note in enumerate(notes) if note.forgotten}
    return [note for at, note in enumerate(notes) if at > forgotten.get(note.text, -1)]


def as_now(entries: Sequence[Entry], current: Callable[[], list[Note]]) -> list[Entry]:
    """The entries, without the notes that have since been forgotten or marked anew."""
    kept = set(current()) if any("notes" in entry.data for entry in entries) else set()
    return [holding(e, [n for n in of(e) if n in kept]) if "notes" in e.data else e for e in entries]


def given(document: Mapping[str, Any], source: object, night: int) -> list[Note]:
    """A file's notes, each as its words or as a table."""
    found = validated(_Notes, {"notes": document.get("notes", [])}, source).notes
    return [note if "night" in note.model_fields_set else note.but(night=night) for note in found]


def placed(history: list[Entry], notes: list[Note]) -> list[Entry]:
    """An export's log, holding the notes that the export lists, which may have been edited."""
    if standing([note for entry in history for note in of(entry)]) == notes:
        return history
    *earlier, last = [holding(entry, []) for entry in history] or [
        Entry(text="Notes.", id=1, night=1, scene=1)
    ]
    return [*earlier, holding(last, notes)]


def index(db: sqlite3.Connection, step: int, entry: Entry) -> None:
    for note in of(entry):
        _insert(db, note.text, step, note.night, note.secret, note.forgotten)


def _insert(db: sqlite3.Connection, text: str, *rest: object) -> None:
    db.execute(_TABLE)
    db.execute("INSERT INTO notes VALUES (?, ?, ?, ?, ?, ?)", (text, *rest, _searched(text)))


def _searched(text: str) -> str:
    return " ".join(in_figures(text))


def index_afresh(db: sqlite3.Connection) -> None:
    """Format 2 searched a note's text as it was written."""
    if _has_table(db):
        rows = db.execute("SELECT text, step, night, secret, forgotten FROM notes ORDER BY rowid").fetchall()
        db.execute("DROP TABLE notes")
        for row in rows:
            _insert(db, *row)


def is_indexed(db: sqlite3.Connection, made: Iterable[tuple[int, Note]]) -> bool:
    """Whether the searchable copy, which has no checksum, holds just the notes that each step made."""
    rows = db.execute("SELECT * FROM notes ORDER BY rowid") if _has_table(db) else ()
    held = [(row["step"], row["text"], row["night"], row["secret"], row["forgotten"]) for row in rows]
    return held == [(step, each.text, each.night, each.secret, each.forgotten) for step, each in made]


def _has_table(db: sqlite3.Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = 'notes'").fetchone())


def search(db: sqlite3.Connection, about: Sequence[Sequence[str]] | None) -> list[Note]:
    """The notes that hold every word of any one of these groups, oldest first; with None, all of them."""
    if not _has_table(db):
        return []
    # Quoted, so that a word of the user's is never one of the search's own.
    groups = (" AND ".join(f'"{word}"' for word in in_figures(" ".join(words))) for words in about or ())
    query = " OR ".join(f"({group})" for group in groups if group) or '""'
    rows = db.execute(
        "SELECT text, notes.night, secret, forgotten FROM notes JOIN entries ON entries.step = notes.step"
        f" WHERE {'?' if about is None else 'notes MATCH ?'} AND status = 'standing'"
        " AND entries.step > (SELECT base FROM state) ORDER BY notes.rowid",
        (True if about is None else query,),
    )
    return standing([Note.model_validate(dict(row)) for row in rows])
