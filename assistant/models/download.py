"""Fetch one file of a model and check it. Nothing else in the program uses the internet."""

import hashlib
import logging
from pathlib import Path

import huggingface_hub

from assistant.errors import AssistantError
from assistant.models.catalogue import File, Model


def fetch(model: Model, file: File, scratch: Path) -> Path:
    """A checked copy of the file: from Hugging Face's own cache if it is there, or else downloaded."""
    cached = huggingface_hub.try_to_load_from_cache(model.repo, file.path, revision=model.revision)
    for held in (cached, scratch / file.path):
        if isinstance(held, str | Path) and _is_intact(Path(held), file):
            return Path(held)

    path = _download(model, file, scratch)
    if not _is_intact(path, file):
        path.unlink()
        raise AssistantError(
            f"The download of {model.name} was damaged ({file.path} fails its checksum) and has been "
            f"thrown away; try again with: mc-assistant models get {model.name}"
        )
    return path


def _download(model: Model, file: File, scratch: Path) -> Path:
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # its retries are not the user's business
    try:
        # With no network this fails at once, where the download would retry for half a minute.
        url = huggingface_hub.hf_hub_url(model.repo, file.path, revision=model.revision)
        huggingface_hub.get_hf_file_metadata(
            url, token=False, timeout=huggingface_hub.constants.HF_HUB_ETAG_TIMEOUT
        )
        return Path(
            huggingface_hub.hf_hub_download(
                model.repo, file.path, revision=model.revision, local_dir=scratch, token=False
            )
        )
    except Exception as error:  # the library's errors, and its HTTP client's, share no base class
        if isinstance(error, OSError) and error.filename:
            raise  # the disk, not the network
        raise AssistantError(
            f"Could not download {model.name} from huggingface.co ({_cause(error)}); check the internet "
            f"connection, then run: mc-assistant models get {model.name}"
        ) from error


def _cause(error: BaseException) -> str:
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
