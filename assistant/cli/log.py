"""`log`: what happened, as Markdown."""

import click

from assistant.campaign import Campaign
from assistant.cli.options import Setup
from assistant.conversation.history import markdown


@click.command()
@click.option("--night", type=click.IntRange(1, 10**9), metavar="N", help="An earlier night, by its number.")
@click.option("--all", "every_night", is_flag=True, help="Every night of the campaign.")
@click.option("--secrets", is_flag=True, help="Include secrets, hidden foes and private notes.")
@click.pass_obj
def log(setup: Setup, night: int | None, every_night: bool, secrets: bool) -> None:
    """Print the night's log as Markdown.

    What was undone or corrected is left out. So is every secret, unless you ask, so the log is fit to share.

    \b
    Examples:
      mc-assistant log > tonight.md
      mc-assistant log --night 3 --secrets
    """
    with Campaign.open(setup.campaign_path) as campaign:
        game = campaign.game
        wanted = night or game.night
        entries = campaign.entries(night=None if every_night else wanted)
        # A table that has just said "new night" wants the night that it played.
        if not night and [entry.data.get("intent") for entry in entries] == ["new_night"]:
            entries = campaign.entries(night=wanted - 1) + entries
    click.echo(markdown(game, entries, secrets) or f"# Night {wanted}\n\nNothing has happened.\n", nl=False)
