"""Writes docs/guide/phrases.md from the grammar: `python scripts/phrase_card.py`."""

from pathlib import Path

from assistant.conversation.helping import TOPICS, by_topic
from assistant.library import load_library
from assistant.pack.switches import Rules

PAGE = Path(__file__).parents[1] / "docs" / "guide" / "phrases.md"

_WHEN = {
    "open": "any time",
    "addressed": "addressed",
    "listed": "list open",
    "answer": "as an answer",
    "tail": "with the roll",
    "typed": "typed only",
}
_HEAD = """\
# Phrase card

<!-- Generated from grammars/ and packs/coterie/ by scripts/phrase_card.py. -->

Each phrase stands for many wordings, typed or spoken. The last column says when speech counts:

- **any time**: no wake word is needed.
- **addressed**: after the wake word ("Assistant, undo"), or up to 15 seconds after the assistant speaks.
- **list open**: for as long as a list or question waits.
- **as an answer**: during and just after the question.
- **with the roll**: in the command, or within three seconds of it.
"""


def card() -> str:
    templates = load_library("coterie", Rules()).grammar.templates
    lines = [_HEAD]
    for topic, title in TOPICS.items():
        rows = (
            f"| {each.metadata['to']} | {' · '.join(each.examples)} | {_WHEN[each.reach]} |"
            for each in by_topic(templates, topic)
        )
        lines += [f"## {title}", "", "| to | say | when |", "| --- | --- | --- |", *rows, ""]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(card(), encoding="utf-8")
