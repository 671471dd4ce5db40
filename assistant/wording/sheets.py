"""A sheet in words: as it stands, and how it changed."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from assistant.english import listing, plural, sentence
from assistant.pack import Pack
from assistant.rules import holds, profiles
from assistant.rules.events import GRAVE, TELLING, Said
from assistant.rules.scope import Scope
from assistant.rules.sheet import Bonus, Sheet


def bonus_words(pack: Pack, bonus: Bonus) -> str:
    what = listing(filter(None, (f"{bonus.amount:+}" if bonus.amount else "", bonus.edge))) or "+0"
    words = [what, "ongoing" if bonus.ongoing else f"on {bonus.uses} rolls" if bonus.uses > 1 else "forward"]
    if bonus.target:
        words += [f"against {bonus.target}"]
    elif isinstance(bonus.only, tuple):
        words += [f"to {listing(map(pack.title, bonus.only), 'or')}"]
    elif only := bonus.only:
        plain = pack.knows(only) or only in pack.rows
        of_that_kind = [] if plain else [move.name for move in pack.moves.values() if only in move.kinds]
        words += [f"to {listing(of_that_kind, 'or') if 0 < len(of_that_kind) < 5 else pack.title(only)}"]
    words += [f"this {bonus.lasts}"] if bonus.lasts else []
    words += [f"while {bonus.source}"] if bonus.condition else []
    words += [f"on offer from {bonus.source}"] if bonus.when and bonus.source else []
    return " ".join(words)


def hold_words(pack: Pack, sheet: Sheet) -> list[str]:
    return [
        f"{plural(amount, 'free question') if free else f'Hold {amount}'}{holds.source_of(pack, move)}"
        for (move, free), amount in _held(pack, sheet).items()
    ]


def _held(pack: Pack, sheet: Sheet) -> Counter[tuple[str, bool]]:
    held: Counter[tuple[str, bool]] = Counter()
    for hold in sheet.holds:
        held[hold.move, holds.terms(pack, hold).free] += hold.amount
    return held


def headline(pack: Pack, sheet: Sheet) -> str:
    shown = ("always", "marked", "profile") if sheet.kind == "npc" else ("always", "marked")
    scope = Scope(pack, sheet)
    tracks = profiles.tracks(scope, *shown)
    return sentence(f"{sheet.name}: {', '.join(tracks) or 'nothing marked'}")


def group_words(pack: Pack, sheet: Sheet, group: str) -> str:
    """The marked tracks of one group. If a hit marks them, also how full they are, and with what result."""
    scope, keys = Scope(pack, sheet), pack.tracks_of(group)
    marked = listing(
        f"{n} {pack.tracks[key].name.removesuffix('s' * (n == 1))}" for key in keys if (n := scope.level(key))
    )
    if pack.harm not in keys:
        return f"{sheet.name} has {marked}."
    room = min(scope.bounds(key)[1] - scope.level(key) for key in keys)
    fallen = [key for key, tag in profiles.tags_on(pack, sheet.kind).items() if tag.notable and not room]
    states = (line for key in fallen for line in profiles.tags(scope, "marked", only=key))
    return " ".join((f"{sheet.name} has {marked}, of {scope.total(group) + room}.", *states))


def status(pack: Pack, sheet: Sheet) -> list[Said]:
    """What matters in play is spoken; the scores are printed, and spoken when asked for."""
    lines = [headline(pack, sheet), *profiles.tags(Scope(pack, sheet), "marked")]
    groups = {
        "Bonuses": [bonus_words(pack, bonus) for bonus in sheet.bonuses],
        "Holding": hold_words(pack, sheet),
    }
    lines += [f"{title}: {'; '.join(items)}." for title, items in groups.items() if items]
    return [*(Said(line, "total") for line in lines), *(Said(line, "aside") for line in profile(pack, sheet))]


def profile(pack: Pack, sheet: Sheet) -> list[str]:
    scope, lines = Scope(pack, sheet), []
    if sheet.kind == "character":
        lines += [profiles.scores(pack, sheet), sentence(", ".join(profiles.tracks(scope, "profile")))]
    lines += profiles.tags(scope, "profile")
    lines += [f"Played by {sheet.player}."] if sheet.player else []
    lines += [f"Also called {listing(sheet.aliases)}."] if sheet.aliases else []
    return list(filter(None, [*lines, "Hidden from the players." * sheet.hidden]))


def changes(
    pack: Pack,
    old: Sheet,
    new: Sheet,
    named: bool,
    marked: Collection[str],
    taken_back: bool,
    shared: Collection[str],
) -> Said | None:
    """Every difference between two states of a sheet, so that nothing can change it unannounced.

    `named` is whether the reply has just named it. What is `taken_back` was never taken, rather than healed.
    The voice tells the `shared` tracks of many sheets in one breath, and so not here.
    """
    was, now = Scope(pack, old), Scope(pack, new)
    parts = [*_tracks(was, now, marked, taken_back, shared), *_tags(was, now), *_gear(pack, old, new)]

    def joined(parts: Iterable[Said]) -> str:
        texts = [part.text for part in parts]
        if texts and not named and not texts[0].startswith((f"{new.name} ", f"{new.name}'")):
            texts[0] = f"{new.name}: {texts[0]}"
        return " ".join(map(sentence, texts))

    if not (parts := [part for part in parts if part.text]):
        return None
    short, story = joined(p for p in parts if p.weight == "short"), joined(p for p in parts if p.notable)
    return Said(
        joined(parts),
        "short" if short else "colour",
        short or None,
        notable=max(p.notable for p in parts),
        story=story,
    )


def _tracks(
    was: Scope, now: Scope, marked: Collection[str], taken_back: bool, shared: Collection[str]
) -> Iterator[Said]:
    pack, tracks = now.pack, profiles.tracks_on(now.pack, now.sheet.kind)
    for score in pack.rows:
        if (value := now.sheet.score(score)) != was.sheet.score(score):
            yield Said(f"{pack.title(score)} {value:+}")
    if was.sheet.tracks == now.sheet.tracks and not marked:
        return
    for key in sorted(tracks, key=lambda key: tracks[key].quiet and now.level(key) < was.level(key)):
        track, level = tracks[key], now.level(key)
        if (change := level - was.level(key)) and track.shown != "never":
            own = "" if taken_back and not track.quiet else track.up if change > 0 else track.down
            text = now.given(level=level, change=change, before=was).fill(own)
            yield Said(
                text or f"{track.name} {'up' if change > 0 else 'down'} to {level}",
                "colour" if track.quiet or key in shared else "short",
            )
        elif track.steady and key in marked:
            yield Said(f"{track.name} stays at {level}")


def _tags(was: Scope, now: Scope) -> Iterator[Said]:
    for key, tag in now.pack.tags.items():
        had, has = was.sheet.tagged(key), now.sheet.tagged(key)
        weight = GRAVE if tag.holds in ("flag", "one") else TELLING
        for wording, items, others in ((tag.lost, had, has), (tag.gained, has, had)):
            for item in (each for each in items if each not in others):
                text = now.given(item=now.pack.title(item) if tag.holds == "moves" else item).fill(wording)
                yield Said(
                    text,
                    "colour" if tag.quiet else "short",
                    notable=weight if tag.notable and items is has else 0,
                )


def _gear(pack: Pack, old: Sheet, new: Sheet) -> Iterator[Said]:
    had, has = (Counter(bonus_words(pack, bonus) for bonus in sheet.bonuses) for sheet in (old, new))
    used = any(bonus.uses > 1 for bonus in old.bonuses) and len(new.bonuses) <= len(old.bonuses)
    if (gone := had - has) and not (used and has - had):
        yield Said(f"{listing(gone.elements())} {'is' if gone.total() == 1 else 'are'} gone", "colour")
    if gained := has - had:
        yield Said(
            f"{new.name} {'has' if used else 'takes'} {listing(gained.elements())}",
            "colour" if used else "short",
        )
    held, holds_now = _held(pack, old), _held(pack, new)
    for move, free in held | holds_now:
        was, now = held[move, free], holds_now[move, free]
        if now > was:
            yield Said(plural(now, "free question"), "colour") if free else Said(f"Hold {now}")
        elif now < was and not free:
            yield Said(f"{now or 'no'} Hold left{holds.source_of(pack, move) if len(held) > 1 else ''}")
