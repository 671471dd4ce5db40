"""`hear`: recordings, or transcripts, through the same path as the microphone."""

from contextlib import nullcontext
from pathlib import Path

import click

from assistant.cli.options import Setup, dry_run_option, json_option, seed_option
from assistant.cli.printing import show
from assistant.cli.prompt import piped_lines
from assistant.platforms import require_speech


@click.command()
@click.argument("files", nargs=-1)
@click.option("--text", is_flag=True, help="Read transcripts from standard input, one utterance a line.")
@click.option(
    "--grammar", type=Path, metavar="FILE", help="Use this grammar, not the game's. Needs --dry-run."
)
@json_option
@seed_option
@dry_run_option
@click.pass_obj
def hear(
    setup: Setup,
    files: tuple[str, ...],
    text: bool,
    grammar: Path | None,
    as_json: bool,
    seed: int | None,
    dry_run: bool,
) -> None:
    """Hear recordings in order, as if they were said at the table. Nothing is played.

    They may be WAV, FLAC, Ogg, MP3, or a phone's m4a or WebM.

    \b
    Examples:
      mc-assistant hear roll.wav answer.wav
      mc-assistant hear --json --dry-run night.flac
      echo "Assistant, recap" | mc-assistant hear --text
    """
    if text == bool(files):
        raise click.UsageError("Name some recordings, or give --text and transcripts on standard input.")
    if grammar and not dry_run:
        raise click.UsageError("--grammar only understands, so it needs --dry-run.")
    if files:
        require_speech()
    from assistant.audio.overhearing.recorded import Bare, hear_lines, hear_recordings
    from assistant.table import Table

    with (
        nullcontext(Bare(grammar, setup.config))
        if grammar
        else Table.open(setup.campaign_path, setup.config, seed=seed, dry_run=dry_run)
    ) as table:
        heard = (
            hear_lines(table, filter(str.strip, piped_lines(table.config.encoding)))
            if text
            else hear_recordings(table, files)
        )
        for file, reply in heard:
            show(reply, as_json, file)
