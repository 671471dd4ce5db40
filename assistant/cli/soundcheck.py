"""`soundcheck`: try the microphone with the user's own voice and names."""

import time
from contextlib import ExitStack, closing

import click

from assistant.cli.listen import warn
from assistant.cli.options import Setup
from assistant.config import user_config_path
from assistant.errors import AssistantError
from assistant.files import expanded, plain
from assistant.platforms import require_speech

_ECHO_DIES = 0.4  # seconds


@click.command()
@click.pass_obj
def soundcheck(setup: Setup) -> None:
    """Say a few commands, and learn how well you are heard.

    It reports your level, the room's noise and any name that was misheard, with a sound-alike to add.
    With both Whisper and Vosk installed, it compares them and saves the better in your config. Nothing is
    rolled.

    \b
    Example:
      mc-assistant soundcheck
    """
    require_speech()
    from assistant.audio.handsfree.soundcheck import run
    from assistant.audio.listening.microphone import Microphone
    from assistant.audio.speaking.voice import Voice
    from assistant.table import Table

    listen = setup.config.listen.model_copy(update={"mode": "open"})
    config = setup.config.model_copy(update={"listen": listen})
    with ExitStack() as stack:
        table = stack.enter_context(Table.open(setup.campaign_path, config, dry_run=True))
        microphone = stack.enter_context(closing(Microphone(listen.device, lambda _: None)))
        if not microphone.wait_until_tried():
            raise AssistantError(f"No microphone: {microphone.fault}.")
        voice = (
            None if config.voice.engine == "off" else stack.enter_context(closing(Voice(config.voice, warn)))
        )

        def tell(text: str) -> None:
            click.echo(plain(text))
            if voice:
                voice.pronunciations = table.pronunciations()
                voice.say(text)
                voice.wait_until_quiet()
                time.sleep(_ECHO_DIES)

        run(table, microphone, expanded(setup.config_file or user_config_path()), tell)
