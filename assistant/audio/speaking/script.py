"""What the synthesiser is given: plain words, respelt where it would get them wrong, a clause at a time."""

import re
import textwrap
import unicodedata
from collections.abc import Mapping

_LONGEST_CLAUSE = 160  # characters, which bounds how long one request can take
_PUNCTUATION = ".,;:?!'-"


def clauses(text: str, pronunciations: Mapping[str, str]) -> list[str]:
    """The opening words stand alone: they are quick to synthesise, and as a rule a name that is cached."""
    words = _plain(_respelt(text, pronunciations))
    opening, *rest = re.split(r"(?<=[.,;:?!]) ", words, maxsplit=1)
    pieces = [opening, *(re.split(r"(?<=[.;:?!]) ", rest[0]) if rest else ())]
    lines = (line for piece in pieces for line in textwrap.wrap(piece, _LONGEST_CLAUSE))
    return [line for line in lines if any(letter.isalnum() for letter in line)]


def _respelt(text: str, pronunciations: Mapping[str, str]) -> str:
    spoken = {name.lower(): _from_syllables(sound) for name, sound in pronunciations.items()}
    names = "|".join(re.escape(name) for name in sorted(spoken, key=len, reverse=True) if name)
    if not names:
        return text
    return re.sub(
        rf"(?<!\w)(?:{names})(?!\w)", lambda name: spoken.get(name[0].lower(), name[0]), text, flags=re.I
    )


def _from_syllables(sound: str) -> str:
    """ "shiv-AWN" as a synthesiser needs it: capitals would be spelt out, and each hyphen starts a stress."""
    if sound.islower() or sound.isupper():
        return sound.lower()
    return re.sub(r"-(?=[a-z])", "", sound).lower()


def _plain(text: str) -> str:
    """Engines obey <tags>, [[commands]] and control characters, so only words and stops get through."""
    text = unicodedata.normalize("NFKC", text).replace("’", "'").replace("&", " and ")
    kept = (c if c in _PUNCTUATION or unicodedata.category(c)[0] in "LMN" else " " for c in text)
    return re.sub(r" (?=[.,;:?!])", "", " ".join("".join(kept).split()))
