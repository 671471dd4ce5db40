"""The log on the players' pages. It is numbered by its own lines, so that no gap tells of a secret."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from assistant.campaign import Write
from assistant.conversation.audiences import known_entry
from assistant.web.cards import Json
from assistant.web.lines import VERBS, is_folded

_REACH = 1000  # lines; far more than a correction can go back


class _Line(NamedTuple):
    shown: Json
    entry: tuple[int, float]
    about: frozenset[int]


class PlayersLog(NamedTuple):
    lines: tuple[_Line, ...] = ()

    @property
    def revision(self) -> int:
        return len(self.lines)

    def between(self, after: int, before: int | None = None) -> list[Json]:
        """The lines after one revision, and before another."""
        return [line.shown for line in self.lines[max(after, 0) : before and before - 1]]

    def follows(self, earlier: "PlayersLog") -> bool:
        """Whether it has only grown since."""
        return self.lines[: earlier.revision] == earlier.lines

    def with_writes(self, writes: Sequence[Write]) -> "PlayersLog":
        lines = list(self.lines)
        for at, write in enumerate(writes):
            if write.kind == "record" and (hidden := set(write.entry.data.get("hides", ()))):
                lines = _without(lines, hidden)
            if not is_folded(writes, at) and (line := _line(lines, write, writes[at - 1] if at else None)):
                lines.append(line)
        return PlayersLog(tuple(lines))


def _without(lines: list[_Line], actions: set[int]) -> list[_Line]:
    """Without the last lines about actions that were made secret after the event."""
    first = len(lines)
    for at in reversed(range(len(lines))):
        if lines[at].about and max(lines[at].about) < min(actions):
            break
        first = at
    kept = [line for line in lines[first:] if not (line.about and line.about <= actions)]
    renumbered = (e._replace(shown=e.shown | {"revision": first + at}) for at, e in enumerate(kept, 1))
    return [*lines[:first], *renumbered]


def _corrected(lines: Sequence[_Line], actions: Collection[int]) -> list[str]:
    """The standing lines about actions that were played again. An action's own id would count the secrets."""
    found, statuses = [], dict[tuple[int, float], str]()
    for line in reversed(lines[-_REACH:] if actions else ()):
        stands = statuses.setdefault(line.entry, line.shown["status"]) != "undo"
        if stands and line.about and line.about <= set(actions):
            found += line.shown.get("about", [])
    return found


def _line(lines: Sequence[_Line], write: Write, previous: Write | None) -> _Line | None:
    """Notes stay off the phones, and a question is a prompt there and no line."""
    entry = known_entry(write.entry)
    if entry is None or entry.data.get("asks") or entry.data.get("intent") == "note":
        return None
    key, revision = (entry.id, entry.time), len(lines) + 1

    def name(key: tuple[int, float]) -> str | None:
        return next((line.shown["entry"] for line in reversed(lines) if line.entry == key), None)

    shown: Json = {"revision": revision, "secret": False}
    if write.kind != "record":
        summary = (entry.summary or entry.text).partition("\n")[0]
        shown |= {"entry": name(key), "status": write.kind, "text": f"{VERBS[write.kind]}: {summary}"}
    else:
        shown |= {"entry": str(revision), "status": "done", "heard": entry.heard, "seat": entry.seat}
        shown |= {"text": entry.text, "brief": entry.data.get("told") if entry.data.get("about") else None}
        shown |= {
            "about": [str(revision)],
            "corrects": _corrected(lines, write.entry.data.get("replaces", ())),
        }
        if previous and write.entry.data.get("folds") and not previous.entry.data.get("asks"):
            shown["replaces"] = name((previous.entry.id, previous.entry.time))
    return _Line(shown, key, frozenset(entry.data.get("about", ())))
