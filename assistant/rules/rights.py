"""What a player may do."""

from assistant.pack import Pack
from assistant.rules import moves, totals
from assistant.rules.actions import rule_for
from assistant.rules.command import Command, Refusal
from assistant.rules.game import Game

_ANSWERS = ("answer", "amend", "cancel", "confirm", "do_that", "yes")
_LIST_ANSWERS = ("choose", "choose_at_random", "skip", "something_else")


def unasked(command: Command) -> Command:
    """A command that answers no question."""
    if command.seat and command.intent in _ANSWERS:
        raise Refusal("No roll of yours is waiting for that, and only the MC can change one that was made.")
    return command


def checked(pack: Pack, game: Game, command: Command) -> Command:
    """Whatever a rule has not opened to players is the MC's, and a player acts only for their character."""
    if command.list_id is not None and command.intent not in _LIST_ANSWERS:
        raise Refusal("That list is not open to you. It may have been answered already.")
    if (seat := command.seat) is None:
        return command
    if seat not in (sheet.name for sheet in game.characters):
        raise Refusal(f"{seat} is not in this campaign any more. Pick your character again.")
    if totals.is_own_correction(game, command) and command.roller in (None, seat):
        return command.but(roller=seat)
    rule = rule_for(pack, command.intent)
    allowed = command.intent in (*_ANSWERS, "apply") or (rule and rule.players)
    if not allowed or command.secret or command.chooser == "mc" or command.tier or command.draws_on:
        raise Refusal("Only the MC can do that.")
    if any(command.said(slot) not in (None, seat) for slot in ("character", "owner", "roller")):
        raise Refusal(f"You can act only for {seat}.")
    own = rule and (rule.who or rule.resolve is moves.resolve)
    return command.but(character=seat) if own else command
