"""Rolling a move, a stat or a resonance."""

from assistant.play import checks
from assistant.play.moment import Moment, Result, Slots, handles
from assistant.rules import dice, holds, rolling
from assistant.rules.game import Call, Dice, Game, Missing, Refusal, Roll
from assistant.rules.plan import Plan, plan
from assistant.rules.sheet import Edge
from assistant.speaking import rolls as words
from assistant.speaking.lines import Aside, count, fill, listing, sentence

_MOST_DICE = 20


def call_fields(slots: Slots) -> Slots:
    return {name: value for name, value in slots.items() if name in Call.model_fields}


def planned(moment: Moment, call: Call) -> Plan:
    return plan(moment.game, call, moment.book, helped_by(moment, call))


def helped_by(moment: Moment, call: Call) -> Roll | None:
    """The roll that a Help amends. To a player, a secret one is not there."""
    target = moment.game.latest_roll(call.target or "")
    if target and target.call.secret and moment.book.move(call.move).kind == "help":
        if moment.seat:
            raise rolling.no_roll_to_help(target.call.character)
        moment.secret = True
    return rolling.helped_roll(moment.game, call, moment.book)


@handles("move", who="Who {move}?", players=True)
@handles("roll", who="Who rolls?", players=True)
def roll(moment: Moment) -> Result:
    call, book = Call(**call_fields(moment.slots)), moment.book
    move = book.move(call.move)
    if move.kind == "blush":
        return checks.blush(moment, move)
    if (row := move.row(moment.sheet.humanity)).roll == "needless":
        return Result([sentence(fill(row.says or "{name} needs no roll", moment.sheet))], moment.game)
    before = planned(moment, call)

    def throw(edge: Edge | None) -> Dice:
        try:
            return dice.throw(moment.slots.get("dice", ()), moment.d6, edge)
        except Missing as missing:
            title = words.title(call, book, before.stat, before.resonance)
            # A bare "zero" would be heard as the total.
            added = f"{before.modifier:+}" if before.modifier else "nothing to add"
            raise Missing("dice", f"{title}: {added}. {missing}") from None

    return told(moment, rolling.make(moment.game, call, throw, book))


def told(moment: Moment, game: Game, prefix: str = "") -> Result:
    """The game's last roll, and any roll that it amended."""
    made, book = game.rolls[-1], moment.book
    moment.secret |= made.call.secret
    lead = [
        prefix + words.headline(made, book),
        Aside(words.arithmetic(made)),
        *words.remarks(made, game, book),
    ]
    result = Result(lead, game, subject=made.call.character, roll=made, about=(made.id,))
    fresh = [made]
    for now in reversed(game.rolls[:-1]):
        was = moment.game.roll(now.id)
        if was is None or (was.aids == now.aids and now.id != made.amends):
            continue
        moment.secret |= now.call.secret
        tier = words.TIER_NAMES[now.tier]
        state = "still" if now.tier == was.tier else "now"
        article = "an" if now.tier == "advanced" else "a"
        lead += [f"{words.roll_title(now, book)}: {count(now.total)}, {state} {article} {tier}."]
        result.summary = f"{result.summary or lead[0]} {lead[-1]}"
        lead += [Aside(words.arithmetic(now))]
        result.about, result.subject = (*result.about, now.id), None
        if now.tier != was.tier:
            lead += words.remarks(now, game, book)
            fresh.append(now)
            result.taken_back = True
    for each in fresh:
        result.after += words.reminders(each, game, book)
        result.prompts += _questions(moment, game, each)
    return result


def _questions(moment: Moment, game: Game, made: Roll) -> list[str]:
    """What the Hold from this roll buys."""
    lines: list[str] = []
    name = made.call.character
    for hold in game.character(name).holds:
        if hold.roll != made.id:
            continue
        terms, bought = holds.terms(hold, moment.book), holds.lists_bought(hold, moment.book)
        if terms.repeats:
            lines.append(f'To use the Hold, say "{name} spends Hold".')
        if terms.any_question:
            lines.append(f"Any question at all costs {terms.any_question} Hold.")
        if len(bought) == 1:
            lines += moment.reader.questions(bought[0])
        elif bought:
            lines.append(f"It buys questions of {listing(map(moment.book.title, bought), 'or')}.")
    return lines


@handles("loose_dice", players=True)
def loose_dice(moment: Moment) -> Result:
    """Dice that belong to no character, and so change no sheet."""
    number = moment.slots.get("count", 1)
    if moment.slots.get("sides", 6) != 6 or not 1 <= number <= _MOST_DICE:
        raise Refusal(f"I roll from 1 to {_MOST_DICE} six-sided dice.")
    faces, plus = [moment.throw() for _ in range(number)], moment.slots.get("plus", 0)
    added = f", {plus:+}" if plus else ""
    lead = [sentence(f"{count(number)} d six{added}: {count(sum(faces) + plus)}")]
    lead += [f"Dice {listing(faces)}."] if number > 1 or plus else []
    return Result(lead, moment.game)
