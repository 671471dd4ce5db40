import shutil
import sys
from contextlib import closing

import numpy as np
import pytest

from assistant.audio.speaking.synthesiser import Synthesiser
from assistant.config import VoiceConfig

pytestmark = [
    pytest.mark.heavy,
    pytest.mark.skipif(sys.platform == "linux" and not shutil.which("espeak-ng"), reason="needs eSpeak"),
]


def seconds(clip):
    return len(clip.samples) / clip.rate


@pytest.mark.parametrize("engine", ["system", "piper"])
def test_each_clause_is_its_own_sound_at_its_own_rate_with_no_silence_before_it(engine):
    if engine == "piper":
        pytest.importorskip("piper")
    with closing(Synthesiser(VoiceConfig(engine=engine), pytest.fail)) as synthesiser:
        sentence = "They get home in a warm haze, and remember nothing."
        slow, name, fast = (
            synthesiser.speak(*a) for a in [(sentence, 120), ("Marta,", 120), (sentence, 300)]
        )
    assert seconds(name) < seconds(slow) / 2.5 and seconds(fast) < 0.75 * seconds(slow)
    assert all(np.abs(clip.samples[: clip.rate // 100]).max() > 0.005 for clip in (slow, name, fast))


@pytest.mark.skipif(sys.platform != "linux", reason="names one of eSpeak's voices")
def test_a_voice_is_chosen_by_part_of_its_name():
    lengths = set()
    for voice in (None, "scotland"):
        with closing(Synthesiser(VoiceConfig(voice=voice), pytest.fail)) as synthesiser:
            lengths.add(len(synthesiser.speak("Marta, your Hunger is down to four.", 185).samples))
    assert len(lengths) == 2


@pytest.mark.parametrize("engine", ["system", "piper"])
def test_an_unknown_voice_is_reported_and_the_default_speaks(engine):
    warnings = []
    with closing(Synthesiser(VoiceConfig(engine=engine, voice="Nosferatu"), warnings.append)) as synthesiser:
        assert synthesiser.speak("Ready.", 185).samples.any()
    (warning,) = warnings
    assert "default voice" in warning and ("Nosferatu" in warning or "not installed" in warning)
