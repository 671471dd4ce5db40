"""Replies on a terminal: linear text, so that a screen reader reads it in order."""

import json
import os
import sys

import click

from assistant.files import plain
from assistant.reply import Reply

# Colour only repeats what the words already say.
_COLOURS = {"refused": "red", "unclear": "yellow"}


def show(reply: Reply, as_json: bool, file: str | None = None) -> None:
    """Print one reply at once. `file` names the recording that it came from."""
    if as_json:
        source = {} if file is None else {"file": file}
        click.echo(json.dumps(reply.to_json() | source))
        return
    text = f'Ignored "{reply.heard}": {reply.why}' if reply.status == "ignored" else reply.text
    if reply.secret:
        text = f"In secret: {text}"
    text = "\n".join(plain(line) for line in text.splitlines())
    # A console that lacks a letter of someone's name still gets the rest of the reply.
    encoding = sys.stdout.encoding or "utf-8"
    text = text.encode(encoding, "replace").decode(encoding)
    if reply.status in _COLOURS and not os.environ.get("NO_COLOR"):
        text = click.style(text, fg=_COLOURS[reply.status])
    if text:
        click.echo(text)
