"""What a night's write-up holds, gathered from the journal and the game as the players know them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from assistant.campaign import Campaign, Entry, notes
from assistant.conversation import history
from assistant.conversation.audiences import entries_for, known_entry, standing
from assistant.english import listing, sentence
from assistant.errors import AssistantError
from assistant.pack import Pack
from assistant.rules import links, lists, profiles, running, secrets
from assistant.rules.events import GRAVE
from assistant.rules.game import Game
from assistant.rules.scope import Scope
from assistant.rules.sheet import Sheet


class Line(NamedTuple):
    text: str
    grave: bool = False


class Section(NamedTuple):
    heading: str
    lines: list[Line]


class Chart(NamedTuple):
    """One track through the night."""

    title: str
    most: int
    levels: dict[str, list[int]]  # each character's, at the start and after each change to anyone's
    scenes: list[tuple[int, str]]  # where each begins among those


class Tie(NamedTuple):
    character: str
    other: str
    kind: str
    directed: bool  # a link, rather than someone named on the sheet


class Story(NamedTuple):
    title: str
    cast: list[str]
    scenes: list[Section]
    summary: list[Section]
    table: list[list[str]]  # a heading row, and each character's tracks
    chart: Chart | None
    ties: list[Tie]
    group: str | None  # the name of the party's own sheet


def of_night(campaign: Campaign, pack: Pack, night: int | None = None) -> Story:
    """With no `night`, the one being played, or the last if this one has only just begun."""
    with campaign.still():
        now, night = secrets.known(campaign.game), night or history.latest_night(campaign)
        if night > now.night:
            raise AssistantError(f"There is no night {night} yet: this is night {now.night}.")
        written = history.of_night(campaign, night)
        game, later = _game_after(campaign, night)
    told = entries_for("players", now, standing(written))
    scenes = _scenes(told)
    ends = _levels(pack, game, later)
    return Story(
        title=f"Night {night}",
        cast=[sheet.name for sheet in game.characters],
        scenes=scenes,
        summary=[
            each for each in (_turning_points(scenes), *_links(pack, game), _open(pack, game)) if each.lines
        ],
        table=_table(pack, game, ends, _moved(written)),
        chart=_chart(pack, game, ends, written),
        ties=list(_ties(pack, game)),
        group=pack.group.name if pack.group else None,
    )


def _game_after(campaign: Campaign, night: int) -> tuple[Game, list[Entry]]:
    """The players' game as a night left it. For one that came in with an import: today's, and all since."""
    now = campaign.game
    nights = (history.of_night(campaign, each) for each in range(night + 1, now.night + 1))
    if (following := next(filter(None, nights), None)) is None:
        return secrets.known(now), []
    try:
        return secrets.known(campaign.before(following[0].id)), []
    except AssistantError:
        return secrets.known(now), [*following, *(entry for entries in nights for entry in entries)]


def _scenes(entries: Sequence[Entry]) -> list[Section]:
    """A roll, its picks and its Harm are one line. A clock is told once, as it was left."""
    scenes, told = [], set[str]()
    for scene, of_scene in groupby(entries, key=lambda entry: entry.scene):
        lines: dict[object, Line] = {}
        for entry in of_scene:
            intent, about = entry.data.get("intent", ""), entry.data.get("about", [-entry.id])[0]
            for line in _lines(entry):
                if "clock" in intent:
                    lines.pop(clock := line.text.removeprefix("New clock, ").partition(":")[0], None)
                    lines[clock] = line
                elif intent == "reveal" and line.text in told:
                    continue
                elif line.grave:
                    lines[about, line.text] = line
                else:
                    lines[about] = Line(f"{lines[about].text} {line.text}") if about in lines else line
                told.add(line.text)
        scenes += [Section(history.scene_name(scene), list(lines.values()))] if lines else []
    return scenes


def _lines(entry: Entry) -> Iterator[Line]:
    data = entry.data
    yield from (Line(sentence(e.text)) for e in notes.of(entry))
    # An entry of an earlier release has no story of its own.
    plain = [entry.summary] * (data.get("intent") in ("move", "roll") and "rolled" not in data)
    yield from map(Line, data.get("story", plain if not data.get("notable") else ()))
    yield from (Line(text, rank >= GRAVE) for rank, text in data.get("notable", ()))


def _turning_points(scenes: Sequence[Section]) -> Section:
    return Section("Turning points", [Line(e.text) for scene in scenes for e in scene.lines if e.grave])


def _links(pack: Pack, game: Game) -> Iterator[Section]:
    for key, kind in pack.links.items():
        standing_now = (link for link in game.links if link.kind == key)
        yield Section(kind.key.capitalize(), [Line(sentence(links.reads(pack, e))) for e in standing_now])


def _open(pack: Pack, game: Game) -> Section:
    lines = [f"{running.clock_words(clock)}." for clock in game.clocks if clock.filled < clock.segments]
    lines += ["A fight is under way."] * bool(game.fight)
    for sheet in game.characters:
        for key, tag in profiles.tags_on(pack, "character").items():
            if (tag.pending or tag.notable or tag.carries) and sheet.tagged(key):
                read = profiles.tags(Scope(pack, sheet), "marked", only=key)
                lines += (f"{sheet.name}. {each}" for each in read)
    if waiting := listing(dict.fromkeys(lists.name_of(pack, each) for each in game.lists)):
        lines.append(sentence(f"still to choose: {waiting}"))
    return Section("Still open", [Line(line) for line in lines])


def _moves_of(entry: Entry) -> list[tuple[str, str, int]]:
    """What an entry moved on the players' sheets at the time. What waited moves with its reveal."""
    known = known_entry(entry)
    return [(name, key, by) for name, key, by in known.data.get("moved", ())] if known else []


def _moved(entries: Sequence[Entry]) -> Counter[tuple[str, str]]:
    """How far each track moved in all, under its character's last name."""
    moved: Counter[tuple[str, str]] = Counter()
    for entry in entries:
        renamed = dict(entry.data.get("renamed", ()))
        moved = Counter({(renamed.get(name, name), key): by for (name, key), by in moved.items()})
        for name, key, by in _moves_of(entry):
            moved[name, key] += by
    return moved


def _levels(pack: Pack, game: Game, later: Sequence[Entry]) -> dict[tuple[str, str], int]:
    """Each character's tracks, before the `later` entries."""
    moved = _moved(later)
    return {
        (sheet.name, key): Scope(pack, sheet).level(key) - moved[sheet.name, key]
        for sheet in game.characters
        for key in profiles.tracks_on(pack, "character")
    }


def _table(
    pack: Pack, game: Game, ends: dict[tuple[str, str], int], moved: Counter[tuple[str, str]]
) -> list[list[str]]:
    """The tracks that are always shown or that anyone has marked, with how they changed."""
    tracks = profiles.tracks_on(pack, "character").items()
    names = [sheet.name for sheet in game.characters]
    columns = {
        key: track.name
        for key, track in tracks
        if track.shown != "never" and not track.quiet
        if track.shown == "always"
        or any(moved[name, key] or (track.shown == "marked" and ends[name, key]) for name in names)
    }

    def cell(name: str, key: str) -> str:
        return f"{ends[name, key]} ({moved[name, key]:+})" if moved[name, key] else str(ends[name, key])

    heading = ["", *(name[:1].upper() + name[1:] for name in columns.values())]
    return [heading, *([name, *(cell(name, key) for key in columns)] for name in names)] if names else []


def _chart(
    pack: Pack, game: Game, ends: dict[tuple[str, str], int], entries: Sequence[Entry]
) -> Chart | None:
    """Of the pack's first track that is always shown. A corrected change counts when it is corrected."""
    key = next(
        (k for k, track in profiles.tracks_on(pack, "character").items() if track.shown == "always"), None
    )
    if key is None or not game.characters:
        return None
    total, stands = _moved(entries), {entry.id for entry in standing(entries)}
    levels = {sheet.name: [ends[sheet.name, key] - total[sheet.name, key]] for sheet in game.characters}
    renamed = [pair for entry in entries for pair in entry.data.get("renamed", ())]
    due, scenes = Counter[str](), dict[str, int]()
    for entry in entries:
        for name, by in ((name, by) for name, track, by in _moves_of(entry) if track == key):
            for old, new in renamed:
                name = new if name == old else name
            due[name] += by
        if entry.id in stands and any(due[name] for name in levels):
            scenes.setdefault(history.scene_name(entry.scene), len(next(iter(levels.values()))) - 1)
            for name, line in levels.items():
                line.append(line[-1] + due.pop(name, 0))
    most = max(max(Scope(pack, sheet).bounds(key)[1] for sheet in game.characters), 1)
    return Chart(pack.tracks[key].name, most, levels, [(at, name) for name, at in scenes.items()])


def _ties(pack: Pack, game: Game) -> Iterator[Tie]:
    def named_on(sheet: Sheet) -> Iterator[Tie]:
        for key, tag in pack.tags.items():
            remarks = (sheet.remarks.get(item) for item in sheet.tagged(key) if tag.remark)
            yield from (Tie(sheet.name, e, (tag.remark or "").capitalize(), False) for e in remarks if e)

    yield from (Tie(link.character, link.target, pack.links[link.kind].name, True) for link in game.links)
    yield from (tie for sheet in game.characters for tie in named_on(sheet))
