"""A sheet as the page draws it: its tracks and tags, in the looks that its pack gives them."""

from collections.abc import Iterator
from typing import Any

from assistant.pack import Pack
from assistant.pack.page import Look
from assistant.rules import profiles
from assistant.rules.scope import Scope
from assistant.rules.sheet import Sheet
from assistant.wording import sheets

Json = dict[str, Any]

_PLAIN = Look()
_MOST_PIPS = 40


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def look_of(pack: Pack, key: str) -> Look:
    return pack.page.looks.get(key, _PLAIN)


def label_of(scope: Scope, key: str) -> str:
    return scope.fill(look_of(scope.pack, key).label) or capital(scope.pack.title(key))


def card(pack: Pack, sheet: Sheet) -> Json:
    scope = Scope(pack, sheet)
    marks = [
        *_marks(scope),
        *({"text": text, "colour": "blue"} for text in sheets.hold_words(pack, sheet)),
        *({"text": sheets.bonus_words(pack, bonus), "colour": "gold"} for bonus in sheet.bonuses),
    ]
    rows = pack.scores.values() if sheet.kind == "character" else ()
    return sheet.model_dump(include={"id", "name", "kind", "hidden"}) | {
        "gauges": list(_gauges(scope)),
        "marks": marks,
        "scores": [[[label_of(scope, key), sheet.score(key)] for key in row.names] for row in rows],
    }


def _gauges(scope: Scope) -> Iterator[Json]:
    """A group of tracks that is drawn as boxes shares one gauge. Any other track has its own."""
    pack = scope.pack
    tracks = {k: t for k, t in profiles.tracks_on(pack, scope.sheet.kind).items() if t.shown != "never"}
    gauges = {t.group if look_of(pack, t.group or "").shape == "boxes" else k: t for k, t in tracks.items()}
    # A pack that says nothing of sizes has its first two constant tracks drawn large.
    unsized = all(look.size != "large" for look in pack.page.looks.values())
    leading = [key for key, track in gauges.items() if track.shown == "always"][: 2 * unsized]
    for key, track in gauges.items():
        key = key or ""
        look, level = look_of(pack, track.group or key), scope.total(key)
        usual = track.shown == "always" or (track.shown == "marked" and level) or look is not _PLAIN
        most = scope.number(look.of or track.most)
        varies = track.shown == "always" and not track.most.isdecimal()
        parts = pack.tracks_of(key) if key not in tracks else []
        yield {
            "label": label_of(scope, key),
            "level": level,
            "signed": scope.number(track.least) < 0,
            "of": most if look.of or look.shape != "number" or varies else None,
            "shape": look.shape if most <= _MOST_PIPS else "number",
            "colour": look_of(pack, key).colour or look.colour,
            "size": "large" if key in leading else look.size if usual or parts else "small",
            "group": key in tracks and track.group and capital(pack.title(track.group)),
            "parts": [[pack.title(part), scope.level(part)] for part in parts],
        }


def _marks(scope: Scope) -> Iterator[Json]:
    pack = scope.pack
    for key, tag in profiles.tags_on(pack, scope.sheet.kind).items():
        look = look_of(pack, key)
        held = scope.items(key) or ([tag.start] if tag.start and tag.shown == "profile" else [])
        items = [pack.title(each) if tag.holds == "moves" else each for each in held]
        if not items or tag.shown == "never":
            continue
        mark: Json = {
            "colour": look.colour or ("red" if tag.pending or tag.notable else None),
            "small": look.size == "small" or (tag.shown == "profile" and look is _PLAIN),
        }
        read = [scope.given(item=item).fill(look.label or tag.reads or "{item}") for item in items]
        if look.label:
            yield from (mark | {"text": text} for text in read)
        elif tag.holds == "flag":
            yield mark | {"text": scope.fill(tag.reads) or tag.name}
        else:
            yield mark | {"heading": tag.name, "text": ("; " if "," in "".join(read) else ", ").join(read)}


def steppers(pack: Pack, sheet: Sheet) -> list[Json]:
    """Every number on a sheet, under headings. A step is relative, so it overwrites nobody's change."""
    scope = Scope(pack, sheet)
    groups: dict[str, list[Json]] = {}

    def add(heading: str, key: str, value: int, intent: str, slot: str) -> None:
        tap = {"intent": intent, "slots": {"character": sheet.name, slot: key}}
        name = pack.tracks[key].name if slot == "track" else pack.title(key)
        groups.setdefault(capital(heading), []).append({"label": capital(name), "value": value, "tap": tap})

    for key, track in profiles.tracks_on(pack, sheet.kind).items():
        if track.shown != "never":
            add(pack.title(track.group) if track.group else "tracks", key, scope.level(key), "set", "track")
    for heading, row in pack.scores.items() if sheet.kind == "character" else ():
        for key in row.names:
            add(heading.replace("_", " "), key, sheet.score(key), "set_score", "score")
    return [{"heading": heading, "rows": rows} for heading, rows in groups.items()]
