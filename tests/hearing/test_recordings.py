import numpy as np
import pytest
import soundfile

from assistant.errors import AssistantError
from assistant.hearing.recordings import read_blocks


def note(rate, seconds=1.5):
    return 0.5 * np.sin(2 * np.pi * 440 * np.arange(int(rate * seconds)) / rate)


@pytest.mark.parametrize(
    ("name", "rate", "channels", "subtype"),
    [
        ("a.wav", 16_000, 1, "PCM_16"),
        ("a.wav", 8_000, 1, "PCM_U8"),
        ("a.wav", 96_000, 2, "FLOAT"),
        ("Renée's night.flac", 44_100, 2, "PCM_24"),
        ("a.ogg", 48_000, 1, "VORBIS"),
    ],
)
def test_any_recording_becomes_mono_at_16_khz(tmp_path, name, rate, channels, subtype):
    soundfile.write(tmp_path / name, np.tile(note(rate)[:, None], channels), rate, subtype)
    samples = np.concatenate(list(read_blocks(tmp_path / name)))
    assert (samples.dtype, samples.shape) == (np.float32, (24_000,))
    assert np.abs(samples - note(16_000))[500:-500].max() < 0.05


def test_a_long_recording_comes_in_small_blocks(tmp_path):
    soundfile.write(tmp_path / "a.wav", note(48_000, 60), 48_000)
    assert max(len(block) for block in read_blocks(tmp_path / "a.wav")) < 4_000


def test_an_empty_recording_has_no_blocks(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.zeros(0), 44_100)
    assert list(read_blocks(tmp_path / "a.wav")) == []


def test_wild_floats_are_tamed(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.array([np.nan, np.inf, -40.0, 0.25]), 16_000, "FLOAT")
    assert next(read_blocks(tmp_path / "a.wav")).tolist() == [0, 1, -1, 0.25]


@pytest.mark.parametrize("make", ["missing", "folder", "empty", "text", "slow"])
def test_an_unreadable_recording_is_named(tmp_path, make):
    path = tmp_path / "clip.wav"
    {
        "missing": lambda: None,
        "folder": path.mkdir,
        "empty": path.touch,
        "text": lambda: path.write_text("Marta feeds, choleric"),
        "slow": lambda: soundfile.write(path, np.zeros(10), 1),
    }[make]()
    with pytest.raises(AssistantError, match=r"Cannot read the recording .*clip\.wav"):
        list(read_blocks(path))
