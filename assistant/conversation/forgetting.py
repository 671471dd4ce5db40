"""Which note is to be forgotten. A search may guess at words, but what is deleted must have them."""

from collections.abc import Collection, Sequence

from assistant.campaign.notes import Note
from assistant.rules.command import Refusal
from assistant.understanding.figures import in_figures

UNTELLING = frozenset(("the", "a", "an", "of", "that", "this", "our", "their", "his", "her", "s"))


def meant(found: Sequence[Note], about: str, names: Collection[str], last: bool) -> Note:
    """The one among those `found` that fits best. Someone's `names` all mean the same."""
    wanted = [words for each in (about, *names) if (words := _words(each))]
    fits = {note.text: max((_fit(_words(note.text), words) for words in wanted), default=0) for note in found}
    if not (best := max(fits.values(), default=0)):
        raise Refusal(f"There is no note about {about}.")
    rivals = [note for note in found if fits[note.text] == best]
    if len({note.text for note in rivals}) > 1 and not last:
        raise Refusal(
            f"More than one note is about {about}. Which? Say more of its words, "
            f'or "forget the last note about {about}".'
        )
    return rivals[-1]


def _words(text: str) -> list[str]:
    return [word.removesuffix("s") or word for word in in_figures(text) if word not in UNTELLING]


def _fit(note: list[str], words: list[str]) -> int:
    """Best is the whole note, then a run of its words, then its words anywhere."""

    def has(run: list[str]) -> bool:
        return any(note[at : at + len(run)] == run for at in range(len(note)))

    # A number belongs to the word before it: "Guard 2 has 1 eye" is not about Guard 1.
    parts = (words[max(0, at - word.isdecimal()) : at + 1] for at, word in enumerate(words))
    return (note == words) + has(words) + all(map(has, parts))
