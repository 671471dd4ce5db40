"""Trying one command: in which game its words are understood, and whether it turns out to be secret."""

from collections.abc import Iterable
from random import Random

from assistant.pack import Pack
from assistant.rules import moves, questions, secrets, trail
from assistant.rules.actions import ON_THE_TRUE_GAME, perform, resolved, rule_for
from assistant.rules.command import Command, Missing, Refusal
from assistant.rules.game import Action, Game
from assistant.rules.play import Play


class Enquiry(Exception):
    """The line turned out to ask something, which is not for the rules to answer."""

    def __init__(self, command: Command) -> None:
        self.command = command


def known_to(seat: str | None, game: Game, foes: Iterable[int] = ()) -> Game:
    """A player's words are understood, and refused, by the game that the players know."""
    return secrets.known(game, tuple(foes)) if seat else game


def _performed(pack: Pack, game: Game, known: Game, command: Command, chance: Random) -> Play:
    """A command, with what it refers to found in the game that is `known` to its speaker."""
    try:
        command = resolved(pack, known, command, chance) if rule_for(pack, command.intent) else command
        if rule_for(pack, command.intent) is None:
            raise Enquiry(command)
        command = secrets.inherited(game, command)
        moves.check_in_time(known, command)
        if command.amends is not None and all(e.id != command.amends for e in trail.actions(pack, game)):
            raise Refusal("That roll is too far back to change, or was made under other rules.")
        return perform(
            pack, questions.standing(game, command), Action(id=game.serial, command=command), chance
        )
    except (Refusal, Missing) as stopped:
        stopped.command = stopped.command or command
        raise


def _among_secrets(pack: Pack, game: Game, command: Command, chance: Random) -> Play:
    """The MC's command is open, unless it is about a secret or only a secret allows it."""
    try:
        about_a_secret = resolved(pack, game, command, secrets.behind_the_screen(chance)).secret
    except (Refusal, Missing) as stopped:
        about_a_secret = bool(stopped.command and stopped.command.secret)
    if about_a_secret or command.intent in ON_THE_TRUE_GAME:
        return _performed(pack, game, game, command, chance)
    known, unanswered = secrets.known(game, command.foes), {each.id for each in game.lists}
    known = known.but(lists=tuple(each for each in known.lists if each.id in unanswered))
    try:
        play = _performed(pack, game, known, command, chance)
    except Refusal as openly:
        try:
            return _performed(pack, game, game, command.but(secret=True), chance)
        except Refusal as truly:
            truly.command, truly.known = openly.command, str(openly)
            raise
    # A roll goes ahead, since it would tell the table of the secret to stop it.
    if play.objection and command.intent not in ("move", "roll"):
        play.objection.command = command.but(secret=True)
        raise play.objection
    return play


def played(pack: Pack, game: Game, command: Command, chance: Random, seat: str | None) -> Play:
    """A command from the MC or a `seat`, as the game's next action. Raises Refusal, Missing or Enquiry."""
    if seat or command.secret or secrets.known(game) is game:
        return _performed(pack, game, known_to(seat, game, command.foes), command, chance)
    return _among_secrets(pack, game, command, chance)
