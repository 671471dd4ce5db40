"""`completion`: the script that teaches a shell our commands and flags."""

import click
from click.shell_completion import get_completion_class


@click.command(short_help="Print a shell's completion script.")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script that completes commands and flags in a shell.

    \b
    Examples, for the shell's start-up file:
      eval "$(mc-assistant completion bash)"
      mc-assistant completion fish | source
    """
    completer = get_completion_class(shell)
    assert completer is not None
    click.echo(completer(ctx.find_root().command, {}, "mc-assistant", "_MC_ASSISTANT_COMPLETE").source())
