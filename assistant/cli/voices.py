"""`voices`: learn people's voices from recordings, list them and delete them."""

import click

from assistant.cli.options import Setup
from assistant.errors import AssistantError
from assistant.files import plain, suggestion
from assistant.platforms import require_speech
from assistant.speakers import store
from assistant.speakers.voices import CANNOT
from assistant.table import Table


@click.group(invoke_without_command=True)
@click.pass_context
def voices(ctx: click.Context) -> None:
    """Teach it who is speaking at this campaign's table.

    In play, "Assistant, learn our voices" does the same with no recordings.

    \b
    Examples:
      mc-assistant voices add MC me.m4a
      mc-assistant voices add Ann sam.wav
      mc-assistant voices list
      mc-assistant voices remove Ann
    """
    if ctx.invoked_subcommand is None:
        ctx.invoke(list_voices)


@voices.command()
@click.argument("who")
@click.argument("files", nargs=-1, required=True)
@click.pass_obj
def add(setup: Setup, who: str, files: tuple[str, ...]) -> None:
    """Learn the voice of WHO, the MC or a character, from ten seconds or more of them talking alone."""
    require_speech()
    from assistant.audio.listening.engines import open_recogniser
    from assistant.audio.listening.lessons import speech_in

    with Table.open(setup.campaign_path, setup.config) as table:
        name, speech = _named(table, who), speech_in(files)
        recogniser = open_recogniser(table.config.listen, alone=True)
        if recogniser.voice_model is None:
            raise AssistantError(CANNOT)
        click.echo(plain(table.voices.learn(name, recogniser.voiceprint(speech))))


@voices.command("list")
@click.pass_obj
def list_voices(setup: Setup) -> None:
    """Show whose voices are known."""
    with Table.open(setup.campaign_path, setup.config) as table:
        saved, present = table.voices.saved(), table.voices.everyone()
    known = {name: voice for name, voice in saved.items() if voice.vector}
    for name, voice in known.items():
        gone = "" if name in present else ", and no longer a character"
        click.echo(plain(f"{name}: learnt from {voice.seconds:.0f} seconds of speech{gone}"))
    if known:
        click.echo(f"Voiceprints, and no sound, are kept in {store.folder()}", err=True)
    else:
        click.echo('No voices are known. Use "voices add", or say "Assistant, learn our voices" in play.')


@voices.command()
@click.argument("who")
@click.pass_obj
def remove(setup: Setup, who: str) -> None:
    """Delete the voiceprint of WHO."""
    with Table.open(setup.campaign_path, setup.config) as table:
        click.echo(plain(table.voices.forget(_named(table, who, *table.voices.saved()))))


def _named(table: Table, who: str, *others: str) -> str:
    names = {name.casefold(): name for name in (*others, *table.voices.everyone())}
    terms = (term for term in table.phrasebook().names if term.value in names.values())
    names = {phrase.casefold(): term.value for term in terms for phrase in term.phrases} | names
    if name := names.get(" ".join(who.casefold().split())):
        return name
    hint = suggestion(who, table.voices.everyone())
    raise AssistantError(f'"{plain(who)[:60]}" is neither the MC nor a character. {hint}')
