"""Running the game: scenes, nights, clocks, loose dice, and who rolls."""

from random import Random

from assistant.english import listing
from assistant.rules import effects, marks
from assistant.rules.command import Command, Refusal
from assistant.rules.events import TELLING
from assistant.rules.game import MAX_CLOCKS, MAX_SEGMENTS, Clock, Game
from assistant.rules.play import Play
from assistant.understanding import fold
from assistant.understanding.words import number_words
from assistant.values import MAX_NAME, Span

_USUAL_SEGMENTS = 6
_MOST_DICE = 20
_SIDES = (4, 6, 8, 10, 12, 20, 100)


def _moving_on(play: Play, heading: str, *spans: Span) -> Play:
    pack, game = play.pack, play.game
    # A list that this same line has opened, such as one at dawn, is for the time to come.
    kept = tuple(each for each in game.lists if each.source == play.command.draws_on)
    owners = dict.fromkeys(f"{e.character}'s" for e in game.lists if not e.call.secret and e not in kept)
    lasting = {when for when, kind in pack.offers.items() if kind.lasts not in spans}
    play = play.but(
        sheets=tuple(marks.expired(pack, sheet, *spans) for sheet in game.sheets),
        offers=tuple(offer for offer in game.offers if offer.when in lasting),
        lists=kept,
        rolls=(),
        questions=(),
        gathering=None,
        fight=None,
    )
    play = play.said(heading, "total").said(f"Dropped {listing(owners)} open lists" if owners else "")
    for span in spans:
        for sheet in game.characters:
            play = effects.fire(play, span, sheet.name)
    return play


def new_scene(play: Play) -> Play:
    scene = play.game.scene + 1
    return _moving_on(play.but(scene=scene), f"New scene, number {scene}", "scene")


def new_night(play: Play) -> Play:
    night, links = play.game.night + 1, tuple(link.but(used=False) for link in play.game.links)
    return _moving_on(
        play.but(night=night, scene=1, links=links), f"New night, number {night}", "scene", "night"
    )


def dice_mode(play: Play) -> Play:
    told = (
        "You roll the dice: I give the modifier, and wait"
        if play.command.mode == "table"
        else "I roll the dice"
    )
    return play.but(dice=play.command.mode).said(told, "total")


def thrown_loose(command: Command, chance: Random) -> Command:
    """Dice that belong to no character are thrown once, and kept in their command."""
    count, sides = (
        1 if command.count is None else command.count,
        6 if command.sides is None else command.sides,
    )
    if sides not in _SIDES or not 1 <= count <= _MOST_DICE:
        raise Refusal(f"I roll from 1 to {_MOST_DICE} dice, of {listing(_SIDES, 'or')} sides.")
    return command.but(dice=tuple(chance.randint(1, sides) for _ in range(count)))


def loose_dice(play: Play) -> Play:
    faces, plus = play.command.dice, play.command.plus
    what = (
        f"{number_words(len(faces))} d {number_words(play.command.sides or 6)}{f', {plus:+}' if plus else ''}"
    )
    play = play.said(f"{what}: {number_words(sum(faces) + plus)}", "total")
    return play.said(f"Dice {listing(faces)}") if len(faces) > 1 or plus else play


def clock_words(clock: Clock) -> str:
    return f"{clock.name}: {clock.filled} of {clock.segments}"


def find_clock(game: Game, said: str | None) -> Clock:
    clocks = {clock.name: clock for clock in game.clocks}
    name = marks.closest(said, clocks) if said else next(iter(clocks)) if len(clocks) == 1 else None
    if name is None:
        known = f"The clocks are {listing(clocks)}." if clocks else "No clock is running."
        raise Refusal(f"There is no clock called {said}. {known}" if said else f"Name the clock. {known}")
    return clocks[name]


def start_clock(play: Play) -> Play:
    name, clocks = play.command.clock or "", play.game.clocks
    segments = _USUAL_SEGMENTS if play.command.segments is None else play.command.segments
    if not 1 <= segments <= MAX_SEGMENTS or not fold(name) or len(name) > MAX_NAME:
        raise Refusal(
            f"A clock has from 1 to {MAX_SEGMENTS} segments, and a name of up to {MAX_NAME} letters."
        )
    if any(fold(clock.name) == fold(name) for clock in clocks):
        raise Refusal(f"There is already a clock called {name}.")
    if len(clocks) >= MAX_CLOCKS:
        raise Refusal(f"There are {MAX_CLOCKS} clocks already. Remove one first.")
    clock = Clock(name=name, segments=segments)
    return play.but(clocks=(*clocks, clock)).said(
        f"New clock, {clock_words(clock)}", "total", notable=TELLING
    )


def tick_clock(play: Play) -> Play:
    command = play.command
    old, ticks = find_clock(play.game, command.clock), 1 if command.amount is None else command.amount
    if not 0 <= (command.value or 0) <= old.segments or ticks > MAX_SEGMENTS:
        raise Refusal(f"{old.name} runs from 0 to {old.segments}.")
    filled = old.filled + (-ticks if command.back else ticks) if command.value is None else command.value
    new = old.but(filled=max(0, min(filled, old.segments)))
    told = f"{clock_words(new)}.{' The clock is full.' * (new.filled == new.segments)}"
    clocks = tuple(new if clock is old else clock for clock in play.game.clocks)
    return play.but(clocks=clocks).said(told, "total", notable=TELLING)


def remove_clock(play: Play) -> Play:
    old = find_clock(play.game, play.command.clock)
    clocks = tuple(clock for clock in play.game.clocks if clock is not old)
    return play.but(clocks=clocks).said(f"Removed the clock {old.name}", "total")
