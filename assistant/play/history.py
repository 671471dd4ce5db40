"""The past: undo, redo, recaps and the log."""

import re
from collections.abc import Sequence
from itertools import groupby

from assistant.campaign import Entry
from assistant.play.memory import Question
from assistant.play.moment import Moment, Result, handles
from assistant.rules.game import Refusal
from assistant.speaking.lines import plural
from assistant.speaking.sheets import changes

_LONGEST_RECAP = 20


@handles("undo")
@handles("redo")
def undo(moment: Moment) -> Result:
    back, asked = moment.intent == "undo", moment.question
    if back and asked and asked.fresh and asked.wants != "setup":
        return cancel(moment)
    turn, lead, entry = moment.turn, [], None
    for step in range(moment.slots.get("count", 1)):
        key = None if step else moment.key
        if not (crossed := turn.undo(key) if back else turn.redo(key)):
            break
        entry = crossed
        moment.secret |= entry.secret
        lead.append(f"{'Undone' if back else 'Redone'}: {entry.summary or entry.text}")
    if entry is None:
        raise Refusal(f"There is nothing to {moment.intent}.")
    before, moment.game = moment.game, turn.game
    changed = changes(before, moment.game, moment.book, secret=moment.secret, taken_back=True)
    result = Result([*lead, *(line for line in changed if line != entry.summary)])
    if reopened := [each.roll for each in moment.lists if each not in before.lists]:
        result.about = (reopened[0],)
    if back and entry.data.get("intent") == "setup" and asked and asked.wants == "setup":
        name, score = (entry.data["slots"][slot] for slot in ("character", "score"))
        result.question = Question(
            "setup", {"character": name, "score": score}, "setup", f"{name}'s {score}?"
        )
        result.prompts = [result.question.prompt]
    return result


@handles("cancel", players=True)
def cancel(moment: Moment) -> Result:
    if (asked := moment.question) is None:
        raise Refusal(
            'No question is waiting. Say "undo" to take back the last change, or "skip" for a list.'
        )
    moment.memory.questions.remove(asked)
    return Result(["Set-up ended." if asked.wants == "setup" else "Cancelled. Nothing changed."])


def standing(entries: Sequence[Entry]) -> list[Entry]:
    """The entries, less those whose outcome a later correction replaced."""
    kept: list[Entry] = []
    replaced: set[int] = set()
    first = None
    for entry in reversed(entries):
        if first is not None and entry.id >= first:
            continue
        if next(iter(entry.data.get("about", ())), None) not in replaced:
            kept.append(entry)
        replaced.update(entry.data.get("replaces", ()))
        first = entry.data.get("first")
    return kept[::-1]


@handles("recap", players=True, looks=True)
def recap(moment: Moment) -> Result:
    game, span = moment.game, moment.slots.get("span", "scene")
    if span == "last night":
        entries = moment.campaign.entries(night=game.night - 1)
    elif span == "latest":
        entries = moment.campaign.entries(last=10 * _LONGEST_RECAP)
    else:
        entries = moment.campaign.entries(night=game.night, scene=game.scene if span == "scene" else None)
    told = [entry for entry in standing(entries) if moment.secret or not entry.secret]
    if span != "latest":
        told = [entry for entry in told if entry.data.get("intent") not in ("setup", "new_night")]
        told = [entry for entry in told if span != "scene" or entry.data.get("intent") != "new_scene"]
    shown = told[-max(1, moment.slots.get("count", 5 if span == "latest" else _LONGEST_RECAP)) :]
    heading = {"scene": "This scene", "night": "Tonight", "latest": "Lately"}.get(span, "Last night")
    if not shown:
        return Result([f"{heading}: nothing yet."])
    part = (
        f", the last {len(shown)} of {plural(len(told), 'event')}"
        if told != shown and span != "latest"
        else ""
    )
    return Result([f"{heading}{part}.", *(entry.summary or entry.text for entry in shown)])


def markdown(entries: Sequence[Entry], secrets: bool) -> str:
    """The log, by night and scene."""
    lines = []
    told = [entry for entry in standing(entries) if secrets or not entry.secret]
    for night, of_night in groupby(told, key=lambda entry: entry.night):
        lines += [f"# Night {night}", ""]
        for scene, of_scene in groupby(of_night, key=lambda entry: entry.scene):
            lines += [f"## Scene {scene}", ""]
            for entry in of_scene:
                text = " ".join(entry.data.get("told", entry.text).split())
                lines.append(f"- {'*In secret:* ' * entry.secret}{_escaped(text)}")
            lines.append("")
    return "\n".join(lines)


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&~|]|^[#+-]", lambda mark: "\\" + mark[0], text)
