"""Who learns what. The MC's screen has the true game, the room the voice, and the players pages and `log`.

The room and the players both get the game as the players know it. They differ only after the MC has named a
hidden foe aloud: the room has heard that line, and hears its answer.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal

from assistant.campaign import Entry, notes
from assistant.rules import questions, secrets
from assistant.rules.events import Asked, Began, Changed, Event, Marked, Rolled, Said
from assistant.rules.game import Game

Audience = Literal["mc", "room", "players"]

_WORDS = ("target", "aim", "reason")


def for_the_room(game: Game, seen: Sequence[Event]) -> Iterator[Event]:
    """Without the figures of a hidden foe whose sheet the MC has not said aloud."""
    unheard = secrets.unknown(game) - {sheet.name for sheet in game.sheets if sheet.id in game.heard}
    for event in seen:
        match event:
            case Changed(before, after) if after.name in unheard:
                yield Changed(before, after.but(tracks=before.tracks))
            case Said(about=name) | Marked(name) if name in unheard:
                pass
            case _:
                yield event


def for_the_players(hidden: Collection[str], seen: Sequence[Event]) -> Iterator[Event]:
    """Of a line that names a `hidden` foe aloud, players get their own rolls, lists and sheets."""
    naming = False
    for event in seen:
        match event:
            case Began(command):
                naming = command.character in hidden or bool(command.foes and not command.draws_on)
                if command.character not in hidden:
                    yield event._replace(command=command.without(*_WORDS) if command.foes else command)
            case Changed(_, after):
                yield from [event] * (after.name not in hidden)
            case Rolled(roll) if roll.call.foes:
                yield event._replace(roll=roll.but(call=roll.call.without(*_WORDS)))
            case Said(about=name) if naming or name in hidden:
                pass
            case Asked(question) if naming and question.wants not in questions.DICE:
                pass
            case _:
                yield event


def standing(entries: Sequence[Entry]) -> list[Entry]:
    """The entries, less bare questions and those whose outcome a later correction replaced."""
    kept: list[Entry] = []
    replaced: set[int] = set()
    first = None  # The first release's corrections of a mark name the entry that they go back to.
    for entry in reversed(entries):
        if first is not None and entry.id >= first:
            continue
        if not (entry.data.get("asks") or replaced.issuperset(entry.data.get("about", [None]))):
            kept.append(entry)
        replaced.update(entry.data.get("replaces", ()))
        first = entry.data.get("first")
    return kept[::-1]


def entries_for(audience: Audience, game: Game, entries: Sequence[Entry]) -> list[Entry]:
    """The journal as an audience knows it, with what has waited for foes who are now revealed."""
    if audience == "mc":
        return list(entries)
    revealed = {sheet.id for sheet in game.sheets if not sheet.hidden}
    revealed |= {foe for entry in entries for foe in entry.data.get("reveals", ())}

    def is_out(entry: Entry) -> bool:
        return revealed.issuperset(entry.data.get("waits", ())) or (audience == "room" and not entry.secret)

    known = filter(None, (known_entry(entry, is_out(entry)) for entry in entries))
    # A note that has since been forgotten or made private leaves no line.
    return [entry for entry in known if entry.data.get("intent") != "note" or "notes" in entry.data]


def known_entry(entry: Entry, released: bool = False) -> Entry | None:
    """An entry as the players know it, if they do. The MC's own words are no part of that."""
    data = entry.data
    version: dict[str, Any]
    if released and "later" in data:
        version = data["later"]
    elif "known" in data:
        version = data["known"]
    elif entry.secret:
        return None
    elif "public" in data and data.get("intent") != "note":  # an import, or an entry of format 2
        version = {"text": data["public"], "summary": data["public"].partition("\n")[0]}
    else:
        version = {"text": entry.text, "summary": entry.summary} | data
    if not version.get("text"):
        return None
    kept = {key: version[key] for key in ("told", "notable", "moved", "story", "rolled") if key in version}
    if released or not entry.secret:
        kept |= {key: data[key] for key in ("intent", "slots", "about", "asks") if key in data}
    shown = replace(entry, text=version["text"], summary=version.get("summary", ""), secret=False, data=kept)
    noted = [note.but(secret=False) for note in notes.of(entry) if "later" in data or not note.secret]
    return notes.holding(replace(shown, heard=entry.heard if entry.seat else "", key=None), noted)
