"""One line, from its commands to its reply: the rules play it, or an enquiry answers it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from assistant.campaign import Entry, Turn
from assistant.conversation import (
    asking,
    enquiries,
    first_night,
    helping,
    history,
    memory,
    replies,
    safety,
    tools,
    voices,
)
from assistant.conversation.replies import Told
from assistant.conversation.sitting import Answer, Sitting
from assistant.errors import AssistantError
from assistant.rules import secrets, step
from assistant.rules.attempts import Enquiry
from assistant.rules.command import Command, Missing, Refusal
from assistant.rules.game import Game, Question
from assistant.wording.sheets import headline

_LAST_LIST = "last list"


class Look(NamedTuple):
    answer: Callable[[Sitting, Command], Answer]
    players: bool = True
    discreet: bool = False  # it asks about the latest thing, so the voice is silent when that is secret
    once: bool = False  # it tells nothing of the game, so the voice needs no answer of its own


LOOKS: dict[str, Look] = {
    "status": Look(enquiries.status),
    "compare": Look(enquiries.compare, players=False),
    "why": Look(enquiries.why, discreet=True),
    "explain": Look(enquiries.explain, once=True),
    "look_up": Look(asking.look_up, once=True),
    "read_on": Look(asking.read_on, once=True),
    "where_read": Look(asking.where, once=True),
    "odds": Look(enquiries.odds),
    "pending": Look(enquiries.pending),
    "read_list": Look(enquiries.read_list, discreet=True),
    "read_questions": Look(enquiries.read_questions, discreet=True),
    "clocks": Look(enquiries.clocks, players=False),
    "whose_turn": Look(enquiries.whose_turn),
    "links": Look(enquiries.ties),
    "recap": Look(history.recap),
    "recall": Look(memory.recall, players=False),
    "previously": Look(memory.previously, players=False),
    "first_night": Look(first_night.step, players=False, once=True),
    "invite": Look(first_night.invite, players=False, once=True),
    "open_page": Look(first_night.open_page, players=False, once=True),
    "give_name": Look(tools.name, players=False, once=True),
    "mc_move": Look(tools.mc_move, players=False, once=True),
    "npcs": Look(tools.npcs),
    "spotlight": Look(tools.spotlight, players=False),
    "write_up": Look(tools.write_up, players=False, once=True),
    "x_card": Look(safety.x_card, once=True),
    "resume": Look(safety.resume, players=False, once=True),
    "boundaries": Look(safety.boundaries, once=True),
    "help": Look(helping.help_),
    "repeat": Look(helping.repeat, once=True),
    "brevity": Look(helping.brevity, players=False, once=True),
    **{str(how): Look(helping.steer, players=False, once=True) for how in helping.STEERED},
}


def answer(
    sitting: Sitting,
    turn: Turn,
    said: Sequence[Command] | Question,
    heard: str,
    chance: Random,
    key: str | None,
) -> Told:
    """`said` is a line's commands, or the question to ask because they are in doubt. Raises Refusal."""
    # Undo winds the game's counter back, but a list's id must never come round again.
    last_list = max(turn.game.list_serial, sitting.campaign.setting(_LAST_LIST, 0))
    game = turn.resumed(sitting.pack, turn.game.but(pack=sitting.game.pack, list_serial=last_list))
    if isinstance(said, Question):
        guesses = (secrets.marked(game, each, sitting.aloud) for rival in said.rivals for each in rival.line)
        if not sitting.seat and any(each.secret for each in guesses):
            said = said.but(line=tuple(each.but(secret=True) for each in said.line))
        return _recorded(sitting, turn, step.ask(game, said), heard, key, amends=False)
    command = said[0]
    alone = (*LOOKS, *voices.INTENTS, "undo", "redo", "note", "choose_game")
    if any(each.intent in alone for each in said) and len(said) > 1:
        raise Refusal("Give that one on its own, and then the rest.")
    if command.intent not in (*LOOKS, "add_boundary") and safety.is_paused(sitting.campaign):
        if sitting.seat:
            raise Refusal(safety.WAITING)
        if command.intent in ("move", "roll", "new_scene"):
            safety.lift(sitting.campaign)
    if command.intent in ("undo", "redo") and not sitting.seat:
        return replies.of_step(sitting, game, history.cross(sitting, turn, command, key), heard)
    if command.intent == "note" and not sitting.seat:
        return memory.note(sitting, turn, command, heard, key)
    if command.intent == "choose_game" and not sitting.seat:
        return first_night.choose_game(sitting, turn, command, heard, key)
    if command.intent in voices.INTENTS:
        return Told(voices.answer(sitting, command, heard))
    if command.intent not in LOOKS:
        try:
            done = step.step(sitting.pack, game, said, chance, sitting.aloud)
            return _recorded(sitting, turn, done, heard, key, amends=command.intent == "amend")
        except Enquiry as enquiry:
            command = enquiry.command
            if (
                _asked_last(sitting)
                and game.questions[-1:]
                and game.questions[-1].command.intent == command.intent
            ):
                _drop_last(sitting, turn)
    try:
        return replies.of_answer(sitting, command, _looked_up(sitting, command), heard)
    except Missing as missing:
        question = Question(line=(command,), wants=missing.wants, prompt=str(missing))
        return _recorded(sitting, turn, step.ask(turn.game, question), heard, key, amends=False)


def _looked_up(sitting: Sitting, command: Command) -> Answer:
    seat, whole = sitting.seat, sitting.peopled()
    if seat and command.intent == "compare" and command.slots.keys() <= {"seat"}:
        command = command.but(intent="status")
    if command.intent not in LOOKS:
        raise Refusal('This game has no such command. If a question waits for it, say "cancel".')
    look = LOOKS[command.intent]
    if seat:
        if not look.players or command.secret or command.chooser == "mc" or not whole.game.find(seat):
            raise Refusal("Only the MC can do that.")
        sheet = whole.game.find(command.character)
        if (
            command.intent != "links"
            and command.character not in (None, seat)
            and (not sheet or sheet.kind == "character")
        ):
            raise Refusal(f"You can act only for {seat}.")
        return look.answer(whole, command)
    command = secrets.marked(whole.game, command, sitting.aloud)
    if look.once:
        return look.answer(whole, command)._replace(secret=command.secret)
    room = whole.known("room", _spoken_of(whole.game, command) if sitting.aloud else ())
    try:
        heard: Answer | Refusal = look.answer(room, command)
    except Refusal as refusal:
        heard = refusal
    try:
        found = look.answer(whole, command)
    except Refusal as refusal:
        refusal.command, refusal.known = command, str(heard) if isinstance(heard, Refusal) else ""
        raise
    if command.secret or isinstance(heard, Refusal) or (look.discreet and heard != found):
        return found._replace(secret=True)
    veils = (each for each in whole.game.veiled if command.character in (None, each.name) and not each.hidden)
    for veil in veils if command.intent in ("status", "compare", "odds") else ():
        found = found.aside(f"As the players know it, {headline(whole.pack, veil)}")
    return found._replace(voice=heard.lines)


def _spoken_of(game: Game, command: Command) -> set[int]:
    """The hidden foes whom the MC has named aloud, in this line or in one that has left its mark."""
    return {*command.foes, *game.heard, *(foe for link in game.links if not link.secret for foe in link.foes)}


def _recorded(
    sitting: Sitting, turn: Turn, done: step.Step, heard: str, key: str | None, amends: bool
) -> Told:
    """A question that is settled leaves no step of its own, and nor does a roll that is amended at once."""
    told, last = replies.of_step(sitting, turn.game, done, heard), sitting.last_entry
    entry = replace(told.entry, key=key)
    asked = turn.game.questions[-1:]
    settled = _asked_last(sitting) and asked and all(asked[0].line != e.line for e in done.game.questions)
    amended = amends and last.data.get("intent") in ("move", "roll") and _same_roll(last, entry)
    dropped = (settled or amended) and _drop_last(sitting, turn)
    if not (dropped and _only_cancelled(turn.game, done.game)):
        turn.record(done.game, replace(entry, data=entry.data | {"folds": True}) if dropped else entry)
    if done.game.lists and done.game.list_serial > sitting.campaign.setting(_LAST_LIST, 0):
        sitting.campaign.set_setting(_LAST_LIST, done.game.list_serial)
    if told.hints - sitting.manner.hints:
        replace(sitting.manner, hints=sitting.manner.hints | told.hints).save(sitting.campaign)
    return told


def _asked_last(sitting: Sitting) -> bool:
    """Whether the last step only put a question. A cancellation stays, or undo would reverse it."""
    data = sitting.last_entry.data
    return bool(data.get("asks")) and data.get("intent") != "cancel"


def _same_roll(last: Entry, entry: Entry) -> bool:
    return last.data.get("about") == entry.data.get("about") and not entry.data.get("replaces")


def _only_cancelled(before: Game, after: Game) -> bool:
    return (
        before.serial == after.serial
        and [q.line for q in before.questions] == [q.line for q in after.questions]
        and before.trail == after.trail
    )


def _drop_last(sitting: Sitting, turn: Turn) -> bool:
    try:
        turn.before(sitting.last_entry.id)
    except AssistantError:  # It came in with an import, whose steps cannot be undone singly.
        return False
    return turn.undo() is not None
