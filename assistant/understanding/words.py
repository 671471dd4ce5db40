"""Text as plain words, so that "Renée's +1" and "renee's plus one" are the same."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from unicode_rbnf import FormatPurpose, RbnfEngine

POSSESSIVE = "s"

_APOSTROPHES = "'\u2019\u2018\u02bc`\u00b4"
_LETTER = rf"(?:[^\W\d_{_APOSTROPHES}]|[\u0300-\u036f])"
_WORD = re.compile(
    rf"(?P<ordinal>\d{{1,2}})(?:st|nd|rd|th)\b|(?P<number>\d+)|(?P<plus>\+)|(?P<and>&)"
    rf"|(?P<minus>(?<!\d)[-\u2212\u2013](?=\d))|(?<=\w)[{_APOSTROPHES}]s\b"
    rf"|{_LETTER}+(?:[{_APOSTROPHES}](?!s\b){_LETTER}+)*",
    re.IGNORECASE,
)
_FOLDED = re.compile(r"[a-z]+(?: [a-z]+)*")
# Letters that Unicode does not take apart into a base and an accent.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "\u0131": "i"}
    | dict.fromkeys(_APOSTROPHES, "")
)


class Word(NamedTuple):
    """A folded word, and where it stands in the text."""

    text: str
    start: int
    end: int


@cache
def _numbers() -> RbnfEngine:
    return RbnfEngine.for_language("en")


@cache
def number_words(number: int, purpose: FormatPurpose = FormatPurpose.CARDINAL) -> str:
    """21 as "twenty one"."""
    return _numbers().format_number(number, purpose).text.replace("-", " ")


@cache
def digits() -> dict[str, str]:
    """How the numbers that are one word long are written in figures."""
    return {number_words(n): str(n) for n in (*range(20), *range(20, 100, 10))}


@lru_cache(maxsize=8192)
def _fold_word(word: str) -> str:
    apart = unicodedata.normalize("NFKD", word.casefold().translate(_PLAIN))
    return unicodedata.normalize("NFC", "".join(c for c in apart if not unicodedata.combining(c)))


def split(text: str) -> list[Word]:
    """The words of a text, with figures and signs spelt out."""
    words: list[Word] = []
    for found in _WORD.finditer(text):
        if found["ordinal"]:
            said = number_words(int(found["ordinal"]), FormatPurpose.ORDINAL)
        elif found["number"]:
            said = number_words(int(found[0])) if len(found[0]) <= 3 else found[0]
        else:
            said = found.lastgroup or _fold_word(found[0])
        words += (Word(part, found.start(), found.end()) for part in said.split())
    return words


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The text without case, accents, punctuation or figures."""
    return text if _FOLDED.fullmatch(text) else " ".join(word.text for word in split(text))


@lru_cache(maxsize=16384)
def spellings(text: str) -> dict[str, str]:
    """How the text writes each of its words that folding changes: {"ohara": "O'Hara"}."""
    if _FOLDED.fullmatch(text):
        return {}
    written = ((word.text, text[word.start : word.end]) for word in split(text))
    return {word: form for word, form in written if form != word and form[0].isalpha()}
