"""Small pieces of English that every layer builds its sentences from."""

import re
from collections.abc import Iterable

_SINGULAR = {"s": "s", "es": "es", "is": "is", "has": "has"}
_PRONOUNS = {
    "she": {"they": "she", "them": "her", "their": "her", **_SINGULAR},
    "he": {"they": "he", "them": "him", "their": "his", **_SINGULAR},
    "it": {"they": "it", "them": "it", "their": "its", **_SINGULAR},
    "they": {"they": "they", "them": "them", "their": "their", "s": "", "es": "", "is": "are", "has": "have"},
}
_SMALL = {"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}
_PLURALS = {
    r"(?<=[ae]l|ol|ar|ie)ves": "f",
    r"(?<=\bm)en|(?<=[hsde]m)en|(?<=wom)en": "an",
    r"(?<=[^aeiou]{2})(?<!mb)(?<!wn)ies|(?<=enem)ies|(?<=ar)ies": "y",
    r"(?<=ss|ch|sh)es|(?<=x)es": "",
    r"(?<=\w\w)(?<![sui])s": "",
}


def pronouns(given: str) -> dict[str, str]:
    """The forms of "she/her" or the like, and the verb endings that agree with them."""
    return _PRONOUNS.get(re.split(r"\W", given.lower())[0], _PRONOUNS["they"])


def listing(items: Iterable[object], last: str = "and") -> str:
    *most, final = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def plural(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def plurals(noun: str) -> list[str]:
    """The ways in which a noun may be made plural."""
    forms = (f"{noun}s", f"{noun}es", f"{noun[:-1]}ies", f"{noun[:-1]}ves", f"{noun[:-2]}en")
    return [each for each in forms if singular(each) == noun]


def singular(nouns: str) -> str:
    """ "Guards" as "Guard", and "wolves" as "wolf". What is not a plural stays as it is."""
    for ending, one in _PLURALS.items():
        if (found := re.sub(f"(?i){ending}$", one, nouns)) != nouns:
            return found
    return nouns


def titled(name: str) -> str:
    """A name with capitals as in a title, if it came all in capitals or with none."""
    if not (name.islower() or (name.isupper() and re.search(r"\w{4}|\w \w", name))):
        return re.sub(r"(?<=\w )(An?|The|Of|And|Or|To|In)(?= )", lambda small: small[0].lower(), name)
    words = (word if word in _SMALL else capital(word) for word in name.lower().split())
    return re.sub(r"\b(Npc|Pc|Gm|Mc|Hp|Xp)\b", lambda letters: letters[0].upper(), capital(" ".join(words)))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    ended = text.rstrip('"').endswith((".", "?", "!", ":"))
    return text and capital(text) + ("" if ended else ".")
