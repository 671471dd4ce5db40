"""What speaks for and against each command that a search found.

The model's own score misleads: it prefers everyday English and the first name that it was told of,
and it skips what it cannot make out.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from assistant.audio.listening.whisper.model import Found
from assistant.audio.listening.whisper.search import Sentence
from assistant.understanding import Intent, Phrasebook, Reach, Reading, fold

Meaning = tuple[Intent, ...]
Expected = Callable[[Sequence[Sentence]], list[tuple[float, ...]]]

_MOST_WEIGHED = 5
_IN_THE_GRAMMAR = 3.0  # of two wordings of one command, the grammar's is taken unless it is this far behind
_BEYOND_DOUBT = -1.0  # a log probability
_ASIDES = ("reason", "target")  # free words in these slots only go in the log
_SUPPOSING = {
    *("if", "when", "whenever", "unless", "until", "while", "because", "before", "after"),
    *("maybe", "perhaps", "remember", "does", "did", "can", "could", "will", "would", "should"),
}


class Clues(NamedTuple):
    """What is known of a sentence, or what each such thing is worth in log odds."""

    always: float
    natural: float  # it is not one of the grammar's sentences
    a_word: float  # its log probability for each word, which is low when the sound is unclear
    lead: float  # of the free guesses that mean this, over all the others
    behind_free: float  # the best free guess
    supposed: float  # that guess, or another model's, begins with "if", or the like
    expected: float  # its log probability with noise for sound: what is expected proves less
    gain: float  # how much likelier the sound made it
    pace: float  # against the free guess's, since some people speak slowly
    bare: float  # a name and a verb alone are easily talk: "Ann flees", "Ann stays here"
    poorer: float  # another sentence says all that it does, and more
    behind_rival: float  # the best of the other commands, by the sound alone
    first_guess: float  # the best free guess means this too
    whole: float  # a name, a move and its score, which talk seldom falls into by chance
    verbatim: float  # a natural sentence, heard with next to no doubt, however much it was expected


def meaning(reading: Reading, book: Phrasebook, counting: frozenset[Reach]) -> Meaning:
    """The commands that would be acted on."""
    first = reading.intent
    if first is None or reading.unsure or not (reading.woke or first.template.reach in counting):
        return ()
    names = [term.value for term in book.names]
    return tuple(
        replace(each, slots={k: v for k, v in each.slots.items() if k not in _ASIDES or v in names})
        for each in (first, *reading.more)
    )


def clues(
    found: Found, book: Phrasebook, counting: frozenset[Reach], expected: Expected
) -> Iterator[tuple[Sentence, Meaning, Clues]]:
    """Each meaning among the sentences found, in its likeliest words."""
    read = cache(lambda text: book.read(text, typed=False, counting=counting))
    means = {s: meaning(read(s.text), book, counting) for s in found.spelt + found.free + found.told}
    commands: list[Sentence] = []
    for sentence in sorted(
        means, key=lambda s: s.weight / 2 - s.score - _IN_THE_GRAMMAR * (s in found.spelt)
    ):
        if means[sentence] and means[sentence] not in map(means.get, commands):
            commands.append(sentence)
    del commands[_MOST_WEIGHED if found.free else 0 :]
    for sentence, unheard in zip(commands, expected(commands), strict=True):
        meant, words = means[sentence], fold(sentence.text).split()
        free, template = found.free[0], meant[0].template
        openers = {fold(guess).partition(" ")[0] for guess in (free.text, found.earlier)}
        alike = [each.score for each in {sentence, *found.free} if means[each] == meant]
        unlike = [each.score for each in found.free if means[each] != meant]
        known = Clues(
            always=1,
            natural=not template.sentences,
            a_word=max(sentence.heard / len(words), -4),
            lead=np.clip(np.logaddexp.reduce(alike) - np.logaddexp.reduce(unlike), -10, 6),
            behind_free=max(0, free.heard - sentence.heard),
            supposed=bool(_SUPPOSING & openers - {words[0]}),
            expected=max(sum(unheard[:-1]), -30),
            gain=np.clip(sentence.heard - sum(unheard), -10, 40),
            pace=min(0, sentence.pace - free.pace),
            bare=len(words) < 4 and meant[0].unfinished and template.reach == "open",
            poorer=any(_says_more(means[other], meant) for other in commands),
            behind_rival=min(max(other.heard for other in commands) - sentence.heard, 10),
            first_guess=means[free] == meant,
            whole={"character", "move"} <= meant[0].slots.keys() and not meant[0].unfinished,
            verbatim=not template.sentences and len(words) > 4 and sentence.heard > _BEYOND_DOUBT,
        )
        yield sentence, meant, known


def _says_more(one: Meaning, other: Meaning) -> bool:
    def holds(part: Intent) -> bool:
        return any(each.name == part.name and each.slots | part.slots == each.slots for each in one)

    return one != other and all(map(holds, other))
