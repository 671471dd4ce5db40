"""Lines, which never come into the game, and veils, which happen out of sight."""

from assistant.rules import marks
from assistant.rules.command import Refusal
from assistant.rules.game import MAX_BOUNDARIES, Boundary
from assistant.rules.play import Play
from assistant.understanding import fold
from assistant.values import MAX_TEXT


def add(play: Play) -> Play:
    """Said again as the other kind, it moves. A player may make a veil a line, but not the reverse."""
    command, text = play.command, (play.command.text or "").strip(" .")
    if command.what not in ("line", "veil") or not fold(text) or len(text) > MAX_TEXT:
        raise Refusal(f'Say "add a line" or "add a veil", and what it is, in up to {MAX_TEXT} letters.')
    new = Boundary(kind="line" if command.what == "line" else "veil", text=text)
    same = [each for each in play.game.boundaries if fold(each.text) == fold(text)]
    if command.seat and new.kind == "veil" and any(each.kind == "line" for each in same):
        raise Refusal("That is a line already, so it never comes up at all.")
    others = tuple(each for each in play.game.boundaries if each not in same)
    if len(others) >= MAX_BOUNDARIES:
        raise Refusal(f"A campaign holds at most {MAX_BOUNDARIES} lines and veils. Remove one first.")
    return play.but(boundaries=(*others, new)).said(f"New {new.kind}: {text}", "total")


def remove(play: Play) -> Play:
    command = play.command
    held = {each.text: each for each in play.game.boundaries if command.what in (None, each.kind)}
    if (text := marks.closest(command.text or "", held)) is None:
        raise Refusal(
            f'There is no such {command.what or "line or veil"}. Ask "what are our lines and veils".'
        )
    others = tuple(each for each in play.game.boundaries if each is not held[text])
    return play.but(boundaries=others).said(f"No longer a {held[text].kind}: {text}", "total")
