"""How long a command takes from one phone to every screen, over loopback.

    python -m benchmarks.page [--clients 8 80] [--commands 200]

It runs the real `serve` process. One client is the MC and the rest are players, each with a character.
One more phone has stopped reading. Every tenth command is sent twice at once, and one player's stream is
cut and resumed every twenty. A screen counts when its update arrives; the browser's drawing is not timed.
The baseline is a request for a static file.
"""

import argparse
import asyncio
import itertools
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

import httpx

SYLLABLES = ["Mar", "Dim", "Zek", "Luc", "Bel", "Tor", "Ish", "Quin", "Hal", "Yev"]
ENDINGS = ["ta", "itri", "ander", "opold", "wyn", "umbra", "esco", "ifax"]
NAMES = ["".join(parts) for parts in itertools.product(SYLLABLES, ENDINGS)]
GAP_SECONDS = 0.05


class Screen:
    """Follows the event stream as the page does, and notes when each line arrives."""

    def __init__(self, client):
        self.client, self.revision, self.arrivals, self.task = client, None, [], None

    def connect(self):
        if self.task:
            self.task.cancel()
        self.task = asyncio.create_task(self._follow())

    async def _follow(self):
        query = {} if self.revision is None else {"after": self.revision}
        async with self.client.stream("GET", "/api/events", params=query) as events:
            async for event in events.aiter_lines():
                if event and "state" in (update := json.loads(event.removeprefix("data: "))):
                    self.revision = update["state"]["revision"]
                    if not update.get("afresh"):
                        self.arrivals += [(line["revision"], time.perf_counter()) for line in update["lines"]]


async def play(links, clients, commands):
    async with AsyncExitStack() as stack:

        async def join(link, character=None):
            client = httpx.AsyncClient(
                base_url=link.split("/?")[0], timeout=30, verify=False, trust_env=False
            )
            await stack.enter_async_context(client)
            await client.get(link)
            while (
                character
                and (await client.post("/api/seat", json={"character": character})).status_code == 429
            ):
                await asyncio.sleep(0.2)
            return client

        mc = await join(links[0])
        players = [await join(links[1], name) for name in NAMES[: clients - 1]]
        await stack.enter_async_context(players[0].stream("GET", "/api/events"))  # the stalled phone
        screens = [Screen(client) for client in (mc, *players)]
        for screen in screens:
            screen.connect()
        while any(screen.revision is None for screen in screens):
            await asyncio.sleep(0.01)

        first, sent = screens[0].revision + 1, []
        for number in range(commands):
            sender, text = (
                (mc, "new scene")
                if number % 25 == 24
                else (players[number % len(players)], "I feed, choleric")
            )
            sent.append(time.perf_counter())
            taps = [
                sender.post("/api/say", json={"text": text, "key": str(number)})
                for _ in range(1 + (number % 10 == 0))
            ]
            for response in await asyncio.gather(*taps):
                response.raise_for_status()
            await asyncio.sleep(GAP_SECONDS)
            if number % 20 == 10:
                screens[-1].connect()
        await asyncio.sleep(1)
        for screen in screens:
            screen.task.cancel()

        baseline = []
        for _ in range(50):
            start = time.perf_counter()
            await mc.get("/static/icon.svg")
            baseline.append(1000 * (time.perf_counter() - start))
    return report(clients, screens, dict(enumerate(sent, first)), statistics.median(baseline))


def report(clients, screens, sent, baseline):
    seen = [dict(screen.arrivals) for screen in screens]
    lost = sum(len(sent.keys() - each.keys()) for each in seen)
    doubled = sum(
        len(screen.arrivals) - len(sent.keys() & each.keys())
        for screen, each in zip(screens, seen, strict=True)
    )
    delays = [1000 * (max(each.get(revision, at) for each in seen) - at) for revision, at in sent.items()]
    median, p95 = statistics.median(delays), statistics.quantiles(delays, n=20)[-1]
    return f"| {clients} | {len(sent)} | {lost} | {doubled} | {median:.0f} | {p95:.0f} | {baseline:.1f} |"


def measure(clients, commands):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "coterie.csv").write_text("\n".join(["name", *NAMES[: clients - 1]]))
        Path(folder, "config.toml").touch()
        program = [sys.executable, "-m", "assistant", "--campaign", "table.db", "--config", "config.toml"]
        subprocess.run([*program, "import", "coterie.csv"], cwd=folder, check=True, capture_output=True)
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([*program, "serve", "--port", "0"], cwd=folder, text=True, **pipes) as server:
            try:
                links = [re.search(r"http://\S+", server.stdout.readline())[0] for _ in range(2)]
                return asyncio.run(play(links, clients, commands))
            finally:
                server.terminate()


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--clients", type=int, nargs="+", default=[8, 80], help=f"from 2 to {len(NAMES)}")
    parser.add_argument("--commands", type=int, default=200)
    arguments = parser.parse_args()
    print("| clients | commands | lost | doubled | to every screen: median, ms | p95, ms | static file, ms |")
    print("| --- " * 7 + "|")
    for clients in arguments.clients:
        print(measure(clients, arguments.commands), flush=True)


if __name__ == "__main__":
    main()
