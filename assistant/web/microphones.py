"""Phones as microphones: who may stream, how much, and each piece of a stream counted once.

Sound comes in plain requests, since Safari refuses a WebSocket to a certificate that was accepted by hand.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from assistant.audio.floor import HEARD_ELSEWHERE, Place
from assistant.audio.handsfree.mic_state import MicState
from assistant.errors import AssistantError
from assistant.reply import Reply
from assistant.table import Table
from assistant.web.guards import Pace

if TYPE_CHECKING:
    from assistant.audio.listening.shared import SharedRecogniser
    from assistant.audio.overhearing.phone import Phone

MAX_PIECE = 400_000  # bytes
MOST_STREAMS = 12
MOST_FOR_THE_MC = 2  # a phone on the table, and a button; a player has one
LONGEST_PRESS = 15  # seconds
STALE = 20  # seconds; a roll that lands later than this after it was said would be a surprise
IDLE = 8.0  # seconds without a piece, after which a stream is dropped
_AHEAD = 10  # seconds that an endless stream may run ahead of the clock
_STARTING = 2  # seconds for which a piece waits for the recogniser to load


class Piece(BaseModel):
    """What a page says about the sound that it sends."""

    stream: str = Field(min_length=1, max_length=64)
    mode: Literal["held", "once", "always"]
    rate: int = Field(ge=8000, le=192_000)
    at: int = Field(ge=0)  # samples that went before
    age: float = Field(default=0, ge=0, allow_inf_nan=False)  # seconds since its last sample
    end: Literal["", "said", "cancelled", "lost"] = ""  # only "said" acts on the words so far


@dataclass(frozen=True)
class Heard:
    replies: list[Reply] = field(default_factory=list)
    state: Literal["starting", "listening", "over"] = "listening"  # when starting, send the piece again


@dataclass
class _Stream:
    seat: str | None
    first: Piece
    opened: float = field(default_factory=time.monotonic)
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    phone: "Phone | None" = None
    samples: int = 0
    over: bool = False
    touched: float = field(default_factory=time.monotonic)
    last: tuple[tuple[int, int, str], Heard] | None = None  # for a piece whose answer was lost on the way


class Microphones:
    """Used on the server's loop. Without a `recogniser`, it starts its own when a phone first speaks."""

    def __init__(
        self, table: Table, mic: MicState, recogniser: "SharedRecogniser | None", warn: Callable[[str], None]
    ) -> None:
        self._table, self._mic, self._warn = table, mic, warn
        self._recogniser, self._borrowed = recogniser, recogniser is not None
        self._streams: dict[tuple[str | None, str], _Stream] = {}
        self._asleep = False
        self._presses = Pace(per_second=1, burst=15)
        # Of its own, so that a queue for the recogniser never holds up a tap or a typed line.
        self._threads = ThreadPoolExecutor(MOST_STREAMS, "phone")

    async def take(self, seat: str | None, piece: Piece, sound: bytes) -> Heard:
        stream = self._streams.get((seat, piece.stream))
        if stream is None:
            if piece.at:
                raise _dropped()
            if not await self._ready(seat):
                return Heard(state="starting")
            stream = self._streams.get((seat, piece.stream)) or self._open(seat, piece)
        async with stream.turn:
            which = (piece.at, len(sound), piece.end)
            try:
                if stream.last is None or stream.last[0] != which:
                    self._check(stream, piece, sound)
                    loop = asyncio.get_running_loop()
                    heard = await loop.run_in_executor(self._threads, self._hear, stream, piece, sound)
                    stream.last = which, heard
                    stream.over |= heard.state == "over"
            except Exception:
                stream.over = True
                raise
            finally:
                stream.touched = time.monotonic()
                self._tidy(stream)
            return stream.last[1]

    async def watch(self) -> None:
        """Runs for as long as the server does. Half a sentence from a phone that has gone is dropped."""
        unsubscribe = self._table.subscribe(self._note)
        try:
            while True:
                await asyncio.sleep(0.5)
                for key, stream in list(self._streams.items()):
                    idle = 0 if stream.turn.locked() else time.monotonic() - stream.touched
                    if idle > IDLE and not stream.over:
                        stream.over = True
                        self._tidy(stream)
                        await asyncio.to_thread(self._mourn, stream)
                    elif idle > 2 * STALE:
                        del self._streams[key]
        finally:
            unsubscribe()
            if self._recogniser and not self._borrowed:
                self._recogniser.close()
            self._threads.shutdown(cancel_futures=True)
            for stream in self._streams.values():
                stream.over = True
                self._tidy(stream)

    async def _ready(self, seat: str | None) -> bool:
        if self._recogniser is None:
            made = await asyncio.to_thread(self._own_recogniser)
            self._recogniser = self._recogniser or made
        self._recogniser.start()
        until = time.monotonic() + _STARTING
        while not self._recogniser.ready and time.monotonic() < until:
            if fault := self._recogniser.fault:
                why = "The MC's terminal says why." if seat else f"{fault.rstrip('.')}."
                raise AssistantError(f"The table cannot listen. {why} You can still type.")
            await asyncio.sleep(0.02)
        return self._recogniser.ready

    def _own_recogniser(self) -> "SharedRecogniser":
        from assistant.platforms import require_speech

        require_speech()
        from assistant.audio.listening.shared import SharedRecogniser

        return SharedRecogniser(self._table.config.listen, self._warn)

    def _open(self, seat: str | None, piece: Piece) -> _Stream:
        if seat and piece.mode == "always":
            raise HTTPException(403, "Only the MC's phone can listen all the time.")
        if not self._presses.allows(seat or ""):
            raise HTTPException(429, "That is too fast. Wait a moment.")
        own = [stream for stream in self._live() if stream.seat == seat]
        for older in own if seat else own[: max(0, len(own) + 1 - MOST_FOR_THE_MC)]:
            older.over = True
            if not older.turn.locked():
                self._tidy(older)
        if len(self._live()) >= MOST_STREAMS:
            raise HTTPException(429, "Too many people are talking at once. Try again in a moment.")
        stream = self._streams[seat, piece.stream] = _Stream(seat, piece)
        return stream

    def _check(self, stream: _Stream, piece: Piece, sound: bytes) -> None:
        if stream.over or piece.at != stream.samples or piece.age > STALE:
            raise _dropped()
        if len(sound) % 2:
            raise HTTPException(400, "Send whole 16-bit samples.")
        stream.samples += len(sound) // 2
        seconds = stream.samples / stream.first.rate
        if stream.first.mode == "always":
            if seconds > _AHEAD + 1.02 * (time.monotonic() - stream.opened):
                raise HTTPException(429, "That sound comes faster than it can be spoken.")
        elif seconds > LONGEST_PRESS:
            raise HTTPException(413, f"That was over {LONGEST_PRESS} seconds, so nothing was done. Say less.")

    def _hear(self, stream: _Stream, piece: Piece, sound: bytes) -> Heard:
        from assistant.audio.overhearing.phone import Phone

        if piece.end in ("cancelled", "lost"):
            if piece.end == "lost":
                self._mourn(stream)
            return Heard(state="over")
        assert self._recogniser
        mode, rate, last = stream.first.mode, stream.first.rate, bool(piece.end)
        if stream.phone is None:
            place = Place(self._mic.floor, stream.seat, pressed=mode != "always")
            self._recogniser.expect(self._table.phrasebook(stream.seat))  # while the words are being said
            stream.phone = Phone(
                self._table, self._recogniser.session(), place, mode, rate, asleep=self._asleep
            )
        busy, muted = self._mic.voice_busy(), self._mic.muted
        replies = stream.phone.hear(sound, piece.age, last=last, voice_busy=busy, muted=muted)
        if mode == "always":
            return Heard(replies, "over" if last else "listening")
        if not (replies or last):
            return Heard()
        return Heard([_for_its_speaker(reply) for reply in replies or [Reply.ignored("", "")]], "over")

    def _note(self, reply: Reply, _: str | None) -> None:
        """A phone that reconnects must not wake an assistant that was told to sleep."""
        if reply.steer in ("sleep", "wake"):
            self._asleep = reply.steer == "sleep"

    def _live(self) -> list[_Stream]:
        return [stream for stream in self._streams.values() if not stream.over]

    def _tidy(self, stream: _Stream) -> None:
        if stream.over and stream.phone:
            stream.phone.close()
            stream.phone = None

    def _mourn(self, stream: _Stream) -> None:
        """A phone whose screen has locked cannot say so itself."""
        others = (other for other in list(self._streams.values()) if other is not stream and not other.over)
        if stream.first.mode == "always" and all(other.first.mode != "always" for other in others):
            self._warn("The MC's phone has stopped listening. Wake its screen, or check its Wi-Fi.")


def _dropped() -> HTTPException:
    return HTTPException(410, "The connection dropped, so that was not heard. Say it again.")


def _for_its_speaker(reply: Reply) -> Reply:
    """Whoever presses a button gets an answer."""
    if reply.status != "ignored":
        return reply
    if reply.why == HEARD_ELSEWHERE:
        return Reply("ignored", reply.heard, text="Another microphone heard that first.", why=reply.why)
    return Reply("unclear", reply.heard, text="I heard nothing. Speak close to the phone.")
