"""The user's folder of models. A model is built aside and renamed into place, so it is whole or absent."""

import hashlib
import shutil
import sys
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from difflib import get_close_matches
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from assistant.config import models_dir
from assistant.errors import AssistantError
from assistant.models.catalogue import OPENAI_FILES, Kind, Model, catalogue, kind_of
from assistant.platforms import require_speech

Tell = Callable[[str], None]
Builder = Callable[[Path, Path], None]  # fills a new folder, given a scratch folder to work in

_may_fetch = ContextVar("may_fetch", default=True)


@contextmanager
def without_fetching() -> Iterator[None]:
    """Inside, a missing model is an error that says how to get it."""
    token = _may_fetch.set(False)
    try:
        yield
    finally:
        _may_fetch.reset(token)


def installed(kind: Kind) -> list[Path]:
    """Folders of this kind in the store, including any that the user unpacked there."""
    return [folder for folder in sorted(models_dir().glob("[!.]*")) if kind_of(folder) == kind]


def is_installed(name: str) -> bool:
    return kind_of(models_dir() / name) is not None


def want(name: str) -> None:
    """Note a model as unfinished, as a download that was cut is. `remove` takes that back."""
    with suppress(OSError):  # fetching anything will say what is wrong with the folder
        if not is_installed(name):
            _scratch(name).mkdir(parents=True, exist_ok=True)


def is_unfinished(name: str) -> bool:
    return _scratch(name).exists() and not is_installed(name)


def megabytes_fetched(name: str) -> int:
    """How much of an unfinished model is here."""
    files = (_scratch(name) / "download" / file.path for file in catalogue()[name].files)
    return round(sum(file.stat().st_size for file in files if file.exists()) / 1e6)


def progress(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def ensure(name_or_folder: str | Path, tell: Tell = progress) -> Path:
    """A folder that an engine can load, fetched or converted first if need be."""
    if model := named(str(name_or_folder)):
        if not (_may_fetch.get() or is_installed(model.name)):
            raise AssistantError(
                f"{model.name} is not installed; it is fetched on first use, or now with: "
                f"mc-assistant models get {model.name}"
            )
        return _build(model.name, partial(_install, model, tell), tell)
    for folder in (Path(name_or_folder).expanduser(), models_dir() / name_or_folder):
        if folder.is_dir():
            return _adopt(folder, tell)
    raise _unknown(str(name_or_folder))


def remove(name: str) -> bool:
    """Delete a model, and any unfinished download of it. False if there was neither."""
    if model := named(name):
        name = model.name
    elif name not in {folder.name for folder in models_dir().glob("[!.]*") if kind_of(folder)}:
        raise _unknown(name)
    folder, scratch = models_dir() / name, _scratch(name)
    was_there = folder.exists() or scratch.exists()
    try:
        shutil.rmtree(scratch, ignore_errors=True)
        if folder.is_symlink():
            folder.unlink()
        elif folder.exists():
            shutil.rmtree(folder.rename(scratch))
    except OSError as error:
        raise AssistantError(
            f"Could not remove {folder} ({error.strerror}); close any assistant that uses it and try again."
        ) from error
    return was_there


def named(name: str) -> Model | None:
    """The model that goes by this name here, at its source, or as plain "base" or "john"."""
    for model in catalogue().values():
        source_names = (Path(file.path).stem for file in model.files if file.path.endswith((".zip", ".onnx")))
        if name in (model.name, model.name.split("-", 1)[1], f"openai/{model.name}", *source_names):
            return model
    return None


def _unknown(name: str) -> AssistantError:
    near = get_close_matches(name, catalogue(), n=1)
    hint = f"did you mean {near[0]}?" if near else f"the models are {', '.join(catalogue())}."
    return AssistantError(f"There is no model or model folder called {name!r}; {hint}")


def _adopt(folder: Path, tell: Tell) -> Path:
    """The user's own folder as it is, or a converted copy if it holds OpenAI's weights."""
    if kind_of(folder) is None:
        raise AssistantError(
            f"{folder} is not a whole model: Whisper needs {', '.join(OPENAI_FILES)} (or a CTranslate2 "
            "model.bin with its vocabulary), Vosk needs am/final.mdl, and Piper an .onnx with its .onnx.json."
        )
    weights = folder / "model.safetensors"
    if not weights.exists() or (folder / "model.bin").exists():
        return folder
    version = f"{folder.resolve()} {weights.stat().st_size} {weights.stat().st_mtime_ns}"
    name = f"converted-{hashlib.sha256(version.encode(errors='replace')).hexdigest()[:12]}"
    return _build(name, lambda target, _: _convert(folder, target), tell)


def _scratch(name: str) -> Path:
    return models_dir() / f".{name}.partial"


@contextmanager
def _alone_with(name: str, tell: Tell) -> Iterator[None]:
    lock = FileLock(models_dir() / f".{name}.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        tell(f"Another assistant is fetching {name}. Waiting for it.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _build(name: str, fill: Builder, tell: Tell) -> Path:
    folder, scratch = models_dir() / name, _scratch(name)
    if is_installed(name):
        return folder
    require_speech()
    try:
        models_dir().mkdir(parents=True, exist_ok=True)
        with _alone_with(name, tell):
            if not is_installed(name):  # another process may have been first
                new = scratch / "new"
                shutil.rmtree(new, ignore_errors=True)
                new.mkdir(parents=True)
                fill(new, scratch)
                shutil.rmtree(folder, ignore_errors=True)  # one that has lost files
                new.rename(folder)
                shutil.rmtree(scratch, ignore_errors=True)
    except OSError as error:
        raise AssistantError(
            f"Could not store {name} in {models_dir()} ({error.strerror or error}); free some space, "
            "or set MC_ASSISTANT_MODELS to a folder that can be written."
        ) from error
    return folder


def _install(model: Model, tell: Tell, target: Path, scratch: Path) -> None:
    from assistant.models.download import fetch  # late: a run with its models in place loads no HTTP client

    here = megabytes_fetched(model.name)
    note = f"Going on from {here} MB" if here else "This happens once"
    tell(f"Fetching {model.name} ({model.megabytes} MB). {note}.")
    files = [fetch(model, file, scratch / "download", tell) for file in model.files]
    if model.kind == "vosk":
        _unzip(files[0], target, scratch / "unzipped")
    elif model.kind == "piper":
        for file in files:
            shutil.copyfile(file, target / file.name)
    else:
        if len({file.parent for file in files}) > 1:  # some were in Hugging Face's cache and some not
            files = [_gathered(file, scratch / "download") for file in files]
        _convert(files[0].parent, target)


def _gathered(file: Path, folder: Path) -> Path:
    return file if file.parent == folder else Path(shutil.copyfile(file, folder / file.name))


def _unzip(archive: Path, target: Path, scratch: Path) -> None:
    shutil.rmtree(scratch, ignore_errors=True)
    with zipfile.ZipFile(archive) as zipped:
        zipped.extractall(scratch)
    for part in (scratch / archive.stem).iterdir():
        part.rename(target / part.name)


def _convert(source: Path, target: Path) -> None:
    from assistant.models.convert import convert_whisper

    try:
        convert_whisper(source, target)
    except (AssistantError, ImportError, OSError):
        raise
    except Exception as error:  # anything can be wrong with a user's own files
        raise AssistantError(
            f"{source} does not hold Whisper weights that can be converted ({error}); "
            "download that model again, or use whisper-base.en."
        ) from error
