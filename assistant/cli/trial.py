"""Playing a pack in campaigns that are thrown away, for the mistakes that show only in play."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from assistant.config import Config
from assistant.conversation.helping import TOPICS
from assistant.files import Mistake, Place, suggestion
from assistant.library import Library
from assistant.pack.common import is_common
from assistant.pack.folders import folder_of
from assistant.rules import roster, step
from assistant.rules.attempts import Enquiry
from assistant.rules.command import Command, Refusal
from assistant.rules.effects import TOO_LONG
from assistant.rules.game import Game
from assistant.rules.plan import NO_TIER
from assistant.rules.sheet import Sheet
from assistant.table import Table
from assistant.understanding import Template

_MOST_CIRCLES = 3  # Each takes a while to find, and one trigger may be behind them all.


def tried(library: Library, config: Config) -> Iterator[str]:
    for path in sorted(folder_of(config.game.pack).iterdir()):
        if re.search(r"(?i)^[^.].*\.(ya?ml|toml)(\.txt)?$", path.name) and path.suffix not in (
            ".toml",
            ".yaml",
        ):
            yield f"{path}: it is not read. End its name in .toml or .yaml."
    circles = [library.line(each) for _, each in zip(range(_MOST_CIRCLES), _played(library), strict=False)]
    yield from dict.fromkeys(circles)
    for template in library.grammar.templates if not circles else ():
        source = Path(template.source)
        if source.suffix == ".yaml" and not is_common(template.source):
            yield from (
                f"{source}: intents.{template.intent}: {why}" for why in _said(library, config, template)
            )


def _played(library: Library) -> Iterator[Mistake]:
    """Each move at each tier, each command, and each track to either end."""
    pack = library.pack
    game = roster.with_sample(pack, roster.with_group(pack, Game()))
    game = game if game.characters else roster.joined(game, Sheet(name="Ada"))
    call = Command(intent="move", character=game.characters[0].name, stat=next(iter(pack.stats.names)))
    trials: list[tuple[Place, Command]] = [
        *(
            (("tracks", k), call.but(intent=i, track=k, amount=100))
            for k in pack.tracks
            for i in ("gain", "lose")
        ),
        *((("triggers",), Command(intent=intent)) for intent in ("new_scene", "new_night")),
        *((("moves", key), call.but(move=key, dice=(dice,))) for key in pack.moves for dice in (2, 7, 12)),
        *((("commands", key), call.but(intent=key)) for key in pack.commands),
        *((("roll",), call.but(intent="roll", dice=(dice,))) for dice in range(2, 13)),
    ]
    for place, command in trials:
        with suppress(Enquiry):
            try:
                step.step(pack, game, [command], Random(0))
            except Refusal as refusal:
                if str(refusal) in (TOO_LONG, step.TOO_MANY):
                    yield (
                        place,
                        'it sets off effects or triggers that never end. Give them an "if" that stops.',
                    )
                elif str(refusal) == NO_TIER:
                    yield ("roll", "tier"), "it must give 'miss', 'partial', 'full' or 'advanced'. Mend it."
                    return


def _said(library: Library, config: Config, template: Template) -> Iterator[str]:
    if (topic := template.metadata.get("topic")) and topic not in TOPICS:
        yield f'"{topic}" is not a topic of help. {suggestion(topic, TOPICS)}'
    for example in template.examples:
        with TemporaryDirectory() as folder, Table.open(Path(folder, "trial.db"), config, seed=1) as table:
            _seat_the_cast(table, library, template, example)
            for line in (*map(str, template.metadata.get("given", ())), example):
                reply = table.say(line)
                if reply.status not in ("done", "asking") and not template.metadata.get("refused"):
                    yield f'"{line}" does not play: {reply.text} Mend the example, or what it is "given".'
                    break


def _seat_the_cast(table: Table, library: Library, template: Template, example: str) -> None:
    """The sample characters, and whomever else the example names."""
    table.do([("sample", {"keep": True})], "trial")
    said = f"{example} {template.metadata.get('given')}"
    for term in library.grammar.lists["example_name"].terms:
        if str(term.value) in said and not table.game.find(term.value):
            table.say(f"add a character called {term.value}")
            table.say("done")
