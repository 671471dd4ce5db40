"""Whether a tap would be refused. The rules themselves are asked, so a button needs no copy of them."""

from random import Random

from assistant.pack import Pack
from assistant.rules import actions, moves, rights
from assistant.rules.command import Command, Missing, Refusal
from assistant.rules.game import Action, Game
from assistant.web.cards import Json


def refusal(pack: Pack, game: Game, seat: str | None, tap: Json) -> str:
    """Why the rules would refuse it, if they would. It is played as far as its first die, and thrown away."""
    game, chance = game.but(dice="table"), Random(0)
    if actions.rule_for(pack, tap["intent"]) is None:
        return ""
    try:
        command = Command.model_validate(tap["slots"] | {"intent": tap["intent"], "seat": seat})
        command = rights.checked(pack, game, command)
        command = actions.resolved(pack, game, command, chance)
        moves.check_in_time(game, command)
        actions.perform(pack, game, Action(id=game.serial + 1, command=command), chance)
    except Missing:
        return ""
    except Refusal as refused:
        return str(refused)
    return ""
