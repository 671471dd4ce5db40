"""A reply's lines, for the screen and for the voice."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Literal

from assistant.rules.events import Said, Weight
from assistant.understanding.words import number_words

# How much the voice says, and which lines that takes in.
Say = Literal["totals", "short", "everything"]
_SPOKEN: dict[Say, tuple[Weight, ...]] = {
    "totals": ("total",),
    "short": ("total", "short", "hint"),
    "everything": ("total", "short", "hint", "colour"),
}
_SYMBOLS = [
    (re.compile(pattern), words)
    for pattern, words in [
        (r"(?<=\d)[-–](?=\d)", " to "),
        (r"\+(?=0\b)", " "),
        (r"\+ ?(?=\d)", " plus "),
        (r"(?:(?<!\w)-|−| - )(?=\d)", " minus "),
        (r"(?<=\d)\.(?=\d)", " point "),
        (r"(?<=\d)%", " percent"),
        (r" = ", " makes "),
        (r"&", " and "),
        (r"’", "'"),
        # A remark in brackets is set off by pauses, so that it does not run into its sentence.
        (r"(?<=\w) ?[(\[]|(?<=\w)[)\]](?= \w)", ", "),
        (r"(?<!\w)-|-(?!\w)|_|[^\w\s.,:;?!'\u0300-\u0dff-]", " "),
    ]
]


def printed(lines: Iterable[Said]) -> str:
    return "\n".join(line.text for line in lines if line.text)


def spoken(lines: Sequence[Said], say: Say = "short", given: Collection[str] = ()) -> str:
    """Hints that have been `given` are left out. Rather than stay silent, it says more."""
    for weights in (_SPOKEN[say], _SPOKEN["short"], _SPOKEN["everything"]):
        chosen = (line for line in lines if line.weight in weights and line.hint not in given)
        said = (line.text if line.short is None or "colour" in weights else line.short for line in chosen)
        if words := " ".join(aloud(text) for text in said if text):
            return words
    return ""


def aloud(line: str) -> str:
    """Words and plain punctuation alone, so that no voice meets a symbol or takes a name for markup."""
    line = re.sub(r"^(\d+)\. ", lambda found: f"{count(int(found[1])).capitalize()}, ", line)
    for symbol, words in _SYMBOLS:
        line = symbol.sub(words, line)
    line = re.sub(r"\d{1,6}", lambda found: f" {count(int(found[0]))} ", line)
    return re.sub(r" (?=[.,:;?!])", "", " ".join(line.split()))


def count(number: int) -> str:
    return number_words(number)
