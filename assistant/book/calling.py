"""What a move is called, and the ways in which a table says that."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from assistant.book.markdown import Block
from assistant.english import titled
from assistant.understanding import fold
from assistant.values import MAX_NAME

_WHEN = re.compile(r"(?i)(?:once \w+ \w+,? )?(?:when(?:ever)?|if) (?P<you>you )?")
_JOINTS = r"and|or|but|to|when|while|with|without|in|by|for|from|that|so|after|before|at|on|because|and/or"
# A phrase that ends in one of these is cut off in the middle.
_UNFINISHED = re.compile(
    rf"{_JOINTS}|an?|the|your|of|some|any|another|their|you|is|are|into|as|under|through"
)
_ARTICLES = ("a", "an", "the")
_ANYONE = ("someone", "somebody", "something", "another")
_FORMS = {
    "your": "(your|his|her|their|my)",
    "yourself": "(yourself|himself|herself|themselves|themself|myself)",
    "you": "(you|he|she|they|him|her|them|I|me)",
    **dict.fromkeys(_ARTICLES, "[a|an|the]"),
    **{word: f"({word}|them|him|her|it)" for word in _ANYONE},
}
_IRREGULAR = {"have": "has", "are": "is", "be": "is", "do": "does", "go": "goes"}
_MOST_WORDS = 8
_MOST_FORMS = 3  # words with several forms in one phrase, since each multiplies its wordings


class Calls(NamedTuple):
    sure: list[str]  # phrases that mean the move wherever they are said
    loose: list[str]  # those that any story might hold


def trigger_of(blocks: Sequence[Block]) -> str:
    """The words that set a move off: those in bold after "When you", or else up to the first stop."""
    for block in blocks[:3]:
        if when := _WHEN.match(block.text):
            bold = (_WHEN.sub("", each, count=1) if _WHEN.match(each) else each for each in block.bold)
            near = (each for each in bold if each and 0 <= block.text.find(each) <= when.end() + 12)
            words = next(near, None) or re.split(r"[,:.;…]| roll\b", block.text[when.end() :])[0]
            return re.sub(r"^you ", "", words).strip(" ,:.…")
    return ""


def names_for(trigger: str) -> Iterator[str]:
    """A move with no name goes by its trigger's opening words: as few as make a phrase, and then more."""
    ends = [found.start() for found in re.finditer(rf"[,(—]| (?:{_JOINTS}) |$", trigger)]
    whole = len(trigger.split()) <= 5 and not re.search(r"[,(—]", trigger)
    for end in [len(trigger)] if whole else ends:
        words = trigger[:end].split()[:_MOST_WORDS]
        while words and (_UNFINISHED.fullmatch(words[-1].lower()) or len(" ".join(words)) > MAX_NAME):
            words.pop()
        if len(words) > 1 or (words and end == len(trigger)):
            yield titled(" ".join(words).lower())


def calls(name: str, trigger: str, unnamed: bool) -> Calls:
    words, opening = fold(name).split(), fold(trigger).split()
    if not 0 < len(words) <= _MOST_WORDS:
        return Calls([], [])
    sure, loose = [words], list[list[str]]()
    if words[0] in ("i", "the", "a", "an"):  # It is no verb.
        return Calls([" ".join(words)], _templates([opening] if 1 < len(opening) <= _MOST_WORDS else []))
    if words[0].endswith("ing") and len(words) > 1:  # "Giving Ground"
        sure += [[words[0][:-3] + ending, *words[1:]] for ending in ("", "e")]
    if len(first := fold(name.partition(",")[0]).split()) in range(2, len(words)):
        sure.append(first)
    if len(words) == 3 and words[1] == "or":
        sure += [words[:1], words[2:]]
    cut = next((at for at, word in enumerate(words) if word in (*_ARTICLES, *_ANYONE, "your")), 0)
    if cut and words[cut] in _ANYONE and cut == len(words) - 1:
        sure.append(words[:cut])
    elif cut and not _UNFINISHED.fullmatch(words[cut - 1]) and not _is_light(words[:cut]):
        (sure if cut > 1 else loose).append(words[:cut])
    if opening[:1] not in ([], ["are"], ["have"]):
        starts = [opening[:end] for end in range(2, min(len(opening), _MOST_WORDS) + 1)]
        whole = [each for each in starts if not _UNFINISHED.fullmatch(each[-1])]
        sure += [each for each in whole if unnamed and (len(each) > 2 or each == opening)]
        loose += [each for each in whole if each not in sure and (unnamed or each == opening)]
    return Calls(_templates(sure), _templates(loose))


def _is_light(words: Sequence[str]) -> bool:
    """Whether it is a verb that says nothing by itself."""
    return " ".join(words) in (
        "take",
        "make",
        "do",
        "get",
        "give",
        "have",
        "use",
        "go",
        "put",
        "keep",
        "cast",
    )


def _templates(phrases: Iterable[Sequence[str]]) -> list[str]:
    return list(dict.fromkeys(map(_template, phrases)))


def _template(words: Sequence[str]) -> str:
    """ "Keep your head down" for anyone: "(keep|keeps) (your|his|her|their|my) head down"."""
    first = int(words[0].endswith("ly") and len(words[0]) > 5 and len(words) > 1)
    verbs = {first, *([first + 2] if words[first + 1 : first + 2] in (["and"], ["or"]) else [])}
    varied = [at for at, word in enumerate(words) if at and word in _FORMS][:_MOST_FORMS]
    return " ".join(
        f"({word}|{_third_person(word)})" if at in verbs else _FORMS[word] if at in varied else word
        for at, word in enumerate(words)
    )


def _third_person(verb: str) -> str:
    regular = re.sub(r"(?<=[^aeiou])y$", "ie", verb) + ("es" if re.search(r"(s|x|z|ch|sh)$", verb) else "s")
    return _IRREGULAR.get(verb, regular)
