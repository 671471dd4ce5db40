"""An open campaign. Any number of threads and processes may use one file at once."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Self

from assistant.campaign.backups import Backups
from assistant.campaign.database import Database, check
from assistant.campaign.entry import Entry, Write
from assistant.campaign.packing import unpack_entry
from assistant.campaign.turn import Turn
from assistant.files import expanded
from assistant.rules.game import Game


class Campaign:
    def __init__(self, database: Database) -> None:
        self.path = database.path
        self._database = database
        self._backups = Backups(database.path)

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> Self:
        """Open a campaign, or start one. A newer, damaged or foreign file is refused and left as it is."""
        database = Database(expanded(path).absolute())
        database.create()
        campaign = cls(database)
        _ = campaign.game
        return campaign

    def close(self) -> None:
        self._backups.finish()
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def game(self) -> Game:
        with self._database.transaction() as db:
            return Turn(db).game

    @property
    def revision(self) -> int:
        """Rises by one at each record, undo and redo, by any process."""
        with self._database.transaction() as db:
            return int(db.execute("SELECT coalesce(max(revision), 0) FROM writes").fetchone()[0])

    @contextmanager
    def turn(self) -> Iterator[Turn]:
        """Shut out other writers. All that the turn did is saved on leaving, or none of it is."""
        with self._database.transaction(write=True) as db:
            turn = Turn(db)
            yield turn
        if turn.wrote:
            self._backups.refresh(turn.game.night)

    @contextmanager
    def still(self) -> Iterator[None]:
        """Everything read inside is from one moment, and other threads wait."""
        with self._database.transaction():
            yield

    def entries(
        self, *, night: int | None = None, scene: int | None = None, last: int | None = None
    ) -> list[Entry]:
        """The history that stands, oldest first."""
        wanted = {name: value for name, value in (("night", night), ("scene", scene)) if value is not None}
        with self._database.transaction() as db:
            rows = db.execute(
                "SELECT step, night, scene, body, base FROM state CROSS JOIN entries"
                " WHERE status = 'standing' AND other_base IS NULL AND step > (SELECT base FROM state)"
                f"{''.join(f' AND {name} = ?' for name in wanted)} ORDER BY step DESC LIMIT ?",
                (*wanted.values(), -1 if last is None else last),
            ).fetchall()
            return [unpack_entry(row, row["base"]) for row in reversed(rows)]

    def feed(self, after_revision: int) -> list[Write]:
        """Every write since a revision, in order."""
        with self._database.transaction() as db:
            rows = db.execute(
                "SELECT * FROM writes JOIN entries USING (step) CROSS JOIN state"
                " WHERE revision > ? ORDER BY revision",
                (after_revision,),
            ).fetchall()
            return [
                Write(row["revision"], row["kind"], replace(unpack_entry(row, row["base"]), key=row["key"]))
                for row in rows
            ]

    def setting(self, name: str, default: Any = None) -> Any:
        """A value that is kept with the campaign, but outside undo and export."""
        with self._database.transaction() as db:
            row = db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
            return default if row is None else json.loads(row["value"])

    def set_setting(self, name: str, value: Any) -> None:
        with self._database.transaction(write=True) as db:
            db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value)))

    def check(self) -> None:
        """Read the whole file, and raise if any of it is damaged."""
        with self._database.transaction() as db:
            check(db)
            self.entries()
