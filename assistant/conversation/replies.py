"""A step's events, or an enquiry's answer, as a reply and a journal entry."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from assistant.campaign import Entry
from assistant.conversation.sitting import Answer, Sitting
from assistant.english import capital, sentence
from assistant.pack import Pack
from assistant.reply import Reply, Status
from assistant.rules import lists
from assistant.rules.command import Command
from assistant.rules.events import Asked, Began, Changed, Event, Retaken, Rolled, Said, Waiting
from assistant.rules.game import Game, Roll
from assistant.rules.scope import Scope
from assistant.wording.lines import aloud, printed, spoken
from assistant.wording.telling import is_secret, masked, tell

# The workings of a command, which are no part of what it was understood to say.
_PRIVATE = {"seat", "bare", "options", "list_id", "draws_on", "list_name", "amends", "rival"}


class Told(NamedTuple):
    reply: Reply
    public: str = ""  # what the players may read of it
    entry: Entry = Entry()
    hints: frozenset[str] = frozenset()


def roll_json(roll: Roll) -> dict[str, Any]:
    return {
        "character": roll.character,
        "dice": list(roll.dice.faces),
        "kept": list(roll.dice.kept),
        "modifier": roll.modifier,
        "total": roll.total,
        "tier": roll.tier,
        "messy": roll.messy,
        "offers": [chip.name for chip in roll.chips if not chip.waives],
    }


def list_json(event: Waiting) -> dict[str, Any]:
    """Options with no number are `extras`, picked by saying their words."""
    waiting, options = event
    return {
        "id": waiting.id,
        "character": waiting.character,
        "move": waiting.call.move,
        "chooser": waiting.chooser,
        "pick": waiting.pick,
        "options": [{"number": each.number, "text": sentence(each.text)} for each in options if each.number],
        "extras": [{"say": each.label, "text": sentence(each.text)} for each in options if not each.number],
    }


def slots(command: Command, rolled: bool = False) -> dict[str, Any]:
    if command.intent == "choose" and command.draws_on:
        return {"numbers": list(command.numbers)}
    worked_out = ("owner",) if command.list_name else ("source", "numbers") if command.question else ()
    hidden = {*_PRIVATE, *worked_out, *["dice"] * rolled}
    return {slot: value for slot, value in command.slots.items() if slot not in hidden}


def plain(status: Status, heard: str, text: str, seat: str | None, command: Command | None = None) -> Told:
    """A player's own slip is not read out to the table."""
    secret = bool(command and command.secret and not seat)
    reply = Reply(
        status, heard, text=capital(text), spoken="" if seat or secret else aloud(text), secret=secret
    )
    return Told(replace(reply, intent=command.intent, slots=slots(command)) if command else reply)


def again(entry: Entry, heard: str, seat: str | None) -> Reply:
    """The reply to a command that has been sent before."""
    text = entry.text if seat is None else "" if entry.secret else entry.data.get("public", entry.text)
    return Reply("done", heard, text=text, secret=entry.secret, recorded=True)


def of_answer(sitting: Sitting, command: Command, answer: Answer, heard: str) -> Told:
    text = answer.echo.text if answer.echo else printed(answer.lines)
    text = masked(text, _hidden(sitting.game)) if sitting.seat else text
    voice = answer.echo.spoken if answer.echo else spoken(answer.lines, sitting.manner.say)
    reply = Reply(
        "asking" if answer.asking else "done",
        heard,
        command.intent,
        slots(command),
        text=text,
        # A player who only looks something up does not interrupt the table.
        spoken="" if answer.secret or sitting.seat else voice,
        choices=[list_json(each) for each in answer.waiting],
        secret=answer.secret,
        steer=answer.steer,
    )
    return Told(
        reply,
        text
        if answer.echo
        else masked(printed(e for e in answer.lines if e.weight != "aside"), _hidden(sitting.game)),
    )


def _hidden(*games: Game) -> set[str]:
    """Every name of those who are hidden in the last of these games that has them."""
    sheets = [sheet for game in games for sheet in game.sheets]
    hidden = {sheet.id: sheet.hidden for sheet in sheets}
    return {name for sheet in sheets if hidden[sheet.id] for name in (sheet.name, *sheet.aliases)}


def of_events(sitting: Sitting, game: Game, events: Sequence[Event], heard: str) -> Told:
    pack, seat, hidden = sitting.pack, sitting.seat, _hidden(sitting.game, game)
    began = [event for event in events if isinstance(event, Began)]
    command, secret = began[0].command, is_secret(events)
    waiting = [event for event in events if isinstance(event, Waiting)]
    if (
        command.list_name
        and not waiting
        and (rest := [e for e in lists.in_turn(game.lists) if not e.call.secret])
    ):
        events = [*events, Said(f"Still open: {lists.name_of(pack, rest[0])}.", "colour", last=True)]
    mc = room = players = tell(pack, events, "mc")
    if secret or game.veiled or sitting.game.veiled:
        room = players = tell(pack, events, "room")
    if hidden:
        players = tell(pack, events, "players", hidden)
    nothing = Said(f"{command.character or 'That'}: no change.", "total")
    if all(line.hint == "sample" for line in mc.lines):
        mc, room, players = (
            each._replace(told=[nothing, *each.told] * (each is mc or not secret))
            for each in (mc, room, players)
        )
    elif seat and not players.lines:  # it moved only what a secret had
        players = players._replace(told=[nothing])
    made = [roll_json(event.roll) for event in events if isinstance(event, Rolled) and not event.was]
    reply = Reply(
        "asking" if waiting or any(isinstance(event, Asked) for event in events) else "done",
        heard,
        command.intent,
        slots(command, bool(made)),
        text=printed((players if seat else mc).lines),
        spoken=spoken(room.lines, sitting.manner.say, sitting.manner.hints),
        roll=next(iter(made), None),
        rolls=made,
        choices=[list_json(each) for each in waiting],
        secret=secret,
    )
    summary = next((line.text for line in mc.lines if line.weight != "aside"), "")
    if command.intent == "choose" and command.list_name:
        summary = f"{'MC, for ' * _was_the_mcs(sitting.game, command)}{command.owner}: {summary}"
    logged = printed([Said(summary), *(line for line in mc.told if line.text not in summary)])
    changed = [event for event in events if isinstance(event, Changed)]
    data = {
        "intent": command.intent,
        "slots": slots(command),
        "about": list(dict.fromkeys(_about(each) for each in began if each.action)),
        "replaces": [each for event in events if isinstance(event, Retaken) for each in event.replaced],
        "told": logged if logged != printed(mc.lines) else "",
        "asks": all(each.action is None for each in began),
        "notable": [(line.notable, line.story or line.text) for line in mc.told if line.notable],
        "renamed": [[e.before.name, e.after.name] for e in changed if e.before.name != e.after.name],
        "moved": [each for event in changed for each in _moved(pack, event)],
        "watched": bool(seat) and any(_watched(sitting, each.command, e) for each in began for e in changed),
    }
    data = {name: value for name, value in data.items() if value}
    if not secret and (players.lines != mc.lines or masked(heard, hidden) != heard):
        data["public"] = printed(players.told)
    entry = Entry(heard, printed(mc.lines), summary, secret, seat, data=data)
    hints = frozenset(line.hint for line in room.lines if line.hint)
    return Told(reply, printed(players.lines), entry, hints)


def _about(began: Began) -> int | None:
    """The action that this one stands or falls with."""
    return (
        began.command.draws_on[0]
        if began.command.draws_on and began.command.intent != "move"
        else began.action
    )


def _moved(pack: Pack, changed: Changed) -> list[tuple[str, str, int]]:
    was, now = Scope(pack, changed.before), Scope(pack, changed.after)
    keys = sorted({*changed.before.tracks, *changed.after.tracks} & pack.tracks.keys())
    return [(changed.after.name, key, by) for key in keys if (by := now.level(key) - was.level(key))]


def _watched(sitting: Sitting, command: Command, changed: Changed) -> bool:
    """Whether a track has been moved by hand in a way that the pack would have the MC see."""
    pack = sitting.pack
    for key, look in pack.page.looks.items():
        if look.watched and command.track and {*pack.tracks_of(command.track)} & {*pack.tracks_of(key)}:
            was, now = (Scope(pack, sheet).total(key) for sheet in (changed.before, changed.after))
            if now < was if look.watched == "falls" else now > was:
                return True
    return False


def _was_the_mcs(game: Game, command: Command) -> bool:
    return any(
        e.source == command.draws_on and e.chooser == "mc" and f"{e.call.move}.{e.name}" == command.list_name
        for e in game.lists
    )
