"""The lists that outcomes open, and their answers."""

from collections.abc import Iterable, Sequence
from random import Random

from assistant.english import listing, sentence
from assistant.pack import Pack
from assistant.pack.moves import Option
from assistant.rules import effects
from assistant.rules.command import Command, Missing, Refusal
from assistant.rules.events import Choice, Waiting
from assistant.rules.game import Game, OpenList
from assistant.rules.play import Play
from assistant.rules.scope import Scope
from assistant.understanding.words import number_words


def in_turn(lists: Iterable[OpenList]) -> list[OpenList]:
    """The order in which lists are answered: the latest move's first, and its player's before the MC's."""
    lists = list(lists)
    recency = {each.roll: place for place, each in enumerate(lists)}
    return sorted(lists, key=lambda each: (-recency[each.roll], each.chooser == "mc"))


def answerable(game: Game, seat: str | None) -> list[OpenList]:
    """The open lists that a seat may answer, in turn. Any player may answer the group's."""
    own = (seat, *(group.name for group in game.of_kind("group")))
    theirs = (each for each in game.lists if each.character in own and each.chooser == "player")
    return in_turn(game.lists if seat is None else (each for each in theirs if not each.call.secret))


def scope_of(pack: Pack, game: Game, waiting: OpenList) -> Scope:
    return Scope(pack, game.sheet(waiting.character), game, waiting.call, {"tier": waiting.tier})


def listed(pack: Pack, waiting: OpenList) -> tuple[Option, ...]:
    """The move's whole list, which is empty if the rules have lost it since it was opened."""
    return pack.move(waiting.call.move).lists.get(waiting.name, ())


def offered(pack: Pack, game: Game, waiting: OpenList) -> dict[int, Option]:
    """All that this list offers, by place in the move's list. Unnumbered options are asked for in words."""
    scope = scope_of(pack, game, waiting)
    return {place: each for place, each in enumerate(listed(pack, waiting), 1) if scope.holds(each.condition)}


def remaining(pack: Pack, game: Game, waiting: OpenList) -> dict[int, Option]:
    return {
        place: option
        for place, option in offered(pack, game, waiting).items()
        if (option.instead_of or place) not in waiting.picked and option.picks <= waiting.pick
    }


def shown(pack: Pack, game: Game, waiting: OpenList) -> Waiting:
    scope = scope_of(pack, game, waiting)
    choices = (
        Choice(place if option.numbered else None, scope.fill(option.label), scope.fill(option.text))
        for place, option in remaining(pack, game, waiting).items()
    )
    return Waiting(waiting, tuple(choices))


def option_key(waiting: OpenList, place: int) -> str:
    return f"{waiting.call.move}.{waiting.name}.{place}"


def kind_of(name: str) -> str:
    """What a list holds, in the plural: nobody chooses "two of the prey"."""
    return name.replace("_", " ") if name.endswith("s") else "options"


def name_of(pack: Pack, waiting: OpenList) -> str:
    return f"{waiting.character}'s {pack.title(waiting.call.move or '')} {kind_of(waiting.name)}"


def chooser(waiting: OpenList) -> str:
    return "MC" if waiting.chooser == "mc" else waiting.character


def candidates(game: Game, command: Command) -> list[OpenList]:
    """The lists that an answer may be for, the likeliest first."""
    lists = answerable(game, command.seat)
    # A tap names its list, so that a late one cannot land on the next.
    if command.list_id is not None and not (lists := [e for e in lists if e.id == command.list_id]):
        raise Refusal("That list is not open to you. It may have been answered already.")
    if name := command.character or command.owner:
        shared = {group.name for group in game.of_kind("group")}
        lists = [e for e in lists if e.character == name] or [e for e in lists if e.character in shared]
    if side := "player" if command.character else command.chooser:
        lists = [each for each in lists if each.chooser == side]
    if not lists and command.seat:
        theirs = any(each.character == command.seat for each in game.lists if not each.call.secret)
        raise Refusal("The MC answers that list." if theirs else "You have no list to answer.")
    if not lists:
        raise Refusal(f"No list is open{f' for {name}' if name else ' for the MC' if side == 'mc' else ''}.")
    return lists


def resolve(pack: Pack, game: Game, command: Command) -> Command:
    """Words go to the list whose turn it is, in the latest move that has them."""
    lists = candidates(game, command)
    fitting = (each for each in lists if all(_worded(pack, game, each, command)))
    waiting = next(fitting, lists[0])
    first = next(each for each in lists if each.roll == waiting.roll)
    secret = command.secret or waiting.call.secret
    command = command.but(
        draws_on=waiting.source, list_name=f"{waiting.call.move}.{waiting.name}", secret=secret
    )
    if first is not waiting:
        refusal = Refusal(f'{chooser(first)} chooses first, from the {first.name}. Or say "skip".')
        refusal.command = command
        raise refusal
    return command.but(owner=waiting.character)


def _worded(pack: Pack, game: Game, waiting: OpenList, command: Command) -> list[int]:
    """The place of each option that was said in words, or 0 for one that is not on offer."""
    places = offered(pack, game, waiting) if command.options else {}
    return [next((p for p in places if option_key(waiting, p) in keys), 0) for keys in command.options]


def found(game: Game, command: Command) -> OpenList:
    for each in game.lists:
        known_by = (each.source, f"{each.call.move}.{each.name}", each.character)
        if known_by == (command.draws_on, command.list_name, command.owner):
            return each
    raise Refusal("That list is no longer open.")


def numbered(pack: Pack, game: Game, waiting: OpenList, command: Command) -> list[int]:
    options = offered(pack, game, waiting)
    numbers = [place for place, option in options.items() if option.numbered]
    places = [max(numbers, default=0) if number == -1 else number for number in command.numbers]
    for place in places:
        if place not in numbers:
            raise Refusal(
                f"There is no option {place}: {name_of(pack, waiting)} run from 1 to {len(numbers)}."
            )
    kind = (command.kind or "").casefold()
    harsher = {o.instead_of: place for place, o in options.items() if kind and kind in o.label.casefold()}
    return [harsher.get(place, place) for place in places]


def at_random(pack: Pack, game: Game, command: Command, chance: Random) -> Command:
    """Chance picks once, so that a replay picks the same."""
    waiting = found(game, command)
    left = [
        p for p, option in remaining(pack, game, waiting).items() if option.numbered and not option.confirm
    ]
    if not left:
        raise Refusal("That choice is too grave to leave to chance.")
    places = sorted(chance.sample(left, min(waiting.pick, len(left))))
    return command.but(intent="choose", numbers=tuple(places), what="chance")


def choose(play: Play) -> Play:
    """Apply picks. With too few, the list stays open for the rest."""
    pack, command = play.pack, play.command
    waiting = found(play.game, command)
    options, worded = offered(pack, play.game, waiting), _worded(pack, play.game, waiting, command)
    if not all(worded) or not (worded or command.numbers):
        raise Refusal(f"That is not on offer among {name_of(pack, waiting)}.")
    # "One, the worse kind" names one pick twice: by its number, and by its harsher form.
    twice = {options[place].instead_of for place in worded}
    places = [
        *(place for place in numbered(pack, play.game, waiting, command) if place not in twice),
        *worded,
    ]
    chosen = [options[place] for place in places]
    numbers = [option.instead_of or place for place, option in zip(places, chosen, strict=True)]
    after = waiting.but(pick=_left(waiting, chosen, numbers), picked=(*waiting.picked, *numbers))
    if not command.confirmed and (grave := next((option for option in chosen if option.confirm), None)):
        raise Missing(
            "confirm", f'{waiting.character}, {grave.label}: that is for good. Say "confirm {grave.label}".'
        )
    details = {slot: value for option in chosen for slot, value in option.details.items()}
    lists = (after if each is waiting else each for each in play.game.lists)
    lists = (each.but(call=each.call.but(**details)) if each.roll == after.roll else each for each in lists)
    call = waiting.call.but(**details, secret=command.secret, foes=command.foes)
    play = play.but(lists=tuple(lists))._replace(call=call).given(tier=waiting.tier)
    if waiting.up_to or not remaining(pack, play.game, after):
        play = close(play, after)
    scope = play.scope()
    told = " ".join(sentence(scope.fill(option.says or option.text)) for option in chosen)
    labels = listing(scope.fill(option.label) for option in chosen)
    lead = f"I choose {listing(map(number_words, places))}. " if command.what == "chance" else ""
    play = play.said(lead + told, "total", short=lead + sentence(labels))
    play = effects.apply(play, (effect for option in chosen for effect in option.effects))
    if waiting.up_to:
        play = effects.apply(play.given(picked=len(chosen)), pack.move(waiting.call.move).picked)
    sayable = [n for n, option in zip(numbers, chosen, strict=True) if option.numbered or option.instead_of]
    return play.given(numbers=sayable)


def _left(waiting: OpenList, chosen: Sequence[Option], numbers: Sequence[int]) -> int:
    for at, number in enumerate(numbers):
        if number in (*waiting.picked, *numbers[:at]):
            raise Refusal(f'Option {number} can be picked only once. Choose another, or say "undo".')
    if (left := waiting.pick - sum(option.picks for option in chosen)) >= 0:
        return left
    if dear := next((option for option in chosen if option.picks > 1), None):
        raise Refusal(f'"{dear.label}" takes {dear.picks} picks, and there are not that many to spare.')
    raise Refusal(f"That is too many: choose {waiting.pick}.")


def close(play: Play, *lists: OpenList) -> Play:
    closing = {each.id for each in lists}
    return play.but(lists=tuple(each for each in play.game.lists if each.id not in closing))


def something_else(play: Play) -> Play:
    waiting, text = found(play.game, play.command), play.command.text
    return close(play, waiting).said(f"Something else for {waiting.character}{f': {text}' if text else ''}")


def skip(play: Play) -> Play:
    if play.command.all:
        return close(play, *candidates(play.game, play.command.but(owner=None))).said(
            "No lists are left open"
        )
    waiting = found(play.game, play.command)
    return close(play, waiting).said(f"Skipped {name_of(play.pack, waiting)}", short="Skipped.")
