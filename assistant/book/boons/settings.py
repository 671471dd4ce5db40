"""When a bonus or a penalty counts: on which rolls, for how long, and in what cases."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from assistant.book.terms import Terms, any_of
from assistant.values import Span, key_of

_LASTS = re.compile(
    r"(?i)(?:(?:for|until|through|lasts(?: for| until)?)(?: the (?:rest|remainder|end|duration) of)?"
    r" (?:the|this|one|a)(?: current)?|this) (?:(?P<scene>scene)|night)(?: ends)?"
    r"|until (?:dawn|sunrise|you(?: next)? (?:sleep|slumber))"
)
_WHILE_AT_WORK = (
    r"[Ww]hile (?:this Power|it|(?:[A-Z][\w']+ (?:of |the )*)+) ?(?:is active|is in effect|lasts)"
)
_PASSED_OVER = re.compile(
    r"(?i)(instead of|rather than|other than|except|besides|non-|not|without)( \w+){0,3} ?$"
)
_SAME_LIST = re.compile(
    r"(?i)^(?: rolls?)?(?: \([^)]*\))?(?:,|,? or|,? and|,? and/or| ?/)(?: all| any| use)? ?$"
    r"|(?:,|\bor|\band) (?:to|on|when(?:ever)?(?: you)?(?: use)?)(?: all| any)? $"
)
_BEFORE_ROLLS = (
    r"(?=(?:(?:,|,? or|,? and) \+?\w+)*(?:[- ]based)?"
    r" (?i:roll|action|check|move|task|power|interaction)s?\b)"
)
# Words that add no case of their own.
_FILLER = re.compile(
    r"(?i)\b(when(ever)?|while|if|during|you(r|'re|rself)?|us(es?|ing)|ma(kes?|de)|take|gain|have|has|get"
    r"|suffer|receive|add|subtract|dealt?|inflict|treat|grants?|gives?|roll(s|ing)?|attempt|try|is|are|be"
    r"|(move|action|check|attack|power)s?|way|form|duration|result|total|bonus|penalty|ongoing|forward"
    r"|an?|the|this|that|those|these|it|them|all|any|every|either|both|own|next|first|active|equal"
    r"|of|to|on|in|with|at|for|through|as|and|or|plus|also|always|now|addition(ally)?|automatically"
    r"|successfully|permanent(ly)?)\b|\((min|max|round)[^)]*\)|[\W\d]"
)


class Cases(NamedTuple):
    needed: list[str]  # formulas that must all hold
    enough: list[str]  # formulas, any of which settles the fiction
    fiction: bool  # there is more, which no sheet can tell


def blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """With spaces in those places, so that all else stays where it is."""
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def lasts(words: str) -> Span | None:
    found = _LASTS.search(words)
    return None if found is None else "scene" if found["scene"] else "night"


def rolls_in(terms: Terms, words: str) -> list[list[str]]:
    """The keys of each kind of roll in the first list of them: not of a move that is only the aim."""
    found, words = _named(terms, words)
    named, end = list[list[str]](), 0
    for start, stop, keys in sorted(found):
        if not named or _SAME_LIST.search(words[end:start]):
            named, end = [*named, keys], stop
    return named


def _named(terms: Terms, words: str) -> tuple[list[tuple[int, int, list[str]]], str]:
    """Where each is named, and the words without them."""
    found = []
    for pattern, keys in sorted(_roll_patterns(terms), key=lambda each: -len(each[0])):
        for match in list(re.finditer(rf"(?<!\w)(?:{pattern})(?![a-z])", words)):
            if not _PASSED_OVER.search(words[: match.start()]):
                found.append((*match.span(), keys))
                words = blanked(words, [match.span()])
    return found, words


def _roll_patterns(terms: Terms) -> Iterator[tuple[str, list[str]]]:
    """Names count by their capitals, since most are everyday words too."""
    yield from ((f"(?i:{re.escape(w)}){_BEFORE_ROLLS}", list(keys)) for w, keys in terms.book.rolls.items())
    yield from ((_inflected(terms.pack.title(key)), [key]) for key in terms.moves.values())
    yield from ((re.escape(name), [key_of(name)]) for name in terms.families)
    for key, name in terms.pack.stats.names.items():
        yield rf"(?<!equal to your )\+?{re.escape(name)}(?=,? (?:rolls?|or|and)\b|-based|,|\.|$)", [key]


def _inflected(name: str) -> str:
    """A move's name as a book may bend it: "Keeping Watch", "Hold Their Ground"."""
    first, *rest = name.split()
    stem = re.escape(first.rstrip("ey") if len(first) > 4 else first)
    words = ("(?i:your|their|his|her)" if word == "Your" else re.escape(word) for word in rest)
    return " ".join((rf"{stem}(?:[eyp]?(?:s|ed|ing)?|ies)", *words))


def cases_in(terms: Terms, words: str) -> Cases:
    words = re.sub(_WHILE_AT_WORK, "", _LASTS.sub("", words))
    needed: list[str] = []
    enough: list[str] = []
    for formula, match in sorted(_told(terms, words), key=lambda each: -len(each[1][0])):
        before, after = words[: match.start()], words[match.end() :]
        if not words[match.start() : match.end()].strip() or _PASSED_OVER.search(before):
            continue
        if before.count("(") > before.count(")"):  # one example among others
            enough += [formula] * bool(re.match(r"[^)]*\b(etc|or)\b", after))
        elif not (re.search(r"\b(or|unless|until)\b[^,;]{0,25}$", before) or re.match(r",? or\b", after)):
            examples = "".join(re.findall(r"^ \([^)]*\)", after))
            words = blanked(words, [(match.start(), match.end() + len(examples))])
            needed.append(formula)
    rest = re.sub(f"(?i){terms.check}|{any_of(terms.book.dealt)}", "", _named(terms, words)[1])
    return Cases(list(dict.fromkeys(needed)), enough, bool(_FILLER.sub("", rest)))


def _told(terms: Terms, words: str) -> Iterator[tuple[str, re.Match[str]]]:
    """What the sheet can tell: the pack's own cases, and the level of a track."""
    for phrase, formula in terms.book.cases.items():
        yield from ((formula, each) for each in re.finditer(rf"(?i)\b{re.escape(phrase)}\b", words))
    score, level = f"(?P<score>{terms.score})", r"(?P<n>\d+)"
    end = r"(?:\+| or (?:more|higher|above)|(?P<less> or (?:less|lower|below|fewer)))"
    for pattern in (
        f"{score}(?: is)?(?: at| of)? {level}{end}",
        f"{level}{end} {score}",
        f"{level} {score}{end}",
    ):
        for each in re.finditer(pattern, words, re.IGNORECASE):
            if not re.search(r"(?i)(their|'s|with|of)( \w+)? $", words[: each.start()]):
                yield f"{terms.key(each['score'])} {'<=' if each['less'] else '>='} {each['n']}", each
