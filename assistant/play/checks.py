"""The one-die checks, and Blush of Life, which is one."""

from assistant.play.moment import Moment, Result, handles
from assistant.rules import dice, upkeep
from assistant.rules.game import Call, Change, Dice, Missing
from assistant.rules.moves import Move
from assistant.rules.plan import said_edges
from assistant.rules.tracks import apply
from assistant.speaking.lines import Aside, count, fill, listing, plural, sentence


def _die(moment: Moment, title: str, advantage: bool = False) -> tuple[int, list[str]]:
    """The die that counts, and the start of the reply. The dice go into the slots, for a correction."""
    slots, name = moment.slots, moment.sheet.name
    call = Call(character=name, advantage="advantage" in slots, disadvantage="disadvantage" in slots)
    edge = dice.net_edge(*said_edges(call, advantage))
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
