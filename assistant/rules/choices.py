"""Answering the lists that outcomes open."""

from collections.abc import Iterable, Sequence

from assistant.rules.game import Game, OpenList, Refusal
from assistant.rules.moves import Option, Rulebook
from assistant.rules.outcomes import apply_effects, apply_outcome
from assistant.rules.tracks import add, apply


def in_turn(lists: Iterable[OpenList]) -> list[OpenList]:
    """The order in which lists are answered: the latest move's first, and its player's before the MC's."""
    lists = list(lists)
    recency = {each.roll: place for place, each in enumerate(lists)}
    return sorted(lists, key=lambda each: -recency[each.roll])


def listed(waiting: OpenList, book: Rulebook) -> tuple[Option, ...]:
    """The move's whole list, which is empty if the house rules have lost it since it was opened."""
    move = book.moves.get(waiting.call.move or "")
    return move.lists.get(waiting.name, ()) if move else ()


def options(waiting: OpenList, book: Rulebook) -> dict[int, Option]:
    """All that this list offers, by place in the move's list. Unnumbered options are asked for in words."""
    vessel = "person" if waiting.call.vessel == "person" else "animal"
    return {
        number: option
        for number, option in enumerate(listed(waiting, book), 1)
        if option.vessel in (None, vessel) and option.only_on in (None, waiting.tier)
    }


def remaining(waiting: OpenList, book: Rulebook) -> dict[int, Option]:
    """The options that can still be picked."""
    return {
        number: option
        for number, option in options(waiting, book).items()
        if (option.instead_of or number) not in waiting.picked and option.picks <= waiting.pick
    }


def choose(game: Game, waiting: OpenList, places: Sequence[int], book: Rulebook) -> Game:
    """Apply picks. With too few, the list stays open for the rest."""
    offered = options(waiting, book)
    chosen = [offered[place] for place in places]
    numbers = [option.instead_of or place for place, option in zip(places, chosen, strict=True)]
    for at, number in enumerate(numbers):
        if number in (*waiting.picked, *numbers[:at]):
            raise Refusal(f'Option {number} can be picked only once. Choose another, or say "undo".')
    if (left := waiting.pick - sum(option.picks for option in chosen)) < 0:
        if dear := next((option for option in chosen if option.picks > 1), None):
            raise Refusal(f'"{dear.label}" takes {dear.picks} picks, and there are not that many to spare.')
        raise Refusal(f"That is too many: choose {waiting.pick}.")
    owes = waiting.owes_harm or any(option.asks_harm for option in chosen)
    game = _update(game, waiting.but(pick=left, picked=(*waiting.picked, *numbers), owes_harm=owes), book)
    for option in chosen:
        game = apply_effects(game, waiting.call, option, waiting.roll, book)
        if then := option.then:
            game = game.but(lists=tuple(each for each in game.lists if each.roll != waiting.roll))
            game = apply_outcome(game, waiting.call.but(move=then.move), then.tier, waiting.roll, book)
    return game.with_used(waiting.roll)


def take_owed_harm(game: Game, waiting: OpenList, kind: str, amount: int, book: Rulebook) -> Game:
    """Settle a pick whose Harm was left open."""
    game = apply(game, waiting.call.character, add(kind, amount), cause=waiting.roll)
    return _update(game, waiting.but(owes_harm=False), book)


def close(game: Game, *lists: OpenList) -> Game:
    closing = {each.id for each in lists}
    return game.but(lists=tuple(each for each in game.lists if each.id not in closing))


def _update(game: Game, waiting: OpenList, book: Rulebook) -> Game:
    if not waiting.owes_harm and not remaining(waiting, book):
        return close(game, waiting)
    return game.but(lists=tuple(waiting if each.id == waiting.id else each for each in game.lists))
