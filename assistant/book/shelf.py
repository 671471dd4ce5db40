"""A rulebook's books: for each, a file of pack data, its text, or both. Edits are never lost."""

import hashlib
import re
from itertools import count
from pathlib import PurePath

from assistant.errors import AssistantError
from assistant.files import suggestion
from assistant.pack.folders import MAX_FILES
from assistant.pack.rulebook import BOOKS, Rulebook
from assistant.values import key_of

_MARK = re.compile(r"(?m)^# As written: (\w+)\n")
_HEADER = '# Read from a book by "mc-assistant book add". It is pack data, and yours to edit.\n'


def _digest(body: str) -> str:
    return hashlib.sha256(body.strip().encode()).hexdigest()[:12]


def marked(body: str) -> str:
    return f"{_HEADER}# As written: {_digest(body)}\n\n{body}"


def mark(text: str) -> str | None:
    """What the file held when it was written."""
    return found[1] if (found := _MARK.search(text)) else None


def is_edited(text: str) -> bool:
    return mark(text) != _digest(_MARK.sub("", text.replace(_HEADER, "")))


def books(rulebook: Rulebook, ending: str = ".toml") -> dict[str, str]:
    """Each book's pack data, by its name."""
    return {name.removesuffix(ending): text for name, text in rulebook.under(BOOKS, ending).items()}


def texts(rulebook: Rulebook) -> dict[str, str]:
    """Each book's text, which is what rules questions are answered from."""
    return books(rulebook, ".md")


def set_aside(rulebook: Rulebook) -> dict[str, str]:
    """The edited books that were replaced or removed."""
    return books(rulebook, ".txt")


def called(rulebook: Rulebook, name: str) -> str:
    """The book that the MC means by a name, or by its file's."""
    known = {key_of(each): each for each in books(rulebook) | texts(rulebook) | set_aside(rulebook)}
    if found := known.get(key_of(name)) or known.get(key_of(PurePath(name).stem)):
        return found
    cure = suggestion(name, known.values()) if known else "This campaign has none."
    raise AssistantError(f'There is no book called "{name}". {cure}')


def with_book(rulebook: Rulebook, name: str, text: str | None, ending: str = ".toml") -> Rulebook:
    rulebook = rulebook.with_files({f"{BOOKS}{name}{ending}": text})
    if len(books(rulebook) | texts(rulebook)) > MAX_FILES:
        raise AssistantError(f"A campaign holds at most {MAX_FILES} books, so nothing changed. Remove some.")
    return rulebook


def replaced(rulebook: Rulebook, name: str, text: str | None) -> tuple[Rulebook, str | None]:
    """With a book written afresh, or taken out. An edited one is set aside, under the name returned."""
    old, aside = books(rulebook).get(name), set_aside(rulebook)
    if name in aside and text is None:
        return rulebook.with_files({f"{BOOKS}{name}.txt": None}), None
    rulebook = with_book(rulebook, name, text)
    if old in (None, text) or not is_edited(old or ""):
        return rulebook, None
    spare = next(each for number in count(1) if (each := f"{name}.edited-{number}") not in aside)
    return rulebook.with_files({f"{BOOKS}{spare}.txt": old}), spare
