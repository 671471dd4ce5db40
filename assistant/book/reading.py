"""From Markdown, a PDF or a Foundry module to a chapter of pack data."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from assistant import files
from assistant.book import chapters, finding, foundry, games, labelled, markdown, pdf, playbooks
from assistant.book.chapters import Chapter
from assistant.book.contents import Contents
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
MAX_PDF_HEADINGS = 6000
_ENDINGS = (".md", ".markdown", ".pdf")


def chapter_files(paths: Iterable[Path]) -> list[Path]:
    """The files that were named, and those in each folder. A Foundry module is one source, whole."""
    found: dict[Path, Path] = {}
    for path in paths:
        if path.suffix.lower() == ".zip":
            raise AssistantError(f"{path} is a zip file: unpack it, and name the folder that comes out.")
        several = path.is_dir() and not foundry.is_module(path)
        inside = (each for each in _walk(path) if each.suffix.lower() in _ENDINGS) if several else [path]
        before = len(found)
        for each in inside:
            found.setdefault(each.resolve(), each)
            if len(found) > MAX_FILES:
                raise AssistantError(f"That is over the limit of {MAX_FILES} files. Name fewer at a time.")
        if not found and not before:
            raise AssistantError(
                f"{path} holds no Markdown files (.md), PDFs or Foundry sources, so nothing changed."
            )
    return list(found.values())


def _walk(folder: Path) -> Iterator[Path]:
    for each in sorted(folder.glob("[!.]*")):
        yield from _walk(each) if each.is_dir() and not each.is_symlink() else [each]


def outline_of(path: Path, encoding: str | None = None) -> Section | Contents:
    """A file's sections under its title, or what a module holds."""
    if foundry.is_module(path):
        return foundry.contents_of(path, encoding)
    return _outlined(path, text_of(path, encoding))


def contents_of(path: Path, encoding: str | None = None) -> Contents:
    """The moves, playbooks and foes of a whole game."""
    if foundry.is_module(path):
        return foundry.contents_of(path, encoding)
    text = text_of(path, encoding)
    return finding.contents_of(_outlined(path, text), text)


def text_of(path: Path, encoding: str | None = None) -> str:
    """Any source's words, as Markdown."""
    if foundry.is_module(path):
        return foundry.contents_of(path, encoding).text
    if _is_pdf(path):
        return pdf.markdown_of(path)
    text = files.read_text(path, files.MEGABYTE, encoding)
    if len(text) > MAX_CHARACTERS:
        raise AssistantError(f"{path} is over the limit of {MAX_CHARACTERS:,} characters. Split it up.")
    return text


def _is_pdf(path: Path) -> bool:
    return path.suffix.lower() == ".pdf"


def _outlined(path: Path, text: str) -> Section:
    try:
        whole = markdown.outline(text.lstrip())
    except RecursionError:
        raise AssistantError(f"{path} is nested too deep. Is it the right file?") from None
    if sum(1 for _ in whole.walk()) > (most := MAX_PDF_HEADINGS if _is_pdf(path) else MAX_HEADINGS):
        raise AssistantError(f"{path} is over the limit of {most:,} headings. Split it up.")
    for part in whole.walk() if _is_pdf(path) else ():  # An index or a table of names is no rule.
        part.blocks = [block for block in part.blocks if len(block.whole) <= MAX_PARAGRAPH]
    if any(len(part.title) > MAX_PARAGRAPH // 10 for part in whole.walk()) or any(
        len(block.whole) > MAX_PARAGRAPH for block in whole.flattened()
    ):
        raise AssistantError(
            f"{path} has a paragraph or list over the limit of {MAX_PARAGRAPH:,} characters, "
            f"or a heading over {MAX_PARAGRAPH // 10:,}. Break it up."
        )
    tops = [part for part in whole.parts if part.depth == 1]
    cover = _is_pdf(path) and not whole.blocks and tops and tops[0] is whole.parts[0]
    title = (
        whole.title
        or (tops[0].title if len(tops) == 1 or cover else "")
        or path.stem.replace("_", " ").title()
    )
    whole.title = files.plain(title)[:MAX_NAME].strip() if key_of(title[:MAX_NAME]) else "Book"
    return whole


def read(pack: Pack, whole: Section | Contents, taken: Collection[str]) -> Chapter:
    """A pack that says how its books are written is read so. Any other's are read as most games' are too."""
    terms = Terms(pack)
    if isinstance(whole, Contents):
        return checked(games.chapter_of(terms, whole, taken))
    chapter = Chapter(whole.title, {*taken, *pack.passives})
    tops = [part for part in whole.parts if part.depth == 1 and part.parts]
    for section in tops if len(tops) > 1 else [whole]:
        reader = playbooks.read_playbook if playbooks.is_playbook(terms, section) else chapters.read_powers
        reader(terms, chapter, section)
    labelled.read_entries(terms, chapter, whole)
    if not pack.book.headings:
        contents = finding.contents_of(whole, "")
        for entry in contents.entries:
            entry.learnt = True
        usual = games.chapter_of(terms, contents, taken)
        ranked = any("facts" in move for move in chapter.moves.values())
        chapter = usual if usual.playbooks or len(usual.moves) >= len(chapter.moves) + ranked else chapter
    return checked(chapter)


def checked(chapter: Chapter) -> Chapter:
    """Without whatever is past a pack's limits."""
    moves = (chapter.moves, chapter.passives, chapter.foes)
    for model, entries in (*((Move, each) for each in moves), (Playbook, chapter.playbooks)):
        for key, entry in list(entries.items()):
            if mistakes := files.mistakes(model, entry):
                place, reason = mistakes[0]
                chapter.notes.append(
                    f"{files.located(entries.pop(key)['name'], place)}: {reason} It is left out."
                )
    return chapter
