"""What a passage does to the roller for sure. A clause counts only when all of its words are understood."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from assistant.book.terms import AMOUNT, CONDITION, COUNT, Data, Terms, any_of, given, number, sentences

_CASE = re.compile(r"(?i)\b(if|unless|when|whenever|should|otherwise|either|may)\b")
_OPTIONAL = re.compile(r"(?i)\b(or|may|might|would|could|can|choose to)\b")
# What follows such a sentence may hang on it too.
_OPENS_A_CASE = re.compile(
    r"(?i)(but |and )?(if|unless|when|whenever|should|otherwise|alternatively|against|you may|or)\b"
)
_JOINT = re.compile(r"(?i),? (?:and|but|then|though)(?: then)? |, (?=[+-]\d|(?:take|gain|mark|make|roll) )")
_NEW_SUBJECT = re.compile(r"(?i),? (?:and|but|though) (?=the |you're |you are |they |your |it )")
_SPAN = (
    r"(?:for the (?:rest|remainder) of (?:the|this)|for (?:the|this)|this"
    r"|until the end of (?:the|this)|until the(?= \w+ ends)) (?P<lasts>scene|night)(?: ends)?"
)
_TAKE = r"(?:you )?(?:also |immediately |automatically |still )?(?:take|gain|get|have|suffer|mark|receive) "
_COLOUR = r"(?: automatically)?(?: (?:as|because|from) (?:the|your) [a-z' ]+| \(no [a-z ]+\))?"
_SOMEONE_ELSE = re.compile(
    r"(?i)\b(them|they|him|her|as|that|who|to|make (?!an? )|let|watch|see|targets?|all(y|ies)|\w+one)\b"
)


class Understood(NamedTuple):
    effects: list[Data]
    left: list[str]  # the sentences with a rule in them that was not read


def understand(terms: Terms, text: str) -> Understood:
    effects, left = [], []
    sure = not any(terms.rule.search(each) and "instead" in each.lower() for each in sentences(text))
    for sentence in sentences(text):
        sure = sure and not _OPENS_A_CASE.match(sentence)
        found = list(_clauses(terms, sentence)) if sure else [(sentence, None)]
        effects += [effect for _, effect in found if effect]
        if any(terms.rule.search(clause) for clause, effect in found if not effect):
            left.append(sentence)
    return Understood(effects, left)


def _clauses(terms: Terms, sentence: str) -> Iterator[tuple[str, Data | None]]:
    sure = True
    for part in re.split(r"; | ?— ?| -- ", sentence.rstrip(".!")):
        if span := re.match(rf"(?i)({_SPAN}), ", part):
            part = f"{part[span.end() :]} {span[1]}"
        # "If" reaches to the end of the sentence, and a lesser doubt to the end of its own statement.
        sure = sure and not _CASE.search(part)
        settled = sure
        for statement in _NEW_SUBJECT.split(part):
            doubt = _OPTIONAL.search(statement) or CONDITION.search(_without_asides(statement))
            yield from _statement(terms, statement, settled and not doubt)
            settled = settled and not doubt and not _has_a_setting(statement)


def _without_asides(text: str) -> str:
    return re.sub(rf"(?i){_SPAN}|regardless of .*", "", text)


def _has_a_setting(clause: str) -> bool:
    """As "In the dark, it works" has."""
    return ", " in clause and not re.match(r"(?i)(you|the|your|it|they)\b", clause)


def _statement(terms: Terms, statement: str, sure: bool) -> Iterator[tuple[str, Data | None]]:
    yours, taking = True, False
    for clause in _JOINT.split(statement):
        named = clause.lower().startswith("you ")
        whole = f"take {clause}" if taking and re.match(r"(?i)[+-]?\d|(dis)?advantage", clause) else clause
        effect = _effect(terms, whole.strip()) if sure and (yours or named) else None
        yield clause, effect
        # "The guards flee and take..." is about the guards.
        taking = (yours or named) and bool(re.match(rf"(?i){_TAKE}[+-]?\d", whole))
        yours = bool(effect) or taking or (named and not _SOMEONE_ELSE.search(clause))
        sure = sure and not _has_a_setting(clause)


def _effect(terms: Terms, clause: str) -> Data | None:
    return _bonus(terms, clause) or _change(terms, clause) or _hold(terms, clause) or _check(terms, clause)


def _equal_to(terms: Terms) -> str:
    return rf"equal to your (?P<score>{terms.score})(?: \(minimum \+?(?P<least>\d)\))?"


def _formula(terms: Terms, found: re.Match[str], sign: int = 1) -> str:
    score = terms.key(found["score"])
    return "-" * (sign < 0) + f"max({found['least'] or 0}, {score})"


def _bonus(terms: Terms, clause: str) -> Data | None:
    only = terms.moves | terms.stats
    found = re.fullmatch(
        rf"(?i)(?P<verb>{_TAKE})?(?:an? )?(?:(?P<edge>advantage|disadvantage)(?P<once> forward)?"
        rf"|(?:(?P<amount>[+\-–]\d) )?(?P<span>forward|ongoing)(?: (?P<kind>bonus|penalty))?"
        rf"(?(amount)| {_equal_to(terms)}))"
        rf"(?: (?:on|to|for) (?P<rolls>whatever you do next|(?:your |all )?(?:(?:very )?next |first )?"
        rf"(?:(?P<uses>{COUNT}) )?(?:\+?(?P<only>{any_of(only)})(?: rolls?)?|(?:roll|move|action)s?)))?"
        rf"(?: {_SPAN})?{_COLOUR}",
        clause,
    )
    if not found or not (found["verb"] or "your" in clause.lower()):
        return None
    counted = bool(re.search(r"(?i)next|first", found["rolls"] or ""))
    ongoing = not (counted or found["once"]) if found["edge"] else found["span"].lower() == "ongoing"
    if (found["edge"] and ongoing and not found["lasts"]) or (counted and ongoing):
        return None
    if (found["score"] and not found["kind"]) or (found["uses"] and not counted):
        return None
    sign = -1 if (found["kind"] or "").lower() == "penalty" else 1
    bonus = given(
        amount=_formula(terms, found, sign) if found["score"] else number(found["amount"] or "0"),
        edge=(found["edge"] or "").lower(),
        ongoing=ongoing,
        uses=found["uses"] and number(found["uses"]),
        only=only.get((found["only"] or "").casefold()),
        lasts=(found["lasts"] or "").lower(),
    )
    return {"bonus": bonus}


def _change(terms: Terms, clause: str) -> Data | None:
    track = rf"(?P<track>{any_of(terms.tracks)})"
    amount = rf"(?:an additional )?\+?(?P<amount>{AMOUNT})(?: additional| extra| more)?"
    lose = r"(?:you )?(?:also )?(?:lose|heal|clear|remove|slake) "
    for verb, sign, pattern in (
        ("add", 1, rf"{_TAKE}{amount}[ -]{track}"),
        ("add", 1, rf"(?:you )?(?:also )?mark (?P<amount>){track}(?: as normal)?"),
        ("add", 1, rf"{_TAKE}{track} {_equal_to(terms)}"),
        ("add", 1, rf"your {track} (?:increases|rises) by {amount}"),
        ("add", 1, rf"(?:you )?(?:increase|raise) your {track} by {amount}"),
        ("add", -1, rf"{lose}{amount} {track}"),
        ("add", -1, rf"{lose}{track} {_equal_to(terms)}"),
        ("add", -1, rf"(?:you )?(?:reduce|lower) your {track} by {amount}"),
        ("set", 1, rf"you (?:immediately )?reach (?P<amount>{COUNT}) {track}(?: regardless of [a-z ]+)?"),
    ):
        if found := re.fullmatch(rf"(?i){pattern}(?P<past> \(ignor\w+ \w+\))?{_COLOUR}", clause):
            key = terms.tracks[found["track"].casefold()]
            if found["past"] and (key not in terms.pack.tracks or terms.pack.tracks[key].soak != "0"):
                return None
            counted = "amount" in found.groupdict()
            return {
                verb: key,
                "amount": sign * number(found["amount"] or "1") if counted else _formula(terms, found, sign),
            }
    return None


def _hold(terms: Terms, clause: str) -> Data | None:
    found = re.fullmatch(
        rf"(?i)(?:{_TAKE}|you )?"
        rf"(?:hold[ -]({COUNT})(?-i: [A-Z]\w+)?|({COUNT})[ -]hold|hold {_equal_to(terms)})",
        clause,
    )
    if not found:
        return None
    return {"hold": _formula(terms, found) if found["score"] else number(found[1] or found[2])}


def _check(terms: Terms, clause: str) -> Data | None:
    found = re.fullmatch(
        rf"(?i)(?:you )?(?:must )?(?:immediately )?make (?:an?|another|one|1)(?: additional| extra)? "
        rf"({terms.check})(?: with (advantage|disadvantage))?",
        clause,
    )
    return terms.checking(found[1], found[2]) if found else None
