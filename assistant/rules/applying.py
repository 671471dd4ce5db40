"""Bringing a feature into a roll that has been called or made. The roll keeps its dice."""

from assistant.pack import Pack
from assistant.rules import features, marks, trail
from assistant.rules.command import Command, Missing, Refusal
from assistant.rules.game import Action, Game, Roll
from assistant.rules.scope import Scope
from assistant.values import key_of


def meant(pack: Pack, game: Game, command: Command) -> Command:
    """With its features as keys. While their owner's dice are awaited, it adds to that call."""
    if command.intent != "apply":
        return command
    if command.said("spent"):
        return _one_more_point(game, command.but(intent="amend"))
    if command.text:
        names = {move.name: key for key, move in (pack.moves | pack.passives).items()}
        key = names.get(marks.closest(command.text, names) or "", key_of(command.text))
        command = command.without("text").but(using=(key,))
    if not (command.using or command.waiving):
        raise Refusal('Say which feature counts, as in "apply" and its name.')
    for asked in reversed(game.questions):
        call = asked.command
        if asked.wants == "dice" and call.intent in ("move", "roll") and _is_for(pack, game, command, call):
            return Command(intent="amend", seat=command.seat, roller=call.character).but(
                **joined(call, command)
            )
    return _as_a_call(pack, game, command) if command.again else command


def _as_a_call(pack: Pack, game: Game, command: Command) -> Command:
    """To use a feature that rides on one move is to make that move, unless the roll just made offers it."""
    command, key = command.without("again"), "".join(command.using[:1])
    last = next(
        (each for each in game.rolls[-1:] if each.character == command.roller and not each.used), None
    )
    moves = {each for change in pack.move(key).changes for each in change.only or [""]}
    if (last and not command.dice and key in (chip.key for chip in last.chips)) or len(moves) != 1:
        return command
    call = command.without("roller").but(intent="move", character=command.roller, move=moves.pop())
    return call if call.move in pack.moves else command


def _one_more_point(game: Game, command: Command) -> Command:
    """A point that is spent on a roll joins those that were spent on it before."""
    track = command.said("spent")
    rolls = [each for each in game.rolls if (command.roller or command.seat) in (None, each.character)]
    before = rolls[-1].call if rolls and not any(each.wants == "dice" for each in game.questions) else None
    if before and before.said("spent") not in (None, track):
        raise Refusal("Something else has been spent on that roll. Correct its total instead.")
    return (
        command.but(spends=(before.said("spends") or 1) + 1) if before and before.said("spent") else command
    )


def switched_on(pack: Pack, game: Game, call: Command) -> Command:
    """To bare one's claws with a power that lasts, before it is at work, is to use that power."""
    sheet, key = game.find(call.character or call.seat), call.using[0]
    tags = [each.tag for each in pack.move(key).effects if each.tag and each.text == "{move}"]
    if not (sheet and tags) or key in sheet.tagged(tags[0]) or call.target or call.aim or call.dice:
        return call
    return Command(intent="move", character=call.character, move=key, seat=call.seat, secret=call.secret)


def joined(call: Command, said: Command) -> dict[str, tuple[str, ...]]:
    """The features of a call, after more have been said."""
    return {
        "using": tuple(key for key in dict.fromkeys((*call.using, *said.using)) if key not in said.waiving),
        "waiving": tuple(
            key for key in dict.fromkeys((*call.waiving, *said.waiving)) if key not in said.using
        ),
    }


def _is_for(pack: Pack, game: Game, command: Command, call: Command) -> bool:
    if name := command.roller or command.seat:
        return call.character == name and not (command.seat and call.secret)
    sheet = game.find(call.character)
    return bool(sheet and features.held(Scope(pack, sheet, game)) >= {*command.using, *command.waiving})


def target(pack: Pack, game: Game, command: Command) -> Action:
    """The roll just made, or the latest of whoever is named. A player may only take up what it offers."""
    key, name = (*command.using, *command.waiving)[0], command.roller or command.seat
    rolls = [
        each
        for each in game.rolls
        if name in (None, each.character) and not (command.seat and each.call.secret)
    ]
    name = rolls[-1].character if rolls else name
    owners = [sheet.name for sheet in game.characters if key in features.held(Scope(pack, sheet, game))]
    if name not in owners and (name or not owners):
        other = next((each.character for each in game.rolls if each.character in owners), None)
        way_out = f'; for {other}\'s roll, add "for {other}"' if other and not command.seat else ""
        raise Refusal(f"{features.lacking(pack, name, key)}{way_out}.")
    if not rolls:
        raise Refusal(
            f'{name or owners[0]} has no roll in this scene: say "with {pack.title(key)}" after the move.'
        )
    roll, said = rolls[-1], {*((e, False) for e in command.using), *((e, True) for e in command.waiving)}
    offered = {(chip.key, chip.waives) for chip in roll.chips}
    if (key, False) in said - offered and key in (each.key for each in roll.counted):
        raise Refusal(f"{pack.title(key)} already counts on {name}'s roll.")
    if command.seat and (roll.used or not said <= offered):
        raise Refusal(f"{pack.title(key)} is not on offer for your roll now. Ask the MC.")
    if action := next((each for each in trail.actions(pack, game) if each.id == roll.id), None):
        return action
    raise Refusal('That roll is too far back to change, or was made under other rules. Say "undo".')


def with_third_die(roll: Roll, command: Command) -> Command:
    """An edge that comes after real dice takes one more of them."""
    chip = next((each for each in roll.chips if each.key in command.using and each.edge), None)
    if not chip or roll.edge or command.dice or not roll.dice.real:
        return command
    heading = f"{roll.character}, with {chip.edge} from {chip.name}"
    if not roll.dice.faces:
        raise Missing("dice", f"{heading}. Roll a third die, and say all three.", (6, 6, 6))
    if not command.more_dice:
        raise Missing("check_dice", f"{heading}. Roll a third die.", (6,))
    return command.but(dice=(*roll.dice.faces, *command.more_dice[0]), more_dice=command.more_dice[1:])
