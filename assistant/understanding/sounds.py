"""How alike two English words or names sound."""

import re
from functools import lru_cache
from typing import NamedTuple

from jellyfish import metaphone
from rapidfuzz.distance import Levenshtein

from assistant.understanding.words import fold

# Spellings that sound the same, in order. The first few are those of Irish, Greek and Slavic
# names, which metaphone reads as English.
_RESPELLINGS = [
    (re.compile(spelling), sound)
    for spelling, sound in [
        (r"^si(?=[on][bnf]|ne)|^se(?=a[nm])|sz|sch|sh", "S"),
        (r"(?<=[aeiou])[bm]h", "v"),
        (r"ch(?=ol|r|lo)|ck|kh|c(?![eiyh])|q(?!u)", "k"),
        (r"t?ch|cz", "C"),
        (r"c|^x|z", "s"),
        (r"x", "ks"),
        (r"qu", "kw"),
        (r"(?<=n)gu(?=[aei])", "gw"),
        (r"ph", "f"),
        (r"th", "t"),
        (r"^kn", "n"),
        (r"^wr", "r"),
        (r"wh", "w"),
        (r"(?<=[aeiou])gh|(?<=[aeiouj])h(?![aeiouy])", ""),
        (r"(?<=...[^aeiou])e$|(?<=[aeiou][^aeiou])e$", ""),
        (r"ee|ea|ie|ey$|(?<!^)y", "i"),
        (r"a[uw]|oa", "o"),
        (r"oo|ou|ew", "u"),
        (r"(.)\1+", r"\1"),
        (r"S", "sh"),
        (r"C", "ch"),
    ]
]
# Names nearer than this are taken for each other across a table.
_CONFUSABLE = 0.23


class Sound(NamedTuple):
    """A word as it is roughly said, and its consonants alone."""

    said: str
    consonants: str


@lru_cache(maxsize=16384)
def sound(word: str) -> Sound:
    """The sound of a folded word."""
    for spelling, said in _RESPELLINGS:
        word = spelling.sub(said, word)
    key = metaphone(word) if word.isascii() else word
    return Sound(word, re.sub("^[AEIOU]", "A", key) or word)


def distance(one: str, other: str) -> float:
    """From 0, for folded words that sound the same, to 1."""
    return sum(map(Levenshtein.normalized_distance, sound(one), sound(other))) / 2


def is_homophone(one: str, other: str) -> bool:
    """Whether two folded English words sound the same, as "stake" and "steak" do."""
    return metaphone(one) == metaphone(other) and distance(one, other) < _CONFUSABLE


def sounds_alike(one: str, other: str) -> bool:
    """Whether a listener could take one name for the other."""
    return distance(fold(one).replace(" ", ""), fold(other).replace(" ", "")) <= _CONFUSABLE
