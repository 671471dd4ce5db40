"""What a move or a button asks before it is sent: its `fields`, and the `ways` that send it."""

from collections.abc import Iterator
from contextlib import suppress

from assistant.conversation import sights, taps
from assistant.conversation.sitting import Sitting
from assistant.pack.moves import Option
from assistant.pack.page import Choice
from assistant.rules.choices import items
from assistant.rules.command import Missing, Refusal
from assistant.rules.moves import resolve
from assistant.rules.scope import ANYONE, Scope
from assistant.web import buttons
from assistant.web.cards import Json, capital, label_of, look_of
from assistant.web.rehearsal import refusal

_EDGES = {"advantage": Choice(label="Advantage"), "disadvantage": Choice(label="Disadvantage")}
_PLUS = Choice(label="Modifier", options={f"{n:+}": n for n in (-2, -1, 1, 2)})
_WHOM = {
    "target": Choice(label="Target", of="people", keep="item != group.name"),
    "ally": Choice(label="Ally", of="characters"),
}
_SECRET = {"secret": Choice(label="In secret")}


def _field(scope: Scope, slot: str, choice: Choice, needed: bool) -> Json:
    kind = "text" if choice.typed else "one" if buttons.is_listed(choice) else "switch"
    return {
        "slot": slot,
        "label": scope.fill(choice.label),
        "kind": kind,
        "options": items(scope, choice),
        "needed": needed and kind != "switch",
    }


def of_button(sitting: Sitting, key: str, name: str | None, said: Json) -> Json:
    pack, game = sitting.pack, sitting.game
    if (button := buttons.all_buttons(pack).get(key)) is None:
        raise Refusal("This game has no such button.")
    scope = Scope(pack, game.sheet(name) if name else ANYONE, game, taps.command(sitting, key, said))
    label, whose = scope.fill(button.label), {"character": name} if name else {}
    offered = {slot: choice for slot, choice in button.choices.items() if scope.holds(choice.condition)}
    fields = [_field(scope, slot, choice, not choice.optional) for slot, choice in offered.items()]
    fields = [each for each in fields if each["needed"] or each["kind"] != "one" or each["options"]]
    if [(each["kind"], each["needed"]) for each in fields] != [("one", True)]:
        ways: list[Json] = [{"label": label, "tap": buttons.tap(key, button, **whose)}]
        return {"title": label, "about": "", "fields": fields, "ways": ways}
    # One choice is one tap.
    (field,) = fields
    sent = buttons.tap(key, button, **whose)
    ways = list(buttons.picks(sitting, scope, sent, field["slot"], offered[field["slot"]]))
    ways.sort(key=lambda way: way.get("group", ""))
    about = field["label"] if ways else "There is nothing to choose from."
    return {"title": label, "about": about, "fields": [], "ways": ways}


def of_move(sitting: Sitting, key: str, name: str | None, said: Json) -> Json:
    """`said` is what its fields hold so far, which changes the odds. With no `key`, it is a bare score."""
    pack, move = sitting.pack, sitting.pack.move(key)
    slots = {"character": name} | ({"move": key} if key else {})
    call = taps.command(sitting, "move" if key else "roll", said | slots)
    scope = Scope(pack, sitting.game.sheet(name), sitting.game, call)
    choices: dict[str, Choice] = {}
    if not move.amends and ("target" in move.needs or any(e.on == "target" for e in move.every_effect())):
        choices["target"] = _WHOM["target"]
    if move.has_roll and not move.together:
        choices |= pack.page.choices | _EDGES | {"plus": _PLUS}
    choices |= {} if sitting.seat or move.together else _SECRET
    fields = [_field(scope, slot, c, False) for slot, c in choices.items() if scope.holds(c.condition)]
    ways = []
    for way, more in () if move.passive else _ways(scope):
        odds = None
        if move.amends and refusal(
            sitting.pack, sitting.game, sitting.seat, {"intent": "move", "slots": slots | more}
        ):
            continue
        with suppress(Missing, Refusal):
            odds = sights.chances(pack, sitting.game, resolve(pack, sitting.game, call.but(**more)))
        way["odds"] = odds and not move.together and {tier: float(share) for tier, share in odds.items()}
        ways.append(way | {"tap": {"intent": call.intent, "slots": slots | more}})
    about = buttons.described(scope, move)
    if move.amends and not ways:
        about += " There is no roll that this could change now."
    fields = [each for each in fields if ways and (each["kind"] != "one" or each["options"])]
    return {"title": capital(move.name), "about": about, "fields": fields, "ways": ways}


def of_hold(sitting: Sitting, key: str, number: int, name: str | None) -> Json:
    """For something that Hold buys, and that reaches someone else."""
    scope, move = Scope(sitting.pack, sitting.game.sheet(name), sitting.game), sitting.pack.move(key)
    if not 1 <= number <= len(move.questions):
        raise Refusal(f"There is no question {number}.")
    option = move.questions[number - 1]
    fields = [_field(scope, slot, _WHOM[slot], False) for slot in reached(option)]
    tap = {"intent": "ask", "slots": {"character": name, "source": key, "numbers": [number]}}
    ways = [{"label": "Spend Hold", "tap": tap}]
    return {"title": move.name, "about": capital(scope.fill(option.text)), "fields": fields, "ways": ways}


def reached(option: Option) -> list[str]:
    return [slot for slot in _WHOM if any(effect.on == slot for effect in option.effects)]


def _ways(scope: Scope) -> Iterator[tuple[Json, Json]]:
    """Each way's look, and the slots that it adds."""
    pack, sheet, move = scope.pack, scope.sheet, scope.pack.move(scope.call.move)
    if move.amends:
        totals = {roll.character: f"rolled {roll.total}" for roll in reversed(scope.game.rolls)}
        for name in dict.fromkeys((*totals, *(e.name for e in scope.game.characters if move.ahead))):
            if name != sheet.name:
                theirs = Scope(pack, sheet, scope.game, scope.call.but(target=name))
                label = theirs.fill(move.title) or f"{move.name}: {name}"
                yield {"label": label, "note": totals.get(name)}, {"target": name}
        return
    if not (move.has_roll and scope.holds(move.rolls)) or move.together:
        yield {"label": move.name}, {}
        return
    rows = [row for row in pack.side_rows if scope.holds(row.counts) and move.bonuses]
    bare = not (move.stats or move.stat or move.approaches or scope.call.move)
    for row in [*rows, *[pack.stats] * bare]:
        for key in row.names:
            way = {
                "label": label_of(scope, key),
                "score": sheet.score(key),
                "colour": look_of(pack, key).colour,
            }
            if key in pack.tracks and (level := scope.level(key)):
                way["note"] = f"{level} of {scope.bounds(key)[1]} {pack.title(pack.tracks[key].group or key)}"
            yield way, {row.slot: key}
    if bare or any(scope.holds(row.needed) for row in rows):
        return
    for approach in move.approaches:
        yield {"label": capital(approach.replace("_", " "))}, {"approach": approach}
    if not move.approaches:
        yield {"label": f"No {rows[0].slot}" if rows else "Roll"}, {}
