"""Sentences as people build them, read behind the grammar. docs/reference/sentences.md says how."""
