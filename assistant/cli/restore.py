"""`restore`: go back to a backup."""

import time
from pathlib import Path

import click

from assistant.campaign import restoring
from assistant.campaign.backup_folder import BackupFolder
from assistant.cli.options import Setup
from assistant.files import plain

_NAMES_SHOWN = 6


@click.command(short_help="Go back to a backup.")
@click.argument("backup", required=False, type=click.Path(path_type=Path, readable=False))
@click.option("--list", "only_list", is_flag=True, help="Show the backups, newest first, and change nothing.")
@click.pass_obj
def restore(setup: Setup, backup: Path | None, only_list: bool) -> None:
    """Put a backup in the campaign's place: the newest sound one, or the one named.

    The file that it replaces is kept beside the backups. A game that is running plays on from the backup,
    with the same links and seats.

    \b
    Examples:
      mc-assistant restore
      mc-assistant restore --list
      mc-assistant restore 2026-03-14-night-12.db
    """
    folder = BackupFolder(setup.campaign_path)
    if only_list:
        lines = [f"{path}, {_about(path, restoring.contents(path))}" for path in folder.newest_first()]
        click.echo("\n".join(lines) or f"There are no backups yet in {folder.path}.")
        return
    if backup is not None and not backup.exists():
        backup = folder.path / backup
    newest = folder.newest_first()
    used, held, aside = restoring.restore(folder, backup)
    for passed in newest[: newest.index(used)] if backup is None and used in newest else ():
        click.echo(f"Passed over {passed.name}, which is not usable.", err=True)
    click.echo(f"Restored {used.name}, {_about(used, held)}.")
    if aside is not None:
        click.echo(f"The file that it replaced is now {aside}.")


def _about(path: Path, held: restoring.Contents | None) -> str:
    saved = time.strftime("saved %d %B %Y at %H:%M", time.localtime(path.stat().st_mtime))
    if held is None:
        return f"{saved}: damaged, or from a newer MC Assistant"
    names = ", ".join(held.names[:_NAMES_SHOWN]) + (" and others" if held.names[_NAMES_SHOWN:] else "")
    commands = f"{held.commands:,} command{'s' * (held.commands != 1)}"
    return plain(f"{saved}: night {held.night}, {commands}, {names or 'no characters'}")
