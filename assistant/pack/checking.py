"""The mistakes that a pack's shape alone does not show: names that mean nothing."""

from collections.abc import Collection, Iterator
from functools import cache
from typing import Any, get_args

from pydantic import BaseModel

from assistant.files import Mistake, Place, suggestion
from assistant.pack import circles, formulas
from assistant.pack.moves import Change, Effect, Move
from assistant.pack.schema import MOMENTS, Pack, Playbook, Trigger
from assistant.values import SHEET_FIELDS, TIERS, key_of

# What a formula may name besides the pack's own scores, tracks, tags, tables and formulas.
BUILT_IN = (
    *("name", "kind", "they", "them", "their", "s", "es", "is", "has", "anyone", "bonuses", "links"),
    *("sheet", "tracks", "roller", "target", "ally", "other", "group", "least"),
    *("said", "rules", "move", "kinds", "facts", "titles", "tier", "messy", "dice", "total", "can_advance"),
    *("helped", "saved", "die", "passed", "amount", "soak", "track", "level", "change", "gained", "before"),
    *("item", "picked", "rolled", "lowest", "hits", "rollers", "bonus", "reason", "stops", "most"),
    *("extra", "feature", "remarks"),
)
_RESERVED = (*SHEET_FIELDS, "said", "rules", "kind", "scores", "tracks", "tags", "remarks")
_RULES = ("dice", "house", "modifier_cap")
_ROLLS = "a move, its kind or a score"
_TIME = ("new_scene", "new_night")


def mistakes(pack: Pack, slots: Collection[str]) -> Iterator[Mistake]:
    """`slots` are the parts of a command that the engine knows."""
    parts = list(_parts(pack, ()))
    thrown = {part.throw for _, part, _ in parts if isinstance(part, Effect) and part.throw}
    own = [*pack.rows, *pack.tracks, *pack.tags, *pack.groups, *pack.formulas, *pack.tables, *thrown]
    known = {*own, *BUILT_IN, *(row.slot for row in pack.scores.values())}
    inside = {"said": [*slots, *pack.details], "rules": [*pack.switches, "dice"], "tracks": [*pack.tracks]}
    inside |= {name: [*known] for name in formulas.SHEETS} | {"links": [*pack.links], "most": [*pack.tracks]}
    tabled = {*pack.tables, *pack.formulas, "facts", "titles", "extra"}
    for place, part, mark in parts:
        for formula in (
            (part,) if mark == "formula" else formulas.placeholders(part) if mark == "wording" else ()
        ):
            for name in formulas.names(formula):
                owner, _, key = name.partition(".")
                parts_of = inside.get(owner, [key] if owner in tabled else [])
                if owner not in known or (key and key not in parts_of):
                    cure = suggestion(key or owner, parts_of or sorted(own))
                    cure = (
                        f'"{owner}" has no parts: remove ".{key}".'
                        if owner in known and not parts_of
                        else cure
                    )
                    what = "a placeholder" if mark == "wording" else "a name that a formula knows"
                    yield place, f'"{name}" is not {what}. {cure}'
    kinds = {kind for move in pack.moves.values() for kind in pack.sorts(move)}
    kinds |= {pack.book.family, *map(key_of, pack.book.families)}
    for place, part, _ in parts:
        if isinstance(part, Effect):
            yield from _effect(pack, place, part, kinds)
        elif isinstance(part, Move):
            yield from _move(pack, place, part)
        elif isinstance(part, Change):
            yield from _among((*place, "only"), part.only, [*kinds, *pack.rows, *pack.moves], _ROLLS)
        elif isinstance(part, Trigger):
            yield from _among((*place, "when"), part.when, [*MOMENTS, *pack.tracks], "a moment or a track")
    yield from _sheet(pack)
    yield from _page(pack, slots)
    yield from circles.mistakes(pack)


def _parts(value: Any, place: Place, mark: str = "") -> Iterator[tuple[Place, Any, str]]:
    """Every model in a pack, and every formula and wording, which their types mark."""
    if isinstance(value, BaseModel):
        yield place, value, ""
        for name in value.model_fields_set:
            alias, marked = _field(type(value), name)
            yield from _parts(getattr(value, name), (*place, alias), marked)
    elif isinstance(value, dict | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _parts(item, (*place, key), mark)
    elif mark and isinstance(value, str):
        yield place, value, mark


@cache
def _field(model: type[BaseModel], name: str) -> tuple[str, str]:
    field = model.model_fields[name]
    return field.alias or name, next(_marks(field.annotation, *field.metadata), "")


def _marks(*kinds: Any) -> Iterator[str]:
    for kind in kinds:
        yield from [kind] if kind in ("formula", "wording") else _marks(*get_args(kind))


def _among(
    place: Place, given: Collection[str | None], known: Collection[str], what: str
) -> Iterator[Mistake]:
    for key in given:
        if key and key not in known and "{" not in key:
            cure = suggestion(key, list(known)[:200]) if known else "The pack declares none."
            yield place, f'"{key}" is not {what}. {cure}'


def _effect(pack: Pack, place: Place, effect: Effect, kinds: Collection[str]) -> Iterator[Mistake]:
    numbers = ((*pack.tracks, *pack.losses, *pack.rows), "a track or a score")
    wanted: dict[str, tuple[Collection[str], str]] = {
        **dict.fromkeys(("add", "set"), numbers),
        **dict.fromkeys(("tag", "untag"), (pack.tags, "a tag")),
        **dict.fromkeys(("link", "unlink"), (pack.links, "a kind of link")),
        **dict.fromkeys(("take", "offer"), (pack.offers, "a kind of offer")),
        "ask": ((*pack.tracks, *pack.losses), "a track"),
        "check": (pack.checks, "a check"),
    }
    for key, (known, what) in wanted.items():
        yield from _among((*place, key), [getattr(effect, key)], known, what)
    if effect.then and not pack.knows(effect.then):
        yield from _among(
            (*place, "then"), [effect.then], [*pack.moves, *pack.commands, *_TIME], "a move or command"
        )
    yield from _among((*place, "buys"), set(effect.buys) - {"self"}, pack.moves, "a move")
    only = formulas.items(effect.bonus and effect.bonus.only)
    yield from _among((*place, "bonus", "only"), set(only) - {*kinds, *pack.rows}, pack.moves, _ROLLS)
    if effect.tag in pack.tags and (values := pack.tags[effect.tag].values):
        yield from _among((*place, "text"), [effect.text], values, f"a value of {effect.tag}")


def _move(pack: Pack, place: Place, move: Move) -> Iterator[Mistake]:
    stats = [*move.stats, *(stat for stats in move.approaches.values() for stat in stats)]
    yield from _among((*place, "stats"), stats, pack.stats.names, "a stat")
    yield from _among((*place, "owned"), move.owned.values(), pack.tags, "a tag")
    if move.together and pack.group is None:
        yield (*place, "together"), "the pack has no [group]. Add one."
    if move.learnt and pack.features is None:
        yield (*place, "learnt"), 'the pack names no "features" tag to hold it. Add one.'
    for archetype in move.archetypes.values() if isinstance(move, Playbook) else ():
        yield from _among((*place, "archetypes"), archetype.scores, pack.rows, "a score")
    for tier in (None, *TIERS):
        at = (*place, *filter(None, [tier]), "effects")
        for effect in move.outcome(tier).effects if tier else move.effects:
            yield from _among(at, [effect.choose], move.lists, "one of this move's lists")
            if effect.choose in move.lists and effect.pick > len(move.lists[effect.choose]):
                yield at, f'it picks more than the list "{effect.choose}" holds. Lower "pick".'
    for name, options in move.lists.items():
        if any(not 1 <= (option.instead_of or 1) <= len(options) for option in options):
            yield (*place, "lists", name), "an instead_of is not one of its numbers. Mend it."


def _sheet(pack: Pack) -> Iterator[Mistake]:
    for key, track in pack.tracks.items():
        yield from _among(("tracks", key, "group"), [track.group], pack.groups, "under [groups]")
    for section in ("tracks", "tags", "groups", "formulas", "tables"):
        for key in getattr(pack, section):
            if key in _RESERVED or (section in ("tracks", "tags") and key in pack.scores):
                yield (section, key), "the engine has a use for that key. Choose another."
    for key in pack.tags.keys() & pack.tracks.keys():
        yield ("tags", key), "a track has that key too. Choose another."
    for key in pack.losses.keys() & {*pack.tracks, *pack.groups, *pack.rows}:
        yield ("tracks", pack.losses[key], "loss"), "a track or a score has that key. Choose another."
    for key, tag in pack.tags.items():
        yield from _among(
            ("tags", key, "start"), [tag.start], tag.values or [tag.start or ""], "one of its values"
        )
        yield from _among(("tags", key, "values_of"), [tag.values_of], pack.tables, "a table")
        yield from _among(("tags", key, "remark"), [tag.remark], pack.details, "under [details]")
    for key, switch in pack.switches.items():
        allowed = switch.values if isinstance(switch.default, str) else range(switch.least, switch.most + 1)
        if key in _RULES or key.startswith("model_"):
            yield ("switches", key), "the engine has a use for that key. Choose another."
        elif not isinstance(switch.default, bool) and switch.default not in (allowed or [switch.default]):
            yield ("switches", key, "default"), "it is not among its own values. Mend one or the other."
    for row in pack.side_rows:
        yield from _among(
            ("scores",), [row.slot], pack.details, "under [details], as the slot of a row must be"
        )
    yield from _among(("harm",), [pack.harm], pack.tracks, "a track")
    yield from _among(("features",), [pack.features], pack.tags, "a tag")
    yield from _among(("initiative",), [pack.initiative], pack.moves, "a move")


def _page(pack: Pack, slots: Collection[str]) -> Iterator[Mistake]:
    page, sayable = pack.page, [*slots, *pack.details]
    shown = [*pack.tracks, *pack.groups, *pack.rows, *pack.tags]
    yield from _among(("page", "looks"), page.looks, shown, "a track, a group, a score or a tag")
    for part in ("choices", "foe"):
        yield from _among(("page", part), getattr(page, part), sayable, "a slot or a detail")
    for key, button in page.buttons.items():
        place = ("page", "buttons", key)
        yield from _among(
            place, [button.command or key], [*pack.commands, "gain", "lose", "guide"], "a command"
        )
        yield from _among(place, [*button.said, *button.choices], sayable, "a slot or a detail")
        yield from _among((*place, "link"), [button.link], pack.links, "a kind of link")
