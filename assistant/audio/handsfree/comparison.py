"""Soundcheck's last step: the same recordings through each installed engine, and the better one saved."""

from collections.abc import Iterator
from pathlib import Path

import tomlkit

from assistant.audio.handsfree.trials import Trial
from assistant.audio.listening.engines import engine_of
from assistant.audio.listening.shared import SharedRecogniser
from assistant.config import ListenConfig
from assistant.errors import AssistantError
from assistant.files import read_text
from assistant.table import Table

_WRONG_COSTS = 2  # right commands: a miss costs only a repeat


def compare(trials: list[Trial], table: Table, rival: ListenConfig, config_file: Path) -> Iterator[str]:
    """`trials` are what the table's own engine made of them. A tie changes nothing."""
    own, other = engine_of(table.config.listen), engine_of(rival)
    recogniser = SharedRecogniser(rival, lambda _: None)
    try:
        if not recogniser.wait_until_tried():
            yield f"{other.title()} could not be compared. {recogniser.fault}"
            return
        results = {own: trials, other: [trial.again(table, recogniser.session()) for trial in trials]}
    finally:
        recogniser.close()
    scores = {}
    for engine, heard in results.items():
        right, wrong = sum(trial.right for trial in heard), sum(trial.wrong for trial in heard)
        scores[engine] = right - _WRONG_COSTS * wrong
        yield f"{engine.title()}: {right} right and {wrong} wrong, of {len(heard)}."
    if scores[own] == scores[other]:
        yield f"They hear you equally well, so {own.title()} stays."
        return
    better = max(scores, key=scores.__getitem__)
    save_engine(config_file, better, keep_model=better == own, encoding=table.config.encoding)
    yield f"{better.title()} hears you better. That is saved in {config_file}."


def save_engine(file: Path, engine: str, keep_model: bool, encoding: str | None = None) -> None:
    """The rest of the file stays as the user wrote it, comments and all."""
    file = file.resolve()
    document = tomlkit.parse(read_text(file, encoding=encoding) if file.exists() else "")
    listen = document.setdefault("listen", tomlkit.table())
    listen["engine"] = engine
    if not keep_model and listen.get("model"):
        listen["model"] = ""  # it was the other engine's
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        (new := file.with_name(f"{file.name}.new")).write_bytes(
            tomlkit.dumps(document).encode(encoding or "utf-8")
        )
        new.replace(file)
    except OSError as error:
        raise AssistantError(
            f'Could not save {file} ({error.strerror}); set engine = "{engine}" under [listen] yourself.'
        ) from error
