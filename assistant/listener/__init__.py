"""From the sound of a table to replies."""

from assistant.hearing.ears import Ears
from assistant.hearing.recogniser import Recogniser, Samples
from assistant.listener.overhearer import Door, Overhearer
from assistant.reply import Reply


class Listener:
    """Sound in, replies out. Its clock is the sound that it has been fed."""

    def __init__(self, table: Door, recogniser: Recogniser) -> None:
        self._overhearer = Overhearer(table, lambda: self._ears.now)
        self._ears = Ears(recogniser, self._overhearer.expect, table.config.listen.patience)
        self.voice_busy = False

    def feed(self, samples: Samples) -> list[Reply]:
        """A reply for each utterance that ends in this sound, the ignored ones too."""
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

    @property
    def asleep(self) -> bool:
        return self._overhearer.attention.asleep

    @asleep.setter
    def asleep(self, asleep: bool) -> None:
        self._overhearer.attention.asleep = asleep

    @property
    def level(self) -> float:
        return self._ears.level
