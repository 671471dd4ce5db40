"""What every pack is given: the parts in packs/common, each unless the pack has its own way of doing that."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache, reduce
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

import yaml

from assistant.pack.folders import merged
from assistant.pack.schema import ARMOUR, Detail, Pack
from assistant.shipped import shipped

FOLDER = shipped("packs") / "common"
_KEY = re.compile(r"[a-z]\w*", re.ASCII)
_HARM = ("harm", "wounds", "damage", "injury", "hp", "hit_points", "health")
_COUNTS_DOWN = _HARM[4:]
# A key may stand in only one section of each of these.
_NAMESPACES = (("tracks", "tags", "groups", "formulas", "tables", "scores"), ("moves", "commands"))


class Completed(NamedTuple):
    rules: dict[str, Any]
    phrases: dict[str, Any]  # each part's grammar, by its file


def completed(own: dict[str, Any], house: Mapping[str, Any]) -> Completed:
    """Lay a pack over the common parts that suit it. Its house rules are only looked at, for keys in use."""
    names, rules, phrases = _names(own), own, {}
    for path in sorted(FOLDER.glob("*.toml")):
        part = tomllib.loads(_filled(path, names))
        replaced = any(_at(own, *place.split(".")) is not None for place in part.pop("unless", ()))
        needed = (_at(rules, *place.split(".")) for place in part.pop("with", ()))
        if replaced or None in needed or any(_clashes(part, merged(own, house))):
            continue
        rules = merged(merged(rules, part), rules)  # The pack's keys win, and keep their order.
        if (said := path.with_suffix(".yaml")).exists():
            phrases[str(said)] = _grammar(_filled(said, names))
    return Completed(rules, phrases)


def with_traits(pack: Pack) -> Pack:
    """Give each thing that can be said of a new foe a slot."""
    return pack.but(details=dict.fromkeys(pack.traits, Detail()) | pack.details)


def is_common(source: str) -> bool:
    """Whether a grammar's file is one that every pack shares."""
    return Path(source).parent in (FOLDER, shipped("grammars"))


def _names(own: Mapping[str, Any]) -> dict[str, str]:
    """The pack's own keys for the things that the parts speak of."""
    tracks = _section(own, "tracks")
    grouped = (key for key in tracks if _at(tracks, key, "group") in _HARM)
    harm = _at(own, "harm") or [*(key for key in _HARM if key in tracks), *grouped, "harm"][0]
    names = {
        "harm": harm,
        "armour": next((key for key in ARMOUR if key in tracks), ARMOUR[0]),
        "features": own.get("features") or "learnt",
    }
    # What is no key is reported with the pack's other mistakes.
    names = {name: key if _KEY.fullmatch(str(key)) else name for name, key in names.items()}
    pooled = (key for key in tracks if _at(tracks, key, "on") == ["group"] and _KEY.fullmatch(key))
    names["pooled"] = str([key for key in pooled if _at(tracks, key, "spent")])
    if harm in _COUNTS_DOWN or _at(tracks, names["harm"], "loss"):
        return names | {"sign": "-1", "end": "0", "loss": f'loss = "{names["harm"]}_lost"'}
    return names | {"sign": "1", "end": f"most.{names['harm']}", "loss": ""}


def _filled(path: Path, names: Mapping[str, str]) -> str:
    return Template(_text(path)).substitute(names)


@cache
def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


@cache
def _grammar(text: str) -> Any:
    return yaml.load(text, yaml.CSafeLoader)


def _at(data: Any, *place: str) -> Any:
    return reduce(lambda part, key: part.get(key) if isinstance(part, dict) else None, place, data)


def _section(data: Any, name: str) -> dict[str, Any]:
    return found if isinstance(found := _at(data, name), dict) else {}


def _clashes(part: Mapping[str, Any], own: Mapping[str, Any]) -> Iterator[str]:
    """The part's keys that the pack uses for something of another kind."""
    scores = {key for row in _section(own, "scores").values() for key in _section(row, "names")}
    for sections in _NAMESPACES:
        for section in sections:
            others = {key for other in sections if other != section for key in _section(own, other)}
            yield from _section(part, section).keys() & (others | (scores if "scores" in sections else set()))
