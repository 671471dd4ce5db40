"""Rulebooks in Markdown, read into pack data. docs/books.md says what is read, and what is left as text."""
