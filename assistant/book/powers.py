"""One power, as a move."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistant.book import features, rolls, tiers, uses
from assistant.book.clauses import understand
from assistant.book.lists import Lists
from assistant.book.markdown import Block, ended
from assistant.book.passages import WHOM, Passage, passages
from assistant.book.terms import Data, Terms, given, sentences, wording
from assistant.pack.formulas import MAX_WORDING

MAX_PARAGRAPHS = 60
MAX_LENGTH = 10_000
_MOST_CHANGES = 20
_DURING = re.compile(r"(?i)while\b|for the (rest|remainder|duration)|until\b|during\b")
_NO_ROLL = re.compile(r"(?i)\b(no roll|without (a )?roll)")
_FILLER = re.compile(r"(?i)\b(make|roll|and|then|you|must|may|cost)\b|\W")


class Power(NamedTuple):
    move: Data  # all but its name and facts
    left: list[str]  # the rules in it that are only text


class _Order(NamedTuple):
    """A sentence that says what to roll."""

    at: int
    sentence: str
    roll: rolls.Roll


def is_called_on(terms: Terms, blocks: Sequence[Block]) -> bool:
    """Whether some paragraphs hold a move: a trigger in bold, or a roll."""
    found = passages(blocks)
    return any(each.lead and each.trigger for each in found) or bool(_orders(terms, found))


def is_a_move(terms: Terms, blocks: Sequence[Block]) -> bool:
    """For a section that nothing else marks as one: it has a roll, or begins with "When you" in bold."""
    found = passages(blocks)
    return bool(_orders(terms, found)) or any(each.lead.startswith("When you ") for each in found[:1])


def as_text(blocks: Sequence[Block]) -> Power:
    return _finished({"passive": True}, " ".join(block.whole for block in blocks), [])


def as_standing(terms: Terms, blocks: Sequence[Block]) -> Power:
    """A feature that is never called on."""
    found = passages(blocks)[:MAX_PARAGRAPHS]
    changes, read = features.standing(terms, found)
    after = [
        {"say": wording(ended(tiers.point(each.text))), "if": f"tier in {list(each.tiers)}"}
        for each in found
        if each.tiers
    ]
    if after and len(changes) == 1:  # What it makes of the roll's outcome is read out.
        changes[0]["effects"] = [*changes[0].get("effects", ()), *after]
    left = (
        each for passage in found for each in passage.rules if terms.rule.search(each) and each not in read
    )
    return Power(as_text(blocks).move | given(changes=changes[:_MOST_CHANGES]), list(left))


def _used_after_all(terms: Terms, blocks: Sequence[Block], found: list[Passage]) -> Power:
    """A feature with no roll that is marked as passive. It may yet have a use, with a cost or a limit."""
    whole, at = as_standing(terms, blocks), uses.activation(terms, found)
    willed = uses.at_will(terms, found)
    if at is None and not willed:
        return whole
    during = (
        []
        if at is None
        else [e for n, e in enumerate(found) if n == at or (n > at and _DURING.match(e.text))]
    )
    effects, changes, read = uses.lasting(terms, during, rolled=False)
    changes += features.standing(terms, [each for each in found if each not in during]).changes
    costs = [
        (each, cost) for passage in during[:1] for each in passage.rules if (cost := uses.paid(terms, each))
    ][:1]
    opening = next((each for each in found if each.rules and each.lead != each.text), found[0])
    opening = willed if at is None and willed else opening
    told = ", ".join(filter(None, (opening.trigger, opening.text)))
    point = " ".join(sentences(told)[:2]) if opening is willed else tiers.point(told)
    move = given(
        kinds=uses.limits(terms, found, at or 0),
        needs=_needs(effects),
        effects=[
            *(each for _, cost in costs for each in cost),
            *effects,
            *([] if _needs(effects) else [{"say": wording(point)}]),  # A gift announces itself.
        ],
        changes=changes[:_MOST_CHANGES],
        text=whole.move.get("text"),
    )
    return Power(move, [each for each in whole.left if each not in (*read, *dict(costs))])


def _needs(effects: Sequence[Data]) -> Data:
    return {"target": "For whom does {name} use it?"} if any(e.get("on") == "target" for e in effects) else {}


def power(terms: Terms, blocks: Sequence[Block], passive: bool = False) -> Power:
    """One that has a roll is never passive, whatever its heading says."""
    found = passages(blocks) or [Passage("")]
    if len(found) > MAX_PARAGRAPHS or sum(len(block.whole) for block in blocks) > MAX_LENGTH:
        most = f"{MAX_PARAGRAPHS} paragraphs or {MAX_LENGTH:,} characters"
        return Power(as_text(blocks).move, [f"All of it, since it is over the limit of {most}."])
    found, others = _first_roll(terms, found)
    orders = _orders(terms, found)
    if not any(each.tiers for each in found):  # Another stat for another move is no roll of its own.
        orders = [each for each in orders if not re.search(r"(?i)instead of|in place of", each.sentence)]
    start, lists = _start(found, orders), Lists(terms, found)
    opening = found[start]
    if not orders and (
        passive or (uses.rides_on_a_move(terms, opening) and features.standing(terms, found).changes)
    ):
        return _used_after_all(terms, blocks, found)
    effects, read = _costs(terms, found, start, orders)
    outcomes, left = tiers.outcomes(terms, found, lists) if orders else ({}, [])
    if opening.items and start not in lists.names and not opening.tiers:
        chosen = {words: effect for effect, words in lists.choices(start)}
        effects += [*chosen.values(), *lists.priced(start)]
        read += chosen
    first_tier = next((at for at, each in enumerate(found) if each.tiers), len(found))
    if not any("check" in each or "choose" in each for each in effects):
        effects += [each for at in range(first_tier) for each in lists.priced(at)][:1]
    counted = [made for each in found[start].rules if (made := uses.counted_checks(terms, each))][:1]
    effects += (each for made in counted for each in made["effects"])
    if not orders:
        effects += lists.held_later(start)
        gains = (each for each in understand(terms, " ".join(opening.rules)).effects if "check" not in each)
        effects += [e for e in gains if e not in effects and ("hold" not in e or lists.can_spend_hold())]
    after, changes, applied = uses.lasting(terms, found, bool(orders))
    changes += lists.changes
    changes += (each for sentence in opening.rules for each in uses.dearer(terms, sentence))
    for tier in ("partial", "full", "advanced"):
        if after and tier in outcomes:
            outcomes[tier]["effects"] = [*outcomes[tier].get("effects", ()), *after]
    effects += [] if outcomes else after
    said = [each for each in _told(terms, found, start, orders) if not _is_only(each, read)]
    rest = " ".join((*_rest(found, start, bool(orders), said, read), *_rest(others, -1, False, [], [])))
    left += [f"Its other roll: {' '.join(filter(None, (each.opening, each.text)))}" for each in others[:1]]
    move = given(
        trigger=wording(ended(opening.trigger)),
        kinds=uses.limits(terms, found, start),
        **given(needs=_needs(after) if not orders else {}) | _rolled(terms, orders),
        changes=changes[:_MOST_CHANGES],
        effects=[*effects, *([{"say": wording(" ".join(said))}] if said else [])],
        **outcomes,
        lists=lists.lists | {name: each for made in counted for name, each in made.get("lists", {}).items()},
        questions=lists.questions,
    )
    rules = (each for passage in found for each in passage.rules if not (lists.questions and "Hold" in each))
    unread = [each for each in rules if each not in applied and _is_unread(terms, each, read, effects)]
    if not any("check" in e or "choose" in e for e in effects):
        owed = rf"(?i)(?<!no )\b{terms.check}"
        unread = [f"A cost that is not charged: {each}" if re.search(owed, each) else each for each in unread]
    return _finished(move, rest, [*unread, *left, *lists.left])


def _finished(move: Data, text: str, left: list[str]) -> Power:
    left += [f"(Its text is cut at {MAX_WORDING:,} characters.)"] if len(text) > MAX_WORDING else []
    return Power(move | given(text=wording(text)), list(dict.fromkeys(left)))


def _orders(terms: Terms, found: Sequence[Passage]) -> list[_Order]:
    """A roll counts before some tiers, or else among the trigger's own words."""
    last = max((at for at, each in enumerate(found) if each.tiers), default=-1)
    first = next((at for at, each in enumerate(found) if each.trigger), None)
    return [
        _Order(at, sentence, roll)
        for at, passage in enumerate(found)
        for sentence in passage.rules
        if at < last or (at == first and rolls.is_plain_order(sentence))
        if (roll := rolls.roll(terms, sentence))
    ]


def _first_roll(terms: Terms, found: list[Passage]) -> tuple[list[Passage], list[Passage]]:
    """When the trigger has a roll and tiers of its own, a further set of tiers is for something else."""
    orders, tiered = _orders(terms, found), [at for at, each in enumerate(found) if each.tiers]
    if orders and tiered and found[orders[0].at].trigger and rolls.is_plain_order(orders[0].sentence):
        for at in range(tiered[0], tiered[-1]):
            if found[at].trigger or any(each.at == at for each in orders):
                return found[:at], found[at:]
    return found, []


def _start(found: Sequence[Passage], orders: Sequence[_Order]) -> int:
    """The paragraph that calls on it: the trigger of its roll, or its first in bold, or its first of all."""
    triggers = [at for at, each in enumerate(found) if each.trigger]
    before = [at for at in triggers if orders and at <= orders[0].at][-1:]
    bold = [at for at in triggers if found[at].lead and not orders]
    plain = [at for at, each in enumerate(found) if each.rules and each.lead != each.text]
    return next(iter((*before, *bold, *plain)), 0)


def _rolled(terms: Terms, orders: Sequence[_Order]) -> Data:
    if len({tuple(each.roll.keys.get("stats", ())) for each in orders}) > 1:
        return rolls.asking(terms, (stat for each in orders for stat in each.roll.keys.get("stats", ())))
    same = all(each.roll.keys == orders[0].roll.keys for each in orders)
    return {
        key: value
        for each in orders[:1]
        for key, value in each.roll.keys.items()
        if same or key != "modifiers"
    }


def _costs(
    terms: Terms, found: Sequence[Passage], start: int, orders: Sequence[_Order]
) -> tuple[list[Data], list[str]]:
    """What is paid on calling on it, and the words that were understood."""
    end, rolling = (orders[0].at, orders[0].sentence) if orders else (start, "")
    checks: list[Data] = []
    changes: list[Data] = []
    read = [each.roll.words for each in orders if len(orders) == 1]
    for at, passage in enumerate(found):
        for place, sentence in enumerate(passage.rules):
            opens = (at, place) == (start, 0) or sentence == rolling
            within = start <= at <= end and rolls.is_plain_order(sentence)
            follows = (at, place) == (end + 1, 0) and re.match(r"Make (?!.* (to|when) )", sentence)
            if not (within or follows or sentence == rolling or sentence.startswith("Cost:")):
                continue
            optional = (
                opens and rolling in ("", sentence) and not re.search(r"roll\b.*\b(may|can)\b", sentence)
            )
            for made, words in [] if checks else list(rolls.checks(terms, sentence, optional)):
                checks, read = [*checks, *made], [*read, words]
            if opens or sentence.startswith(("Gain ", "Mark ")):
                changes += [each for each in understand(terms, sentence).effects if "add" in each]
    return [*checks, *changes], list(filter(None, read))


def _told(terms: Terms, found: Sequence[Passage], start: int, orders: Sequence[_Order]) -> Iterator[str]:
    """What is read out on each use: with no roll, what it does; with one, whatever bears on the roll."""
    first_tier = next((at for at, each in enumerate(found) if each.tiers), len(found))
    for at, passage in enumerate(found):
        for sentence in passage.rules:
            if not orders:
                wanted = at == start
            elif at > first_tier:
                wanted = any(sentence == each.sentence for each in orders)
            elif at < start and _NO_ROLL.search(sentence):  # That is another use, which is free.
                wanted = False
            else:
                bears = terms.rule.search(sentence) and re.search(
                    rf"(?i)\broll|{terms.check}|advantage", sentence
                )
                wanted = bool(
                    (at == orders[0].at and (at != start or terms.rule.search(sentence)))
                    or any(sentence == each.sentence for each in orders)
                    or bears
                    or _NO_ROLL.search(sentence)
                )
            yield from [ended(sentence)] if wanted else []


def _without(sentence: str, read: Sequence[str]) -> str:
    for words in read:
        sentence = re.sub(re.escape(words), "", sentence, flags=re.IGNORECASE)
    return sentence


def _is_only(sentence: str, read: Sequence[str]) -> bool:
    """Whether it holds nothing but what was understood."""
    return not _FILLER.sub("", re.sub(r"^\([^)]*\)", "", _without(sentence, read)))


def _is_unread(terms: Terms, sentence: str, read: Sequence[str], effects: list[Data]) -> bool:
    understood = understand(terms, _without(sentence, read))
    return bool(understood.left) or any(each not in effects for each in understood.effects)


def _rest(
    found: Sequence[Passage], start: int, rolled: bool, said: list[str], read: list[str]
) -> Iterator[str]:
    """All the text that is not told as the power is used."""
    for at, passage in enumerate(found):
        if not (rolled and (passage.tiers or WHOM.fullmatch(passage.text))):
            own = (ended(each) for each in sentences(passage.text) if not _is_only(each, read))
            text = " ".join(each for each in own if each not in said)
            opens = passage.opening and (at != start or passage.tiers)
            yield from filter(None, [f"{passage.opening}, {text[:1].lower()}{text[1:]}" if opens else text])
            yield from (item.whole for item in passage.items)
