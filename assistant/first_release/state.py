"""What the first release's `/api/state` said, where the game no longer keeps it that way."""

from typing import Any

from assistant.rules.game import Game


def listed_as_before(lists: list[dict[str, Any]], game: Game) -> list[dict[str, Any]]:
    """An amount that the MC has yet to give was a list with nothing left to pick."""
    owed = [
        {
            "id": 0,
            "character": each.command.character,
            "move": roll and roll.call.move,
            "chooser": "mc",
            "pick": 0,
        }
        | {"options": [], "extras": [], "secret": each.command.secret, "owes_harm": True}
        for each in game.questions
        if each.owed
        for roll in [game.roll(each.command.draws_on and each.command.draws_on[0])]
    ]
    return [*owed, *(each | {"owes_harm": False} for each in lists)]
