"""Runs the page on a thread of its own, beside whatever else the process does."""

import threading
import time
from typing import TYPE_CHECKING

import uvicorn

from assistant.errors import AssistantError
from assistant.table import Table
from assistant.web import network
from assistant.web.hub import Hub
from assistant.web.links import Links
from assistant.web.routes import Routes

if TYPE_CHECKING:
    from assistant.live.mic_state import MicState

MAX_CONNECTIONS = 500


class Server:
    """A running table page. `lines` are its links, ready to print, the MC's first."""

    def __init__(self, table: Table, port: int | None, share: bool, mic: "MicState | None") -> None:
        self._hub = Hub(table, mic)
        listener = network.listen_on(port, share)
        links = Links(listener.getsockname()[1], share)
        self.port = links.port
        self.lines = links.lines(self._hub.moment.access)
        config = uvicorn.Config(
            Routes(self._hub, links).app(),
            ws="none",
            lifespan="on",
            log_config=None,
            log_level="critical",
            access_log=False,  # Its lines would hold the secrets.
            proxy_headers=False,
            server_header=False,
            limit_concurrency=MAX_CONNECTIONS,
            timeout_keep_alive=60,
            timeout_graceful_shutdown=1,
        )
        self._uvicorn = uvicorn.Server(config)
        self._thread = threading.Thread(
            target=self._uvicorn.run, args=([listener],), name="page", daemon=True
        )
        self._thread.start()
        while not self._uvicorn.started:
            if not self._thread.is_alive():
                raise AssistantError("The table page could not start. Try another port with --port.")
            time.sleep(0.005)

    def stop(self) -> None:
        self._hub.close()
        self._uvicorn.should_exit = True
        self._thread.join()


def start(
    table: Table, port: int | None = None, share: bool = False, mic: "MicState | None" = None
) -> Server:
    return Server(table, port, share, mic)
