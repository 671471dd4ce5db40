"""`demo`: a short scene through the real recogniser and voice."""

import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

import click

from assistant.cli.listen import warn
from assistant.cli.options import Setup

SCENE = (
    "Marta feeds, choleric.",
    "Pick three.",
    "Pick two.",
    "Remember when Marta fed last night?",
    "Johnny Fangs stays chill, rolled six and four.",
    "Marta takes plus one forward.",
    "Assistant, undo.",
    "Assistant, who is hungriest?",
)
_SEED = 1  # its first roll is a partial hit, which has both a player's list and the MC's
_MC_RATE = 150
_MC_CUTS_IN = 12  # seconds into a list


@click.command()
@click.pass_obj
def demo(setup: Setup) -> None:
    """Play a short scene, with no microphone.

    A synthetic MC says each line, the recogniser hears it, and the voice answers, aloud if there is a
    speaker. Your own campaign is left alone.

    \b
    Example:
      mc-assistant demo
    """
    import numpy as np

    from assistant.cli.printing import show
    from assistant.config import Config, ListenConfig, VoiceConfig
    from assistant.errors import AssistantError
    from assistant.hearing.engines import open_recogniser
    from assistant.hearing.recogniser import RATE
    from assistant.listener import Listener
    from assistant.table import Table
    from assistant.voice.speaker import Clip, Speaker
    from assistant.voice.synthesiser import Synthesiser

    own = setup.config
    # The user's engines, with the default rules and wake word that the scene is written for.
    config = Config(listen=ListenConfig(engine=own.listen.engine, model=own.listen.model), voice=own.voice)
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        table = stack.enter_context(Table.open(Path(folder, "demo.db"), config, seed=_SEED))
        mc = stack.enter_context(closing(Synthesiser(VoiceConfig(), warn)))
        voice = stack.enter_context(closing(Synthesiser(config.voice, warn)))
        speaker = None
        if config.voice.engine != "off":
            speaker = stack.enter_context(closing(Speaker(config.voice.device, warn)))
            speaker.wait_until_tried()
        try:
            mc.start()
        except AssistantError as error:
            raise AssistantError(f"The demo needs a voice to speak its lines, but {error}.") from error
        listener = Listener(table, open_recogniser(config.listen))

        def play(clip: Clip) -> None:
            if speaker:
                speaker.play(clip, config.voice.volume)
                speaker.wait_until_quiet()

        for line in SCENE:
            click.echo(f"\nMC: {line}")
            said = mc.recite(line, _MC_RATE, {})
            play(said)
            for reply in listener.feed(np.pad(said.at(RATE), (RATE // 2, 2 * RATE))):
                if reply.status != "ignored":
                    click.echo(f'Heard "{reply.heard}"')
                show(reply, as_json=False)
                if reply.spoken and config.voice.engine != "off":
                    answer = voice.recite(reply.spoken, config.voice.rate, table.pronunciations())
                    play(Clip(answer.samples[: _MC_CUTS_IN * answer.rate], answer.rate))
    click.echo('\nTo play, run "mc-assistant" and say "Marta feeds, choleric".')
