"""The log's lines, as the MC and as the players may read them."""

from collections.abc import Sequence
from typing import NamedTuple

from assistant.campaign import Entry, Write
from assistant.conversation import history
from assistant.reply import Reply
from assistant.web.access import Role
from assistant.web.cards import Json

_VERBS = {"undo": "Undone", "redo": "Redone"}


class Line(NamedTuple):
    revision: int
    mc: Json | None = None
    player: Json | None = None


def read_by(role: Role, lines: Sequence[Line]) -> list[Json]:
    return [shown for line in lines if (shown := line.mc if role == "mc" else line.player)]


def written(writes: Sequence[Write]) -> list[Line]:
    """An undo that only folds an entry into the next is no line of its own."""
    lines = []
    for at, write in enumerate(writes):
        following = writes[at + 1 : at + 2]
        folded = any(each.kind == "record" and each.entry.data.get("folds") for each in following)
        if write.kind == "undo" and (folded or write.entry.data.get("asks")):
            lines.append(Line(write.revision))
        else:
            replaced = writes[at - 1].entry if at and write.entry.data.get("folds") else None
            lines.append(_line(write, replaced))
    return lines


def _id(entry: Entry) -> str:
    """An undo or a redo has that of the line that it crosses."""
    return f"{entry.id}@{entry.time}"


def _line(write: Write, replaced: Entry | None) -> Line:
    entry = write.entry
    line: Json = {"revision": write.revision, "secret": entry.secret, "entry": _id(entry)}
    if write.kind != "record":
        summary, line["status"] = entry.summary or entry.text, write.kind
        public = history.public(entry, summary).partition("\n")[0]
        mc, player = (line | {"text": f"{_VERBS[write.kind]}: {text}"} for text in (summary, public))
        return Line(write.revision, mc, player if public else None)
    line |= {"status": "done", "heard": entry.heard, "seat": entry.seat, "text": entry.text}
    # A roll's lists are buttons on the page, so its log leaves them out.
    line["brief"] = entry.data.get("told") if entry.data.get("about") else None
    line |= {"replaces": _id(replaced)} if replaced and not replaced.data.get("asks") else {}
    public = history.public(entry, entry.text)
    player = line | {"heard": "", "text": public, "brief": None} if "public" in entry.data else line
    mc = line | {"watched": True} if entry.data.get("watched") else line
    return Line(write.revision, mc, player if public else None)


def of_reply(reply: Reply, seat: str | None) -> Json:
    """An answer that changed nothing, and so is not in the journal."""
    hidden = reply.secret and seat is not None
    text = "That is for the MC's eyes only." if hidden else reply.text
    return {"status": reply.status, "heard": reply.heard, "seat": seat, "text": text, "secret": reply.secret}
