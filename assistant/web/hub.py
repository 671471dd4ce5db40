"""Watches the table, and wakes the screens.

Nothing is queued for a screen. Each one asks what is new since its own revision, so a stalled phone
costs the others nothing, and one that comes back catches up exactly.
"""

import asyncio
import json
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import replace
from itertools import count
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

from pydantic import BaseModel, Field

from assistant.conversation.safety import is_paused
from assistant.errors import AssistantError
from assistant.reply import Reply
from assistant.table import Table
from assistant.web import access, lines, seats, voices
from assistant.web.access import Visitor
from assistant.web.cards import Json
from assistant.web.players_log import PlayersLog
from assistant.web.views import Moment

if TYPE_CHECKING:
    from assistant.audio.handsfree.mic_state import MicState

POLL_SECONDS = 0.1  # how soon another process's roll, or the microphone's level, shows
HEARTBEAT_SECONDS = 5  # the page reconnects after missing a few
LINES_KEPT = 1000
LINES_AT_FIRST = 50
SCREENS_EACH = 8  # beyond this, a visitor's oldest stream ends
STREAMS_A_BROWSER = 2  # it has six connections for all its tabs, and commands and sound need some

_from_page = ContextVar("from_page", default=False)

_Key = TypeVar("_Key")


class Tab(BaseModel):
    """What a screen has seen, and which browser it is in."""

    after: int | None = None  # the revision
    note: int | None = None
    browser: str = Field(default="", max_length=64)
    crowded: bool = False  # it gets one update, and asks again later


class Hub:
    def __init__(self, table: Table, mic: "MicState | None") -> None:
        self.table, self.mic = table, mic
        self._voices = voices.view(table.voices)
        self._notes: deque[tuple[int, Json]] = deque(maxlen=50)
        self._screens: dict[Visitor, list[asyncio.Event]] = {}
        self._note_numbers = count(1)
        self._browsers: dict[str, list[asyncio.Event]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._stirred = asyncio.Event()
        self._closed = False
        self._restored_at = 0
        self.moment = Moment(table.sitting(), -1, access.read(table.campaign), (), (), PlayersLog())
        self.refresh()

    def refresh(self) -> Moment:
        """Read whatever any process has changed. It may wait on the disk, so it runs on a worker thread."""
        campaign, waiting = self.table.campaign, tuple(self.table.waiting_rolls())
        while True:
            with campaign.still():
                old, revision, allowed = self.moment, campaign.revision, access.read(campaign)
                sitting, paused = self.table.sitting(), is_paused(campaign)
                same = (revision, allowed, paused) == (old.revision, old.access, old.paused)
                if same and sitting.library == old.sitting.library:
                    if waiting != old.waiting:
                        self.moment = replace(old, waiting=waiting)
                        self._soon(self._wake)
                    return self.moment
                if seats.followed(allowed, campaign) == allowed:
                    self._restored_at = campaign.restored_at
                    goes_on = self._restored_at <= old.revision <= revision
                    start, kept = (old.revision, old.lines) if goes_on else (0, ())
                    writes = campaign.feed(start)
                    kept += tuple(lines.written(writes[-LINES_KEPT:]))
                    log = (old.players_log if goes_on else PlayersLog()).with_writes(writes)
                    notes = tuple(note.model_dump(exclude={"forgotten"}) for note in campaign.notes())
                    kept = kept[-LINES_KEPT:]
                    self.moment = Moment(sitting, revision, allowed, kept, notes, log, paused, waiting)
                    self._soon(self._wake)
                    return self.moment
            access.change(campaign, lambda stale: seats.followed(stale, campaign))

    def send(self, command: Callable[[], Reply]) -> tuple[Reply, bool]:
        """The reply to a page's command, and whether its key had been acted on already."""
        token, before = _from_page.set(True), self.table.campaign.revision
        try:
            reply = command()
        finally:
            _from_page.reset(token)
        with suppress(AssistantError):
            self.refresh()
        return reply, reply.recorded and self.moment.revision == before

    def sit(self, device: str, name: str) -> None:
        """Picking one of the sample brings the sample in, to stay."""
        table = self.table
        if name not in self.refresh().names():
            raise AssistantError("That character is not at this table.")
        if not table.game.characters or table.game.sheet(name).sample:
            self.send(lambda: table.do([("sample", {})], f"a player picks {name}"))
        access.change(
            table.campaign,
            lambda allowed: seats.followed(allowed, table.campaign).seated(
                device, table.game.sheet(name), table.campaign.revision
            ),
        )
        self.refresh()

    def earlier(self, before: int, visitor: Visitor) -> Json:
        """The log's lines just before a revision, and whether there are `more`. For a worker thread."""
        if visitor.role != "mc":
            log = self.refresh().players_log
            first = min(before, log.revision + 1) - 1 - LINES_AT_FIRST
            return {"lines": log.between(first, max(before, 1)), "more": first > 0}
        campaign = self.table.campaign
        found: list[Json] = []
        with campaign.still():
            before = min(before, campaign.revision + 1)
            while len(found) < LINES_AT_FIRST:
                # One more, which says whether the last was folded into it.
                page = lines.written(campaign.feed(before - 1 - LINES_AT_FIRST, LINES_AT_FIRST + 1))
                if not (page := [line for line in page if line.revision < before]):
                    break
                before = page[0].revision
                found[:0] = lines.shown(page)
            return {"lines": found, "more": any(write.revision < before for write in campaign.feed(0, 1))}

    def notify(self, text: str) -> None:
        """Put a warning in the MC's log. For any thread."""
        self._soon(lambda: self._note({"status": "refused", "text": text}))

    async def watch(self) -> None:
        """Runs for as long as the server does."""
        self._loop = asyncio.get_running_loop()
        unsubscribe, mic = self.table.subscribe(self._overhear), None
        try:
            while not self._closed:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._stirred.wait(), POLL_SECONDS if self._screens else 1)
                self._stirred.clear()
                with suppress(AssistantError):  # A failing disk is reported to whoever next gives a command.
                    await asyncio.to_thread(self.refresh)
                    if self.mic:
                        self._voices = await asyncio.to_thread(voices.view, self.table.voices)
                if mic != (mic := (self._mic(), self._doubt())):
                    self._wake(Visitor("mc"))
        finally:
            unsubscribe()

    def close(self) -> None:
        self._closed = True
        self._soon(self._wake)
        self._soon(self._stirred.set)

    async def stream(self, identify: Callable[[], Visitor | None], tab: Tab) -> AsyncIterator[str]:
        """Server-sent events for one screen, until its link is renewed or newer tabs crowd it out."""
        if (visitor := identify()) is None:
            return
        woken, after = asyncio.Event(), tab.after
        screens, tabs = [woken], [woken]
        if tab.crowded:
            await asyncio.to_thread(self.refresh)
        else:
            screens = _join(self._screens, visitor, woken, SCREENS_EACH)
            if tab.browser:
                tabs = _join(self._browsers, tab.browser, woken, STREAMS_A_BROWSER)
            self._stirred.set()
        shown: Moment | None = None
        beat = monotonic()
        mic, note = None, self._notes[-1][0] if self._notes else 0
        note = note if tab.note is None else min(note, tab.note)
        try:
            while not self._closed and woken in screens and identify():
                woken.clear()
                update: Json = {}
                if (moment := self.moment) is not shown:
                    update = self._news(visitor, moment, shown, after)
                    shown, after = moment, moment.revision_for(visitor)
                if visitor.role == "mc":
                    if notes := [(number, line) for number, line in self._notes if number > note]:
                        update["notes"], note = [line for _, line in notes], notes[-1][0]
                    update |= {"note": note, "doubt": self._doubt()}
                    if mic != (mic := self._mic()):
                        update["mic"] = mic
                if tab.crowded or woken not in tabs:
                    yield f"data: {json.dumps(update | {'crowded': True})}\n\n"
                    return
                # A secret stirs no player's stream, nor its heartbeat.
                if update or monotonic() >= beat:
                    yield f"data: {json.dumps(update)}\n\n"
                    beat = monotonic() + HEARTBEAT_SECONDS
                with suppress(TimeoutError):
                    await asyncio.wait_for(woken.wait(), max(0, beat - monotonic()))
        finally:
            _part(self._screens, visitor, woken)
            _part(self._browsers, tab.browser, woken)

    def _news(self, visitor: Visitor, moment: Moment, shown: Moment | None, after: int | None) -> Json:
        """What a screen lacks, when it has been `shown` a moment, or has the lines up to a revision."""
        revision, state = moment.revision_for(visitor), moment.state(visitor)
        if visitor.role == "mc":
            kept, oldest = len(moment.lines), max(self._restored_at, revision - len(moment.lines))
        else:
            kept, oldest = revision, revision - LINES_KEPT
            if shown and not moment.players_log.follows(shown.players_log):
                after = None
            elif shown and state == shown.state(visitor):
                return {}
        update: Json = {}
        if after is None or not oldest <= after <= revision:
            update, after = {"afresh": True, "earlier": kept > LINES_AT_FIRST}, revision - LINES_AT_FIRST
        return update | {"state": state, "lines": moment.lines_after(after, visitor)}

    def _overhear(self, reply: Reply, seat: str | None) -> None:
        """Answers to the voice and the terminal. A page gets its own with its request."""
        if _from_page.get():
            return
        if reply.recorded:
            self._soon(self._stirred.set)
        elif reply.text and reply.status != "ignored" and seat is None:
            self._soon(lambda: self._note(lines.of_reply(reply, seat)))

    def _note(self, line: Json) -> None:
        self._notes.append((next(self._note_numbers), line))
        self._wake(Visitor("mc"))

    def _mic(self) -> Json | None:
        if (mic := self.mic) is None:
            return None
        # In steps of 3 dB, so that a quiet room sends nothing.
        level = 3 * round(max(-60.0, min(0.0, mic.level)) / 3)
        heard = {"heard": mic.last_heard, "why": mic.why, "voices": self._voices}
        return {"level": level, "muted": mic.muted, **heard}

    def _doubt(self) -> Json | None:
        doubt = self.table.doubt
        return {"id": doubt.id, "heard": doubt.heard, "words": doubt.words} if doubt else None

    def _wake(self, only: Visitor | None = None) -> None:
        for visitor, screens in self._screens.items():
            for woken in screens if only in (None, visitor) else ():
                woken.set()

    def _soon(self, callback: Callable[[], None]) -> None:
        if self._loop is not None:
            with suppress(RuntimeError):  # The server has stopped.
                self._loop.call_soon_threadsafe(callback)


def _join(
    groups: dict[_Key, list[asyncio.Event]], key: _Key, woken: asyncio.Event, most: int
) -> list[asyncio.Event]:
    """Add a stream to its group. The oldest is woken, to find that it is out."""
    group = groups.setdefault(key, [])
    group.append(woken)
    if len(group) > most:
        group.pop(0).set()
    return group


def _part(groups: dict[_Key, list[asyncio.Event]], key: _Key, woken: asyncio.Event) -> None:
    if woken in (group := groups.get(key, [])):
        group.remove(woken)
        if not group:
            del groups[key]
