"""Fights: initiative, turns and rounds."""

from assistant.english import listing
from assistant.rules.command import Command, Refusal
from assistant.rules.events import MINOR, Follows
from assistant.rules.game import Fight, Game, Roll, Total
from assistant.rules.play import Play
from assistant.rules.scope import everyone


def start(play: Play) -> Play:
    if play.game.fight:
        raise Refusal('A fight is already on. Say "end the fight" first.')
    if not (fighters := everyone(play.pack, play.game)):
        raise Refusal("Nobody is able to fight.")
    move = play.pack.initiative
    totals = tuple(Total(character=sheet.name, total=None if move else 0) for sheet in fighters)
    play = play.but(fight=Fight(totals=totals)).said("A fight begins", "total", notable=MINOR)
    if move is None:
        return _told_order(play)
    call = Command(intent="move", move=move, secret=play.command.secret)
    return play.told(*(Follows(call.but(character=sheet.name)) for sheet in fighters))


def joined(play: Play, roll: Roll) -> Play:
    """Put a roll for initiative in its place. Ties keep the order of the sheets."""
    fight = under_way(play.game)
    whose = current(fight)
    totals = {each.character: each for each in fight.totals}
    totals[roll.character] = Total(character=roll.character, total=roll.total)
    if any(each.total is None for each in totals.values()):
        return play.but(fight=fight.but(totals=tuple(totals.values())))
    order = sorted(totals, key=lambda name: -(totals[name].total or 0))
    turn = order.index(whose) if whose and (fight.turn or fight.round > 1) else 0
    return _told_order(play.but(fight=fight.but(totals=tuple(totals[name] for name in order), turn=turn)))


def with_newcomers(play: Play) -> Play:
    """Whoever can act, and is not in the fight, joins it last. A roll for initiative can move them up."""
    if (fight := play.game.fight) is None:
        return play
    fighting = {each.character for each in fight.totals}
    if not (new := [sheet.name for sheet in everyone(play.pack, play.game) if sheet.name not in fighting]):
        return play
    play = play.but(
        fight=fight.but(totals=(*fight.totals, *(Total(character=e, total=0, late=True) for e in new)))
    )
    return play.said(f"{listing(new)} join{'s' * (len(new) == 1)} the fight, last in the order", last=True)


def _told_order(play: Play) -> Play:
    fight = under_way(play.game)
    order = listing(each.character for each in fight.totals)
    return play.said(f"The order is {order}", "colour").said(f"{current(fight)}'s turn", "total")


def under_way(game: Game) -> Fight:
    if game.fight is None:
        raise Refusal('No fight is on. Say "start a fight".')
    return game.fight


def current(fight: Fight) -> str | None:
    """Whose turn it is; nobody's, while initiative waits for dice."""
    ready = all(each.total is not None for each in fight.totals)
    return fight.totals[fight.turn % len(fight.totals)].character if ready else None


def next_turn(play: Play) -> Play:
    play = with_newcomers(play)  # An import may have brought some.
    fight, able = under_way(play.game), {sheet.name for sheet in everyone(play.pack, play.game)}
    if waiting := [each.character for each in fight.totals if each.total is None]:
        raise Refusal(f"Initiative still waits for the dice of {listing(waiting)}.")
    for ahead in range(1, len(fight.totals) + 1):
        laps, turn = divmod(fight.turn + ahead, len(fight.totals))
        if (name := fight.totals[turn].character) in able:
            play = play.but(fight=fight.but(turn=turn, round=fight.round + laps))
            return play.said(f"{f'Round {fight.round + laps}. ' if laps else ''}{name}'s turn", "total")
    raise Refusal('Nobody in this fight can act. Say "end the fight".')


def end(play: Play) -> Play:
    under_way(play.game)
    others = (each for each in play.game.questions if each.command.move != play.pack.initiative or each.owed)
    return play.but(fight=None, questions=tuple(others)).said("The fight is over", "total")
