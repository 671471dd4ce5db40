"""Spending Hold. It is kept by its source, and the newest that will do is spent first."""

from collections.abc import Callable

from assistant.rules.game import Call, Change, Game, Refusal
from assistant.rules.moves import Outcome, Rulebook
from assistant.rules.outcomes import apply_outcome
from assistant.rules.sheet import Character, Hold, Tier
from assistant.rules.tracks import apply


def terms(hold: Hold, book: Rulebook) -> Outcome:
    """The outcome that gave this Hold, which says what it buys."""
    return book.moves[hold.move].outcome(hold.tier) if hold.move in book.moves else Outcome()


def lists_bought(hold: Hold, book: Rulebook) -> tuple[str, ...]:
    """The moves whose questions this Hold buys."""
    moves = terms(hold, book).questions_of or (hold.move,)
    return tuple(move for move in moves if move in book.moves and book.moves[move].questions)


def askable(sheet: Character, book: Rulebook) -> list[str]:
    """The moves whose questions a character can ask now."""
    return list(dict.fromkeys(move for hold in sheet.holds for move in lists_bought(hold, book)))


def ask(game: Game, name: str, move: str, book: Rulebook) -> tuple[Game, Hold]:
    """Pay for one of a move's questions. That move's own Hold goes before Hold that serves two lists."""
    fitting = _newest(game, name, lambda hold: move in lists_bought(hold, book))
    if not fitting:
        raise Refusal(f"{name} has no Hold for the questions of {book.title(move)}.")
    hold = min(fitting, key=lambda hold: hold.move != move)
    return _spend(game, name, hold, 1), hold


def ask_anything(game: Game, name: str, book: Rulebook, move: str | None = None) -> tuple[Game, Hold]:
    for hold in _newest(game, name, lambda hold: move in (None, hold.move)):
        if (cost := terms(hold, book).any_question) and hold.amount >= cost:
            return _spend(game, name, hold, cost), hold
    raise Refusal(f"{name} can ask only listed questions. Any other costs 2 Hold from an advanced hit.")


def repeat(game: Game, name: str, book: Rulebook) -> tuple[Game, Hold, Tier]:
    """Spend Hold to have a move's outcome again, with no dice."""
    for hold in _newest(game, name, lambda _: True):
        if tier := terms(hold, book).repeats:
            call = Call(character=name, move=hold.move, secret=hold.secret)
            return apply_outcome(_spend(game, name, hold, 1), call, tier, hold.roll or 0, book), hold, tier
    raise Refusal(f"{name} has no Hold that repeats a move. That comes from an advanced Influence.")


def _newest(game: Game, name: str, fits: Callable[[Hold], bool]) -> list[Hold]:
    return [hold for hold in reversed(game.character(name).holds) if fits(hold)]


def _spend(game: Game, name: str, hold: Hold, amount: int) -> Game:
    spending = Change(do="spend_hold", hold=hold, amount=amount)
    return apply(game, name, spending, cause=hold.roll).with_used(hold.roll)
