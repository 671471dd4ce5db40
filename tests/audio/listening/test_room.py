"""Echo and noise, in simulated rooms."""

import numpy as np
import pytest

from assistant.audio.listening.activity import FRAME, FRAME_SECONDS, VoiceDetector, foreground
from assistant.audio.listening.recogniser import RATE
from assistant.audio.listening.whisper.room import drier, is_noisy
from benchmarks.scenes import gain, in_a_room, in_quiet, padded, rms
from benchmarks.voices import speak


@pytest.fixture(scope="module")
def speech():
    return speak("Dmitri slips away with advantage, melancholic.")


def hiss(scene, speech, decibels):
    noise = np.random.default_rng(0).standard_normal(len(scene), np.float32)
    return scene + noise * np.float32(rms(speech) * gain(decibels))


def test_the_drier_sound_is_nearer_to_the_voice_itself(speech):
    voice = padded(speech, 0.3, 0.3)
    wet = in_a_room(voice, np.random.default_rng(0))
    assert rms(drier(wet) - voice) < gain(-0.5) * rms(wet - voice)


@pytest.mark.parametrize("length", [FRAME, RATE + 1])
def test_dead_silence_stays_silent(length):
    assert np.array_equal(drier(np.zeros(length, np.float32)), np.zeros(length))


def test_a_noisy_room_is_told_from_a_quiet_one(speech):
    scene = in_quiet(speech, np.random.default_rng(0), 0.25, 0.2)
    assert (is_noisy(scene), is_noisy(hiss(scene, speech, -12))) == (False, True)


def test_a_soft_last_word_is_kept_under_noise_that_is_not_talk():
    loud, soft = speak("Dmitri slips away"), speak("sanguine") * gain(-13)
    scene = hiss(padded(np.concatenate([loud, soft]), 1.5, 1.5), loud, -15)
    scene = scene[: len(scene) // FRAME * FRAME]
    found = foreground(scene.reshape(-1, FRAME).var(axis=1), VoiceDetector().voiced(scene), 0)
    assert found.span.end * FRAME_SECONDS == pytest.approx(1.5 + (len(loud) + len(soft)) / RATE, abs=0.25)
