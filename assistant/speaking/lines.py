"""A reply's lines, for the screen and for the voice."""

import re
from collections.abc import Iterable

from assistant.rules.sheet import Character
from assistant.understanding.words import number_words

_PRONOUNS = {
    "she": ("she", "her", "her"),
    "he": ("he", "him", "his"),
    "it": ("it", "it", "its"),
    "they": ("they", "them", "their"),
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
        (r"(?<!\w)-|-(?!\w)|_|[^\w\s.,:;?!'\u0300-\u0dff-]", " "),
    ]
]


class Aside(str):
    """A line that is printed and not spoken."""


class Colour(str):
    """A line that the voice leaves out when asked to be brief."""


def printed(lines: Iterable[str]) -> str:
    return "\n".join(filter(None, lines))


def spoken(lines: Iterable[str], brief: bool = False) -> str:
    silent = (Aside, Colour) if brief else (Aside,)
    return " ".join(aloud(line) for line in lines if line and not isinstance(line, silent))


def aloud(line: str) -> str:
    """Words and plain punctuation alone, so that no voice meets a symbol or takes a name for markup."""
    line = re.sub(r"^(\d+)\. ", lambda found: f"{count(int(found[1])).capitalize()}, ", line)
    for symbol, words in _SYMBOLS:
        line = symbol.sub(words, line)
    line = re.sub(r"\d{1,6}", lambda found: f" {count(int(found[0]))} ", line)
    return re.sub(r" (?=[.,:;?!])", "", " ".join(line.split()))


def count(number: int) -> str:
    return number_words(number)


def listing(items: Iterable[object], last: str = "and") -> str:
    *most, final = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def plural(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def sentence(text: str) -> str:
    ended = text.rstrip('"').endswith((".", "?", "!"))
    return text and f"{text[0].upper()}{text[1:]}{'' if ended else '.'}"


def fill(wording: str, sheet: Character | None, weapon: int | None = None) -> str:
    """A move's wording, about this character; with none, about anyone."""
    pronoun = re.split(r"\W", sheet.pronouns.lower())[0] if sheet else "they"
    they, them, their = _PRONOUNS.get(pronoun, _PRONOUNS["they"])
    s, es, be, have = ("", "", "are", "have") if they == "they" else ("s", "es", "is", "has")
    words: dict[str, object] = {
        "they": they,
        "them": them,
        "their": their,
        "s": s,
        "es": es,
        "is": be,
        "has": have,
    }
    if sheet:
        harm = max(1, sheet.stats.blood) if weapon is None else weapon
        words |= {"name": sheet.name, "harm": harm, "more_harm": harm + 1}
    else:
        words |= {"name": "the roller", "harm": "the weapon's", "more_harm": "more"}
    return re.sub(
        rf"(?<=[.?!] )(?:{they}|the roller)\b", lambda m: m[0].capitalize(), wording.format_map(words)
    )
