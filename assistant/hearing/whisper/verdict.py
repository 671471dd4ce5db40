"""How likely each of a search's sentences is to be what was said, against "none of these".

The model's own score misleads: it prefers everyday English, and skips what it cannot make out. So
each sentence is weighed by several clues. `python -m benchmarks.fit` finds the weights.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from assistant.hearing.recogniser import Transcript
from assistant.hearing.whisper.search import Found, Sentence
from assistant.understanding import Intent, Phrasebook, Reach, fold
from assistant.understanding.sounds import Sound, sound


class Clues(NamedTuple):
    """What is known of a sentence, or what each such thing is worth in log odds."""

    always: float
    heard: float  # the model's log probability
    usual: float  # the grammar's weight for its words and its pace
    free: float  # the log probability of the model's guess with no grammar
    expected: float  # its log probability with noise for sound: what is expected proves less
    length: float  # in sounds
    sounds_apart: float  # from the free guess
    consonants_apart: float
    word_before: float  # the free guess has a word before it, as in "if Marta hunts"
    word_after: float
    agrees: float  # the free guess means the same
    invited: float  # it is an answer, or follows the wake word or a reply


WEIGHTS = Clues(-3.53, 0.42, 0.25, -0.41, -0.15, 0.11, -0.04, -0.26, -0.79, -0.04, 1.13, 2.0)
# What the first and the second model's log odds are worth together, and a constant.
JOINT = (0.25, 0.88, 0.4)
UNHEARD = -7.0  # the log odds of a sentence that one of them did not find

_LIKELY = 0.7  # higher takes fewer wrong actions, and misses more commands
_SURE = 0.93  # below this a second opinion is worth its second
_CONCEIVABLE = 0.015  # and below this it is not
_RIVAL = 0.2


class Candidate(NamedTuple):
    text: str
    intent: Intent
    odds: float  # the log of its odds against "none of these"


def clues(found: Found, book: Phrasebook, counting: frozenset[Reach]) -> Iterator[tuple[str, Intent, Clues]]:
    """Each meaning among the sentences found, in its likeliest words."""
    free = _sounds(found.free.text)
    freely = book.read(found.free.text, typed=False, counting=counting).intent
    seen = []
    for sentence in found.sentences:
        reading = book.read(sentence.text, typed=False, counting=counting)
        if (intent := reading.intent) and intent not in seen:
            seen.append(intent)
            invited = reading.woke or intent.template.reach != "open"
            yield sentence.text, intent, _clues(sentence, found.free, free, intent == freely, invited)


def _clues(sentence: Sentence, guess: Sentence, free: list[Sound], agrees: bool, invited: bool) -> Clues:
    own = _joined(_sounds(sentence.text))

    def apart(words: Sequence[Sound]) -> int:
        return Levenshtein.distance(_joined(words).said, own.said)

    return Clues(
        always=1,
        heard=sentence.score - sentence.weight,
        usual=sentence.weight,
        free=max(guess.score, -15),
        expected=sentence.expected,
        length=len(own.said),
        sounds_apart=min(apart(free), 16),
        consonants_apart=min(Levenshtein.distance(_joined(free).consonants, own.consonants), 10),
        word_before=len(free) > 1 and apart(free[1:]) <= apart(free) - len(free[0].said),
        word_after=len(free) > 1 and apart(free[:-1]) <= apart(free) - len(free[-1].said),
        agrees=agrees,
        invited=invited,
    )


def _sounds(text: str) -> list[Sound]:
    return [sound(word) for word in fold(text).split()]


def _joined(words: Sequence[Sound]) -> Sound:
    return Sound("".join(word.said for word in words), "".join(word.consonants for word in words))


def weigh(found: Found, book: Phrasebook, counting: frozenset[Reach]) -> list[Candidate]:
    return [
        Candidate(text, intent, float(np.dot(WEIGHTS, known)))
        for text, intent, known in clues(found, book, counting)
    ]


def opinions(
    first: list[Candidate], second: list[Candidate]
) -> Iterator[tuple[str, Intent, tuple[float, ...]]]:
    """Each meaning that either model found, with both models' odds for it."""
    seen = []
    for text, intent, _ in (*second, *first):
        if intent not in seen:
            seen.append(intent)
            odds = (max([UNHEARD, *(c.odds for c in each if c.intent == intent)]) for each in (first, second))
            yield text, intent, (*odds, 1)


def combine(first: list[Candidate], second: list[Candidate]) -> list[Candidate]:
    return [
        Candidate(text, intent, float(np.dot(JOINT, odds))) for text, intent, odds in opinions(first, second)
    ]


def _chances(candidates: list[Candidate]) -> list[tuple[float, str]]:
    total = np.logaddexp.reduce([0.0, *(candidate.odds for candidate in candidates)])
    return sorted(((float(np.exp(odds - total)), text) for text, _, odds in candidates), reverse=True)


def unsure(candidates: list[Candidate]) -> bool:
    return bool(candidates) and _CONCEIVABLE < _chances(candidates)[0][0] < _SURE


def judge(candidates: list[Candidate], free: str) -> Transcript:
    """One command; a few to ask between; or the free guess, which is then not to be acted on."""
    near = [(chance, text) for chance, text in _chances(candidates) if chance > _RIVAL]
    if near and near[0][0] > _LIKELY:
        return Transcript(near[0][1])
    if sum(chance for chance, _ in near) > _LIKELY:
        return Transcript(near[0][1], tuple(text for _, text in near[1:]))
    return Transcript(free, doubtful=True)


def best_guess(candidates: list[Candidate]) -> str:
    return _chances(candidates)[0][1]
