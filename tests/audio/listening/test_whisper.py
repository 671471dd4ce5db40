"""The converted model and our own encoder and decoder, checked against CTranslate2's."""

import shutil

import ctranslate2
import numpy as np
import pytest
from faster_whisper import WhisperModel

from assistant import AssistantError, Table, models
from assistant.audio.listening.engines import open_recogniser
from assistant.audio.listening.recogniser import RATE
from assistant.audio.listening.whisper.decoder import Decoder
from assistant.audio.listening.whisper.encoder import Encoder
from assistant.audio.listening.whisper.favoured import Begun, Favoured
from assistant.audio.listening.whisper.model import Model
from assistant.audio.listening.whisper.spectrum import spectrum
from assistant.audio.listening.whisper.weights import Weights
from assistant.config import ListenConfig
from benchmarks.voices import speak

pytestmark = pytest.mark.heavy

WORDS = "The night is young and the city is ours."


@pytest.fixture(scope="module")
def folder():
    return models.ensure("whisper-base.en")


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


def test_our_spectrum_is_whispers_but_for_its_level(stock):
    sound = np.pad(speak(WORDS), RATE)
    theirs, ours = stock.feature_extractor(sound, padding=0), spectrum(sound, 80)
    assert ours - ours.max() == pytest.approx(theirs - theirs.max(), abs=0.01)


def test_we_give_the_odds_that_ctranslate2_gives_with_thirty_seconds(folder, stock, model, tmp_path):
    sound, tokens, weights = speak(WORDS), model.tokens, Weights(folder / "model.bin")
    features = stock.feature_extractor(np.pad(sound, (0, 30 * RATE)))[None, :, :3000]
    encoded = stock.model.encode(ctranslate2.StorageView.from_array(np.ascontiguousarray(features)))
    start, spelt = tokens.prompt(""), tokens.spell(" " + WORDS)
    ids = tokens.ids[list(spelt)].tolist()
    (theirs,) = stock.model.align(encoded, start[:-1], [ids], 3000)
    heard = Encoder(weights, tmp_path, folder / "silence.npz").hear(sound)
    decoder = Decoder(weights, tokens.ids, tmp_path)
    odds = decoder.step(
        heard, decoder.blank, start + ids, np.tri(len(start + ids), dtype=bool), len(ids) + 1
    ).odds
    assert np.exp(odds[range(len(ids)), spelt]) == pytest.approx(theirs.text_token_probs, abs=0.15)
    assert np.exp(odds[-1, tokens.end]) > 0.9


def test_a_damaged_silence_is_worked_out_again(folder, model, tmp_path):
    (kept := tmp_path / "silence.npz").write_bytes((folder / "silence.npz").read_bytes()[:5000])
    Encoder(Weights(folder / "model.bin"), tmp_path, kept)
    with np.load(kept) as again, np.load(folder / "silence.npz") as whole:
        assert [part.shape for part in again.values()] == [part.shape for part in whole.values()]


@pytest.mark.parametrize(
    ("text", "like"),
    [
        ("I saw Ezekiel there", "Ezekiel"),
        ("Ezekiel, Ezekiel", "Ezekiel"),
        ("a slip of paper", "a"),
        ("Martas", "a"),
    ],
)
def test_a_phrase_is_favoured_once_and_only_whole(model, context, text, like):
    favoured = Favoured(context[0], model.tokens)

    def favour(words):
        begun, total = Begun(), 0
        for token in model.tokens.spell(" " + words):
            odds = np.where(np.arange(len(model.tokens.ids)) == token, 0, -20)
            weight, begun = next(step[1:] for step in favoured.grow(begun, odds) if step[0] == token)
            total += weight
        return total + favoured.ending(begun)

    assert favour("Ezekiel") > favour("a") == 0
    assert favour(text) == pytest.approx(favour(like))


def test_free_speech_is_written_in_the_games_words(model, context):
    found = model.search(speak("I wonder whether Ezekiel is phlegmatic enough for the coterie."), *context)
    assert "wonder whether Ezekiel is phlegmatic enough" in found.free[0].text


def test_what_a_first_search_found_is_scored_by_the_second(model, context):
    first = model.search(speak("Marta slips away, melancholic."), *context).spelt[0]
    second = model.search(speak("Ezekiel takes two aggravated harm."), *context, [first])
    assert "Ezekiel" in second.spelt[0].text
    assert second.told[0].text == first.text
    assert second.told[0].heard < first.heard - 10


def test_a_damaged_model_is_one_clear_sentence(folder, tmp_path):
    shutil.copytree(folder, tmp_path / "copy", ignore=shutil.ignore_patterns("model.bin"))
    with (folder / "model.bin").open("rb") as whole:
        (tmp_path / "copy/model.bin").write_bytes(whole.read(100_000))
    with pytest.raises(AssistantError, match="cannot be loaded"):
        open_recogniser(ListenConfig(model=str(tmp_path / "copy")))


def test_an_engine_and_a_model_that_do_not_go_together(folder):
    with pytest.raises(AssistantError, match="is a whisper model"):
        open_recogniser(ListenConfig(engine="vosk", model=str(folder)))
