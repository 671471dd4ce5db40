"""One command's hold on the campaign: read the game, then record, undo or redo."""

import sqlite3
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from pydantic import ValidationError

from assistant.campaign import exports, notes, rulebooks
from assistant.campaign.entry import Entry, Kind
from assistant.campaign.packing import pack, pack_entry, unpack, unpack_entry
from assistant.errors import AssistantError
from assistant.first_release import games, saved, scenes
from assistant.pack import Pack
from assistant.rules.game import Game

# An upgrade leaves the games of format 1 as they are, since there is one for every command ever given.
_TODAYS = b'{"format":'

# The same saved game is read many times between writes.
_unpack_game = lru_cache(maxsize=4)(unpack)


@lru_cache(maxsize=4)
def _parse(snapshot: bytes) -> Game:
    try:
        if snapshot.startswith(_TODAYS):
            return Game.model_validate_json(snapshot)
        return games.upgraded(saved.Game.model_validate_json(snapshot))
    except ValidationError as error:
        raise sqlite3.DatabaseError("the saved game is not valid") from error


class Turn:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        state = db.execute("SELECT game, base FROM state").fetchone()
        if state is None or not isinstance(state["base"], int):
            raise sqlite3.DatabaseError("the saved game is missing")
        self._snapshot = _unpack_game(state["game"])
        self._base: int = state["base"]
        self.wrote = False

    @property
    def game(self) -> Game:
        return _parse(self._snapshot)

    def resumed(self, rules: Pack, game: Game) -> Game:
        """The `game` of now, ready to be corrected even if an earlier release saved it."""
        if self._snapshot.startswith(_TODAYS):
            return exports.carried_over(rules, game)
        rows = self._db.execute("SELECT * FROM entries WHERE status = 'standing' ORDER BY step DESC LIMIT 2")
        entries = (unpack_entry(row, self._base) for row in rows.fetchall())
        last = next((entry for entry in entries if not entry.data.get("asks")), Entry())
        if not scenes.is_correctable(rules, last.data):
            return scenes.resumed(rules, saved.Game.model_validate_json(self._snapshot), game)
        if (before := self._saved_before(last.data.get("first", last.id))) is None:
            return game
        earlier = scenes.resumed(rules, saved.Game.model_validate_json(before), _parse(before))
        return scenes.followed(rules, earlier, last.data, game)

    @property
    def next_id(self) -> int:
        """The id that `record` will give. Undo never frees one for reuse."""
        return self._last_step() + 1 - self._base

    def record(self, game: Game, entry: Entry) -> int:
        """Make `game` the current one, as one step of undo."""
        return self.record_saved(game.saved(), entry)

    def record_saved(self, snapshot: bytes, entry: Entry) -> int:
        return self._push(snapshot, entry, None) - self._base

    def replace(self, game: Game, history: Sequence[Entry], entry: Entry) -> None:
        """Put another campaign's game and history in place of these, as one step of undo."""
        old_base, self._base = self._base, self._last_step()
        self._db.executemany(
            "INSERT INTO entries VALUES (?, 'standing', ?, ?, ?, NULL, NULL)",
            ((self._base + old.id, old.night, old.scene, pack_entry(old)) for old in history),
        )
        for old in history:
            notes.index(self._db, self._base + old.id, old)
        self._push(game.saved(), entry, old_base)

    def revise(self, changes: rulebooks.Changes) -> None:
        """Change the rulebook, as a part of the step that was just recorded."""
        rulebooks.write(self._db, self._last_step(), changes)

    def undo(self, key: str | None = None) -> Entry | None:
        row = self._one("status = 'standing' AND other IS NOT NULL ORDER BY step DESC")
        if row is None:
            return None
        first = row["step"] if row["other_base"] is None else self._base + 1
        self._db.execute(
            "UPDATE entries SET status = 'undone' WHERE status = 'standing' AND step >= ?", (first,)
        )
        return self._cross(row, "undo", key)

    def redo(self, key: str | None = None) -> Entry | None:
        row = self._one("status = 'undone' AND other IS NOT NULL ORDER BY step")
        if row is None:
            return None
        self._db.execute(
            "UPDATE entries SET status = 'standing' WHERE status = 'undone' AND step <= ?", (row["step"],)
        )
        return self._cross(row, "redo", key)

    def before(self, entry_id: int) -> Game:
        """The game as it was just before a standing entry."""
        if (snapshot := self._saved_before(entry_id)) is None:
            raise AssistantError(
                "That was undone, or came in with an import, so it cannot be changed. Roll it anew."
            )
        return _parse(snapshot)

    def _saved_before(self, entry_id: int) -> bytes | None:
        step, snapshot = self._base + entry_id, self._snapshot
        for row in self._db.execute(
            "SELECT step, other, other_base FROM entries"
            " WHERE status = 'standing' AND step >= ? ORDER BY step DESC",
            (step,),
        ):
            if row["other_base"] is not None:
                break
            snapshot = unpack(row["other"], snapshot)
            if row["step"] == step:
                return snapshot
        return None

    def seen(self, key: str | None) -> Entry | None:
        """The entry that a command with this key has already recorded, undone or redone."""
        row = self._one("step = (SELECT step FROM writes WHERE key = ?)", key)
        return None if row is None else replace(unpack_entry(row, self._base), key=key)

    def _one(self, condition: str, *values: object) -> sqlite3.Row | None:
        row: sqlite3.Row | None = self._db.execute(
            f"SELECT * FROM entries WHERE {condition} LIMIT 1", values
        ).fetchone()
        return row

    def _last_step(self) -> int:
        return int(self._db.execute("SELECT coalesce(max(step), 0) FROM entries").fetchone()[0])

    def _push(self, snapshot: bytes, entry: Entry, other_base: int | None) -> int:
        step = self._last_step() + 1
        try:
            game = _parse(snapshot)
        except sqlite3.DatabaseError as error:
            # Saving it would leave a campaign that never opens again.
            raise AssistantError(
                "That would take the game past one of its limits, so nothing changed."
            ) from error
        self._db.execute("UPDATE entries SET status = 'dropped', other = NULL WHERE status = 'undone'")
        body = pack_entry(replace(entry, time=round(time.time(), 3)))
        self._db.execute(
            "INSERT INTO entries VALUES (?, 'standing', ?, ?, ?, ?, ?)",
            (step, game.night, game.scene, body, pack(self._snapshot, snapshot), other_base),
        )
        notes.index(self._db, step, entry)
        self._save(snapshot, "record", step, entry.key)
        return step

    def _cross(self, row: sqlite3.Row, kind: Kind, key: str | None) -> Entry:
        """Swap the current game with the one on the far side of an entry."""
        entry, snapshot = unpack_entry(row, self._base), unpack(row["other"], self._snapshot)
        _parse(snapshot)
        other_base = row["other_base"]
        if other_base is not None:
            self._base, other_base = other_base, self._base
        self._db.execute(
            "UPDATE entries SET other = ?, other_base = ? WHERE step = ?",
            (pack(self._snapshot, snapshot), other_base, row["step"]),
        )
        self._save(snapshot, kind, row["step"], key)
        return entry

    def _save(self, snapshot: bytes, kind: Kind, step: int, key: str | None) -> None:
        self._db.execute("UPDATE state SET game = ?, base = ?", (pack(snapshot), self._base))
        self._db.execute("INSERT INTO writes (kind, step, key) VALUES (?, ?, ?)", (kind, step, key))
        self._snapshot, self.wrote = snapshot, True
