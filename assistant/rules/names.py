"""A new name, as it was said or spelled."""

import re
from collections.abc import Iterable

from assistant.english import listing
from assistant.rules.command import Command, Missing, Refusal
from assistant.rules.sheet import Sheet
from assistant.understanding import fold, sounds_alike
from assistant.values import MAX_NAME, tidy

_LETTER_NAMES = (
    "ay alpha alfa|bee be bravo|see sea cee charlie|dee delta|ee echo|ef eff foxtrot|gee golf|aitch hotel|"
    "eye india|jay juliet juliett|kay kilo|el ell lima|em mike|en november|oh oscar|pee pea papa|"
    "cue queue quebec|are ar romeo|es ess sierra|tee tea tango|you uniform|vee victor|whiskey whisky|"
    "ex xray|why yankee|zee zed zulu"
)
_LETTERS = {
    word: chr(ord("a") + place)
    for place, words in enumerate(_LETTER_NAMES.split("|"))
    for word in words.split()
} | {"space": " ", "apostrophe": "'", "hyphen": "-", "dash": "-"}


def _spelled(said: str) -> str:
    """A name from its letters, their names or the pilots' alphabet."""
    text = " ".join(fold(word) for word in said.replace("-", " ").split())
    name, double = "", False
    for word in text.replace("double you", "w").replace("x ray", "x").split():
        if word != "double":
            name += _LETTERS.get(word, word) * (1 + double)
        double = word == "double"
    return name.title()


def given_name(command: Command) -> str:
    if (said := command.name) is None:
        raise Missing("name", 'What is the name? Say "called" and the name, or "spelled" and its letters.')
    letters = said.replace("-", " ").replace(".", " ").replace(",", " ").split()
    initials = re.fullmatch(r"(\w\. ?){1,3}\w\.?", said)
    if command.spelled or (len(letters) > 2 and all(len(e) == 1 for e in letters) and not initials):
        said = _spelled(said)
    if not any(map(str.isalnum, said)) or not fold(said) or len(said) > MAX_NAME:
        raise Refusal(f"A name needs from 1 to {MAX_NAME} letters.")
    return tidy(re.sub(r"(?<=\w['’])S\b", "s", said.title()) if said.islower() else said)


def warning(name: str, others: Iterable[Sheet]) -> str:
    """Refuses a name that is taken, and warns of one that sounds taken."""
    taken = [(each, sheet.name) for sheet in others for each in (sheet.name, *sheet.aliases)]
    for each, owner in taken:
        if fold(each) == fold(name):
            raise Refusal(f"{name} is already {'a character' if each == owner else f'a name for {owner}'}.")
    if alike := [each for each, _ in taken if sounds_alike(name, each)]:
        return f"Careful: {name} sounds like {listing(alike)}. A nickname would help me tell them apart."
    return ""
