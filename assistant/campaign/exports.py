"""A whole campaign under its pack's keys, and back. People edit exports, so each is checked."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from random import Random
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, field_validator

from assistant.campaign import notes
from assistant.campaign.entry import Entry
from assistant.campaign.notes import Note
from assistant.errors import AssistantError
from assistant.files import Mistake, Place, located, suggestion, validated
from assistant.first_release import games, scenes
from assistant.first_release import saved as first
from assistant.pack import Pack
from assistant.rules import profiles, roster, trail
from assistant.rules.command import Command
from assistant.rules.game import Game, Roll
from assistant.values import Value

FORMAT = 3
_OLD_EDITION = 12  # the length of format 2's

_Count = Annotated[int, Field(ge=1, le=10**9)]
_OF_A_CALL = {
    "character",
    "move",
    "stat",
    "approach",
    "plus",
    "advantage",
    "disadvantage",
    "secret",
    "target",
}


class _Data(BaseModel):
    """The keys of an entry's data that are read again. The rest pass through."""

    model_config = ConfigDict(strict=True)

    intent: str = ""
    told: str = ""
    slots: dict[str, Any] = Field(default_factory=dict)
    public: str = ""
    story: list[str] = Field(default_factory=list)
    rolled: list[str] = Field(default_factory=list)
    known: "_Data | None" = None
    later: "_Data | None" = None
    text: str = ""
    summary: str = ""
    waits: list[int] = Field(default_factory=list)
    reveals: list[int] = Field(default_factory=list)
    hides: list[int] = Field(default_factory=list)
    moved: list[Annotated[tuple[str, str, int], Field(strict=False)]] = Field(default_factory=list)
    notable: list[Annotated[tuple[int, str], Field(strict=False)]] = Field(default_factory=list)
    notes: list[Annotated[Note, Field(strict=False)]] = Field(default_factory=list)
    renamed: list[Annotated[tuple[str, str], Field(strict=False)]] = Field(default_factory=list)
    about: list[int] = Field(default=[0], min_length=1)
    replaces: list[int] = Field(default_factory=list)
    first: _Count = 1


def _readable(data: dict[str, Any]) -> dict[str, Any]:
    _Data.model_validate(data)
    return data


class Logged(Value):
    id: _Count
    time: float = Field(ge=0, le=10**10)
    night: _Count
    scene: _Count
    heard: str = ""
    text: str = ""
    summary: str = ""
    secret: bool = False
    seat: str | None = None
    data: Annotated[dict[str, Any], AfterValidator(_readable)] = Field(default_factory=dict)


def _possible(roll: Roll) -> Roll:
    dice = roll.dice
    if not all(1 <= face <= 6 for face in dice.faces) or len(dice.faces) not in (0, 2, 3):
        raise ValueError("its dice should be two or three faces from 1 to 6")
    agree = len(dice.kept) == 2 and set(dice.kept) <= set(dice.faces) and sum(dice.kept) == dice.sum
    if (dice.faces or dice.kept) and not agree:
        raise ValueError("its kept dice should be two of its faces, and add up to its sum")
    return roll


class _Export(Game):
    format: Literal[2, 3]  # type: ignore[assignment]
    rolls: tuple[Annotated[Roll, AfterValidator(_possible)], ...] = ()
    log: tuple[Logged, ...] = ()

    @field_validator("log")
    @classmethod
    def _in_order(cls, log: tuple[Logged, ...]) -> tuple[Logged, ...]:
        if any(earlier.id >= later.id for earlier, later in pairwise(log)):
            raise ValueError("each id must be higher than the one before")
        return log


class _FirstExport(first.Game):
    format: Literal[1]
    pack: str
    log: tuple[Logged, ...] = ()


def written(pack: Pack, game: Game, entries: Sequence[Entry]) -> dict[str, Any]:
    data: dict[str, Any] = {"format": FORMAT, "pack": game.pack}
    data["characters"] = [profiles.written(pack, sheet) for sheet in game.characters]
    data["npcs"] = [profiles.written(pack, sheet) for sheet in game.of_kind("npc")]
    for group in roster.with_group(pack, game).of_kind("group") if pack.group else ():
        sheet = profiles.written(pack, group)
        data[pack.group.key if pack.group else ""] = {
            key: sheet.pop(key) for key in profiles.tracks_on(pack, "group")
        }
        data["group"] = sheet
    for kind, terms in pack.links.items():
        data[terms.key] = [
            dict(zip(terms.ends, (link.character, link.target), strict=True))
            | {"reason": link.reason or ""}
            | link.model_dump(include={"used", "secret", "foes"}, mode="json", exclude_defaults=True)
            for link in game.links
            if link.kind == kind
        ]
    noted = notes.standing([note for entry in entries for note in notes.of(entry)])
    data["notes"] = [note.model_dump(exclude={"forgotten"}) for note in noted]
    data |= game.model_dump(mode="json", include={"night", "scene", "clocks", "dice", "fight"})
    for key, parts in (("lists", game.lists), ("rolls", game.rolls)):
        data[key] = [part.model_dump(mode="json") | {"call": _call(pack, part.call)} for part in parts]
    rest = game.model_dump(mode="json", exclude_defaults=True, exclude={*data, "sheets", "links"})
    log = [{name: getattr(entry, name) for name in Logged.model_fields} for entry in entries]
    return (
        data | {"questions": []} | rest | {"log": [entry for entry in log if not entry["data"].get("asks")]}
    )


def _call(pack: Pack, call: Command) -> dict[str, Any]:
    """With every part of a roll, said or not."""
    unsaid = {key: detail.default for key, detail in pack.details.items() if detail.belongs != "command"}
    return (
        call.model_dump(mode="json", include=_OF_A_CALL)
        | unsaid
        | call.model_dump(mode="json", exclude_defaults=True)
    )


def _said(pack: Pack, part: Any) -> Any:
    """A roll or a list, less the details that `_call` filled in."""
    if not (isinstance(part, dict) and isinstance(part.get("call"), dict)):
        return part
    unsaid = [(key, detail.default) for key, detail in pack.details.items()]
    return part | {"call": {key: value for key, value in part["call"].items() if (key, value) not in unsaid}}


def _from_format_1(pack: Pack, people: Game, rest: Mapping[str, Any], source: object) -> dict[str, Any]:
    """The `rest` of an export in today's keys, with the sheets as it leaves them."""
    old = validated(_FirstExport, rest, source)
    named = {sheet.name for sheet in people.sheets}
    owners = {each.call.character for each in old.rolls} | {each.call.character for each in old.lists}
    if strangers := {*owners, *(offer.character for offer in old.offers)} - named:
        raise AssistantError(f"{source}: a roll or list belongs to {min(strangers)[:60]}, who has no sheet.")
    fed = games.who_fed(entry.data for entry in old.log if entry.night == old.night)
    try:
        game = games.upgraded(old.but(fed=fed), people.sheets)
    except ValidationError as error:
        raise AssistantError(f"{source}: rolls: {error.errors()[0]['loc'][0]} is out of range.") from None
    return dict(scenes.resumed(pack, old, game)) | {"log": old.log}


def read(pack: Pack, people: Game, rest: Mapping[str, Any], source: object) -> tuple[Game, list[Entry]]:
    """A game and its history, from the sheets and links already read, and the `rest` of an export."""
    parts = {
        key: [_said(pack, e) for e in rest[key]]
        for key in ("lists", "rolls")
        if isinstance(rest.get(key), list)
    }
    given = {**rest, **parts, "sheets": people.sheets}
    given = _from_format_1(pack, people, rest, source) if rest.get("format") == 1 else given
    saved = validated(_Export, given | {"links": people.links}, source)
    game = Game.model_construct(**{name: getattr(saved, name) for name in Game.model_fields}).but(format=2)
    for kind, serial, items in (("roll", "serial", game.rolls), ("list", "list_serial", game.lists)):
        ids = {each.id for each in items}
        # Else the next roll or list would share its id with an old one.
        if len(ids) < len(items) or max(ids, default=0) > getattr(game, serial):
            raise AssistantError(f"{source}: each {kind} needs an id of its own, no higher than {serial}.")
    for place, reason in _strangers(pack, game):
        raise AssistantError(f"{located(source, place)}: {reason}")
    game = game.but(serial=max(game.serial, people.serial))
    history = [Entry(**dict(old)) for old in saved.log]
    if rest.get("format") == 1 or _leads_here(pack, game := carried_over(pack, game)):
        return game, history
    # One that was played by other rules is never replayed, so it can do no harm.
    return game.but(trail=None) if game.trail and game.trail.edition == pack.edition else game, history


def carried_over(pack: Pack, game: Game) -> Game:
    """A scene that format 2 saved can still be corrected, if today's rules play it to the same end."""
    if not game.trail or len(game.trail.edition) != _OLD_EDITION:
        return game
    today = game.but(trail=game.trail.but(edition=pack.edition))
    return today if _leads_here(pack, today) else game


def _strangers(pack: Pack, game: Game) -> Iterator[Mistake]:
    """Names and keys that stand for nothing in this game. A move may be a lost house rule, and is let be."""
    names = [sheet.name for sheet in game.sheets]
    known: dict[str, Collection[str]] = {
        **dict.fromkeys(("stat", "score", *(row.slot for row in pack.side_rows)), pack.rows),
        "character": names,
        "when": pack.offers,
        "messy": pack.messy,
    }
    parts = game.model_dump(include={"lists", "offers", "rolls", "gathering", "fight"})
    for (*place, key), value in _leaves(parts):
        if value is not None and value not in known.get(str(key), [value]):
            cure = suggestion(value, list(known[str(key)])[:40])
            yield (*place, key), f'"{str(value)[:60]}" is not in this game. {cure}'
    if game.fight and game.fight.turn >= len(game.fight.totals):
        yield ("fight", "turn"), "should be the place of one of its totals, counted from 0."
    for at, veil in enumerate(game.veiled):
        if veil.name not in names:
            yield ("veiled", at), "should have the name of a sheet. Mend it, or remove it."
    for at, question in enumerate(game.questions):
        if question.at >= len(question.line):
            yield ("questions", at, "at"), "should be the place of a command in its line, counted from 0."


def _leaves(part: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    if isinstance(part, dict | tuple):
        for key, item in part.items() if isinstance(part, dict) else enumerate(part):
            yield from _leaves(item, (*place, key))
    else:
        yield place, part


def _leads_here(pack: Pack, game: Game) -> bool:
    """A correction replays the scene, which would wipe out an edit made by hand."""

    unseen = dict.fromkeys(["sample", *(key for key, tag in pack.tags.items() if tag.shown == "never")])

    def essence(game: Game) -> object:
        sheets = {sheet.name: profiles.written(pack, sheet) | unseen for sheet in game.sheets}
        return sheets, game.model_dump(include={"night", "scene", "clocks", "links", "fight", "dice"})

    if not (game.trail and 0 < len(trail.actions(pack, game)) <= trail.LONGEST):
        return False
    if any(_strangers(pack, game.trail.start)) or any(each.id > game.serial for each in game.trail.actions):
        return False
    try:
        return essence(roster.with_group(pack, trail.retake(pack, game, Random(0)).game)) == essence(game)
    except (AssistantError, LookupError, ValueError):  # The trail itself was edited.
        return False
