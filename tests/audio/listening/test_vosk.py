"""The real Vosk library. No English model can be fetched where this was written, so the model is Korean."""

import shutil
import subprocess
from collections import Counter

import numpy as np
import pytest

from assistant.audio.listening.recordings import read_blocks
from assistant.audio.listening.vosk import VoskRecogniser
from assistant.audio.listening.vosk_grammar import VoskGrammar
from assistant.audio.listening.vosk_passes import Word, text_of, with_names
from assistant.audio.listening.vosk_words import Vocabulary
from assistant.errors import AssistantError
from assistant.table import Table
from assistant.understanding import Grammar, Phrasebook, Term
from assistant.understanding.words import common_words

pytestmark = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")

GRAMMAR = {
    "intents": {
        "move": {"data": [{"sentences": ["{character} {move} [{mood}]"], "metadata": {"class": "open"}}]},
        "condition": {"data": [{"sentences": ["{character} 분노 {text}"], "metadata": {"class": "open"}}]},
        "choose": {"data": [{"sentences": ["{option}"], "metadata": {"class": "answer"}}]},
    },
    "lists": {
        "option": {},
        "character": {"unknown": True},
        "move": {"values": ["사냥", "음식"]},
        "mood": {"values": ["분노", "사랑"]},
        "text": {"wildcard": True},
    },
}


@pytest.fixture(scope="module")
def recogniser(vosk_folder):
    return VoskRecogniser(vosk_folder, talk=())


@pytest.fixture
def say(tmp_path):
    def say(text):
        subprocess.run(["espeak-ng", "-v", "ko", "-w", tmp_path / "said.wav", text], check=True)
        return np.pad(np.concatenate(list(read_blocks(tmp_path / "said.wav"))), 3200)

    return say


def book_of(*names):
    return Phrasebook(Grammar.load([], extra=[GRAMMAR]), {"character": [Term(n, (n,)) for n in names]})


def hear(recogniser, book, samples):
    recogniser.begin(book, counting=())
    for start in range(0, len(samples), 512):
        recogniser.feed(samples[start : start + 512])
    return recogniser.transcript()


def test_hears_each_command_of_the_grammar(recogniser, say):
    book = book_of("마리아")
    for command in ("마리아 사냥 분노", "마리아 음식 사랑", "마리아 사냥 사랑", "마리아 음식 분노"):
        heard = hear(recogniser, book, say(command))
        assert (heard.text, heard.doubtful) == (command, False)


def test_goes_on_after_a_pause(recogniser, say):
    assert hear(recogniser, book_of("마리아"), say("마리아 사냥")).text == "마리아 사냥"
    recogniser.feed(say("분노"))
    assert recogniser.transcript().text == recogniser.transcript().text == "마리아 사냥 분노"


def test_an_abandoned_utterance_leaves_no_trace(recogniser, say):
    book = book_of("마리아")
    recogniser.begin(book, counting=())
    recogniser.feed(say("마리아 음식")[:12_000])
    assert hear(recogniser, book, say("마리아 사냥")).text == "마리아 사냥"


def test_a_new_name_is_heard_at_once(recogniser, say):
    assert "바나나" not in hear(recogniser, book_of("마리아"), say("바나나 사냥")).text
    assert hear(recogniser, book_of("마리아", "바나나"), say("바나나 사냥")).text == "바나나 사냥"


def test_the_options_of_a_list_that_has_just_opened_are_heard(recogniser, say):
    grammar = Grammar.load([], extra=[GRAMMAR])
    names = {"character": [Term("마리아", ("마리아",))]}
    recogniser.begin(Phrasebook(grammar, names), counting=())
    with_list = Phrasebook(grammar, names | {"option": [Term(1, ("바나나",))]})
    assert hear(recogniser, with_list, say("바나나")).text == "바나나"


def test_a_name_that_the_model_lacks_is_heard_through_a_stand_in(recogniser, say):
    name = "마리아앜"
    assert recogniser._model.vosk_model_find_word(name) < 0
    assert hear(recogniser, book_of(name), say("마리아 사냥")).text == f"{name} 사냥"


def test_free_text_is_heard_with_the_whole_vocabulary(recogniser, say):
    book = book_of("마리아")
    hear(recogniser, book, say("마리아 음식"))  # so that Vosk's clock no longer starts at zero
    heard = hear(recogniser, book, say("마리아 분노, 엄마"))
    assert book.read(heard.text, typed=False).intent.slots == {"character": "마리아", "text": "엄마"}


def test_talk_that_a_bare_grammar_forces_into_a_command_is_let_pass(vosk_folder, recogniser, say):
    book = book_of("마리아")
    with_talk = VoskRecogniser(
        vosk_folder, talk=["오늘", "날씨", "엄마", "아빠", "우리", "내일", "만약", "지금"]
    )

    def is_a_command(recogniser, words):
        heard = hear(recogniser, book, say(words))
        return not heard.doubtful and book.read(heard.text, typed=False).intent is not None

    assert is_a_command(recogniser, "우리 내일 사냥") and not is_a_command(with_talk, "우리 내일 사냥")
    assert is_a_command(with_talk, "마리아 음식 사랑")


def test_words_outside_the_grammar_come_from_the_free_pass(recogniser, say):
    assert hear(recogniser, book_of("마리아"), say("엄마 아빠 사냥")).text.startswith("엄마")


def test_a_name_from_the_held_pass_replaces_only_words_that_sound_like_it():
    def timed(*words):
        return [Word(text, start, start + 0.3, 1.0) for start, text in words]

    free = timed((0, "that's"), (0.3, "two"), (0.6, "harm"), (0.9, "to"), (1.2, "nicks"), (1.5, "please"))
    held = timed((0, "marta"), (0.3, "two"), (0.6, "harm"), (1.2, "nyx"))
    assert text_of(with_names(free, held, {"marta", "nyx"})) == "that's two harm to nyx please"


def test_the_games_english_grammar_is_a_tenth_talk(tmp_path):
    with Table.open(tmp_path / "campaign.db") as table:
        grammar = VoskGrammar(Vocabulary(tmp_path, lambda word: True), ["[unk]"], common_words())
        grammar.cover(table.phrasebook())
    counts = Counter(" ".join(grammar.weighted()).split())
    assert 0.03 < counts["[unk]"] / counts.total() < 0.15
    assert counts["because"] and grammar.is_talk("government") and not grammar.is_talk("marta")


def test_silence_and_an_empty_coterie_are_no_command(recogniser):
    assert hear(recogniser, book_of(), np.zeros(16_000, np.float32)).text == ""


@pytest.mark.parametrize("files", [(), ("am/final.mdl", "conf/mfcc.conf", "graph/Gr.fst")])
def test_an_empty_or_damaged_folder_is_refused(tmp_path, files):
    for file in files:
        (tmp_path / file).parent.mkdir()
        (tmp_path / file).write_text("not a model")
    with pytest.raises(AssistantError, match="models get vosk-small-en-us"):
        VoskRecogniser(tmp_path)


def test_english_stand_ins_sound_alike_and_mean_nothing_else(tmp_path):
    words = ["caloric", "cleric", "martha", "marty", "nicks", "mel", "ancholic", "table", "feeds"]
    (tmp_path / "words.txt").write_text("".join(f"{word} {n}\n" for n, word in enumerate(words)))
    vocabulary = Vocabulary(tmp_path, words.__contains__)
    assert set(vocabulary.stand_ins("choleric", ())) == {"caloric", "cleric"}
    assert vocabulary.stand_ins("nyx", ()) == ["nicks"]
    assert vocabulary.stand_ins("melancholic", ())[0] == "mel ancholic"
    assert vocabulary.stand_ins("marta", {"martha"}) == ["marty"]
