"""A sheet in words: as it stands, and how it changed."""

from collections import Counter
from collections.abc import Iterable, Iterator

from assistant.rules import holds
from assistant.rules.game import Clock, Game
from assistant.rules.moves import Rulebook
from assistant.rules.sheet import HARMS, MAX_HUNGER, MAX_XP, RESONANCES, STATS, Bonus, Character
from assistant.rules.tracks import level
from assistant.speaking.lines import Aside, listing, plural, sentence

_OVER_SURGES = {
    "choleric": "lashing out at slights that are not there",
    "phlegmatic": "refusing any plan that is someone else's",
    "melancholic": "taking all things literally and gravely",
    "sanguine": "unbearably cheerful",
}
_TRACKS = {"hunger": "Hunger", "stains": "Stains", "humanity": "Humanity", "xp": "XP", "harm": "Harm"}


def track_name(track: str) -> str:
    if track in RESONANCES:
        return f"{track} surges"
    return _TRACKS.get(track) or f"{track} Harm"


def bonus_words(bonus: Bonus, book: Rulebook) -> str:
    what = listing(filter(None, (f"{bonus.amount:+}" if bonus.amount else "", bonus.edge))) or "+0"
    words = [what, "ongoing" if bonus.ongoing else "forward"]
    words += [f"to {book.title(bonus.only)}"] if bonus.only else []
    words += [f"this {bonus.lasts}"] if bonus.lasts else []
    words += [f"while {bonus.source}"] if bonus.condition else []
    return " ".join(words)


def hold_words(sheet: Character, book: Rulebook) -> list[str]:
    return [_hold(move, free, amount, book) for (move, free), amount in _held(sheet, book).items()]


def _held(sheet: Character, book: Rulebook) -> Counter[tuple[str, bool]]:
    held: Counter[tuple[str, bool]] = Counter()
    for hold in sheet.holds:
        held[hold.move, holds.terms(hold, book).free] += hold.amount
    return held


def _hold(move: str, free: bool, amount: int, book: Rulebook) -> str:
    return f"{plural(amount, 'free question') if free else f'Hold {amount}'} from {book.title(move)}"


def clock_words(clock: Clock) -> str:
    return f"{clock.name}: {clock.filled} of {clock.segments}"


def scores(sheet: Character) -> str:
    return sentence(", ".join(f"{name} {sheet.score(name):+}" for name in (*RESONANCES, *STATS)))


def status(sheet: Character, book: Rulebook) -> list[str]:
    """What matters in play is spoken; the scores are printed, and spoken when asked for."""
    tracks = [f"Hunger {sheet.hunger}{', in Frenzy' if sheet.frenzy else ''}", f"Humanity {sheet.humanity}"]
    tracks += [f"{sheet.harm[kind]} {kind} Harm" for kind in HARMS if sheet.harm[kind]]
    tracks += [plural(sheet.stains, "Stain")] if sheet.stains else []
    tracks += [f"{sheet.xp} XP"] if sheet.xp else []
    groups: dict[str, Iterable[str]] = {
        "Surges": (f"{name} {sheet.surges[name]}" for name in RESONANCES if sheet.surges[name]),
        "Must Alleviate": sheet.alleviate,
        "Conditions": sheet.conditions,
        "Bonuses": (bonus_words(bonus, book) for bonus in sheet.bonuses),
        "Holding": hold_words(sheet, book),
        "Immune this scene to": sheet.immunities,
        "Used this scene": map(book.title, sheet.used_this_scene),
        "Resources": (f"{each}, crossed out" if each in sheet.crossed else each for each in sheet.resources),
    }
    lines = [f"{sheet.name}: {', '.join(tracks)}."]
    lines += [f"{title}: {items}." for title, group in groups.items() if (items := "; ".join(group))]
    lines += ["Blush of Life is on."] if sheet.blush else []
    return [*lines, *map(Aside, profile(sheet, book))]


def profile(sheet: Character, book: Rulebook) -> list[str]:
    lines = [scores(sheet)]
    lines += [f"Predator Type: {sheet.predator.title()}."] if sheet.predator else []
    lines += [f"Advanced: {listing(map(book.title, sheet.advanced))}."] if sheet.advanced else []
    return lines + ([f"Also called {listing(sheet.aliases)}."] if sheet.aliases else [])


def changes(
    before: Game,
    after: Game,
    book: Rulebook,
    subject: str | None = None,
    *,
    secret: bool = False,
    taken_back: bool = False,
) -> list[str]:
    """Every difference in anyone's tracks, a line for each character. `subject` has just been named.

    Worked out from the two states, so no rule, correction or undo can change a track unannounced.
    """
    old = {sheet.name: sheet for sheet in before.characters}
    lines = []
    for new in sorted(after.characters, key=lambda sheet: sheet.name != subject):
        was = old.get(new.name, new)
        if was is new:
            continue
        if not secret:
            was, new = was.without_secrets(), new.without_secrets()
        if said := [*_tracks(was, new, taken_back), *_states(was, new), *_gear(was, new, book)]:
            if new.name != subject and not said[0].startswith(f"{new.name} "):
                said[0] = f"{new.name}: {said[0]}"
            lines.append(" ".join(map(sentence, said)))
    return lines


def _tracks(old: Character, new: Character, taken_back: bool) -> Iterator[str]:
    for track in ("hunger", "stains", "humanity", "xp"):
        if gain := level(new, track) - level(old, track):
            yield f"{track_name(track)} {'up' if gain > 0 else 'down'} to {level(new, track)}"
    for kind in reversed(HARMS):
        if gain := new.harm[kind] - old.harm[kind]:
            harm = f"{abs(gain)} {'Aggravated ' if kind == 'aggravated' else ''}Harm"
            if not taken_back and (gain > 0 or new.harm.total < old.harm.total):
                now = "" if new.harm.total == gain else f", now {new.harm.total} of {new.harm_boxes}"
                yield f"{new.name} {'takes' if gain > 0 else 'heals'} {harm}{now}"
            else:
                yield f"{kind} Harm {'up' if gain > 0 else 'down'} to {new.harm[kind]}"
    for name in sorted(RESONANCES, key=lambda name: new.surges[name] < old.surges[name]):
        if gain := new.surges[name] - old.surges[name]:
            yield f"{name} surge {'' if gain > 0 else 'down to '}{new.surges[name]}"


def _states(old: Character, new: Character) -> Iterator[str]:
    for name in RESONANCES:
        if name in new.alleviate and name not in old.alleviate:
            yield f"{new.name} over-surges {name}, {_OVER_SURGES[name]}. Alleviate triggers"
    if new.frenzy != old.frenzy:
        yield f"{new.name} is {'in' if new.frenzy else 'out of'} Frenzy"
    elif new.hunger == MAX_HUNGER != old.hunger and new.frenzy:
        yield "still in Frenzy"
    if new.harm.total == new.harm_boxes and new.harm != old.harm:
        yield "the Harm track is full"
    if new.humanity == 0 != old.humanity:
        yield f"{new.name} has no Humanity left, and is lost to the Beast"
    if new.xp == MAX_XP != old.xp:
        yield "the XP track is full"
    if new.blush != old.blush:
        yield f"Blush of Life {'lasts until sleep' if new.blush else 'ends'}"
    yield from (f"immune this scene to {each}" for each in new.immunities if each not in old.immunities)
    yield from (f"no longer immune to {each}" for each in old.immunities if each not in new.immunities)


def _gear(old: Character, new: Character, book: Rulebook) -> Iterator[str]:
    for verb, has, lacks in (("gains", new, old), ("loses", old, new)):
        yield from (
            f"{new.name} {verb} the condition {c}" for c in has.conditions if c not in lacks.conditions
        )
    yield from (f"{new.name} crosses out {each}" for each in new.crossed if each not in old.crossed)
    restored = (each for each in old.crossed if each not in new.crossed and each in new.resources)
    yield from (f"{new.name} has {each} back" for each in restored)
    had, has_now = (Counter(bonus_words(b, book) for b in sheet.bonuses) for sheet in (old, new))
    if gone := had - has_now:
        yield f"{listing(gone.elements())} {'is' if gone.total() == 1 else 'are'} gone"
    if gained := has_now - had:
        yield f"{new.name} takes {listing(gained.elements())}"
    held, holds_now = _held(old, book), _held(new, book)
    for move, free in held | holds_now:
        was, now = held[move, free], holds_now[move, free]
        if now > was and not free:
            yield f"Hold {now}"
        elif now < was and not free:
            source = f" from {book.title(move)}" if len(held) > 1 else ""
            yield f"{now or 'no'} Hold left{source}"
