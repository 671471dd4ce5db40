"""Speech that is not live: recordings and transcripts, for the game or for any grammar."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import islice
from pathlib import Path
from time import monotonic

import numpy as np

from assistant.audio.listening.ears import Utterance
from assistant.audio.listening.engines import open_recogniser, second_opinion
from assistant.audio.listening.recogniser import Samples, Transcript
from assistant.audio.overhearing import Listener
from assistant.audio.overhearing.overhearer import Door, Overhearer
from assistant.config import Config
from assistant.conversation.following import MC
from assistant.errors import AssistantError
from assistant.files import plain
from assistant.models import progress
from assistant.reply import Reply
from assistant.table import Table
from assistant.understanding import Grammar, Phrasebook, Reading, fold

_SECONDS_A_LINE = 4.0
_LONGEST_LINE = 500
_BLOCKS_AT_ONCE = 50


def hear_lines(table: Door, lines: Iterable[str]) -> Iterator[tuple[None, Reply]]:
    """Each line as overheard speech. It may start with its speaker and a tab."""
    now = 0.0
    table.clock = lambda: now
    overhearer, speaker_called = Overhearer(table, table.clock), cache(partial(_speaker, table))
    for line in lines:
        who, tab, rest = line.partition("\t")
        speaker, text = (speaker_called(who.strip()), rest) if tab and rest.strip() else (None, line)
        yield (
            None,
            overhearer.overhear(Utterance(Transcript(text.strip()[-_LONGEST_LINE:]), now, now, speaker)),
        )
        now += _SECONDS_A_LINE


def _speaker(table: Door, who: str) -> str | None:
    if fold(who) in ("mc", "gm"):
        return MC
    names = (term for term in table.phrasebook().names if fold(who) in map(fold, term.phrases))
    name = next((str(term.value) for term in names), None)
    if name is None and fold(who):
        progress(
            f'Nobody here is called "{plain(who)[:60]}", so who says those lines is unknown. Check the name.'
        )
    return name


def hear_recordings(table: Door, files: Sequence[str]) -> Iterator[tuple[str, Reply]]:
    """The replies to each recording, at least one for each."""
    from assistant.audio.listening.recordings import read_blocks  # late: transcripts need no speech libraries

    for file in files:  # a bad one is found before any is acted on
        next(read_blocks(file), None)
    listener = Listener(table, recogniser := open_recogniser(table.config.listen))
    if isinstance(table, Table) and (fault := table.voices.fault(recogniser.voice_model)):
        progress(fault)
    table.clock = lambda: listener.now
    if larger := second_opinion(table.config.listen):
        progress(f'To hear better in noise, run "mc-assistant models get {larger}".')
    for file in files:
        replies = hear_sound(listener, read_blocks(file))
        yield file, next(replies, Reply.ignored("", "no speech"))
        yield from ((file, reply) for reply in replies)


def hear_sound(listener: Listener, blocks: Iterator[Samples]) -> Iterator[Reply]:
    """The replies to one whole recording."""
    while several := list(islice(blocks, _BLOCKS_AT_ONCE)):
        yield from listener.feed(np.concatenate(several))
    yield from listener.flush()


class Bare:
    """A grammar with no game behind it: it only says what it understood."""

    waiting = expects_result = False

    def __init__(self, grammar: Path, config: Config) -> None:
        self.config, self.clock = config, monotonic
        self._book = Phrasebook(Grammar.load([grammar]), wake_word=config.listen.wake_word)
        if not self._book.grammar.templates:
            raise AssistantError(f"{grammar} has no sentences; put some under intents.")

    def phrasebook(self, seat: str | None = None, speaker: str | None = None) -> Phrasebook:
        return self._book

    def follow(
        self, reading: Reading, heard: str, speaker: str | None, seat: str | None, called: bool
    ) -> Reading:
        return reading

    def act(
        self,
        reading: Reading,
        heard: str,
        seat: str | None,
        just_rolled: Collection[str],
        speaker: str | None,
        called: bool,
    ) -> Reply:
        if (intent := reading.intent) is None:
            return Reply("unclear", heard, text="I did not catch that.")
        slots = ", ".join(f"{name} {value}" for name, value in intent.slots.items())
        return Reply("done", heard, intent.name, intent.slots, f"{intent.name}: {slots}")

    def let_pass(self, reading: Reading, heard: str) -> Reply:
        return Reply.ignored(heard, "unsure")

    def subscribe(self, callback: Callable[[Reply, str | None], None]) -> Callable[[], None]:
        return lambda: None
