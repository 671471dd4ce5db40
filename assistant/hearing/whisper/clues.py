"""What speaks for and against each sentence that a search found.

The model's own score misleads: it prefers everyday English, and skips what it cannot make out.
"""

from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from assistant.hearing.whisper.search import Found, pace
from assistant.understanding import Intent, Phrasebook, Reach, fold
from assistant.understanding.sounds import sound

_SUPPOSING = {
    *("if", "when", "whenever", "unless", "until", "while", "because", "before", "after"),
    *("maybe", "perhaps", "remember", "does", "did", "can", "could", "will", "would", "should"),
}


class Clues(NamedTuple):
    """What is known of a sentence, or what each such thing is worth in log odds."""

    always: float
    heard: float  # the model's log probability
    ending: float  # the part of it for ending there: "Marta feeds" does not, before "the cat"
    expected: float  # those two with noise for sound: what is expected proves less
    expected_ending: float
    usual: float  # the grammar's weight for its words and its pace
    pace: float  # against the free guess's, since some people speak slowly
    behind_best: float  # among the sentences found
    free: float  # the log probability of the model's guess with no grammar
    behind_free_in_noise: float  # where that guess is worth less
    name_apart: float  # a first name that the free guess lacks is judged more by its sounds,
    name_heard: float  # and less by its log probability, which favours some spellings
    word_before: float  # in the free guess
    supposed: float  # the free guess begins with "if", or the like
    agrees: float  # the free guess means the same
    invited: float  # it is an answer, or follows the wake word or a reply
    bare: float  # a name and a verb alone are easily talk: "Marta flees", "Marta stays here"


def clues(found: Found, book: Phrasebook, counting: frozenset[Reach]) -> Iterator[tuple[str, Intent, Clues]]:
    """Each meaning among the sentences found, in its likeliest words."""
    guessed = fold(found.free.text).split()
    free = "".join(sound(word).said for word in guessed)
    freely = book.read(found.free.text, typed=False, counting=counting).intent
    seen = []
    for sentence in found.sentences:
        reading = book.read(sentence.text, typed=False, counting=counting)
        if (intent := reading.intent) is None or intent in seen:
            continue
        seen.append(intent)
        heard, first = sentence.score - sentence.weight, fold(sentence.text).split()[0]
        name = sound(first).said if first in book.name_words - {*guessed} and intent != freely else ""
        known = Clues(
            always=1,
            heard=heard,
            ending=sentence.odds[-1],
            expected=sum(sentence.expected[:-1]),
            expected_ending=sentence.expected[-1],
            usual=sentence.weight,
            pace=min(0, pace(sentence.text, found.seconds) - pace(found.free.text, found.seconds)),
            behind_best=sentence.score - found.sentences[0].score,
            free=max(found.free.score, -15),
            behind_free_in_noise=found.noisy * (heard - found.free.score),
            name_apart=min(Levenshtein.distance(name, free[:n]) for n in range(len(name) + 3)),
            name_heard=sum(sentence.odds[: sentence.first_word]) if name else 0,
            word_before=freely is None and _leads_in(found.free.text, sentence.text, book),
            supposed=bool(_SUPPOSING.intersection(guessed[:1]) - {first}),
            agrees=intent == freely,
            invited=reading.woke or intent.template.reach != "open",
            bare=_is_bare(sentence.text, intent, book),
        )
        yield sentence.text, intent, known


def _is_bare(sentence: str, intent: Intent, book: Phrasebook) -> bool:
    """Whether it lacks what usually follows, or has only an everyday word for it: "Marta feeds blood"."""
    words = fold(sentence).split()
    unusual = "expects" in intent.template.metadata and words[-1] not in book.primed_words
    return len(words) < 4 and (intent.unfinished or unusual)


def _leads_in(free: str, sentence: str, book: Phrasebook) -> bool:
    """Whether the free guess has the sentence's first real word, but later, as in "if Marta hunts"."""
    theirs, own = (
        [w for w in fold(text).split() if w not in book.grammar.fillers.words] for text in (free, sentence)
    )
    return bool(own) and own[0] in theirs[1:4] and theirs[0] != own[0]
