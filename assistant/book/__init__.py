"""Rulebooks, read into pack data. docs/reference/book-format.md says what is read."""
