"""From the sound of a table to replies."""

from contextlib import suppress

from assistant.audio.floor import Place
from assistant.audio.listening.ears import Ears, Expectation, Utterance
from assistant.audio.listening.held import HeldEars
from assistant.audio.listening.recogniser import RATE, Recogniser, Samples
from assistant.audio.overhearing.overhearer import Door, Overhearer
from assistant.audio.overhearing.speakers import Speakers
from assistant.errors import AssistantError
from assistant.reply import Reply
from assistant.speakers.voices import MC
from assistant.table import Table
from assistant.understanding import Phrasebook


class Listener:
    """Sound in, replies out. Its clock is the sound that it has been fed.

    `place` says whose microphone it is. While a button is `held`, only `flush` ends the utterance.
    """

    def __init__(
        self, table: Door, recogniser: Recogniser, place: Place | None = None, *, held: bool = False
    ) -> None:
        self._place = place or Place()
        self._overhearer = Overhearer(table, lambda: self._ears.now, self._place)
        self._voices = table.voices if isinstance(table, Table) else None
        # Whoever presses a button is known already.
        self._speakers: Speakers | None = None
        if isinstance(table, Table) and not self._place.pressed:
            self._speakers = Speakers(table, recogniser.voice_model)
        voices, patience = self._voices if recogniser.voice_model else None, table.config.listen.patience
        self._ears: Ears | HeldEars = (
            HeldEars(recogniser, self._expect) if held else Ears(recogniser, self._expect, patience, voices)
        )
        self.voice_busy = False

    def feed(self, samples: Samples, age: float = 0) -> list[Reply]:
        """A reply for each utterance that ends in this sound (`age` seconds old), the ignored ones too."""
        self._place.reached(self._ears.now + len(samples) / RATE, age)
        if self.voice_busy:
            self._overhearer.voice_plays()
        replies = list(map(self._answer, self._ears.feed(samples)))
        if self._speakers and not self.voice_busy:
            replies += self._speakers.wait(len(samples) / RATE)
        return replies

    def flush(self) -> list[Reply]:
        """The same for whatever was still being said when the sound ended."""
        replies = list(map(self._answer, self._ears.flush()))
        return replies + self._speakers.flush() if self._speakers else replies

    @property
    def phrasebook(self) -> Phrasebook:
        """What the recogniser will next be given."""
        return self._expect(self.now).book

    def _expect(self, at: float) -> Expectation:
        """One player stands for all who can say "I", since a phrasebook is slow to make ready for hearing."""
        players = (name for name in self._voices.learnt() if name != MC) if self._voices else iter(())
        return self._overhearer.expect(at, next(players, None) if self._speakers else None)

    def _answer(self, utterance: Utterance) -> Reply:
        if self._speakers:
            return self._speakers.answer(utterance, self._overhearer.overhear)
        if self._voices and self._place.seat and utterance.transcript.voiceprint:
            with suppress(AssistantError):  # a full disk must not cost the command
                self._voices.pressed(self._place.seat, utterance.transcript.voiceprint)
        return self._overhearer.overhear(utterance)

    def press_key(self) -> None:
        """The next utterance is meant for us."""
        self._overhearer.attention.call(self._ears.now)

    def close(self) -> None:
        self._overhearer.close()
        if self._speakers:
            self._speakers.close()
        self._place.leave()

    @property
    def asleep(self) -> bool:
        return self._overhearer.attention.asleep

    @asleep.setter
    def asleep(self, asleep: bool) -> None:
        self._overhearer.attention.asleep = asleep

    @property
    def now(self) -> float:
        return self._ears.now

    @property
    def level(self) -> float:
        return self._ears.level
