"""How likely each of a search's sentences is to be what was said, against "none of these".

Each sentence is weighed by its clues. `python -m benchmarks.fit` finds the weights.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from assistant.hearing.recogniser import Transcript
from assistant.hearing.whisper.clues import Clues, clues
from assistant.hearing.whisper.search import Found
from assistant.understanding import Intent, Phrasebook, Reach

WEIGHTS = Clues(
    always=-0.03,
    heard=0.6,
    ending=0.93,
    expected=-0.12,
    expected_ending=-0.52,
    usual=0.23,
    pace=1.43,
    behind_best=0.28,
    free=-0.33,
    behind_free_in_noise=-0.13,
    name_apart=-0.83,
    name_heard=-0.33,
    word_before=-0.55,
    supposed=-2.52,
    agrees=0.91,
    invited=0.52,
    bare=-2.69,
)
# What the first and the second model's log odds are worth together, and a constant.
JOINT = (0.23, 0.89, 0.73)
UNHEARD = -7.0  # the log odds of a sentence that one of them did not find
# The log odds of a free guess that is a command, before its score is added.
_UNLED, _UNLED_IN_NOISE, _UNLED_A_WORD = 4.5, 1.5, 0.6

_LIKELY = 0.68  # higher takes fewer wrong actions, and misses more commands
# Between these chances, a second opinion is worth its second. Wider is more accurate, and slower.
_UNSURE, _UNSURE_IN_NOISE, _UNSURE_IF_GARBLED = (0.02, 0.87), (0.001, 0.985), (0.005, 1.0)
_GARBLED = -8.0  # the free guess's score, below which the first model could not make out the voice
_RIVAL = 0.2
_BEHIND_FREE = 5.0  # how far the start of a sentence may be, and still be waited on


class Candidate(NamedTuple):
    text: str
    intent: Intent
    odds: float  # the log of its odds against "none of these"


def weigh(found: Found, book: Phrasebook, counting: frozenset[Reach]) -> list[Candidate]:
    """The sentences' odds. A command that the model hears with no grammar to lead it needs less proof."""
    candidates = [
        Candidate(text, intent, float(np.dot(WEIGHTS, known)))
        for text, intent, known in clues(found, book, counting)
    ]
    if intent := book.read(found.free.text, typed=False, counting=counting).intent:
        unled = _UNLED_IN_NOISE if found.noisy else _UNLED
        unled += found.free.score + _UNLED_A_WORD * len(found.free.text.split())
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
    in_quiet = _UNSURE_IF_GARBLED if found.free.score < _GARBLED else _UNSURE
    conceivable, sure = _UNSURE_IN_NOISE if found.noisy else in_quiet
    return bool(candidates) and conceivable < _chances(candidates)[0][0] < sure


def unfinished(found: Found) -> bool:
    """Whether the start of a sentence fits better than any whole one, and nearly as well as no grammar."""
    rivals = [found.free.score - _BEHIND_FREE, *(sentence.score for sentence in found.sentences)]
    return found.unfinished is not None and found.unfinished.score > max(rivals)


def judge(candidates: list[Candidate], free: str) -> Transcript:
    """One command; a few to ask between; or the free guess, which is then not to be acted on."""
    near = [(chance, text) for chance, text in _chances(candidates) if chance > _RIVAL]
    if near and near[0][0] > _LIKELY:
        return Transcript(near[0][1])
    if sum(chance for chance, _ in near) > _LIKELY:
        return Transcript(near[0][1], tuple(text for _, text in near[1:]))
    return Transcript(free, doubtful=True)


def best_guess(candidates: list[Candidate], free: str, book: Phrasebook, counting: frozenset[Reach]) -> str:
    """What to go by until the second opinion. The first half of a command is not taken for all of one."""
    return free if book.may_go_on(free, counting) else _chances(candidates)[0][1]
