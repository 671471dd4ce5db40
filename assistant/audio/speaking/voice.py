"""The voice: says text without keeping anyone waiting, and stops at once when told."""

import threading
import time
from collections import deque
from collections.abc import Iterable, Mapping

from assistant.audio.devices.device import Warn
from assistant.audio.speaking.script import clauses
from assistant.audio.speaking.speaker import Clip, Speaker
from assistant.audio.speaking.synthesiser import Synthesiser
from assistant.audio.speaking.tones import Tone, tone
from assistant.config import VoiceConfig
from assistant.errors import AssistantError

_AHEAD = 2.0  # seconds synthesised in advance: a list that is cut short should not have cost a core
_CACHED = 200  # clips, of about 100 kB each
_POLL = 0.02


class Voice:
    def __init__(self, config: VoiceConfig, warn: Warn) -> None:
        self.rate, self.volume = config.rate, config.volume
        self.pronunciations: Mapping[str, str] = {}
        self.speaker = Speaker(config.device, warn)
        self._earcons, self._warn = config.earcons, warn
        self._synthesiser = Synthesiser(config, warn)
        self._changed = threading.Condition()
        self._to_say: deque[str] = deque()
        self._to_prepare: deque[str] = deque()
        self._clips: dict[tuple[str, int], Clip] = {}
        self._started = threading.Event()
        self._failing = self._closed = False
        self._thread = threading.Thread(target=self._run, name="voice", daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        with self._changed:
            return bool(self._to_say) or self.speaker.speaking

    def wait_until_started(self) -> bool:
        """Whether it can be heard."""
        self._started.wait()
        return self.speaker.fault is None and not self._failing

    def wait_until_quiet(self) -> None:
        while self.busy:
            time.sleep(_POLL)
        self.speaker.wait_until_quiet()

    def say(self, text: str) -> None:
        """Say this after whatever is being said."""
        with self._changed:
            if self.speaker.fault is None and not self._closed:
                self._to_say.extend(clauses(text, self.pronunciations))
                self._play_what_is_ready()  # here, as the synthesiser may be busy with a reply that was cut
                self._changed.notify()

    def prepare(self, openings: Iterable[str]) -> None:
        """Synthesise these in idle moments, so that a reply that starts with one starts at once."""
        wanted = [clause for text in openings for clause in clauses(text, self.pronunciations)]
        with self._changed:
            self._to_prepare = deque(wanted[: _CACHED // 2])
            self._changed.notify()

    def sound(self, name: Tone) -> None:
        if self._earcons:
            self.speaker.play(tone(name), self.volume)

    def stop(self) -> None:
        with self._changed:
            self._to_say.clear()
            self.speaker.cut()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._to_say.clear()
            self._changed.notify()
        self.speaker.close()
        self._synthesiser.close()
        self._thread.join(1)

    def _run(self) -> None:
        try:
            self._synthesiser.start()
        except AssistantError as error:
            self._fail(error)
        self.speaker.wait_until_tried()
        self._started.set()
        while wanted := self._next_wanted():
            try:
                clip = self._synthesiser.speak(*wanted)
            except AssistantError as error:
                self._fail(error)
                continue
            with self._changed:
                self._failing = False
                self._clips[wanted] = clip
                if len(self._clips) > _CACHED:
                    del self._clips[next(iter(self._clips))]

    def _next_wanted(self) -> tuple[str, int] | None:
        """Wait for a clause that needs synthesising. None means that the voice has closed."""
        with self._changed:
            while not self._closed:
                self._play_what_is_ready()
                if self._to_say:
                    if self.speaker.seconds_left < _AHEAD and self._cached(self._to_say[0]) is None:
                        return self._to_say[0], self.rate
                    self._changed.wait(5 * _POLL)
                elif self._to_prepare and not self._failing:
                    if self._cached(clause := self._to_prepare.popleft()) is None:
                        return clause, self.rate
                else:
                    self._changed.wait()
        return None

    def _play_what_is_ready(self) -> None:
        while self._to_say and self.speaker.seconds_left < _AHEAD and (clip := self._cached(self._to_say[0])):
            self._to_say.popleft()
            self.speaker.play(clip, self.volume)

    def _cached(self, clause: str) -> Clip | None:
        if clip := self._clips.pop((clause, self.rate), None):
            self._clips[clause, self.rate] = clip  # now the last to be forgotten
        return clip

    def _fail(self, error: AssistantError) -> None:
        """Give up on this reply. The next one tries again."""
        with self._changed:
            self._to_say.clear()
            was_failing, self._failing = self._failing, True
        if not was_failing and not self._closed:
            self._warn(f"No voice: {error}. Replies are still printed.")
