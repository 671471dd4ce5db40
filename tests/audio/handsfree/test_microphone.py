import sys
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest

from assistant.audio.devices import device, portaudio
from assistant.audio.listening.microphone import Microphone, _Resampler
from assistant.audio.listening.recogniser import RATE
from benchmarks.room import wait_for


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


def test_a_change_of_default_microphone_is_followed(room, monkeypatch, tmp_path, warnings):
    """As on macOS and Windows, a process that is running sees no change here."""

    def make_default(name):
        (tmp_path / "next").write_text(f"pcm.{name} {{ type pulse }}\npcm.default {{ type hw card 99 }}\n")
        (tmp_path / "next").replace(tmp_path / "alsa.conf")

    for name, value in (room.env | {"ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf")}).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(device, "_FOLLOW_EVERY", 0.2)
    make_default("laptop")
    with closing(Microphone(None, warnings.append)) as microphone:
        assert microphone.wait_until_tried() and microphone.name == "laptop"
        make_default("headset")
        wait_for(lambda: "The microphone is now headset." in warnings, lambda: warnings)
        assert len(microphone.read(60))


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
        microphone._take(("heard", 0.0, second, True, False))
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

    array = {"name": "Array", "index": 0, "max_input_channels": 4, "default_samplerate": 44_100.0}
    array["default_low_input_latency"] = 0.01
    library = SimpleNamespace(query_devices=lambda: [array], RawInputStream=stream, PortAudioError=Refused)
    monkeypatch.setitem(sys.modules, "sounddevice", library)
    assert portaudio.open_stream("input", "array", 0.02, 0.1, None) == ("Array", 960)
