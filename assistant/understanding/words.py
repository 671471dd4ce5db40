"""Text as plain words, so that "Renée's +1" and "renee's plus one" are the same."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from itertools import islice
from typing import NamedTuple

from unicode_rbnf import FormatPurpose, RbnfEngine

POSSESSIVE = "s"

_APOSTROPHES = "'\u2019\u2018\u02bc`\u00b4"
_LETTER = rf"(?:[^\W\d_{_APOSTROPHES}]|[\u0300-\u036f])"
_DASH = r"[-\u2212\u2013]"
# "-1", "2d6-1" and "takes - 1", but not "7-9", "rolled 4 - 5" or "rolls - 4 5".
_MINUS = (
    rf"(?<![\d-]){_DASH}(?=\d)|(?:(?<=d\d)|(?<=d\d\d)|(?<=d\d{{3}})) ?{_DASH}(?= ?\d)"
    rf"|(?<=[^\W\d] ){_DASH}(?= \d+\b(?!(?:\W|and)+\d))"
)
_SPELT = rf"\b{_LETTER}(?:-{_LETTER}){{2,}}\b"  # A recogniser may write a rare name as "D-M-I-T-R-I".
_LONGEST_FIGURE = 15
_COMMON_WORDS, _REAL_WORDS = 2500, 55_000
_WORD = re.compile(
    rf"(?P<ordinal>\d{{1,2}})(?:st|nd|rd|th)\b|(?P<number>\d{{1,3}}(?:,\d{{3}})+(?!\d)|\d+)"
    rf"|(?P<plus>\+)|(?P<and>&)|(?P<minus>{_MINUS})|(?<=\w)[{_APOSTROPHES}]s\b"
    rf"|{_SPELT}|{_LETTER}+(?:[{_APOSTROPHES}](?!s\b){_LETTER}+)*",
    re.IGNORECASE,
)
_FOLDED = re.compile(r"[a-z]+(?: [a-z]+)*")
# Letters that Unicode does not take apart into a base and an accent.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "\u0131": "i"}
    | dict.fromkeys(f"{_APOSTROPHES}-", "")
)


class Word(NamedTuple):
    """A folded word, and where it stands in the text."""

    text: str
    start: int
    end: int
    figure: int | None = None  # the number in figures that it spells, or helps to spell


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


@cache
def _english() -> tuple[frozenset[str], frozenset[str]]:
    """The commonest words, and all but the rarest, from SymSpell's list by frequency."""
    with files("symspellpy").joinpath("frequency_dictionary_en_82_765.txt").open(encoding="utf-8") as lines:
        words = [line.partition(" ")[0] for line in islice(lines, _REAL_WORDS)]
    return frozenset(words[:_COMMON_WORDS]), frozenset(words)


def is_real(word: str) -> bool:
    """Whether a folded word is English as it stands, and so no slip of the fingers."""
    return word in _english()[1]


def common_words() -> frozenset[str]:
    return _english()[0]


def is_common(word: str) -> bool:
    return word in _english()[0]


@lru_cache(maxsize=8192)
def _fold_word(word: str) -> str:
    apart = unicodedata.normalize("NFKD", word.casefold().translate(_PLAIN))
    return unicodedata.normalize("NFC", "".join(c for c in apart if not unicodedata.combining(c)))


def split(text: str) -> list[Word]:
    """The words of a text, with figures and signs spelt out."""
    words: list[Word] = []
    for found in _WORD.finditer(text):
        figure = None
        if found["ordinal"]:
            said = number_words(int(found["ordinal"]), FormatPurpose.ORDINAL)
        elif found["number"]:
            written = found[0].replace(",", "")
            figure = int(written.lstrip("0")[:_LONGEST_FIGURE] or 0)
            said = number_words(figure) if len(written) <= 3 else written
        else:
            said = found.lastgroup or _fold_word(found[0])
        words += (Word(part, found.start(), found.end(), figure) for part in said.split())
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


def is_glued(text: str, at: int) -> bool:
    """Whether a word that starts here is written as one with the word before it, as in "1+1"."""
    return bool(re.search(r"[\w+][^\s,;:]*$", text[max(0, at - 20) : at]))


def as_written(text: str, start: int, end: int) -> str:
    """The user's own spelling of some words, with the symbols at their ends: "$500", ".38", "(mostly)"."""
    while start and not text[start - 1].isspace() and text[start - 1] not in ",;:":
        start -= 1
    ending = re.match(r"[^\w,;:]*?(?=[\s.!?]*$)|[^\w\s,;:]*?(?=[.!?]*(?:[\s,;:]|$))|", text[end:])
    written = " ".join(text[start : end + (ending.end() if ending else 0)].split())
    if re.search(r"(?<!\w)\w\.\w$", written) and text[end : end + 1] == ".":
        written += "."  # the last stop of "D.J."
    quoted = len(written) > 2 and written[0] in "\"'“‘" and written[-1] in "\"'”’"
    return written[1:-1].rstrip(".,") if quoted else written
