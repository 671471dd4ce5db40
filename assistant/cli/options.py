"""What the commands share: the campaign and config that were named, and common flags."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import click

from assistant.config import Config, data_dir, load_config
from assistant.files import expanded


@dataclass
class Setup:
    """The `obj` of every command. The config is read on first use, so `doctor` can report a broken one."""

    campaign_file: Path | None = None
    config_file: Path | None = None
    encoding: str | None = None

    @cached_property
    def config(self) -> Config:
        return load_config(self.config_file, self.encoding)

    @property
    def campaign_path(self) -> Path:
        return expanded(self.campaign_file or data_dir() / "campaign.db")


def _known_encoding(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    try:
        b"name".decode(name or "utf-8", "replace")
    except (LookupError, ValueError):
        raise click.BadParameter("use a name such as utf-8, cp1252, mac-roman, cp1250 or cp1251.") from None
    return name


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_known_encoding,
    help="How your text files were saved, such as mac-roman or cp1250. Default: Unicode or Windows-1252.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each reply.")
seed_option = click.option("--seed", type=int, metavar="N", help="Roll the same dice on every run.")
dry_run_option = click.option("--dry-run", is_flag=True, help="Understand, but change nothing.")
port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The table page's port. Default: 8765, or the next free one.",
)
share_option = click.option(
    "--share", is_flag=True, help="Open the table page to phones on the local network."
)
