"""What each intent does. Importing the package registers every handler."""

from assistant.play import (
    checks,
    corrections,
    enquiries,
    history,
    holds,
    lists,
    rolls,
    roster,
    running,
    sheets,
    steering,
)

__all__ = [
    "checks",
    "corrections",
    "enquiries",
    "history",
    "holds",
    "lists",
    "rolls",
    "roster",
    "running",
    "sheets",
    "steering",
]
