"""`import` and `export`."""

from pathlib import Path

import click

from assistant.campaign import Campaign, transfer
from assistant.cli.options import Setup, encoding_option


@click.command("import", short_help="Bring in characters, or an exported campaign.")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@encoding_option
@click.pass_obj
def import_(setup: Setup, file: Path, encoding: str | None) -> None:
    """Bring in characters from .xlsx, .ods, CSV, TOML or JSON, or a whole campaign from its export.

    A character who is already there keeps whatever the file leaves out. An import applies whole or not at
    all, and "undo" takes it back.

    \b
    Examples:
      mc-assistant import coterie.xlsx
      mc-assistant import --encoding cp1250 coterie.csv
      mc-assistant --campaign new.db import chicago.json
    """
    with Campaign.open(setup.campaign_path) as campaign:
        imported = transfer.import_file(campaign, file, encoding or setup.encoding, setup.config)
    click.echo(f"{imported.summary}.")
    for warning in imported.warnings:
        click.echo(warning, err=True)


@click.command(short_help="Print the whole campaign as JSON.")
@click.pass_obj
def export(setup: Setup) -> None:
    """Print the whole campaign as JSON: sheets, clocks, the log with its secrets, rulings and books.

    \b
    Example:
      mc-assistant export > chicago.json
    """
    with Campaign.open(setup.campaign_path) as campaign:
        click.echo(transfer.export(campaign, setup.config))
