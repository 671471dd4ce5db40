import tomllib

import pytest

from assistant.config import Config, data_dir, load_config, models_dir
from assistant.errors import AssistantError
from assistant.pack.folders import shipped_packs
from assistant.pack.switches import Rules, declared
from assistant.shipped import shipped


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "table.toml").write_bytes(text.encode(encoding))
        return load_config(tmp_path / "table.toml")

    return load


def test_the_shipped_file_lists_every_setting_at_its_default():
    listed = tomllib.loads(shipped("config.toml").read_text("utf-8"))
    usual = Config(rules=Rules().switched(declared(shipped_packs()), "the defaults"))
    assert {name: set(keys) for name, keys in listed.items()} == {
        name: set(keys) for name, keys in usual.model_dump().items()
    }
    assert load_config(shipped("config.toml")) == usual
    assert load_config() == Config() and not load_config().rules.model_fields_set


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_changes_only_its_own_keys(load, encoding):
    config = load('[listen]\r\nwake_word = "Renée"\r\npatience = 2\r\n', encoding)
    assert (config.listen.wake_word, config.listen.patience, config.listen.mode) == ("Renée", 2, "open")
    assert config.rules == load_config().rules


def test_the_users_own_file_is_read_when_none_is_named(home):
    (home / "config.toml").write_text("[rules]\nblood_pool = 5")
    assert load_config().rules.blood_pool == 5


def test_paths_are_relative_to_the_config(load, tmp_path):
    (tmp_path / "my-model").mkdir()
    config = load('rules.house = "house.toml"\nlisten.model = "my-model"\nvoice.voice = "en-gb"')
    assert config.rules.house == tmp_path / "house.toml"
    assert (config.listen.model, config.voice.voice) == (str(tmp_path / "my-model"), "en-gb")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[listen]\nwakeword = 'hey'", 'listen.wakeword: unknown key. Did you mean "wake_word"'),
        ("[rule]\ndice = 'table'", 'Did you mean "rules"'),
        ("blood_pool = 5", 'belongs under "rules"'),
        ("[listen]\nengine = 'wisper'", 'Did you mean "whisper"'),
        ("[listen]\nmode = 'x'", "Use one of: open, wake, key"),
        ("[listen]\npatience = nan", "listen.patience"),
        ("[listen]\nwake_word = '?!'", "listen.wake_word"),
        ("[voice]\nrate = 9000", "600, not 9000"),
        ("[voice]\nvolume = true", "should be a number"),
        ("[voice]\nearcons = 'maybe'", "true or false"),
        ("voice = 3", "table of keys"),
        ("[voice]\nengine = off", "line 2"),
        ('[rules]\nhouse = "C:\\Users\\me.toml"', "single quotes"),
        ('[voice]\n"\\u001b[2J" = 1', "unknown key"),
    ],
)
def test_a_mistake_is_one_line_with_the_file_key_and_reason(load, text, cause):
    with pytest.raises(AssistantError, match=cause) as refusal:
        load(text)
    assert "table.toml" in str(refusal.value)
    assert str(refusal.value).isprintable()


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    with pytest.raises(AssistantError, match=r"no file .*absent\.toml"):
        load_config(tmp_path / "absent.toml")
    with pytest.raises(AssistantError, match="Cannot read"):
        load_config(tmp_path)


def test_the_environment_moves_the_folders(home, monkeypatch):
    assert (data_dir(), models_dir().is_relative_to(home)) == (home, False)
    monkeypatch.delenv("MC_ASSISTANT_MODELS")
    assert models_dir() == home / "models"
