"""What the table page shows of the microphone."""

from dataclasses import dataclass


@dataclass
class MicState:
    level: float = -100.0  # dBFS
    last_heard: str = ""
    why: str = ""  # why that was ignored; empty if it was not
    muted: bool = False  # the page sets this
