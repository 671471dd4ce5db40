"""The Vosk recogniser: it decodes as the words are said, and can only say what the phrasebook can."""

import ctypes
import json
import sys
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import vosk

from assistant.errors import AssistantError
from assistant.hearing.recogniser import RATE, Samples, Transcript
from assistant.hearing.vosk_grammar import VoskGrammar
from assistant.hearing.vosk_words import Vocabulary
from assistant.models import kind_of
from assistant.understanding import Phrasebook
from assistant.understanding.readings import Reach

_UNKNOWN = "[unk]"
_BLIP = 0.15  # seconds: an unknown sound this short is a cough or a die, not a word
_SURE = 0.6  # the mean confidence below which a command is not trusted


@dataclass(frozen=True)
class _Word:
    text: str
    start: float  # seconds into the utterance
    end: float
    confidence: float


class _Decoder:
    """One of Vosk's recognisers: for a list of phrases, or for the model's whole vocabulary."""

    def __init__(self, model: Any, phrases: list[str] | None = None) -> None:
        # Changing a recogniser's grammar can crash the process, and so can an empty grammar.
        grammar = () if phrases is None else (json.dumps([*phrases, _UNKNOWN], ensure_ascii=False),)
        self._recogniser = vosk.KaldiRecognizer(model, RATE, *grammar)
        self._recogniser.SetWords(True)
        self._fed = self._began = 0.0  # Vosk's clock runs on from one utterance to the next

    def feed(self, samples: Samples) -> None:
        self._fed += len(samples) / RATE
        self._recogniser.AcceptWaveform((samples.clip(-1, 1) * 32767).astype(np.int16).tobytes())

    def finish(self) -> list[_Word]:
        """The words fed since it last finished."""
        began, self._began = self._began, self._fed
        words = json.loads(self._recogniser.FinalResult()).get("result", ()) if self._fed > began else ()
        return [
            _Word(word["word"], word["start"] - began, word["end"] - began, word["conf"]) for word in words
        ]


class VoskRecogniser:
    def __init__(self, folder: Path) -> None:
        self._model = _load(folder)
        self._grammar = VoskGrammar(
            Vocabulary(folder, lambda word: self._model.vosk_model_find_word(word) >= 0)
        )
        self._book: Phrasebook | None = None
        self._audio: list[Samples] = []
        self._paused = False

    def begin(self, book: Phrasebook, counting: Collection[Reach]) -> None:
        if book is not self._book and self._grammar.cover(book):
            self._decoder = _Decoder(self._model, sorted(self._grammar.phrases))
        self._book = book
        self._decoder.finish()
        self._audio, self._paused = [], False

    def feed(self, samples: Samples) -> None:
        self._audio.append(samples)
        if not self._paused:
            self._decoder.feed(samples)

    def transcript(self) -> Transcript:
        assert self._book
        if self._paused and self._audio:  # Vosk cannot resume in mid-sentence, so it hears it all again
            self._decoder.feed(np.concatenate(self._audio))
        self._paused = True
        heard = (w for w in self._decoder.finish() if w.text != _UNKNOWN or w.end - w.start > _BLIP)
        words = self._meant(list(heard))
        if self._book.takes_free_text(_text(words)):
            words = self._with_free_text(words, self._book)
        doubtful = any(word.text == _UNKNOWN for word in words) or (
            sum(word.confidence for word in words) < _SURE * len(words)
        )
        return Transcript(_text(words).replace(_UNKNOWN, "…"), doubtful=doubtful)

    def _meant(self, heard: list[_Word]) -> list[_Word]:
        """The words with each stand-in, of one word or two, turned back."""
        words = []
        while heard:
            length = 2 if _text(heard[:2]) in self._grammar.meanings else 1
            said, heard = heard[:length], heard[length:]
            words.append(
                replace(said[0], text=self._grammar.meanings.get(_text(said), said[0].text), end=said[-1].end)
            )
        return words

    def _with_free_text(self, words: list[_Word], book: Phrasebook) -> list[_Word]:
        """A condition or a new name is in no grammar: hear that part again with the whole vocabulary."""
        count = next(n for n in range(1, len(words) + 1) if book.takes_free_text(_text(words[:n])))
        free = _Decoder(self._model)
        free.feed(np.concatenate(self._audio))
        rest = [word for word in free.finish() if word.start + word.end > 2 * words[count - 1].end]
        spliced = words[:count] + [replace(word, confidence=1.0) for word in rest]
        old, new = (book.read(_text(said), typed=False).intent for said in (words, spliced))
        # Where the grammar alone found another command, the free slot was only a road not taken.
        other_command = old and new and old.name != new.name and _UNKNOWN not in _text(words)
        return words if new is None or other_command else spliced


def _text(words: list[_Word]) -> str:
    return " ".join(word.text for word in words)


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
