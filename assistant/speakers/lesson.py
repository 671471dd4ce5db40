"""One person's voice, as it is being learnt."""

from dataclasses import dataclass

from assistant.speakers import matching
from assistant.speakers.voiceprint import Voiceprint, merged

LEAST, _PLENTY = 4.0, 7.5  # seconds of speech; ten seconds of talk hold about eight
_STOPPED, _NEVER_BEGAN = 8.0, 20.0  # seconds with none of their speech; a long sentence takes several


@dataclass
class Lesson:
    name: str
    voiceprint: Voiceprint | None = None
    idle: float = 0.0

    def take(self, more: Voiceprint) -> bool:
        """Whether it was theirs, and not someone else's who cut in."""
        so_far = self.voiceprint
        if so_far and so_far.seconds > 1.5 and matching.change(so_far, more, {}) > matching.CHANGED:
            return False
        self.voiceprint, self.idle = merged(filter(None, (self.voiceprint, more))), 0
        return True

    @property
    def progress(self) -> float:
        return min(1, self.voiceprint.seconds / _PLENTY) if self.voiceprint else 0

    @property
    def has_enough(self) -> bool:
        return self.progress >= LEAST / _PLENTY

    @property
    def is_complete(self) -> bool:
        return self.progress == 1

    @property
    def has_lapsed(self) -> bool:
        return self.idle > (_STOPPED if self.has_enough else _NEVER_BEGAN)
