"""Check each thing that play depends on, change nothing, and say what to do about any fault."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from assistant.campaign import Campaign
from assistant.campaign.backup_folder import BackupFolder
from assistant.campaign.rulings import Rulings
from assistant.config import Config, config_path, load_config
from assistant.errors import AssistantError
from assistant.library import library_of, load_library
from assistant.models import without_fetching
from assistant.platforms import speech_fault


@dataclass(frozen=True)
class Finding:
    part: str
    well: bool
    detail: str


def examine(config_file: Path | None, campaign: Path, encoding: str | None = None) -> Iterator[Finding]:
    config = Config()  # a broken config should not hide the other faults

    def read_config() -> str:
        nonlocal config
        config = load_config(config_file, encoding)
        if not campaign.expanduser().exists():
            load_library(config.game.pack, config.rules, encoding=encoding)
        return str(config_file or config_path())

    checks: dict[str, Callable[[], str]] = {
        "Config": read_config,
        "Campaign": lambda: _campaign(campaign, config),
    }
    if not (fault := speech_fault()):
        from assistant.audio.handsfree import sound_checks

        checks |= {
            "Microphone": lambda: sound_checks.check_microphone(config),
            "Recogniser": lambda: sound_checks.check_recogniser(config, campaign),
            "Voice": lambda: sound_checks.check_voice(config),
            "Speaker": lambda: sound_checks.check_speaker(config),
        }
    for part, check in checks.items():
        try:
            with without_fetching():
                finding = Finding(part, True, check())
        except (AssistantError, OSError) as error:
            finding = Finding(part, False, str(error))
        yield finding
    if fault:
        yield Finding("Speech", False, f"{fault} You can still type")


def _campaign(path: Path, config: Config) -> str:
    if not path.expanduser().exists():
        BackupFolder(path).refuse_a_lost_campaign()
        return f"{path} will be created on first use"
    with Campaign.open(path) as campaign:
        campaign.check()
        library_of(Rulings(campaign, config).rulebook)
        with campaign.turn():  # which fails if it cannot be written
            return f"{path}, characters: {len(campaign.game.characters)}"
