"""Adding books to a campaign: all that were named, or none."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

import tomli_w

from assistant import files
from assistant.book import reading, shelf
from assistant.book.chapters import Chapter
from assistant.book.markdown import Section
from assistant.book.shelf import Shelf
from assistant.errors import AssistantError
from assistant.library import load_library
from assistant.pack import Pack
from assistant.pack.switches import Rules
from assistant.values import key_of

State = Literal["empty", "new", "updated", "same", "edited"]


class Lesson(NamedTuple):
    source: Path
    chapter: Chapter
    name: str
    state: State


class Taught(NamedTuple):
    pack: Pack
    lessons: list[Lesson]
    kept: list[Path]  # edited books that were set aside


def teach(books: Shelf, game: str, rules: Rules, paths: Iterable[Path], replace: bool = False) -> Taught:
    """With `replace`, a book that the MC has edited is written afresh."""
    pack, had = load_library(game, rules).pack, books.texts()
    if pack.features is None:
        raise AssistantError(f'{pack.name} cannot learn from a book: its pack names no "features" tag.')
    shelved = {name: entries(text) for name, text in had.items()}
    lessons, changes = [], dict[str, str]()
    for path in reading.chapter_files(paths):
        name, chapter = _placed(pack, reading.outline_of(path), shelved)
        text, old = shelf.marked(tomli_w.dumps(chapter.document)), changes.get(name) or had.get(name)
        state: State = (
            "empty" if not chapter.document else "same" if old == text else "updated" if old else "new"
        )
        if state == "updated" and old and shelf.is_edited(old) and not replace:
            if shelf.mark(old) != shelf.mark(text):
                raise AssistantError(
                    f"{path} has changed, but {books.path(name)} has your edits, so nothing changed. "
                    "Add --replace to read it afresh; the edited file is then kept beside the new one."
                )
            state = "edited"
        if state in ("new", "updated"):
            changes[name], shelved[name] = text, entries(text)
        lessons.append(Lesson(path, chapter, name, state))
    if any(lesson.state != "empty" for lesson in lessons):
        pack = books.tried(game, rules, changes).pack
    return Taught(pack, lessons, books.write(changes))


def entries(text: str) -> set[str]:
    """The keys of a book's moves and playbooks. A broken one has none."""
    with suppress(AssistantError, TypeError):
        document = files.parse_toml(text, "")
        return {key_of(str(key)) for part in ("moves", "playbooks") for key in document.get(part, ())}
    return set()


def _placed(pack: Pack, whole: Section, shelved: Mapping[str, set[str]]) -> tuple[str, Chapter]:
    """A book takes the place of one with its title, unless they have no move in common."""
    for number in count(1):
        name = key_of(whole.title) + (f"-{number}" if number > 1 else "")
        others = (key for other, keys in shelved.items() if other != name for key in keys)
        chapter = reading.read(pack, whole, {*pack.moves, *pack.commands, *pack.playbooks, *others})
        if not (shelved.get(name) and chapter.document) or shelved[name] & {
            *chapter.moves,
            *chapter.playbooks,
        }:
            break
    return name, chapter
