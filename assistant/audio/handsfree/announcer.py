"""Replies to the ear: which are read aloud, which cut the voice, and which steer it."""

from contextlib import suppress

from assistant.audio.devices.device import Warn
from assistant.audio.speaking.tones import Tone
from assistant.audio.speaking.voice import Voice
from assistant.errors import AssistantError
from assistant.reply import Reply
from assistant.table import Table

_SETTING = "voice"  # steps from the config's rate and volume, so that editing the config still counts
_STEPS = {"faster": (1, 0), "slower": (-1, 0), "louder": (0, 1), "quieter": (0, -1)}
_PACE, _LOUDNESS = 1.15, 1.4  # one step of each
_RATES = (60, 600)
_VOLUMES = (0.1, 2.0)  # never silent, or someone who cannot see would have no way back
_TONES: dict[str | None, Tone] = {"sleep": "asleep", "wake": "listening"}


class Announcer:
    """With the voice off in the config there is no `voice`, and the speaker is never opened."""

    def __init__(self, table: Table, warn: Warn) -> None:
        self._table, self._config = table, table.config.voice
        self._on = True
        self._pace, self._loudness = table.campaign.setting(_SETTING, (0, 0))
        self._names: list[str] = []
        self.voice = None if self._config.engine == "off" else Voice(self._config, warn)
        self._adjust(0, 0)
        self._learn_names()

    @property
    def busy(self) -> bool:
        return self.voice is not None and self.voice.busy

    def announce(self, reply: Reply, seat: str | None = None) -> None:
        """`seat` is the player who typed it on a phone; their slips are not the table's business."""
        if reply.status == "ignored" or (seat and reply.status in ("refused", "unclear")):
            return
        if reply.status == "asking" and not reply.spoken and not reply.recorded:
            return  # an overheard call waits in silence, so a list that is being read goes on
        if reply.status == "unclear":
            if self.busy:  # probably talk over a list, which matters more than our not following it
                return
            self.sound("unclear")
        else:
            self.stop()
        if reply.steer in _STEPS:
            self._adjust(*_STEPS[reply.steer])
        if reply.steer == "voice_on":
            self._on = True
        if reply.steer in _TONES:
            self.sound(_TONES[reply.steer])
        if self.voice:
            self.voice.pronunciations = self._table.pronunciations()
        if not reply.secret:
            self.say(reply.spoken)
        if reply.steer == "voice_off":
            self._on = False
        self._learn_names()

    def say(self, text: str) -> None:
        if self.voice and self._on:
            self.voice.say(text)

    def sound(self, tone: Tone) -> None:
        if self.voice:
            self.voice.sound(tone)

    def stop(self) -> None:
        if self.voice:
            self.voice.stop()

    def _adjust(self, pace: int, loudness: int) -> None:
        if self.voice is None:
            return
        rate = self._config.rate * _PACE ** (self._pace + pace)
        volume = self._config.volume * _LOUDNESS ** (self._loudness + loudness)
        self._pace += pace if _within(rate, _RATES, pace) else 0
        self._loudness += loudness if _within(volume, _VOLUMES, loudness) else 0
        self.voice.rate = round(min(max(self._config.rate * _PACE**self._pace, _RATES[0]), _RATES[1]))
        self.voice.volume = min(self._config.volume * _LOUDNESS**self._loudness, _VOLUMES[1])
        self._names = []  # they were prepared at the old rate
        if pace or loudness:
            with suppress(AssistantError):  # on a full disk it still holds for tonight
                self._table.campaign.set_setting(_SETTING, (self._pace, self._loudness))

    def _learn_names(self) -> None:
        """Nearly every reply opens with a name, so have those ready."""
        if self.voice is None:
            return
        names = [sheet.name for sheet in self._table.sitting().peopled().game.characters]
        if names != self._names:
            self._names = names
            self.voice.pronunciations = self._table.pronunciations()
            self.voice.prepare(f"{name}," for name in names)


def _within(value: float, limits: tuple[float, float], step: int) -> bool:
    """Whether a step stays within the limit that it moves towards."""
    return value <= limits[1] if step > 0 else value >= limits[0]
