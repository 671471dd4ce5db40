"""A step's events, or an enquiry's answer, as a reply and a journal entry."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from assistant.campaign import Entry
from assistant.conversation import audiences, safety
from assistant.conversation.sitting import Answer, Sitting
from assistant.english import capital, listing, sentence
from assistant.pack import Pack
from assistant.reply import Reply, Status
from assistant.rules import lists, secrets
from assistant.rules.command import Command
from assistant.rules.events import (
    Anew,
    Asked,
    Began,
    Changed,
    Checked,
    Event,
    Hid,
    Retaken,
    Revealed,
    Rolled,
    Said,
    Waiting,
)
from assistant.rules.game import Game, Roll
from assistant.rules.scope import Scope
from assistant.rules.step import Step
from assistant.wording.lines import aloud, printed, spoken
from assistant.wording.story import is_own, story_lines
from assistant.wording.telling import Telling, tell

# The workings of a command, which are no part of what it was understood to say.
_PRIVATE = {"seat", "bare", "options", "list_id", "draws_on", "list_name", "amends", "rival", "foes"}


class Told(NamedTuple):
    reply: Reply
    entry: Entry = Entry()
    hints: frozenset[str] = frozenset()


def roll_json(roll: Roll) -> dict[str, Any]:
    return {
        "character": roll.character,
        "move": roll.call.move,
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
    unsaid = bool(command.foes) or command.intent == "add_npc"  # It is secret with no need to say so.
    hidden = {*_PRIVATE, *worked_out, *["dice"] * rolled, *["secret"] * unsaid}
    return {slot: value for slot, value in command.slots.items() if slot not in hidden}


def plain(
    status: Status,
    heard: str,
    text: str,
    seat: str | None,
    command: Command | None = None,
    voice: str | None = None,
) -> Told:
    """A player's own slip is not read out to the table. The room may get a `voice` in place of `text`."""
    secret = bool(command and command.secret and not seat)
    said = "" if seat or secret else aloud(text if voice is None else voice)
    reply = Reply(status, heard, text=capital(text), spoken=said, secret=secret)
    return Told(replace(reply, intent=command.intent, slots=slots(command)) if command else reply)


def again(entry: Entry, heard: str, seat: str | None) -> Reply:
    """The reply to a command that has been sent before."""
    shown = (audiences.known_entry(entry) or Entry()) if seat else entry
    return Reply("done", heard, text=shown.text, secret=shown.secret, recorded=True)


def of_answer(sitting: Sitting, command: Command, answer: Answer, heard: str) -> Told:
    text = answer.echo.text if answer.echo else printed(answer.lines)
    lines = answer.lines if answer.voice is None else answer.voice
    voice = answer.echo.spoken if answer.echo else spoken(lines, sitting.manner.say)
    reply = Reply(
        "asking" if answer.asking else "done",
        heard,
        command.intent,
        slots(command),
        text=text,
        # A player who only looks something up does not interrupt the table.
        spoken="" if answer.secret or (sitting.seat and not answer.steer) else voice,
        choices=[list_json(each) for each in answer.waiting],
        secret=answer.secret,
        steer=answer.steer,
    )
    return Told(reply)


def of_step(sitting: Sitting, before: Game, done: Step, heard: str) -> Told:
    """Each audience is told its own events. A player's reply is made from the players' alone."""
    pack, seat, game = sitting.pack, sitting.seat, done.game
    began = [event for event in done.events if isinstance(event, Began)]
    command, secret = began[0].command, all(each.command.secret for each in began)
    hidden = secrets.unknown(game) | {name for name in secrets.unknown(before) if not game.find(name)}
    seen = [*done.seen, *_still_open(pack, secrets.known(game), done.seen)]
    of_players = list(audiences.for_the_players(hidden, seen))
    mc = _told(pack, [*done.events, *_still_open(pack, game, done.events)], "no change")
    echo = (
        f"{command.amount} {pack.title(command.track)}, done" if command.amount and command.track else "done"
    )
    room = _told(pack, list(audiences.for_the_room(game, seen)), echo if command.foes else "no change")
    players = _told(pack, of_players, "" if command.foes else "no change")
    own = of_players if seat else done.events
    waiting = [event for event in own if isinstance(event, Waiting)]
    made = [roll_json(event.roll) for event in own if isinstance(event, Rolled) and not event.was]
    waits = sorted({foe for each in began for foe in each.command.foes})
    shown = (players if seat else mc).lines + ([] if seat else _reminders(before, game, command))
    said = next((event.command for event in own if isinstance(event, Began)), command)
    reply = Reply(
        "asking" if waiting or any(isinstance(event, Asked) for event in own) else "done",
        heard,
        command.intent,
        slots(said, bool(made)),
        text=printed(shown),
        spoken="" if secret else spoken(room.lines, sitting.manner.say, sitting.manner.hints),
        roll=next(iter(made), None),
        rolls=made,
        choices=[list_json(each) for each in waiting],
        secret=secret,
    )
    whose = f"{'MC, for ' * _was_the_mcs(before, command)}{command.owner}: "
    lead = whose if command.intent == "choose" and command.list_name else ""
    version, known = _version(pack, mc, done.events, lead), _version(pack, players, of_players, lead)
    changed = [event for event in done.events if isinstance(event, Changed)]
    data = {key: value for key, value in version.items() if key not in ("text", "summary")} | {
        "intent": command.intent,
        "slots": slots(command),
        "about": list(dict.fromkeys(_about(each) for each in began if each.action)),
        "replaces": [each for event in done.events if isinstance(event, Retaken) for each in event.replaced],
        "asks": all(each.action is None for each in began),
        "renamed": [[e.before.name, e.after.name] for e in changed if e.before.name != e.after.name],
        "watched": bool(seat) and any(_watched(sitting, each.command, e) for each in began for e in changed),
        "waits": waits,
        "reveals": [event.foe for event in done.events if isinstance(event, Revealed)],
        "hides": [event.action for event in done.events if isinstance(event, Hid)],
    }
    data = {name: value for name, value in data.items() if value}
    if known != ({} if secret else version):
        data["known"] = known
    if not any(each.command.secret for each in began):
        later = _version(pack, room, seen, lead)
        if later != known:
            data |= {"later": later, "waits": waits or [e.id for e in game.sheets if e.name in hidden]}
    elif waits and _holds_no_other_secret(before, began, changed):
        data["later"] = version
    if command.intent in safety.UNSIGNED:
        heard, seat = "", None
    entry = Entry(heard, version.get("text", ""), version.get("summary", ""), secret, seat, data=data)
    hints = frozenset(line.hint for line in room.lines if line.hint and not secret)
    return Told(reply, entry, hints)


def _told(pack: Pack, events: Sequence[Event], otherwise: str) -> Telling:
    """A command that has nothing to tell is answered `otherwise`."""
    telling, began = tell(pack, events), next((e for e in events if isinstance(e, Began)), None)
    if began and otherwise and all(line.hint == "sample" for line in telling.lines):
        nothing = Said(f"{began.command.character or 'That'}: {otherwise}.", "total")
        return telling._replace(told=[nothing, *telling.told])
    return telling


def _still_open(pack: Pack, game: Game, events: Sequence[Event]) -> list[Said]:
    """After the last answer to one move's lists, a word on those of an earlier move."""
    answered = any(isinstance(event, Began) and event.command.list_name for event in events[:1])
    rest = lists.in_turn(each for each in game.lists if not each.call.secret) if answered else []
    if not rest or any(isinstance(event, Waiting) for event in events):
        return []
    return [Said(f"Still open: {lists.name_of(pack, rest[0])}.", "colour", last=True)]


def _reminders(before: Game, game: Game, command: Command) -> list[Said]:
    """For the MC's screen: what the players have not been shown, and how to show it."""
    foes = listing(sheet.name for sheet in game.sheets if sheet.id in command.foes and sheet.hidden)
    if foes and command.secret:
        return [Said(f"The players will see this when you reveal {foes}.")]
    veiled = listing(veil.name for veil in game.veiled if not veil.hidden)
    if veiled and (game.night, game.scene) != (before.night, before.scene):
        return [
            Said(f'Secret changes still wait on {veiled}. Say "reveal" and a name, or "reveal everything".')
        ]
    return []


def _version(pack: Pack, telling: Telling, events: Sequence[Event], lead: str) -> dict[str, Any]:
    """What the journal keeps of one audience's telling."""
    if not (text := printed(telling.lines)):
        return {}
    summary = lead + _summary(telling, events)
    logged = printed([Said(summary), *(line for line in telling.told if line.text not in summary)])
    moved = [each for event in events if isinstance(event, Changed) for each in _moved(pack, event)]
    if anew := next((event for event in events if isinstance(event, Anew)), None):
        heading = next((event.heading for event in events if isinstance(event, Retaken)), "")
        events = [*(event for event in events if not isinstance(event, Changed | Retaken)), *anew.changes]
        telling = tell(pack, events)
        summary = f"{heading} {_summary(telling, events)}".strip()
    parts = {
        "text": text,
        "summary": summary,
        "told": logged if logged != text else "",
        "notable": [(line.notable, line.story or line.text) for line in telling.told if line.notable],
        "story": list(story_lines(pack, events)),
        "rolled": [
            e.roll.character for e in events if isinstance(e, Rolled) and not e.was and is_own(pack, e.roll)
        ],
        "moved": moved,
    }
    return {name: part for name, part in parts.items() if part}


def _summary(telling: Telling, events: Sequence[Event]) -> str:
    """A line for each command; or else the roll, after the checks that it costs."""
    lines = [line.text for line in telling.lines if line.weight != "aside"]
    if not (titles := tuple(event.title for event in events if isinstance(event, Rolled))):
        commands = sum(isinstance(event, Began) for event in events)
        return " ".join(lines[: max(1, min(commands, len(telling.told)))])
    costs = any(isinstance(event, Checked) for event in events)
    last = next((at for at, text in enumerate(lines) if costs and text.startswith(titles)), 0)
    return " ".join(lines[: last + 1])


def _holds_no_other_secret(game: Game, began: Sequence[Began], changed: Sequence[Changed]) -> bool:
    """Whether the MC's own words for a change will be fit for the players, once its foes are revealed."""
    foes = {foe for each in began for foe in each.command.foes}
    names = {e.after.name for e in changed} | {each.command.character for each in began}
    others = (each for each in game.withheld if not (each.foes and foes.issuperset(each.foes)))
    plain = any(each.command.secret and not each.command.foes for each in began)
    return not plain and all(each.after.name not in names for each in others)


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
