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
from typing import TYPE_CHECKING

from assistant.errors import AssistantError
from assistant.reply import Reply
from assistant.table import Table
from assistant.web import access
from assistant.web.access import Visitor
from assistant.web.views import Json, Moment, reply_line, written_line

if TYPE_CHECKING:
    from assistant.live.mic_state import MicState

POLL_SECONDS = 0.1  # how soon another process's roll, or the microphone's level, shows
HEARTBEAT_SECONDS = 5  # the page reconnects after missing a few
LINES_KEPT = 1000
LINES_AT_FIRST = 50
SCREENS_EACH = 8  # beyond this, a visitor's oldest stream ends

_from_page = ContextVar("from_page", default=False)


class Hub:
    def __init__(self, table: Table, mic: "MicState | None") -> None:
        self.table, self.mic = table, mic
        self._notes: deque[tuple[int, Json]] = deque(maxlen=50)
        self._screens: dict[Visitor, list[asyncio.Event]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._stirred = asyncio.Event()
        self._closed = False
        self.moment = Moment.of(table, 0, access.read(table.campaign), ())
        self.refresh()

    def refresh(self) -> Moment:
        """Read whatever any process has changed. It may wait on the disk, so it runs on a worker thread."""
        campaign = self.table.campaign
        with campaign.still():
            old, revision, allowed = self.moment, campaign.revision, access.read(campaign)
            if (revision, allowed) != (old.revision, old.access):
                start, lines = (old.revision, old.lines) if revision >= old.revision else (0, ())
                lines += tuple(map(written_line, campaign.feed(max(start, revision - LINES_KEPT))))
                self.moment = Moment.of(self.table, revision, allowed, lines[-LINES_KEPT:])
                self._soon(self._wake)
            return self.moment

    def say(self, text: str, seat: str | None, key: str | None, list_id: int | None) -> Reply:
        token = _from_page.set(True)
        try:
            reply = self.table.say(text, seat=seat, key=key, list_id=list_id)
        finally:
            _from_page.reset(token)
        with suppress(AssistantError):
            self.refresh()
        return reply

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
                if mic != (mic := self._mic()):
                    self._wake(Visitor("mc"))
        finally:
            unsubscribe()

    def close(self) -> None:
        self._closed = True
        self._soon(self._wake)
        self._soon(self._stirred.set)

    async def stream(self, identify: Callable[[], Visitor | None], after: int | None) -> AsyncIterator[str]:
        """Server-sent events for one screen, until its link is renewed."""
        if (visitor := identify()) is None:
            return
        woken, screens = asyncio.Event(), self._screens.setdefault(visitor, [])
        screens[:] = [*screens[1 - SCREENS_EACH :], woken]
        self._stirred.set()
        shown: Moment | None = None
        mic, note = None, self._notes[-1][0] if self._notes else 0
        try:
            while not self._closed and woken in screens and identify():
                woken.clear()
                update: Json = {}
                if (moment := self.moment) is not shown:
                    if after is None or not 0 <= moment.revision - after <= len(moment.lines):
                        update["afresh"], after = True, moment.revision - LINES_AT_FIRST
                    update |= {"state": moment.state(visitor), "lines": moment.lines_after(after, visitor)}
                    shown, after = moment, moment.revision
                if visitor.role == "mc":
                    if notes := [(number, line) for number, line in self._notes if number > note]:
                        update["notes"], note = [line for _, line in notes], notes[-1][0]
                    if mic != (mic := self._mic()):
                        update["mic"] = mic
                yield f"data: {json.dumps(update)}\n\n"
                with suppress(TimeoutError):
                    await asyncio.wait_for(woken.wait(), HEARTBEAT_SECONDS)
        finally:
            with suppress(ValueError):
                screens.remove(woken)
            if not screens and self._screens.get(visitor) is screens:
                del self._screens[visitor]

    def _overhear(self, reply: Reply, seat: str | None) -> None:
        """Answers to the voice and the terminal. A page gets its own with its request."""
        if _from_page.get():
            return
        if reply.recorded:
            self._soon(self._stirred.set)
        elif reply.text and reply.status != "ignored":
            self._soon(lambda: self._note(reply_line(reply, seat)))

    def _note(self, line: Json) -> None:
        self._notes.append((self._notes[-1][0] + 1 if self._notes else 1, line))
        self._wake(Visitor("mc"))

    def _mic(self) -> Json | None:
        if (mic := self.mic) is None:
            return None
        # In steps of 3 dB, so that a quiet room sends nothing.
        level = 3 * round(max(-60.0, min(0.0, mic.level)) / 3)
        return {"level": level, "heard": mic.last_heard, "why": mic.why, "muted": mic.muted}

    def _wake(self, only: Visitor | None = None) -> None:
        for visitor, screens in self._screens.items():
            for woken in screens if only in (None, visitor) else ():
                woken.set()

    def _soon(self, callback: Callable[[], None]) -> None:
        if self._loop is not None:
            with suppress(RuntimeError):  # The server has stopped.
                self._loop.call_soon_threadsafe(callback)
