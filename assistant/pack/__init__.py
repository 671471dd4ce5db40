"""A game as data: its shape, reading it, checking it, and the words that come with it."""

from assistant.pack.schema import Pack

__all__ = ["Pack"]
