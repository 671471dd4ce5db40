"""A game's own files, sent from the page, made into a pack."""

import re
import tempfile
from itertools import count
from pathlib import Path, PurePosixPath

from pydantic import BaseModel, Field, ValidationError

from assistant.conversation.first_night import games, own_games
from assistant.errors import AssistantError
from assistant.files import MEGABYTE

MAX_UPLOAD = 150 * MEGABYTE


class _Contents(BaseModel):
    """An upload's first line. The files follow it, end to end."""

    name: str = Field(max_length=200)
    files: list[tuple[str, int]] = Field(min_length=1, max_length=5000)  # each one's path and size


def make(upload: bytes) -> tuple[str, list[str]]:
    """The new game's name, and the report of what was read. Raises AssistantError."""
    from assistant.newpack import write_pack  # It loads the PDF reader.

    head, _, body = upload.partition(b"\n")
    try:
        contents = _Contents.model_validate_json(head)
    except ValidationError:
        raise AssistantError("Choose from 1 to 5,000 PDF, Markdown, JSON or YAML files.") from None
    stem = "-".join(re.findall(r"[^\W_]+", contents.name.lower()))[:40].strip("-") or "game"
    taken = {Path(pack).name for pack in games().values()}
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    folder = next(own_games() / e for e in names if e not in taken and not (own_games() / e).exists())
    own_games().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as place:
        try:
            report = write_pack(folder, _unpacked(Path(place), contents, body))
        except AssistantError as fault:
            raise AssistantError(_without(place, str(fault))) from None
    name = next(name for name, pack in games().items() if pack == str(folder))
    return name, [_without(place, line) for line in report]


def _unpacked(place: Path, contents: _Contents, body: bytes) -> list[Path]:
    """Writes the files below `place` and nowhere else, and gives the files or folder that were chosen."""
    chosen, at = {}, 0
    for name, size in contents.files:
        parts = [
            re.sub(r"[^\w .-]", "_", part).strip(" .")[-100:] or "_" for part in PurePosixPath(name).parts
        ]
        path = place.joinpath(*parts or ["_"])
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(body[at : (at := at + size)])
        chosen[place / path.relative_to(place).parts[0]] = True
    return list(chosen)


def _without(place: str, text: str) -> str:
    return re.sub(rf"{re.escape(place)}[/\\]?", "", text)
