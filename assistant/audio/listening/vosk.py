"""The Vosk recogniser: a pass held to the grammar, then a free one if that finds no plain command."""

import ctypes
import json
import sys
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import vosk

from assistant.audio.listening.recogniser import RATE, Samples, Transcript
from assistant.audio.listening.vosk_grammar import VoskGrammar
from assistant.audio.listening.vosk_passes import SURE, Word, text_of, with_free_text, with_names
from assistant.audio.listening.vosk_words import Vocabulary
from assistant.errors import AssistantError
from assistant.models import kind_of
from assistant.understanding import Phrasebook, Reach
from assistant.understanding.words import common_words

_UNKNOWN = ("[unk]", "<UNK>", "<unk>")  # each model has its own name for a word that it does not know
_BLIP = 0.15  # seconds: an unknown sound this short is a cough or a die, not a word


class _Decoder:
    """One of Vosk's recognisers: for a list of phrases, or for the model's whole vocabulary."""

    def __init__(self, model: Any, phrases: list[str] | None = None) -> None:
        # Changing a recogniser's grammar can crash the process, and so can an empty grammar.
        grammar = (json.dumps(phrases, ensure_ascii=False),) if phrases else ()
        self._recogniser = vosk.KaldiRecognizer(model, RATE, *grammar)
        self._recogniser.SetWords(True)
        self._clock = 0.0  # Vosk's runs on from one utterance to the next

    def hear(self, samples: Samples) -> list[Word]:
        if not len(samples):
            return []
        began, self._clock = self._clock, self._clock + len(samples) / RATE
        self._recogniser.AcceptWaveform((samples.clip(-1, 1) * 32767).astype(np.int16).tobytes())
        found = json.loads(self._recogniser.FinalResult()).get("result", ())
        words = (
            Word(word["word"], word["start"] - began, word["end"] - began, word["conf"]) for word in found
        )
        return [word for word in words if word.text not in _UNKNOWN or word.end - word.start > _BLIP]


class VoskRecogniser:
    """`talk` is the words that stand for whatever is not a command; by default, the commonest in English."""

    voice_model = None

    def __init__(self, folder: Path, talk: Iterable[str] | None = None) -> None:
        self._model = _load(folder)
        vocabulary = Vocabulary(folder, lambda word: self._model.vosk_model_find_word(word) >= 0)
        self._grammar = VoskGrammar(vocabulary, _UNKNOWN, common_words() if talk is None else talk)
        self._free = _Decoder(self._model)
        self._book: Phrasebook | None = None

    def voiceprint(self, samples: Samples) -> None:
        return None

    def begin(self, book: Phrasebook, counting: Collection[Reach], result: bool = False) -> None:
        if book != self._book and self._grammar.cover(book):
            self._held = _Decoder(self._model, self._grammar.weighted())
        self._book, self._counting = book, counting
        self._audio = [np.zeros(0, np.float32)]

    def feed(self, samples: Samples) -> None:
        self._audio.append(samples)

    def transcript(self) -> Transcript:
        words = self._words(np.concatenate(self._audio))
        texts = ["…" if word.text in _UNKNOWN else word.text for word in words]
        return Transcript(" ".join(texts), doubtful=not _is_sure(words))

    def _words(self, samples: Samples) -> list[Word]:
        assert self._book
        book, heard = self._book, self._held.hear(samples)
        held = self._meant(heard)
        text = text_of(held)
        reading = book.read(text, typed=False, counting=self._counting)
        plain = _is_sure(held) and not any(self._grammar.is_talk(word.text) for word in heard)
        fits = plain and (reading.intent or reading.wake_only or book.may_go_on(text, self._counting))
        if not held or (fits and not book.takes_free_text(text)):
            return held
        free = with_names(
            self._free.hear(samples), held, book.name_words | set(self._grammar.meanings.values())
        )
        if spliced := with_free_text(held, free, book):
            intent = book.read(text_of(spliced), typed=False).intent
            # Where the grammar alone found another command, the free slot was only a road not taken.
            if intent and not (plain and reading.intent and reading.intent.name != intent.name):
                return spliced
        return held if fits else free

    def _meant(self, heard: list[Word]) -> list[Word]:
        """The words with each stand-in, of one word or two, turned back."""
        words = []
        while heard:
            length = 2 if text_of(heard[:2]) in self._grammar.meanings else 1
            said, heard = heard[:length], heard[length:]
            meant = self._grammar.meanings.get(text_of(said), said[0].text)
            words.append(replace(said[0], text=meant, end=said[-1].end))
        return words


def _is_sure(words: list[Word]) -> bool:
    known = all(word.text not in _UNKNOWN for word in words)
    return known and sum(word.confidence for word in words) >= SURE * len(words)


def _load(folder: Path) -> Any:
    """Given anything but a whole model's folder, Vosk would go online or end the process."""
    broken = AssistantError(
        f"{folder} is not a whole Vosk model; remove it, then run: mc-assistant models get vosk-small-en-us"
    )
    if kind_of(folder) != "vosk":
        raise broken
    path = str(folder)
    if sys.platform == "win32" and not path.isascii():  # Vosk cannot open such a path there
        short = ctypes.create_unicode_buffer(1024)
        ctypes.windll.kernel32.GetShortPathNameW(path, short, len(short))
        if not (path := short.value) or not path.isascii():
            raise AssistantError(
                f"Vosk cannot open {folder}; set MC_ASSISTANT_MODELS to a path without accents."
            )
    vosk.SetLogLevel(-2)
    try:
        return vosk.Model(path)
    except Exception as error:  # it raises nothing narrower
        raise broken from error
