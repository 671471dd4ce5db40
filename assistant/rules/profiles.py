"""A sheet under its pack's own keys, as files and the page hold it, and as a status reads it."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from assistant.english import listing, sentence
from assistant.errors import AssistantError
from assistant.files import suggestion, validated
from assistant.pack import Pack
from assistant.pack.schema import Scores, Tag, Track
from assistant.rules.scope import Scope
from assistant.rules.sheet import ON, Sheet
from assistant.values import SHEET_FIELDS, Kind, key_of


def tracks_on(pack: Pack, kind: Kind) -> dict[str, Track]:
    return {key: track for key, track in pack.tracks.items() if kind in track.on}


def tags_on(pack: Pack, kind: Kind) -> dict[str, Tag]:
    return {key: tag for key, tag in pack.tags.items() if kind in tag.on}


def places(pack: Pack, kind: Kind = "character") -> dict[tuple[str, ...], tuple[str, str]]:
    """Where each score, track and tag stands in a file, with which of those it is, and its key."""
    rows = pack.scores.items() if kind == "character" else ()
    return {
        **{(group, key): ("score", key) for group, row in rows for key in row.names},
        **{(*filter(None, [t.group]), key): ("track", key) for key, t in tracks_on(pack, kind).items()},
        **{(key,): ("tag", key) for key in tags_on(pack, kind)},
    }


def written(pack: Pack, sheet: Sheet) -> dict[str, Any]:
    data, scope = sheet.model_dump(mode="json", include=set(SHEET_FIELDS)), Scope(pack, sheet)
    for place, (what, key) in places(pack, sheet.kind).items():
        value = (
            sheet.score(key) if what == "score" else scope.level(key) if what == "track" else scope.tag(key)
        )
        if what == "tag" and (remark := pack.tags[key].remark):
            value = [{"text": item, remark: sheet.remarks.get(item)} for item in scope.items(key)]
        holder = data.setdefault(place[0], {}) if len(place) > 1 else data
        holder[place[-1]] = list(value) if isinstance(value, tuple) else value
    return data


def read(
    pack: Pack, given: Mapping[str, Any], where: object, kind: Kind = "character", old: Sheet | None = None
) -> Sheet:
    """A sheet from a file. Over an `old` one, it changes what it gives and keeps the rest."""
    known = places(pack, kind)
    data: dict[str, Any] = (old or Sheet(name="new", kind=kind)).model_dump(exclude=None if old else {"name"})
    for place, value in _flat(given, known, where).items():
        at = f"{where}: {'.'.join(place)}"
        if place not in known:
            data[place[0]] = value
        elif (found := known[place])[0] == "tag":
            tag = pack.tags[found[1]]
            if tag.remark and isinstance(value, list):
                remarked = dict(_remarked(each, tag.remark, at) for each in value)
                kept = {k: v for k, v in data["remarks"].items() if k not in data["tags"].get(found[1], ())}
                value, data["remarks"] = list(remarked), kept | {k: v for k, v in remarked.items() if v}
            data["tags"][found[1]] = _items(tag.but(values=pack.values(tag)), value, at)
        else:
            data[f"{found[0]}s"][found[1]] = _whole(value, at)
    sheet = validated(
        Sheet, data | {"tags": {key: each for key, each in data["tags"].items() if each}}, where
    )
    for place, (what, key) in known.items():
        if what == "tag" or key not in getattr(sheet, f"{what}s"):
            continue
        most = pack.rows[key].most if what == "score" else 0
        least, most = (-most, most) if what == "score" else Scope(pack, sheet).bounds(key)
        if not least <= (value := getattr(sheet, f"{what}s")[key]) <= most:
            raise AssistantError(
                f"{where}: {'.'.join(place)}: should be from {least} to {most}, not {value}."
            )
    return trimmed(pack, sheet)


def trimmed(pack: Pack, sheet: Sheet) -> Sheet:
    """A track that is where it would start goes on following its formula, and so do a tag's given items."""
    for key in (key for key, tag in pack.tags.items() if tag.also and key in sheet.tags):
        given = Scope(pack, sheet.with_tag(key, ())).items(key)
        sheet = sheet.with_tag(key, tuple(each for each in sheet.tagged(key) if each not in given))
    for key in sheet.tracks.keys() & pack.tracks.keys():
        unset = sheet.but(tracks={each: level for each, level in sheet.tracks.items() if each != key})
        if (
            not pack.tracks[key].start.lstrip("-").isdecimal()
            and Scope(pack, unset).level(key) == sheet.tracks[key]
        ):
            sheet = unset
    return sheet


def _flat(
    given: Mapping[str, Any], known: Mapping[tuple[str, ...], Any], where: object
) -> dict[tuple[str, ...], Any]:
    groups = {place[0] for place in known if len(place) > 1}
    flat: dict[tuple[str, ...], Any] = {}
    for key, value in given.items():
        if key in groups and not isinstance(value, dict):
            inner = next(place[1] for place in known if place[0] == key)
            raise AssistantError(f"{where}: {key}: should be a table, such as {key} = {{ {inner} = 1 }}.")
        flat |= {(key, inner): item for inner, item in value.items()} if key in groups else {(key,): value}
    for place in flat:
        if place not in known and (len(place) > 1 or place[0] not in SHEET_FIELDS):
            homes = [each[0] for each in known if len(each) > 1 and each[1] == place[-1]]
            beside = [each[1] for each in known if each[:1] == place[:1]] if len(place) > 1 else []
            cure = suggestion(
                place[-1], beside or dict.fromkeys((*SHEET_FIELDS, *(each[0] for each in known)))
            )
            reason = f'unknown key here. It belongs under "{homes[0]}".' if homes else f"unknown key. {cure}"
            raise AssistantError(f"{where}: {'.'.join(part[:60] for part in place)}: {reason}")
    return {place: value for place, value in flat.items() if value is not None}


def _whole(value: Any, at: str) -> int:
    if isinstance(value, bool):
        raise AssistantError(f"{at}: should be a number, not true or false.")
    if len(digits := str(value).lstrip("+-")) > 20 and digits.isdecimal():
        raise AssistantError(f"{at}: {digits[:20]}... is far too large. Give a smaller number.")
    try:
        if float(value) == int(float(value)):
            return int(float(value))
    except (TypeError, ValueError, OverflowError):
        pass
    raise AssistantError(f"{at}: should be a whole number, not {str(value)[:60]!r}.")


def _remarked(given: Any, remark: str, at: str) -> tuple[str, Any]:
    """An item and its remark, from a table or from "item (remark)"."""
    if isinstance(given, str):
        found = re.fullmatch(r"(.+) \(([^()]+)\)", given.strip())
        return (found[1], found[2]) if found else (given, None)
    if not (
        isinstance(given, dict) and isinstance(given.get("text"), str) and given.keys() <= {"text", remark}
    ):
        raise AssistantError(f'{at}: each should be a table of "text" and "{remark}".')
    return given["text"], given.get(remark)


def _items(tag: Tag, value: Any, at: str) -> list[Any]:
    if tag.holds == "flag":
        if str(value).lower() not in ("true", "false", "yes", "no", "1", "0"):
            raise AssistantError(f"{at}: should be true or false, not {str(value)[:60]!r}.")
        return [ON] * (str(value).lower() in ("true", "yes", "1"))
    if tag.holds == "one":
        value = [] if key_of(str(value)) in ("", "none", tag.start) else [value]
    if not isinstance(value, list | tuple):
        raise AssistantError(f"{at}: should be a list in square brackets, not {str(value)[:60]!r}.")
    items = [key_of(each) if tag.holds == "moves" and isinstance(each, str) else each for each in value]
    return [_among(tag.values, item, at) for item in items] if tag.values else items


def _among(values: tuple[str, ...], item: object, at: str) -> str:
    if value := value_among(values, item):
        return value
    raise AssistantError(f'{at}: "{str(item)[:60]}" is not allowed. {suggestion(item, values)}')


def value_among(values: tuple[str, ...], item: object) -> str | None:
    """Whatever its case or spaces. A bare number is the value that ends in it, as 8 is "d8"."""
    letters = key_of(str(item)[:200]).replace("_", "")
    for value in values:
        if letters in (key_of(value).replace("_", ""), "".join(filter(str.isdigit, value)) or None):
            return value
    return None


def scores(pack: Pack, sheet: Sheet, only: Sequence[Scores] = ()) -> str:
    rows = only or (*pack.side_rows, pack.stats)
    return sentence(
        ", ".join(f"{name} {sheet.score(key):+}" for row in rows for key, name in row.names.items())
    )


def tracks(scope: Scope, *shown: str) -> list[str]:
    """The tracks that are `shown` in these ways, in words. One that is only marked is left out at 0."""
    found = (
        scope.given(level=level).fill(track.reads) if track.reads else f"{track.name} {level}"
        for key, track in tracks_on(scope.pack, scope.sheet.kind).items()
        if track.shown in shown and ((level := scope.level(key)) or track.shown == "always")
    )
    return list(filter(None, found))


def tags(scope: Scope, *shown: str, only: str | None = None) -> list[str]:
    lines = []
    for key, tag in tags_on(scope.pack, scope.sheet.kind).items():
        items = [scope.pack.title(each) if tag.holds == "moves" else each for each in scope.items(key)]
        items = items or ([tag.start] if tag.start and tag.shown == "profile" else [])
        if items and tag.shown in shown and only in (None, key):
            read = [scope.given(item=item).fill(tag.reads or "{item}") for item in items]
            many = "; ".join(read) if any("," in each for each in read) else listing(read)
            lines.append(
                sentence(scope.fill(tag.reads) or tag.name if tag.holds == "flag" else f"{tag.name}: {many}")
            )
    return lines
