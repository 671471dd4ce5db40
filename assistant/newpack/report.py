"""What was read for a new pack, and what was left."""

from collections.abc import Iterator
from pathlib import Path

from assistant.book.chapters import Chapter
from assistant.book.report import understood
from assistant.english import listing, plural
from assistant.pack import Pack

FILE = "report.txt"
_MOST_NOTES = 10


def summary(pack: Pack, chapter: Chapter, folder: Path) -> Iterator[str]:
    everyones = [key for key in chapter.moves if not pack.moves[key].learnt]
    learnt = len(chapter.moves) - len(everyones)
    yield f"Wrote {pack.name} in {folder}."
    yield from _sheet(pack)
    yield f"{plural(len(everyones), 'move')} for everyone:"
    for key in everyones:
        yield next(understood(pack, chapter, key))
    if pack.playbooks:
        names = listing(each.name for each in pack.playbooks.values())
        yield f"{plural(len(pack.playbooks), 'playbook')}: {names}."
    yield from [f"{plural(learnt, 'move')} to be learnt."] if learnt else []
    yield from [f"{plural(len(pack.foes), 'kind')} of foe."] if pack.foes else []
    yield from chapter.notes[:_MOST_NOTES]
    left = sum(map(len, chapter.left.values()))
    yield f"{plural(left, 'rule')} will be read out, and not applied. They are listed in {folder / FILE}."


def in_full(pack: Pack, chapter: Chapter) -> Iterator[str]:
    yield from _sheet(pack)
    for key in (*chapter.moves, *chapter.playbooks):
        yield from understood(pack, chapter, key)
    yield from chapter.notes


def _sheet(pack: Pack) -> Iterator[str]:
    yield f"Stats: {listing(pack.stats.names.values())}."
    yield f"Tracks: {listing(track.name for track in pack.tracks.values())}."
    marks = (
        [pack.title(effect.add or "") for effect in pack.triggers["a_miss"].effects]
        if "a_miss" in pack.triggers
        else []
    )
    yield from (f"Every miss marks {each}." for each in marks)
    for track in pack.tracks.values():
        yield from [f"{track.name} can be spent to make the last roll {track.spent}."] if track.spent else []
    if penalties := [f"{each.amount} {each.label}" for each in pack.roll.modifiers]:
        yield f"Conditions count against their moves: {listing(penalties)}."
