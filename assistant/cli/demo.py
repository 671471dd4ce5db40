"""`demo`: a short scene through the real recogniser and voice."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import islice
from pathlib import Path

import click

from assistant.audio.handsfree.examples import Example, examples
from assistant.cli.listen import warn
from assistant.cli.options import Setup
from assistant.platforms import require_speech
from assistant.table import Table
from assistant.understanding.words import number_words

_SEED = 1  # with most modifiers its first roll is a partial hit, which has lists to answer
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
    require_speech()
    import numpy as np

    from assistant.audio.listening.engines import open_recogniser
    from assistant.audio.listening.recogniser import RATE
    from assistant.audio.overhearing import Listener
    from assistant.audio.speaking.speaker import Clip, Speaker
    from assistant.audio.speaking.synthesiser import Synthesiser
    from assistant.cli.printing import show
    from assistant.config import Config, ListenConfig, VoiceConfig
    from assistant.errors import AssistantError

    own = setup.config
    # The user's game and engines, with the default rules and wake word that the scene is written for.
    listen = ListenConfig(engine=own.listen.engine, model=own.listen.model)
    config = Config(game=own.game, listen=listen, voice=own.voice)
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        table = stack.enter_context(Table.open(Path(folder, "demo.db"), config, seed=_SEED))
        first, second = islice(examples(table), 2)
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

        for line in _scene(table, first, second):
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
    click.echo(f'\nTo play, run "mc-assistant" and say "{first.call}".')


def _scene(table: Table, first: Example, second: Example) -> Iterator[str]:
    yield f"{first.call}."
    for number, offered in enumerate(table.lists()):
        options = [option["number"] for option in offered["options"]]
        picks = [*options[number + 1 :], *options[: number + 1]][: offered["pick"]]
        yield f"Pick {' and '.join(map(number_words, picks))}."
    yield f"Remember what {first.name} did last night?"
    yield f"{second.call}, rolled six and six."
    yield f"{first.change}."
    yield "Assistant, undo."
    yield "Assistant, recap."
