"""One Whisper model, and the sentences that it finds in a sound."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from assistant.audio.listening.recogniser import RATE, Samples
from assistant.audio.listening.whisper.attention import Attended
from assistant.audio.listening.whisper.decoder import Decoder, Step
from assistant.audio.listening.whisper.encoder import Encoder
from assistant.audio.listening.whisper.favoured import Begun, Favoured
from assistant.audio.listening.whisper.room import drier, is_noisy, speaking_time
from assistant.audio.listening.whisper.search import Beam, Sentence, search
from assistant.audio.listening.whisper.speller import Speller
from assistant.audio.listening.whisper.tokens import Tokens, load_tokens
from assistant.audio.listening.whisper.weights import Weights
from assistant.errors import AssistantError
from assistant.understanding import Phrasebook, Reach
from assistant.understanding.words import digits

# The width and reach of each search. More finds a few more commands in noise, and takes longer.
_FREE, _GRAMMAR = (5, 6.5), (8, 10.0)
_LONG, _FREE_WHEN_LONG = (
    4.5,
    (3, 4.5),
)  # seconds; speech this long is mostly talk, and its words help each other
# While a roll waits, speech this short is heard again as a result, unless it was this clear the first time.
_A_RESULT, _PLAIN = 2.0, -0.25  # seconds, and a log probability
RESULT_PRIMING = (
    "Roll two dice. Five. That's an eleven. I got a six. Eight. I rolled a ten. That's a seven. Nine."
)
# Favoured while a roll waits, or "That's a nine" is written "That's a night".
_RESULTS = [
    f"{lead}{'an' if number in (8, 11) else 'a'} {form}"
    for word, figure in digits().items()
    if 2 <= (number := int(figure)) <= 15
    for form in (word, figure)
    for lead in ("", "that's ")
] + [word for word, figure in digits().items() if 5 <= int(figure) <= 12]  # lower ones are "to" and "for"
_MOST_ROWS = 24  # scored at once; each takes half a megabyte


class Found(NamedTuple):
    """Sentences, each kind best first."""

    free: list[Sentence]  # of any words
    spelt: list[Sentence]  # the grammar's, whole or begun
    told: list[Sentence]  # another model's
    noisy: bool
    earlier: str = ""  # another model's best free guess
    result: bool = False  # a roll's number was expected
    as_results: Sequence[Sentence] = ()  # of any words, when primed with results


@lru_cache(maxsize=4)
def _guides(book: Phrasebook, tokens: Tokens) -> tuple[Favoured, Favoured, Speller]:
    """Made ready for use, since the first sentence under a phrasebook is slow to spell and to read."""
    speller, name = Speller(book, tokens), book.names[0].phrases[0] if book.names else ""
    speller.warm(frozenset({"open"}), name)
    speller.warm(frozenset({"open", "addressed"}), name)
    book.read(f"Okay, {name}, go ahead and make a roll for me, and take one.", typed=False)
    return Favoured(book, tokens), Favoured(book, tokens, _RESULTS), speller


class Model:
    """A folder in faster-whisper's layout."""

    def __init__(self, folder: Path) -> None:
        try:
            weights = Weights(folder / "model.bin")
            with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
                self.encoder = Encoder(weights, Path(scratch), folder / "silence.npz")
                self.tokens: Tokens = load_tokens((folder / "tokenizer.json").read_text("utf-8"))
                self._decoder = Decoder(weights, self.tokens.ids, Path(scratch))
        except OSError as error:
            raise AssistantError(
                f"The Whisper model in {folder} cannot be loaded ({error.strerror}); check that it is whole, "
                "and that the disk has 400 MB free."
            ) from error
        except Exception as error:  # three libraries read these files, each with errors of its own
            raise AssistantError(
                f"The Whisper model in {folder} cannot be loaded ({error}); remove it and get it again."
            ) from error
        self._noise = self.encoder.hear(np.random.default_rng(1).standard_normal(RATE, np.float32))
        self._unheard = lru_cache(maxsize=2)(lambda prompt: self._prime(self._noise, prompt))

    def prepare(self, book: Phrasebook, counting: frozenset[Reach]) -> None:
        """Work out ahead of time what would delay the first utterance under this phrasebook."""
        _guides(book, self.tokens)
        self._primed_by_noise(book, counting)

    def search(
        self,
        samples: Samples,
        book: Phrasebook,
        counting: frozenset[Reach],
        also: Sequence[Sentence] = (),
        result: bool = False,
    ) -> Found:
        """What another model found can `also` be scored, in case this one's search passes it by."""
        noisy, seconds = is_noisy(samples), speaking_time(samples)
        sound = self.encoder.hear(drier(samples) if noisy else samples)
        primed = self._prime(sound, self.tokens.prompt(book.priming(counting)))
        favoured, with_results, speller = _guides(book, self.tokens)
        width = _FREE if seconds < _LONG else _FREE_WHEN_LONG
        free = Beam(self.tokens, with_results if result else favoured, Begun(), *width)
        spelt = Beam(self.tokens, speller, speller.start(counting), *_GRAMMAR)
        search(self._decoder, self.tokens, sound, primed, free, spelt, seconds)
        told = [
            sentence._replace(heard=sum(odds))
            for sentence, odds in zip(also, self._score(sound, primed, also), strict=True)
        ]
        found = Found(free.sentences(), spelt.sentences(), told, noisy, result=result)
        if not result or seconds > _A_RESULT:
            return found
        if found.free and found.free[0].heard > _PLAIN:
            return found._replace(as_results=found.free)
        again = Beam(self.tokens, with_results, Begun(), *_FREE)
        primed = self._prime(sound, self.tokens.prompt(RESULT_PRIMING))
        search(self._decoder, self.tokens, sound, primed, again, None, seconds)
        return found._replace(as_results=again.sentences())

    def expected(
        self, book: Phrasebook, counting: frozenset[Reach], sentences: Sequence[Sentence]
    ) -> list[tuple[float, ...]]:
        """The log probability of each sentence's tokens and of its end, with only noise to hear."""
        return self._score(self._noise, self._primed_by_noise(book, counting), sentences) if sentences else []

    def _primed_by_noise(self, book: Phrasebook, counting: frozenset[Reach]) -> Step:
        return self._unheard(tuple(self.tokens.prompt(book.priming(counting))))

    def _prime(self, sound: list[Attended], prompt: Sequence[int]) -> Step:
        return self._decoder.step(sound, self._decoder.blank, prompt, np.tri(len(prompt), dtype=bool), 1)

    def _score(
        self, sound: list[Attended], primed: Step, sentences: Sequence[Sentence]
    ) -> list[tuple[float, ...]]:
        # Sentences that begin alike share rows: one for each distinct beginning.
        parts = sorted({s.tokens[: n + 1] for s in sentences for n in range(len(s.tokens))})
        if len(parts) > _MOST_ROWS and (half := len(sentences) // 2):
            return self._score(sound, primed, sentences[:half]) + self._score(sound, primed, sentences[half:])
        if not parts:
            return [(0.0,) for _ in sentences]
        own = np.array([[part[: len(other)] == other for other in parts] for part in parts])
        sees = np.hstack([np.ones((len(parts), primed.memory[0].shape[1]), bool), own])
        last = self.tokens.ids[[part[-1] for part in parts]].tolist()
        odds = self._decoder.step(sound, primed.memory, last, sees, len(parts)).odds
        after = {(): primed.odds[0], **dict(zip(parts, odds, strict=True))}
        return [
            tuple(float(after[s.tokens[:n]][token]) for n, token in enumerate((*s.tokens, self.tokens.end)))
            for s in sentences
        ]
