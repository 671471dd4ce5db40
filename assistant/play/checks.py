"""The one-die checks, and Blush of Life, which is one."""

from assistant.play.moment import Moment, Result, handles
from assistant.rules import dice, upkeep
from assistant.rules.game import Call, Change, Dice, Missing
from assistant.rules.moves import Move
from assistant.rules.plan import said_edges
from assistant.rules.sheet import Edge
from assistant.rules.tracks import apply
from assistant.speaking.lines import Aside, count, fill, listing, plural, sentence


def _edge(moment: Moment, advantage: bool) -> Edge | None:
    said = {name: bool(moment.slots.get(name)) for name in ("advantage", "disadvantage")}
    return dice.net_edge(*said_edges(Call(character=moment.sheet.name).but(**said), advantage))


def _die(moment: Moment, title: str, advantage: bool = False) -> tuple[int, list[str]]:
    """The die that counts, and the start of the reply. The dice go into the slots, for a correction."""
    slots, name, edge = moment.slots, moment.sheet.name, _edge(moment, advantage)
    try:
        if "thrown" in slots and "dice" not in slots:
            thrown = dice.reuse(Dice.model_validate(slots["thrown"]), moment.d6, edge, keep=1)
        else:
            thrown = dice.throw(slots.get("dice", ()), moment.d6, edge, keep=1)
    except Missing as missing:
        raise Missing("dice", f"{name}, {title}. {missing}") from None
    slots["thrown"] = thrown.model_dump(mode="json")
    both = [Aside(f"Dice {listing(thrown.faces)}.")] if len(thrown.faces) > 1 else []
    return thrown.sum, [f"{name}, {title}{f', with {edge}' if edge else ''}: {count(thrown.sum)}.", *both]


@handles("hunger_check", who="Who makes the Hunger Check?", players=True)
def hunger_check(moment: Moment, title: str = "Hunger Check", advantage: bool = False) -> Result:
    sheet = moment.sheet
    die, lead = _die(moment, title, advantage)
    game, safe = upkeep.hunger_check(moment.game, sheet.name, die)
    lead[0] += f" Safe: Hunger stays at {sheet.hunger}." if safe else " Failed."
    return Result(lead, game, subject=sheet.name)


@handles("remorse_check", who="Who makes the Remorse Check?", players=True)
def remorse_check(moment: Moment) -> Result:
    sheet = moment.sheet
    die, lead = _die(moment, f"Remorse Check against {plural(sheet.stains, 'Stain')}")
    game, kept = upkeep.remorse_check(moment.game, sheet.name, die)
    lead[0] += f" Humanity stays at {sheet.humanity}." if kept else " No remorse."
    return Result(lead, game, subject=sheet.name)


def blush(moment: Moment, move: Move) -> Result:
    sheet = moment.sheet
    row = move.row(sheet.humanity)
    if moment.slots["move"] in sheet.advanced:
        result = Result([f"{sheet.name}, {move.name}: mastered, so no check."], subject=sheet.name)
    else:
        result = hunger_check(moment, move.name, row.advantage)
    result.game = apply(result.game or moment.game, sheet.name, Change(do="blush", amount=1))
    result.after.append(f"Humanity {sheet.humanity}. {sentence(fill(row.says, sheet))}")
    return result


def odds(moment: Moment, blush: Move | None = None) -> Result:
    """The chance of passing the check named, or the one that Blush of Life asks for."""
    sheet, remorse = moment.sheet, moment.slots.get("check") == "remorse"
    if blush and moment.slots["move"] in sheet.advanced:
        return Result([f"{sheet.name}, {blush.name}: mastered, so no check."])
    check = upkeep.remorse_check if remorse else upkeep.hunger_check
    edge = _edge(moment, bool(blush and blush.row(sheet.humanity).advantage))
    chance = dice.check_odds(lambda die: check(moment.game, sheet.name, die)[1], edge)
    title = blush.name if blush else "Remorse Check" if remorse else "Hunger Check"
    title += f", with {edge}" if edge else ""
    passing = "to keep Humanity" if remorse else "to be safe"
    return Result([f"{sheet.name}, {title}: {round(chance * 100)}% {passing}.", Aside(f"Exactly: {chance}.")])
