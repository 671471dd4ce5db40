"""One Whisper model: its encoder on CTranslate2, and a search through the grammar with its decoder."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor

from assistant.errors import AssistantError
from assistant.hearing.recogniser import RATE, Samples
from assistant.hearing.whisper.decoder import Decoder, Floats
from assistant.hearing.whisper.memory import give_back_memory
from assistant.hearing.whisper.search import Found, Search
from assistant.hearing.whisper.speller import Speller
from assistant.hearing.whisper.tokens import Tokens, load_tokens
from assistant.hearing.whisper.weights import Weights
from assistant.understanding import Phrasebook, Reach

# Whisper was trained on 30 s at a time. A short window is several times faster, and inside the
# grammar it hears as well, as long as some silence follows the words. Larger models need more.
_WINDOW_A_WIDTH = 125  # samples: 4 s for base, 6 s for small
_SILENCE_AFTER = RATE
_MOST_ROWS = 48  # scored at once; each takes half a megabyte
_LOUDNESS = 0.04  # RMS that the sound is brought to
# Half the cores. With all of them it is a sixth faster when idle, and twice as slow when anything else runs.
_THREADS = min(4, max(1, (os.cpu_count() or 1) // 2))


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
        self._noise_memories: dict[tuple[int, ...], list[Floats]] = {}
        give_back_memory()

    def search(self, samples: Samples, book: Phrasebook, counting: frozenset[Reach]) -> Found:
        if book is not self._book:
            self._book, self._speller = book, Speller(book, self._tokens)
        prompt = self._tokens.prompt(book.priming(counting))
        found = self._search(samples, prompt, counting)
        expected = self._expectedness(prompt, [sentence.text for sentence in found.sentences])
        return found._replace(
            sentences=[s._replace(expected=e) for s, e in zip(found.sentences, expected, strict=True)]
        )

    def _search(self, samples: Samples, prompt: list[int], counting: frozenset[Reach]) -> Found:
        sound = self._decoder.listen(self._encode(samples))
        search = Search(self._decoder, self._tokens, self._speller, sound, len(samples) / RATE)
        return search.run(prompt, self._speller.start(counting))

    def _encode(self, samples: Samples) -> Floats:
        levelled = samples * np.float32(_LOUDNESS / max(float(samples.std()), 1e-6))
        window = np.pad(levelled, (0, max(self._window - len(samples), _SILENCE_AFTER)))
        features = np.ascontiguousarray(self._features(window)[None])
        encoded: Floats = np.array(self._encoder.encode(ctranslate2.StorageView.from_array(features)))[0]
        return encoded

    def _expectedness(self, prompt: list[int], texts: list[str]) -> list[float]:
        """The log probability of each text when there is only noise to hear."""
        if not texts:
            return []
        primed, key = prompt[:-1], tuple(prompt)
        if key not in self._noise_memories:
            step = self._decoder.step(
                self._noise, self._decoder.blank, primed, np.tri(len(primed), dtype=bool), 1
            )
            self._noise_memories = dict(list(self._noise_memories.items())[-1:]) | {key: step.memory}
        spelt = [self._tokens.spell(" " + text) for text in texts]
        # Texts that begin alike share rows: one for each distinct beginning.
        rows = {
            part: row for row, part in enumerate(sorted({()} | {s[:n] for s in spelt for n in range(len(s))}))
        }
        if len(rows) > _MOST_ROWS and (half := len(texts) // 2):
            return self._expectedness(prompt, texts[:half]) + self._expectedness(prompt, texts[half:])
        sees = np.array(
            [[True] * len(primed) + [part[: len(other)] == other for other in rows] for part in rows]
        )
        last = [int(self._tokens.ids[part[-1]]) if part else prompt[-1] for part in rows]
        odds = self._decoder.step(self._noise, self._noise_memories[key], last, sees, len(rows)).odds
        return [float(sum(odds[rows[s[:n]], token] for n, token in enumerate(s))) for s in spelt]
