"""Adding books to a rulebook: all that were named, or none."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

import tomli_w

from assistant import files
from assistant.book import reading, shelf
from assistant.book.chapters import Chapter
from assistant.book.contents import Contents
from assistant.book.markdown import Section, outline
from assistant.book.transcript import transcript
from assistant.errors import AssistantError
from assistant.library import library_of
from assistant.pack import Pack
from assistant.pack.rulebook import BOOKS, Rulebook
from assistant.values import key_of

State = Literal["empty", "new", "updated", "same", "edited"]


class Lesson(NamedTuple):
    source: Path
    chapter: Chapter
    name: str
    state: State


class Taught(NamedTuple):
    pack: Pack
    rulebook: Rulebook
    lessons: list[Lesson]
    put_back: list[str]  # books that were given as pack data
    kept: list[str]  # edited books that were set aside


def teach(
    rulebook: Rulebook, paths: Iterable[Path], replace: bool = False, encoding: str | None = None
) -> Taught:
    """With `replace`, a book that the MC has edited is written afresh."""
    # Without its books, so that a chapter is read the same whatever else is there.
    pack = library_of(rulebook.with_files({BOOKS + name: None for name in rulebook.under(BOOKS)})).pack
    if pack.features is None:
        raise AssistantError(f'{pack.name} cannot learn from a book: its pack names no "features" tag.')
    shelved = {name: entries(text) for name, text in shelf.books(rulebook).items()}
    lessons, put_back, kept = list[Lesson](), dict[str, Path](), list[str]()
    for path in reading.chapter_files(paths):
        if path.name.lower().removesuffix(".txt").endswith(".toml"):
            data = files.read_text(path, encoding=encoding)
            if not data.strip():  # as a `book export` that failed leaves it
                raise AssistantError(
                    f'{path} is empty, so nothing changed. To drop a book, run "book remove".'
                )
            put_back[name := _its_name(rulebook, path, data)], shelved[name] = path, entries(data)
            rulebook = shelf.with_book(rulebook, name, data)
            continue
        whole, texts = reading.outline_of(path, encoding), shelf.texts(rulebook)
        words = transcript(whole.title, whole if isinstance(whole, Section) else outline(whole.text))
        name, chapter = _placed(pack, whole, shelved, words, texts)
        text = shelf.marked(tomli_w.dumps(chapter.document)) if chapter.document else None
        old = shelf.books(rulebook).get(name)
        state: State = "updated" if old or name in texts else "new"
        if not (text or words):
            state = "empty"
        elif old == text and texts.get(name, "") == words:
            state = "same"
        if state == "updated" and old and shelf.is_edited(old) and not replace:
            if shelf.mark(old) != shelf.mark(text or ""):
                raise AssistantError(
                    f"{path} has changed, but the book {name} has your edits, so nothing changed. "
                    "Add --replace to read it afresh; your edited one is then kept beside it."
                )
            state = "edited"
        if state != "empty":
            rulebook = shelf.with_book(rulebook, name, words or None, ".md")
        if state in ("new", "updated"):
            (rulebook, spare), shelved[name] = shelf.replaced(rulebook, name, text), entries(text or "")
            kept += filter(None, [spare])
        lessons.append(Lesson(path, chapter, name, state))
    return Taught(_played(rulebook, put_back), rulebook, lessons, list(put_back), kept)


def _its_name(rulebook: Rulebook, path: Path, text: str) -> str:
    """The book that some pack data was taken from, whatever its file is now called."""
    books = shelf.books(rulebook)
    marked = (name for name, old in books.items() if shelf.mark(text) and shelf.mark(old) == shelf.mark(text))
    stem = path.name.partition(".")[0]
    return next(marked, None) or {key_of(name): name for name in books}.get(
        key_of(stem), key_of(stem) or "book"
    )


def _played(rulebook: Rulebook, put_back: Mapping[str, Path]) -> Pack:
    """The game with these books. A mistake is named by the file that the MC has in hand."""
    try:
        return library_of(rulebook).pack
    except AssistantError as error:
        message = str(error)
        for name, path in put_back.items():
            message = message.replace(str(Path(BOOKS, f"{name}.toml")), str(path), 1)
        raise AssistantError(message) from None


def entries(text: str) -> set[str]:
    """The keys of a book's moves and playbooks. A broken one has none."""
    with suppress(AssistantError, TypeError):
        document = files.parse_toml(text, "")
        return {key_of(str(key)) for part in ("moves", "playbooks") for key in document.get(part, ())}
    return set()


def _placed(
    pack: Pack,
    whole: Section | Contents,
    shelved: Mapping[str, set[str]],
    words: str,
    texts: Mapping[str, str],
) -> tuple[str, Chapter]:
    """A book takes the place of one with its title, unless they have no move, or no line, in common."""
    for number in count(1):
        name = key_of(whole.title) + (f"-{number}" if number > 1 else "")
        others = (key for other, keys in shelved.items() if other != name for key in keys)
        chapter = reading.read(pack, whole, {*pack.moves, *pack.commands, *pack.playbooks, *others})
        if shelved.get(name) and chapter.document:
            if shelved[name] & {*chapter.moves, *chapter.playbooks}:
                break
        elif not (shelved.get(name) or name in texts) or _lines(words) & _lines(texts.get(name, "")):
            break
    return name, chapter


def _lines(text: str) -> set[str]:
    """Less its title."""
    return set(filter(None, text.splitlines()[1:]))
