"""A PDF as Markdown: its headings, bold words and lists, in reading order across columns."""

from pathlib import Path

from assistant.book.pdf import layout, lines, prose


def markdown_of(path: Path) -> str:
    """Raises AssistantError for a file that is scanned, locked, damaged or past a limit."""
    pages = lines.pages_of(path)
    body = layout.body_size(pages)
    return prose.markdown([each for page in layout.unframed(pages, body) for each in page], body)
