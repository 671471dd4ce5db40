"""What a feature does to other rolls: its standing changes, and the bonuses that a use of it grants."""

import re
from collections.abc import Iterator, Sequence
from textwrap import shorten
from typing import NamedTuple

from assistant.book import rolls
from assistant.book.boons import Boon, boons
from assistant.book.boons.amounts import amounts
from assistant.book.boons.settings import cases_in
from assistant.book.clauses import Understood
from assistant.book.passages import Passage
from assistant.book.terms import Data, Terms, given, sentences, wording

_CASE = re.compile(
    r"(?i)(?:(?:additionally|however|also|but|and),? )?(when|whenever|while|if|as long as|against)\b"
)
_CONSEQUENCE = re.compile(r"(?i)\bmust\b.*\bor (?:suffer|take)\b")
_GROWS = re.compile(r"(?i)\b(?:increases|rises|improves|grows|worsens|becomes) (?:to )?([+\-–]\d)\b")
_WORDS = 160


class Found(NamedTuple):
    boon: Boon
    sentence: str
    words: str  # of all that it hangs on


def found_in(terms: Terms, text: str, trigger: str = "", above: str = "") -> Iterator[Found]:
    """A sentence with no case of its own goes on from the last that had one, which may be `above` it."""
    setting, earlier = trigger, ""
    for at, sentence in enumerate(sentences(text)):
        own = _CASE.match(sentence) and not (trigger and not at)
        follows = own and re.search(
            r"(?i)\b(do|do so|this way|(either|that|this|the) move|those rolls)\b", sentence
        )
        context = (
            f"{setting or above * bool(follows)} {earlier * ('same amount' in sentence)}"
            if follows or not own
            else ""
        )
        for boon in () if _CONSEQUENCE.search(sentence) else boons(terms, sentence, context.strip(), text):
            words = f"{setting}, {sentence[:1].lower()}{sentence[1:]}" if setting and not own else sentence
            yield Found(boon, sentence, shorten(words.rstrip(".:"), _WORDS, placeholder="..."))
        setting, earlier = re.split(r",(?![^(]*\))", sentence)[0] if own else setting, sentence


def change(terms: Terms, found: Found, *needs: str) -> Data | None:
    """A boon as a change to its owner's rolls, while the formulas that it `needs` hold."""
    boon, gives = found.boon, found.boon.gives
    to, vague = gives.get("to"), set(boon.only) - set(boon.surely)
    costs = (
        [each for made, _ in rolls.checks(terms, found.sentence) for each in made]
        if boon.only and not needs
        else []
    )
    if (
        boon.whose != "yours"
        or (to in terms.pack.checks and boon.fiction)
        or (to in ("hold", "picks") and not boon.only)
    ):
        return None
    if boon.on_a_hit and not to and "tiers" not in gives and boon.once and boon.only:
        earned = given(amount=gives.get("amount"), edge=gives.get("edge"))
        gives = {"effects": [{"bonus": earned, "if": "tier != 'miss'"}]}
    sure = boon.enough if boon.fiction else [f"move == '{key}'" for key in boon.surely if vague]
    return gives | given(
        only=boon.only,
        when=wording(found.words) if boon.fiction or vague or costs else "",
        sure=" or ".join(sure),
        effects=costs,
        **{"if": " and ".join(f"({each})" if " or " in each else each for each in (*needs, *boon.cases))},
    )


def bonus(found: Found) -> Data | None:
    """A boon as an effect that grants it now. If it hangs on the fiction, it is an offer on later rolls."""
    boon = found.boon
    if "to" in boon.gives or "tiers" in boon.gives:
        return None
    lasts = boon.lasts
    doubt = boon.fiction or boon.cases or boon.only != boon.surely or not (boon.once or lasts)
    terms = boon.gives | given(
        ongoing=not boon.once,
        uses=boon.uses,
        only=boon.only[0] if len(boon.only) == 1 else boon.only,
        when=wording(found.words) if doubt and boon.whose == "yours" else "",
        lasts=lasts
        or (doubt and boon.whose == "yours" and ("night" if "until" in found.sentence else "scene")),
    )
    return given(bonus=terms, on=boon.whose == "ally" and "target")


def granted(terms: Terms, text: str, understood: Understood) -> Understood:
    """With the roller's bonuses from the sentences that were not understood word for word."""
    effects, left = understood
    if any("bonus" in each for each in effects) or re.search(r"(?i)\binstead\b|\bnext (\d|two|three)", text):
        return understood
    found = [each for each in found_in(terms, text) if each.boon.whose == "yours" and each.sentence in left]
    made = [(each.sentence, effect) for each in found if (effect := bonus(each))]
    settled = {sentence for sentence, effect in made if "when" not in effect["bonus"]}
    return Understood(
        [*effects, *(effect for _, effect in made)], [each for each in left if each not in settled]
    )


def harm_offers(terms: Terms, text: str) -> Iterator[Data]:
    """The extra harm in something that may or may not have been bought, and so is only ever offered."""
    for gives, _ in amounts(terms, text, "") if re.search(r"(?i)\b(attacks?|you deal)\b", text) else ():
        if gives.get("to") == "harm" and terms.book.attacks:
            when = wording(shorten(text.rstrip("."), _WORDS, placeholder="..."))
            cases = " and ".join(f"({each})" for each in cases_in(terms, text).needed)
            yield gives | given(only=list(terms.book.attacks), when=when, **{"if": cases})


class Standing(NamedTuple):
    changes: list[Data]
    read: list[str]  # the sentences that gave them


def standing(terms: Terms, found: Sequence[Passage]) -> Standing:
    """The changes of a feature that is always there."""
    changes: list[Data] = []
    read: list[str] = []
    for each in everywhere(terms, found):
        if made := change(terms, each):
            changes, read = merged(changes, made), [*read, each.sentence]
    return Standing(grown(terms, changes, found), read)


def everywhere(terms: Terms, found: Sequence[Passage]) -> Iterator[Found]:
    """In the rules of some passages, and in lists that nobody chooses from."""
    above = ""
    for passage in (each for each in found if not (each.aside or each.tiers)):
        if any(boons(terms, passage.trigger)):  # The trigger has no comma to end it.
            passage = passage._replace(text=f"{passage.trigger}, {passage.text}", opening="")
        yield from found_in(terms, passage.text, passage.trigger, above)
        above = passage.trigger or above
        if not re.search(r"(?i)\b(choose|pick|spend|select)", passage.text):
            for item in passage.items:
                yield from found_in(terms, item.text, passage.trigger)


def merged(changes: list[Data], new: Data) -> list[Data]:
    """Two tiers that are lifted in one breath are one change."""
    if changes and "tiers" in new and "tiers" in changes[-1] and changes[-1].get("only") == new.get("only"):
        return [*changes[:-1], changes[-1] | {"tiers": changes[-1]["tiers"] | new["tiers"]}]
    return changes if new in changes else [*changes, new]


def grown(terms: Terms, changes: list[Data], found: Sequence[Passage]) -> list[Data]:
    """With what a later sentence makes of a number, as in "At level 3+, this increases to +2"."""
    for sentence in (each for passage in found for each in passage.rules):
        level = re.search(rf"(?i)({terms.score}) (\d)", sentence)
        flat = [each for each in changes if "amount" in each]
        if (grows := _GROWS.search(sentence)) and flat:
            if level and len(flat) == 1:
                more = int(grows[1].replace("–", "-"))
                flat[0]["amount"] = f"{more} if {terms.key(level[1])} >= {level[2]} else {flat[0]['amount']}"
            else:
                changes = [each for each in changes if each not in flat]
    return changes
