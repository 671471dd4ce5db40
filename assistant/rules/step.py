"""The one pure step: from a game, a line of commands and the dice, to a new game and its events."""

from collections import deque
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from assistant.pack import Pack
from assistant.rules import corrections, lists, moves, questions, rights, roster, secrets, trail
from assistant.rules.actions import perform, resolved, rule_for
from assistant.rules.command import WHO, Command, Missing, Refusal
from assistant.rules.events import Aided, Asked, Began, Changed, Event, Follows, Gave, Rolled, Said
from assistant.rules.game import Action, Game, Question

MAX_COMMANDS = 520  # in one line, which "everyone" can fill
TOO_MANY = f"That is over the limit of {MAX_COMMANDS} commands in one line."


class Step(NamedTuple):
    game: Game
    events: tuple[Event, ...] = ()
    since: Game | None = None  # what its changes are told against, if not the game that it found

    def then(self, game: Game, *events: Event) -> "Step":
        return self._replace(game=game, events=(*self.events, *events))


class Enquiry(Exception):
    """The line turned out to ask something, which is not for the rules to answer."""

    def __init__(self, command: Command) -> None:
        self.command = command


def step(pack: Pack, game: Game, line: Sequence[Command], chance: Random) -> Step:
    """All of a line is played, or none of it. Raises Refusal."""
    seated = game = roster.with_group(pack, game)
    offered = (each for asked in game.questions for rival in asked.rivals for each in rival.line)
    if any(each.said(slot) for each in (*line, *offered) for slot in WHO) or _needs_everyone(pack, line[0]):
        seated = roster.with_sample(pack, game)
    done = _line(pack, seated, line, chance)
    if seated is not game and len(seated.sheets) > len(game.sheets) and done.game.trail:
        notice = Said(f"This is the sample {pack.party}.", "colour", last=True, hint="sample")
        done = done.then(done.game, notice)
    after = done.game
    if ended := (after.night, after.scene) != (seated.night, seated.scene):
        after = after.but(veiled=())
    return done.then(
        after, *changes(done.since or seated, done.game, ended), *_waiting(pack, seated, after, done.events)
    )


def ask(game: Game, question: Question) -> Step:
    """Put a question, in place of any other of that seat's that would not outlast a command."""
    game = questions.standing(game, question.command)
    return Step(game.but(questions=(*game.questions, question)), (Began(question.command), Asked(question)))


def _needs_everyone(pack: Pack, command: Command) -> bool:
    return command.intent in ("start_fight", "move", "roll", *pack.commands)


def _line(pack: Pack, game: Game, line: Sequence[Command], chance: Random) -> Step:
    first = line[0]
    try:
        first = questions.meant(pack, game, first)
    except Missing as missing:
        return ask(game, Question(line=(first,), wants=missing.wants, prompt=str(missing)))
    if first.intent == "cancel":
        left, told = questions.cancelled(game, first.seat)
        if called_off := game.gathering.id if game.gathering and not left.gathering else None:
            left = trail.without(pack, left, chance, called_off)
        return Step(left, (Began(first, called_off), Said(told, "total")))
    done, queue = Step(game), deque[Command]()
    for command in [rights.checked(pack, game, each) for each in (first, *line[1:])]:
        if answer := questions.rejoined(pack, done.game, command):
            asked, completed = answer
            others = tuple(each for each in done.game.questions if each is not asked or each.owed)
            done = Step(done.game.but(questions=others))
            queue += (
                rights.checked(pack, game, e) if asked.rivals or command.named else e for e in completed
            )
        else:
            queue += [rights.unasked(command)]
    start, line, awaited = done, list(queue), list[Question]()
    for at in range(MAX_COMMANDS):
        if fallen := [] if queue else moves.fallen_rollers(pack, done.game):
            queue += (each.command for each in fallen)
            done = done.then(
                done.game.but(questions=tuple(q for q in done.game.questions if q not in fallen))
            )
        if not queue:
            # The first that was called for is the first to be answered.
            waiting = done.game.but(questions=(*done.game.questions, *awaited[::-1]))
            return done.then(waiting, *map(Asked, awaited))
        command = queue.popleft()
        try:
            after = _command(pack, done, command, chance)
        except Missing as missing:
            if missing.wants not in questions.DICE and at < len(line):
                question = Question(line=tuple(line), at=at, wants=missing.wants, prompt=str(missing))
                return ask(start.game, question)
            awaited.append(
                Question(line=(command,), wants=missing.wants, prompt=str(missing), faces=missing.faces)
            )
            done = done.then(questions.standing(done.game, command), Began(command))
            continue
        queue += (event.command for event in after.events[len(done.events) :] if isinstance(event, Follows))
        done = after
    raise Refusal(TOO_MANY)


def _command(pack: Pack, done: Step, command: Command, chance: Random) -> Step:
    game = done.game
    try:
        last = next(reversed(trail.actions(pack, game)), None)
        if last and last.command.intent == "loose_dice" and command == Command(intent="reroll"):
            command = last.command
        if command.intent in corrections.HEADINGS:
            action = corrections.target(pack, game, command)
            shown = game.roll(action.id)
            secret = (shown.call if shown else action.command).secret
            command = command.but(secret=True) if secret else command
            return _corrected(pack, done, command, action, chance)
        command = resolved(pack, game, command, chance) if rule_for(pack, command.intent) else command
        if rule_for(pack, command.intent) is None:
            raise Enquiry(command)
        moves.check_in_time(game, command)
        if command.amends is not None and all(
            each.id != command.amends for each in trail.actions(pack, game)
        ):
            raise Refusal("That roll is too far back to change, or was made under other rules.")
        game = questions.standing(game, command).but(serial=game.serial + 1)
        play = perform(pack, game, Action(id=game.serial, command=command), chance)
    except Refusal as refusal:
        refusal.command = refusal.command or command
        raise
    after = trail.recorded(pack, game, play, chance)
    after = after.but(questions=(*after.questions, *(each.question for each in play.found(Asked))))
    picked = {"numbers": tuple(play.values["numbers"])} if "numbers" in play.values else {}
    began = Began(command.but(**picked), game.serial)
    if not play.found(Aided):
        return done.then(after, began, *play.events)
    replay = trail.retake(pack, after, chance)
    return done.then(replay.game, began, *trail.told(after, replay, game.serial, ""))


def _corrected(pack: Pack, done: Step, command: Command, action: Action, chance: Random) -> Step:
    """What follows a roll at once is a part of it, and is told as if it had been said with it."""
    game, changed = done.game, corrections.corrected(pack, action, command)
    replay = trail.retake(pack, questions.standing(game, command), chance, changed)
    play, last = replay.plays[action.id], trail.actions(pack, game)[-1]
    if command.intent == "amend" and action == last and not done.events and play.command.amends is None:
        return Step(replay.game, (Began(play.command, action.id), *play.events), replay.before(action.id))
    heading = corrections.HEADINGS[command.intent]
    settled = {"character", "move", "secret", *["track"] * bool(command.track)}
    told = command.but(roller=None, **play.command.model_dump(include=settled))
    return done.then(replay.game, Began(told, action.id), *trail.told(game, replay, action.id, heading))


def changes(before: Game, after: Game, ended: bool) -> Iterator[Changed]:
    """As a scene ends, what was secret in it is told to nobody."""
    old = {sheet.id: sheet for sheet in before.sheets}
    for sheet in after.sheets:
        if (was := old.get(sheet.id)) is not None:
            seen = secrets.seen(before, was), secrets.seen(after, sheet)
            if was is not sheet or seen[0] is not seen[1]:
                yield Changed(*(seen if ended else (was, sheet)), *seen)


def _waiting(pack: Pack, before: Game, after: Game, events: Sequence[Event]) -> Iterator[Event]:
    """The questions and lists that this step has opened, or that belong to what it was about."""
    commands = [event.command for event in events if isinstance(event, Began)]
    about = {command.draws_on[0] for command in commands if command.draws_on}
    about |= {event.roll.id for event in events if isinstance(event, Rolled)}
    about |= {event.source[0] for event in events if isinstance(event, Gave)}
    old = {each.id for each in before.lists}
    was, now = ({each.command: each for each in game.questions if each.owed} for game in (before, after))
    about |= {owed.draws_on[0] for owed in was.keys() - now.keys() if owed.draws_on}
    yield from (
        Asked(each) for owed, each in now.items() if owed not in was or (owed.draws_on or (0,))[0] in about
    )
    secret = any(command.secret for command in commands)
    for each in lists.in_turn(after.lists):
        if (each.roll in about or each.id not in old) and (secret or not each.call.secret):
            yield lists.shown(pack, after, each)
