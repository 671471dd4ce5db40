"""How much a bonus or a penalty is. A sum that is not understood whole gives nothing."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from assistant.book.passages import RANGE, tiers_of
from assistant.book.terms import COUNT, Data, Terms, any_of, given, number

OF_HARM = ("harm", "worse", "double", "afterwards")
_SPAN = "(?:Ongoing|Forward)"
_MORE = "(?:additional|extra|more|bonus)"
_SIGNED = r"[+\-–]"
_BOUNDS = rf"(?i)(?:(?:up )?to an? )?\b(min|max)(?:imum|\.)?(?: of)? {_SIGNED}?(\d)"
_SUMS = re.compile(
    r"(?i)\b(half|twice|double|triple|times|minimum|maximum|up to"
    r"|per (?!scene|night|session)|for (each|every))\b"
)


class Amount(NamedTuple):
    gives: Data  # the keys of a change: `to`, `amount`, `edge` or `tiers`
    match: re.Match[str]


def amounts(terms: Terms, sentence: str, setting: str) -> list[Amount]:
    """In the order of the sentence. The `setting` is where "the same amount" is looked for."""
    found: list[Amount] = []
    for kind, pattern in _patterns(terms):
        for match in re.finditer(pattern, sentence):
            if all(match.end() <= each.match.start() or each.match.end() <= match.start() for each in found):
                found.append(Amount(_gives(terms, kind, match, setting), match))
    return sorted(found, key=lambda each: each.match.start())


def _patterns(terms: Terms) -> Iterator[tuple[str, str]]:
    """Of two that overlap, the earlier wins."""
    harm, worse, stat = any_of(terms.book.dealt), any_of(terms.book.worse), any_of(terms.stats)
    score = rf"(?P<part>half |twice )?(?:of )?(?:your )?(?:current )?(?P<score>{terms.score})"
    score += r"(?: ?(?:\+|plus) ?(?P<plus>\d))?"
    some = rf"(?:\+(?P<n>\d)(?: {_MORE})?|(?P<more>{COUNT}|an) {_MORE})"
    was = rf"(?:an? |any )?(?:(?:roll|result)s? of (?:an? )?)?(?P<was>{RANGE})(?: results?| rolls?)?"
    yield (
        "tiers",
        rf"(?i){was}(?: counts?| (?:is|are) treated)? (?:as|becomes) (?:an? )?(?P<now>{RANGE})(?!\w)",
    )
    yield "stat", rf"(?i)\+?(?P<score>{stat}) (?:instead of|in place of) (?:\+?{stat}|the usual stat)"
    yield "stat", r"(?i)(?:using|with) your (?:highest|best) stat"
    yield "double", rf"(?i)double (?:the|your|all) {harm}"
    yield "afterwards", r"(?<=deal and )add (?P<n>\d+)"
    yield "harm", rf"(?i)add {score}(?: \([^)]*\))? to (?:the |all |any |your )?(?:\w+ )?{harm}"
    yield "harm", rf"(?i){_MORE} {harm} equal to {score}"
    yield "harm", rf"(?i){some} {harm}"
    yield (
        "worse",
        rf"(?i){harm}[^,;.]{{0,40}} (?:is|becomes|counts as) {worse}|deals? {worse} {harm}(?! equal)",
    )
    yield "hold", rf"(?i){some} Hold"
    yield "hold", rf"(?i){_MORE} Hold equal to {score}"
    yield "picks", rf"(?i){some} (?:option|benefit|effect)s?"
    named = (
        rf"(?:(?:{_SPAN} )?(?:bonus|penalty)|(?P<sign>[+-])?{_SPAN})(?P<between> (?:to|on) [^,;.]{{1,70}}?)?"
    )
    yield "roll", rf"(?i){named} (?:equal to {score}|of (?:the same amount|(?P<n>{_SIGNED}?\d)))"
    added = rf"(?:(?:add|subtract) |(?<!\w)(?P<sign>{_SIGNED}))"
    yield "roll", rf"(?i){added}{score}(?=(?: \([^)]*\))? (?:to|from|as|{_SPAN})\b)"
    yield "roll", rf"(?<![\w+])(?P<n>{_SIGNED}\d)(?: (?:{_SPAN}|bonus|penalty)\b|(?= (?:to|on) ))"
    yield "edge", r"\b(?:Advantage|Disadvantage)\b|(?<=with )(?:dis)?advantage\b"
    yield "edge", r"(?<=have |gain )(?:dis)?advantage(?= on| when| to)"


def _gives(terms: Terms, kind: str, match: re.Match[str], setting: str) -> Data:
    said = {key: value for key, value in match.groupdict().items() if value}
    if kind == "edge":
        return {"edge": match[0].lower()}
    if kind == "tiers":
        return {"tiers": {tiers_of(said["was"])[0]: tiers_of(said["now"])[0]}}
    if kind == "stat":
        other = terms.key(said["score"]) if said else f"max({', '.join(terms.pack.stats.names)})"
        return {"amount": f"{other} - sheet[stat] if stat else 0"}
    if kind in OF_HARM[1:]:
        return {"to": kind, "amount": int(said.get("n", 1))}
    less = bool(re.search(r"(?i)penalty|subtract", match[0])) or said.get("sign", "+") != "+"
    rest = match.string.replace(match[0], " ".join(re.findall(r"\([^)]*\)", match[0])))
    amount: int | str | None = None
    if flat := said.get("n") or said.get("more"):
        plain = not _SUMS.search(re.sub(r"\([^)]*\)", "", rest))
        amount = (-abs(number(flat)) if less else number(flat)) * plain
    elif "score" in said:
        amount = _formula(terms, said, rest, less)
    elif same := re.search(rf"(?i)equal to your ({terms.score})(.*)", setting):
        amount = _formula(terms, {"score": same[1]}, same[2], less)
    return given(to=kind != "roll" and kind, amount=amount) if amount else {}


def _formula(terms: Terms, said: dict[str, str], rest: str, less: bool) -> str | None:
    formula, part = terms.key(said["score"]), said.get("part", "").lower()
    rounded = re.search(r"(?i)round(?:ed|ing)? (up|down)", rest)
    if _SUMS.search(re.sub(_BOUNDS, "", rest)) or (part == "half " and not rounded):
        return None
    if rounded and part == "half ":
        formula = f"({formula} + 1) // 2" if rounded[1] == "up" else f"{formula} // 2"
    elif part:
        formula = f"2 * {formula}"
    formula += f" + {said['plus']}" if "plus" in said else ""
    limits = {end.lower(): limit for end, limit in re.findall(_BOUNDS, rest)}
    formula = f"min({limits['max']}, {formula})" if "max" in limits else formula
    return f"{'-' * less}max({limits.get('min', 0)}, {formula})"
