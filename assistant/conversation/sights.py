"""What a front end may show of the table, to the MC or to one seat."""

from fractions import Fraction
from typing import Any

from assistant.conversation import replies
from assistant.conversation.sitting import Sitting
from assistant.pack import Pack
from assistant.rules import holds, lists, plan, profiles, questions
from assistant.rules.command import Command, Missing, Refusal
from assistant.rules.game import Game, Roll
from assistant.rules.moves import title
from assistant.rules.scope import Scope
from assistant.rules.sheet import Sheet
from assistant.values import Tier
from assistant.wording import rolls, sheets


def moves(pack: Pack) -> dict[str, str]:
    own = (key for key, move in pack.moves.items() if not (move.learnt or move.owner or move.together))
    return {key: pack.moves[key].name for key in own if key != pack.initiative}


def waiting(sitting: Sitting) -> bool:
    game, about = sitting.game, sitting.last_entry.data.get("about", ())
    fresh = (hold for sheet in game.sheets for hold in sheet.holds if hold.roll in about)
    return bool(
        game.lists or questions.latest(game, None) or any(holds.bought(sitting.pack, h) for h in fresh)
    )


def open_lists(sitting: Sitting) -> list[dict[str, Any]]:
    return [
        replies.list_json(lists.shown(sitting.pack, sitting.game, each)) | {"secret": each.call.secret}
        for each in lists.answerable(sitting.game, sitting.seat)
    ]


def odds(sitting: Sitting, character: str, move: str, score: str | None) -> dict[Tier, Fraction] | None:
    pack, call = sitting.pack, Command(intent="move", character=character, move=move)
    call = call.but(**{pack.rows[score].slot: score} if score else {})
    try:
        return None if pack.move(move).amends else chances(pack, sitting.game, call)
    except (Missing, Refusal):
        return None


def chances(pack: Pack, game: Game, call: Command) -> dict[Tier, Fraction] | None:
    scope, move = Scope(pack, game.sheet(call.character), game, call), pack.move(call.move)
    return plan.plan(scope).odds(scope) if move.has_roll and scope.holds(move.rolls) else None


def last_roll(sitting: Sitting) -> dict[str, Any] | None:
    """With the roll that it `amends`, as that now stands."""
    game = sitting.game

    def shown(roll: Roll) -> dict[str, Any]:
        scope = Scope(sitting.pack, game.sheet(roll.character), game, roll.call)
        words = {"title": title(scope, roll), "arithmetic": rolls.arithmetic(roll)}
        return replies.roll_json(roll) | words | {"move": roll.call.move, "secret": roll.call.secret}

    for roll in game.rolls[-1:]:
        amended = game.roll(roll.call.amends)
        return shown(roll) | {"amends": amended and shown(amended)}
    return None


def sheet(sitting: Sitting, name: str) -> dict[str, Any]:
    sheet = sitting.game.sheet(name)
    return written(sitting.pack, numbered(sitting.game, sheet) if sitting.seat else sheet)


def numbered(game: Game, sheet: Sheet) -> Sheet:
    """For a player, a sheet's id is its place, since the true ids count the secrets too."""
    return sheet.but(id=game.sheets.index(sheet) + 1)


def written(pack: Pack, sheet: Sheet) -> dict[str, Any]:
    bonuses = [sheets.bonus_words(pack, bonus) for bonus in sheet.bonuses]
    return profiles.written(pack, sheet) | {"bonuses": bonuses, "holds": sheets.hold_words(pack, sheet)}
