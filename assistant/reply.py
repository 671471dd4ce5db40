"""What the table answers."""

from dataclasses import dataclass, field
from typing import Any, Literal

Status = Literal["done", "asking", "refused", "unclear", "ignored"]
Steer = Literal[
    "stop", "faster", "slower", "louder", "quieter", "voice_off", "voice_on", "sleep", "wake", "quit"
]


@dataclass(frozen=True)
class Reply:
    """The answer to one line or utterance. `refused`, `unclear` and `ignored` ones changed nothing."""

    status: Status
    heard: str
    intent: str | None = None
    slots: dict[str, Any] = field(default_factory=dict)
    text: str = ""  # for the screen, arithmetic included
    spoken: str = ""  # for the voice: no symbols, and empty when there is nothing to say aloud
    roll: dict[str, Any] | None = None
    choices: list[dict[str, Any]] = field(default_factory=list)
    secret: bool = False  # for the MC's own screen alone
    why: str = ""  # the reason that it was ignored
    recorded: bool = False  # it is in the journal, as a change, an undo or a redo
    steer: Steer | None = None  # a request to whoever runs the voice and the microphone
    rolls: list[dict[str, Any]] = field(default_factory=list)  # every roll of the line; `roll` is the first
    speaker: str | None = None  # "MC", or the character whose player said it

    @classmethod
    def ignored(cls, heard: str, why: str) -> "Reply":
        return cls("ignored", heard, why=why)

    def to_json(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        always = (
            "status",
            "heard",
            "speaker",
            "intent",
            "slots",
            "text",
            "spoken",
            "roll",
            "rolls",
            "choices",
            "secret",
        )
        sometimes = (name for name in ("why", "steer") if getattr(self, name))
        return {name: getattr(self, name) for name in (*always, *sometimes)}
