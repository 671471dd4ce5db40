"""Running the game: scenes, nights, clocks, and who rolls the dice."""

from assistant.play.moment import Moment, Result, handles
from assistant.play.sheets import closest
from assistant.rules import upkeep
from assistant.rules.game import MAX_CLOCKS, MAX_SEGMENTS, Clock, Game, Refusal
from assistant.rules.sheet import MAX_NAME
from assistant.speaking.lines import listing, plural
from assistant.speaking.sheets import clock_words
from assistant.understanding import fold

_USUAL_SEGMENTS = 6


def _moving_on(moment: Moment, game: Game, heading: str) -> Result:
    moment.memory.questions.clear()
    owners = dict.fromkeys(f"{each.call.character}'s" for each in moment.game.lists if not each.call.secret)
    return Result([heading, f"Dropped {listing(owners)} open lists." if owners else ""], game)


@handles("new_scene")
def new_scene(moment: Moment) -> Result:
    game = upkeep.new_scene(moment.game)
    return _moving_on(moment, game, f"New scene, number {game.scene}.")


@handles("new_night")
def new_night(moment: Moment) -> Result:
    game = upkeep.new_night(moment.game)
    result = _moving_on(moment, game, f"New night, number {game.night}.")
    if stained := [sheet for sheet in game.characters if sheet.stains]:
        due = listing(f"{sheet.name}, with {plural(sheet.stains, 'Stain')}" for sheet in stained)
        result.after.append(
            f'A Remorse Check is due for {due}. Say "{stained[0].name} makes a remorse check".'
        )
    return result


@handles("dice_mode")
def dice_mode(moment: Moment) -> Result:
    mode = moment.slots["mode"]
    told = "You roll the dice: I give the modifier, and wait." if mode == "table" else "I roll the dice."
    return Result([told], moment.game.but(dice=mode))


def _clock(moment: Moment) -> Clock:
    clocks = {clock.name: clock for clock in moment.game.clocks}
    said = moment.slots.get("clock")
    name = closest(said, clocks) if said else next(iter(clocks)) if len(clocks) == 1 else None
    if name is None:
        known = f"The clocks are {listing(clocks)}." if clocks else "No clock is running."
        raise Refusal(f"There is no clock called {said}. {known}" if said else f"Name the clock. {known}")
    return clocks[name]


@handles("start_clock")
def start_clock(moment: Moment) -> Result:
    name, segments = moment.slots["clock"], moment.slots.get("segments", _USUAL_SEGMENTS)
    clocks = moment.game.clocks
    if not 1 <= segments <= MAX_SEGMENTS or len(name) > MAX_NAME:
        raise Refusal(
            f"A clock has from 1 to {MAX_SEGMENTS} segments, and a name of up to {MAX_NAME} letters."
        )
    if any(fold(clock.name) == fold(name) for clock in clocks):
        raise Refusal(f"There is already a clock called {name}.")
    if len(clocks) >= MAX_CLOCKS:
        raise Refusal(f"There are {MAX_CLOCKS} clocks already. Remove one first.")
    clock = Clock(name=name, segments=segments)
    return Result([f"New clock, {clock_words(clock)}."], moment.game.but(clocks=(*clocks, clock)))


@handles("tick_clock")
def tick_clock(moment: Moment) -> Result:
    old, slots = _clock(moment), moment.slots
    if not 0 <= slots.get("value", 0) <= old.segments:
        raise Refusal(f"{old.name} runs from 0 to {old.segments}.")
    filled = slots.get("value", old.filled + slots.get("amount", 1) * (-1 if slots.get("back") else 1))
    new = old.but(filled=max(0, min(filled, old.segments)))
    told = f"{clock_words(new)}.{' The clock is full.' * (new.filled == new.segments)}"
    return Result([told], moment.game.but(clocks=tuple(new if c is old else c for c in moment.game.clocks)))


@handles("remove_clock")
def remove_clock(moment: Moment) -> Result:
    old = _clock(moment)
    clocks = tuple(clock for clock in moment.game.clocks if clock is not old)
    return Result([f"Removed the clock {old.name}."], moment.game.but(clocks=clocks))


@handles("clocks", looks=True)
def clocks(moment: Moment) -> Result:
    shown = [_clock(moment)] if "clock" in moment.slots else moment.game.clocks
    return Result([f"{clock_words(clock)}." for clock in shown] or ["No clock is running."])
