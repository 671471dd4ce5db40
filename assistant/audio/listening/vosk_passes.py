"""Joining Vosk's two passes. The one held to the grammar knows the names, and the free one knows English."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from assistant.understanding import Phrasebook
from assistant.understanding.sounds import distance

SURE = 0.6  # the confidence below which words are not trusted
_ALIKE = 0.5  # how far a name may sound from the words that the free pass made of it


@dataclass(frozen=True)
class Word:
    text: str
    start: float  # seconds into the utterance
    end: float
    confidence: float

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2


def text_of(words: list[Word]) -> str:
    return " ".join(word.text for word in words)


def with_names(free: list[Word], held: list[Word], names: Collection[str]) -> list[Word]:
    """The free words, with each name that the held pass found in place of what they made of it."""
    for name in held:
        if name.text.removesuffix("'s") not in names or name.confidence < SURE:
            continue
        under = [word for word in free if name.start <= word.middle <= name.end]
        if under and distance(name.text, "".join(word.text for word in under)) <= _ALIKE:
            free = [name if word is under[0] else word for word in free if word not in under[1:]]
    return free


def with_free_text(held: list[Word], free: list[Word], book: Phrasebook) -> list[Word] | None:
    """The held words as far as a slot that takes any words, and the free ones from there on."""
    if not book.takes_free_text(text_of(held)):
        return None
    count = next(n for n in range(1, len(held) + 1) if book.takes_free_text(text_of(held[:n])))
    rest = [replace(word, confidence=1.0) for word in free if word.middle > held[count - 1].end]
    return held[:count] + rest
