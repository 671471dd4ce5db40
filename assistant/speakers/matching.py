"""Whose voice a turn is, and whether two stretches of speech are one person's.

`python -m benchmarks.fit_voices` finds the weights.
"""

import math
from collections.abc import Collection, Mapping

import numpy as np

from assistant.speakers.voiceprint import Voiceprint

# What each of `clues` is worth in log odds: for a known voice against a stranger, and for two turns being
# one person's.
KNOWN = (-4.67, 22.14, -1.02, -1.33, 0.83, -21.97)
PAIR = (-5.88, 19.85, -2.46, 2.34, 0.4, 0.0)

_SURE, _SURE_IF_SHORT = 0.68, 0.75  # higher names fewer speakers, and fewer wrongly
CHANGED, SURELY_CHANGED = 0.85, 0.97  # lower cuts more turns apart, and more sentences in half
_TOO_ALIKE = 0.7  # one pair of people in several hundred
_SHORT = 1.2  # seconds; a turn this short is likelier from those who have just been talking
_JUST_SPOKE = 0.8


def clues(turn: Voiceprint, voice: Voiceprint, others: Collection[Voiceprint] = ()) -> tuple[float, ...]:
    """One room and microphone make all voices alike, so likeness to the `others` counts against."""
    likeness, length = turn.likeness(voice), math.log(np.clip(min(turn.seconds, voice.seconds), 0.3, 3))
    to_the_rest = sum(map(turn.likeness, others)) / (len(others) + 1)
    return 1, likeness, length, likeness * length, max(turn.noise, voice.noise), to_the_rest


def chances(
    turn: Voiceprint, voices: Mapping[str, Voiceprint], lately: Collection[str | None] = ()
) -> dict[str | None, float]:
    """The chance of each voice, and under None of a stranger's."""
    odds: dict[str | None, float] = {None: 0.0}
    for name, voice in voices.items():
        others = [other for other in voices.values() if other is not voice]
        lean = _JUST_SPOKE * (turn.seconds < _SHORT and name in lately)
        odds[name] = float(np.dot(KNOWN, clues(turn, voice, others))) + lean
    total = np.logaddexp.reduce(list(odds.values()))
    return {name: math.exp(each - total) for name, each in odds.items()}


def speaker(
    turn: Voiceprint, voices: Mapping[str, Voiceprint], lately: Collection[str | None] = ()
) -> str | None:
    """Whose voice it is, or None: never a guess."""
    sure = _SURE_IF_SHORT if turn.seconds < _SHORT else _SURE
    return next((name for name, chance in chances(turn, voices, lately).items() if chance > sure), None)


def change(before: Voiceprint, after: Voiceprint, voices: Mapping[str, Voiceprint]) -> float:
    """The chance that someone else has begun to speak. Known voices are surer guides than two short turns."""
    same = 1 / (1 + math.exp(-np.dot(PAIR, clues(before, after))))
    first, second = chances(before, voices), chances(after, voices)
    both_known = (1 - first[None]) * (1 - second[None])
    return 1 - sum(first[name] * second[name] for name in voices) - (1 - both_known) * same


def too_alike(one: Voiceprint, other: Voiceprint) -> bool:
    return one.likeness(other) > _TOO_ALIKE
