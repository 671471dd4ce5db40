import numpy as np
import pytest

from assistant.audio.listening.echo import EchoCanceller
from assistant.audio.listening.recogniser import RATE
from assistant.audio.speaking.tones import tone
from benchmarks.echo import ROOMS, clarity, levelled, loudest, ours, scene

pytestmark = pytest.mark.heavy


@pytest.mark.parametrize("room", ROOMS)
def test_the_first_reply_is_removed_and_a_word_over_it_is_kept(room):
    voice, heard, [(start, word)] = scene(room, [(5, "stop", "slt")])
    cleaned = ours(voice, heard)
    assert len(cleaned) == len(heard)
    assert clarity(cleaned, start, word) > 10
    others = np.concatenate([cleaned[: start - RATE // 4], cleaned[start + len(word) + RATE // 2 :]])
    assert loudest(others) < -50  # the voice itself is at about -22


def test_sound_is_untouched_and_not_delayed_while_the_voice_is_quiet():
    block = np.random.default_rng(0).normal(0, 0.1, 333).astype(np.float32)
    assert np.array_equal(EchoCanceller().process(block), block)

    voice, heard, _ = scene("reverberant")
    cleaned = ours(voice, heard)
    assert np.array_equal(cleaned[: RATE // 2], heard[: RATE // 2])
    assert np.array_equal(cleaned[-RATE // 2 :], heard[-RATE // 2 :])


def test_a_tone_is_removed_and_a_word_over_it_is_kept():
    notes, word = tone("listening").at(RATE), levelled("Marta feeds", "slt")

    def cleaned(heard):
        canceller = EchoCanceller()
        canceller.tone_started(notes)
        return np.concatenate([canceller.process(block) for block in np.split(heard, 200)])

    heard = np.zeros(4 * RATE, np.float32)
    heard[RATE // 4 :][: len(notes)] = notes
    assert loudest(cleaned(heard)) < -70 < -40 < loudest(heard)
    heard[RATE // 4 :][: len(word)] += word
    assert clarity(cleaned(heard), RATE // 4, word) > 6


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("room", ["headphones", "looped straight in"])
def test_a_digital_path_with_no_noise_at_all_stays_silent(room):
    voice = np.tile(scene(room)[0], 3)
    assert loudest(ours(voice, ROOMS[room](voice))) < -70
