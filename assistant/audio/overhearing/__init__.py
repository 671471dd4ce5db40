"""From the sound of a table to replies."""

from assistant.audio.floor import Place
from assistant.audio.listening.ears import Ears
from assistant.audio.listening.held import HeldEars
from assistant.audio.listening.recogniser import RATE, Recogniser, Samples
from assistant.audio.overhearing.overhearer import Door, Overhearer
from assistant.reply import Reply


class Listener:
    """Sound in, replies out. Its clock is the sound that it has been fed.

    `place` says whose microphone it is. While a button is `held`, only `flush` ends the utterance.
    """

    def __init__(
        self, table: Door, recogniser: Recogniser, place: Place | None = None, *, held: bool = False
    ) -> None:
        self._place = place or Place()
        self._overhearer = Overhearer(table, lambda: self._ears.now, self._place)
        expect, patience = self._overhearer.expect, table.config.listen.patience
        self._ears: Ears | HeldEars = (
            HeldEars(recogniser, expect) if held else Ears(recogniser, expect, patience)
        )
        self.voice_busy = False

    def feed(self, samples: Samples, age: float = 0) -> list[Reply]:
        """A reply for each utterance that ends in this sound (`age` seconds old), the ignored ones too."""
        self._place.reached(self._ears.now + len(samples) / RATE, age)
        if self.voice_busy:
            self._overhearer.voice_plays()
        return [self._overhearer.overhear(utterance) for utterance in self._ears.feed(samples)]

    def flush(self) -> list[Reply]:
        """The same for whatever was still being said when the sound ended."""
        return [self._overhearer.overhear(utterance) for utterance in self._ears.flush()]

    def press_key(self) -> None:
        """The next utterance is meant for us."""
        self._overhearer.attention.call(self._ears.now)

    def close(self) -> None:
        self._overhearer.close()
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
