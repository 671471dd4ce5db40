"""The process that fetches a larger model during play. It sends ("fetched",)."""

from queue import SimpleQueue

import psutil

from assistant import models
from assistant.audio.devices.worker import Message, Send, serve


def _fetch(inbox: SimpleQueue[Message], send: Send, name: str) -> None:
    psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))  # Windows' lowest priority, or Unix's
    models.ensure(name, tell=lambda _: None)
    send(("fetched",))


if __name__ == "__main__":
    serve(_fetch)
