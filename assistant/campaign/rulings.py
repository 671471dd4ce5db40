"""What a config does to a campaign: each key that it names is changed for good, and it says so once."""

import json
import logging
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from assistant.campaign import rulebooks
from assistant.campaign.journal import Campaign
from assistant.config import Config
from assistant.errors import AssistantError
from assistant.library import library_of, with_pack, with_rules
from assistant.pack import folders
from assistant.pack.rulebook import BOOKS, HOUSE, PACK, Rulebook
from assistant.pack.switches import Rules


class Rulings:
    """A campaign's rulebook under one config."""

    def __init__(self, campaign: Campaign, config: Config) -> None:
        self._campaign, self._config = campaign, config
        self._remembered: folders.Stamp | None = None  # the config's files, when the campaign took them
        self._tried: folders.Stamp | None = None

    @property
    def rulebook(self) -> Rulebook:
        """The campaign's, with whatever the config has yet to save in it."""
        with self._campaign.still():
            stored, played = self._campaign.rulebook, self._campaign.game.pack
            if stored.pack and played in ("", stored.pack) and self._remembered == self._stamp():
                return stored
            return configured(
                stored, played or (stored.pack if self._campaign.revision else ""), self._config
            )

    def remember(self) -> None:
        """Save what the config changes, if it can be played. On a read-only disk it holds for this run."""
        if (stamp := self._stamp()) == self._tried:
            return
        with self._campaign.still():
            old, new, begun = self._campaign.rulebook, self.rulebook, self._campaign.revision > 0
        usual = Rules().switched(library_of(new).pack.switches, "").model_dump(mode="json")
        new = new.but(rulings={key: value for key, value in new.rulings.items() if key in usual})
        self._tried = stamp
        with suppress(AssistantError):
            if changes := rulebooks.changes(old, new):
                self._campaign.amend(changes)
            self._remembered = stamp
        if (begun or old.pack) and (news := list(_news(old.but(rulings=usual | old.rulings), new))):
            logging.getLogger(__name__).warning(f"This campaign now plays with {', '.join(news)}.")

    def _stamp(self) -> folders.Stamp:
        pack, house = self._config.game.pack, self._config.rules.house
        own = [] if pack in folders.shipped_packs() else folders.pack_files(Path(pack))
        return folders.stamp(*own, *filter(None, [house]))


def remembered(campaign: Campaign, config: Config) -> Rulebook:
    """The campaign's rulebook, once the config has changed it."""
    rulings = Rulings(campaign, config)
    rulings.remember()
    return rulings.rulebook


def configured(rulebook: Rulebook, played: str, config: Config) -> Rulebook:
    """A rulebook as a config changes it. Once a pack has been `played`, no config gives it another."""
    named = config.game.pack if "pack" in config.game.model_fields_set else ""
    pack = played or named or rulebook.pack or config.game.pack
    if rulebook.pack not in ("", pack):
        rulebook = Rulebook(files={BOOKS + name: text for name, text in rulebook.under(BOOKS).items()})
    if pack not in folders.shipped_packs():
        if not rulebook.under(PACK):
            rulebook = with_pack(rulebook, folders.in_play(pack, config.game.pack), config.encoding)
        elif _is_its_folder(named, pack):
            rulebook = with_pack(rulebook, named, config.encoding)
    return with_rules(rulebook.but(pack=pack), config.rules, config.encoding)


def _is_its_folder(named: str, pack: str) -> bool:
    """Whether a config names the folder that a pack came from, or the one that it has moved to."""
    there, moved = (Path(named, "pack.toml").is_file(), not Path(pack, "pack.toml").is_file())
    return there and (named == pack or (moved and Path(named).name == PureWindowsPath(pack).name))


def _news(old: Rulebook, new: Rulebook) -> Iterator[str]:
    for key, value in new.rulings.items():
        if value != old.rulings[key]:
            yield f"{key} = {json.dumps([] if value is None else value)}"
    if old.under(HOUSE) != new.under(HOUSE):
        yield f"the house rules in {new.origins[HOUSE]}" if new.under(HOUSE) else "no house rules"
    if new.under(PACK) not in ({}, old.under(PACK)):
        yield f"its own copy of the pack in {new.origins[PACK]}"
