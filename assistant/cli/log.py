"""`log`: what happened, as Markdown; or the night's write-up."""

import click

from assistant.campaign import Campaign, notes
from assistant.campaign.rulings import Rulings
from assistant.cli.options import Setup
from assistant.conversation import history
from assistant.conversation.writeup import markdown, page, story
from assistant.library import library_of


@click.command()
@click.option("--night", type=click.IntRange(1, 10**9), metavar="N", help="An earlier night, by its number.")
@click.option("--all", "every_night", is_flag=True, help="Every night of the campaign.")
@click.option("--secrets", is_flag=True, help="Include secrets, hidden foes and private notes.")
@click.option("--story", "as_story", is_flag=True, help="The write-up for the players, with no dice.")
@click.option("--html", is_flag=True, help="The write-up as one web page, with its chart and map.")
@click.pass_obj
def log(
    setup: Setup, night: int | None, every_night: bool, secrets: bool, as_story: bool, html: bool
) -> None:
    """Print the night's log as Markdown, or its write-up.

    What was undone or corrected is left out. So is every secret, unless you ask, so the log is fit to share.

    \b
    Examples:
      mc-assistant log > tonight.md
      mc-assistant log --night 3 --secrets
      mc-assistant log --story --html > tonight.html
    """
    if secrets and (as_story or html):
        raise click.UsageError("The write-up is for the players, and holds no secret. Use --secrets alone.")
    if every_night and html:
        raise click.UsageError("A page holds one night. Use --night, or leave out --html.")
    with Campaign.open(setup.campaign_path) as campaign:
        wanted = night or history.latest_night(campaign)
        if as_story or html:
            pack = library_of(Rulings(campaign, setup.config).rulebook).pack
            nights = range(1, history.latest_night(campaign) + 1) if every_night else [wanted]
            stories = [story.of_night(campaign, pack, each) for each in nights]
            # A page is in UTF-8, whatever the console's encoding.
            told = page.page(stories[0]).encode() if html else "\n".join(map(markdown.markdown, stories))
        else:
            entries = history.of_night(campaign, wanted)
            if every_night:
                entries = history.filed(notes.as_now(campaign.entries(), campaign.notes))
            elif secrets and not night and wanted < campaign.game.night:
                entries += history.of_night(campaign, wanted + 1)
            told = history.markdown(campaign.game, entries, secrets)
    click.echo(told or f"# Night {wanted}\n\nNothing has happened.\n", nl=False)
