"""Answering a question with a book's own words. It searches, and writes nothing of its own."""
