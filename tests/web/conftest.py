import json
import os
import re
import shutil
import socket
from contextlib import ExitStack, closing
from types import SimpleNamespace
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from assistant import Table, web
from assistant.audio.handsfree.mic_state import MicState
from assistant.campaign.transfer import import_file
from assistant.config import Config, ListenConfig
from assistant.web import network
from tests.web.pages import LAPTOP, PHONE, tap

COTERIE = [
    {"name": "Marta", "pronouns": "she", "hunger": 3, "resonances": {"choleric": 2}, "stats": {"blood": 1}},
    {"name": "Dmitri", "pronouns": "he", "hunger": 2, "resources": ["old van"]},
    {"name": "Nyx"},
]


class Site:
    """A real server on loopback, over a table of three."""

    def __init__(self, table, share, recogniser):
        self.table, self.mic, self.warnings = table, MicState(), []
        self._how = (share, self.mic, recogniser, self.warnings.append)
        self.server = web.start(table, 0, *self._how)
        self.mc_link, self.player_link = re.findall(r"http://\S+", " ".join(self.server.lines))
        self.address = f"http://127.0.0.1:{self.server.port}"

    def resume(self):
        self.server = web.start(self.table, self.server.port, *self._how)

    def sheet(self, name):
        return json.loads(
            json.dumps(self.table.sheet(name)), object_hook=lambda keys: SimpleNamespace(**keys)
        )

    def heard(self):
        """The commands that stand, after the import."""
        return [entry.heard for entry in self.table.campaign.entries()[1:]]


@pytest.fixture
def shared(monkeypatch):
    """Has `site` shared, as if on no network, but still bound to loopback alone."""
    bind = socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda at, **how: bind(("127.0.0.1", at[1]), **how))
    monkeypatch.setattr(network, "local_addresses", lambda: [])


@pytest.fixture(scope="module")
def loaded_recogniser():
    from assistant.audio.listening.shared import SharedRecogniser

    with closing(SharedRecogniser(ListenConfig(engine="whisper"), print)) as recogniser:
        assert recogniser.wait_until_tried(), recogniser.fault
        yield recogniser


@pytest.fixture
def recogniser():
    """A module that speaks overrides this with `loaded_recogniser`."""


@pytest.fixture(scope="module")
def browser(recording):
    """Its microphone plays `recording` once, each time that it is opened."""
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    flags = ["--disable-gpu", "--disable-quic", "--use-fake-device-for-media-stream"]
    with sync_playwright() as playwright:
        found = {"executable_path": path} if path else {"channel": "chrome"}
        args = [*flags, f"--use-file-for-fake-audio-capture={recording}%noloop"]
        browser = playwright.chromium.launch(args=args, **found)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    return tmp_path_factory.mktemp("microphone") / "said.wav"


@pytest.fixture
def cast():
    return COTERIE


@pytest.fixture
def config():
    return Config()


@pytest.fixture
def site(tmp_path, request, recogniser, cast, config):
    if share := "shared" in request.fixturenames:
        request.getfixturevalue("shared")
    (tmp_path / "coterie.json").write_text(json.dumps(cast))
    with Table.open(tmp_path / "table.db", config, seed=1) as table:
        if cast:
            import_file(table.campaign, tmp_path / "coterie.json")
        site = Site(table, share, recogniser)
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


@pytest.fixture
def screen(browser, site):
    """Opens the MC's page, or with a name that player's. No script may fail, and no request may leave."""
    contexts, faults = [], []

    def screen(character=None, link=None, **device):
        contexts.append(browser.new_context(**device or (PHONE if character or link else LAPTOP)))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "request",
            lambda request: urlsplit(request.url).hostname == "127.0.0.1" or faults.append(request.url),
        )
        page.goto(link or (site.player_link if character else site.mc_link))
        if character:
            tap(page, character)
        expect(page.get_by_role("heading", level=1, name=character)).to_be_visible()
        return page

    yield screen
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def mc(site, visit):
    return visit(site.mc_link)


@pytest.fixture
def marta(site, visit):
    return visit(site.player_link, "Marta")
