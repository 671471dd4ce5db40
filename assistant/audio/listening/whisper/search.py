"""Two beam searches that share the decoder's steps: one through any words, and one through the grammar.

Scores are natural logarithms of probability.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import numpy as np

from assistant.audio.listening.whisper.attention import Attended
from assistant.audio.listening.whisper.decoder import Decoder, Step
from assistant.audio.listening.whisper.spectrum import Floats
from assistant.audio.listening.whisper.tokens import Tokens

_MOST_DEAD = 48  # tokens of dropped hypotheses that are left in the memory
_TOKENS_A_SECOND = 8
_PACE = 12.0  # higher rules out skipped words more firmly, and slow speakers too
_SLACK = 0.45  # seconds, since a short word can be drawn out
_ECHO = 4.0  # for "Five, five", which the model writes far more often than people say it
_OVER = math.log(0.5)  # with these odds of ending, the model has heard all the words
_HOPELESS = 17.0  # the grammar is given up this far behind the free search: that is talk

State = TypeVar("State")


class Guide(Protocol[State]):
    """Says which tokens may come next, and what it adds to the model's score for each."""

    def grow(self, state: State, odds: Floats) -> Iterator[tuple[int, float, State]]: ...
    def ending(self, state: State) -> float:
        """What it adds for ending here."""


class Sentence(NamedTuple):
    """A finished hypothesis."""

    text: str
    tokens: tuple[int, ...]
    heard: float  # the model's score, for all the ways in which it wrote these words
    weight: float  # the guide's score
    pace: float

    @property
    def score(self) -> float:
        return self.heard + self.weight + self.pace


@dataclass(frozen=True, slots=True)
class _Hypothesis(Generic[State]):
    state: State
    tokens: tuple[int, ...] = ()
    words: str = ""  # with no capitals or punctuation
    heard: float = 0.0
    weight: float = 0.0
    ceiling: float = np.inf  # its score where the model would have ended

    @property
    def score(self) -> float:
        return self.heard + self.weight


class Beam(Generic[State]):
    """The `width` likeliest hypotheses of one guide, while they are within `reach` of its best."""

    def __init__(self, tokens: Tokens, guide: Guide[State], start: State, width: int, reach: float) -> None:
        self._tokens, self._guide, self._width, self._reach = tokens, guide, width, reach
        self.live = [_Hypothesis(start)]
        self._finished: dict[str, Sentence] = {}

    @property
    def best(self) -> float:
        scores = [*(each.score for each in self.live), *(each.score for each in self._finished.values())]
        return max(scores, default=-np.inf)

    def sentences(self) -> list[Sentence]:
        ranked = sorted(self._finished.values(), key=lambda sentence: -sentence.score)
        return [each for each in ranked[: self._width] if each.score > ranked[0].score - self._reach]

    def advance(self, odds: dict[tuple[int, ...], Floats], floor: float, seconds: float) -> None:
        """Try to end each hypothesis, and to add a token to it."""
        for old in self.live:
            self._finish(old, float(odds[old.tokens][self._tokens.end]), seconds)
        self.live = self._pooled(
            [new for old in self.live for new in self._grown(old, odds[old.tokens], floor)]
        )
        floor = self.best - self._reach
        rows = list(dict.fromkeys(each.tokens for each in self.live if each.score > floor))[: self._width]
        self.live = [each for each in self.live if each.tokens in rows]

    def _grown(self, old: _Hypothesis[State], odds: Floats, floor: float) -> Iterator[_Hypothesis[State]]:
        """Past the end, favour can only cancel a cost, or it would pay the model to recite its priming."""
        ceiling = min(old.ceiling, old.score) if odds[self._tokens.end] > _OVER else old.ceiling
        for token, favour, state in self._guide.grow(old.state, odds):
            heard = old.heard + float(odds[token])
            if heard + (weight := min(old.weight + favour, ceiling - heard)) > floor:
                tokens, words = (*old.tokens, token), old.words + self._tokens.plain(token)
                yield _Hypothesis(state, tokens, words, heard, weight, ceiling)

    def _pooled(self, grown: list[_Hypothesis[State]]) -> list[_Hypothesis[State]]:
        """Best first. Those that differ only in how they are written pool their odds."""
        pools: dict[object, _Hypothesis[State]] = {}
        for new in sorted(grown, key=lambda each: -each.score):
            key = new.words, bool(self._tokens.plain(new.tokens[-1])), self._guide.ending(new.state) > -np.inf
            if (kept := pools.setdefault(key, new)) is not new:
                pools[key] = replace(kept, heard=float(np.logaddexp(kept.score, new.score)) - kept.weight)
        return sorted(pools.values(), key=lambda each: -each.score)

    def _finish(self, old: _Hypothesis[State], end: float, seconds: float) -> None:
        if (weight := old.weight + self._guide.ending(old.state)) == -np.inf:
            return
        text, pace = self._tokens.text(old.tokens), _pace(old.words, seconds)
        ended = Sentence(text, old.tokens, old.heard + end, weight, pace)
        if same := self._finished.get(old.words):
            likelier = max(same, ended, key=lambda sentence: sentence.score)
            ended = likelier._replace(
                heard=float(np.logaddexp(same.score, ended.score)) - likelier.weight - likelier.pace
            )
        self._finished[old.words] = ended


def _pace(words: str, seconds: float) -> float:
    """How well the words fill the time. The model readily skips words that it cannot make out."""
    likely = 0.1 + 0.069 * len(words.replace(" ", ""))
    echoed = bool(words) and words[: len(words) // 2] * 2 == words
    return -min(10.0, _PACE * math.log((seconds + _SLACK) / (likely + _SLACK)) ** 2) - _ECHO * echoed


def search(
    decoder: Decoder,
    tokens: Tokens,
    sound: list[Attended],
    primed: Step,
    free: Beam[Any],
    spelt: Beam[Any] | None,
    seconds: float,
) -> None:
    """Run the beams to their ends. `primed` is the decoder's step over the prompt."""
    odds, memory = primed
    sees = np.ones((1, memory[0].shape[1]), bool)
    rows: dict[tuple[int, ...], int] = {(): 0}
    for _ in range(8 + round(_TOKENS_A_SECOND * seconds)):
        after = dict(zip(rows, odds, strict=True))
        free.advance(after, -np.inf, seconds)
        if spelt:
            spelt.advance(after, free.best - _HOPELESS, seconds)
        fed = list(dict.fromkeys(each.tokens for each in free.live + (spelt.live if spelt else [])))
        if not fed:
            return
        sees = sees[[rows[history[:-1]] for history in fed]]
        if np.count_nonzero(~(live := sees.any(axis=0))) > _MOST_DEAD:
            sees, memory = sees[:, live], [np.ascontiguousarray(part[:, live]) for part in memory]
        sees = np.hstack([sees, np.eye(len(fed), dtype=bool)])
        last = tokens.ids[[history[-1] for history in fed]].tolist()
        odds, memory = decoder.step(sound, memory, last, sees, len(fed))
        rows = {history: row for row, history in enumerate(fed)}
