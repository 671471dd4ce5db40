"""Numbers read whole: "twenty five" and "1,000" are one value each, never a twenty and a five."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from assistant.understanding.words import Word, digits, split

_SCALES = {"hundred": 100, "thousand": 1000, "million": 1_000_000}
_JOINING = {"and", "a", "an"}
_SUMMING = {"so", "for", "that", "thats", "which", "s", "is", "makes", "equals", "total", "of"}
_DIE = range(1, 7)
_REPORTING = {"a", "an", "got", "get", "gets", "total", "totals", "s", "is", "was", "makes"}
_ROLLED, _AT_THE_TABLE = {"rolled", "rolls", "rolling"}, {"i", "you", "we"}
_OF_THE_DICE = {"dice", "die", "natural", "nat", "sum"}


class Number(NamedTuple):
    end: int  # the place after its last word
    value: int


def whole_numbers(words: Sequence[Word]) -> dict[int, Number]:
    """The numbers in some words, by the place of their first word."""
    found: dict[int, Number] = {}
    at = 0
    while at < len(words):
        if number := _figures(words, at) or _spelt(words, at):
            found[at] = number
        at = number.end if number else at + 1
    return found


def dice_as_said(words: Sequence[Word]) -> list[Word]:
    """ "Two plus six" as "two and six": two faces are two dice, unless more dice came before them."""
    said = list(words)
    for (at, first), (then, second) in pairwise(whole_numbers(words).items()):
        before = [word.text for word in said[max(0, at - 3) : at]]
        led = [word for word in before if word not in ("and", "a")][-1:]
        chained = at and said[at - 1] is not words[at - 1]
        if (
            then == first.end + 1
            and words[first.end].text == "plus"
            and (at or words[at].figure)  # alone and in words, it is a sum that someone is doing aloud
            and first.value in _DIE
            and second.value in _DIE
            and (chained or not any(word in digits() or word in ("d", "plus", "minus") for word in led))
        ):
            said[first.end] = words[first.end]._replace(text="and")
    return said


def without_sum(text: str) -> str:
    """ "Four and two, so six" as "four and two". "Two, two and four" may be three dice, and stays."""
    words = split(text)
    numbers = list(whole_numbers(words).items())
    for (_, first), (then, second), (last, total) in zip(numbers, numbers[1:], numbers[2:], strict=False):
        joining, summing = ({w.text for w in words[a.end : b]} for a, b in ((first, then), (second, last)))
        if (
            first.value in _DIE
            and second.value in _DIE
            and total.value == first.value + second.value
            and joining <= _JOINING
            and summing <= _JOINING | _SUMMING
            and (summing & _SUMMING or total.value not in _DIE)
        ):
            end = total.end + (total.end < len(words) and words[total.end].text == "total")
            return text[: words[second.end - 1].end] + text[words[end - 1].end :]
    return text


def _is_plain_sum(words: Sequence[str], start: int, end: int) -> bool:
    """Whether a number is the dice alone: "rolled nine", "Ann rolls a nine", "nine on the dice"."""
    before, after = list(words[max(0, start - 3) : start]), words[end : end + 3]
    told = before[-2:] in (["rolls", "a"], ["rolls", "an"]) and "total" not in after
    plain = told or (bool(_ROLLED.intersection(before[-1:])) and _AT_THE_TABLE.isdisjoint(before[-2:-1]))
    return plain or not _OF_THE_DICE.isdisjoint((*before, *after)) or "before" in after[:1]


def is_total(text: str, value: int, typed: bool) -> bool:
    """Whether a roll's one number has its modifier in it. A bare one has when it is spoken, but not typed."""
    words = split(text)
    said = [word.text for word in words]
    for at, number in reversed(whole_numbers(words).items()):
        if number.value == value:
            before = said[max(0, at - 2) : at]
            reported = _REPORTING.intersection(before[-1:]) or "total" in (*before, *said[number.end :][:2])
            return not _is_plain_sum(said, at, number.end) and bool(
                reported or "rolled" in before or not typed
            )
    return False


def _figures(words: Sequence[Word], at: int) -> Number | None:
    if (value := words[at].figure) is None:
        return None
    end = at + 1
    while end < len(words) and words[end].start == words[at].start:
        end += 1
    return Number(end, value)


def _spelt(words: Sequence[Word], at: int) -> Number | None:
    total, end = 0, at
    room = 100  # what may still be added: units after "twenty", nothing after "five"
    while end < len(words) and words[end].figure is None:
        word, following = words[end].text, words[end + 1].text if end + 1 < len(words) else ""
        if word in _SCALES:
            total, room = max(total, 1) * _SCALES[word], 100
        elif word in digits() and (value := int(digits()[word])) < room and (value or end == at):
            total, room = total + value, 10 if value >= 20 else 0
        elif not (word == "a" and end == at and following in _SCALES):
            break
        end += 1
    return Number(end, total) if end > at else None
