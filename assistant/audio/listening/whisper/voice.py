"""Voiceprints from Whisper's encoder, whose early layers still hold who is speaking.

Their mean and spread over time are projected onto the directions in which people differ, and rooms and
words do not. `python -m benchmarks.fit_voices` makes `voice.npz`, from LibriSpeech (CC BY 4.0).
"""

import zlib
from pathlib import Path

import numpy as np

from assistant.audio.listening.activity import decibels
from assistant.audio.listening.recogniser import RATE, Samples
from assistant.audio.listening.whisper.encoder import FRAME, Encoder
from assistant.audio.listening.whisper.room import contrast, speaking_time
from assistant.audio.listening.whisper.spectrum import Floats
from assistant.speakers.voiceprint import Voiceprint, merged

PROJECTION = Path(__file__).with_name("voice.npz")

_LAYERS = 2
_PIECE = 3 * RATE  # longer speech is taken in pieces, like those that the projection was fitted on
_LOUD_DB, _SOFT_DB = 10, 22  # frames count fully this far below the loud words, and hardly at all this far
_CLEAN_DB, _NOISIEST_DB = 35, 15


def statistics(encoder: Encoder, samples: Samples) -> Floats:
    layers = encoder.early_layers(samples, _LAYERS)
    levels = decibels(np.pad(samples, (0, FRAME))[: len(layers) * FRAME].reshape(-1, FRAME).var(axis=1))
    shares = np.clip((levels - np.percentile(levels, 95) + _SOFT_DB) / (_SOFT_DB - _LOUD_DB), 0.02, 1)
    shares = (shares / shares.sum()).astype(np.float32)
    mean = shares @ layers
    return np.concatenate([mean, np.sqrt(shares @ (layers - mean) ** 2)])


class Voiceprinter:
    """`model` is None for any encoder but the one that the projection was fitted to."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        with np.load(PROJECTION) as fitted:
            self._mean, self._spread = fitted["mean"], fitted["spread"]
            self._projection = fitted["projection"].astype(np.float32)
            fits = fitted["encoder"] == encoder.checksum
        self.model = f"{zlib.crc32(self._projection.tobytes()):08x}" if fits else None

    def voiceprint(self, samples: Samples) -> Voiceprint | None:
        if self.model is None or not samples.any():
            return None
        pieces = np.array_split(samples, -(-len(samples) // _PIECE))
        return merged(self._of_piece(piece, self.model) for piece in pieces if piece.any())

    def _of_piece(self, samples: Samples, model: str) -> Voiceprint:
        vector = (statistics(self._encoder, samples) - self._mean) / self._spread @ self._projection
        noise = float(np.interp(contrast(samples), (_NOISIEST_DB, _CLEAN_DB), (1, 0)))
        return Voiceprint(vector / np.linalg.norm(vector), speaking_time(samples), model, noise)
