"""Spending Hold. It is kept by its source, and the newest that will do is spent first."""

from collections.abc import Iterable

from assistant.english import listing, sentence
from assistant.pack import Pack
from assistant.pack.moves import Effect
from assistant.rules import effects
from assistant.rules.command import Command, Missing, Refusal
from assistant.rules.game import Game
from assistant.rules.play import Play
from assistant.rules.sheet import Hold, Sheet
from assistant.values import ROLL_TIERS, Tier

_PLAIN = Effect(hold="1")
BY_HAND = "hold"  # the source of Hold that no move gave


def terms(pack: Pack, hold: Hold) -> Effect:
    """The effect that gave this Hold, which says what it buys."""
    move = pack.move(hold.move)
    near = (*move.outcome(hold.tier).effects, *move.every_effect())
    return next((effect for effect in near if effect.hold not in (None, "0")), _PLAIN)


def bought(pack: Pack, hold: Hold) -> list[str]:
    """The moves whose questions this Hold buys."""
    moves = (hold.move if move == "self" else move for move in terms(pack, hold).buys or ("self",))
    return [move for move in moves if pack.move(move).questions]


def known(sheet: Sheet, seat: str | None) -> list[Hold]:
    """A sheet's Hold, newest first. A player knows of none that is secret."""
    return [hold for hold in reversed(sheet.holds) if not (seat and hold.secret)]


def askable(pack: Pack, sheets: Iterable[Sheet], seat: str | None) -> list[str]:
    """The moves whose questions these sheets' Hold buys, oldest first."""
    held = (hold for sheet in sheets for hold in known(sheet, seat)[::-1])
    return list(dict.fromkeys(move for hold in held for move in bought(pack, hold)))


def holder(pack: Pack, game: Game, command: Command, move: str | None = None) -> Sheet | None:
    """Who is named, or the group if only it has such Hold; with no name, whoever last gained some."""
    name = command.character or command.seat
    sheets = (game.sheet(name), *game.of_kind("group")) if name else game.sheets
    askers = [
        (sheet.name == name, hold.roll or 0, sheet)
        for sheet in sheets
        for hold in known(sheet, command.seat)
        if (moves := bought(pack, hold)) and move in (None, *moves)
    ]
    return max(askers, key=lambda asker: asker[:2])[2] if askers else game.find(name)


def _drawing(command: Command, sheet: Sheet, hold: Hold) -> Command:
    secret = command.secret or hold.secret
    return command.but(character=sheet.name, draws_on=(hold.roll or 0, hold.tier), secret=secret)


def resolve_question(pack: Pack, game: Game, command: Command) -> Command:
    worded, _, number = (command.question or "").rpartition(".")
    if (sheet := holder(pack, game, command, worded or command.source)) is None:
        raise Refusal("Nobody has Hold to spend on that question.")
    move = worded or command.source or _source(pack, sheet, command)
    if not pack.move(move).questions:
        raise Refusal(f"{pack.title(move)} has no questions.")
    if not (worded or command.numbers):
        return command.but(intent="read_questions", source=move)
    if not (fitting := _fitting(pack, sheet, move, command.seat)):
        raise Refusal(f"{sheet.name} has no Hold for the questions of {pack.title(move)}.")
    numbers = (int(number),) if number.isdecimal() else command.numbers
    return _drawing(command, sheet, fitting[0]).but(source=move, numbers=numbers)


def _fitting(pack: Pack, sheet: Sheet, move: str, seat: str | None) -> list[Hold]:
    """A move's own Hold goes before Hold that serves two lists."""
    holds = (hold for hold in known(sheet, seat) if move in bought(pack, hold))
    return sorted(holds, key=lambda hold: hold.move != move)


def _source(pack: Pack, sheet: Sheet, command: Command) -> str:
    """The move whose list a number belongs to."""
    if not (moves := askable(pack, [sheet], command.seat)):
        raise Refusal(f"{sheet.name} has no Hold to spend on a question.")
    highest = max(command.numbers, default=0)
    fitting = [move for move in moves if len(pack.move(move).questions) >= highest] or moves[:1]
    if len(fitting) > 1:
        raise Missing("source", f"{listing(map(pack.title, fitting), 'or')}?")
    return fitting[0]


def ask(play: Play) -> Play:
    pack, command, move = play.pack, play.command, play.command.source or ""
    questions = pack.move(move).questions
    for place in command.numbers:
        if not 1 <= place <= len(questions):
            raise Refusal(f"There is no question {place}: {pack.title(move)} has {len(questions)}.")
        price = questions[place - 1].picks
        for paid in range(price):
            if not (fitting := _fitting(pack, play.sheet, move, command.seat)):
                lack = f"{paid} of the {price} Hold" if paid else "no Hold left"
                raise Refusal(f"{play.sheet.name} has {lack} for question {place}.")
            play = _spend(play, fitting[0], 1)._replace(call=command.but(move=move))
        text = sentence(play.scope().fill(questions[place - 1].text))
        play = play.said(
            f"{play.sheet.name} {'asks' if text.endswith('?') else 'spends Hold'}: {text}", "total"
        )
        play = play.said("MC, the answer may mislead") if terms(pack, fitting[0]).free else play
        play = effects.apply(play, questions[place - 1].effects)
    return play


def resolve_anything(pack: Pack, game: Game, command: Command) -> Command:
    sheet = game.sheet(command.character)
    for hold in known(sheet, command.seat):
        price = terms(pack, hold).any_question or 99
        if command.source in (None, hold.move) and hold.amount >= price == (command.amount or price):
            return _drawing(command, sheet, hold)
    if not command.text and command.amount and _unlisted(pack, sheet, command):
        return resolve_spending(pack, game, command.but(intent="spend_hold"))
    raise Refusal(f"{sheet.name} has no Hold that buys any question at all. Ask one from the list.")


def ask_anything(play: Play) -> Play:
    hold, text = _drawn(play), play.command.text
    play = _spend(play, hold, terms(play.pack, hold).any_question or 1)
    asked = f": {text}?" if text else " any question."
    return play.said(f"{play.sheet.name} asks{asked} MC, give an answer that can be acted on", "total")


def resolve_spending(pack: Pack, game: Game, command: Command) -> Command:
    sheet = game.sheet(command.character)
    for hold in known(sheet, command.seat):
        if terms(pack, hold).repeats:
            return _drawing(command, sheet, hold)
    if command.again:
        raise Refusal(f"{sheet.name} has no Hold that repeats a move. That comes from an advanced hit.")
    if unlisted := _unlisted(pack, sheet, command):
        return _drawing(command, sheet, unlisted)
    if not any(known(each, command.seat) for each in (sheet, *game.of_kind("group"))):
        raise Refusal(f"{sheet.name} has no Hold to spend.")
    return resolve_question(pack, game, command.but(intent="ask"))


def _unlisted(pack: Pack, sheet: Sheet, command: Command) -> Hold | None:
    """The newest Hold, if it buys from no list: the table says what it does."""
    newest = next((each for each in known(sheet, command.seat) if command.source in (None, each.move)), None)
    return newest if newest and not bought(pack, newest) and not terms(pack, newest).repeats else None


def repeat(play: Play) -> Play:
    """Spend Hold on what the table says, or to have a move's outcome again with no dice."""
    hold, amount = _drawn(play), play.command.amount or 1
    if (tier := terms(play.pack, hold).repeats) is None:
        if amount > hold.amount:
            raise Refusal(f"{play.sheet.name} has only {hold.amount} Hold.")
        return _spend(play, hold, amount).said(f"{play.sheet.name} spends {amount} Hold", "total")
    play = _spend(play, hold, 1)._replace(call=play.call.but(move=hold.move))
    told = f"{play.sheet.name}, {play.pack.title(hold.move)} again, with no dice: {play.pack.tier(tier).name}"
    return effects.outcome(play.said(told, "total"), tier)


def _drawn(play: Play) -> Hold:
    for hold in reversed(play.sheet.holds):
        if (hold.roll or 0, hold.tier) == play.command.draws_on:
            return hold
    raise Refusal(f"{play.sheet.name} no longer has that Hold.")


def _spend(play: Play, hold: Hold, amount: int) -> Play:
    if play.sheet.kind == "character" and not play.scope().active:
        raise Refusal(f"{play.sheet.name} cannot act, and so cannot spend Hold.")
    holds = (each.but(amount=each.amount - amount) if each is hold else each for each in play.sheet.holds)
    return play.with_sheet(play.sheet.but(holds=tuple(each for each in holds if each.amount > 0)))


def set_hold(play: Play) -> Play:
    """Hold by the MC's word: an `amount` more, or a `value` in all.

    With no move named, more Hold buys from no list. A value is of the newest Hold, or the first move's.
    """
    pack, sheet, command = play.pack, play.sheet, play.command
    usual = next((key for key, move in pack.moves.items() if move.questions), BY_HAND)
    move = command.source or (BY_HAND if command.amount else sheet.holds[-1].move if sheet.holds else usual)
    had = sum(hold.amount for hold in sheet.holds if hold.move == move)
    amount = had + command.amount if command.amount else command.value or 0
    giving = [t for t in ROLL_TIERS[1:] if any(effect.hold for effect in pack.move(move).outcome(t).effects)]
    if not 0 <= amount <= 20:
        raise Refusal("Hold runs from 0 to 20.")
    if not giving and move != BY_HAND and not any(effect.hold for effect in pack.move(move).effects):
        raise Refusal(f"{pack.title(move)} gives no Hold.")
    tiers = [hold.tier for hold in sheet.holds if hold.move == move and hold.tier != "miss"]
    tier: Tier = next(iter((*tiers, *giving)), "full")
    holds = [hold for hold in sheet.holds if hold.move != move]
    holds += [Hold(move=move, tier=tier, amount=amount)] if amount else []
    told = f"Set {sheet.name}'s Hold{source_of(pack, move)}"
    return play.with_sheet(sheet.but(holds=tuple(holds))).said(told)


def source_of(pack: Pack, move: str) -> str:
    return "" if move == BY_HAND else f" from {pack.title(move)}"
