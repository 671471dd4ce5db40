"""The one door: text in, reply out. Every front end calls it, and holds no rule of its own."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import Any, Self

from assistant.campaign import Campaign
from assistant.config import Config, debugging
from assistant.errors import AssistantError, unforeseen
from assistant.files import plain
from assistant.play import reading as readings
from assistant.play import replies, vocabulary
from assistant.play.dispatch import dispatch
from assistant.play.library import load_library
from assistant.play.memory import Memory
from assistant.play.moment import Moment, answerable, last_entry
from assistant.play.steering import introduction
from assistant.reply import Reply, Status
from assistant.rules import dice, holds
from assistant.rules.game import Call, Game, Missing, Refusal
from assistant.rules.moves import Rulebook
from assistant.rules.plan import plan
from assistant.rules.sheet import Resonance, Tier
from assistant.speaking import rolls, sheets
from assistant.speaking.lines import printed, spoken
from assistant.understanding import Phrasebook, Reading

MAX_LINE = 500
_LISTS_A_COMMAND = 100

Subscriber = Callable[[Reply, str | None], None]


class _Rehearsed(Exception):
    """Carries a dry run's reply out of its transaction, which rolls back."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply


class Table:
    """A campaign in play. Safe to share between threads; other processes may use the same file."""

    def __init__(
        self, campaign: Campaign, config: Config, seed: int | None = None, dry_run: bool = False
    ) -> None:
        self.campaign, self.config, self.dry_run = campaign, config, dry_run
        self._library = load_library(config.rules)
        self._chance = Random(seed)
        self._lock = threading.RLock()
        self._subscribers: list[Subscriber] = []
        self._last_aloud: Reply | None = None

    @classmethod
    def open(
        cls,
        campaign_path: str | os.PathLike[str],
        config: Config | None = None,
        *,
        seed: int | None = None,
        dry_run: bool = False,
    ) -> Self:
        """Open a campaign file, or start one. A `dry_run` understands commands, and saves nothing."""
        campaign = Campaign.open(campaign_path)
        try:
            return cls(campaign, config or Config(), seed, dry_run)
        except BaseException:
            campaign.close()
            raise

    def close(self) -> None:
        self.campaign.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def say(
        self, text: str, *, seat: str | None = None, key: str | None = None, list_id: int | None = None
    ) -> Reply:
        """Answer a typed line.

        With `seat`, it comes from the player of that character, with a player's rights. A `key` that has been
        seen is not acted on again. With `list_id`, it counts only as an answer to that very list.
        """
        heard = plain(text[: 2 * MAX_LINE]).strip()
        if len(text.strip()) > MAX_LINE:
            told = f"That line is over the limit of {MAX_LINE} characters. Give one command at a time."
            return self._tell(_plain_reply("refused", heard[:MAX_LINE], told, seat), seat)
        return self._answer(heard, None, seat, key, list_id)

    def act(self, reading: Reading, heard: str) -> Reply:
        """Answer speech that was meant for us."""
        return self._answer(plain(heard), reading, None, None, None)

    def subscribe(self, callback: Subscriber) -> Callable[[], None]:
        """Call back with every reply in this process, and its seat, until the returned function is called."""
        self._subscribers.append(callback)

        def unsubscribe() -> None:
            with suppress(ValueError):
                self._subscribers.remove(callback)

        return unsubscribe

    def _answer(
        self, heard: str, reading: Reading | None, seat: str | None, key: str | None, list_id: int | None
    ) -> Reply:
        with self._lock:
            try:
                with self.campaign.turn() as turn:
                    if seen := key and turn.seen(key):
                        hidden = seen.secret and seat is not None
                        return Reply(
                            "done", heard, text="" if hidden else seen.text, secret=seen.secret, recorded=True
                        )
                    # Undo winds the game's counter back, but a list's id must never come round again.
                    game = turn.game.but(
                        list_serial=max(turn.game.list_serial, turn.next_id * _LISTS_A_COMMAND)
                    )
                    memory = Memory.load(self.campaign, game.night)
                    moment = Moment(
                        game, self._library, self.campaign, turn, memory, self._chance,
                        self.config.listen.wake_word, seat, key, list_id, self._last_aloud,
                    )  # fmt: skip
                    reply = self._play(moment, heard, reading)
                    if self.dry_run:
                        raise _Rehearsed(reply)
            except _Rehearsed as rehearsed:
                reply = rehearsed.reply
            except AssistantError as fault:
                reply = _plain_reply("refused", heard, str(fault), seat)
            except Exception as fault:  # the turn has rolled back, and one bad command must not end the night
                if debugging():
                    raise
                reply = _plain_reply(
                    "refused", heard, "That did not work." if seat else unforeseen(fault), seat
                )
            return self._tell(reply, seat)

    def _play(self, moment: Moment, heard: str, reading: Reading | None) -> Reply:
        book = self._phrasebook(moment.game, moment.memory, moment.seat)
        reading = readings.understood(reading or book.read(heard), heard, book)
        remembered = deepcopy(moment.memory)
        if not readings.settle(moment, reading, heard, book):
            return _plain_reply(
                "unclear", heard, readings.not_understood(moment, reading, heard, book), moment.seat
            )
        try:
            result = dispatch(moment, readings.near_tie(moment, reading))
        except Refusal as refusal:
            status: Status = "done" if self.dry_run else "refused"
            reply = _plain_reply(status, heard, str(refusal), moment.seat, moment.secret)
            return replace(reply, intent=moment.intent, slots=replies.public_slots(moment))
        reply, entry = replies.compose(moment, result, heard)
        if self.dry_run:
            unsure = result.question and result.question.wants in ("rival", "character", "target")
            return reply if unsure else replace(reply, status="done")
        if result.game is not None:
            moment.turn.record(result.game, entry)
            moment.memory.just_heard = moment.newly_heard
        if moment.memory != remembered:
            moment.memory.save(self.campaign)
        return replace(reply, recorded=moment.turn.wrote)

    def _tell(self, reply: Reply, seat: str | None) -> Reply:
        if (
            reply.spoken
            and reply.status in ("done", "asking")
            and not reply.steer
            and reply.intent != "brevity"
        ):
            self._last_aloud = reply
        elif reply.secret and reply.roll:  # It may have been said aloud before it was made secret.
            self._last_aloud = None
        for callback in list(self._subscribers):
            callback(reply, seat)
        return reply

    # What front ends may look at.

    @property
    def game(self) -> Game:
        return self.campaign.game

    def phrasebook(self, seat: str | None = None) -> Phrasebook:
        """What can be said now. It is the same object for as long as that stays the same."""
        with self.campaign.still():
            game = self.game
            return self._phrasebook(game, Memory.load(self.campaign, game.night), seat)

    def _phrasebook(self, game: Game, memory: Memory, seat: str | None) -> Phrasebook:
        return vocabulary.phrasebook(self._library, game, memory, seat, self.config.listen.wake_word)

    @property
    def waiting(self) -> bool:
        """Whether a list or a question is open, or the last change left Hold to spend on questions."""
        game, about = self.game, last_entry(self.campaign).data.get("about", ())
        fresh = (hold for sheet in game.characters for hold in sheet.holds if hold.roll in about)
        held = any(holds.lists_bought(hold, self._library.book) for hold in fresh)
        return bool(game.lists or held or Memory.load(self.campaign, game.night).questions_for(None))

    def greeting(self) -> Reply | None:
        """The introduction, for a campaign with no characters."""
        if (game := self.game).characters:
            return None
        lines = introduction(game, self.config.listen.wake_word)
        self._last_aloud = Reply("done", "", "greeting", text=printed(lines), spoken=spoken(lines))
        return self._last_aloud

    def pronunciations(self) -> dict[str, str]:
        return {sheet.name: sheet.sounds_like for sheet in vocabulary.cast(self.game) if sheet.sounds_like}

    @property
    def rulebook(self) -> Rulebook:
        return self._library.book

    @property
    def moves(self) -> dict[str, str]:
        """Each move's name, by its id."""
        return {key: move.name for key, move in self._library.book.moves.items()}

    def lists(self, seat: str | None = None) -> list[dict[str, Any]]:
        """The open lists that a seat may answer, in turn."""
        game, book = self.game, self._library.book
        return [
            replies.list_json(each, game, book) | {"secret": each.call.secret, "owes_harm": each.owes_harm}
            for each in answerable(game, seat)
        ]

    def question(self, seat: str | None = None) -> str | None:
        """The question that waits for a seat's answer."""
        questions = Memory.load(self.campaign, self.game.night).questions_for(seat)
        return questions[-1].prompt if questions else None

    def odds(
        self, character: str, move: str, resonance: Resonance | None = None
    ) -> dict[Tier, Fraction] | None:
        """The chance of each tier, or None if that move needs more to go on or has no such roll."""
        book = self._library.book
        try:
            planned = plan(self.game, Call(character=character, move=move, resonance=resonance), book)
        except (Missing, Refusal):
            return None
        return (
            dice.odds(planned.modifier, planned.edge, planned.can_advance)
            if book.move(move).kind == "roll"
            else None
        )

    def last_roll(self, seat: str | None = None) -> dict[str, Any] | None:
        """This scene's last roll that a seat may see."""
        for roll in reversed(self.game.rolls):
            if seat is None or not roll.call.secret:
                words = {
                    "title": rolls.roll_title(roll, self._library.book),
                    "arithmetic": rolls.arithmetic(roll),
                }
                return replies.roll_json(roll) | words | {"move": roll.call.move, "secret": roll.call.secret}
        return None

    def sheet(self, name: str, seat: str | None = None) -> dict[str, list[str]]:
        """A character's bonuses and Hold, in words."""
        sheet, book = self.game.character(name), self._library.book
        shown = sheet.without_secrets() if seat else sheet
        return {
            "bonuses": [sheets.bonus_words(b, book) for b in sheet.bonuses],
            "holds": sheets.hold_words(shown, book),
        }


def _plain_reply(status: Status, heard: str, text: str, seat: str | None, secret: bool = False) -> Reply:
    """A player's own slip is not read out to the table."""
    return Reply(status, heard, text=text, spoken="" if seat or secret else spoken([text]), secret=secret)
