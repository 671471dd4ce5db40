"""How much talk Vosk's grammar forces into commands, with talk weighted into the grammar and without.

    python -m benchmarks.vosk_talk DATA KOREAN_MODEL

No English model could be fetched, so this is a Korean one hearing real people speak English: the commands are
the digits, as Korean borrows them, and the talk is the loudest 0.7 s of each coffee order. Single syllables
stand for the common words. It shows the direction of the effect, and says nothing of accuracy in English.
"""

import random
import sys
from pathlib import Path

import numpy as np

from assistant.audio.listening.recogniser import RATE
from assistant.audio.listening.vosk import VoskRecogniser
from assistant.audio.listening.vosk_words import Vocabulary
from assistant.understanding import Grammar, Phrasebook
from benchmarks.scenes import load

DIGITS = dict(enumerate(("원", "투", "쓰리", "포", "파이브", "식스"), 1))
TALK_WORDS = 500


def _loudest(samples, length=RATE * 7 // 10):
    energy = np.cumsum(samples**2)
    start = int(np.argmax(energy[length:] - energy[:-length]))
    return samples[start : start + length]


def _hear(recogniser, book, samples):
    recogniser.begin(book, ["open"])
    recogniser.feed(np.pad(samples, RATE // 5))
    heard = recogniser.transcript()
    intent = None if heard.doubtful else book.read(heard.text, typed=False).intent
    return intent and intent.slots["digit"]


def main(data, folder):
    lists = {"digit": {"values": [{"in": word, "out": digit} for digit, word in DIGITS.items()]}}
    intents = {"answer": {"data": [{"sentences": ["{digit}"]}]}}
    book = Phrasebook(Grammar.load([], extra=[{"intents": intents, "lists": lists}]))
    # The weight was chosen on the other digits, and on later orders.
    digits = [(int(file.name[0]), load(file)) for file in sorted(Path(data, "digits").glob("*.flac"))[1::2]]
    talk = [_loudest(load(file)) for file in sorted(Path(data, "barista/clips").glob("*.flac"))[:90]]
    syllables = [
        word for word in Vocabulary(Path(folder), None)._words if len(word) == 1 and "가" <= word <= "힣"
    ]
    for name, words in {
        "the unknown word alone": [],
        "with talk words": random.Random(0).sample(syllables, TALK_WORDS),
    }.items():
        recogniser = VoskRecogniser(Path(folder), words)
        answers = [(digit, _hear(recogniser, book, samples)) for digit, samples in digits]
        right = sum(digit == heard for digit, heard in answers)
        wrong = sum(heard not in (None, digit) for digit, heard in answers)
        forced = sum(_hear(recogniser, book, samples) is not None for samples in talk)
        print(
            f"{name}: {right} right and {wrong} wrong of {len(digits)}; {forced} of {len(talk)} forced",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
