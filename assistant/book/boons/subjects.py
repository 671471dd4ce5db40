"""Whose bonus or penalty it is: by the verb that governs it, and the nearest subject before that."""

import re

VERB = re.compile(
    r"(?i)\b(?:(?P<plain>take|gain|have|get|suffer|add|receive|deal|inflict|treat|make|choose|pick|subtract"
    r"|ask|(?<!own )(?<!\ba )(?<!the )(?<!your )(?<!any )roll)"
    r"|(?P<giving>(?:grant|giv|impos|provid)(?:es?|s|ing)?)"
    r"|takes|gains|has|gets|suffers|rolls(?= with| at)|adds|receives|deals|treats|(?:tak|gain|suffer)ing)\b"
)
_SUBJECT = re.compile(
    r"(?i)(?:\W*(?:and|but|or|then|the|all|each|an?)\b)*\W*(?:(?P<you>your?)|they|he|she|targets?|any\w*"
    r"|every\w*|some\w+|others?|those|who\w*|witness\w*|mortals?|enem\w+|opponents?)\b"
)
_YOUR_THINGS = re.compile(
    r"(?i)\W*(your|(all|any) (\w+ )?(rolls?|harm|damage))\b(?!.*\b(they|their|all(y|ies)|target))"
)
ALLY = re.compile(r"(?i)\b(all(?:y|ies)|members?|companions?|friends?|willing)\b")


def is_yours(before: str, after: str) -> bool:
    """`before` and `after` are the words on each side of it."""
    if re.match(r"(?i)[^,;]{0,60}\b(against you\b|(on|to) their\b)", after):
        return False
    if re.search(r"(?i)including you|\byou and\b|^you (?!.*\b(they|them|target)\b).*\($", before):
        return True
    verb = next(reversed(list(VERB.finditer(before))), None)
    if verb and verb["giving"]:
        return before[verb.end() :].startswith(" you") or bool(re.match(r" (on|to) (your|the roll)", after))
    *earlier, last = re.split(r"[,;:—]|\([^)]*\)", before[: verb.start()] if verb else before)
    if verb and not verb["plain"]:
        return bool(re.match(r"(?i) ?your \w+( \w+)? $", last))
    an_order = verb and not last.strip()
    by_you = re.search(r"(?i)\byou(?: (?:both|also|always|can|may|must|still|then|\w+ly))* $", last)
    if an_order or by_you or _YOUR_THINGS.match(last):
        return True
    if verb and not re.search(r"(?i)\b(and|or|but|then|to|\w+ly|also)\s*$", last):
        return bool(re.match(r"(?i)\W*(when|while|if) you\b", last))
    for clause in reversed((*earlier, last)):
        if subject := _SUBJECT.match(clause):
            return bool(subject["you"]) and not ALLY.search(clause[:25])
        if re.match(r"(?i)\W*(the|all|each|an?) \w(?!.*\byour?\b)", clause):
            return False
    return True
