"""The past: undo, redo, recaps and the log."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from assistant.campaign import Campaign, Entry, Turn, notes
from assistant.conversation.audiences import entries_for, standing
from assistant.conversation.sitting import Answer, Sitting
from assistant.english import plural
from assistant.pack import Pack
from assistant.rules import lists, questions, secrets, step
from assistant.rules.command import Command, Refusal
from assistant.rules.events import Asked, Began, Event, Retaken, Said
from assistant.rules.game import Game

_LONGEST_RECAP = 20
_MOST_STEPS = 100
_DAWN = 0  # the scene under which the end of a night is filed


def cross(sitting: Sitting, turn: Turn, command: Command, key: str | None) -> step.Step:
    """Undo or redo: the game becomes the snapshot on the far side of an entry."""
    back, before, crossed = command.intent == "undo", turn.game, list[Entry]()
    if not 1 <= (count := 1 if command.count is None else command.count) <= _MOST_STEPS:
        raise Refusal(f"I {command.intent} from 1 to {_MOST_STEPS} steps at a time.")
    while len(crossed) < count and (entry := (turn.undo if back else turn.redo)(None if crossed else key)):
        crossed.append(entry)
    if not crossed:
        raise Refusal(f"There is nothing to {command.intent}.")
    after, heard = turn.game, entries_for("room", before, crossed)
    events = _crossing(sitting.pack, command.but(secret=not heard), crossed, before, after)
    seen = _crossing(sitting.pack, command, heard, secrets.known(before), secrets.known(after))
    return step.Step(after, tuple(events), tuple(seen) if heard else ())


def _crossing(
    pack: Pack, command: Command, crossed: Sequence[Entry], before: Game, after: Game
) -> Iterator[Event]:
    back = command.intent == "undo"
    yield from (Began(command), Retaken(""))
    for entry in crossed:
        told = f"{'Undone' if back else 'Redone'}: {entry.summary or entry.text}"
        only_asked = entry.data.get("asks") and entry.data.get("intent") != "cancel"
        yield Said("Cancelled. Nothing changed." if back and only_asked else told, "total")
    yield from step.changes(before, after)
    asked = questions.latest(after, None)
    if asked and all(asked.line != each.line for each in before.questions):
        yield Asked(asked)
    waiting = lists.in_turn(after.lists)
    reopened = next((each.roll for each in waiting if each not in before.lists), None)
    yield from (lists.shown(pack, after, each) for each in waiting if each.roll == reopened)


def is_asked_for(entry: Entry, command: Command) -> bool:
    """What was done "in secret" is looked back on only in secret, even on the MC's screen."""
    return command.secret or not entry.secret or "waits" in entry.data or "notes" in entry.data


def recap(sitting: Sitting, command: Command) -> Answer:
    game, span = sitting.game, command.said("span") or "scene"
    if span == "latest":
        entries = sitting.entries(last=10 * _LONGEST_RECAP)
    else:
        night = game.night - (span == "last night")
        entries = sitting.entries(night=night, scene=game.scene if span == "scene" else None)
    passed = () if span == "latest" else ("setup", "guide", "new_night", *["new_scene"] * (span == "scene"))
    told = [
        entry.summary or entry.text
        for entry in entries
        if is_asked_for(entry, command) and entry.data.get("intent") not in passed
        if not (sitting.seat and entry.data.get("intent") == "note")
    ]
    told = list(filter(None, told))
    shown = told[-max(1, command.count or (5 if span == "latest" else _LONGEST_RECAP)) :]
    heading = {"scene": "This scene", "night": "Tonight", "latest": "Lately"}.get(span, "Last night")
    if not shown:
        return Answer.of(f"{heading}: nothing yet.")
    part = (
        f", the last {len(shown)} of {plural(len(told), 'event')}"
        if told != shown and span != "latest"
        else ""
    )
    return Answer.of(f"{heading}{part}.", *shown)


def filed(entries: Sequence[Entry]) -> list[Entry]:
    """With each dawn under the night that it ends. The journal has it under the one that it begins."""
    found, dawn = [], set[int]()
    for before, entry in zip([None, *entries], entries, strict=False):
        about = set(entry.data.get("about", ()))
        if entry.night > (before.night if before else 1):
            dawn = about
        elif not (about and about <= dawn):
            found.append(entry)
            continue
        found.append(replace(entry, night=entry.night - 1, scene=_DAWN))
    return sorted(found, key=lambda entry: entry.night)


def of_night(campaign: Campaign, night: int) -> list[Entry]:
    """A night's entries, to the end of its dawn."""
    entries = notes.as_now(
        [*campaign.entries(night=night), *campaign.entries(night=night + 1)], campaign.notes
    )
    return [entry for entry in filed(entries) if entry.night == night]


def latest_night(campaign: Campaign) -> int:
    """The night being played, or the last one if the players know of nothing in this one yet."""
    game = campaign.game
    begun = entries_for("players", game, standing(of_night(campaign, game.night)))
    return game.night if begun else max(1, game.night - 1)


def scene_name(scene: int) -> str:
    return "Dawn" if scene == _DAWN else f"Scene {scene}"


def markdown(game: Game, entries: Sequence[Entry], in_secret: bool) -> str:
    """The log, by night and scene: the players', or `in_secret` the MC's."""
    lines = []
    told = entries_for("mc" if in_secret else "players", game, standing(entries))
    for night, of_night in groupby(told, key=lambda entry: entry.night):
        lines += [f"# Night {night}", ""]
        for scene, of_scene in groupby(of_night, key=lambda entry: entry.scene):
            lines += [f"## {scene_name(scene)}", ""]
            for entry in of_scene:
                text = " ".join(entry.data.get("told", entry.text).split())
                lines.append(f"- {'*In secret:* ' * entry.secret}{escaped(text)}")
            lines.append("")
    return "\n".join(lines)


def escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&~|]|^[#+-]", lambda mark: "\\" + mark[0], text)
