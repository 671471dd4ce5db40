"""One table's voiceprints, in the user's data folder: outside the campaign, its backups and its exports."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

import numpy as np
from filelock import FileLock
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from assistant.config import data_dir
from assistant.errors import AssistantError
from assistant.speakers.voiceprint import Voiceprint


class Saved(BaseModel):
    """What is kept of one person's voice."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    sheet: int | None = None  # the id of their character's, which outlasts a change of name
    from_phone: bool = False  # they have agreed that presses on their phone may teach it
    model: str = ""
    seconds: float = Field(default=0, ge=0)
    vector: tuple[float, ...] = ()

    @property
    def voiceprint(self) -> Voiceprint:
        return Voiceprint(np.array(self.vector, np.float32), self.seconds, self.model)

    def holding(self, voiceprint: Voiceprint) -> "Saved":
        vector = tuple(round(value, 4) for value in voiceprint.vector.tolist())
        update = {"model": voiceprint.model, "seconds": voiceprint.seconds, "vector": vector}
        return self.model_copy(update=update)


_FILE = TypeAdapter(dict[str, Saved])


def folder() -> Path:
    return data_dir() / "voices"


def load(table: str) -> dict[str, Saved]:
    """By name. A damaged file counts as empty, since its voices can be learnt again in a minute."""
    try:
        return dict(_parsed((folder() / f"{table}.json").read_bytes()))
    except (OSError, ValidationError):
        return {}


@lru_cache(maxsize=1)
def _parsed(raw: bytes) -> dict[str, Saved]:
    return _FILE.validate_json(raw)


@contextmanager
def editing(table: str) -> Iterator[dict[str, Saved]]:
    """The table's voices, which are saved as they are left."""
    file = folder() / f"{table}.json"
    try:
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder() / ".lock"):
            yield (voices := load(table))
            if voices:
                (aside := file.with_suffix(".new")).write_bytes(_FILE.dump_json(voices))
                aside.replace(file)
            else:
                file.unlink(missing_ok=True)
    except OSError as error:
        raise AssistantError(
            f"Could not save the voices in {folder()} ({error.strerror}); mend that and try again."
        ) from error
