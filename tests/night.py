"""Reads night.txt, the scripted game night, for the tests that type it and speak it."""

from pathlib import Path
from typing import NamedTuple

_STATUSES = ("refused", "unclear")


class Line(NamedTuple):
    said: str
    expected: tuple[str, ...]

    def faults(self, reply):
        """How a reply, as JSON, differs from what the script expects."""
        statuses = [part for part in self.expected if part in _STATUSES] or ["done", "asking"]
        words = [part for part in self.expected if part not in (*_STATUSES, "secret")]
        faults = [f"lacks {part!r}" for part in words if part.lower() not in reply["text"].lower()]
        faults += [f"is {reply['status']}"] if reply["status"] not in statuses else []
        faults += ["has the wrong secrecy"] if reply["secret"] != ("secret" in self.expected) else []
        return [f"{self.said!r} {fault}: {reply['text']!r}" for fault in faults]


def script():
    text = Path(__file__).with_name("night.txt").read_text(encoding="utf-8")
    rows = (row.split(" => ") for row in text.splitlines() if row and not row.startswith("#"))
    return [Line(said, tuple(expected.split(" | "))) for said, expected in rows]
