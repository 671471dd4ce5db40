"""The past: undo, redo, recaps and the log."""

import re
from collections.abc import Sequence
from itertools import groupby

from assistant.campaign import Entry, Turn
from assistant.conversation.sitting import Answer, Sitting
from assistant.english import plural
from assistant.rules import lists, questions, step
from assistant.rules.command import Command, Refusal
from assistant.rules.events import Asked, Began, Event, Retaken, Said

_LONGEST_RECAP = 20
_MOST_STEPS = 100


def cross(sitting: Sitting, turn: Turn, command: Command, key: str | None) -> list[Event]:
    """Undo or redo: the game becomes the snapshot on the far side of an entry."""
    back, before, crossed = command.intent == "undo", turn.game, list[Entry]()
    if not 1 <= (count := 1 if command.count is None else command.count) <= _MOST_STEPS:
        raise Refusal(f"I {command.intent} from 1 to {_MOST_STEPS} steps at a time.")
    while len(crossed) < count and (entry := (turn.undo if back else turn.redo)(None if crossed else key)):
        crossed.append(entry)
    if not crossed:
        raise Refusal(f"There is nothing to {command.intent}.")
    after, secret = turn.game, any(entry.secret for entry in crossed)
    told = [
        "Cancelled. Nothing changed."
        if back and entry.data.get("asks")
        else f"{'Undone' if back else 'Redone'}: {entry.summary or entry.text}"
        for entry in crossed
    ]
    events: list[Event] = [
        Began(command.but(secret=secret)),
        Retaken(""),
        *(Said(line, "total") for line in told),
    ]
    events += step.changes(before, after, ended=not secret)
    asked = questions.latest(after, None)
    if (
        asked
        and all(asked.line != each.line for each in before.questions)
        and (secret or not asked.command.secret)
    ):
        events.append(Asked(asked))
    shown = [each for each in lists.in_turn(after.lists) if secret or not each.call.secret]
    reopened = next((each.roll for each in shown if each not in before.lists), None)
    return events + [lists.shown(sitting.pack, after, each) for each in shown if each.roll == reopened]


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


def public(entry: Entry, text: str) -> str:
    """Some `text` of an entry's, or what the players may read in its place."""
    return "" if entry.secret else str(entry.data.get("public", text))


def recap(sitting: Sitting, command: Command) -> Answer:
    game, campaign, span = sitting.game, sitting.campaign, command.said("span") or "scene"
    if span == "latest":
        entries = campaign.entries(last=10 * _LONGEST_RECAP)
    else:
        night = game.night - (span == "last night")
        entries = campaign.entries(night=night, scene=game.scene if span == "scene" else None)
    passed = () if span == "latest" else ("setup", "new_night", *["new_scene"] * (span == "scene"))
    told = [
        public(entry, summary).partition("\n")[0] if sitting.seat else summary
        for entry in standing(entries)
        if (command.secret or not entry.secret) and entry.data.get("intent") not in passed
        if (summary := entry.summary or entry.text)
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


def markdown(entries: Sequence[Entry], secrets: bool) -> str:
    """The log, by night and scene."""
    lines = []
    told = [entry for entry in standing(entries) if secrets or public(entry, entry.text)]
    for night, of_night in groupby(told, key=lambda entry: entry.night):
        lines += [f"# Night {night}", ""]
        for scene, of_scene in groupby(of_night, key=lambda entry: entry.scene):
            lines += [f"## Scene {scene}", ""]
            for entry in of_scene:
                text = entry.data.get("told", entry.text)
                text = " ".join((text if secrets else public(entry, text)).split())
                lines.append(f"- {'*In secret:* ' * entry.secret}{_escaped(text)}")
            lines.append("")
    return "\n".join(lines)


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&~|]|^[#+-]", lambda mark: "\\" + mark[0], text)
