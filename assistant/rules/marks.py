"""Writing on one sheet, within the pack's bounds."""

from collections.abc import Iterable

from rapidfuzz import fuzz, process

from assistant.pack import Pack
from assistant.rules.command import Command, Refusal
from assistant.rules.scope import Scope
from assistant.rules.sheet import MAX_ITEMS, ON, Bonus, Sheet
from assistant.understanding import fold
from assistant.values import MAX_TEXT, Span

_ALIKE = 80


def marked(scope: Scope, track: str, wanted: int) -> Sheet:
    """With a track set. Any other that it leaves too little room gives way."""
    least, most = scope.bounds(track)
    sheet = scope.sheet.but(tracks=scope.sheet.tracks | {track: max(least, min(wanted, most))})
    after, declared = Scope(scope.pack, sheet, scope.game), scope.pack.tracks
    room = {key: max(0, after.number(declared[key].most)) for key in sheet.tracks if key in declared}
    return sheet.but(tracks={key: min(level, room.get(key, level)) for key, level in sheet.tracks.items()})


def scored(scope: Scope, score: str, wanted: int) -> Sheet:
    if score not in scope.pack.rows:
        raise Refusal(f'This game has no track or score called "{score}".')
    most = scope.pack.rows[score].most
    return scope.sheet.but(scores=scope.sheet.scores | {score: max(-most, min(wanted, most))})


def said_bonus(command: Command, **more: object) -> Bonus | None:
    if not (command.plus or command.edge):
        return None
    said = command.model_dump(include={"edge", "ongoing", "only", "lasts", "source"})
    return Bonus.model_validate(said | {"amount": command.plus} | more)


def tagged(scope: Scope, tag: str, item: str) -> Sheet:
    sheet, terms = scope.sheet, scope.pack.tags[tag]
    item = ON if terms.holds == "flag" else item[:MAX_TEXT]
    if sheet.kind not in terms.on or not any(map(str.isalnum, item)):
        return sheet
    if terms.holds in ("flag", "one"):
        return sheet.with_tag(tag, () if item == terms.start else (item,))
    had = next((each for each in sheet.tagged(tag) if each.casefold() == item.casefold()), None)
    if terms.repeats or not had:
        if len(sheet.tagged(tag)) >= MAX_ITEMS:
            raise Refusal(f"{sheet.name} has {MAX_ITEMS} {terms.name} already. Remove one first.")
        sheet = sheet.with_tag(tag, (*sheet.tagged(tag), item))
    call, item = scope.call, had or item
    if terms.remark and (remark := call.said(terms.remark)):
        sheet = sheet.but(remarks=sheet.remarks | {item: str(remark)})
    carries = terms.carries and call.intent in scope.pack.commands
    if carries and (carried := said_bonus(call, ongoing=not call.forward, source=item, condition=True)):
        # Said again with another bonus, it is worsened, not doubled.
        return sheet.but(bonuses=(*_not_carried(sheet, [item]), carried))
    return sheet


def untagged(sheet: Sheet, tag: str, item: str = "") -> Sheet:
    """Without an item, or with none given, without them all."""
    going = [each for each in sheet.tagged(tag) if not item or each.casefold() == item.casefold()]
    kept = tuple(each for each in sheet.tagged(tag) if each not in going)
    if not going:
        return sheet
    sheet = sheet.with_tag(tag, kept)
    remarks = {
        each: text for each, text in sheet.remarks.items() if any(each in e for e in sheet.tags.values())
    }
    return sheet.but(bonuses=_not_carried(sheet, going), remarks=remarks)


def _not_carried(sheet: Sheet, items: list[str]) -> tuple[Bonus, ...]:
    return tuple(bonus for bonus in sheet.bonuses if not (bonus.condition and bonus.source in items))


def expired(pack: Pack, sheet: Sheet, *spans: Span) -> Sheet:
    """Without all that lasts only so long."""
    for key, tag in pack.tags.items():
        sheet = untagged(sheet, key) if tag.lasts in spans else sheet
    passing = {key for key, track in pack.tracks.items() if track.lasts in spans}
    return sheet.but(
        tracks={key: level for key, level in sheet.tracks.items() if key not in passing},
        bonuses=tuple(bonus for bonus in sheet.bonuses if bonus.lasts not in spans),
        holds=(),
    )


def closest(said: str, items: Iterable[str]) -> str | None:
    """The item or clock that some words mean."""
    folded = {item: fold(item) for item in items}
    if said in folded:
        return said
    for scorer in (fuzz.ratio, fuzz.token_set_ratio):
        found = process.extract(fold(said), folded, scorer=scorer, score_cutoff=_ALIKE, limit=2)
        if found and (len(found) == 1 or found[0][1] > found[1][1]):
            return found[0][2]
    return None
