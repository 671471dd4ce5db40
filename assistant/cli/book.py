"""`book`: teach a campaign from a rulebook."""

from pathlib import Path

import click

from assistant.book import shelf, teaching
from assistant.book.report import counted, report
from assistant.book.shelf import Shelf
from assistant.campaign import Campaign
from assistant.cli.options import Setup
from assistant.errors import AssistantError
from assistant.files import expanded, plain, suggestion
from assistant.library import load_library
from assistant.pack.folders import in_play
from assistant.values import key_of


@click.group(invoke_without_command=True, short_help="Teach the campaign from a rulebook in Markdown.")
@click.pass_context
def book(ctx: click.Context) -> None:
    """Teach the campaign the powers and playbooks of a rulebook, or of your home-brew, in Markdown.

    \b
    Examples:
      mc-assistant book add rules/powers rules/playbooks
      mc-assistant book list
      mc-assistant book remove home-brew
    """
    if ctx.invoked_subcommand is None:
        ctx.invoke(list_books)


def _game(setup: Setup) -> str:
    if not setup.campaign_path.exists():
        return setup.config.game.pack
    with Campaign.open(setup.campaign_path) as campaign:
        return in_play(campaign.game.pack, setup.config.game.pack)


@book.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--replace", is_flag=True, help="Read afresh a book whose file you have edited.")
@click.pass_obj
def add(setup: Setup, paths: tuple[Path, ...], replace: bool) -> None:
    """Read Markdown files or folders, and report what was understood and what was left as text."""
    books = Shelf(setup.campaign_path)
    taught = teaching.teach(books, _game(setup), setup.config.rules, map(expanded, paths), replace)
    lines = [line for lesson in taught.lessons for line in report(taught.pack, lesson)]
    if all(lesson.state == "empty" for lesson in taught.lessons):
        raise AssistantError(lines[0] if len(lines) == 1 else "None of those files has a move to add.")
    lines += [f"Your edited file is kept as {path}" for path in taught.kept]
    for line in (*lines, f"The books are pack data that you can edit, in {books.folder}"):
        click.echo(plain(line))


@book.command("list")
@click.pass_obj
def list_books(setup: Setup) -> None:
    """Show the campaign's books."""
    books = Shelf(setup.campaign_path)
    texts, pack = books.texts(), load_library(_game(setup), setup.config.rules, setup.campaign_path).pack
    for name, text in texts.items():
        click.echo(
            plain(f"{name}: {counted(pack, teaching.entries(text))}{', edited' * shelf.is_edited(text)}")
        )
    click.echo(plain(f"They are in {books.folder}") if texts else 'No books yet. Run "book add" and a path.')


@book.command()
@click.argument("names", nargs=-1, required=True)
@click.pass_obj
def remove(setup: Setup, names: tuple[str, ...]) -> None:
    """Take books out, by the names that "book list" gives. Sheets keep the names of their powers."""
    books = Shelf(setup.campaign_path)
    known = {key_of(name): name for name in books.texts()}
    wanted = dict.fromkeys(key_of(Path(name).stem) for name in names)
    if unknown := next((name for name in names if key_of(Path(name).stem) not in known), None):
        cure = suggestion(unknown, known.values()) if known else "This campaign has none."
        raise AssistantError(f'There is no book called "{unknown}". {cure}')
    for name in map(known.__getitem__, wanted):
        kept = books.remove(name)
        click.echo(plain(f"Removed {name}." + (f" Your edited file is kept as {kept}" if kept else "")))
