"""`models`: list, get and remove speech models."""

import click

from assistant import models as store
from assistant.config import models_dir


@click.group(invoke_without_command=True)
@click.pass_context
def models(ctx: click.Context) -> None:
    """List, get and remove speech models.

    \b
    Examples:
      mc-assistant models list
      mc-assistant models get piper-ljspeech
      mc-assistant models remove whisper-small.en
    """
    if ctx.invoked_subcommand is None:
        ctx.invoke(list_models)


def _names(ctx: click.Context, param: click.Parameter, start: str) -> list[str]:
    return [name for name in store.catalogue() if name.startswith(start)]


@models.command("list")
def list_models() -> None:
    """Show every model, and which are installed."""
    known = store.catalogue()
    for name, model in known.items():
        left = model.megabytes - store.megabytes_fetched(name)
        state = "installed" if store.is_installed(name) else f"{left} MB to fetch"
        click.echo(f"{name:<18}{state:<17}{model.about} ({model.licence})")
    for folder in sorted(models_dir().glob("[!.]*")):
        if folder.name not in known and (kind := store.kind_of(folder)):
            click.echo(f"{folder.name:<17} {'installed':<17}your own {kind.title()} model")
    click.echo(f"Models are kept in {models_dir()}")


@models.command()
@click.argument("names", nargs=-1, required=True, shell_complete=_names)
def get(names: tuple[str, ...]) -> None:
    """Fetch models now, so that play needs no internet. A download that was cut goes on where it stopped."""
    for name in names:
        folder = store.ensure(name)
        click.echo(f"{name} is ready in {folder}")
        if store.kind_of(folder) == "vosk":
            click.echo('Run "mc-assistant soundcheck" to learn which engine hears you better.')
        if store.kind_of(folder) == "piper":
            click.echo(f'To use it, set engine = "piper" and voice = "{name}" under [voice] in your config.')


@models.command()
@click.argument("names", nargs=-1, required=True, shell_complete=_names)
def remove(names: tuple[str, ...]) -> None:
    """Delete models from this machine."""
    for name in names:
        click.echo(f"Removed {name}." if store.remove(name) else f"{name} is not installed.")
