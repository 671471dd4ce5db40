"""Whether a campaign file is whole. It only reads, and judges a file of any format by its checksums."""

import json
import sqlite3
from collections.abc import Iterator

from assistant.campaign import notes, rulebooks, schema
from assistant.campaign.packing import unpack
from assistant.campaign.turn import Turn


def check(db: sqlite3.Connection) -> None:
    """Everything. It takes time in step with the file."""
    check_pages(db)
    check_rows(db)
    _expect(
        db.execute(
            "SELECT NOT EXISTS (SELECT 1 FROM entries WHERE status NOT IN ('standing', 'undone', 'dropped'))"
            " AND NOT EXISTS (SELECT revision, key FROM writes LEFT JOIN entries USING (step)"
            "  WHERE kind != 'restore' AND (status IS NULL OR kind NOT IN ('record', 'undo', 'redo')))"
            " AND (SELECT count(*) = count(DISTINCT step) FROM writes WHERE kind = 'record')"
            " AND (SELECT count(*) = coalesce(max(revision) - min(revision) + 1, 0) FROM writes)"
            # Only an import moves the base.
            " AND (SELECT base = 0 OR EXISTS"
            "  (SELECT 1 FROM entries WHERE other_base IS NOT NULL OR other IS NULL) FROM state)"
        ).fetchone()[0],
        "the history does not add up",
    )
    _expect(notes.is_indexed(db, _notes(db)), "the notes differ from the history's")
    if schema.version(db) >= schema.ONE_FILE:
        rulebooks.check(db)


def _notes(db: sqlite3.Connection) -> Iterator[tuple[int, notes.Note]]:
    for row in db.execute("SELECT step, body FROM entries ORDER BY step"):
        if b'"notes"' in (body := unpack(row["body"])):
            for note in json.loads(body).get("data", {}).get("notes", ()):
                yield row["step"], notes.Note.model_validate(note)


def check_pages(db: sqlite3.Connection) -> None:
    _expect(db.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok", "some pages are unreadable")


def check_rows(db: sqlite3.Connection, latest: int = -1) -> None:
    """The game, the settings, and the history (or its latest part) with each game that undo can reach."""
    state = db.execute("SELECT game, base FROM state").fetchone()
    _expect(state is not None, "the saved game is missing")
    now = unpack(state["game"])
    if schema.version(db) == len(schema.MIGRATIONS):
        _ = Turn(db).game
    for row in db.execute("SELECT name, CAST(value AS TEXT) AS value FROM settings"):
        json.loads(row["value"] or "")
    for row in db.execute("SELECT body FROM entries ORDER BY step DESC LIMIT ?", (latest,)):
        unpack(row["body"])
    for status, order in (("standing", "DESC"), ("undone", "ASC")):
        near, when = now, None
        for row in db.execute(
            f"SELECT night, scene, other, other_base FROM entries WHERE status = '{status}'"
            f" AND other IS NOT NULL ORDER BY step {order} LIMIT ?",
            (latest,),
        ):
            far = unpack(row["other"], near)
            # These two have no checksum, but the game that the entry left knows them too.
            if when != (when := (row["night"], row["scene"])):
                left = json.loads(near if status == "standing" else far)
                _expect(
                    when == (left.get("night", 1), left.get("scene", 1)), "an entry is in the wrong scene"
                )
            near = far


def holds_all_of(db: sqlite3.Connection, earlier: sqlite3.Connection) -> bool:
    """Whether `db` is the same campaign as `earlier`, and has all of its play.

    Entries are never removed, and each is timed to the millisecond, so the last one tells. That needs no id,
    and also tells apart two lines of play that parted at a restore.
    """
    last = earlier.execute("SELECT step, body FROM entries ORDER BY step DESC LIMIT 1").fetchone()
    if last is None:
        return True
    same = db.execute("SELECT body FROM entries WHERE step = ?", (last["step"],)).fetchone()
    return same is not None and _time(same) == _time(last)


def _time(entry: sqlite3.Row) -> object:
    return json.loads(unpack(entry["body"]))["time"]


def _expect(holds: object, fault: str) -> None:
    if not holds:
        raise sqlite3.DatabaseError(fault)
