"""Moves that name someone in the story, whom no grammar can list: "Marta intimidates the bouncer"."""

from collections.abc import Iterator, Sequence

from assistant.rules.sheet import RESONANCES
from assistant.understanding import Phrasebook, Reading, fold
from assistant.understanding.words import digits

# The words that lead from a move to whom it is aimed at. So "Marta feeds the cat" is no Feed.
_LINKS = {
    "influence": ("", "to", "with"),
    "discern_vibes": ("of",),
    "catch_the_scent": ("", "of"),
    "slip_away": ("from", "past", "into", "behind"),
    "dirty_your_claws": ("", "on"),
    "hunt": ("for", "in", "at"),
    "feed": ("on", "from", "off"),
}
_ARTICLES = ("the", "a", "an", "some", "that", "this", "his", "her", "their", "my")
_VESSELS = {
    "from an animal": "animal rat mouse cat dog stray bird pigeon crow fox raccoon rabbit squirrel deer "
    "cow pig horse sheep goat chicken",
    "from a blood bag": "bag pack",
}
# Words that belong to the roll itself, and must never be dropped as part of someone's description.
_OF_THE_ROLL = (
    *RESONANCES,
    *("and", "with", "not", "rolled", "rolls", "plus", "minus", "advantage", "disadvantage", "secret"),
)
_LONGEST_START = 7
_LONGEST_OBJECT = 4


def without_object(heard: str, book: Phrasebook) -> Reading | None:
    """The move that is left when whom it is aimed at is taken out."""
    words = heard.split()
    for at in range(1, min(len(words), _LONGEST_START + 1)):
        link = words[at].lower() if any(words[at].lower() in links for links in _LINKS.values()) else ""
        start, rest = " ".join(words[:at]), words[at + bool(link) :]
        if not rest or start.endswith(",") or not (link or rest[0].lower() in _ARTICLES or rest[0].istitle()):
            continue
        begun = book.read(start).intent
        if not begun or begun.name != "move" or link not in _LINKS.get(begun.slots["move"], ()):
            continue
        for length in _object_lengths(rest):
            vessel = _vessel(rest[:length]) if begun.slots["move"] == "feed" else ""
            reading = book.read(" ".join((start, vessel, *rest[length:])))
            if reading.intent and reading.intent.name == "move":
                return reading
    return None


def _object_lengths(words: Sequence[str]) -> Iterator[int]:
    """How many of these words could be the object. Fewest first, so that the roll keeps all that it can."""
    for length, word in enumerate(words[:_LONGEST_OBJECT], 1):
        if any(each in digits() or each in _OF_THE_ROLL for each in fold(word).split()):
            return
        if word.lower() not in _ARTICLES and "of" not in words[length - 1 : length + 1]:
            yield length
        if word[-1] in ",;:.":
            return


def _vessel(words: Sequence[str]) -> str:
    said = {fold(word).removesuffix("s") for word in words}
    return next((vessel for vessel, nouns in _VESSELS.items() if said.intersection(nouns.split())), "")
