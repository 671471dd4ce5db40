import av
import numpy as np
import pytest
import soundfile

from assistant.audio.listening.recordings import read_blocks
from assistant.errors import AssistantError


def note(rate, seconds=1.5):
    return 0.5 * np.sin(2 * np.pi * 440 * np.arange(int(rate * seconds)) / rate)


@pytest.mark.parametrize(
    ("name", "rate", "channels", "subtype"),
    [
        ("a.wav", 16_000, 1, "PCM_16"),
        ("a.wav", 8_000, 1, "PCM_U8"),
        ("a.wav", 96_000, 2, "FLOAT"),
        ("Renée's night.flac", 44_100, 2, "PCM_24"),
    ],
)
def test_any_recording_becomes_mono_at_16_khz(tmp_path, name, rate, channels, subtype):
    soundfile.write(tmp_path / name, np.tile(note(rate)[:, None], channels), rate, subtype)
    samples = np.concatenate(list(read_blocks(tmp_path / name)))
    assert (samples.dtype, samples.shape) == (np.float32, (24_000,))
    assert np.abs(samples - note(16_000))[500:-500].max() < 0.05


@pytest.mark.parametrize(
    ("name", "kind", "codec"),
    [
        ("memo.m4a", "ipod", "aac"),
        ("browser.webm", "webm", "libopus"),
        ("a.mp3", "mp3", "mp3"),
        ("a.ogg", "ogg", "libopus"),
        ("misnamed.wav", "webm", "libopus"),
    ],
)
def test_a_compressed_recording_is_read(tmp_path, name, kind, codec):
    with av.open(tmp_path / name, "w", kind) as file:
        track = file.add_stream(codec, rate=48_000, layout="mono")
        frame = av.AudioFrame.from_ndarray(note(48_000).astype(np.float32)[None], "fltp", "mono")
        frame.rate = 48_000
        file.mux([*track.encode(frame), *track.encode()])
    samples = np.concatenate(list(read_blocks(tmp_path / name)))
    assert len(samples) == pytest.approx(24_000, abs=1_000)
    assert np.abs(np.fft.rfft(samples, 32_000)).argmax() == 880  # in halves of a hertz


def test_ogg_vorbis_is_read(tmp_path):
    soundfile.write(tmp_path / "a.ogg", note(48_000), 48_000, "VORBIS")
    samples = np.concatenate(list(read_blocks(tmp_path / "a.ogg")))
    assert (len(samples), samples.std()) == pytest.approx((24_000, note(16_000).std()), rel=0.03)


@pytest.mark.parametrize("gains", [(1, -1), (0.8, -1.2), (2, 0), (0, 2), (1, 1, -1, -1)], ids=str)
def test_channels_never_cancel(tmp_path, gains):
    soundfile.write(tmp_path / "a.flac", note(16_000)[:, None] * gains * 0.9, 16_000)
    samples = np.concatenate(list(read_blocks(tmp_path / "a.flac")))
    assert np.abs(samples - 0.9 * note(16_000)).max() < 0.01


def test_a_title_in_an_old_encoding_is_no_matter(tmp_path):
    with soundfile.SoundFile(path := tmp_path / "a.wav", "w", 16_000, 1) as file:
        file.title = "Renee"
        file.write(note(16_000))
    path.write_bytes(path.read_bytes().replace(b"Renee", "Renée".encode("cp1252")))
    assert sum(map(len, read_blocks(path))) == 24_000


def test_a_playlist_is_not_followed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    soundfile.write("other.wav", note(16_000), 16_000)
    (tmp_path / "list.wav").write_text("ffconcat version 1.0\nfile other.wav\n")
    with pytest.raises(AssistantError, match="not sound"):
        list(read_blocks("list.wav"))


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
