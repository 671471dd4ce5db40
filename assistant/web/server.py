"""Runs the page on a thread of its own, beside whatever else the process does."""

import asyncio
import socket
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import uvicorn
from starlette.types import ASGIApp

from assistant.audio.handsfree.mic_state import MicState
from assistant.config import data_dir
from assistant.errors import AssistantError
from assistant.files import plain
from assistant.table import Table
from assistant.web import network
from assistant.web.hub import Hub
from assistant.web.links import Links
from assistant.web.microphones import Microphones
from assistant.web.reader import Reader
from assistant.web.routes import Routes

if TYPE_CHECKING:
    from assistant.audio.listening.shared import SharedRecogniser

MAX_CONNECTIONS = 500


class Server:
    """A running table page. `lines` are its links, ready to print, the MC's first."""

    def __init__(
        self,
        table: Table,
        port: int | None = None,
        share: bool = False,
        mic: MicState | None = None,
        recogniser: "SharedRecogniser | None" = None,
        warn: Callable[[str], None] = lambda text: print(plain(text), file=sys.stderr),
    ) -> None:
        self._hub, self._warn = Hub(table, mic), warn
        listener = network.listen_on(network.PORTS if port is None else [port], share)
        secure = self._secure(any_port=port == 0) if share else None
        self.port: int = listener.getsockname()[1]
        self.secure_port: int | None = secure[0].getsockname()[1] if secure else None
        links = Links(self.port, share, self.secure_port)
        self.lines = links.lines(self._hub.moment.access)

        room = mic or MicState()
        self._reader = Reader(table, room.floor, warn)
        app = Routes(self._hub, links, Microphones(table, room, recogniser, self._alert), self._reader).app()
        self._servers = {_server(app): listener} | ({_server(app, secure[1]): secure[0]} if secure else {})
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), name="page", daemon=True)
        self._thread.start()
        while not all(server.started for server in self._servers):
            if not self._thread.is_alive():
                raise AssistantError("The table page could not start. Try another port with --port.")
            time.sleep(0.005)

    def stop(self) -> None:
        self._hub.close()
        for server in self._servers:
            server.should_exit = True
        self._thread.join()
        self._reader.close()

    async def _serve(self) -> None:
        await asyncio.gather(*(server.serve([listener]) for server, listener in self._servers.items()))

    def _secure(self, any_port: bool) -> tuple[socket.socket, Path] | None:
        """HTTPS is only for the microphone, so typing goes on without it."""
        try:
            from assistant.web import certificate

            pem = certificate.ensure(data_dir(), [network.LOOPBACK, *network.local_addresses()])
            return network.listen_on([0] if any_port else [*network.SECURE_PORTS, 0], share=True), pem
        except (ImportError, OSError, AssistantError) as error:
            self._warn(f"Phones can type but not speak, since HTTPS could not be set up: {error}")
            return None

    def _alert(self, text: str) -> None:
        self._hub.notify(text)
        self._warn(text)


def _server(app: ASGIApp, pem: Path | None = None) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        ssl_certfile=pem,
        ws="none",
        lifespan="off" if pem else "on",  # Both serve one app, which starts once.
        log_config=None,
        log_level="critical",
        access_log=False,  # Its lines would hold the secrets.
        proxy_headers=False,
        server_header=False,
        limit_concurrency=MAX_CONNECTIONS,
        timeout_keep_alive=60,
        timeout_graceful_shutdown=1,
    )
    return uvicorn.Server(config)


start = Server
