"""`doctor`: what is wrong, and what to do."""

from contextlib import closing

import click

from assistant.cli.options import Setup
from assistant.config import VoiceConfig
from assistant.errors import AssistantError
from assistant.files import plain
from assistant.platforms import speech_fault


@click.command()
@click.pass_obj
def doctor(setup: Setup) -> None:
    """Check devices, models, config and campaign.

    It changes and fetches nothing. The verdict is also said aloud. Exit status 1 means a problem.

    \b
    Example:
      mc-assistant doctor
    """
    from assistant.audio.handsfree.doctor import examine

    problems = []
    for finding in examine(setup.config_file, setup.campaign_path, setup.encoding):
        line = f"{finding.part}: {'OK' if finding.well else 'problem'}: {finding.detail.rstrip('.')}."
        click.echo(plain(line))
        if not finding.well:
            problems.append(line)
    verdict = f"Problems: {len(problems)}." if problems else "All is well."
    click.echo(verdict)
    if not speech_fault():
        _say(setup, " ".join([verdict, *problems]))
    raise click.exceptions.Exit(1 if problems else 0)


def _say(setup: Setup, text: str) -> None:
    """In the system's voice, since the chosen one may be the problem."""
    from assistant.audio.speaking.voice import Voice

    try:
        config = setup.config.voice
    except AssistantError:
        config = VoiceConfig()
    if config.engine != "off":
        plainest = VoiceConfig(rate=config.rate, volume=config.volume, device=config.device)
        with closing(Voice(plainest, lambda _: None)) as voice:
            voice.say(text)
            voice.wait_until_quiet()
