"""What each tier of a roll gives."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from assistant.book.clauses import Understood, understand
from assistant.book.features import granted
from assistant.book.lists import Lists
from assistant.book.markdown import ended
from assistant.book.passages import RANGE, WHOM, Passage, tiers_of
from assistant.book.rolls import roll
from assistant.book.terms import CONDITION, Data, Terms, given, sentences, wording
from assistant.values import ROLL_TIERS

_ABOVE = re.compile(
    rf"(?i)\b(?:as|like) (?:(?:described|stated|noted|detailed|outlined) )?"
    rf"(?:above|(?:on |with |for |per )?(?:an? |the )?(?=\d)({RANGE}))"
)
_COLOUR_WORDS = 8
_ONLY_ADDS = re.compile(
    r"(?i)[.,;]? ?($|(and|plus|also|additionally)\b|(but )?the \w+ (also )?(choose|pick)s\b)"
)


class _Read(NamedTuple):
    text: str
    effects: list[Data]
    left: list[str]


def outcomes(terms: Terms, found: Sequence[Passage], lists: Lists) -> tuple[dict[str, Data], list[str]]:
    """Each tier's outcome, and the sentences in them that are only read out."""
    # Hold buys from a list that nothing chooses from, so the choices come first.
    chosen = {at: list(lists.choices(at)) for at, each in enumerate(found) if each.tiers}
    read = {at: _read(terms, found[at], choices, lists, at) for at, choices in chosen.items()}
    for at, own in read.items():
        if (source := _referred_to(found, at)) is not None:
            text = f"{own.text} ({found[source].opening}: {read[source].text})"
            read[at] = _on_top_of(read[source], own, _only_adds(found[at].text))._replace(text=text)
        elif _ABOVE.search(found[at].text) and (described := _described(terms, found[:at])):
            read[at] = own._replace(text=f"{own.text} That is: {described}")
    for at in [at for at in reversed(read) if found[at].more and at - 1 in read]:
        first, more = read[at - 1], read.pop(at)
        read[at - 1] = _Read(
            f"{first.text} {more.text}", first.effects + more.effects, first.left + more.left
        )
    made: dict[str, Data] = {}
    left = [each for own in read.values() for each in own.left]
    for tier in ROLL_TIERS:
        alone = [read[at] for at in read if found[at].tiers == (tier,)]
        shared = [read[at] for at in read if tier in found[at].tiers and len(found[at].tiers) > 1]
        if len(alone) > 1 or len(shared) > 1:
            made[tier] = {"effects": _by_case(found, tier, chosen)}
            left.append("Its tiers, which it gives for more than one case.")
        elif alone and shared:
            made[tier] = _outcome(_on_top_of(shared[0], alone[0], "instead" not in alone[0].text.lower()))
        elif alone or (shared and tier != "advanced"):
            made[tier] = _outcome((alone or shared)[0])
    return made, left


def _read(terms: Terms, passage: Passage, chosen: list[tuple[Data, str]], lists: Lists, at: int) -> _Read:
    effects, left = understand(terms, re.sub(r"(?i)^as above,? (?:and|plus) ", "", passage.text))
    for _, words in chosen:
        left = [each for each in left if words not in each or _more_than(terms, each, words)]
    if any("hold" in effect for effect in effects) and not lists.can_spend_hold():
        effects = [effect for effect in effects if "hold" not in effect]
        left += [each for each in sentences(passage.text) if "hold" in each.lower()]
    effects, left = granted(terms, passage.text, Understood(effects, left))
    said = (
        key for words, key in terms.book.commands.items() if passage.text.lower().startswith(words.lower())
    )
    effects += [*({"then": key} for key in said), *(effect for effect, _ in chosen)]
    if whole := lists.all_of(at):
        text = passage._replace(text=f"{passage.text.rstrip('.:')}:", items=tuple(whole)).listed
        return _Read(text, effects, [*left, *sentences(text)[:1]])
    if at in lists.names or not passage.items:
        return _Read(ended(re.sub(r"(?: (?:to|on|for))?:$", "", passage.text)), effects, left)
    return _Read(passage.listed, effects, [*left, *sentences(passage.listed)[:1]])


def _more_than(terms: Terms, sentence: str, choice: str) -> bool:
    return bool(understand(terms, sentence.replace(choice, "decides")).left)


def _referred_to(found: Sequence[Passage], at: int) -> int | None:
    if not (above := _ABOVE.search(found[at].text)):
        return None
    tiers = [place for place, each in enumerate(found) if each.tiers and place != at]
    if above[1]:
        return next((each for each in tiers if found[each].tiers == tiers_of(above[1])), None)
    before = max((each for each in tiers if each < at), default=None)
    # With no tier above it on the page, a 12+ can only mean the 10+.
    best = (each for each in tiers if found[at].tiers == ("advanced",) and "full" in found[each].tiers)
    return next(best, None) if before is None else before


def _described(terms: Terms, before: Sequence[Passage]) -> str:
    """What a power says that it does, between its roll and its tiers, or else before its roll."""
    start = next((at for at, each in enumerate(before) if any(roll(terms, e) for e in each.rules)), 0)
    for passages in (before[start:], before[:start]):
        told = [each for passage in passages for each in sentences(passage.listed) if passage.rules]
        if words := " ".join(each for each in told if not roll(terms, each)):
            return words
    return ""


def point(text: str) -> str:
    """What the short voice says of a text: its first sentence, and the next if the first is only colour."""
    first, *rest = sentences(text) or [""]
    text = " ".join((first, *rest[:1])) if len(first.split()) <= _COLOUR_WORDS else first
    return ended(re.sub(r" \([^)]*\)", "", text))


def _only_adds(text: str) -> bool:
    """Whether "as above" takes nothing away: "but only for a moment" might."""
    start, _, rest = _ABOVE.split(text, maxsplit=1)
    takes = CONDITION.search(start + rest) or re.search(r"(?i)\b(not|no|only|without)\b|n't", text)
    return bool(_ONLY_ADDS.match(rest)) and not takes


def _on_top_of(base: _Read, own: _Read, keep: bool) -> _Read:
    """One tier's text with another's. Of two effects of a kind, only the tier's own is applied."""

    def kind(effect: Data) -> object:
        return effect.get("add") or effect.get("choose") or next(iter(effect))

    kept = [effect for effect in base.effects if keep and kind(effect) not in map(kind, own.effects)]
    doubtful = sentences(own.text)[:1] if base.effects and not keep else []
    return _Read(f"{base.text} {own.text}", [*kept, *own.effects], [*base.left, *own.left, *doubtful])


def _by_case(found: Sequence[Passage], tier: str, chosen: dict[int, list[tuple[Data, str]]]) -> list[Data]:
    """A tier that is given twice is read out under the words that head each case.

    If the cases are an NPC and another player's character, the target says whose list is opened.
    """
    heading, told, choices = "", [], list[Data]()
    for at, passage in enumerate(found):
        if not passage.tiers:
            heading = passage.lead.rstrip(":,") or heading
        elif tier in passage.tiers:
            whom = WHOM.fullmatch(f"{heading}:")
            kind = (whom and whom[1]) or ""
            targeted = kind and heading.rstrip("s").endswith(kind)  # not "for PC threats"
            usual = kind.upper() == "NPC"
            case = f"target.kind {'!=' if usual else '=='} 'character'" if targeted else None
            opened = [effect | given(**{"if": case}) for effect, _ in chosen[at] if targeted or usual]
            choices += opened
            text = ended(passage.text.rstrip(":")) if opened else passage.listed
            told.append(f"{heading}: {text}" if heading else text)
    return [{"say": wording(" ".join(told))}, *choices]


def _outcome(read: _Read) -> Data:
    """From the first rule that was not read, the text is spoken as well as printed."""
    parts, unread = sentences(read.text), [each.rstrip(":.").lower() for each in read.left]
    cut = next((at for at, part in enumerate(parts) if any(e in part.lower() for e in unread)), len(parts))
    said = [{"say": wording(" ".join(parts[cut:]))}] if parts[cut:] else []
    return given(says=wording(" ".join(parts[:cut])), effects=[*said, *read.effects])


def with_points(move: Data) -> Data:
    """A power whose tiers each have the words that the short voice says, since nobody knows them by heart."""
    points = {tier: _short(move[tier]) for tier in ROLL_TIERS if tier in move}
    return move | {tier: move[tier] | given(short=short) for tier, short in points.items()}


def _short(outcome: Data) -> str:
    """A list, Hold or a rule that is read out speaks for itself. "As above" is said with what is above."""
    says, verbs = outcome.get("says", ""), {verb for each in outcome.get("effects", ()) for verb in each}
    if above := re.search(r"(?:That is|\(On an? [^:]*): (.+)", says):
        return point(above[1].removesuffix(")"))
    if verbs & {"choose", "hold"} or ("say" in verbs and len(says.split()) <= _COLOUR_WORDS):
        return ""
    return point(
        " ".join(each for each in sentences(says) if not (verbs and re.match(r"(You )?[Tt]ake \W?\d", each)))
    )
