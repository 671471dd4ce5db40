"""What can be tapped: the moves and commands that a sheet, a link or the table offers just now."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Final

from assistant.conversation.sitting import Sitting
from assistant.english import listing, plural
from assistant.library import Library
from assistant.pack import Pack
from assistant.pack.moves import Fact, Move
from assistant.pack.page import Button, Choice
from assistant.rules import links
from assistant.rules.actions import rule_for
from assistant.rules.choices import items
from assistant.rules.game import MAX_LINKS, Game, Link
from assistant.rules.scope import ANYONE, Scope
from assistant.rules.sheet import Sheet
from assistant.web.cards import Json, capital
from assistant.web.rehearsal import refusal

_NAME = {"name": Choice(label="Name", typed=True)}
_TABLE: Final = ("table",)
_EITHER: Final = ("character", "npc")
_BONUSES: dict[str, Fact] = {"+1": 1, "+2": 2, "\N{MINUS SIGN}1": -1, "\N{MINUS SIGN}2": -2}

# The commands that every game has.
_ENGINES = {
    "new_scene": Button(label="New scene", on=_TABLE),
    "new_night": Button(label="New night", on=_TABLE),
    "start_fight": Button(label="Start a fight", on=_TABLE),
    "add_npc": Button(label="New foe", on=_TABLE, choices=_NAME),
    "add_character": Button(label="New character", on=_TABLE, choices=_NAME),
    "start_clock": Button(
        label="New clock",
        on=_TABLE,
        choices={
            "clock": Choice(label="Name", typed=True),
            "segments": Choice(label="Segments", among="[4, 6, 8, 12]", optional=True),
        },
    ),
    "real_dice": Button(label="Use real dice", on=_TABLE, command="dice_mode", said={"mode": "table"}),
    "our_dice": Button(label="Roll for us", on=_TABLE, command="dice_mode", said={"mode": "auto"}),
    "bonus": Button(
        label="Take a bonus",
        edits=True,
        choices={"plus": Choice(label="How much", options=_BONUSES), "ongoing": Choice(label="Ongoing")},
    ),
    "clear": Button(label="Clear bonuses", edits=True, said={"what": "bonuses"}).but(condition="bonuses"),
    "reveal": Button(label="Reveal what was secret"),
    "set_pronouns": Button(
        label="Pronouns",
        edits=True,
        choices={"pronouns": Choice(label="Goes by", options={e: e for e in ("she", "he", "they")})},
    ),
    "rename": Button(label="Rename", edits=True, on=_EITHER, choices=_NAME),
    "remove_character": Button(label="Remove", edits=True, on=_EITHER),
}


def all_buttons(pack: Pack) -> dict[str, Button]:
    """A command that can be said has a button, whether or not the pack names one."""
    named = {button.command or key for key, button in pack.page.buttons.items()}
    unnamed = {k: Button(label=e.name) for k, e in pack.commands.items() if e.phrases and k not in named}
    own = pack.page.buttons | unnamed
    kinds = {
        slot: Choice.model_validate({"label": capital(slot), "of": f"{slot}s", "optional": True})
        for slot in ("playbook", "archetype")
    }
    more = {"add_npc": pack.page.foe, "add_character": kinds}
    return own | {key: each.but(choices=each.choices | more.get(key, {})) for key, each in _ENGINES.items()}


def is_listed(choice: Choice) -> bool:
    return bool(choice.options or choice.among or choice.of)


def tap(key: str, button: Button, **slots: Any) -> Json:
    return {"intent": button.command or key, "slots": button.said | slots}


def _offered(
    pack: Pack, game: Game, seat: str | None, sheet: Sheet | None, link: str | None = None
) -> Iterator[tuple[str, Button]]:
    scope, kind = Scope(pack, sheet or ANYONE, game), sheet.kind if sheet else "table"
    real = (game.dice or pack.rules["dice"]) == "table"
    passed = {"real_dice" if real else "our_dice", "start_fight" if game.fight else ""}
    for key, button in all_buttons(pack).items():
        intent = button.command or key
        if button.link != link or key in passed or not (link or kind in button.on):
            continue
        if seat and not ((rule := rule_for(pack, intent)) and rule.players):
            continue
        if scope.holds(button.condition):
            yield key, button


def usable(sitting: Sitting, scope: Scope, button: Button, sent: Json) -> bool:
    """Whether it can be sent as it is, or with something from each list that it asks about."""
    needed = {slot: e for slot, e in button.choices.items() if is_listed(e) and not e.optional}
    if len(button.choices) == len(needed) == 1:
        return any(picks(sitting, scope, sent, *needed.popitem()))
    if button.choices:  # What is yet to be typed cannot be tried.
        return all(items(scope, choice) for choice in needed.values())
    return not refusal(sitting.pack, sitting.game, sitting.seat, sent)


def picks(sitting: Sitting, scope: Scope, sent: Json, slot: str, choice: Choice) -> Iterator[Json]:
    """A way for each item that the rules would take."""
    for label, value in items(scope, choice):
        whole = sent | {"slots": sent["slots"] | {slot: value}}
        if refusal(sitting.pack, sitting.game, sitting.seat, whole):
            continue
        way = {"label": label, "tap": whole}
        if choice.of == "moves" and not choice.fact:
            move, its = (
                scope.pack.moves[value],
                Scope(scope.pack, scope.sheet, scope.game, scope.call.but(move=value)),
            )
            way |= {
                "group": rank(scope.pack, move),
                "text": described(its, move),
                "note": its.fill(choice.note),
            }
        yield way


def rank(pack: Pack, move: Move) -> str:
    """A power's family and level."""
    family, level = move.facts.get(pack.book.family or ""), move.facts.get("level")
    return ", ".join(str(each) for each in (family, level and f"level {level}") if each)


def described(scope: Scope, move: Move) -> str:
    """What it does, and the checks that it costs."""
    checks = Counter(scope.pack.checks[e.check].name for e in move.effects if e.check and not e.condition)
    costs = [f"Costs {listing(plural(count, name) for name, count in checks.items())}."] if checks else []
    return " ".join(filter(None, (scope.fill(move.trigger), scope.fill(move.text) * move.learnt, *costs)))


def buttons(sitting: Sitting, sheet: Sheet | None) -> list[Json]:
    """Each is a `tap`, or opens the `form` that asks for the rest. With no sheet, those of the table."""
    scope = Scope(sitting.pack, sheet or ANYONE, sitting.game)
    whose = {"character": sheet.name} if sheet else {}
    return [
        {"label": scope.fill(button.label), "edits": button.edits}
        | ({"form": {"button": key} | whose} if button.choices else {"tap": tap(key, button, **whose)})
        for key, button in _offered(sitting.pack, sitting.game, sitting.seat, sheet)
        if usable(sitting, scope, button, tap(key, button, **whose))
    ]


def link_buttons(sitting: Sitting, link: Link) -> list[Json]:
    alone = Game(sheets=tuple(map(sitting.game.sheet, (link.character, link.target))), links=(link,))
    return _link_buttons(sitting.library, sitting.seat, alone.saved())


@lru_cache(maxsize=2 * MAX_LINKS)
def _link_buttons(library: Library, seat: str | None, saved: bytes) -> list[Json]:
    """For a game that holds just one link and its ends. Links may be hundreds, and few change at a time."""
    pack, game, found = library.pack, Game.model_validate_json(saved), []
    (link,) = game.links
    for end, name, other in (("to", link.target, link.character), ("from", link.character, link.target)):
        if seat in (None, name):
            sheet = game.sheet(name)
            slots = {"character": name, "target": other, "tie": links.mark(link)}
            found += [
                {"label": Scope(pack, sheet).fill(button.label), "tap": tap(key, button, **slots)}
                for key, button in _offered(pack, game, seat, sheet, link.kind)
                if button.end == end and not refusal(pack, game, seat, tap(key, button, **slots))
            ]
    return found


def moves(sitting: Sitting, sheet: Sheet) -> list[Json]:
    """The group's moves, or everyone's and then a character's own. One that is `barred` keeps its place."""
    pack, scope = sitting.pack, Scope(sitting.pack, sheet)
    found = [
        (bool(move.learnt or move.owner), rank(pack, move), key, move)
        for key, move in pack.moves.items()
        if sheet.kind == ("group" if move.together else "character") and key != pack.initiative
        if scope.has(move)
    ]
    shown = [
        {"label": move.name, "own": own, "note": note, "form": {"move": key, "character": sheet.name}}
        | {"barred": _barred(sitting, sheet, key, move)}
        for own, note, key, move in sorted(found, key=lambda each: each[:2])
    ]
    if sheet.kind != "character":
        return shown
    barred = refusal(
        sitting.pack, sitting.game, sitting.seat, {"intent": "roll", "slots": {"character": sheet.name}}
    )
    return [*shown, {"label": "Just roll", "form": {"move": "", "character": sheet.name}, "barred": barred}]


def _barred(sitting: Sitting, sheet: Sheet, key: str, move: Move) -> str:
    """Why a move cannot be made now, against anyone."""
    if move.passive:  # Its button shows its text.
        return ""
    others = sitting.game.characters if move.amends else sitting.game.sheets
    aims = [{"target": each.name} for each in others if each.name != sheet.name]
    why = ""
    for aim in aims if move.amends or "target" in move.needs else [{}]:
        if not (
            why := refusal(
                sitting.pack,
                sitting.game,
                sitting.seat,
                {"intent": "move", "slots": {"character": sheet.name, "move": key} | aim},
            )
        ):
            break
    return why
