"""What can be tapped: the moves and commands that a sheet, a link or the table offers just now."""

from collections.abc import Iterator
from typing import Any, Final

from assistant.conversation.sitting import Sitting
from assistant.pack import Pack
from assistant.pack.moves import Fact
from assistant.pack.page import Button, Choice
from assistant.rules import bonuses
from assistant.rules.actions import rule_for
from assistant.rules.choices import items
from assistant.rules.command import Command
from assistant.rules.game import Link
from assistant.rules.scope import ANYONE, Scope
from assistant.rules.sheet import Sheet
from assistant.web.cards import Json, capital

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
    "rename": Button(label="Rename", edits=True, on=_EITHER, choices=_NAME),
    "remove_character": Button(label="Remove", edits=True, on=_EITHER),
}


def all_buttons(pack: Pack) -> dict[str, Button]:
    """A command that can be said has a button, whether or not the pack names one."""
    named = {button.command or key for key, button in pack.page.buttons.items()}
    unnamed = {k: Button(label=e.name) for k, e in pack.commands.items() if e.phrases and k not in named}
    own = pack.page.buttons | unnamed
    playbooks = {each.name: key for key, each in pack.playbooks.items()}
    archetypes = {a.name: key for each in pack.playbooks.values() for key, a in each.archetypes.items()}
    kinds = {
        slot: Choice(label=capital(slot), optional=True).but(options=options)
        for slot, options in (("playbook", playbooks), ("archetype", archetypes))
        if options
    }
    more = {"add_npc": pack.page.foe, "add_character": kinds}
    return own | {key: each.but(choices=each.choices | more.get(key, {})) for key, each in _ENGINES.items()}


def is_listed(choice: Choice) -> bool:
    return bool(choice.options or choice.among or choice.of)


def tap(key: str, button: Button, **slots: Any) -> Json:
    return {"intent": button.command or key, "slots": button.said | slots}


def _offered(sitting: Sitting, sheet: Sheet | None, link: str | None = None) -> Iterator[tuple[str, Button]]:
    pack, game = sitting.pack, sitting.game
    scope, kind = Scope(pack, sheet or ANYONE, game), sheet.kind if sheet else "table"
    real = (game.dice or pack.rules["dice"]) == "table"
    passed = {"real_dice" if real else "our_dice", "start_fight" if game.fight else ""}
    for key, button in all_buttons(pack).items():
        intent = button.command or key
        if button.link != link or key in passed or not (link or kind in button.on):
            continue
        if sitting.seat and not ((rule := rule_for(pack, intent)) and rule.players):
            continue
        if not scope.holds(button.condition):
            continue
        takes = any(effect.take for effect in pack.move(intent).effects)
        if takes and not bonuses.on_offer(pack, game, Command(intent=intent, character=scope.sheet.name)):
            continue
        # Moves may be thousands, so they are looked through only when the button is tapped.
        needed = (c for c in button.choices.values() if is_listed(c) and not c.optional and c.of != "moves")
        if all(items(scope, choice) for choice in needed):
            yield key, button


def buttons(sitting: Sitting, sheet: Sheet | None) -> list[Json]:
    """Each is a `tap`, or opens the `form` that asks for the rest. With no sheet, those of the table."""
    scope, whose = Scope(sitting.pack, sheet or ANYONE), {"character": sheet.name} if sheet else {}
    return [
        {"label": scope.fill(button.label), "edits": button.edits}
        | ({"form": {"button": key} | whose} if button.choices else {"tap": tap(key, button, **whose)})
        for key, button in _offered(sitting, sheet)
    ]


def link_buttons(sitting: Sitting, link: Link) -> list[Json]:
    found = []
    for end, name, other in (("to", link.target, link.character), ("from", link.character, link.target)):
        if sitting.seat in (None, name) and (sheet := sitting.game.find(name)) and sitting.game.find(other):
            slots = {"character": name, "target": other} | ({"reason": link.reason} if link.reason else {})
            found += [
                {"label": Scope(sitting.pack, sheet).fill(button.label), "tap": tap(key, button, **slots)}
                for key, button in _offered(sitting, sheet, link.kind)
                if button.end == end
            ]
    return found


def moves(pack: Pack, sheet: Sheet) -> list[Json]:
    """The group's moves, or everyone's and then a character's own."""
    scope = Scope(pack, sheet)
    return [
        {"label": move.name, "own": own, "form": {"move": key, "character": sheet.name}}
        for own in (False, True)
        for key, move in pack.moves.items()
        if sheet.kind == ("group" if move.together else "character") and key != pack.initiative
        if own == bool(move.learnt or move.owner) and scope.has(move)
    ]
