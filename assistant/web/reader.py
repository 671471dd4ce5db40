"""Answers read out on a phone, in the laptop's own voice: a browser's may be a cloud service."""

import io
import threading
import wave
from collections.abc import Callable
from typing import TYPE_CHECKING

from assistant.audio.floor import Floor
from assistant.audio.speaking.script import clauses
from assistant.platforms import require_speech
from assistant.reply import Reply
from assistant.table import Table
from assistant.wording.lines import aloud

if TYPE_CHECKING:
    from assistant.audio.speaking.synthesiser import Synthesiser

MAX_CLAUSE = 200
_ON_ITS_WAY = 0.5  # seconds


def script(reply: Reply, shown: str) -> list[str]:
    """The clauses for whoever asked. What the table is not told comes from the text `shown` them."""
    return clauses(
        reply.spoken if reply.spoken and not reply.secret else " ".join(map(aloud, shown.splitlines())), {}
    )


class Reader:
    """It is given only words that a page already has, so it has no secret to keep. For any thread."""

    def __init__(self, table: Table, floor: Floor, warn: Callable[[str], None]) -> None:
        self._table, self._floor, self._warn = table, floor, warn
        self._synthesiser: Synthesiser | None = None
        self._turn = threading.Lock()

    def read(self, clause: str, delay: float) -> bytes:
        """A WAV file, which the phone will start to play in `delay` seconds."""
        require_speech()
        from assistant.audio.speaking.synthesiser import Synthesiser

        voice = self._table.config.voice
        with self._turn:
            self._synthesiser = self._synthesiser or Synthesiser(voice, self._warn)
            clip = self._synthesiser.recite(clause, voice.rate, self._table.pronunciations())
        self._floor.reads_out(clause, delay + len(clip.samples) / clip.rate + _ON_ITS_WAY)
        sound = io.BytesIO()
        with wave.open(sound, "wb") as file:
            file.setparams((1, 2, clip.rate, 0, "NONE", ""))
            file.writeframes((clip.samples.clip(-1, 1) * 32767).astype("int16").tobytes())
        return sound.getvalue()

    def close(self) -> None:
        if self._synthesiser:
            self._synthesiser.close()
