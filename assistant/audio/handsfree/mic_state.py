"""What the table page shows of the microphone, and what the phones' microphones share with it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from assistant.audio.floor import Floor


@dataclass
class MicState:
    level: float = -100.0  # dBFS
    last_heard: str = ""
    why: str = ""  # why that was ignored; empty if it was not
    muted: bool = False  # the page sets this
    floor: Floor = field(default_factory=Floor)
    voice_busy: Callable[[], bool] = field(default=lambda: False)
