"""`serve`: the table page, without the laptop's microphone and voice."""

import signal
import time
from contextlib import suppress

import click

from assistant.cli.options import Setup, port_option, seed_option, share_option


@click.command(short_help="Run the table page, for the MC's screen and the players' phones.")
@port_option
@share_option
@seed_option
@click.pass_obj
def serve(setup: Setup, port: int | None, share: bool, seed: int | None) -> None:
    """Run the table page, and print the MC's link and then the players'.

    Players can tap, type, or speak into their phones. The links are plain HTTP, and HTTPS for speaking, so
    share them only on a network that you trust. To add this computer's microphone, use "listen --serve".

    \b
    Examples:
      mc-assistant serve
      mc-assistant serve --share --port 8000
    """
    from assistant import web
    from assistant.table import Table

    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    with Table.open(setup.campaign_path, setup.config, seed=seed) as table, suppress(KeyboardInterrupt):
        page = web.start(table, port, share)
        try:
            click.echo("\n".join(page.lines))
            click.echo("Press Ctrl-C to stop.", err=True)
            while True:
                time.sleep(0.5)  # Short, since a signal that lands on another thread does not end it.
        finally:
            page.stop()
