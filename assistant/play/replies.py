"""A handler's result as a reply and a journal entry."""

from typing import Any

from assistant.campaign import Entry
from assistant.play.moment import HANDLERS, Moment, Result
from assistant.reply import Reply, Status
from assistant.rules import choices
from assistant.rules.game import Game, OpenList, Roll
from assistant.rules.moves import Rulebook
from assistant.speaking.lines import Aside, printed, spoken
from assistant.speaking.lists import list_name, wording
from assistant.speaking.sheets import changes

# The workings of a command, which are no part of what it was understood to say.
_PRIVATE_SLOTS = ("bare", "thrown", "options")


def roll_json(roll: Roll) -> dict[str, Any]:
    return {
        "character": roll.call.character,
        "dice": list(roll.dice.faces),
        "kept": list(roll.dice.kept),
        "modifier": roll.modifier,
        "total": roll.total,
        "tier": roll.tier,
        "messy": roll.messy,
    }


def list_json(waiting: OpenList, game: Game, book: Rulebook) -> dict[str, Any]:
    """Options with no number are `extras`, picked by saying their words."""
    left = choices.remaining(waiting, book)
    texts = {place: wording(option.text, waiting, game) for place, option in left.items()}
    return {
        "id": waiting.id,
        "character": waiting.call.character,
        "move": waiting.call.move,
        "chooser": waiting.chooser,
        "pick": waiting.pick,
        "options": [{"number": place, "text": texts[place]} for place in left if left[place].numbered],
        "extras": [{"say": o.label, "text": texts[place]} for place, o in left.items() if not o.numbered],
    }


def public_slots(moment: Moment, roll: Roll | None = None) -> dict[str, Any]:
    hidden = (*_PRIVATE_SLOTS, *(("dice",) if roll else ()))
    return {name: value for name, value in moment.slots.items() if name not in hidden}


def compose(moment: Moment, result: Result, heard: str) -> tuple[Reply, Entry]:
    game, book = result.game or moment.game, moment.book
    looks = moment.intent in HANDLERS and HANDLERS[moment.intent].looks
    changed = changes(
        moment.game, game, book, result.subject, secret=moment.secret, taken_back=result.taken_back
    )
    told = [*filter(None, result.lead), *_hunger_kept(moment, result, game), *changed, *result.after]
    visible = [each for each in choices.in_turn(game.lists) if moment.secret or not each.call.secret]
    waiting = [each for each in visible if each.roll in result.about]
    prompts = list(result.prompts)
    if waiting and not looks and not result.question:
        prompts += moment.reader.open_list(waiting[0], game)
    elif visible and moment.intent in ("choose", "skip", "something_else") and not result.question:
        prompts.append(f"Still open: {list_name(visible[0], book)}.")
    lines = [*told, *prompts]
    status: Status = "asking" if result.question or (waiting and moment.intent != "pending") else "done"
    # A player who only looks something up does not interrupt the table.
    silent = moment.secret or (moment.seat is not None and looks)
    reply = Reply(
        status,
        heard,
        moment.intent,
        public_slots(moment, result.roll),
        text=result.echo.text if result.echo else printed(lines),
        spoken="" if silent else result.echo.spoken if result.echo else spoken(lines, moment.memory.brief),
        roll=roll_json(result.roll) if result.roll else None,
        choices=[list_json(each, game, book) for each in waiting if each.pick],
        secret=moment.secret,
        steer=result.steer,
    )
    return reply, _entry(moment, result, reply, told)


def _hunger_kept(moment: Moment, result: Result, game: Game) -> list[str]:
    """A miss or a Feed that leaves Hunger where it was would otherwise sound as if it had been forgotten."""
    if not (roll := result.roll) or all(
        step.what != "hunger" or step.cause != roll.id for step in roll.steps
    ):
        return []
    was, now = (each.character(roll.call.character).hunger for each in (moment.game, game))
    return [f"Hunger stays at {now}."] if was == now else []


def _entry(moment: Moment, result: Result, reply: Reply, told: list[str]) -> Entry:
    summary = result.summary or next((line for line in told if not isinstance(line, Aside)), "")
    logged = printed([summary, *(line for line in told if line not in summary)])
    data = {
        "intent": moment.intent,
        "slots": moment.slots,
        "about": result.about,
        "replaces": result.replaces,
    }
    data |= {"told": logged if logged != reply.text else ""} | result.data
    kept = {name: value for name, value in data.items() if value}
    return Entry(reply.heard, reply.text, summary, moment.secret, moment.seat, moment.key, kept)
