"""Where a pack is, and what its files hold."""

import os
from functools import cache, lru_cache
from pathlib import Path, PureWindowsPath
from typing import Any

from assistant.errors import AssistantError
from assistant.files import parse_toml, read_text, suggestion
from assistant.shipped import shipped

MAX_FILES = 100

Source = tuple[Path, str]
Document = tuple[Path, dict[str, Any]]
Stamp = tuple[tuple[Path, int, int], ...]


@cache
def shipped_packs() -> list[str]:
    return sorted(each.parent.name for each in shipped("packs").glob("*/pack.toml"))


def in_play(remembered: str, configured: str) -> str:
    """The folder of a pack that an earlier release did not keep. If it has moved, the config may name it."""
    if not remembered or remembered in shipped_packs() or Path(remembered, "pack.toml").is_file():
        return remembered or configured
    name = PureWindowsPath(remembered).name  # It splits at either slash, for a campaign from another system.
    if name != Path(configured).name:
        raise AssistantError(
            f"This campaign is played with the pack that was at {remembered}. "
            f'Put it back, or name the folder "{name}" in the config, as `pack` under [game].'
        )
    return configured


def folder_of(pack: str) -> Path:
    """The folder of a pack that ships with the program, or the folder that is named."""
    folder = shipped("packs") / pack if pack in shipped_packs() else Path(pack)
    if not (folder / "pack.toml").is_file():
        way_out = suggestion(pack, shipped_packs())
        raise AssistantError(f"There is no pack at {pack}: a pack is a folder with a pack.toml. {way_out}")
    return folder


def files_in(folder: Path, ending: str) -> list[Path]:
    """`pack.toml` first, then by name. A pack reads nothing outside its folder."""
    try:
        with os.scandir(folder) as entries:
            found = [each for each in entries if each.name.endswith(ending) and not each.name.startswith(".")]
    except (FileNotFoundError, NotADirectoryError):
        return []
    if len(found) > MAX_FILES:
        raise AssistantError(f"{folder} is over the limit of {MAX_FILES} {ending} files. Join some of them.")
    for each in found:
        # Some installers link the program's own files to their cache.
        if not each.is_file(follow_symlinks=False) and not is_shipped(folder):
            raise AssistantError(f"{each.path} is not a plain file of this folder. Put a copy in its place.")
    return [folder / name for name in sorted((e.name for e in found), key=lambda n: (n != "pack.toml", n))]


def pack_files(folder: Path) -> list[Path]:
    """A pack's rules, its phrases and its rules text."""
    return [path for ending in (".toml", ".yaml", ".md") for path in files_in(folder, ending)]


@cache
def shipped_sources(pack: str, ending: str) -> tuple[Source, ...]:
    """Read once, since every line that is heard asks for them."""
    return tuple(map(source, files_in(folder_of(pack), ending)))


def is_shipped(path: Path) -> bool:
    return shipped("packs") in path.parents[:2] and ".." not in path.parts[-2:]


def stamp(*paths: Path) -> Stamp:
    """It differs whenever one of these files has been saved."""
    try:
        return tuple((path, (status := path.stat()).st_mtime_ns, status.st_size) for path in paths)
    except (OSError, ValueError):  # Reading it says why.
        return tuple((path, 0, 0) for path in paths)


def source(path: Path, encoding: str | None = None) -> Source:
    """A file and its text, which is read again only once it has been saved."""
    return _read(stamp(path), "utf-8" if is_shipped(path) else encoding)


@lru_cache(maxsize=256)
def _read(stamped: Stamp, encoding: str | None) -> Source:
    path = stamped[0][0]
    return path, read_text(path, encoding=encoding)


@lru_cache(maxsize=256)
def document(source: Source) -> Document:
    path, text = source
    return path, parse_toml(text, path)


def merged(base: Any, over: Any) -> Any:
    """Tables are merged key by key; anything else, a list too, is replaced."""
    if isinstance(base, dict) and isinstance(over, dict):
        return base | {key: merged(base.get(key), value) for key, value in over.items()}
    return over
