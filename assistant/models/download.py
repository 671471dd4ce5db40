"""Fetch one file of a model and check it. Nothing else in the program uses the internet."""

import hashlib
import io
import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import huggingface_hub
from huggingface_hub import constants
from huggingface_hub.file_download import http_get
from huggingface_hub.utils.tqdm import disable_progress_bars

from assistant.errors import AssistantError
from assistant.models.catalogue import File, Model

_CHUNK = 1 << 16  # bytes: the most that a cut can lose
_WORTH_TELLING = 20_000_000  # bytes; a smaller file is soon there


class _AnotherFile(Exception):
    pass


class _Part(io.BufferedWriter):
    """A file that grows from where it was left, and tells of each tenth: lines suit a screen reader."""

    def __init__(self, path: Path, size: int, tell: Callable[[int], None]) -> None:
        super().__init__(io.FileIO(path, "a"))
        self._size, self._tell = size, tell

    def write(self, data: Any, /) -> int:
        before, count = 10 * self.tell() // self._size, super().write(data)
        if before < (tenths := 10 * self.tell() // self._size) and self._size > _WORTH_TELLING:
            self._tell(10 * tenths)
        return count


def fetch(model: Model, file: File, scratch: Path, tell: Callable[[str], None]) -> Path:
    """A checked copy of the file: from Hugging Face's own cache if it is there, or else downloaded."""
    cached = huggingface_hub.try_to_load_from_cache(model.repo, file.path, revision=model.revision)
    path = scratch / file.path
    for held in (cached, path):
        if isinstance(held, str | Path) and _is_intact(Path(held), file):
            return Path(held)

    path.parent.mkdir(parents=True, exist_ok=True)
    with _Part(path, file.size, lambda share: tell(f"{model.name}: {share}%")) as part:
        if part.tell() < file.size:
            _download(model, file, part)
    if not _is_intact(path, file):
        path.unlink()
        raise AssistantError(
            f"The download of {model.name} was damaged ({file.path} fails its checksum) and has been "
            f"thrown away; try again with: mc-assistant models get {model.name}"
        )
    return path


def _download(model: Model, file: File, part: _Part) -> None:
    """The library's own `hf_hub_download` throws away a file that it has not finished."""
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # its retries are not the user's business
    disable_progress_bars("huggingface_hub.http_get")
    constants.DOWNLOAD_CHUNK_SIZE = _CHUNK
    constants.HF_HUB_DISABLE_TELEMETRY = True  # A script may have loaded the library before us.
    checks = huggingface_hub.get_session().event_hooks["response"]
    checks.append(check := partial(_refuse_another_file, file))
    try:
        # With no network this fails at once, where the download would retry for half a minute.
        url = huggingface_hub.hf_hub_url(model.repo, file.path, revision=model.revision)
        huggingface_hub.get_hf_file_metadata(url, token=False, timeout=constants.HF_HUB_ETAG_TIMEOUT)
        http_get(url, part, resume_size=part.tell(), expected_size=file.size)
    except Exception as error:  # the library's errors, and its HTTP client's, share no base class
        if isinstance(error, OSError) and error.errno:
            raise  # the disk, not the network
        raise AssistantError(
            f"Could not download {model.name} from huggingface.co ({_cause(error)}); check the internet "
            f"connection, then run: mc-assistant models get {model.name}"
        ) from error
    finally:
        checks.remove(check)


def _refuse_another_file(file: File, response: Any) -> None:
    """Before the library starts the download afresh with it, as it does with any whole answer."""
    headers = response.headers
    whole = response.status_code == 200 and "content-encoding" not in headers
    other_size = whole and headers.get("content-length", str(file.size)) != str(file.size)
    a_page = response.is_success and "html" in headers.get("content-type", "")
    if response.request.method == "GET" and (other_size or a_page):
        raise _AnotherFile


def _cause(error: BaseException) -> str:
    if isinstance(error, _AnotherFile):
        return "something else answered, such as a network's sign-in page"
    while error.__cause__ and not hasattr(error, "response"):
        error = error.__cause__
    if status := getattr(getattr(error, "response", None), "status_code", None):
        return f"it answered {status}"
    return "the connection failed or was cut"


def _is_intact(path: Path, file: File) -> bool:
    if not path.is_file() or path.stat().st_size != file.size:
        return False
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == file.sha256
