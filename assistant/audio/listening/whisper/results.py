"""Which result, if any, a few words give while a roll waits.

Primed with results, the model finds most of them in noise, and makes some up. Primed as usual, it misses
half. The two hearings are weighed together. `python -m benchmarks.fit_results` finds the weights.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from assistant.audio.listening.whisper.model import RESULT_PRIMING, Found
from assistant.audio.listening.whisper.search import Sentence
from assistant.understanding import Cue, Phrasebook, fold

Result = dict[str, Any]  # a total, or the dice

_FARTHEST = 8.0  # log odds; a search keeps nothing that is further behind


class Signs(NamedTuple):
    """What is known of a result, or what each such thing is worth in log odds."""

    always: float
    lead: float  # of the guesses that give it, over the rest, when primed with results
    plain_lead: float  # the same when primed as usual
    heard: float  # its log probability
    plain_talk: float  # how clearly the usual hearing found something else
    recited: float  # the priming has these very words


WEIGHTS = Signs(always=3.47, lead=0.24, plain_lead=0.28, heard=0.56, plain_talk=-0.08, recited=-1.36)


def signs(found: Found, book: Phrasebook) -> Iterator[tuple[Sentence, Result, Signs]]:
    """Each result that either hearing found, in its plainest words."""
    cues = {each: result_in(each.text, book) for each in (*found.as_results, *found.free)}

    def gives(sentence: Sentence, result: Result) -> bool:
        return (cue := cues[sentence]) is not None and cue.slots == result

    def lead(result: Result, guesses: Sequence[Sentence]) -> float:
        scores = ([s.score for s in guesses if gives(s, result) == side] for side in (True, False))
        alike, unlike = (np.logaddexp.reduce([-99.0, *each]) for each in scores)
        return float(np.clip(alike - unlike, -_FARTHEST, _FARTHEST))

    # "Too" is said far more often than a result of two, and sounds the same.
    given = [(s, cue) for s, cue in cues.items() if cue and (cue.explicit or cue.slots != {"total": 2})]
    if any(trails_off(each.text) for each in (*found.free[:1], *found.as_results[:1])):
        return
    seen = []
    for sentence, cue in sorted(given, key=lambda each: -each[0].score - 3 * np.log(each[1].score)):
        if (result := cue.slots) not in seen:
            seen.append(result)
            known = Signs(
                always=1,
                lead=lead(result, found.as_results),
                plain_lead=lead(result, found.free),
                heard=max(sentence.heard, -_FARTHEST),
                plain_talk=max([-_FARTHEST, *(each.heard for each in found.free if not cues[each])]),
                recited=fold(sentence.text) in map(fold, RESULT_PRIMING.split(".")),
            )
            yield sentence, result, known


def likeliest(found: Found, book: Phrasebook) -> tuple[str, float]:
    """The words of the likeliest result, and its chance against the others and against none."""
    weighed = [(float(np.dot(WEIGHTS, known)), sentence.text) for sentence, _, known in signs(found, book)]
    odds, text = max(weighed, default=(-np.inf, ""))
    return text, float(np.exp(odds - np.logaddexp.reduce([0.0, *(each for each, _ in weighed)])))


def trails_off(text: str) -> bool:
    """Whether its "eight" may be the "a" of a speaker who is still looking at the dice: "That is a..."."""
    return bool(re.search(r"(?i)(\bis|'s) (eight|8)\b", text))


def result_in(text: str, book: Phrasebook) -> Cue | None:
    return next((cue for cue in book.read(text, typed=False).cues if cue.role == "total"), None)
