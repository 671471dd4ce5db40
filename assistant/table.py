"""The one door: text in, reply out. Every front end calls it, and holds no rule of its own."""

import os
import threading
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from fractions import Fraction
from time import monotonic
from typing import Any, NamedTuple, Self

from assistant.campaign import Campaign, Turn
from assistant.campaign.rulings import Rulings
from assistant.config import Config, debugging
from assistant.conversation import (
    answering,
    asking,
    hearing,
    helping,
    replies,
    safety,
    sights,
    suggestions,
    taps,
    vocabulary,
)
from assistant.conversation import reading as readings
from assistant.conversation.following import MC, Talk, WaitingRoll
from assistant.conversation.following import Turn as Spoken
from assistant.conversation.manner import Manner
from assistant.conversation.replies import Told
from assistant.conversation.sitting import Bookmark, Page, Sitting
from assistant.conversation.situation import situation
from assistant.errors import AssistantError, unforeseen
from assistant.files import plain
from assistant.library import library_of
from assistant.pack import Pack
from assistant.reply import Reply, Status
from assistant.rules import questions, secrets
from assistant.rules.command import Command, Refusal
from assistant.rules.game import Game, Question
from assistant.speakers.voices import Voices
from assistant.understanding import Phrasebook, Reading, Situation
from assistant.values import Tier
from assistant.wording.lines import aloud

MAX_LINE = 500
DOUBT_SECONDS = 20

Subscriber = Callable[[Reply, str | None], None]
Meaning = Callable[[Sitting], Sequence[Command] | Question | Told]


class Doubt(NamedTuple):
    """Speech that was let pass, because its best reading was unsure. It is never stored."""

    reading: Reading
    heard: str
    words: str  # the reading, for the MC's screen
    until: float

    @property
    def id(self) -> str:
        return repr(self.until)


class _Rehearsed(Exception):
    """Carries a dry run's reply out of its transaction, which rolls back."""


class Table:
    """A campaign in play. Safe to share between threads; other processes may use the same file."""

    def __init__(
        self, campaign: Campaign, config: Config, seed: int | None = None, dry_run: bool = False
    ) -> None:
        self.campaign, self.config, self.dry_run = campaign, config, dry_run
        self.page: Page | None = None  # while one is running
        self._chance = secrets.Chance(seed)
        self._lock = threading.RLock()
        self._subscribers: list[Subscriber] = []
        self._last_aloud: Reply | None = None
        self._bookmarks: dict[str | None, Bookmark] = {}
        self._doubt: Doubt | None = None
        self._talk = Talk()
        self.voices = Voices(campaign, lambda: self.sitting().peopled().game.characters, self._lock, dry_run)
        self.clock: Callable[[], float] = monotonic  # a recording or a transcript has its own
        self._rulings = Rulings(campaign, config)
        self._remember()
        asking.prepare(self.sitting())  # A fault in the rules shows now, and not at the first command.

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
            return self._tell(replies.plain("refused", heard[:MAX_LINE], told, seat), seat, seat or MC)
        return self._answer(lambda sitting: self._meaning(sitting, None, heard, list_id), heard, seat, key)

    def follow(
        self, reading: Reading, heard: str, speaker: str | None, seat: str | None, called: bool
    ) -> Reading | Reply:
        """Take a turn of the table's talk. It gives a reading to act on, or is answered here."""
        with self._lock:
            sitting, turn = self.sitting(seat), Spoken(speaker, plain(heard), reading, self.clock(), called)
            found = hearing.followed(sitting, self._talk, turn, self._common_ground())
            return self._tell(Told(found), seat, speaker) if isinstance(found, Reply) else found

    def act(
        self,
        reading: Reading,
        heard: str,
        seat: str | None = None,
        just_rolled: Collection[str] = (),
        speaker: str | None = None,
        called: bool = True,
    ) -> Reply:
        """Answer speech that was meant for us. The same call for one who `just_rolled` is that roll."""

        def meaning(sitting: Sitting) -> Sequence[Command] | Question | Told:
            always = reading.intent and reading.intent.template.metadata.get("always")
            if not (reading.woke or always) and safety.is_paused(self.campaign):
                return Told(Reply.ignored(heard, "play is paused"))
            meant = self._meaning(sitting, reading, plain(heard), None)
            if isinstance(meant, Told | Question):
                return meant
            if not reading.woke and readings.narrates(sitting.game, meant):
                return Told(Reply.ignored(heard, "foes do not roll"))
            if reading.intent and not reading.woke and asking.is_table_talk(sitting, meant[0]):
                return Told(Reply.ignored(heard, "nothing to look up"))
            if line := readings.once(sitting.game, meant, just_rolled):
                return line
            told = 'That roll was just made. Say "again" with it for a new one.'
            return (
                replies.plain("refused", heard, told, seat)
                if reading.woke
                else Told(Reply.ignored(heard, told))
            )

        guessed = not called and hearing.may_be_rules_talk(reading)
        return self._answer(meaning, plain(heard), seat, None, spoken=True, speaker=speaker, guessed=guessed)

    def do(
        self,
        line: Sequence[tuple[str, dict[str, Any]]],
        heard: str,
        *,
        seat: str | None = None,
        key: str | None = None,
    ) -> Reply:
        """Answer a tap: intents with their slots, which no grammar reads. `heard` names it in the log."""

        def meaning(sitting: Sitting) -> Sequence[Command] | Question | Told:
            if line[0][0] in hearing.TAPS:
                return Told(hearing.tapped(sitting, self._talk, *line[0], heard))
            if line[0][0] != "do_that" or seat:
                return [taps.command(sitting, *each) for each in line]
            if not (doubt := self.doubt) or line[0][1].get("asked", doubt.id) != doubt.id:
                raise Refusal(taps.GONE)
            self._doubt = None
            return self._meaning(sitting, doubt.reading, doubt.heard, None)

        return self._answer(meaning, plain(heard), seat, key)

    def announce(self, reply: Reply) -> Reply:
        """Give every front end a reply that no command led to."""
        with self._lock:
            return self._tell(Told(reply), None)

    def let_pass(self, reading: Reading, heard: str) -> Reply:
        """Keep an unsure reading for a while, for "do that"."""
        words = readings.described(self.pack, [*filter(None, [reading.intent]), *reading.more])
        self._doubt = Doubt(replace(reading, unsure=False), plain(heard), words, self.clock() + DOUBT_SECONDS)
        return Reply.ignored(heard, f'unsure: say "{self.config.listen.wake_word}, do that" for {words}')

    @property
    def doubt(self) -> Doubt | None:
        return self._doubt if self._doubt and self.clock() < self._doubt.until else None

    def subscribe(self, callback: Subscriber) -> Callable[[], None]:
        """Call back with every reply in this process, and its seat, until the returned function is called."""
        self._subscribers.append(callback)

        def unsubscribe() -> None:
            with suppress(ValueError):
                self._subscribers.remove(callback)

        return unsubscribe

    def _meaning(
        self, sitting: Sitting, reading: Reading | None, heard: str, list_id: int | None
    ) -> Sequence[Command] | Question | Told:
        book = vocabulary.phrasebook(sitting)
        if reading is None:
            reading = book.at(situation(sitting)).read(heard)
            if list_id is None and self.waiting_rolls():
                turn = Spoken(sitting.seat or MC, heard, reading, self.clock(), called=True)
                reading = hearing.typed(sitting, self._talk, turn, self._common_ground())
        if reading.intent and reading.intent.name == "do_that" and (doubt := self.doubt) and not sitting.seat:
            reading, heard, self._doubt = doubt.reading, doubt.heard, None
        meant = readings.meaning(sitting, reading, heard, book, list_id)
        if meant := asking.for_the_books(sitting, heard, meant, bool(reading.unknown)) or meant:
            return meant
        told = voice = readings.not_understood(sitting, reading, heard, book)
        if (room := sitting.known("room")).game is not sitting.game:
            unspoken = not sitting.aloud and secrets.named_in(sitting.game, heard)
            voice = (
                "" if unspoken else readings.not_understood(room, reading, heard, vocabulary.phrasebook(room))
            )
        return replies.plain("unclear", heard, told, sitting.seat, voice=voice)

    def _answer(
        self,
        meaning: Meaning,
        heard: str,
        seat: str | None,
        key: str | None,
        spoken: bool = False,
        speaker: str | None = None,
        guessed: bool = False,
    ) -> Reply:
        with self._lock:
            try:
                self._remember()
                with suppress(_Rehearsed), self.campaign.turn() as turn:
                    if seen := key and turn.seen(key):
                        return replies.again(seen, heard, seat)
                    told = self._played(turn, replace(self.sitting(seat), aloud=spoken), meaning, heard, key)
                    if self.dry_run:
                        raise _Rehearsed
            except Refusal as refusal:
                status: Status = "done" if self.dry_run else "refused"
                why = suggestions.for_a_player(self.sitting(seat), str(refusal)) if seat else str(refusal)
                told = replies.plain(status, heard, why, seat, refusal.command, refusal.known)
                told = Told(Reply.ignored(heard, "the rules would refuse it")) if guessed else told
            except AssistantError as fault:
                told = replies.plain("refused", heard, str(fault), seat)
            except Exception as fault:  # the turn has rolled back, and one bad command must not end the night
                if debugging():
                    raise
                told = replies.plain(
                    "refused", heard, "That did not work." if seat else unforeseen(fault), seat
                )
            return self._tell(told, seat, speaker if spoken else seat or MC)

    def _remember(self) -> None:
        """Keep what the config says, and any change to its house rules or pack since the last line."""
        if not self.dry_run:
            self._rulings.remember()

    def _played(self, turn: Turn, sitting: Sitting, meaning: Meaning, heard: str, key: str | None) -> Told:
        if isinstance(meant := meaning(sitting), Told):
            return meant
        try:
            told = answering.answer(sitting, turn, meant, heard, self._chance, key)
        except Refusal as refusal:
            refusal.command = refusal.command or (None if isinstance(meant, Question) else meant[0])
            raise
        if not self.dry_run:
            return told._replace(reply=replace(told.reply, recorded=turn.wrote))
        asked = questions.latest(turn.game, sitting.seat)
        unsure = (
            told.entry.data.get("asks") and asked and asked.wants in ("rival", "doubt", "character", "target")
        )
        return told if unsure else told._replace(reply=replace(told.reply, status="done"))

    def _tell(self, told: Told, seat: str | None, speaker: str | None = None) -> Reply:
        reply = replace(told.reply, speaker=speaker)
        if not reply.secret:
            self._talk.note(reply, self.clock())
        if (
            reply.spoken
            and reply.status in ("done", "asking")
            and not reply.steer
            and reply.intent != "brevity"
        ):
            self._last_aloud = reply
        elif told.entry.data.get("hides"):  # It was said aloud before it was made secret.
            self._last_aloud = None
        unsigned = reply.intent in safety.UNSIGNED
        for callback in list(self._subscribers) if reply.status != "ignored" else ():
            callback(replace(reply, heard="") if unsigned else reply, None if unsigned else seat)
        return reply

    # What front ends may look at.

    def sitting(self, seat: str | None = None) -> Sitting:
        """The table as the MC knows it, or with a `seat`, as the players do."""
        with self.campaign.still():
            game, rulebook = self.campaign.game, self._rulings.rulebook
            game = game if game.pack == rulebook.pack else game.but(pack=rulebook.pack)
            library, manner = library_of(rulebook), Manner.load(self.campaign, game.night)
        wake_word = self.config.listen.wake_word
        sitting = Sitting(
            library,
            game,
            self.campaign,
            wake_word,
            seat,
            manner,
            self._last_aloud,
            page=self.page,
            voices=self.voices,
            bookmarks=self._bookmarks,
        )
        return sitting.known() if seat else sitting

    @property
    def game(self) -> Game:
        return self.campaign.game

    @property
    def pack(self) -> Pack:
        return self.sitting().pack

    @property
    def moves(self) -> dict[str, str]:
        """The name of each move that anyone can make, by its id."""
        return sights.moves(self.pack)

    def phrasebook(self, seat: str | None = None, speaker: str | None = None) -> Phrasebook:
        """What can be said now. It is equal to the last for as long as that stays the same."""
        book = vocabulary.phrasebook(sitting := self.sitting(seat), speaker)
        addressee = self._talk.partners.clear() if speaker == MC else None
        return book.at(replace(situation(sitting), addressee=addressee))

    def waiting_rolls(self) -> list[WaitingRoll]:
        """Copies of the rolls that were overheard, and wait in silence."""
        with self._lock:
            return (
                deepcopy(self._talk.waiting(self._common_ground(), self.clock()))
                if any(self._talk.rolls)
                else []
            )

    @property
    def expects_result(self) -> bool:
        """Whether a roll waits for its number."""
        with self._lock:
            return self._talk.expects_result(self._common_ground(), self.clock())

    def _common_ground(self) -> Situation:
        """Talk is followed by what the whole table knows, so that no secret shows in how it is answered."""
        return situation(self.sitting().known())

    @property
    def waiting(self) -> bool:
        """Whether a list or a question is open, or the last change left Hold to spend on questions."""
        return sights.waiting(self.sitting())

    def greeting(self) -> Reply | None:
        """The introduction, for a campaign with no characters."""
        if self.game.characters:
            return None
        lines = helping.introduction(self.sitting())
        self._last_aloud = Reply(
            "done", "", "greeting", text="\n".join(lines), spoken=" ".join(map(aloud, lines))
        )
        return self._last_aloud

    def pronunciations(self) -> dict[str, str]:
        sitting = self.sitting().peopled()
        return sitting.pack.sounds | {s.name: s.sounds_like for s in sitting.game.sheets if s.sounds_like}

    def lists(self, seat: str | None = None) -> list[dict[str, Any]]:
        """The open lists that a seat may answer, in turn."""
        return sights.open_lists(self.sitting(seat))

    def question(self, seat: str | None = None) -> str | None:
        """The question that waits for a seat's answer."""
        asked = questions.latest(self.sitting(seat).game, seat)
        return asked.prompt if asked else None

    def odds(self, character: str, move: str, score: str | None = None) -> dict[Tier, Fraction] | None:
        """The chance of each tier, or None if that move needs more to go on or has no such roll."""
        return sights.odds(self.sitting(), character, move, score)

    def last_roll(self, seat: str | None = None) -> dict[str, Any] | None:
        """This scene's last roll that a seat may see."""
        return sights.last_roll(self.sitting(seat))

    def sheet(self, name: str, seat: str | None = None) -> dict[str, Any]:
        """A sheet under its pack's keys, with its bonuses and Hold in words."""
        return sights.sheet(self.sitting(seat), name)
