"""The `mc-assistant` command: finds the subcommand, and turns a fault into one line."""

import gc
import io
import logging
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from assistant.cli.options import Setup, encoding_option
from assistant.config import debugging, user_config_path
from assistant.errors import AssistantError, unforeseen
from assistant.files import plain, suggestion

# Each command's "module:function", in the order of --help. Only the one that runs is imported.
COMMANDS = {
    "listen": "listen:listen",
    "chat": "chat:chat",
    "serve": "serve:serve",
    "demo": "demo:demo",
    "hear": "hear:hear",
    "log": "log:log",
    "import": "transfer:import_",
    "export": "transfer:export",
    "book": "book:book",
    "restore": "restore:restore",
    "pack": "pack:pack",
    "doctor": "doctor:doctor",
    "soundcheck": "soundcheck:soundcheck",
    "voices": "voices:voices",
    "models": "models:models",
    "completion": "completion:completion",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, function = COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(import_module(f"assistant.cli.{module}"), function)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            ctx.fail(f'There is no command "{plain(args[0])}". {suggestion(args[0], COMMANDS)}')
        return super().resolve_command(ctx, args)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write(f"\nYour campaign: {Setup().campaign_path}\nYour settings: {user_config_path()}\n")

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except AssistantError as error:
            message = str(error)
        except (click.ClickException, click.Abort, click.exceptions.Exit, EOFError, BrokenPipeError):
            raise  # click ends these itself, and quietly when a reader such as `head` has had enough.
        except OSError as error:
            place = f" ({error.filename})" if error.filename else ""
            message = f"{error.strerror or error}{place}. Mend that and try again."
        except Exception as error:
            if debugging():
                raise
            message = unforeseen(error)
        click.echo(plain(message), err=True)
        raise click.exceptions.Exit(1)


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        click.echo("\n".join(map(plain, self.format(record).split("\n"))), err=True)


_FILE = click.Path(path_type=Path, readable=False)


@click.group(
    cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.option("--campaign", type=_FILE, metavar="FILE", help="The campaign to play; created on first use.")
@click.option("--config", type=_FILE, metavar="FILE", help="A TOML file with the settings to change.")
@encoding_option
@click.version_option(package_name="mc-assistant", message="mc-assistant %(version)s")
@click.pass_context
def cli(ctx: click.Context, campaign: Path | None, config: Path | None, encoding: str | None) -> None:
    """Rolls the dice, keeps the sheets and reads out the lists, for the MC of a vampire game.

    With no command it listens, and offers you a page: say "Assistant, help".

    \b
    Examples:
      mc-assistant
      mc-assistant demo
      mc-assistant --campaign chicago.db import coterie.csv
      mc-assistant --campaign chicago.db listen --serve --share
    """
    logging.getLogger("assistant").handlers = [_Warnings()]
    ctx.obj = Setup(campaign, config, encoding)
    if config is not None and ctx.invoked_subcommand != "doctor":
        _ = ctx.obj.config  # A file that was named is never passed over in silence.
    if ctx.invoked_subcommand is None:
        listen = cli.get_command(ctx, "listen")
        assert listen is not None
        with listen.make_context("listen", ["--offer-page"], parent=ctx) as inner:
            listen.invoke(inner)


def main() -> None:
    # NumPy's sums here are small, and its spare threads would spin on the cores that Whisper needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Starting up makes many objects and no garbage, and the usual threshold has them swept hundreds of times.
    gc.set_threshold(50_000)
    for stream in (sys.stdout, sys.stderr):
        # A Windows pipe would otherwise use a code page that cannot hold every name.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    cli(prog_name="mc-assistant")
