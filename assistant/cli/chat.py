"""`chat`: typed play."""

import re
import sys

import click

from assistant.cli.options import Setup, dry_run_option, json_option, seed_option
from assistant.cli.printing import show
from assistant.cli.prompt import typed_lines
from assistant.files import plain
from assistant.reply import Reply
from assistant.table import Table

# "#2" is an option's number.
_COMMENT = re.compile(r"\s*#(?!\d)")


@click.command()
@json_option
@seed_option
@dry_run_option
@click.pass_obj
def chat(setup: Setup, as_json: bool, seed: int | None, dry_run: bool) -> None:
    """Play by typing, or from a script on standard input.

    Tab completes names and moves, and the up arrow brings back earlier lines. "help" fits the moment, and
    "quit" or Ctrl-D leaves.

    \b
    Examples:
      mc-assistant chat
      echo "roll 2d6" | mc-assistant chat --json
      mc-assistant chat --seed 7 < night.txt
    """
    with Table.open(setup.campaign_path, setup.config, seed=seed, dry_run=dry_run) as table:
        if not as_json and (greeting := table.greeting()):
            click.echo(greeting.text, err=not sys.stdout.isatty())
        for line in typed_lines(table):
            reply = (
                Reply.ignored(plain(line).strip(), "a comment") if _COMMENT.match(line) else table.say(line)
            )
            show(reply, as_json)
            if reply.steer == "quit" and not dry_run:
                break
