import json
import re
from contextlib import ExitStack

import httpx
import pytest

from assistant import Table, web
from assistant.campaign.transfer import import_file
from assistant.live.mic_state import MicState

COTERIE = [
    {"name": "Marta", "pronouns": "she", "hunger": 3, "resonances": {"choleric": 2}, "stats": {"blood": 1}},
    {"name": "Dmitri", "pronouns": "he", "hunger": 2, "resources": ["old van"]},
    {"name": "Nyx"},
]


class Site:
    """A real server on loopback, over a table of three."""

    def __init__(self, table):
        self.table, self.mic = table, MicState()
        self.server = web.start(table, 0, False, self.mic)
        self.mc_link, self.player_link = re.findall(r"http://\S+", " ".join(self.server.lines))
        self.address = f"http://127.0.0.1:{self.server.port}"

    def resume(self):
        self.server = web.start(self.table, self.server.port, False, self.mic)

    def sheet(self, name):
        return self.table.game.character(name)

    def heard(self):
        """The commands that stand, after the import."""
        return [entry.heard for entry in self.table.campaign.entries()[1:]]


@pytest.fixture
def site(tmp_path):
    (tmp_path / "coterie.json").write_text(json.dumps(COTERIE))
    with Table.open(tmp_path / "table.db", seed=1) as table:
        import_file(table.campaign, tmp_path / "coterie.json")
        site = Site(table)
        yield site
        site.server.stop()


@pytest.fixture
def visit(site):
    """An HTTP client that has opened a link, and perhaps picked a character."""
    with ExitStack() as clients:

        def visit(link=None, character=None):
            client = clients.enter_context(
                httpx.Client(base_url=site.address, timeout=30, verify=False, trust_env=False)
            )
            if link:
                client.get(link).raise_for_status()
            if character:
                client.post("/api/seat", json={"character": character}).raise_for_status()
            return client

        yield visit
