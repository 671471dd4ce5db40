"""What a question is about, and what kind of answer it wants."""

import re
import tomllib
from collections.abc import Collection
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import Literal, NamedTuple

from unicode_rbnf import FormatPurpose

from assistant.understanding.figures import in_figures
from assistant.understanding.words import number_words

_MOST_TERMS = 12
_OPENING = re.compile(
    r"(?:(?:so|and|ok|okay|hey|wait|hang on|um|uh|remind me|tell me|in|on|at|for) (?:\w+ ){0,3}?)?"
    r"(?:how|what(?! an? )s?|when|where|which|who|why|can|cant|could|does|do|is|are|will|would|should|must"
    r"|explain|describe|define|tell (me|us) about|rules? (for|on)) \w"
)

Wanted = Literal["frequency", "amount", "time", "meaning", "list", "topic", "verdict", "rule"]
_WANTED: dict[Wanted, str] = {
    "topic": r"^how (do|does) .* work\b|^(look|explain|tell|describe)\b|\brules? (for|on|about)\b",
    "frequency": r"\bhow (often|many times)\b",
    "time": r"^when |\bhow (long|old)\b",
    "amount": r"\bhow (much|many|far)\b|\b(cost|price|penalty|bonus|maximum|minimum|cap|limit)\b",
    "list": r"^(what|which) (are|causes?|can (i|we|you)|\w+s (do|does|are|can|have))\b",
    "meaning": r"^(what is|what s|whats|who is|define)\b|\bmean$",
    "verdict": r"^(can|cant|could|does|do|is|are|will|would|should|must)\b",
}


class Term(NamedTuple):
    word: str
    forms: tuple[str, ...]  # itself, as it may be spelt
    alike: tuple[str, ...]


class Question(NamedTuple):
    words: list[str]
    terms: list[Term]
    pairs: list[tuple[int, int]]  # terms that stand side by side
    wanted: Wanted


@cache
def _english() -> tuple[frozenset[str], list[list[str]]]:
    data = tomllib.loads(files(__package__).joinpath("english.toml").read_text("utf-8"))
    return frozenset(data["idle"].split()), [group.split(", ") for group in data["alike"]]


def telling(words: list[str]) -> list[str]:
    return [word for word in words if word not in _english()[0]]


def is_question(text: str) -> bool:
    words = in_figures(text)
    return bool(telling(words) and (_OPENING.match(" ".join(words)) or text.rstrip().endswith("?")))


def parsed(text: str, names: Collection[str] = ()) -> Question:
    """No book knows the `names` of those at the table, so they are left out."""
    words = [word for word in in_figures(text) if word not in names]
    kept = list(dict.fromkeys(telling(re.sub(r"^how far ", "", " ".join(words)).split())))[:_MOST_TERMS]
    near = [word for word in words if word not in ("a", "an", "the", "of", "s")]
    pairs = [(kept.index(a), kept.index(b)) for a, b in pairwise(near) if a in kept and b in kept and a != b]
    wanted: Wanted = next(
        (kind for kind, sign in _WANTED.items() if re.search(sign, " ".join(words))), "rule"
    )
    return Question(words, list(map(_term, kept)), pairs, wanted)


def _term(word: str) -> Term:
    if word.isdecimal() and len(word) < 4:
        spelt = number_words(int(word)), number_words(int(word), FormatPurpose.ORDINAL)
        return Term(word, (word, *spelt), ())
    spellings = (("our", "or"), ("or", "our"), ("is(?=e|ing)", "iz"), ("iz", "is"), ("ence", "ense"))
    others = (re.sub(rf"(?<=\w{{3}}){one}", other, word) for one, other in spellings)
    plain = {word, re.sub("ies$", "y", word), re.sub("(s|ed|ing)$", "", word), re.sub("(d|s)$", "", word)}
    alike = (each for group in _english()[1] if plain & set(group) for each in group)
    return Term(word, tuple(dict.fromkeys((word, *others))), tuple(alike))
