"""The write-up as Markdown."""

from collections.abc import Iterator, Sequence

from assistant.conversation.history import escaped
from assistant.conversation.writeup.story import Section, Story

NOTHING = "Nothing has happened yet."


def markdown(story: Story) -> str:
    parts = [f"# {escaped(story.title)}", *(_sections(story.scenes) if story.scenes else [NOTHING])]
    parts += _sections(story.summary)
    if story.table:
        heading, *rows = (f"| {' | '.join(map(escaped, row))} |" for row in story.table)
        parts += ["## The sheets", "\n".join((heading, "|" + " --- |" * len(story.table[0]), *rows))]
    return "\n\n".join(parts) + "\n"


def _sections(sections: Sequence[Section]) -> Iterator[str]:
    for heading, lines in sections:
        yield f"## {escaped(heading)}"
        yield "\n".join(f"- **{escaped(text)}**" if grave else f"- {escaped(text)}" for text, grave in lines)
