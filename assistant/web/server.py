"""Runs the page on a thread of its own, beside whatever else the process does."""

import asyncio
import socket
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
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
from assistant.web.links import Links, open_in_browser
from assistant.web.microphones import Microphones
from assistant.web.reader import Reader
from assistant.web.routes import Routes

if TYPE_CHECKING:
    from assistant.audio.listening.shared import SharedRecogniser

MAX_CONNECTIONS = 500


class Server:
    """A running table page. It is for this computer alone, until it is shared."""

    def __init__(
        self,
        table: Table,
        port: int | None = None,
        share: bool = False,
        mic: MicState | None = None,
        recogniser: "SharedRecogniser | None" = None,
        warn: Callable[[str], None] = lambda text: print(plain(text), file=sys.stderr),
        tell: Callable[[str], None] = print,
    ) -> None:
        self._tell = tell
        self._hub, self._warn, self._any_port = Hub(table, mic), warn, port == 0
        listener = network.listen_on([*network.PORTS, 0] if port is None else [port], share)
        self.port: int = listener.getsockname()[1]
        self.links = Links(self.port)
        room = mic or MicState()
        self._reader = Reader(table, room.floor, warn)
        microphones = Microphones(table, room, recogniser, self._alert)
        self._app = Routes(self._hub, self.links, microphones, self._reader, self.share).app()
        self._servers: dict[uvicorn.Server, Future[None]] = {}
        self._sharing = threading.Lock()
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._loop = self._runner.get_loop()
        self._thread = threading.Thread(target=self._run, name="page", daemon=True)
        self._thread.start()
        self._serve(listener)
        if share:
            self._opened_to_phones(self.port)
        table.page = self

    @property
    def lines(self) -> list[str]:
        """Its links, ready to print, the MC's first."""
        return self.links.lines(self._hub.moment.access)

    @property
    def mc_link(self) -> str:
        return self.links.mc(self._hub.moment.access)

    def share(self) -> None:
        """Let phones on the network join, at a port of their own."""
        with self._sharing:
            if not self.links.shared:
                listener = network.listen_on([0] if self._any_port else [*network.PORTS, 0], share=True)
                self._serve(listener)
                self._opened_to_phones(listener.getsockname()[1])

    def invite(self) -> str:
        self.share()
        if not network.local_addresses():
            raise AssistantError("This computer is on no network. Join the phones' Wi-Fi, and ask again.")
        self._tell("\n".join(self.lines[1:]))
        return "Phones on this Wi-Fi can now join. The code to scan is in my window, and under Invite."

    def open(self) -> str:
        if not open_in_browser(self.mc_link):
            raise AssistantError("I found no browser to open. Your link is at the top of my window.")
        return "Opening your page."

    def stop(self) -> None:
        if self._loop.is_closed():
            return
        self._hub.table.page = None
        self._hub.close()
        for server in self._servers:
            server.should_exit = True
        wait(self._servers.values())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._reader.close()

    def _run(self) -> None:
        with self._runner:
            self._loop.run_forever()

    def _serve(self, listener: socket.socket, pem: Path | None = None) -> None:
        server = _server(self._app, pem, first=not self._servers)
        running = asyncio.run_coroutine_threadsafe(server.serve([listener]), self._loop)
        self._servers[server] = running
        while not server.started:
            if running.done() or not self._thread.is_alive():
                raise AssistantError("The table page could not start. Try another port with --port.")
            time.sleep(0.005)

    def _opened_to_phones(self, port: int) -> None:
        if secure := self._secure(self._any_port):
            self._serve(*secure)
            self.links.secure_port = secure[0].getsockname()[1]
        self.links.shared_port = port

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


def _server(app: ASGIApp, pem: Path | None, first: bool) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        ssl_certfile=pem,
        ws="none",
        lifespan="on" if first else "off",  # They all serve one app, which starts once.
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
