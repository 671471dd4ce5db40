"""The words that rules are written in: plain English, and one game's own."""

import re
from collections.abc import Iterable
from typing import Any

from assistant.pack import Pack
from assistant.pack.formulas import MAX_WORDING, literal

Data = dict[str, Any]  # some of a pack's file

_NUMBERS = {"a": 1, "an": 1, "another": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
COUNT = r"(?a:[1-9]|one|two|three|four|five|six)\b"
AMOUNT = rf"(?:{COUNT}|an?\b|another\b)"
AMOUNTS = ("bond", "bonds", "hx", "strings", "loyalty", "harm", "barter", "coin", "debt", "debts", "options")
CONDITION = re.compile(
    r"(?i)\b(if|unless|when|whenever|while|should|otherwise|alternatively|instead|either|each|every|per"
    r"|until|after|afterwards?|before|once|next time|except|provided|as long as)\b"
)
_SENTENCE_END = re.compile(r'(?<=[.!?])(?<!\betc\.)(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.) (?=[A-Z0-9"“(+])')


def number(word: str) -> int:
    return _NUMBERS.get(word.casefold()) or int(word.replace("–", "-"))


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text) if text else []


def wording(text: str) -> str:
    """The text as a pack holds it, cut to the limit."""
    if len(literal(text)) <= MAX_WORDING:
        return literal(text)
    return f"{literal(text)[: MAX_WORDING - 3].rstrip('{}')}..."


def given(**keys: Any) -> Data:
    """Without those that are empty."""
    return {key: value for key, value in keys.items() if value}


def any_of(names: Iterable[str]) -> str:
    """A pattern for whole names, the longest first."""
    return f"(?a:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True))) or '(?!)'})(?!\\w)"


class Terms:
    """One game's words, in lower case, with the key of each."""

    def __init__(self, pack: Pack, amounts: Iterable[str] = ()) -> None:
        """`amounts` are more things that a roll may add, and that are known not to be stats."""
        self.pack, self.book = pack, pack.book
        self.amounts = {*AMOUNTS, *map(str.casefold, amounts)}
        self.stats = {
            said.casefold(): key
            for key, name in pack.stats.names.items()
            for said in (name, key, *pack.stats.phrases.get(key, ()))
        }
        self._scores = self.stats | {track.name.casefold(): key for key, track in pack.tracks.items()}
        self._scores |= {name.casefold(): key for name, key in self.book.scores.items()}
        self.families = list(self.book.families)
        self.tracks = {name.casefold(): key for name, key in self.book.tracks.items()}
        self.checks = {check.name.casefold(): key for key, check in pack.checks.items()}
        self.moves = {move.name.casefold(): key for key, move in pack.moves.items() if not move.learnt}
        self.score = any_of(self._scores)  # A track's name may begin with a stat's.
        self.check = any_of(f"{name}{s}" for name in self.checks for s in ("", "s"))
        # What shows that a sentence holds a rule, and not only colour.
        self.rule = re.compile(
            rf"(?i)[+-]\d|\b(Hold \d|\d Hold|equal to|a number of|roll \+)"
            rf"|\b(choose|pick|ask)s? (up to )?{COUNT}"
            rf"|\b{self.check}|\b{AMOUNT} (\w+ )?{any_of(self.tracks)}|(dis)?advantage (on|to|when)\b"
            rf"|(?-i:\b(Advantage|Disadvantage|Forward|Ongoing|Clock)\b)"
            rf"|\bmust (\w+ )?{any_of(self.moves)}"
        )

    def key(self, score: str) -> str:
        return self._scores[score.casefold()]

    def checking(self, name: str, edge: str | None) -> Data:
        """The effect that makes a check."""
        key = self.checks.get(name.casefold()) or self.checks[name.casefold()[:-1]]
        return given(check=key, advantage=edge and (1 if edge.casefold() == "advantage" else -1))
