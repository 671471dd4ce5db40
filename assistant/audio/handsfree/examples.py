"""Commands to say aloud, in the words of the table's own game."""

from collections.abc import Iterator
from itertools import cycle
from typing import NamedTuple

from assistant.errors import AssistantError
from assistant.rules.scope import Scope
from assistant.table import Table


class Example(NamedTuple):
    name: str
    call: str  # for a roll
    change: str  # to their sheet


def examples(table: Table) -> Iterator[Example]:
    """Round and round the characters, or the pack's samples."""
    pack, characters = table.pack, table.sitting().peopled().game.characters
    if not characters:
        raise AssistantError(f"{pack.name} comes with no characters; add or import one, and try again.")
    for sheet, call in zip(cycle(characters), cycle((pack.tips.roll, *pack.tips.calls))):
        fill = Scope(pack, sheet).fill
        yield Example(sheet.name, fill(call), fill(pack.tips.sheet))
