"""What every request must pass before it reaches a route."""

import time

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class SameSite:
    """Refuses what another web site could make a browser send, and forbids scripts that are not ours."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = scope["type"] == "http" and _refusal(scope)
        app = JSONResponse({"error": refusal}, 403) if refusal else self._app
        await app(scope, receive, send_guarded)


def _refusal(scope: Scope) -> str | None:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    # Any other name could be a stranger's domain, pointed at this machine.
    if host.lower().rsplit(":", 1)[0] not in ("localhost", scope["server"][0]):
        return "Use the address in the link that the assistant printed."
    ours = f"{scope['scheme']}://{host}"
    if headers.get("origin", ours) != ours:
        return "Only the table page itself may ask that."
    return None


class Pace:
    """A bucket of tokens for each sender: a burst is fine, a flood is not."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._per_second, self._burst = per_second, burst
        self._full_at: dict[str, float] = {}

    def allows(self, sender: str) -> bool:
        now = time.monotonic()
        self._full_at = {who: full_at for who, full_at in self._full_at.items() if full_at > now}
        full_at = self._full_at.get(sender, now) + 1 / self._per_second
        if (full_at - now) * self._per_second > self._burst:
            return False
        self._full_at[sender] = full_at
        return True
