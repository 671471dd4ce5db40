"""The roll and the checks that a sentence orders."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from assistant.book.terms import AMOUNT, CONDITION, COUNT, Data, Terms, any_of, given, number, wording
from assistant.english import listing

_ORDER = (
    r"(?:^|[,;:—&)] |[(—]|\b(?:and|then|you(?: must| may| can| will| need to| to|'ll)?) )"
    r"(?:then |first |immediately |instead |also )?"
)
_OTHERS = re.compile(
    r"(?i)\b(?:(?<!you )(?<!you also )(?<!and )(?:must|may|can|ha(?:s|ve) to)(?: \w+)? (?:make|roll)"
    r"|they \w+ and)"
    r"(?!.*(?:\byou\b|;))"
)
_PLUS = r"(?:2d6 ?)?(?:\+ ?|plus |with \+?|(?:and )?add(?:ing)? \+?)"
_LONGEST_ADDED = 40  # characters
_EDGE = r",? \(?(?:(?:both |each |all )?with|at) (?P<edge>advantage|disadvantage)\)?"
_HIGHER = re.compile(r"(?i),? \(?(whichever is (higher|highest|better)|your choice|player's choice)\)?")
_NOT_ONCE = re.compile(r"(?i),? \(?(for (each|every)|per|each|every|at the|equal|if|unless|only|or|plus)\b")


class Roll(NamedTuple):
    keys: Data  # of the move
    words: str  # all of the sentence that was understood


def roll(terms: Terms, sentence: str) -> Roll | None:
    return _named(terms, sentence) or _unnamed(terms, sentence)


def _unnamed(terms: Terms, sentence: str) -> Roll | None:
    """A roll with no score after it: a list gives its stats or its bonuses, or it adds nothing."""
    bare = r"(?P<words>roll(?: the dice| and add| 2d6)?(?P<rest>[.!]?$|[,:] ?.*\+.*))"
    found = re.search(f"(?i){_ORDER}{bare}", sentence)
    if not found or _OTHERS.search(sentence[: found.start("words")]):
        return None
    if stats := re.findall(rf"(?i)\+ ?({terms.score})", found["rest"]):
        return Roll(asking(terms, map(terms.key, stats)), "")
    return (
        Roll(counting("the bonuses"), "") if "+" in found["rest"] else Roll({"rolls": True}, found["words"])
    )


def _other_than_a_score(terms: Terms, words: str) -> Data:
    """What is added to a roll, when the sheet has no score of that name."""
    what = re.split(r"(?i)[,.:;(—]| (?:and|to|if|on|instead)\b", words)[0].strip()
    if re.match(r"(?i)(nothing|0|zero|no \w+)$", what):
        return {"rolls": True}
    counted = re.sub(r"(?i)^(?:the )?(?:number of )?(?:your )?(?:marked )?| (?:you have )?marked$", "", what)
    if counted.casefold() == "conditions" and "conditions" in terms.pack.tags:
        return {"rolls": True, "modifiers": [{"label": "for conditions", "amount": "conditions"}]}
    vague = re.search(rf"(?i)\b(stat|label|attribute|abilit|rating|which)|\b{any_of(terms.stats)}", what)
    unknown_stat = re.fullmatch(r"[A-Z]\w+", what) and what.casefold() not in terms.amounts
    return (
        asking(terms, ())
        if vague or unknown_stat or not what or len(what) > _LONGEST_ADDED
        else counting(what)
    )


def counting(what: str) -> Data:
    """A roll that adds a number which only the table knows, so that it is asked for."""
    return {
        "rolls": True,
        "needs": {"amount": f"How much does {{name}} add for {wording(what)}?"},
        "modifiers": [{"label": f"for {wording(what)}", "amount": "said.amount"}],
    }


def _named(terms: Terms, sentence: str) -> Roll | None:
    orders = re.finditer(
        rf"(?i){_ORDER}(?P<words>roll(?:{_EDGE})?:? ?(?:either )?"
        rf"(?P<higher>(?:with |\+ ?)?(?:the|your) (?:higher|highest|better) of )?"
        rf"(?:(?(higher)\+?|(?:{_PLUS}|(?={any_of(terms.stats)}(?:[.,:;]|$))))"
        rf"(?:your )?(?P<score>{terms.score})"
        r"|(?:2d6 ?)?\+|2d6\b|with (?:the|their|any?|a) ))",
        sentence,
    )
    if not (found := next((e for e in orders if not _OTHERS.search(sentence[: e.start("words")])), None)):
        return None
    whole, rest = sentence[found.start("words") :], sentence[found.end() :].rstrip(".:!")
    rest = rest.removesuffix(")") if found[0].startswith("(") else rest
    if not found["score"]:
        flat = found[0].endswith("2d6") and not rest
        if flat or not re.search(r"(?i)(\+|plus )$", found[0]):
            return Roll({"rolls": True}, whole) if flat else Roll(asking(terms, ()), "")
        added = _other_than_a_score(terms, rest.strip())
        return Roll(added, "" if "needs" in added else whole)
    joint = r"(?:,? or |, | ?/ ?| and )" if found["higher"] else r"(?:,? or |, | ?/ ?)"
    keys = [terms.key(found["score"])]
    while other := re.match(rf"(?i){joint}(?:roll )?\+? ?({terms.score})", rest):
        keys, rest = [*keys, terms.key(other[1])], rest[other.end() :]
    rest = _HIGHER.sub("", rest)
    cases = [
        terms.key(each)
        for each in re.findall(rf"(?i)(?:\bor|[,;]|roll) ?(?:roll )?\(?(?:\+ ?|with )({terms.score})", rest)
    ]
    if cases or (
        len(keys) > 1 and re.search(r"(?i)depend|lower|lowest|appropriate|choice|call|\bif\b", rest)
    ):
        return Roll(asking(terms, (*keys, *cases)), "")
    stats = [key for key in dict.fromkeys(keys) if key in terms.pack.stats.names]
    modifiers = [] if stats else [_added(terms, keys[0])]
    modifiers += [{"edge": found["edge"].lower()}] if found["edge"] else []
    modifiers += filter(None, [extra := _extra(terms, rest)])
    return Roll(given(stats=stats, rolls=not stats, modifiers=modifiers), whole if extra or not rest else "")


def _extra(terms: Terms, words: str) -> Data | None:
    if edge := re.fullmatch(f"(?i){_EDGE}", words):
        return {"edge": edge["edge"].lower()}
    if score := re.fullmatch(rf"(?i) ?(?:\+|plus) ?(?:your )?({terms.score})", words):
        return _added(terms, terms.key(score[1]))
    if flat := re.fullmatch(r" ?(?:at |with )?([+-]) ?(\d)", words):
        return {"label": "by the book", "amount": int(flat[1] + flat[2])}
    return None


def _added(terms: Terms, key: str) -> Data:
    return {"label": terms.pack.title(key), "amount": key}


def asking(terms: Terms, keys: Iterable[str]) -> Data:
    """A roll whose stat hangs on the fiction, so that the table is asked."""
    stats = [key for key in dict.fromkeys(keys) if key in terms.pack.stats.names]
    names = listing(map(terms.pack.title, stats or terms.pack.stats.names), "or")
    return given(rolls=not stats, stats=stats, needs={"stat": f"Which stat for {{name}}: {names}?"})


def checks(terms: Terms, sentence: str, optional: bool = True) -> Iterator[tuple[list[Data], str]]:
    """Each run of checks, with its words. `optional` takes "you may" as an order."""
    for found in re.finditer(
        rf"(?i)(?P<order>{_ORDER}(?:make|roll)|^cost:|\b(?:it|this|this \w+) (?:costs|requires)) "
        rf"(?P<words>(?P<count>{AMOUNT}) (?P<name>{terms.check})(?:{_EDGE})?)",
        sentence,
    ):
        before, rest = sentence[: found.end("order")], sentence[found.end() :]
        # A case may be the roll's too, but not across a semicolon.
        if _OTHERS.search(before) or (CONDITION.search(before) and re.search(r";.*\broll\b", rest)):
            continue
        if re.search(r"(?i)\b(may|can)\b", found["order"]) and not optional:
            continue
        edge, words, hedge = found["edge"], found["words"], _NOT_ONCE.match(sentence, found.end())
        at_least = re.match(rf"(?i),? \(?or {COUNT} (if|when|against)\b", rest)
        if hedge and not at_least and not (edge and hedge[1].lower() in ("if", "unless")):
            continue
        made = terms.checking(found["name"], None if hedge else edge)
        yield [made] * number(found["count"]), "" if hedge else words


def is_plain_order(sentence: str) -> bool:
    """Whether it starts with what to do, and so hangs on no case."""
    start = re.split(r"(?i)\b(?:make|roll|costs?|requires)\b", sentence)[0]
    return not CONDITION.search(start) and not re.match(r"(?i)(against|for|to|on|at|in)\b", start)
