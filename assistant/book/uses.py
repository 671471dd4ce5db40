"""What using a power takes and leaves behind, wherever its text says so: limits, costs, lasting effects."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistant.book import features, rolls
from assistant.book.boons import lasts, rolls_in
from assistant.book.clauses import understand
from assistant.book.passages import Passage
from assistant.book.terms import AMOUNT, COUNT, Data, Terms, any_of, given, number, sentences, wording
from assistant.english import plural

_MOST_CHECKS = 5
_AT_WILL = re.compile(r"(?i)\byou (?:can|may)\b(?! (?:now|also|still|always|never)\b)|^when you\b")
_LIMIT = re.compile(
    r"(?i)(?:\b(?:use|activate|do|invoke|call on) (?:this|it)\b[^,;]*?\bonce"
    r"|\bonly once|\bcan only\b[^,;]*?\b(?:one|once)\b[^,;]*?"
    r"|\b(?:usable|be used|works) once) (?:per|a|each) (\w+)"
)


def limits(terms: Terms, found: Sequence[Passage], start: int) -> list[str]:
    """The kinds that its limits make it. One with an exception is the table's to keep."""
    opening = found[start].trigger or found[start].text
    said = [
        each for passage in found for each in passage.rules if not re.search(r"(?i)\b(unless|except)\b", each)
    ]
    spans = (span[1] for each in said if (span := _LIMIT.search(each)))
    starts = (opening, *found[start].rules, *(f"Once per {span}" for span in spans))
    kinds = [
        kind for words, kind in terms.book.limits.items() if any(each.startswith(words) for each in starts)
    ]
    kinds += (
        kind
        for words, kind in terms.book.kinds.items()
        if words.casefold() in found[start].trigger.casefold()
    )
    return list(dict.fromkeys(kinds))


def paid(terms: Terms, sentence: str) -> list[Data]:
    """The cost in a sentence such as "you can make a check to..." or "Using it costs you 1..."."""
    plain = re.sub(r"(?i) (additional|extra)\b", "", sentence)
    if made := [each for checks, _ in rolls.checks(terms, plain) for each in checks]:
        return made
    cost = re.match(
        r"(?i)(?:using|activating|this|doing so|it)\b[^,;]*? costs (?:you )?"
        rf"({COUNT}) ({any_of(terms.tracks)})",
        sentence,
    )
    if not cost:
        return []
    key = terms.tracks[cost[2].casefold()]
    return [{"add": key, "amount": number(cost[1]) * (-1 if key in terms.book.spent else 1)}]


def _has_a_cost(terms: Terms, passage: Passage) -> bool:
    """The price of a bonus on another move is paid when that offer is taken, and so is no cost of a use."""
    offers = [
        each
        for each in features.everywhere(terms, [passage])
        if each.boon.only and each.boon.whose == "yours"
    ]
    priced = {each.sentence for each in offers if not each.boon.lasts}
    if re.search(r"(?i)\bto gain\b.*\bhold\b", passage.text):
        return False
    return any(paid(terms, each) for each in passage.rules if each not in priced)


def activation(terms: Terms, found: Sequence[Passage]) -> int | None:
    """The paragraph by which a so-called passive is used: it has a cost, a limit or a gift."""
    for at, passage in enumerate(found):
        gift = any(
            each.boon.whose == "ally" and features.bonus(each)
            for each in features.everywhere(terms, [passage])
        )
        limited = limits(terms, [passage], 0) and not features.standing(terms, [passage]).changes
        if gift or limited or _has_a_cost(terms, passage):
            return at
    return None


def at_will(terms: Terms, found: Sequence[Passage]) -> Passage | None:
    """The last paragraph that tells of something one may do, with no cost and on no other move."""
    if any(re.search(rf"\broll (?i:{any_of(terms.moves)})", each.text) for each in found):
        return None
    for passage in reversed(found):
        for text in [f"{passage.trigger}, {passage.text}"] if passage.trigger else passage.rules:
            first = sentences(text)[0]
            if _AT_WILL.search(first) and not (re.search(r"(?i)\bmove\b", first) or rolls_in(terms, first)):
                return passage
    return None


def rides_on_a_move(terms: Terms, passage: Passage) -> bool:
    """As "When you Sneak, you have +1" does: nothing is used, since the other move is its trigger."""
    named = any(keys[0] in terms.pack.moves for keys in rolls_in(terms, passage.trigger))
    return named and not _has_a_cost(terms, passage)


def counted_checks(terms: Terms, sentence: str) -> Data:
    """The keys of a move whose checks are "a number equal to" a score, or to whatever the player picks."""
    found = re.search(
        rf"(?i)\bmake (?:a number of )?({terms.check}) equal to (?:your ({terms.score})|the (number of \w+))",
        sentence,
    )
    if not found:
        return {}
    check, counts = terms.checking(found[1], None), range(1, _MOST_CHECKS + 1)
    if found[2]:
        least = int(bool(re.search(r"(?i)minimum (of )?1", sentence)))
        return {
            "effects": [
                check | given(**{"if": n > least and f"{terms.key(found[2])} >= {n}"}) for n in counts
            ]
        }
    name = terms.pack.checks[check["check"]].name
    options = [
        {"label": plural(n, name), "text": f"the {found[3]} is {n}", "effects": [check] * n} for n in counts
    ]
    return {"effects": [{"choose": "amounts"}], "lists": {"amounts": options}}


def dearer(terms: Terms, sentence: str) -> Iterator[Data]:
    """The offer of more checks in "make 1 check (or 2 if...)"."""
    if found := re.search(
        rf"(?i)({AMOUNT}) ({terms.check}),? \(?or ({COUNT}) (?:if|when|against) ([^).]+)", sentence
    ):
        more = [terms.checking(found[2], None)] * (number(found[3]) - number(found[1]))
        yield from [{"if": "move == feature", "when": wording(found[4]), "effects": more}] if more else []


class Lasting(NamedTuple):
    effects: list[Data]  # of a use
    changes: list[Data]  # to its own roll, or while it is at work
    read: list[str]  # the sentences that gave them


def lasting(terms: Terms, found: Sequence[Passage], rolled: bool) -> Lasting:
    every, made = _after_a_use(terms, found), Lasting([], [], [])
    spans = (*(each.boon.lasts for each in every), lasts(" ".join(passage.text for passage in found)))
    tag = terms.book.lasting.get(next(filter(None, spans), "scene"))
    for each in every:
        boon, understood = each.boon, understand(terms, each.sentence)
        in_the_order = rolled and rolls.roll(terms, each.sentence) and not boon.fiction
        if in_the_order or (understood.effects and not understood.left):
            continue
        its_own = boon.this_roll or (re.search(r"(?i)\broll\b", each.sentence) and not boon.once)
        effect = change = None
        if rolled and its_own and not boon.only:
            change = features.change(
                terms, each._replace(boon=boon._replace(fiction=True)), "move == feature"
            )
        elif boon.whose == "ally" or (boon.once and "to" not in boon.gives):
            effect = features.bonus(each._replace(boon=boon._replace(once=boon.once or boon.this_roll)))
        elif tag and (change := features.change(terms, each, f"feature in {tag}")):
            effect = {"tag": tag, "text": "{move}"}
        made = Lasting(
            [*made.effects, effect] if effect and effect not in made.effects else made.effects,
            features.merged(made.changes, change) if change else made.changes,
            [*made.read, each.sentence] if effect or change else made.read,
        )
    return made._replace(changes=features.grown(terms, made.changes, found))


def _after_a_use(terms: Terms, found: Sequence[Passage]) -> list[features.Found]:
    """Its own trigger has been met by then, and so only says who its allies are."""
    first = next((each for each in found if each.trigger), None)
    met = features.everywhere(terms, [each._replace(opening="") if each is first else each for each in found])
    gifts = (each for each in features.everywhere(terms, found) if each.boon.whose == "ally")
    return [*(each for each in met if each.boon.whose == "yours"), *gifts]
