"""Sentences as people build them, read behind the grammar. docs/talking.md says how."""
