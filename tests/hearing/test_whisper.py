"""The converted model and our own decoder, checked against CTranslate2's."""

import shutil

import ctranslate2
import numpy as np
import pytest
from faster_whisper import WhisperModel

from assistant import AssistantError, Table, models
from assistant.config import ListenConfig
from assistant.hearing.engines import open_recogniser
from assistant.hearing.recogniser import RATE
from assistant.hearing.whisper.decoder import Decoder
from assistant.hearing.whisper.model import Model
from assistant.hearing.whisper.tokens import Tokens
from assistant.hearing.whisper.verdict import unfinished
from assistant.hearing.whisper.weights import Weights
from benchmarks.voices import speak

WORDS = "The night is young and the city is ours."


@pytest.fixture(scope="module")
def folder():
    return models.ensure("whisper-base")


@pytest.fixture(scope="module")
def stock(folder):
    return WhisperModel(str(folder), compute_type="int8")


@pytest.fixture(scope="module")
def model(folder):
    return Model(folder)


@pytest.fixture
def context(tmp_path):
    """The sample coterie's phrasebook, with nothing just said."""
    with Table.open(tmp_path / "campaign.db") as table:
        return table.phrasebook(), frozenset({"open"})


def test_the_converted_model_works_in_faster_whisper(stock):
    segments, _ = stock.transcribe(speak(WORDS), language="en")
    assert "night is young" in next(segments).text.lower()


def test_our_decoder_gives_the_same_odds_as_ctranslate2(folder, stock, tmp_path):
    tokens = Tokens((folder / "tokenizer.json").read_text("utf-8"))
    decoder = Decoder(Weights(folder / "model.bin"), tokens.ids, 1, tmp_path)
    features = np.ascontiguousarray(stock.feature_extractor(np.pad(speak(WORDS), (0, 4 * RATE)))[None])
    encoded = stock.model.encode(ctranslate2.StorageView.from_array(features))
    start, spelt = tokens.prompt(""), tokens.spell(" " + WORDS)
    ids = tokens.ids[list(spelt)].tolist()
    (theirs,) = stock.model.align(encoded, start[:-1], [ids], features.shape[-1])
    sees = np.tri(len(start + ids), dtype=bool)
    odds = decoder.step(
        decoder.listen(np.array(encoded)[0]), decoder.blank, start + ids, sees, len(ids) + 1
    ).odds
    assert np.exp(odds[range(len(ids)), spelt]) == pytest.approx(theirs.text_token_probs, abs=0.15)


def test_what_a_first_search_found_is_scored_by_the_second(model, context):
    first = model.search(speak("Dmitri slips away, melancholic."), *context)
    second = model.search(speak("Ezekiel takes two aggravated harm."), *context, first)
    scores = {sentence.text: sentence.score for sentence in second.sentences}
    assert "Ezekiel" in second.sentences[0].text
    assert scores[first.sentences[0].text] < first.sentences[0].score - 10


def test_the_start_of_a_command_is_known_as_such(model, context):
    said = ("Ezekiel takes two", "Ezekiel takes two harm.", WORDS)
    assert [unfinished(model.search(speak(words), *context)) for words in said] == [True, False, False]


def test_a_damaged_model_is_one_clear_sentence(folder, tmp_path):
    shutil.copytree(folder, tmp_path / "copy", ignore=shutil.ignore_patterns("model.bin"))
    with (folder / "model.bin").open("rb") as whole:
        (tmp_path / "copy/model.bin").write_bytes(whole.read(100_000))
    with pytest.raises(AssistantError, match="cannot be loaded"):
        open_recogniser(ListenConfig(model=str(tmp_path / "copy")))


def test_an_engine_and_a_model_that_do_not_go_together(folder):
    with pytest.raises(AssistantError, match="is a whisper model"):
        open_recogniser(ListenConfig(engine="vosk", model=str(folder)))
