import sys
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest

from assistant.devices import portaudio
from assistant.hearing.microphone import Microphone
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

    def stream(rate, block, index, channels, dtype):
        if (rate, channels) != (48_000, 4):
            raise Refused("Error opening RawInputStream: Invalid sample rate")
        return block

    device = {"name": "Array", "index": 0, "max_input_channels": 4, "default_samplerate": 44_100.0}
    library = SimpleNamespace(query_devices=lambda: [device], RawInputStream=stream, PortAudioError=Refused)
    monkeypatch.setitem(sys.modules, "sounddevice", library)
    assert portaudio.open_stream("input", "array", 0.02) == ("Array", 960)
