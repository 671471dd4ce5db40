"""The page's routes. Each one names who may call it; without a secret there is no data."""

import asyncio
import io
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from assistant.config import debugging
from assistant.errors import AssistantError, unforeseen
from assistant.files import Model, plain
from assistant.table import MAX_LINE
from assistant.web import access
from assistant.web.access import Access, Role, Visitor
from assistant.web.guards import Pace, SameSite
from assistant.web.hub import LINES_AT_FIRST, Hub
from assistant.web.links import Links
from assistant.web.views import Json, reply_line, ways_to_roll

MAX_BODY = 4096
COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow

_STATIC = Path(__file__).parent / "static"
# Named here, since Windows' registry often has the wrong type for scripts.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

_Handler = Callable[[Request, Visitor], Awaitable[Json | Response]]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class _Say(_Body):
    text: str = Field(max_length=MAX_LINE, pattern=r"\S")
    key: Annotated[str, Field(max_length=64)] | None = None
    list: int | None = None


class _Seat(_Body):
    character: str | None


class _Renew(_Body):
    role: Role


class _Mute(_Body):
    muted: bool


class Routes:
    def __init__(self, hub: Hub, links: Links) -> None:
        self._hub, self._links = hub, links
        self._files = {path.name: path for path in _STATIC.iterdir() if path.suffix in _TYPES}
        self._paces = {"player": Pace(per_second=5, burst=30), "mc": Pace(per_second=50, burst=300)}

    def app(self) -> Starlette:
        return Starlette(
            routes=[
                Route("/", self._page),
                Route("/static/{name}", self._static),
                self._api("GET", "state", self._state, "mc", "player"),
                self._api("GET", "events", self._events, "mc", "player"),
                self._api("POST", "say", self._say, "mc", "player"),
                self._api("GET", "ways", self._ways, "player"),
                self._api("POST", "seat", self._sit, "player"),
                self._api("POST", "free", self._free, "mc"),
                self._api("GET", "links", self._invitation, "mc"),
                self._api("GET", "qr.svg", self._qr, "mc"),
                self._api("POST", "renew", self._renew, "mc"),
                self._api("POST", "mute", self._mute, "mc"),
            ],
            middleware=[Middleware(SameSite)],
            exception_handlers=dict.fromkeys(
                (HTTPException, AssistantError, ClientDisconnect, Exception), _refuse
            ),
            lifespan=self._watching,
        )

    @asynccontextmanager
    async def _watching(self, _: Starlette) -> AsyncIterator[None]:
        watcher = asyncio.create_task(self._hub.watch())
        yield
        self._hub.close()
        await watcher

    def _api(self, method: str, name: str, handler: _Handler, *roles: Role) -> Route:
        async def guarded(request: Request) -> Response:
            if (visitor := self._visitor(request)) is None:
                raise HTTPException(
                    401, "Open the link that the MC gave you. If it was renewed, ask for the new one."
                )
            if visitor.role not in roles:
                raise HTTPException(403, f"That is only for {'the MC' if 'mc' in roles else 'players'}.")
            # By seat, since a phone can get any number of cookies. Those with no seat share one allowance.
            if not self._paces[visitor.role].allows(self._hub.moment.seat(visitor) or ""):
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

    async def _state(self, _: Request, visitor: Visitor) -> Json:
        moment = await asyncio.to_thread(self._hub.refresh)
        return moment.state(visitor) | {"log": moment.lines_after(moment.revision - LINES_AT_FIRST, visitor)}

    async def _events(self, request: Request, _: Visitor) -> Response:
        given = request.query_params.get("after", "")
        after = int(given) if given.isdecimal() and len(given) < 19 else None
        events = self._hub.stream(lambda: self._visitor(request), after)
        return StreamingResponse(events, media_type="text/event-stream")

    async def _say(self, request: Request, visitor: Visitor) -> Json:
        said = await _body(request, _Say)
        seat = None if visitor.role == "mc" else self._seat(visitor)
        # A key counts for its sender alone, so nobody can fetch another's answer by replaying it.
        key = said.key and f"{visitor.device[:8]}:{said.key}"
        reply = await asyncio.to_thread(self._hub.say, said.text, seat, key, said.list)
        return reply_line(reply, seat) | {"recorded": reply.recorded}

    async def _ways(self, request: Request, visitor: Visitor) -> Json:
        move = request.query_params.get("move", "")[:80]
        return {"ways": await asyncio.to_thread(ways_to_roll, self._hub.table, self._seat(visitor), move)}

    async def _sit(self, request: Request, visitor: Visitor) -> Json:
        character = (await _body(request, _Seat)).character
        if character is not None and character not in self._hub.moment.names():
            raise AssistantError("That character is not at this table.")
        return await self._change(lambda allowed: allowed.seated(visitor.device, character))

    async def _free(self, request: Request, _: Visitor) -> Json:
        character = (await _body(request, _Seat)).character
        return await self._change(lambda allowed: allowed.freed(character or ""))

    async def _invitation(self, _: Request, __: Visitor) -> Json:
        allowed = self._hub.moment.access
        return {
            "mc": self._links.mc(allowed),
            "players": self._links.players(allowed),
            "shared": self._links.shared,
        }

    async def _qr(self, _: Request, __: Visitor) -> Response:
        picture = io.BytesIO()
        self._links.code(self._hub.moment.access).save(picture, kind="svg", light="#fff", omitsize=True)
        return Response(picture.getvalue(), media_type=_TYPES[".svg"])

    async def _renew(self, request: Request, _: Visitor) -> Response:
        role = (await _body(request, _Renew)).role
        await self._change(lambda allowed: allowed.renewed(role))
        return self._admit(JSONResponse({}), request, "mc")

    async def _mute(self, request: Request, _: Visitor) -> Json:
        muted = (await _body(request, _Mute)).muted
        if self._hub.mic is None:
            raise AssistantError('No microphone is listening. Start the assistant with "listen --serve".')
        self._hub.mic.muted = muted
        return {}


async def _body(request: Request, model: type[Model]) -> Model:
    # Another site's form can post plain text with no questions asked, but not JSON.
    if not request.headers.get("content-type", "").startswith("application/json"):
        raise HTTPException(415, "Send JSON.")
    raw = b""
    async for chunk in request.stream():
        raw += chunk
        if len(raw) > MAX_BODY:
            raise HTTPException(413, f"That is too long. Keep it under {MAX_LINE} characters.")
    try:
        return model.model_validate_json(raw)
    except ValidationError as failure:
        error = failure.errors()[0]
        raise HTTPException(
            400, f"{'.'.join(map(str, error['loc'])) or 'The request'}: {error['msg']}."
        ) from None


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    if isinstance(error, AssistantError | ClientDisconnect):
        return JSONResponse({"error": str(error)}, 409)
    # The details go to the terminal, since they could quote a secret roll.
    logging.getLogger(__name__).error(plain(unforeseen(error)), exc_info=error if debugging() else None)
    return JSONResponse({"error": "Something went wrong. The MC's terminal says what."}, 500)
