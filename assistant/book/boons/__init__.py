"""The bonuses and penalties in a sentence: how much, for whom, on which rolls, and on what they hang."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from assistant.book.boons.amounts import OF_HARM, Amount, amounts
from assistant.book.boons.settings import blanked, cases_in, lasts, rolls_in
from assistant.book.boons.subjects import ALLY, VERB, is_yours
from assistant.book.terms import CONDITION, Data, Terms
from assistant.values import Span

__all__ = ["Boon", "boons", "lasts", "rolls_in"]

# In one sentence. The work grows much faster than these do.
_LONGEST, _MOST = 1000, 6
_DENIED = re.compile(
    r"(?i)\b(no|not|never|ignor\w+|immune|remov\w+|negat\w+|cancel\w*|without|instead of|lose)\b|n't"
)
_COLOUR = re.compile(r"(?i),? (?:as|because|due to|thanks to) (?:the|your|\w+ing)\b.*|;.*| ?—.*")
_ON = r"(?i)(?: \([^)]*\))?(?: \w+)? (?:on|to) "


class Boon(NamedTuple):
    gives: Data  # the keys of a change: `to`, `amount`, `edge` or `tiers`
    whose: Literal["yours", "ally"]
    only: list[str]  # the rolls that it is for
    surely: list[str]  # those of them that leave no doubt
    cases: list[str]  # formulas that must all hold
    enough: list[str]  # formulas, any of which settles the fiction
    fiction: bool  # it hangs on something that no sheet can tell
    once: bool
    uses: str | None  # the score that says how many rolls it is good for
    lasts: Span | None
    on_a_hit: bool
    this_roll: bool


def boons(terms: Terms, sentence: str, setting: str = "", paragraph: str = "") -> Iterator[Boon]:
    """The roller's and their allies'. `setting` is the trigger or case that the sentence goes on from."""
    readable = terms.book.lasting and len(sentence) + len(setting) <= _LONGEST
    found = amounts(terms, sentence, setting) if readable else []
    found = found if len(found) <= _MOST else []
    bare = blanked(sentence, (each.match.span() for each in found))
    for at, (gives, match) in enumerate(found):
        if not gives or not _is_granted(terms, found[at]):
            continue
        # Its own words end at the next boon, if they have named a roll by then.
        starts = (each.match.start() for each in found[at + 1 :])
        end = next((start for start in starts if rolls_in(terms, sentence[match.end() : start])), None)
        after = (match.groupdict().get("between") or "") + _COLOUR.sub("", sentence[match.end() : end])
        before, verb = bare[: match.start()], "".join(re.findall(r"(?i)^(?:add|subtract|deals?)\b", match[0]))
        yours = is_yours(sentence[: match.start()] + verb, after)
        friends = f"{setting} {before} {paragraph * sentence.startswith('They ')}"
        welcome = gives.get("edge") == "advantage" or not str(gives.get("amount", "-")).startswith("-")
        if not (yours or (welcome and ALLY.search(friends))):
            continue
        aimed = rolls_in(terms, re.split(r"(?i)\b(?:until|unless|except)\b", after)[0])
        named = aimed or (_rolls_before(terms, before, after, setting) if yours else [])
        check = re.search(f"(?i){terms.check}", after if named else f"{after} {before} {setting}")
        if gives.get("to") in OF_HARM:
            named = [[key] for key in terms.book.attacks]
        elif check and not (aimed or "to" in gives or re.search(r"\broll \+", sentence)):
            gives, named = gives | {"to": terms.checking(check[0], None)["check"]}, []
        case = before if CONDITION.search(before) else re.split(r"[;—]", before)[-1]
        cases = cases_in(terms, f"{setting} {case} {_COLOUR.sub('', bare[match.end() :])}")
        many = re.search(rf"(?i)a number of .{{1,30}} bonuses equal to your ({terms.score})", sentence)
        yield Boon(
            gives=gives,
            whose="yours" if yours else "ally",
            only=list(dict.fromkeys(key for keys in named for key in keys)),
            surely=[keys[0] for keys in named],
            cases=cases.needed,
            enough=cases.enough,
            fiction=cases.fiction or gives.get("to") in OF_HARM[2:],  # which is for a single blow
            once=bool(re.search(r"(?i)\bforward\b|\b(next|first) (?!sleep|slumber)", match[0] + after)),
            uses=terms.key(many[1]) if many else None,
            lasts=lasts(sentence) or lasts(setting),
            on_a_hit=not aimed and bool(re.search(r"(?i)\bsucce(ssful|ed)|(10|7)\+", f"{setting} {before}")),
            this_roll=not aimed and bool(re.match(rf"{_ON}(?:the|your|this|that) roll\b(?! to)", after)),
        )


def _is_granted(terms: Terms, amount: Amount) -> bool:
    """Not denied, nor only spoken of, nor the edge of a check that is a cost."""
    sentence = amount.match.string
    before = sentence[: amount.match.start()]
    if _DENIED.search(re.split(r"[,;:—]|\b(?:but|and)\b", before)[-1]):
        return False
    if re.search(rf"(?i)(?<!when you )\bmake (an?|one|\d)( \w+)? {terms.check},? (with|at) $", before):
        return False
    if amount.gives.get("to") in OF_HARM:
        return bool(re.search(r"(?i)\b(deal|inflict|add|attack)", sentence))
    governed = VERB.search(before + amount.match[0]) or re.search(r"(?i)\broll|^you\b", sentence)
    return bool(governed or rolls_in(terms, sentence))


def _rolls_before(terms: Terms, before: str, after: str, setting: str) -> list[list[str]]:
    if re.match(rf"{_ON}(?:all|any|every|your next)(?: \w+)? (?:roll|action)", after):
        return []
    nearest = "" if re.search(r"\bmust\b.*\bor\b", before) else re.split(r"[,;:]", before)[-1]
    return rolls_in(terms, nearest) or rolls_in(terms, before) or rolls_in(terms, setting)
