"""Questions about the game, which change nothing."""

from assistant.play import checks
from assistant.play.moment import Moment, Result, handles
from assistant.play.rolls import call_fields, planned
from assistant.rules import dice
from assistant.rules.game import Call, Refusal
from assistant.rules.sheet import RESONANCES, Character
from assistant.rules.tracks import level
from assistant.speaking import moves, sheets
from assistant.speaking import rolls as words
from assistant.speaking.lines import Aside, count, listing, sentence
from assistant.speaking.lists import chooser, list_name

_MOST_PENDING = 6


def _measure(moment: Moment, sheet: Character) -> int:
    if "score" in moment.slots:
        return sheet.score(moment.slots["score"])
    match track := moment.slots["track"]:
        case "harm":
            return sheet.harm.total
        case "surges":
            return max(sheet.surges[name] for name in RESONANCES)
        case "hold":
            return sum(hold.amount for hold in sheet.holds if moment.secret or not hold.secret)
        case "conditions":
            return len(sheet.conditions)
    return level(sheet, track)


def _measured(moment: Moment) -> str:
    track = moment.slots.get("score") or moment.slots["track"]
    if "score" in moment.slots or track == "conditions":
        return str(track)
    return {"hold": "Hold", "surges": "surges"}.get(track) or sheets.track_name(track)


@handles("status", who="Whose status?", players=True, looks=True)
def status(moment: Moment) -> Result:
    sheet = moment.sheet if moment.secret else moment.sheet.without_secrets()
    if moment.slots.get("scores"):
        return Result([f"{sheet.name}:", *sheets.profile(sheet, moment.book)])
    if (
        moment.slots.get("track") in ("hunger", "humanity", "stains", "xp", *RESONANCES)
        or "score" in moment.slots
    ):
        return Result([f"{sheet.name}: {_measured(moment)} {_measure(moment, sheet)}."])
    if moment.slots.get("track") and not _measure(moment, sheet):
        return Result([f"{sheet.name} has no {_measured(moment)}."])
    return Result(sheets.status(sheet, moment.book))


@handles("compare", looks=True)
def compare(moment: Moment) -> Result:
    coterie, end = moment.game.characters, moment.slots.get("end")
    if not coterie:
        raise Refusal('There are no characters yet. Say "add a character called" and a name.')
    if moment.slots.get("frenzy"):
        return Result([f"In Frenzy: {listing(sheet.name for sheet in coterie if sheet.frenzy) or 'nobody'}."])
    if not moment.slots.keys() & {"track", "score"}:
        return Result([sheets.status(sheet, moment.book)[0] for sheet in coterie])
    values = {sheet.name: _measure(moment, sheet) for sheet in coterie}
    ranked = sorted(values, key=values.__getitem__, reverse=end != "least")
    shown = [name for name in ranked if values[name] or end != "any"]
    everyone = sentence(f"{_measured(moment)}: {', '.join(f'{n} {values[n]}' for n in shown) or 'nobody'}")
    if end not in ("most", "least"):
        return Result([everyone])
    best = values[ranked[0]]
    if len(ranked) > 2 and best == values[ranked[-1]]:
        return Result([f"Everyone is level on {_measured(moment)}, at {best}."])
    return Result(
        [f"{listing(name for name in ranked if values[name] == best)}: {_measured(moment)} {best}."]
    )


@handles("why", players=True, looks=True)
def why(moment: Moment) -> Result:
    name = moment.slots.get("roller")
    for roll in reversed(moment.game.rolls):
        if name in (None, roll.call.character) and not (roll.call.secret and moment.seat):
            moment.secret |= roll.call.secret
            both = filter(None, (roll, moment.game.roll(roll.amends)))
            shown = (each for each in both if moment.secret or not each.call.secret)
            return Result(
                [
                    line
                    for each in shown
                    for line in (words.headline(each, moment.book), words.arithmetic(each))
                ]
            )
    raise Refusal("There is no roll in this scene to explain.")


@handles("explain", players=True, looks=True)
def explain(moment: Moment) -> Result:
    if "move" not in moment.slots:
        return Result([f"The moves are {listing(move.name for move in moment.book.moves.values())}."])
    return Result(moves.explain(moment.slots["move"], moment.book, moment.slots.get("tier")))


@handles("odds", who="Whose odds?", players=True, looks=True)
def odds(moment: Moment) -> Result:
    call, book = Call(**call_fields(moment.slots)), moment.book
    if "check" in moment.slots:
        return checks.odds(moment)
    if book.move(call.move).kind == "blush":
        return checks.odds(moment, book.move(call.move))
    plan = planned(moment, call)
    chances = dice.odds(plan.modifier, plan.edge, plan.can_advance)
    title = words.title(call, book, plan.stat, plan.resonance, plan.edge and f"with {plan.edge}")
    exact = ", ".join(f"{tier} {chance}" for tier, chance in chances.items() if chance)
    return Result(
        [
            f"{title}, at {plan.modifier:+}: {round(float(1 - chances['miss']) * 100)}% to hit.",
            words.odds_words(chances),
            Aside(f"Exactly: {exact}. Modifiers: {', '.join(words.terms(plan.parts)) or 'none'}."),
        ]
    )


@handles("pending", players=True, looks=True)
def pending(moment: Moment) -> Result:
    game, book, seat = moment.game, moment.book, moment.seat
    coterie = [sheet for sheet in game.characters if seat in (None, sheet.name)]
    questions = moment.memory.questions_for(seat)
    offers = [
        o
        for o in game.offers
        if o.taken_by is None and seat in (None, o.character) and not (seat and o.secret)
    ]
    moment.secret |= any(each.call.secret for each in moment.lists) or any(
        q.slots.get("secret") for q in questions
    )
    lines = [question.prompt for question in questions]
    for each in moment.lists[:_MOST_PENDING]:
        task = "gives the Harm for" if each.owes_harm else f"chooses {count(each.pick)} of"
        lines.append(f"{chooser(each)} {task} {list_name(each, book)}.")
    if len(moment.lists) > _MOST_PENDING:
        lines.append(f'And {len(moment.lists) - _MOST_PENDING} older lists: "skip all" drops them.')
    for sheet in coterie:
        lines += [f"{sheet.name} has to Alleviate {listing(sheet.alleviate)}."] if sheet.alleviate else []
        shown = sheet.without_secrets() if seat else sheet
        moment.secret |= any(hold.secret for hold in shown.holds)
        waiting = [
            *sheets.hold_words(shown, book),
            *(sheets.bonus_words(b, book) for b in sheet.bonuses if not b.ongoing),
        ]
        lines += [f"{sheet.name} has {listing(waiting)}."] if waiting else []
    offered = (
        words.offer_words(o.character, o.when, sheets.bonus_words(o.bonus, book))
        for o in offers
        if not o.secret
    )
    return Result(
        [*lines, *dict.fromkeys(offered)] or ["Nothing is pending."],
        about=tuple(e.roll for e in moment.lists[:1]),
    )
