"""The one pure step: from a game, a line of commands and the dice, to a new game and its events."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from assistant.pack import Pack
from assistant.rules import corrections, lists, moves, questions, rights, roster, secrets, trail
from assistant.rules.attempts import known_to, played
from assistant.rules.command import WHO, Command, Missing, Refusal
from assistant.rules.events import Aided, Anew, Asked, Began, Changed, Event, Follows, Gave, Hid, Rolled, Said
from assistant.rules.game import Action, Game, Question

MAX_COMMANDS = 520  # in one line, which "everyone" can fill
TOO_MANY = f"That is over the limit of {MAX_COMMANDS} commands in one line."


class Step(NamedTuple):
    game: Game
    events: tuple[Event, ...] = ()
    seen: tuple[Event, ...] = ()  # what happened in the game that the players know
    since: Game | None = None  # what its changes are told against, if not the game that it found

    def then(self, game: Game, *events: Event, seen: Iterable[Event] | None = None) -> "Step":
        """With more events. Unless the players have others, they get these, but for secret questions."""
        seen = (each for each in events if not _is_secret(each)) if seen is None else seen
        return self._replace(game=game, events=(*self.events, *events), seen=(*self.seen, *seen))


def _is_secret(event: Event) -> bool:
    command = event.question.command if isinstance(event, Asked) else getattr(event, "command", None)
    return bool(command and command.secret)


def step(pack: Pack, game: Game, line: Sequence[Command], chance: Random, aloud: bool = False) -> Step:
    """All of a line is played, or none of it. The room has heard one that is said `aloud`. Raises Refusal."""
    seated = game = roster.with_group(pack, game)
    offered = (each for asked in game.questions for rival in asked.rivals for each in rival.line)
    if any(each.said(slot) for each in (*line, *offered) for slot in WHO) or _needs_everyone(pack, line[0]):
        seated = roster.with_sample(pack, game)
    done = _line(pack, seated, line, chance, aloud)
    if seated is not game and len(seated.sheets) > len(game.sheets) and done.game.trail:
        notice = Said(f"This is the sample {pack.party}.", "colour", last=True, hint="sample")
        done = done.then(done.game, notice, seen=[notice] if done.seen else [])
    foes = {foe for each in done.seen if isinstance(each, Began) for foe in each.command.foes}
    since, after = done.since or seated, done.game
    was, start, now = (secrets.known(each, foes) for each in (since, seated, after))
    seen = (*changes(was, now), *_waiting(pack, start, now, done.seen)) if done.seen else ()
    return done.then(after, *changes(since, after), *_waiting(pack, seated, after, done.events), seen=seen)


def ask(game: Game, question: Question) -> Step:
    """Put a question, in place of any other of that seat's that would not outlast a command."""
    game = questions.standing(game, question.command)
    game = game.but(questions=(*game.questions, question))
    return Step(game).then(game, Began(question.command), Asked(question))


def _needs_everyone(pack: Pack, command: Command) -> bool:
    return command.intent in ("start_fight", "move", "roll", *pack.commands)


def _cancelled(pack: Pack, game: Game, command: Command, chance: Random) -> Step:
    asked = questions.latest(game, command.seat)
    left, told = questions.cancelled(game, command.seat)
    if called_off := game.gathering.id if game.gathering and not left.gathering else None:
        left = trail.without(pack, left, chance, called_off)
    command = command.but(secret=bool(asked and asked.command.secret))
    events = (Began(command, called_off), Said(told, "total"))
    return Step(left, events, () if command.secret else events)


def _line(pack: Pack, game: Game, line: Sequence[Command], chance: Random, aloud: bool) -> Step:
    first, seat = line[0], line[0].seat
    try:
        first = questions.meant(pack, known_to(seat, game), first, aloud)
    except Missing as missing:
        first = first.but(secret=not seat and bool(game.veiled))  # It may name Hold that is secret.
        return ask(game, Question(line=(first,), wants=missing.wants, prompt=str(missing)))
    first = first.but(secret=True) if line[0].secret else first
    if first.intent == "cancel":
        return _cancelled(pack, game, first, chance)
    done, queue = Step(game), deque[Command]()
    for command in [rights.checked(pack, known_to(seat, game), each) for each in (first, *line[1:])]:
        if answer := questions.rejoined(pack, known_to(seat, done.game), command):
            asked, completed = answer
            others = tuple(each for each in done.game.questions if each is not asked or each.owed)
            done = Step(done.game.but(questions=others))
            queue += (
                rights.checked(pack, known_to(seat, game), e) if asked.rivals or command.named else e
                for e in completed
            )
        else:
            queue += [rights.unasked(command)]
    queue = queue if seat else deque(secrets.marked(game, each, aloud) for each in queue)
    start, line, awaited = done, list(queue), list[Question]()
    for at in range(MAX_COMMANDS):
        if fallen := [] if queue else _fallen(pack, done.game, seat):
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
            after = _command(pack, done, command, chance, seat, game.serial + 1)
        except Missing as missing:
            found = missing.command or command
            command = command.but(secret=found.secret, foes=found.foes)
            if missing.wants not in questions.DICE and at < len(line):
                whole = (*line[:at], command, *line[at + 1 :])
                question = Question(line=whole, at=at, wants=missing.wants, prompt=str(missing))
                return ask(start.game, question)
            command = command.but(
                amends=found.amends
            )  # It stays with that roll, whatever is rolled meanwhile.
            awaited.append(
                Question(line=(command,), wants=missing.wants, prompt=str(missing), faces=missing.faces)
            )
            done = done.then(questions.standing(done.game, command), Began(command))
            continue
        shown = after.seen[len(done.seen) :]
        secret = not any(isinstance(event, Began) for event in shown)
        following = (
            e.command
            for e in (after.events[len(done.events) :] if secret else shown)
            if isinstance(e, Follows)
        )
        queue += (each.but(secret=True) if secret else each for each in following)
        done = after
    raise Refusal(TOO_MANY)


def _fallen(pack: Pack, game: Game, seat: str | None) -> list[Question]:
    """Whom an open group's move no longer waits for is judged by the sheets that the players know."""
    secret = bool(game.gathering and game.gathering.call.secret and not seat)
    return moves.fallen_rollers(pack, game if secret else secrets.known(game))


def _command(pack: Pack, done: Step, command: Command, chance: Random, seat: str | None, line: int) -> Step:
    game = done.game
    last = next(reversed(trail.actions(pack, game)), None)
    if last and last.command.intent == "loose_dice" and command == Command(intent="reroll"):
        command = last.command
    if command.intent in corrections.HEADINGS:
        return _corrected(pack, done, command, chance)
    game = game.but(serial=game.serial + 1)
    if command.amends is not None and game.roll(command.amends) is None:
        return _helped_late(pack, done, Action(id=game.serial, command=command), chance)
    play = played(pack, game, command, chance, seat)
    command, play = play.command, play._replace(action=play.action.but(line=line))
    after = trail.recorded(pack, questions.standing(game, command), play, chance)
    after = after.but(questions=(*after.questions, *(each.question for each in play.found(Asked))))
    picked = {"numbers": tuple(play.values["numbers"])} if "numbers" in play.values else {}
    began = Began(command.but(**picked), game.serial)
    shown = [] if command.secret else [began]
    if not play.found(Aided):
        return done.then(after, began, *play.events, seen=(*shown, *play.seen))
    replay = trail.retake(pack, after, chance)
    events, seen = (trail.told(after, replay, [game.serial], "", seen) for seen in (False, True))
    return done.then(replay.game, began, *events, seen=(*shown, *seen))


def _helped_late(pack: Pack, done: Step, action: Action, chance: Random) -> Step:
    """A helper's dice have come after their target has rolled again, so they are played before that roll."""
    command = action.command
    game = trail.with_helper(pack, questions.standing(done.game, command).but(serial=action.id), action)
    replay = trail.retake(pack, game, chance, action)
    events, seen = (trail.told(game, replay, [action.id], "", seen) for seen in (False, True))
    began = Began(command, action.id)
    return done.then(replay.game, began, *events, seen=(*[began] * (not command.secret), *seen))


def _corrected(pack: Pack, done: Step, command: Command, chance: Random) -> Step:
    """What follows a roll at once is a part of it, and is told as if it had been said with it."""
    game, said = done.game, command
    try:
        meant = corrections.target(pack, known_to(command.seat, game), command)
        action = next(each for each in trail.actions(pack, game) if each.id == meant.id)
        call = (game.roll(action.id) or action).call
        if call.secret:
            command = command.but(secret=True, foes=command.foes if said.secret else call.foes)
        changed = corrections.corrected(
            pack, game, action.but(command=action.command.but(secret=call.secret)), said
        )
        replay = trail.retake(pack, questions.standing(game, command), chance, *changed)
    except (Refusal, Missing) as stopped:
        stopped.command = command
        raise
    ids, play = [each.id for each in changed], replay.plays[changed[0].id]
    secret, old = play.command.secret, {each.id: each.command for each in trail.actions(pack, game)}
    hid = [Hid(each) for each in ids if secret and not old[each].secret]
    if command.intent == "amend" and ids == [*old][-1:] and not done.events and play.command.amends is None:
        events = (Began(play.command, ids[0]), *play.events, *hid)
        return Step(replay.game, events, () if secret else (events[0], *play.seen), replay.before(ids[0]))
    heading = corrections.HEADINGS[command.intent]
    settled = {"character", "move", "secret", "foes", *["track"] * bool(command.track)}
    began = [
        Began(command.but(roller=None, **replay.plays[e].command.model_dump(include=settled)), e) for e in ids
    ]
    told, seen = (trail.told(game, replay, ids, heading, seen) for seen in (False, True))
    done = done.then(replay.game, *began, *told, *hid, seen=(*([] if secret else began), *seen))
    if any(each.line == action.line and each.id not in ids for each in trail.actions(pack, game)):
        return done  # The rest of that line stands, and so does its telling.
    since = trail.without(pack, game, Random(0), *ids)
    shown = Anew(tuple(changes(secrets.known(since), secrets.known(done.game))))
    return done.then(done.game, Anew(tuple(changes(since, done.game))), seen=[] if secret else [shown])


def changes(before: Game, after: Game) -> Iterator[Changed]:
    old = {sheet.id: sheet for sheet in before.sheets}
    return (Changed(old[sheet.id], sheet) for sheet in after.sheets if old.get(sheet.id, sheet) is not sheet)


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
