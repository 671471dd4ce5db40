"""From a Markdown file to a chapter of pack data."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from assistant import files
from assistant.book import chapters, markdown, playbooks
from assistant.book.chapters import Chapter
from assistant.book.markdown import Section
from assistant.book.terms import Terms
from assistant.errors import AssistantError
from assistant.pack import Pack
from assistant.pack.folders import MAX_FILES
from assistant.pack.moves import Move
from assistant.pack.schema import Playbook
from assistant.values import MAX_NAME, key_of

MAX_CHARACTERS = 250_000
MAX_PARAGRAPH = 10_000
MAX_HEADINGS = 600
_ENDINGS = (".md", ".markdown")


def chapter_files(paths: Iterable[Path]) -> list[Path]:
    found: dict[Path, Path] = {}
    for path in paths:
        inside = (
            (each for each in _walk(path) if each.suffix.lower() in _ENDINGS) if path.is_dir() else [path]
        )
        before = len(found)
        for each in inside:
            found.setdefault(each.resolve(), each)
            if len(found) > MAX_FILES:
                raise AssistantError(f"That is over the limit of {MAX_FILES} files. Name fewer at a time.")
        if not found and not before:
            raise AssistantError(f"{path} holds no Markdown files (.md), so nothing changed.")
    return list(found.values())


def _walk(folder: Path) -> Iterator[Path]:
    for each in sorted(folder.glob("[!.]*")):
        yield from _walk(each) if each.is_dir() and not each.is_symlink() else [each]


def outline_of(path: Path, encoding: str | None = None) -> Section:
    """The file's sections, under its title."""
    text = files.read_text(path, files.MEGABYTE, encoding)
    if len(text) > MAX_CHARACTERS:
        raise AssistantError(f"{path} is over the limit of {MAX_CHARACTERS:,} characters. Split it up.")
    try:
        whole = markdown.outline(text.lstrip())
    except RecursionError:
        raise AssistantError(f"{path} is nested too deep. Is it the right file?") from None
    if sum(1 for _ in whole.walk()) > MAX_HEADINGS:
        raise AssistantError(f"{path} is over the limit of {MAX_HEADINGS} headings. Split it up.")
    if any(len(part.title) > MAX_PARAGRAPH // 10 for part in whole.walk()) or any(
        len(block.whole) > MAX_PARAGRAPH for block in whole.flattened()
    ):
        raise AssistantError(
            f"{path} has a paragraph or list over the limit of {MAX_PARAGRAPH:,} characters, "
            f"or a heading over {MAX_PARAGRAPH // 10:,}. Break it up."
        )
    tops = [part for part in whole.parts if part.depth == 1]
    title = whole.title or (tops[0].title if len(tops) == 1 else "") or path.stem.replace("_", " ").title()
    whole.title = files.plain(title)[:MAX_NAME].strip() if key_of(title[:MAX_NAME]) else "Book"
    return whole


def read(pack: Pack, whole: Section, taken: Collection[str]) -> Chapter:
    terms, chapter = Terms(pack), Chapter(whole.title, taken)
    tops = [part for part in whole.parts if part.depth == 1 and part.parts]
    for section in tops if len(tops) > 1 else [whole]:
        reader = playbooks.read_playbook if playbooks.is_playbook(terms, section) else chapters.read_powers
        reader(terms, chapter, section)
    for model, entries in ((Move, chapter.moves), (Playbook, chapter.playbooks)):
        for key, entry in list(entries.items()):
            if mistakes := files.mistakes(model, entry):
                place, reason = mistakes[0]
                chapter.notes.append(
                    f"{files.located(entries.pop(key)['name'], place)}: {reason} It is left out."
                )
    return chapter
