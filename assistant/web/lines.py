"""The MC's log, and the answers that are not in the journal."""

from collections.abc import Sequence
from typing import NamedTuple

from assistant.campaign import Entry, Write
from assistant.reply import Reply
from assistant.web.cards import Json

VERBS = {"undo": "Undone", "redo": "Redone"}


class Line(NamedTuple):
    revision: int
    shown: Json | None = None


def shown(lines: Sequence[Line]) -> list[Json]:
    return [line.shown for line in lines if line.shown]


def is_folded(writes: Sequence[Write], at: int) -> bool:
    """Whether a write is an undo that only folds an entry into the next, and so is no line of its own."""
    folded = any(each.kind == "record" and each.entry.data.get("folds") for each in writes[at + 1 : at + 2])
    return writes[at].kind == "undo" and bool(folded or writes[at].entry.data.get("asks"))


def written(writes: Sequence[Write]) -> list[Line]:
    lines = []
    for at, write in enumerate(writes):
        replaced = writes[at - 1].entry if at and write.entry.data.get("folds") else None
        lines.append(Line(write.revision, None if is_folded(writes, at) else _line(write, replaced)))
    return lines


def _id(entry: Entry) -> str:
    """An undo or a redo has that of the line that it crosses."""
    return f"{entry.id}@{entry.time}"


def _line(write: Write, replaced: Entry | None) -> Json:
    entry = write.entry
    line: Json = {"revision": write.revision, "secret": entry.secret, "entry": _id(entry)}
    if write.kind != "record":
        return line | {"status": write.kind, "text": f"{VERBS[write.kind]}: {entry.summary or entry.text}"}
    line |= {"status": "done", "heard": entry.heard, "seat": entry.seat, "text": entry.text}
    # A roll's lists are buttons on the page, so its log leaves them out.
    line["brief"] = entry.data.get("told") if entry.data.get("about") else None
    line |= {"about": entry.data.get("about", []), "corrects": entry.data.get("replaces", [])}
    line |= {"replaces": _id(replaced)} if replaced and not replaced.data.get("asks") else {}
    return line | {"watched": True} if entry.data.get("watched") else line


def of_reply(reply: Reply, seat: str | None) -> Json:
    """An answer that changed nothing, and so is not in the journal."""
    line = {"status": reply.status, "heard": reply.heard, "text": reply.text}
    return line | {"seat": seat, "secret": reply.secret}
