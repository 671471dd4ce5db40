"""An open campaign. Any number of threads and processes may use one file at once."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, Self

from assistant.campaign import rulebooks
from assistant.campaign.backup_folder import LINKS
from assistant.campaign.backups import Backups
from assistant.campaign.database import Database
from assistant.campaign.entry import Entry, Write
from assistant.campaign.notes import Note, search
from assistant.campaign.packing import unpack_entry
from assistant.campaign.restoring import RESTORED_AT
from assistant.campaign.soundness import check
from assistant.campaign.turn import Turn
from assistant.files import expanded
from assistant.pack import Pack
from assistant.pack.rulebook import Rulebook
from assistant.rules.game import Game


class Campaign:
    def __init__(self, database: Database) -> None:
        self.path = database.path
        self._database = database
        self._backups = Backups(database.backups)
        self._rulebook = rulebooks.Reader()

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
    def rulebook(self) -> Rulebook:
        with self._database.transaction() as db:
            return self._rulebook.read(db)

    def amend(self, changes: rulebooks.Changes) -> None:
        """Change its rulings, house rules or pack, with no step of undo."""
        with self._database.transaction(write=True) as db:
            rulebooks.amend(db, changes)

    def before(self, entry_id: int) -> Game:
        """The game as it was just before a standing entry."""
        with self._database.transaction() as db:
            return Turn(db).before(entry_id)

    def resumed(self, pack: Pack) -> Game:
        with self._database.transaction() as db:
            turn = Turn(db)
            return turn.resumed(pack, turn.game)

    @property
    def revision(self) -> int:
        """Rises by one at each record, undo and redo, by any process. A restore raises it too."""
        with self._database.transaction() as db:
            return int(db.execute("SELECT coalesce(max(revision), 0) FROM writes").fetchone()[0])

    @property
    def restored_at(self) -> int:
        """The revision that the last restore gave, or 0. What was read before then is of another history."""
        return int(self.setting(RESTORED_AT, 0))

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
                # A join with `state` would have SQLite sort every entry to find the last few.
                "SELECT step, night, scene, body, (SELECT base FROM state) AS base FROM entries"
                " WHERE status = 'standing' AND other_base IS NULL AND step > (SELECT base FROM state)"
                f"{''.join(f' AND {name} = ?' for name in wanted)} ORDER BY step DESC LIMIT ?",
                (*wanted.values(), -1 if last is None else last),
            ).fetchall()
            return [unpack_entry(row, row["base"]) for row in reversed(rows)]

    def notes(self, about: Sequence[Sequence[str]] | None = None) -> list[Note]:
        """The notes that stand; or those that hold every word of any one of these groups."""
        with self._database.transaction() as db:
            return search(db, about)

    def feed(self, after_revision: int, most: int = -1) -> list[Write]:
        """Every write since a revision, in order, or the first few."""
        with self._database.transaction() as db:
            rows = db.execute(
                "SELECT * FROM writes JOIN entries USING (step) CROSS JOIN state"
                " WHERE revision > ? ORDER BY revision LIMIT ?",
                (after_revision, most),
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
            if name == LINKS:  # Else losing the file would bring back links that were renewed.
                with suppress(OSError):
                    folder = self._database.backups
                    folder.write(folder.links, json.dumps(value).encode())

    def check(self) -> None:
        """Read the whole file, and raise if any of it is damaged."""
        with self._database.transaction() as db:
            check(db)
