"""One Whisper model: its encoder on CTranslate2, and a search through the grammar with its decoder."""

import math
import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor

from assistant.errors import AssistantError
from assistant.hearing.recogniser import RATE, Samples
from assistant.hearing.whisper.decoder import Decoder, Floats, Step
from assistant.hearing.whisper.memory import give_back_memory
from assistant.hearing.whisper.room import drier, is_noisy
from assistant.hearing.whisper.search import Found, Search, Sentence
from assistant.hearing.whisper.speller import Speller
from assistant.hearing.whisper.tokens import Tokens, load_tokens
from assistant.hearing.whisper.weights import Weights
from assistant.understanding import Phrasebook, Reach, fold

# Whisper was trained on 30 s at a time. A short window is several times faster, and in a quiet room
# it hears as well, as long as some silence follows the words. Larger models need more, and so does noise.
_WINDOW_A_WIDTH = 125  # samples: 4 s for base, 6 s for small
_NOISY_WINDOW = 9 * RATE
_SILENCE_AFTER = RATE * 3 // 4
_BASE_WIDTH = 512
_SHOWN = 3
_MOST_ROWS = 24  # scored at once; each takes half a megabyte
_LOUDNESS = 0.04  # RMS that the sound is brought to
_THREADS = min(4, os.cpu_count() or 1)


class Model:
    """A folder in faster-whisper's layout."""

    def __init__(self, folder: Path) -> None:
        give_back_memory()
        try:
            weights = Weights(folder / "model.bin")
            self._tokens: Tokens = load_tokens((folder / "tokenizer.json").read_text("utf-8"))
            with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
                self._decoder = Decoder(weights, self._tokens.ids, _THREADS, Path(scratch))
                weights.save_encoder(Path(scratch))
                self._encoder = ctranslate2.models.Whisper(
                    scratch, compute_type="int8", intra_threads=_THREADS
                )
        except OSError as error:
            raise AssistantError(
                f"The Whisper model in {folder} cannot be loaded ({error.strerror}); check that it is whole, "
                "and that the disk has 400 MB free."
            ) from error
        except Exception as error:  # three libraries read these files, each with errors of its own
            raise AssistantError(
                f"The Whisper model in {folder} cannot be loaded ({error}); remove it and get it again."
            ) from error
        self._window = _WINDOW_A_WIDTH * self._decoder.width
        self._features = FeatureExtractor(feature_size=self._encoder.n_mels)
        self._book: Phrasebook | None = None
        noise = self._encode(np.random.default_rng(0).standard_normal(2 * RATE, np.float32))
        self._noise = self._decoder.listen(np.ascontiguousarray(noise[::4]))  # it is all much alike
        self._unheard: dict[tuple[int, ...], Step] = {}  # the last two prompts, with only noise to hear
        give_back_memory()

    def search(
        self, samples: Samples, book: Phrasebook, counting: frozenset[Reach], first: Found | None = None
    ) -> Found:
        """The grammar's likeliest sentences. The best that a `first` model found are scored in any case."""
        if book is not self._book:
            self._book, self._speller = book, Speller(book, self._tokens)
        prompt = self._tokens.prompt(book.priming(counting))
        found = self._search(samples, prompt, counting, first.sentences[:_SHOWN] if first else [])
        if (key := tuple(prompt)) not in self._unheard:
            self._unheard = dict(list(self._unheard.items())[-1:]) | {key: self._prime(self._noise, prompt)}
        expected = self._score(self._noise, self._unheard[key], found.sentences)
        return found._replace(
            sentences=[s._replace(expected=e) for s, e in zip(found.sentences, expected, strict=True)]
        )

    def _search(
        self, samples: Samples, prompt: list[int], counting: frozenset[Reach], also: Sequence[Sentence]
    ) -> Found:
        noisy = is_noisy(samples)
        sound = self._decoder.listen(
            self._encode(drier(samples), _NOISY_WINDOW) if noisy else self._encode(samples)
        )
        primed = self._prime(sound, prompt)
        search = Search(self._decoder, self._tokens, self._speller, sound, len(samples) / RATE)
        found = search.run(primed, self._speller.start(counting))
        known = {fold(sentence.text) for sentence in found.sentences}
        more = [sentence for sentence in also if fold(sentence.text) not in known]
        for sentence, odds in zip(more, self._score(sound, primed, more), strict=True):
            found.sentences.append(sentence._replace(score=sum(odds) + sentence.weight, odds=odds))
        found.sentences.sort(key=lambda sentence: -sentence.score)
        return found._replace(noisy=noisy)

    def _encode(self, samples: Samples, window: int = 0) -> Floats:
        levelled = samples * np.float32(_LOUDNESS / max(float(samples.std()), 1e-6))
        # In whole seconds, since CTranslate2 keeps compiled code for each length that it has seen.
        length = max(window or self._window, math.ceil((len(samples) + _SILENCE_AFTER) / RATE) * RATE)
        padded = np.pad(levelled, (0, length - len(samples)))
        features = np.ascontiguousarray(self._features(padded)[None])
        encoded: Floats = np.array(self._encoder.encode(ctranslate2.StorageView.from_array(features)))[0]
        return encoded

    def _prime(self, sound: dict[str, Floats], prompt: list[int]) -> Step:
        if large := self._decoder.width > _BASE_WIDTH:  # or this step can leave 90 MB of holes
            give_back_memory(thrifty=True)
        primed = self._decoder.step(sound, self._decoder.blank, prompt, np.tri(len(prompt), dtype=bool), 1)
        if large:
            give_back_memory()
        return primed

    def _score(
        self, sound: dict[str, Floats], primed: Step, sentences: Sequence[Sentence]
    ) -> list[tuple[float, ...]]:
        """The log probability of each sentence's tokens, and of its end."""
        # Sentences that begin alike share rows: one for each distinct beginning.
        parts = sorted({s.tokens[: n + 1] for s in sentences for n in range(len(s.tokens))})
        if len(parts) > _MOST_ROWS and (half := len(sentences) // 2):
            return self._score(sound, primed, sentences[:half]) + self._score(sound, primed, sentences[half:])
        if not parts:
            return []
        own = np.array([[part[: len(other)] == other for other in parts] for part in parts])
        sees = np.hstack([np.ones((len(parts), primed.memory[0].shape[1]), bool), own])
        last = self._tokens.ids[[part[-1] for part in parts]].tolist()
        odds = self._decoder.step(sound, primed.memory, last, sees, len(parts)).odds
        after = {(): primed.odds[0], **dict(zip(parts, odds, strict=True))}
        return [
            tuple(float(after[s.tokens[:n]][token]) for n, token in enumerate((*s.tokens, self._tokens.end)))
            for s in sentences
        ]
