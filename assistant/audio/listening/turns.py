"""Where one speaker gives way to another, in speech with no pause long enough to end it."""

from collections.abc import Callable, Iterator, Sequence

from assistant.audio.listening.activity import Span, frames
from assistant.speakers.voiceprint import Voiceprint
from assistant.speakers.voices import Voices

_BEFORE, _AFTER = frames(3), frames(1.6)  # how much speech either side of a pause is compared
_SHORTEST, _A_WORD_OR_TWO = frames(0.2), frames(1.1)
_POSSIBLE = 0.4  # a change of speaker that is less likely is not reported


class Turns:
    """Judges each pause once, as soon as enough has been said after it."""

    def __init__(self, voiceprint: Callable[[Span], Voiceprint | None], voices: Voices) -> None:
        self._voiceprint, self._voices = voiceprint, voices
        self._judged = 0  # frame
        self._tried: set[Span] = set()  # speech after a pause that may yet go on

    def changes(self, speech: Span, pauses: Sequence[Span], stopped: bool) -> Iterator[tuple[Span, float]]:
        """Pauses after which someone else may speak, and that chance. Speech that has `stopped` may go on."""
        for n, pause in enumerate(pauses):
            if pause.end <= self._judged or pause.start - speech.start < _SHORTEST:
                continue
            # A longer pause just after is the likelier place, so what follows that one is left out.
            ends = [later.start for later in pauses[n + 1 :] if later.length >= pause.length]
            after = Span(pause.end, min(*ends, speech.end, pause.end + _AFTER))
            if after.end < speech.end:
                self._judged = pause.end + 2  # its edges move as the background is better known
                self._tried.clear()
            elif not stopped or after in self._tried:
                continue
            self._tried.add(after)
            first = self._before(pause, speech) if after.length >= _SHORTEST else None
            second = first and self._voiceprint(after)
            if first and second and (chance := self._voices.change(first, second)) > _POSSIBLE:
                sooner = n and self._began_sooner(pauses[n - 1], pause, speech, second)
                yield pauses[n - 1] if sooner else pause, chance

    def _before(self, pause: Span, speech: Span) -> Voiceprint | None:
        return self._voiceprint(Span(max(speech.start, pause.start - _BEFORE), pause.start))

    def _began_sooner(self, earlier: Span, pause: Span, speech: Span, newcomer: Voiceprint) -> bool:
        """An opening "Okay" is too short to show a change by itself, but it is like one side or the other."""
        between = Span(earlier.end, pause.start)
        if between.length > _A_WORD_OR_TWO or earlier.start - speech.start < _SHORTEST:
            return False
        words, before = self._voiceprint(between), self._before(earlier, speech)
        return bool(words and before and words.likeness(newcomer) > words.likeness(before))
