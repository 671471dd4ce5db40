"""Keeping a sheet by hand. The changes announce themselves, so most of these need no words of their own."""

from assistant.rules import effects, marks
from assistant.rules.bonuses import with_bonus
from assistant.rules.command import Refusal
from assistant.rules.play import Play
from assistant.rules.sheet import Bonus


def _track(play: Play) -> str:
    """The track that was said, which must be on this sheet."""
    key, sheet = play.command.track or "", play.sheet
    tracks = play.pack.tracks_of(key)
    if not tracks or sheet.kind not in play.pack.tracks[tracks[0]].on:
        raise Refusal(f"{sheet.name} has no {play.pack.title(key)} to keep.")
    return key


def _first(play: Play) -> str:
    """A group stands for its first track."""
    key = _track(play)
    return key if key in play.pack.losses else play.pack.tracks_of(key)[0]


def _amount(play: Play) -> int:
    return 1 if play.command.amount is None else play.command.amount


def _or_unchanged(before: Play, play: Play, track: str) -> Play:
    track = play.pack.losses.get(track, track)
    if play.scope().total(track) != before.scope().total(track) or play.sheet.tags != before.sheet.tags:
        return play
    if any(play.scope().level(each) != before.scope().level(each) for each in play.pack.tracks):
        return play
    name = play.pack.tracks[track].name if track in play.pack.tracks else play.pack.title(track)
    told = f"{play.sheet.name}: no change, {name} still {play.scope().total(track)}"
    return play.said(told, "total", about=play.sheet.name)


def gain(play: Play) -> Play:
    """It also settles an amount that an outcome left open."""
    track, name, tracks = _first(play), play.sheet.name, play.pack.tracks
    alike = play.pack.tracks_of(tracks[track].group or track) if track in tracks else [track]
    owing = (
        q for q in play.game.questions if q.owed and q.command.character == name and q.command.track in alike
    )
    if owed := next(owing, None):
        play = play.but(questions=tuple(each for each in play.game.questions if each is not owed))
        play = play._replace(
            call=play.call.but(**(owed.command.model_extra or {}) | play.scope().past_armour)
        )
    return _or_unchanged(play, effects.add(play, name, track, _amount(play)), track)


def lose(play: Play) -> Play:
    key, name, after = _track(play), play.sheet.name, play
    if play.command.all:
        for track in play.pack.tracks_of(key):
            clear = after.scope().bounds(track)[1] if key in play.pack.losses else 0
            after = effects.put(after, name, track, clear)
        return _or_unchanged(play, after, key)
    track = _first(play)
    if (
        play.command.spend
        and key not in play.pack.losses
        and _amount(play) > (level := play.scope().level(track))
    ):
        raise Refusal(f"{name} cannot spend {_amount(play)}, with {play.pack.tracks[track].name} at {level}.")
    return _or_unchanged(play, effects.add(play, name, track, -_amount(play)), track)


def set_track(play: Play) -> Play:
    """To a `value`, or by a `shift` that nothing soaks up."""
    track, shift = play.pack.tracks_of(_track(play))[0], play.command.shift
    value = play.scope().level(track) + shift if shift else play.command.value or 0
    if play.command.track in play.pack.losses:
        raise Refusal(f"That is taken or healed. To set a number, name {play.pack.title(track)}.")
    least, most = play.scope().bounds(track)
    if not (shift or least <= value <= most):
        raise Refusal(
            f"The range of {play.sheet.name}'s {play.pack.tracks[track].name} is {least} to {most}."
        )
    return _or_unchanged(play, effects.put(play, play.sheet.name, track, value), track)


def set_score(play: Play) -> Play:
    score, shift, sheet = play.command.score or "", play.command.shift, play.sheet
    value = sheet.score(score) + shift if shift else play.command.value or 0
    if score not in play.pack.rows or sheet.kind != "character":
        raise Refusal(f"{sheet.name} has no score called {score}.")
    if abs(value) > (most := play.pack.rows[score].most):
        raise Refusal(f"Scores run from -{most} to +{most}.")
    play = play.with_sheet(marks.scored(play.scope(), score, value))
    return (
        play
        if sheet.score(score) != value
        else play.said(f"{sheet.name}: {play.pack.title(score)} {value:+}")
    )


def bonus(play: Play) -> Play:
    return play.with_sheet(with_bonus(play.sheet, marks.said_bonus(play.command)))


def clear(play: Play) -> Play:
    what, sheet = play.command.what, play.sheet

    def cleared(bonus: Bonus) -> bool:
        """A bonus that a tag carries goes only with it."""
        kinds = ("bonuses", "ongoing" if bonus.ongoing else "forward", bonus.edge, bonus.source)
        return not bonus.condition and what in kinds

    kept = tuple(bonus for bonus in sheet.bonuses if not cleared(bonus))
    after = sheet.but(holds=()) if what == "Hold" else sheet.but(bonuses=kept)
    return play.said(f"{sheet.name} has no {what} to clear") if after == sheet else play.with_sheet(after)
