"""One Whisper model: its encoder on CTranslate2, and a search through the grammar with its decoder."""

from pathlib import Path

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor

from assistant.hearing.recogniser import RATE, Samples
from assistant.hearing.whisper.decoder import Decoder
from assistant.hearing.whisper.search import Found, Search
from assistant.hearing.whisper.speller import Speller
from assistant.hearing.whisper.tokens import Tokens
from assistant.hearing.whisper.weights import Weights
from assistant.understanding import Phrasebook, Reach

# Whisper was trained on 30 s at a time. A short window is several times faster, and inside the
# grammar it hears as well, as long as some silence follows the words.
_SHORTEST_WINDOW = 4 * RATE
_SILENCE_AFTER = RATE
_LOUDNESS = 0.04  # RMS that the sound is brought to
_TOKENS_A_SECOND = 9
import os

TH = int(os.environ.get("TH", 1))


class Model:
    """A folder in faster-whisper's layout."""

    def __init__(self, folder: Path) -> None:
        self._tokens = Tokens(folder / "tokenizer.json")
        self._decoder = Decoder(Weights(folder / "model.bin"), self._tokens.ids, TH)
        self._encoder = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=TH)
        self._features = FeatureExtractor(feature_size=self._encoder.n_mels)
        self._book: Phrasebook | None = None

    def search(self, samples: Samples, book: Phrasebook, counting: frozenset[Reach]) -> Found:
        if book is not self._book:
            self._book, self._speller = book, Speller(book, self._tokens)
        search = Search(
            self._decoder, self._tokens, self._speller, self._decoder.listen(self._encode(samples))
        )
        prompt = self._tokens.prompt(book.priming(counting))
        return search.run(prompt, self._speller.start(counting), 4 + _TOKENS_A_SECOND * len(samples) // RATE)

    def _encode(self, samples: Samples) -> Samples:
        levelled = samples * np.float32(_LOUDNESS / max(float(samples.std()), 1e-6))
        window = np.pad(levelled, (0, max(_SHORTEST_WINDOW - len(samples), _SILENCE_AFTER)))
        features = np.ascontiguousarray(self._features(window)[None])
        encoded: Samples = np.array(self._encoder.encode(ctranslate2.StorageView.from_array(features)))[0]
        return encoded
