"""What a button's field, or a step in making a sheet, has to choose among."""

from itertools import islice
from typing import Any

from assistant.english import capital
from assistant.pack import formulas
from assistant.pack.page import Choice
from assistant.rules import lists
from assistant.rules.scope import Scope


def items(scope: Scope, choice: Choice) -> list[tuple[str, Any]]:
    """What there is to choose among: each label, and its value."""
    pack, game = scope.pack, scope.game
    if choice.of in ("moves", "passives"):
        kept = [
            (key, move)
            for key, move in (pack.moves if choice.of == "moves" else pack.passives).items()
            if Scope(pack, scope.sheet, game, scope.call.but(move=key)).holds(choice.keep)
        ]
        facts = {move.facts.get(choice.fact) for _, move in kept if choice.fact} - {None}
        return sorted((str(e), e) for e in facts) if choice.fact else [(move.name, key) for key, move in kept]
    found: list[tuple[str, Any]] = list(choice.options.items())
    if choice.of == "stats":
        found += [(name, key) for key, name in pack.stats.names.items()]
    elif choice.of == "playbooks":
        found += [(each.name, key) for key, each in pack.playbooks.items()]
    elif choice.of == "archetypes":
        playbook = pack.playbooks.get(scope.call.playbook or "")
        found += [(each.name, key) for key, each in playbook.archetypes.items()] if playbook else []
    elif choice.of == "listed":
        own = (e for e in game.lists if e.character == scope.sheet.name and e.call.move in pack.playbooks)
        for waiting in islice(own, 1):
            found += [(each.label, (each.number,)) for each in lists.shown(pack, game, waiting).options]
    elif choice.of:
        others = sorted((e for e in game.sheets if e.name != scope.sheet.name), key=lambda e: e.kind != "npc")
        found += [(e.name, e.name) for e in others if choice.of in ("people", f"{e.kind}s")]
    elif choice.among:
        found += [(capital(str(each)), each) for each in formulas.items(scope.value(choice.among))]
    return [
        each
        for each in dict(found).items()
        if not choice.keep or scope.given(item=each[1]).holds(choice.keep)
    ]
