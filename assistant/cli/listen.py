"""`listen`: hands-free play."""

import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any

import click

from assistant.cli.options import Setup, json_option, port_option, seed_option, share_option
from assistant.cli.printing import show
from assistant.cli.prompt import typed_lines
from assistant.errors import AssistantError
from assistant.files import plain
from assistant.platforms import speech_fault
from assistant.table import Table


@click.command(short_help="Play hands-free, with typing alongside. This is the default.")
@json_option
@seed_option
@click.option("--serve", is_flag=True, help="Run the table page too.")
@port_option
@share_option
@click.option("--offer-page", is_flag=True, hidden=True)  # with no command
@click.pass_obj
def listen(
    setup: Setup,
    as_json: bool,
    seed: int | None,
    serve: bool,
    port: int | None,
    share: bool,
    offer_page: bool,
) -> None:
    """Play hands-free: say a character's name and a move, and hear the result.

    You can type too, and Enter alone stops the voice. With no microphone it says why and goes on as chat.

    \b
    Examples:
      mc-assistant listen
      mc-assistant listen --serve --share
      mc-assistant listen --json > night.jsonl
    """
    serve = serve or share or port is not None
    if fault := speech_fault():
        warn(f"Cannot listen. {fault} You can still type.")
        _type_only(setup, as_json, seed, serve, port, share, offer_page)
        return
    from assistant.audio.handsfree.session import Session

    def tell(text: str) -> None:
        click.echo("\n".join(map(plain, text.splitlines())), err=as_json)

    with ExitStack() as stack:
        table = stack.enter_context(Table.open(setup.campaign_path, setup.config, seed=seed))
        session = stack.enter_context(Session(table, partial(show, as_json=as_json), tell, warn))
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_: session.end())
        if serve or offer_page:
            sound = {"mic": session.mic, "recogniser": session.recogniser, "warn": session.warn}
            stack.enter_context(_page(table, port, share, offer_page, as_json, **sound))
        terminal = sys.stdin is not None and sys.stdin.isatty()
        if terminal:
            stack.callback(_close_prompt)
        session.run(typed_lines(table, blanks=True), terminal, serving=serve)
    _leave(1 if session.recogniser.fault else 0)


def warn(text: str) -> None:
    click.echo(plain(text), err=True)


@contextmanager
def _page(
    table: Table, port: int | None, share: bool, offered: bool, as_json: bool, **sound: Any
) -> Iterator[None]:
    """Runs the table page. One that is only `offered` opens by itself on a first night."""
    from assistant import web

    tell = partial(click.echo, err=as_json or offered)
    page = web.start(table, port, share, tell=tell, **sound)
    try:
        tell("\n".join(page.lines[:1] if offered else page.lines))
        if offered and not table.game.characters and sys.stdin and sys.stdin.isatty():
            with suppress(AssistantError):
                tell(page.open())
        yield
    finally:
        page.stop()


def _type_only(
    setup: Setup,
    as_json: bool,
    seed: int | None,
    serve: bool,
    port: int | None,
    share: bool,
    offer_page: bool,
) -> None:
    with Table.open(setup.campaign_path, setup.config, seed=seed) as table, ExitStack() as stack:
        stack.enter_context(suppress(KeyboardInterrupt))
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        if serve or offer_page:
            stack.enter_context(_page(table, port, share, offer_page, as_json))
        if greeting := table.greeting():
            click.echo(greeting.text, err=as_json)
        for line in typed_lines(table):
            show(reply := table.say(line), as_json)
            if reply.steer == "quit":
                return
        while serve and not (sys.stdin and sys.stdin.isatty()):
            time.sleep(0.5)  # the page outlasts piped input


def _close_prompt() -> None:
    """A spoken "quit" finds the prompt waiting in its thread, with the terminal still in raw mode."""
    from prompt_toolkit.application import get_app_or_none

    if (app := get_app_or_none()) and app.loop:
        with suppress(RuntimeError):  # it has just closed by itself
            app.loop.call_soon_threadsafe(lambda: app.is_done or app.exit(exception=EOFError))
        for _ in range(100):
            if get_app_or_none() is None:
                break
            time.sleep(0.01)
        time.sleep(0.05)


def _leave(status: int) -> None:
    """Everything is saved. Python's own exit would trip over a thread that is reading or decoding."""
    with suppress(OSError):
        sys.stdout.flush()
    os._exit(status)
