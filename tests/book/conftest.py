from pathlib import Path

import pytest

from assistant.book import markdown, reading
from assistant.library import load_library
from assistant.pack.switches import Rules

CHAPTERS = Path(__file__).with_name("chapters")


@pytest.fixture(scope="session")
def read():
    """The chapter that some Markdown makes, under the title Tidecraft."""
    pack = load_library("coterie", Rules()).pack

    def read(text):
        whole = markdown.outline(text)
        whole.title = whole.title or "Tidecraft"
        return reading.read(pack, whole, {*pack.moves, *pack.commands})

    return read


@pytest.fixture(scope="session")
def power(read):
    """The move that one power's paragraphs make."""
    return lambda *paragraphs: read("\n\n".join(("## Level 1", "### *Eddy*", *paragraphs))).moves["eddy"]
