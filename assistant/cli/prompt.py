"""Typed lines: with history and completion on a terminal, and as they come from a pipe or a file."""

import codecs
import os
import re
import sys
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

from assistant.files import decode, encoding_of, warn_unless_unicode

if TYPE_CHECKING:
    from assistant.table import Table

_CHUNK = 65536
# Far over the table's own limit, which refuses the line; the rest of it is never held in memory.
_LONGEST = 8192


def typed_lines(table: "Table", blanks: bool = False) -> Iterator[str]:
    """Each line until the input ends. With `blanks`, Enter alone gives "": it serves as a key or a pedal."""
    if sys.stdin is None:
        return
    fancy = sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    for line in _prompted(table) if fancy else piped_lines(table.config.encoding):
        if line.strip() or (blanks and not line):
            yield line


def piped_lines(encoding: str | None = None) -> Iterator[str]:
    """Standard input, each line as soon as it ends. The `encoding` is that of lines which are not Unicode."""
    warned = False
    for raw in _raw_lines():
        used = encoding_of(raw)
        if encoding and not used.lower().startswith(("utf", "ascii")):
            used = encoding
        elif not warned:
            warned = warn_unless_unicode(raw, used, "The input")
        yield decode(raw, used)


def _raw_lines() -> Iterator[bytes]:
    # Unbuffered, so that a thread that waits here holds no lock when the program exits.
    stream = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    chunks = iter(partial(stream.read, _CHUNK), b"")
    first = next(chunks, b"")
    if wide := _wide_encoding(first):
        chunks = (text.encode() for text in codecs.iterdecode(chain([first], chunks), wide, "replace"))
    else:
        chunks = chain([first], chunks)
    begun, half_ended = b"", False
    for chunk in filter(None, chunks):
        # A CRLF may arrive in two parts.
        *lines, begun = re.split(
            rb"\r\n|[\r\n]", begun + (chunk.removeprefix(b"\n") if half_ended else chunk)
        )
        half_ended = chunk.endswith(b"\r")
        begun = begun[:_LONGEST]
        yield from (line[:_LONGEST] for line in lines)
    if begun:
        yield begun


def _wide_encoding(start: bytes) -> str | None:
    """UTF-16 or UTF-32, as Windows saves and pipes text. Their lines cannot be split as bytes."""
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = start[0::2].count(0), start[1::2].count(0)
    return ("utf-16-be" if even > odd else "utf-16-le") if abs(even - odd) > len(start) / 4 else None


def _prompted(table: "Table") -> Iterator[str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import CompleteEvent, Completer, Completion
    from prompt_toolkit.document import Document
    from prompt_toolkit.history import InMemoryHistory
    from prompt_toolkit.patch_stdout import patch_stdout
    from prompt_toolkit.shortcuts import CompleteStyle

    class Words(Completer):
        def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
            typed = document.text_before_cursor
            for word in table.phrasebook().completions(typed):
                yield Completion(word, -len(typed.rpartition(" ")[2]))

    # The campaign already holds what was said, so history needs no file of its own.
    earlier = [entry.heard for entry in table.campaign.entries(last=200) if entry.heard and not entry.seat]
    session: PromptSession[str] = PromptSession(
        "> ",
        history=InMemoryHistory(earlier),
        completer=Words(),
        # Completions are listed as plain lines, and only on Tab: a pop-up menu is lost on a screen reader.
        complete_style=CompleteStyle.READLINE_LIKE,
        complete_while_typing=False,
    )
    while True:
        try:
            with patch_stdout(raw=True):
                line = session.prompt()
        except (EOFError, KeyboardInterrupt):
            return
        yield line
