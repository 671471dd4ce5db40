import sys
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest

from assistant.devices import portaudio
from assistant.hearing.microphone import Microphone, _Resampler
from assistant.hearing.recogniser import RATE


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def microphone(room, monkeypatch, warnings):
    for name, value in room.env.items():
        monkeypatch.setenv(name, value)
    with closing(Microphone(None, warnings.append)) as microphone:
        assert microphone.wait_until_tried()
        microphone.read(0)
        yield microphone


def test_it_records_at_the_devices_own_rate_and_gives_16_khz(room, microphone):
    room.say(0.3 * np.sin(2 * np.pi * 1000 * np.arange(RATE) / RATE))
    heard = microphone.read(1)
    assert microphone.rate != RATE
    assert np.abs(np.fft.rfft(heard)).argmax() * RATE / len(heard) == pytest.approx(1000, abs=10)


@pytest.mark.parametrize("rate", [16_000, 22_050, 44_100, 96_000])
def test_resampling_keeps_speech_and_does_not_fold_higher_sounds_into_it(rate):
    def level(pitch):
        note, resampler = (
            np.sin(2 * np.pi * pitch * np.arange(rate) / rate, dtype=np.float32),
            _Resampler(rate),
        )
        return np.concatenate([resampler.convert(block) for block in np.split(note, 50)])[100:].std() * 2**0.5

    assert level(300) == pytest.approx(1, abs=0.02) and level(5_000) > 0.9
    assert rate == 16_000 or level(10_000) < 0.01


def test_a_backlog_is_bounded_and_an_overflow_is_reported_once(microphone, warnings):
    microphone.close()  # so that only the blocks below count
    second = np.ones(microphone.rate * microphone.channels, np.int16).tobytes()
    for _ in range(60):
        microphone._take(("heard", 0.0, second, True))
    assert len(microphone.read(0)) <= 10 * RATE
    assert [warning.split()[:3] for warning in warnings] == [
        ["Some", "sound", "was"],
        ["Recognition", "fell", "behind"],
    ]


def test_a_device_that_refuses_all_but_one_format(monkeypatch):
    """PulseAudio accepts any format, so this one device is a fake."""

    class Refused(Exception):
        pass

    def stream(rate, block, index, channels, dtype, latency, callback):
        if (rate, channels) != (48_000, 4):
            raise Refused("Error opening RawInputStream: Invalid sample rate")
        return block

    device = {"name": "Array", "index": 0, "max_input_channels": 4, "default_samplerate": 44_100.0}
    device["default_low_input_latency"] = 0.01
    library = SimpleNamespace(query_devices=lambda: [device], RawInputStream=stream, PortAudioError=Refused)
    monkeypatch.setitem(sys.modules, "sounddevice", library)
    assert portaudio.open_stream("input", "array", 0.02, 0.1, None) == ("Array", 960)
