"""How likely each of a search's sentences is to be what was said, against "none of these".

The model's own score misleads: it prefers everyday English, and skips what it cannot make out. So
each sentence is weighed by several clues. `python -m benchmarks.fit` finds the weights.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from assistant.hearing.recogniser import Transcript
from assistant.hearing.whisper.search import Found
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
    word_before: float  # in the free guess
    word_after: float
    agrees: float  # the free guess means the same
    invited: float  # it is an answer, or follows the wake word or a reply


WEIGHTS = Clues(
    always=-2.61,
    heard=0.57,
    usual=0.5,
    free=-0.3,
    expected=-0.16,
    length=0.07,
    sounds_apart=-0.09,
    word_before=-1.78,
    word_after=-0.09,
    agrees=1.7,
    invited=2.59,
)
# What the first and the second model's log odds are worth together, and a constant.
JOINT = (0.27, 0.58, 0.39)
UNHEARD = -7.0  # the log odds of a sentence that one of them did not find
_UNLED, _UNLED_A_WORD = 5.0, 0.4  # log odds of a free guess that is a command, before its score is added

_LIKELY = 0.76  # higher takes fewer wrong actions, and misses more commands
_LIKELY_IF_BARE = 0.9  # a name and a verb alone are easily talk: "Marta flees", "Marta stays here"
# Between these chances, a second opinion is worth its second. Wider is more accurate, and slower.
_CONCEIVABLE, _SURE = 0.015, 0.93
_CONCEIVABLE_IF_GARBLED, _SURE_IF_GARBLED = 0.0002, 0.995
_GARBLED = -5.5  # the free guess's score, below which the first model could not make out the words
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
        if (intent := reading.intent) is None or intent in seen:
            continue
        seen.append(intent)
        own = _sounds(sentence.text)
        apart = Levenshtein.distance(_said(free), _said(own))
        known = Clues(
            always=1,
            heard=sentence.score - sentence.weight,
            usual=sentence.weight,
            free=max(found.free.score, -15),
            expected=sentence.expected,
            length=len(_said(own)),
            sounds_apart=min(apart, 16),
            word_before=freely is None and _leads_in(found.free.text, sentence.text, book),
            word_after=len(free) > 1
            and Levenshtein.distance(_said(free[:-1]), _said(own)) <= apart - len(free[-1].said),
            agrees=intent == freely,
            invited=reading.woke or intent.template.reach != "open",
        )
        yield sentence.text, intent, known


def _leads_in(free: str, sentence: str, book: Phrasebook) -> bool:
    """Whether the free guess has the sentence's first real word, but later, as in "if Marta hunts"."""
    theirs, own = (
        [w for w in fold(text).split() if w not in book.grammar.fillers.words] for text in (free, sentence)
    )
    return bool(own) and own[0] in theirs[1:4] and theirs[0] != own[0]


def _sounds(text: str) -> list[Sound]:
    return [sound(word) for word in fold(text).split()]


def _said(words: list[Sound]) -> str:
    return "".join(word.said for word in words)


def weigh(found: Found, book: Phrasebook, counting: frozenset[Reach]) -> list[Candidate]:
    """The sentences' odds. A command that the model hears with no grammar to lead it needs less proof."""
    candidates = [
        Candidate(text, intent, float(np.dot(WEIGHTS, known)))
        for text, intent, known in clues(found, book, counting)
    ]
    if intent := book.read(found.free.text, typed=False, counting=counting).intent:
        unled = _UNLED + found.free.score + _UNLED_A_WORD * len(found.free.text.split())
        same = [Candidate(found.free.text, intent, unled), *(c for c in candidates if c.intent == intent)]
        best = Candidate(same[-1].text, intent, max(candidate.odds for candidate in same))
        return [best, *(candidate for candidate in candidates if candidate.intent != intent)]
    return candidates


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


def unsure(candidates: list[Candidate], found: Found) -> bool:
    """Whether a second opinion could change the verdict. Plain talk and plain commands need none."""
    if not candidates:
        return False
    chance = _chances(candidates)[0][0]
    if found.free.score > _GARBLED:
        return _CONCEIVABLE < chance < _SURE
    return _CONCEIVABLE_IF_GARBLED < chance < _SURE_IF_GARBLED


def judge(candidates: list[Candidate], free: str) -> Transcript:
    """One command; a few to ask between; or the free guess, which is then not to be acted on."""
    near = [(chance, text) for chance, text in _chances(candidates) if chance > _RIVAL]
    if near and near[0][1] in (c.text for c in candidates if c.intent.unfinished and len(c.text.split()) < 4):
        enough = _LIKELY_IF_BARE
    else:
        enough = _LIKELY
    if near and near[0][0] > enough:
        return Transcript(near[0][1])
    if sum(chance for chance, _ in near) > enough:
        return Transcript(near[0][1], tuple(text for _, text in near[1:]))
    return Transcript(free, doubtful=True)


def best_guess(candidates: list[Candidate], free: str, book: Phrasebook, counting: frozenset[Reach]) -> str:
    """What to go by until the second opinion. The first half of a command is not taken for all of one."""
    return free if book.may_go_on(free, counting) else _chances(candidates)[0][1]
