"""How likely each command that a search found is to be what was said, against "none of these".

Each is weighed by its clues. `python -m benchmarks.fit` finds the weights.
"""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np

from assistant.audio.listening.recogniser import Transcript
from assistant.audio.listening.whisper import results
from assistant.audio.listening.whisper.clues import Clues, Expected, Meaning, clues, meaning
from assistant.audio.listening.whisper.model import Found
from assistant.audio.listening.whisper.search import Sentence
from assistant.understanding import Phrasebook, Reach, Reading, fold

WEIGHTS = Clues(
    always=0.77,
    natural=-5.02,
    a_word=0.63,
    lead=0.3,
    behind_free=-0.1,
    supposed=-1.57,
    expected=-0.07,
    gain=0.09,
    pace=0.97,
    bare=-2.0,
    poorer=-0.18,
    behind_rival=-0.1,
    first_guess=-0.61,
    whole=0.62,
    verbatim=2.5,  # set by hand
)
JOINT = (0.19, 1.12, 0.91)  # what the first and the second model's log odds are worth, and a constant
_UNHEARD = -6.0  # the log odds of a command that one of them did not find

_LIKELY = 0.74  # higher takes fewer wrong actions, and misses more commands
_LIKELY_RESULT = 0.9  # the same for a roll's number
_RIVAL = 0.15  # another command that is this likely is asked about
# Between these chances, a second opinion is worth its time. Wider is more accurate, and slower.
_UNSURE, _UNSURE_IN_NOISE = (0.04, 0.85), (0.04, 0.97)
_OURS, _GARBLED = 3.0, -4.0  # it is asked too of words with this much favour that were heard this badly
# A word's share of the log probability, in a guess that can be taken as it stands
_CLEAR, _CLEAR_IN_NOISE = -0.5, -0.25
_AUDIBLE = -1.2  # and in one whose moves and numbers are worth following
_AWAITED = 1.0  # log odds for a result, while a roll waits for one
_RECITED = 10  # words of the priming in a row: nobody says so many
_NEAR = 4.0  # how far behind the best free guess a sentence is still in the running


class Candidate(NamedTuple):
    sentence: Sentence
    meaning: Meaning
    odds: float  # the log of its odds against "none of these"


def weigh(found: Found, book: Phrasebook, counting: frozenset[Reach], expected: Expected) -> list[Candidate]:
    """Best first."""
    weighed = (
        Candidate(sentence, meant, float(np.dot(WEIGHTS, known)))
        for sentence, meant, known in clues(found, book, counting, expected)
    )
    return sorted(weighed, key=lambda candidate: -candidate.odds)


def opinions(
    first: list[Candidate], second: list[Candidate]
) -> Iterator[tuple[Sentence, Meaning, tuple[float, ...]]]:
    """Each meaning that either model found, with both models' odds for it."""
    seen = []
    for sentence, meant, _ in (*second, *first):
        if meant not in seen:
            seen.append(meant)
            odds = (
                max([_UNHEARD, *(c.odds for c in each if c.meaning == meant)]) for each in (first, second)
            )
            yield sentence, meant, (*odds, 1)


def combine(first: list[Candidate], second: list[Candidate]) -> list[Candidate]:
    return [
        Candidate(sentence, meant, float(np.dot(JOINT, odds)))
        for sentence, meant, odds in opinions(first, second)
    ]


def _chances(candidates: list[Candidate]) -> list[tuple[float, str]]:
    total = np.logaddexp.reduce([0.0, *(candidate.odds for candidate in candidates)])
    return sorted(((float(np.exp(c.odds - total)), c.sentence.text) for c in candidates), reverse=True)


def unsure(candidates: list[Candidate], found: Found) -> bool:
    """Whether a second opinion could change the verdict. Plain talk and plain commands need none."""
    conceivable, sure = _UNSURE_IN_NOISE if found.noisy else _UNSURE
    if candidates and (best := _chances(candidates)[0][0]) > conceivable:
        return best < sure
    return any(free.weight >= _OURS and free.heard < _GARBLED for free in found.free[:1])


def judge(
    candidates: list[Candidate], found: Found, book: Phrasebook, counting: frozenset[Reach]
) -> Transcript:
    """One command; a few to ask between; or a guess, which is not to be acted on unless it is clear."""
    near = [(chance, text) for chance, text in _chances(candidates) if chance > _RIVAL]
    if sum(chance for chance, _ in near) > _LIKELY:
        return Transcript(near[0][1], tuple(text for _, text in near[1:]))
    if not found.free:
        return Transcript("")
    if found.as_results and (result := results.likeliest(found, book))[1] > _LIKELY_RESULT:
        return Transcript(result[0], doubtful=True, gist=result[1])
    # In noise the model recites its priming, which is favoured, but is not well heard.
    audible = list(filter(_is_audible, found.free)) or found.free
    running = [each for each in audible if each.score > audible[0].score - _NEAR]
    readings = {each: book.read(each.text, typed=False, counting=counting) for each in running}
    gists = _gists(readings, found.result)
    # The wake word is favoured, and would get an answer: it must be beyond doubt.
    guess = min(running, key=lambda each: (readings[each].woke, -gists[each]))
    least = (_CLEAR_IN_NOISE if found.noisy else _CLEAR) * len(guess.text.split())
    clear = guess.heard > least and not meaning(readings[guess], book, counting)
    begun = any(
        each.score > guess.score - _NEAR and book.may_go_on(each.text, counting) for each in found.spelt[:1]
    )
    if (found.as_results or results.trails_off(guess.text)) and results.result_in(guess.text, book):
        return Transcript(guess.text, doubtful=True)
    if _recites(guess.text, book.priming(counting)):
        return Transcript(guess.text, doubtful=True)
    gist = gists[guess] * _is_audible(guess)
    return Transcript(guess.text, doubtful=not clear, gist=gist, unfinished=begun and not clear)


def _recites(text: str, priming: str) -> bool:
    return (
        SequenceMatcher(None, fold(text).split(), fold(priming).split()).find_longest_match().size > _RECITED
    )


def _is_audible(guess: Sentence) -> bool:
    return guess.heard > _AUDIBLE * (len(guess.text.split()) + 1)


def _gists(readings: dict[Sentence, Reading], result: bool) -> dict[Sentence, float]:
    """For each guess, the share of all their odds that goes to those with the same moves and numbers."""
    gists = {each: [cue.slots for cue in reading.cues if cue.slots] for each, reading in readings.items()}
    odds = {
        each: each.score + _AWAITED * (result and any(cue.role == "total" for cue in reading.cues))
        for each, reading in readings.items()
    }
    total = np.logaddexp.reduce(list(odds.values()))
    return {
        each: float(sum(np.exp(odds[other] - total) for other in odds if gists[other] == gist))
        for each, gist in gists.items()
    }
