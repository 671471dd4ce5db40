"""All that a campaign plays by, beyond what ships with the program."""

from pathlib import Path
from typing import Any, Self

from pydantic import Field

from assistant.errors import AssistantError
from assistant.files import MEGABYTE
from assistant.values import Value

HOUSE = "house.toml"
PACK = "pack/"  # before the name of each file of a pack of the user's own
BOOKS = "books/"
MAX_CHARACTERS = 32 * MEGABYTE


class Rulebook(Value):
    pack: str = ""  # a shipped pack's name, or the folder that the user's own first came from
    rulings: dict[str, Any] = Field(default={})  # those that a config has named
    files: dict[str, str] = Field(default={})  # the text of each, by its name
    origins: dict[str, str] = Field(default={})  # where HOUSE and PACK were last read, to name in a mistake

    def under(self, folder: str, ending: str = "") -> dict[str, str]:
        """The files in one of its folders, `pack.toml` first and then by name."""
        names = (name.removeprefix(folder) for name in self.files if name.startswith(folder))
        return {
            name: self.files[folder + name]
            for name in sorted(names, key=lambda name: (name != "pack.toml", name))
            if name.endswith(ending)
        }

    def with_files(self, changes: dict[str, str | None]) -> Self:
        """With these files put in, or taken out where they are None."""
        files = {name: text for name, text in (self.files | changes).items() if text is not None}
        if sum(map(len, files.values())) > MAX_CHARACTERS:
            raise AssistantError(
                f"A campaign's books, pack and house rules hold at most {MAX_CHARACTERS // MEGABYTE} MB "
                "of text, so nothing changed. Remove a book first."
            )
        return self.but(files=files)

    def read_from(self, origin: Path | None, place: str, files: dict[str, str]) -> Self:
        """With other house rules, or another copy of its own pack: `place` is HOUSE or PACK."""
        gone: dict[str, str | None] = {name: None for name in self.files if name.startswith(place)}
        origins = {key: each for key, each in self.origins.items() if key != place}
        changed = self.with_files(gone | {place + name: text for name, text in files.items()})
        return changed.but(origins=origins | ({place: str(origin)} if origin else {}))
