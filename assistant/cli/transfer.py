"""`import` and `export`."""

from pathlib import Path

import click

from assistant.campaign import Campaign, transfer
from assistant.cli.options import Setup


@click.command("import", short_help="Bring in characters, or an exported campaign.")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.pass_obj
def import_(setup: Setup, file: Path) -> None:
    """Bring in characters from CSV, TOML or JSON, or a whole campaign from its export.

    A character who is already there keeps whatever the file leaves out. An import applies whole or not at
    all, and "undo" takes it back.

    \b
    Examples:
      mc-assistant import coterie.csv
      mc-assistant --campaign new.db import chicago.json
    """
    from assistant.play.library import load_library

    moves = load_library(setup.config.rules).book.moves
    with Campaign.open(setup.campaign_path) as campaign:
        imported = transfer.import_file(campaign, file)
        doubts = transfer.doubts(campaign.game, imported.names, moves)
    click.echo(f"{imported.summary}.")
    for warning in (*imported.warnings, *doubts):
        click.echo(warning, err=True)


@click.command(short_help="Print the whole campaign as JSON.")
@click.pass_obj
def export(setup: Setup) -> None:
    """Print the whole campaign as JSON: sheets, open lists, clocks and the log, secret rolls included.

    \b
    Example:
      mc-assistant export > chicago.json
    """
    with Campaign.open(setup.campaign_path) as campaign:
        click.echo(transfer.export(campaign))
