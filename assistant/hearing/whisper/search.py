"""A beam search through the grammar, beside the model's own unconstrained guess.

Scores are natural logarithms of probability.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from assistant.hearing.whisper.decoder import Decoder, Floats, Step
from assistant.hearing.whisper.memory import give_back_memory
from assistant.hearing.whisper.speller import Speller, Spelling
from assistant.hearing.whisper.tokens import Tokens
from assistant.understanding import fold

_BEAM = 8  # wider finds a few more commands in noise, at a millisecond a step for each hypothesis
_BEHIND_BEST = 11.0  # a hypothesis this far behind another in the grammar is dropped,
_HOPELESS = 19.0  # as is one this far behind the free guess: that is talk, not a command
_STUTTER = -4.0  # for a word twice running, which the model writes far more often than people say it
_ECHOED = re.compile(r"^(.+?)[.,?!](?: \1[.,?!]?)+$", re.IGNORECASE)  # "Four. Four."
_MOST_DEAD = 48  # tokens of dropped hypotheses that are left in the memory
_LONG = 14  # steps
_MOST_FOUND = 6
_TOKENS_A_SECOND = 9
_PACE = 12.0  # higher rules out skipped words more firmly, and slow speakers too
_FREE_TEXT, _FREE_TOKEN = 2.0, 0.7  # free text fits any sound, so it starts behind the grammar's words


class Sentence(NamedTuple):
    """A finished hypothesis."""

    text: str
    score: float
    weight: float = 0.0  # the part of the score that is the grammar's and not the model's
    tokens: tuple[int, ...] = ()
    odds: tuple[float, ...] = ()  # the model's score for each token, and then for ending there
    expected: tuple[float, ...] = ()  # the same with only noise to hear
    first_word: int = 0  # its length in tokens


class Found(NamedTuple):
    """What the model hears with no grammar, and the grammar's best sentences in order."""

    free: Sentence
    sentences: list[Sentence]
    unfinished: Sentence | None  # the best of what is only the start of a sentence
    seconds: float
    noisy: bool = False


@dataclass(slots=True)
class _Hypothesis:
    tokens: tuple[int, ...]
    score: float
    spelling: Spelling
    weight: float = 0.0
    odds: tuple[float, ...] = ()
    free_from: int | None = None  # where its free text began; from there it takes the likeliest token

    def then(self, token: int, odds: float, spelling: Spelling, weight: float = 0.0) -> "_Hypothesis":
        tokens, score = (*self.tokens, token), self.score + odds + weight
        return _Hypothesis(tokens, score, spelling, self.weight + weight, (*self.odds, odds), self.free_from)


class Search:
    """One search of one sound."""

    def __init__(
        self, decoder: Decoder, tokens: Tokens, speller: Speller, sound: dict[str, Floats], seconds: float
    ) -> None:
        self._seconds = seconds
        self._decoder, self._tokens, self._speller, self._sound = decoder, tokens, speller, sound
        self._finished: dict[tuple[object, ...], Sentence] = {}
        self._unfinished: list[Sentence] = []

    def run(self, primed: Step, start: Spelling) -> Found:
        """`primed` is the decoder's step over the prompt."""
        odds, memory = primed
        sees = np.ones((1, memory[0].shape[1]), bool)
        rows: dict[tuple[int, ...], int] = {(): 0}
        free, beam, ended = _Hypothesis((), 0.0, start), [_Hypothesis((), 0.0, start)], False
        for step in range(4 + round(_TOKENS_A_SECOND * self._seconds)):
            if step == _LONG:  # each step's memory is a little too large for the holes that the last left
                give_back_memory(thrifty=True)
            if not ended:
                token = int(odds[rows[free.tokens]].argmax())
                free.score += float(odds[rows[free.tokens], token])
                ended = token == self._tokens.end
                free.tokens += () if ended else (token,)
                if again := _repeated(free.tokens):
                    free.tokens, ended = free.tokens[:again], True
            for old in beam:
                self._finish(old, odds[rows[old.tokens]])
            floor = max([free.score - _HOPELESS, *(s.score - _BEHIND_BEST for s in self._finished.values())])
            grown = (new for old in beam for new in self._grow(old, odds[rows[old.tokens]], floor))
            beam = _best([new for new in grown if new.score > floor])
            fed = list(dict.fromkeys([h.tokens for h in beam] + ([] if ended else [free.tokens])))
            if not fed:
                break
            sees = sees[[rows[tokens[:-1]] for tokens in fed]]
            if np.count_nonzero(~(live := sees.any(axis=0))) > _MOST_DEAD:
                sees, memory = sees[:, live], [np.ascontiguousarray(part[:, live]) for part in memory]
            sees = np.hstack([sees, np.eye(len(fed), dtype=bool)])
            last = self._tokens.ids[[tokens[-1] for tokens in fed]].tolist()
            odds, memory = self._decoder.step(self._sound, memory, last, sees, len(fed))
            rows = {tokens: row for row, tokens in enumerate(fed)}
        ranked = sorted(self._finished.values(), key=lambda sentence: -sentence.score)
        guess = Sentence(_ECHOED.sub(r"\1", self._tokens.text(free.tokens)), free.score)
        begun = max(self._unfinished, key=lambda sentence: sentence.score, default=None)
        return Found(guess, ranked[:_MOST_FOUND], begun, self._seconds)

    def _finish(self, old: _Hypothesis, odds: Floats) -> None:
        spelling = old.spelling
        if old.free_from is not None:
            if odds.argmax() != self._tokens.end:
                return
        elif spelling.begun or not spelling.words:
            return
        key = _identity(old)[:2]
        ends = [self._tokens.end, *old.tokens[:1]]  # in a short window, starting over is a way to end
        text = self._tokens.text(old.tokens)
        fills, end = pace(text, self._seconds), float(np.logaddexp.reduce(odds[ends]))
        score, weight, opening = (
            old.score + end + fills,
            old.weight + fills,
            self._tokens.first_word(old.tokens),
        )
        ended = Sentence(text, score, weight, old.tokens, (*old.odds, end), first_word=opening)
        if old.free_from is None and not any(any(path.intents()) for path in spelling.paths):
            self._unfinished.append(ended)
            return
        if same := self._finished.get(key):
            likelier = max(same, ended, key=lambda sentence: sentence.score)
            ended = likelier._replace(score=float(np.logaddexp(same.score, ended.score)))
        self._finished[key] = ended

    def _grow(self, old: _Hypothesis, odds: Floats, floor: float) -> Iterator[_Hypothesis]:
        spelling, speller = old.spelling, self._speller
        if old.free_from is not None or speller.takes_free_text(spelling):
            token, begins = int(odds.argmax()), old.free_from is None
            if token != self._tokens.end and (not begins or self._tokens.texts[token].startswith(" ")):
                new = old.then(token, float(odds[token]) - (_FREE_TEXT if begins else _FREE_TOKEN), spelling)
                new.free_from = len(old.tokens) if begins else old.free_from
                yield new
            if not begins:
                return
        tokens, weights, words = speller.options(spelling)
        scores = old.score + odds[tokens] + weights
        for index in np.argsort(-scores)[:_BEAM]:
            if scores[index] < floor:
                break
            token = int(tokens[index])
            begun = spelling._replace(begun=(*spelling.begun, token), paused=False)
            after = speller.after_word(spelling, words[index]) if words[index] else begun
            if after.paths:
                stutter = _STUTTER * (after.words[-1:] == after.words[-2:-1] and bool(words[index]))
                yield old.then(token, float(odds[token]), after, float(weights[index]) + stutter)
        if not spelling.begun and not spelling.paused:
            pauses = odds[self._tokens.pauses]
            pause = self._tokens.pauses[pauses.argmax()]
            yield old.then(pause, float(np.logaddexp.reduce(pauses)), spelling._replace(paused=True))


def pace(text: str, seconds: float) -> float:
    """How well the words fill the time. The model readily skips words that it cannot make out."""
    likely = 0.75 + 0.064 * len(fold(text).replace(" ", ""))
    return -min(6.0, _PACE * math.log(max(seconds, 0.85) / likely) ** 2)


def _identity(hypothesis: _Hypothesis) -> tuple[object, ...]:
    spelling = hypothesis.spelling
    free_text = () if hypothesis.free_from is None else hypothesis.tokens[hypothesis.free_from :]
    return spelling.words, free_text, spelling.begun, spelling.paused


def _best(grown: list[_Hypothesis]) -> list[_Hypothesis]:
    """The likeliest few. Those that differ only in how they are written pool their odds."""
    merged: dict[tuple[object, ...], _Hypothesis] = {}
    for new in sorted(grown, key=lambda h: -h.score):
        if (kept := merged.setdefault(_identity(new), new)) is not new:
            kept.score = float(np.logaddexp(kept.score, new.score))
    ranked = sorted(merged.values(), key=lambda h: -h.score)
    rows = list(dict.fromkeys(h.tokens for h in ranked if h.score > ranked[0].score - _BEHIND_BEST))[:_BEAM]
    return [h for h in ranked if h.tokens in rows]


def _repeated(tokens: tuple[int, ...]) -> int:
    """Where the transcript began again, as the model's does in a short window; 0 if it has not."""
    return len(tokens) - 3 if len(tokens) > 4 and tokens[-3:] == tokens[:3] else 0
