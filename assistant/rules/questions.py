"""Open questions: who may answer them, and how an answer rejoins the line that asked."""

from assistant.pack import Pack
from assistant.rules import applying, holds, lists, totals
from assistant.rules.command import MAX_AMOUNT, Command, Missing, Refusal
from assistant.rules.corrections import HEADINGS, said
from assistant.rules.game import Game, Question

DICE = ("dice", "check_dice")
_SETTING_UP = ("setup", "guide")


def questions_for(game: Game, seat: str | None) -> list[Question]:
    """A seat's own questions, oldest first. Dice may come from the MC or from their roller."""

    def theirs(question: Question) -> bool:
        command = question.command
        whose = command.character or command.roller
        if question.owed and seat and seat == command.roller:
            return not command.secret
        return command.seat == seat or (
            question.wants in DICE and seat in (None, whose) and not command.secret
        )

    return list(filter(theirs, game.questions))


def latest(game: Game, seat: str | None) -> Question | None:
    return next(reversed(questions_for(game, seat)), None)


def meant(pack: Pack, game: Game, command: Command, aloud: bool = False) -> Command:
    """What a bare number or "skip" stands for now: dice, a score, an amount, Hold, or a pick."""
    asked, numbers = latest(game, command.seat), command.numbers
    if command.list_id is not None:
        return command
    if command.intent == "apply":
        return applying.meant(pack, game, command)
    if command.intent == "move" and command.using:
        return applying.switched_on(pack, game, command)
    steps = len(asked.rivals) if asked and asked.command.intent == "guide" else 0
    if command.intent == "choose" and not command.character and len(numbers) == 1 and 0 < numbers[0] <= steps:
        return Command(intent="answer", seat=command.seat, rival=numbers[0] - 1)
    if command.intent == "skip" and asked and asked.command.intent in _SETTING_UP:
        return Command(intent="answer", seat=command.seat)
    if (
        command.intent in ("skip", "something_else")
        and asked
        and asked.owed
        and not lists.answerable(game, None)
    ):
        return Command(intent="cancel")
    # "I rolled a four" is the amount that was asked for, and two faces are the roll's.
    one_die = (
        command.intent == "amend" and said(command) - {"reported"} == {"dice"} and len(command.dice) == 1
    )
    if one_die and asked and asked.owed and 0 <= command.dice[0] <= MAX_AMOUNT:
        return Command(intent="answer", seat=command.seat, amount=command.dice[0])
    if command.intent != "choose" or not numbers or command.options:
        return command
    if _are_dice(pack, game, command):
        dice = Command(intent="amend", seat=command.seat, dice=numbers, roller=command.character)
        whose = command.character or (asked.command.character if asked else None)
        return dice.but(reported=True) if totals.is_reported(game, whose, numbers, aloud) else dice
    if command.bare and asked:
        answer = Command(intent="answer", seat=command.seat)
        if asked.wants == "setup" and len(numbers) == 1:
            return answer.but(value=numbers[0])
        if asked.wants in ("owed", "amount") and len(numbers) == 1:
            return Command(intent="answer", seat=command.seat, amount=numbers[0]).but(kind=command.kind)
        if asked.wants == "rival" and 1 <= numbers[0] <= len(asked.rivals):
            return answer.but(rival=numbers[0] - 1)
    return _held_or_listed(pack, game, command)


def _are_dice(pack: Pack, game: Game, command: Command) -> bool:
    """Whether bare numbers are dice that are awaited, rather than picks from a list that is open too."""
    name = command.character
    asked = next(
        (q for q in questions_for(game, command.seat)[::-1] if name in (None, q.command.character)), None
    )
    if not (asked and asked.wants in DICE and (command.bare or name)):
        return False
    waiting = next(
        (each for each in lists.answerable(game, command.seat) if name in (None, each.character)), None
    )
    if (
        waiting is None
        or (asked.fresh and command.bare)
        or waiting.roll < (asked.command.draws_on or (0,))[0]
    ):
        return True
    return len(command.numbers) > waiting.pick or max(command.numbers) > len(lists.listed(pack, waiting))


def _held_or_listed(pack: Pack, game: Game, command: Command) -> Command:
    """A number spends Hold if no list is open. Just after Hold is gained, it may mean either."""
    sheet = holds.holder(pack, game, command)
    if sheet and sheet.kind == "group" and command.seat:  # What is everyone's is not spent by a stray number.
        return command
    if command.chooser or not (sheet and holds.askable(pack, [sheet], command.seat)):
        return command
    waiting = lists.answerable(game, command.seat)
    if command.character:
        waiting = [
            each for each in waiting if (each.character, each.chooser) == (command.character, "player")
        ]
    if not waiting:
        return Command(intent="ask", seat=command.seat, character=command.character, numbers=command.numbers)
    newest = max(hold.roll or 0 for hold in sheet.holds)
    last = game.trail.actions[-1] if game.trail and game.trail.actions else None
    just_read = last and newest in (last.id, (last.command.draws_on or (0,))[0])
    if command.bare and just_read and waiting[0].roll != newest:
        number = command.numbers[0]
        either = f'Say "question {number}" for {sheet.name}\'s Hold, or "pick {number}"'
        raise Missing("wording", f"{either} for {waiting[0].character}'s list.")
    return command


def rejoined(pack: Pack, game: Game, command: Command) -> tuple[Question, tuple[Command, ...]] | None:
    """If a command answers a waiting question: that question, and its line with the answer put in."""
    asked = latest(game, command.seat)
    answer = command.model_dump(include=said(command))
    match command.intent:
        case "amend" | "roll" | "move" if command.intent == "amend" or command.dice:
            if (asked := _awaiting(game, command)) is None:
                return None
            answer = {slot: value for slot, value in answer.items() if slot not in ("character", "move")}
            if asked.wants == "check_dice" and _for_the_check(pack, asked, command):
                answer |= _as_check_dice(pack, asked.command, answer.pop("dice"))
                answer.pop("reported", None)
        case "confirm":
            if asked is None or asked.wants != "confirm" or command.what not in (None, asked.command.intent):
                raise Refusal("Nothing of that kind waits to be confirmed.")
            answer = {"confirmed": True}
        case "do_that":
            if asked is None or asked.wants != "doubt":
                raise Refusal("I have let nothing pass lately. Say the command itself.")
            answer = {"rival": 0}
        case "yes":
            raise Refusal(
                asked.prompt if asked and not asked.command.secret else "No question waits for a yes."
            )
        case "answer":
            if asked and not asked.owed and command.amount is not None:
                asked = next((each for each in questions_for(game, command.seat) if each.owed), asked)
        case _:
            return None
    if asked is None or (command.finish and asked.command.intent not in _SETTING_UP):
        raise Refusal("No question is waiting for that answer.")
    if named := answer.pop("named", None):
        answer[asked.wants] = named
    if kind := answer.pop("kind", None):
        answer["track"] = kind
    line, at = list(asked.line), asked.at
    if (rival := answer.pop("rival", None)) is not None:
        if rival >= len(asked.rivals):
            raise Refusal(asked.prompt)
        line, at = list(asked.rivals[rival].line), 0
    answer |= {"foes": ()} if answer.get("secret") else {}  # It no longer merely waits for a foe.
    line[at] = line[at].but(**{slot: value for slot, value in answer.items() if value is not None})
    return asked, tuple(line)


def _awaiting(game: Game, command: Command) -> Question | None:
    """The roll that more words are for. A whole call with its dice is one, if that very roll waits."""
    name, whole = command.roller or command.character, command.intent != "amend"
    for asked in reversed(questions_for(game, command.seat)):
        waiting = asked.command
        if asked.owed or name not in (None, waiting.character, waiting.roller):
            continue
        if whole:
            if asked.wants in DICE and name and command.move in (None, waiting.move) and waiting.draws_on:
                return asked
        elif asked.wants in DICE or waiting.intent in ("move", "roll", "odds", *HEADINGS):
            return asked if asked.fresh or command.dice else None
    return None


def _as_check_dice(pack: Pack, waiting: Command, dice: tuple[int, ...]) -> dict[str, object]:
    rolls = waiting.intent in ("move", "roll", *HEADINGS) and pack.move(waiting.move).has_roll
    further = waiting.check_dice or waiting.intent == "apply" or (waiting.dice and not rolls)
    return {"more_dice": (*waiting.more_dice, dice)} if further else {"check_dice": dice}


def _for_the_check(pack: Pack, asked: Question, command: Command) -> bool:
    """Two faces, or a sum that no die shows, are for the roll that follows a check."""
    if not command.dice or not pack.move(asked.command.move).has_roll or asked.command.dice:
        return bool(command.dice)
    return (len(command.dice) == 1 and command.dice[0] <= 6) or (
        "two dice" in asked.prompt and len(command.dice) == 2
    )


def standing(game: Game, command: Command) -> Game:
    """Moving on drops a question, but dice are awaited until they come or their roller rolls again."""
    rolling = command.intent in ("move", "roll", *HEADINGS)

    def stands(question: Question) -> bool:
        asking = question.command
        if question.wants in DICE:
            again = (asking.character or asking.roller) == command.character and not asking.draws_on
            return not (again and (rolling or asking.intent == command.intent))
        return question.owed or asking.seat != command.seat

    kept = []
    for each in game.questions:
        if command.secret and not each.command.secret:  # For the players, nothing has happened.
            kept.append(each)
        elif stands(each):
            kept.append(each.but(fresh=False))
    return game.but(questions=tuple(kept))


def cancelled(game: Game, seat: str | None) -> tuple[Game, str]:
    """Without the latest question. A group's move goes whole."""
    if (asked := latest(game, seat)) is None:
        raise Refusal(
            'No question is waiting. Say "undo" to take back the last change, or "skip" for a list.'
        )
    if seat and asked.command.seat != seat:
        raise Refusal("The MC called for that roll, and only the MC can call it off.")
    if asked.command.draws_on and asked.wants in DICE and game.gathering:
        kept = (each for each in game.questions if each.command.draws_on != asked.command.draws_on)
        return game.but(questions=tuple(kept), gathering=None), "Called off."
    game = game.but(questions=tuple(each for each in game.questions if each is not asked))
    return game, "Set-up ended." if asked.command.intent in _SETTING_UP else "Cancelled. Nothing changed."
