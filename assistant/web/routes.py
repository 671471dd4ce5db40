"""The page's routes. Each one names who may call it; without a secret there is no data."""

import asyncio
import re
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import Route

from assistant.campaign.transfer import import_file
from assistant.errors import AssistantError
from assistant.files import MEGABYTE
from assistant.reply import Reply
from assistant.web import access, forms, lines, network, new_game, requests, story
from assistant.web.access import Access, Role, Visitor
from assistant.web.cards import Json
from assistant.web.guards import Pace, SameSite
from assistant.web.hub import LINES_AT_FIRST, Hub, Tab
from assistant.web.links import Links, picture
from assistant.web.microphones import MAX_PIECE, Microphones, Piece
from assistant.web.reader import Reader, script

MAX_IMPORT = 8 * MEGABYTE
COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow

_STATIC = Path(__file__).parent / "static"
# Named here, since Windows' registry often has the wrong type for scripts.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

_Handler = Callable[[Request, Visitor], Awaitable[Json | Response]]


class Routes:
    def __init__(
        self, hub: Hub, links: Links, microphones: Microphones, reader: Reader, share: Callable[[], None]
    ) -> None:
        self._open_to_phones = share
        self._hub, self._links, self._microphones, self._reader = hub, links, microphones, reader
        self._files = {path.name: path for path in _STATIC.iterdir() if path.suffix in _TYPES}
        self._paces = {"player": Pace(per_second=5, burst=30), "mc": Pace(per_second=50, burst=300)}
        self._own_paces = {"events": Pace(50, 300), "sound": Pace(30, 100), "voice": Pace(4, 30)}
        self._own_paces |= {"menu": Pace(20, 100), "form": Pace(20, 100)}  # asked again at every change
        self._reading = asyncio.Lock()

    def app(self) -> Starlette:
        return Starlette(
            routes=[
                Route("/", self._page),
                Route("/secure", self._secure),
                Route("/static/{name}", self._static),
                self._api("GET", "state", self._state, "mc", "player"),
                self._api("GET", "events", self._events, "mc", "player"),
                self._api("POST", "say", self._say, "mc", "player"),
                self._api("GET", "log", self._log, "mc", "player"),
                self._api("POST", "sound", self._sound, "mc", "player"),
                self._api("POST", "voice", self._voice, "mc", "player"),
                self._api("POST", "do", self._do, "mc", "player"),
                self._api("GET", "menu", self._menu, "mc", "player"),
                self._api("GET", "form", self._form, "mc", "player"),
                self._api("GET", "story", self._story, "mc"),
                self._api("POST", "import", self._import, "mc"),
                self._api("POST", "game", self._new_game, "mc"),
                self._api("POST", "seat", self._sit, "player"),
                self._api("POST", "free", self._free, "mc"),
                self._api("GET", "links", self._invitation, "mc"),
                self._api("POST", "share", self._share, "mc"),
                self._api("GET", "qr.svg", self._qr, "mc"),
                self._api("POST", "renew", self._renew, "mc"),
                self._api("POST", "mute", self._mute, "mc"),
            ],
            middleware=[Middleware(SameSite)],
            exception_handlers=dict.fromkeys(
                (HTTPException, AssistantError, ClientDisconnect, Exception), requests.refuse
            ),
            lifespan=self._watching,
        )

    @asynccontextmanager
    async def _watching(self, _: Starlette) -> AsyncIterator[None]:
        watcher = asyncio.create_task(self._hub.watch())
        listening = asyncio.create_task(self._microphones.watch())
        yield
        self._hub.close()
        listening.cancel()
        await asyncio.wait([watcher, listening])

    def _api(self, method: str, name: str, handler: _Handler, *roles: Role) -> Route:
        async def guarded(request: Request) -> Response:
            if (visitor := self._visitor(request)) is None:
                raise HTTPException(
                    401, "Open the link that the MC gave you. If it was renewed, ask for the new one."
                )
            if visitor.role not in roles:
                raise HTTPException(403, f"That is only for {'the MC' if 'mc' in roles else 'players'}.")
            # By seat, since a phone can get any number of cookies. Those with no seat share one allowance.
            pace = self._own_paces.get(name, self._paces[visitor.role])
            if not pace.allows(self._hub.moment.seat(visitor) or ""):
                raise HTTPException(429, "That is too fast. Wait a moment.", {"Retry-After": "1"})
            answer = await handler(request, visitor)
            return answer if isinstance(answer, Response) else JSONResponse(answer)

        return Route(f"/api/{name}", guarded, methods=[method])

    def _visitor(self, request: Request) -> Visitor | None:
        return self._hub.moment.access.visitor(
            request.cookies, as_player=request.query_params.get("as") == "player"
        )

    def _seat(self, visitor: Visitor) -> str:
        if (seat := self._hub.moment.seat(visitor)) is None:
            raise HTTPException(403, "Pick your character first.")
        return seat

    def _answer(self, reply: Reply, seat: str | None, overheard: bool = False) -> Json:
        """For whoever gave the command, to show and perhaps to read out."""
        line = lines.of_reply(reply, seat)
        waits_in_silence = overheard and reply.status == "asking" and not (reply.spoken or reply.secret)
        aloud = [] if waits_in_silence else script(reply, line["text"])
        return line | {"recorded": reply.recorded, "why": reply.why, "aloud": aloud}

    def _file(self, name: str, status: int = 200) -> Response:
        if (path := self._files.get(name)) is None:
            raise HTTPException(404)
        return Response(path.read_bytes(), status, media_type=_TYPES[path.suffix])

    def _admit(self, response: Response, request: Request, role: Role) -> Response:
        allowed = self._hub.moment.access
        cookie = allowed.cookie(role, request.cookies)
        response.set_cookie(allowed.cookie_name(role), cookie, COOKIE_SECONDS, httponly=True, samesite="lax")
        return response

    async def _change(self, how: Callable[[Access], Access]) -> Json:
        await asyncio.to_thread(access.change, self._hub.table.campaign, how)
        await asyncio.to_thread(self._hub.refresh)
        return {}

    async def _static(self, request: Request) -> Response:
        return self._file(request.path_params["name"])

    async def _page(self, request: Request) -> Response:
        if (secret := request.query_params.get("key")) is None:
            if self._visitor(request):
                return self._file("index.html")
        elif role := self._hub.moment.access.role_of(secret):
            return self._admit(self._file("index.html"), request, role)
        return self._file("locked.html", 401)

    async def _secure(self, request: Request) -> Response:
        """The same page by HTTPS. Cookies know no port, so the seat comes along."""
        if self._links.secure_port is None:
            raise HTTPException(404, "This table has no secure page. The MC's terminal says why.")
        return RedirectResponse(request.url.replace(scheme="https", port=self._links.secure_port, path="/"))

    async def _state(self, _: Request, visitor: Visitor) -> Json:
        moment = await asyncio.to_thread(self._hub.refresh)
        return moment.state(visitor) | {
            "log": moment.lines_after(moment.revision_for(visitor) - LINES_AT_FIRST, visitor)
        }

    async def _events(self, request: Request, _: Visitor) -> Response:
        events = self._hub.stream(lambda: self._visitor(request), requests.query(request, Tab))
        return StreamingResponse(events, media_type="text/event-stream")

    async def _log(self, request: Request, visitor: Visitor) -> Json:
        return await asyncio.to_thread(
            self._hub.earlier, requests.query(request, requests.Earlier).before, visitor
        )

    async def _say(self, request: Request, visitor: Visitor) -> Json:
        said = await requests.body(request, requests.Say)
        return await self._send(visitor, said.key, partial(self._hub.table.say, said.text, list_id=said.list))

    async def _do(self, request: Request, visitor: Visitor) -> Json:
        tap = await requests.body(request, requests.Tap)
        return await self._send(
            visitor, tap.key, partial(self._hub.table.do, [(tap.intent, tap.slots)], tap.text)
        )

    async def _send(self, visitor: Visitor, key: str | None, command: Callable[..., Reply]) -> Json:
        await asyncio.to_thread(self._hub.refresh)  # Another process may just have renamed the seat.
        seat = None if visitor.role == "mc" else self._seat(visitor)
        # A key counts for its sender alone, so nobody can fetch another's answer by replaying it.
        key = key and f"{visitor.device[:8]}:{key}"
        reply, repeated = await asyncio.to_thread(self._hub.send, partial(command, seat=seat, key=key))
        return self._answer(reply, seat) | {"repeated": repeated}

    async def _sound(self, request: Request, visitor: Visitor) -> Json:
        piece = requests.query(request, Piece)
        sound = await requests.raw(
            request, "application/octet-stream", MAX_PIECE, "Send the sound in smaller pieces."
        )
        seat = None if visitor.role == "mc" else self._seat(visitor)
        heard = await self._microphones.take(seat, piece, sound)
        answers = [self._answer(reply, seat, piece.mode == "always") for reply in heard.replies]
        return {"state": heard.state, "answers": answers}

    async def _voice(self, request: Request, visitor: Visitor) -> Response:
        clause = await requests.body(request, requests.Clause)
        if visitor.role != "mc":
            self._seat(visitor)
        async with self._reading:  # so that a queue for the voice takes up one thread
            sound = await asyncio.to_thread(self._reader.read, clause.text, clause.delay)
        return Response(sound, media_type="audio/wav")

    async def _menu(self, request: Request, visitor: Visitor) -> Json:
        seat = None if visitor.role == "mc" else self._seat(visitor)
        name = seat or requests.query(request, requests.Form).character or ""
        return await asyncio.to_thread(self._hub.moment.menu, seat, name)

    async def _form(self, request: Request, visitor: Visitor) -> Json:
        seat, form = (
            None if visitor.role == "mc" else self._seat(visitor),
            requests.query(request, requests.Form),
        )
        sitting, name = self._hub.moment.seen_from(seat), seat or form.character
        if form.question:
            return await asyncio.to_thread(forms.of_hold, sitting, form.move, form.question, name)
        if form.button:
            return await asyncio.to_thread(forms.of_button, sitting, form.button, name, form.said)
        return await asyncio.to_thread(forms.of_move, sitting, form.move, name, form.said)

    async def _story(self, request: Request, _: Visitor) -> Response:
        return await asyncio.to_thread(story.download, self._hub.table, requests.query(request, story.Wanted))

    async def _import(self, request: Request, _: Visitor) -> Json:
        name, table = (
            re.sub(r"[^\w .-]", "_", requests.query(request, requests.Upload).name).strip(" ."),
            self._hub.table,
        )
        raw = await requests.raw(
            request, "application/octet-stream", MAX_IMPORT, 'Use "mc-assistant import".'
        )
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, name[-60:] or "file")
            path.write_bytes(raw)
            try:
                done = await asyncio.to_thread(import_file, table.campaign, path, config=table.config)
                told = {"status": "done", "text": "\n".join((f"{done.summary}.", *done.warnings))}
            except AssistantError as fault:
                told = {"status": "refused", "text": str(fault)}
        await asyncio.to_thread(self._hub.refresh)
        return told | {"text": told["text"].replace(str(path), path.name)}

    async def _new_game(self, request: Request, _: Visitor) -> Json:
        upload = await requests.raw(
            request,
            "application/octet-stream",
            new_game.MAX_UPLOAD,
            "Give only the files with the game's moves.",
        )
        name, report = await asyncio.to_thread(new_game.make, upload)
        return {"name": name, "report": report}

    async def _sit(self, request: Request, visitor: Visitor) -> Json:
        if (character := (await requests.body(request, requests.Seat)).character) is None:
            return await self._change(lambda allowed: allowed.freed(visitor.device))
        await asyncio.to_thread(self._hub.sit, visitor.device, character)
        return {}

    async def _free(self, request: Request, _: Visitor) -> Json:
        character = (await requests.body(request, requests.Seat)).character
        devices = [device for device, name in self._hub.moment.seats.items() if name == character]
        return await self._change(lambda allowed: allowed.freed(*devices))

    async def _invitation(self, _: Request, __: Visitor) -> Json:
        allowed = self._hub.moment.access
        return {
            "mc": self._links.mc(allowed),
            "players": self._links.players(allowed),
            "phone": self._links.mc_phone(allowed),
            "shared": self._links.shared,
            "networked": bool(network.local_addresses()),
        }

    async def _share(self, request: Request, _: Visitor) -> Json:
        await requests.body(request, requests.Nothing)
        await asyncio.to_thread(self._open_to_phones)
        return {}

    async def _qr(self, request: Request, _: Visitor) -> Response:
        code, allowed = requests.query(request, requests.Code), self._hub.moment.access
        links = self._links.mc_phone(allowed) if code.role == "mc" else self._links.players(allowed)
        if code.network >= len(links):
            raise HTTPException(404, "This computer is no longer on that network.")
        return Response(picture(links[code.network]), media_type=_TYPES[".svg"])

    async def _renew(self, request: Request, _: Visitor) -> Response:
        role = (await requests.body(request, requests.Renew)).role
        await self._change(lambda allowed: allowed.renewed(role))
        return self._admit(JSONResponse({}), request, "mc")

    async def _mute(self, request: Request, _: Visitor) -> Json:
        muted = (await requests.body(request, requests.Mute)).muted
        if self._hub.mic is None:
            raise AssistantError('No microphone is listening. Start the assistant with "listen --serve".')
        self._hub.mic.muted = muted
        return {}
