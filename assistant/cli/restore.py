"""`restore`: go back to a backup."""

import time
from pathlib import Path

import click

from assistant.campaign.backups import Backups
from assistant.cli.options import Setup


@click.command(short_help="Go back to a backup.")
@click.argument("backup", required=False, type=click.Path(path_type=Path, readable=False))
@click.option("--list", "only_list", is_flag=True, help="Show the backups, newest first, and change nothing.")
@click.pass_obj
def restore(setup: Setup, backup: Path | None, only_list: bool) -> None:
    """Put a backup in the campaign's place: the newest sound one, or the one named.

    The file that it replaces is kept beside the backups.

    \b
    Examples:
      mc-assistant restore
      mc-assistant restore --list
      mc-assistant restore 2026-03-14-night-12.db
    """
    backups = Backups(setup.campaign_path)
    if only_list:
        lines = [f"{path}, saved {_when(path)}" for path in backups.newest_first()]
        click.echo("\n".join(lines) or f"There are no backups yet in {backups.folder}.")
        return
    if backup is not None and not backup.exists():
        backup = backups.folder / backup
    used, aside = backups.restore(backup)
    click.echo(f"Restored {used.name}, saved {_when(used)}.")
    if aside is not None:
        click.echo(f"The file that it replaced is now {aside}.")


def _when(path: Path) -> str:
    return time.strftime("%d %B %Y at %H:%M", time.localtime(path.stat().st_mtime))
