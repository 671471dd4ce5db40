"""`book`: teach a campaign from a rulebook."""

from pathlib import Path

import click

from assistant.book import shelf, teaching
from assistant.book.report import counted, report
from assistant.campaign import Campaign, books
from assistant.campaign.rulings import Rulings
from assistant.cli.options import Setup, encoding_option
from assistant.errors import AssistantError
from assistant.files import expanded, plain
from assistant.library import library_of


@click.group(invoke_without_command=True, short_help="Teach the campaign from a rulebook.")
@click.pass_context
def book(ctx: click.Context) -> None:
    """Teach the campaign the powers and playbooks of a rulebook, or of your home-brew.

    \b
    Examples:
      mc-assistant book add rules/powers rules/playbooks
      mc-assistant book list
      mc-assistant book export celerity > celerity.toml
      mc-assistant book add celerity.toml
      mc-assistant book remove home-brew
    """
    if ctx.invoked_subcommand is None:
        ctx.invoke(list_books)


@book.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--replace", is_flag=True, help="Read afresh a book that you have edited.")
@encoding_option
@click.pass_obj
def add(setup: Setup, paths: tuple[Path, ...], replace: bool, encoding: str | None) -> None:
    """Read Markdown, PDFs or a Foundry module, and report what was understood and what was left as text.

    A .toml file, from "book export", is put back as it is. "Undo" takes back all that one command added.
    """
    with Campaign.open(setup.campaign_path) as campaign:
        taught = books.add(campaign, map(expanded, paths), setup.config, replace, encoding)
    lines = [line for lesson in taught.lessons for line in report(taught.pack, lesson)]
    if all(lesson.state == "empty" for lesson in taught.lessons) and not taught.put_back:
        raise AssistantError(
            lines[0] if len(lines) == 1 else "None of those files has a move or any text to add."
        )
    lines += [f"The book {name} is now as you wrote it." for name in taught.put_back]
    lines += [f"Your edited book is kept as {name}." for name in taught.kept]
    for line in (*lines, 'The books are inside the campaign. To edit one, run "book export" and its name.'):
        click.echo(plain(line))


@book.command("list")
@click.pass_obj
def list_books(setup: Setup) -> None:
    """Show the campaign's books."""
    with Campaign.open(setup.campaign_path) as campaign:
        rulebook = Rulings(campaign, setup.config).rulebook
    pack = library_of(rulebook).pack
    lines = [
        f"{name}: {counted(pack, teaching.entries(text))}{', edited' * bool(text and shelf.is_edited(text))}"
        for name, text in (dict.fromkeys(shelf.texts(rulebook), "") | shelf.books(rulebook)).items()
    ]
    lines += [f"{name}: your edits, set aside" for name in shelf.set_aside(rulebook)]
    for line in lines or ['No books yet. Run "book add" and a path.']:
        click.echo(plain(line))


@book.command()
@click.argument("name")
@click.pass_obj
def export(setup: Setup, name: str) -> None:
    """Print a book's pack data. Save it as a .toml file, edit it, and put it back with "book add".

    \b
    Example:
      mc-assistant book export celerity > celerity.toml
    """
    with Campaign.open(setup.campaign_path) as campaign:
        rulebook = campaign.rulebook
    text = (shelf.books(rulebook) | shelf.set_aside(rulebook)).get(name := shelf.called(rulebook, name))
    if text is None:
        raise AssistantError(f"{name} is only rules text. To change it, edit its chapter and add that again.")
    click.echo("\n".join(map(plain, text.split("\n"))), nl=False)


@book.command()
@click.argument("names", nargs=-1, required=True)
@click.pass_obj
def remove(setup: Setup, names: tuple[str, ...]) -> None:
    """Take books out, by the names that "book list" gives. Sheets keep the names of their powers."""
    with Campaign.open(setup.campaign_path) as campaign:
        removed = books.remove(campaign, names, setup.config)
    for name, kept in removed.items():
        click.echo(plain(f"Removed {name}." + (f" Your edited book is kept as {kept}." if kept else "")))
