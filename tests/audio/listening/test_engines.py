"""Which models the settings choose, from those that are installed."""

import pytest

from assistant import models
from assistant.audio.listening import engines
from assistant.config import ListenConfig
from assistant.errors import AssistantError

DEFAULT = ListenConfig()


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Empty files, since choosing opens none."""
    monkeypatch.setenv("MC_ASSISTANT_MODELS", str(tmp_path))

    def install(*names):
        for name in names:
            (tmp_path / name).mkdir()
            for file in ("model.bin", "config.json", "tokenizer.json", "vocabulary.json"):
                (tmp_path / name / file).touch()

    return install


def test_a_first_run_needs_at_most_350_mb_and_leaves_the_larger_model_for_later(install):
    first, larger = engines.unfetched(DEFAULT), engines.second_opinion(DEFAULT)
    assert models.catalogue()[first].megabytes <= 350
    with models.without_fetching(), pytest.raises(AssistantError, match=first):
        engines.open_recogniser(DEFAULT)
    assert models.is_unfinished(larger)


@pytest.mark.parametrize(
    ("installed", "first", "missing"),
    [
        (["whisper-base", "whisper-small"], "whisper-base", None),
        (["whisper-base"], "whisper-base", "whisper-small"),
        (["whisper-base", "whisper-base.en"], "whisper-base.en", "whisper-small.en"),
        (["whisper-base", "whisper-small", "whisper-base.en"], "whisper-base", None),
        (["whisper-base", "whisper-small", "whisper-base.en", "whisper-small.en"], "whisper-base.en", None),
    ],
)
def test_the_first_releases_models_go_on_working_with_no_download(install, installed, first, missing):
    install(*installed)
    assert engines.unfetched(DEFAULT) is None
    assert (engines.model_name(DEFAULT), engines.second_opinion(DEFAULT)) == (first, missing)
