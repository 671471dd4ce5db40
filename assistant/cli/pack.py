"""`pack`: make a game pack, or check one."""

import json
from pathlib import Path

import click

from assistant.cli.options import Setup, encoding_option
from assistant.cli.trial import tried
from assistant.config import Config
from assistant.english import plural
from assistant.files import expanded, plain
from assistant.library import Mistakes, load_library
from assistant.newpack import write_pack


@click.group()
def pack() -> None:
    """Make a pack from a game's own files, or check one.

    \b
    Examples:
      mc-assistant pack new my-game moves.pdf
      mc-assistant pack check my-game
    """


@pack.command()
@click.argument("folder", type=click.Path(path_type=Path, readable=False))
@click.argument("sources", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@encoding_option
@click.pass_obj
def new(setup: Setup, folder: Path, sources: tuple[Path, ...], encoding: str | None) -> None:
    """Write a pack in a new FOLDER, from a Foundry module's sources, Markdown or PDFs.

    \b
    Examples:
      mc-assistant pack new masks downloads/masks-module
      mc-assistant pack new my-game basic-moves.pdf playbooks.pdf
    """
    folder = expanded(folder)
    for line in write_pack(folder, list(map(expanded, sources)), encoding or setup.encoding):
        click.echo(line)
    named = json.dumps(str(folder.resolve()), ensure_ascii=False)
    click.echo(
        plain(f"To play it, start a new campaign with a config that has, under [game]: pack = {named}")
    )


@pack.command()
@click.argument("folder")
@click.option(
    "--house", type=click.Path(path_type=Path), metavar="FILE", help="House rules to check with it."
)
@encoding_option
@click.pass_obj
def check(setup: Setup, folder: str, house: Path | None, encoding: str | None) -> None:
    """Print each mistake in a pack, with its file, key and cure.

    \b
    Examples:
      mc-assistant pack check my-game
      mc-assistant pack check dungeon-world --house house-rules.toml
    """
    given = Config().read_as(encoding or setup.encoding)
    game, rules = given.game.model_copy(update={"pack": str(expanded(folder))}), given.rules
    config = given.model_copy(update={"game": game, "rules": rules.model_copy(update={"house": house})})
    try:
        library = load_library(game.pack, config.rules, thorough=True, encoding=config.encoding)
        lines = list(tried(library, config))
    except Mistakes as mistakes:
        lines = list(mistakes.lines)
    for line in lines:
        click.echo(plain(line))
    if lines:
        raise click.exceptions.Exit(1)
    click.echo(f"{library.pack.name}: {plural(len(library.pack.moves), 'move')}, and no mistakes.", err=True)
