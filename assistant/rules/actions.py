"""One action: which rule plays each intent, and the record that it leaves."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from assistant.pack import Pack
from assistant.rules import (
    boundaries,
    fights,
    foes,
    guide,
    holds,
    keeping,
    lists,
    moves,
    revealing,
    roster,
    running,
    secrets,
    veils,
)
from assistant.rules.command import WHO, Command, Missing, Refusal
from assistant.rules.effects import TOO_LONG
from assistant.rules.events import Gave, Rolled, Said, Thrown
from assistant.rules.game import Action, Game
from assistant.rules.play import Play


def _as_said(pack: Pack, game: Game, command: Command) -> Command:
    return command


class Rule(NamedTuple):
    play: Callable[[Play], Play]
    who: str | None = None  # the question to ask if no character is named
    players: bool = False  # a player may say it, for their own character
    resolve: Callable[[Pack, Game, Command], Command] = _as_said  # finds what it refers to, once
    by_hand: bool = False  # it is an edit to a sheet, which can be corrected


RULES = {
    "move": Rule(moves.move, None, True, moves.resolve),
    "roll": Rule(moves.move, None, True, moves.resolve),
    "loose_dice": Rule(running.loose_dice, players=True),
    "choose": Rule(lists.choose, None, True, lists.resolve),
    "choose_at_random": Rule(lists.choose, None, True, lists.resolve),
    "something_else": Rule(lists.something_else, resolve=lists.resolve),
    "skip": Rule(lists.skip, None, True, lists.resolve),
    "ask": Rule(holds.ask, None, True, holds.resolve_question),
    "ask_anything": Rule(holds.ask_anything, "Who asks?", True, holds.resolve_anything),
    "spend_hold": Rule(holds.repeat, "Who spends Hold?", True, holds.resolve_spending),
    "set_hold": Rule(holds.set_hold, "Whose Hold?", by_hand=True),
    "gain": Rule(keeping.gain, "Who takes it?", True, by_hand=True),
    "lose": Rule(keeping.lose, "Who?", True, by_hand=True),
    "set": Rule(keeping.set_track, "Whose?", True, by_hand=True),
    "set_score": Rule(keeping.set_score, "Whose?", True, by_hand=True),
    "bonus": Rule(keeping.bonus, "Who takes it?", True, by_hand=True),
    "clear": Rule(keeping.clear, "Whose?", True, by_hand=True),
    "add_character": Rule(roster.add_character, resolve=roster.resolve_new),
    "add_npc": Rule(foes.add, resolve=foes.resolve),
    "setup": Rule(roster.setup, "Who is to be set up?", True, by_hand=True),
    "guide": Rule(guide.guide, "Who is to be set up?", True),
    "take_playbook": Rule(roster.take_playbook, "Who takes it?", by_hand=True),
    "rename": Rule(roster.rename, "Who is renamed?"),
    "nickname": Rule(roster.nickname, "Whose nickname?", by_hand=True),
    "played_by": Rule(roster.played_by, "Whose player?", by_hand=True),
    "pronounce": Rule(roster.pronounce, "Whose name?", by_hand=True),
    "set_pronouns": Rule(roster.set_pronouns, "Whose?", True, by_hand=True),
    "remove_character": Rule(roster.remove, "Who is removed?"),
    "sample": Rule(roster.sample),
    "reveal": Rule(revealing.reveal),
    "new_scene": Rule(running.new_scene),
    "new_night": Rule(running.new_night),
    "dice_mode": Rule(running.dice_mode),
    "start_clock": Rule(running.start_clock),
    "tick_clock": Rule(running.tick_clock),
    "remove_clock": Rule(running.remove_clock),
    "add_boundary": Rule(boundaries.add, players=True),
    "remove_boundary": Rule(boundaries.remove),
    "start_fight": Rule(fights.start),
    "next_turn": Rule(fights.next_turn),
    "end_fight": Rule(fights.end),
}


# These make or show hidden sheets, so the players' game has no part in them.
ON_THE_TRUE_GAME = ("add_npc", "reveal")


def rule_for(pack: Pack, intent: str) -> Rule | None:
    if move := pack.commands.get(intent):
        return Rule(moves.deed, None, move.players, moves.resolve, by_hand="by_hand" in move.kinds)
    return RULES.get(intent)


def resolved(pack: Pack, game: Game, command: Command, chance: Random) -> Command:
    """A command with all that it refers to found, so that it means the same when it is played again."""
    if (rule := rule_for(pack, command.intent)) is None:
        raise Refusal("This game has no such command.")
    if unknown := (command.model_extra or {}).keys() - pack.details.keys():
        raise Refusal(f'This game knows nothing of "{min(unknown)}".')
    if rule.who and command.character is None:
        raise Missing("character", rule.who)
    command = rule.resolve(pack, game, command)
    chance = secrets.behind_the_screen(chance) if command.secret else chance
    if command.intent == "loose_dice":
        return running.thrown_loose(command, chance)
    return lists.at_random(pack, game, command, chance) if command.intent == "choose_at_random" else command


def perform(pack: Pack, game: Game, action: Action, chance: Random) -> Play:
    """Play an action. The play that comes back holds it as it is to be recorded.

    A secret action is played on the true game alone. An open one is played first on the game that the players
    know, which is all that they are told of, and then on the true game with the same dice.
    """
    command, unseen = action.command, secrets.behind_the_screen(chance)
    if command.secret and command.intent != "reveal":
        play = _played(Play.of(pack, game, unseen, action))
        return play._replace(game=veils.after_secret(pack, game, play.game, command))
    known, openly = secrets.known(game, command.foes), _as_known(action)
    if command.intent in ON_THE_TRUE_GAME or (known is game and openly == action):
        play = _played(Play.of(pack, game, chance, action))
        return play._replace(seen=() if command.secret else play.events)
    shown = _played(Play.of(pack, known, chance, openly))
    thrown = action.but(thrown=shown.action.thrown | action.thrown)
    try:
        play = _played(
            Play.of(pack, game, unseen, thrown)._replace(shown=None if action.roll else shown.action.roll)
        )
    except (Refusal, Missing) as barred:
        note = Said(f"Played as the players know it. In secret: {barred}", "aside", last=True)
        play = shown._replace(
            game=veils.followed(pack, game, known, shown.game), objection=Refusal(str(barred))
        )
        play = play.told(note)._replace(
            action=shown.action.but(aids=action.aids, roll=action.roll or shown.action.roll)
        )
    if _as_known(play.action).roll != shown.action.roll:
        shown = _played(Play.of(pack, known, chance, _as_known(play.action.but(thrown=shown.action.thrown))))
    return play._replace(game=veils.after_open(play.game, shown.game), seen=shown.events)


def _as_known(action: Action) -> Action:
    """An action without what secrets add to its roll."""
    terms = action.roll.terms if action.roll else ()
    if not (any(aid.secret for aid in action.aids) or any(term.secret for term in terms)):
        return action
    roll = action.roll and secrets.known_roll(action.roll.but(aids=action.aids))
    return action.but(roll=roll, aids=tuple(aid for aid in action.aids if not aid.secret))


def _played(play: Play) -> Play:
    pack, action, before = play.pack, play.action, play.game
    command, rule = action.command, rule_for(pack, action.command.intent)
    if rule is None:
        raise Refusal("This game has no such command.")
    try:
        play = fights.with_newcomers(rule.play(play))
    except RecursionError:
        raise Refusal(TOO_LONG) from None
    after = play.game
    if any(sheet.sample for sheet in after.sheets):  # Whoever is named or changed has been played.
        changed = (sheet.name for sheet in after.sheets if sheet != before.find(sheet.name))
        after = roster.adopted(after, [*map(command.said, WHO), *changed])
    roll = after.roll(command.draws_on[0]) if command.draws_on and command.intent != "skip" else None
    if roll and roll.call.secret == command.secret:
        after = after.but(rolls=tuple(each.but(used=True) if each is roll else each for each in after.rolls))
    if added := [e.id for e in after.sheets if e.hidden and not command.secret and not before.find(e.name)]:
        after = after.but(heard=(*after.heard, *added))
    made = next((each.roll for each in play.found(Rolled) if each.roll.id == action.id), None)
    record = action.but(
        thrown=action.thrown | dict(play.found(Thrown)),
        roll=made,
        gave=tuple(dict.fromkeys(gave.source for gave in play.found(Gave))),
    )
    return play._replace(game=after, action=record)
