"""Keeping a sheet by hand. The changes announce themselves, so most handlers need no words of their own."""

import re
from collections.abc import Iterable

from rapidfuzz import fuzz, process

from assistant.play.lists import owed_harm
from assistant.play.moment import Moment, Result, handles
from assistant.rules import upkeep
from assistant.rules.game import Change, Refusal
from assistant.rules.plan import blood_left
from assistant.rules.sheet import HARMS, MAX_BOXES, MAX_SCORE, MAX_TEXT, RESONANCES, Bonus, Character
from assistant.rules.tracks import add, apply, level, most
from assistant.speaking.lines import listing
from assistant.speaking.sheets import track_name
from assistant.understanding import fold

_MANY_CONDITIONS = 3
_ALIKE = 80


def _changed(moment: Moment, unchanged: str, *changes: Change) -> Result:
    sheet = moment.sheet
    game = apply(moment.game, sheet.name, *changes)
    return Result([unchanged] if game.character(sheet.name) == sheet else [], game)


def _edited(moment: Moment, told: str, **fields: object) -> Result:
    return Result([told], moment.game.with_sheet(moment.sheet.but(**fields)))


def _stays(sheet: Character, track: str) -> str:
    full = ", and the Harm track is full" if track in HARMS and sheet.harm.total == sheet.harm_boxes else ""
    return f"{sheet.name}: no change, {track_name(track)} still {level(sheet, track)}{full}."


def _marked(moment: Moment, change: Change) -> Result:
    sheet = moment.sheet
    result = _changed(moment, _stays(sheet, change.what), change)
    # Stains that are paid for at once would otherwise sound like a mishearing: only Humanity moves.
    if (
        change.what == "stains"
        and result.game
        and result.game.character(sheet.name).humanity < sheet.humanity
    ):
        result.lead, result.subject = [f"{sheet.name}'s Stains cost Humanity."], sheet.name
    return result


def closest(said: str, items: Iterable[str]) -> str | None:
    """The condition, resource or clock that some words mean."""
    folded = {item: fold(item) for item in items}
    for scorer in (fuzz.ratio, fuzz.token_set_ratio):
        found = process.extract(fold(said), folded, scorer=scorer, score_cutoff=_ALIKE, limit=2)
        if found and (len(found) == 1 or found[0][1] > found[1][1]):
            return found[0][2]
    return None


def _owned(moment: Moment, kind: str, items: tuple[str, ...]) -> str:
    said = moment.slots[kind]
    if found := closest(said, items):
        return found
    has = f", only {listing(items)}" if items else ""
    raise Refusal(f"{moment.sheet.name} has no {kind} called {said}{has}.")


def _new(moment: Moment, kind: str, items: tuple[str, ...]) -> str:
    """The user's words, or the sheet's own spelling of them."""
    # Dropped here: as optional words of the grammar, they would also swallow "off" and "cold".
    said = moment.slots[kind] = re.sub(r"(?i)^(of|called) ", "", moment.slots[kind])
    if len(said) > MAX_TEXT:
        raise Refusal(f"Keep a {kind} under {MAX_TEXT} letters.")
    return next((item for item in items if fold(item) == fold(said)), said)


@handles("gain", who="Who takes it?", players=True)
def gain(moment: Moment) -> Result:
    track, sheet = moment.slots["track"], moment.sheet
    if track in HARMS and any(each.owes_harm and each.call.character == sheet.name for each in moment.lists):
        moment.slots["kind"] = track
        return owed_harm(moment)
    return _marked(moment, add(track, moment.slots.get("amount", 1)))


@handles("lose", who="Who?", players=True)
def lose(moment: Moment) -> Result:
    track, sheet = moment.slots["track"], moment.sheet
    if moment.slots.get("all"):
        tracks = {"harm": HARMS, "surges": RESONANCES}.get(track, (track,))
        cleared = (Change(do="set", what=each) for each in tracks)
        return _changed(moment, f"{sheet.name} has none to clear.", *cleared)
    amount = moment.slots.get("amount", 1)
    if moment.slots.get("spend") and amount > level(sheet, track):
        raise Refusal(
            f"{sheet.name} cannot spend {amount}, with {track_name(track)} at {level(sheet, track)}."
        )
    return _marked(moment, add(track, -amount))


@handles("set", who="Whose?", players=True)
def set_track(moment: Moment) -> Result:
    track, value, sheet = moment.slots["track"], moment.slots["value"], moment.sheet
    if not 0 <= value <= most(sheet, track):
        raise Refusal(f"The range of {track_name(track)} is 0 to {most(sheet, track)}.")
    return _marked(moment, Change(do="set", what=track, amount=value))


@handles("set_score", who="Whose?", players=True)
def set_score(moment: Moment) -> Result:
    name, value, sheet = moment.slots["score"], moment.slots["value"], moment.sheet
    if abs(value) > MAX_SCORE:
        raise Refusal(f"Scores run from -{MAX_SCORE} to +{MAX_SCORE}.")
    group = "resonances" if name in RESONANCES else "stats"
    scores = getattr(sheet, group).but(**{name: value})
    return _edited(moment, f"{sheet.name}: {name} {value:+}.", **{group: scores})


@handles("set_boxes", who="Whose?", players=True)
def set_boxes(moment: Moment) -> Result:
    boxes, sheet = moment.slots["value"], moment.sheet
    if not (least := max(1, sheet.harm.total)) <= boxes <= MAX_BOXES:
        raise Refusal(f"{sheet.name}'s Harm track can have from {least} to {MAX_BOXES} boxes.")
    if boxes < sheet.harm_boxes:
        # The Harm from before the last roll might not fit any more.
        moment.game = moment.game.without_rolls(sheet.name)
    return _edited(moment, f"{sheet.name} has {boxes} Harm boxes.", harm_boxes=boxes)


@handles("set_predator", who="Whose?", players=True)
def set_predator(moment: Moment) -> Result:
    predator = moment.slots["predator"]
    told = f"{moment.sheet.name}'s Predator Type is {predator.title()}."
    return _edited(moment, told, predator=None if predator == "none" else predator)


@handles("set_pronouns", who="Whose?", players=True)
def set_pronouns(moment: Moment) -> Result:
    pronouns = moment.slots["pronouns"]
    return _edited(moment, f"{moment.sheet.name} goes by {pronouns}.", pronouns=pronouns)


@handles("advance", who="Who advances it?", players=True)
def advance(moment: Moment) -> Result:
    sheet, move, undo = moment.sheet, moment.slots["move"], moment.slots.get("unlearn", False)
    others = tuple(each for each in sheet.advanced if each != move)
    told = f"{sheet.name} {'no longer has' if undo else 'has'} {moment.book.title(move)} advanced."
    return _edited(moment, told, advanced=others if undo else (*others, move))


def _bonus(moment: Moment, **fields: object) -> Bonus | None:
    said = {name: moment.slots[name] for name in ("edge", "ongoing", "only", "lasts") if name in moment.slots}
    if not moment.slots.get("plus") and "edge" not in said:
        return None
    return Bonus.model_validate(said | {"amount": moment.slots.get("plus", 0)} | fields)


@handles("bonus", who="Who takes it?", players=True)
def bonus(moment: Moment) -> Result:
    return _changed(moment, f"{moment.sheet.name}: no change.", Change(do="bonus", bonus=_bonus(moment)))


@handles("clear", who="Whose?", players=True)
def clear(moment: Moment) -> Result:
    what, name = moment.slots["what"], moment.sheet.name
    change = Change(do="lose_hold") if what == "Hold" else Change(do="clear", what=what)
    return _changed(moment, f"{name} has no {what} to clear.", change)


@handles("gain_condition", who="Who gains it?", players=True)
def gain_condition(moment: Moment) -> Result:
    sheet = moment.sheet
    condition = _new(moment, "condition", sheet.conditions)
    changes = [Change(do="condition", what=condition)]
    if carried := _bonus(moment, ongoing="forward" not in moment.slots, source=condition, condition=True):
        # Said again with another bonus, a condition is worsened, not doubled.
        changes = [Change(do="lose_condition", what=condition), *changes, Change(do="bonus", bonus=carried)]
    result = _changed(moment, f"{sheet.name} already has the condition {condition}.", *changes)
    if len(sheet.conditions) >= _MANY_CONDITIONS and condition not in sheet.conditions:
        result.after.append(f"That makes {len(sheet.conditions) + 1}. Consider worsening one instead.")
    return result


@handles("lose_condition", who="Who loses it?", players=True)
def lose_condition(moment: Moment) -> Result:
    sheet = moment.sheet
    lost = sheet.conditions if moment.slots.get("all") else [_owned(moment, "condition", sheet.conditions)]
    changes = (Change(do="lose_condition", what=each) for each in lost)
    return _changed(moment, f"{sheet.name} has no conditions.", *changes)


@handles("gain_resource", who="Who gains it?", players=True)
def gain_resource(moment: Moment) -> Result:
    sheet = moment.sheet
    resource = _new(moment, "resource", sheet.resources)
    if resource in sheet.resources:
        return restore_resource(moment)
    return _edited(
        moment, f"{sheet.name} gains the resource {resource}.", resources=(*sheet.resources, resource)
    )


@handles("lose_resource", who="Who loses it?", players=True)
def lose_resource(moment: Moment) -> Result:
    sheet = moment.sheet
    lost = _owned(moment, "resource", sheet.resources)
    game = moment.game.with_sheet(
        sheet.but(resources=tuple(each for each in sheet.resources if each != lost))
    )
    return Result(
        [f"{sheet.name} loses the resource {lost}."], apply(game, sheet.name, Change(do="restore", what=lost))
    )


@handles("restore_resource", who="Whose?", players=True)
def restore_resource(moment: Moment) -> Result:
    sheet = moment.sheet
    resource = "" if moment.slots.get("all") else _owned(moment, "resource", sheet.resources)
    unchanged = (
        f"{sheet.name}'s {resource} is ready." if resource else f"{sheet.name} has nothing crossed out."
    )
    return _changed(moment, unchanged, Change(do="restore", what=resource))


@handles("cross_out", who="Who crosses it out?", players=True)
def cross_out(moment: Moment) -> Result:
    resource = _owned(moment, "resource", moment.sheet.resources)
    return Result(game=upkeep.cross_out(moment.game, moment.sheet.name, resource))


@handles("rouse", who="Who Rouses?", players=True)
def rouse(moment: Moment) -> Result:
    sheet, rules = moment.sheet, moment.book.rules
    lead = f"{sheet.name} Rouses{'' if blood_left(sheet, rules) else ', but has no blood left to add'}."
    return Result([lead], upkeep.rouse(moment.game, sheet.name, rules), subject=sheet.name)


@handles("alleviate", who="Who Alleviates?", players=True)
def alleviate(moment: Moment) -> Result:
    name = moment.sheet.name
    game = upkeep.alleviate(moment.game, name, moment.slots.get("resonance"))
    return Result([f"{name} Alleviates."], game, subject=name)


@handles("frenzy", who="Whose Frenzy?")
@handles("blush", who="Whose Blush of Life?", players=True)
def switch(moment: Moment) -> Result:
    change = Change.model_validate({"do": moment.intent, "amount": int(moment.slots["on"])})
    return _changed(moment, f"{moment.sheet.name}: no change.", change)
