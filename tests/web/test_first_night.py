"""A first night from an empty folder: by taps in a real browser, and by the command that a new MC runs."""

import re
import socket
import sys
import webbrowser
from queue import Queue
from subprocess import PIPE, Popen
from types import SimpleNamespace

import httpx
import numpy as np
import psutil
import pytest
from playwright.sync_api import expect

from assistant.audio.listening.ears import Utterance
from assistant.audio.listening.recogniser import Transcript
from assistant.audio.overhearing.overhearer import Overhearer
from assistant.audio.overhearing.speakers import Speakers
from assistant.speakers.voiceprint import Voiceprint
from assistant.web import network
from tests.pack.test_new import other_dice
from tests.web.pages import LAPTOP, PHONE, button, card, enlarge, look, press, settle, tap

pytestmark = pytest.mark.parametrize("cast", [[]], ids=["new campaign"])

GAME = b"""# Night Shift

## Keep Your Cool

When you **keep your cool**, roll +Nerve. On a 10+, you do it. On a 7-9, it costs you. On a miss, you panic.
"""


@pytest.fixture
def bound(monkeypatch):
    """Every address that is asked for from now on. Each is given loopback in its place."""
    asked, bind = [], socket.create_server
    monkeypatch.setattr(
        socket, "create_server", lambda at, **how: asked.append(at[0]) or bind(("127.0.0.1", at[1]), **how)
    )
    monkeypatch.setattr(network, "local_addresses", lambda: ["127.0.0.1"])
    return asked


def cut_off(page, name):
    """Taps a button while the network is down, and brings the network back."""
    settle(page)
    page.context.set_offline(True)
    press(button(page.locator("dialog[open], body:not(:has(dialog[open]))"), name).first)
    expect(button(page.locator("#outbox"), "Drop")).to_be_in_viewport()
    look(page, f"first-cut-{page.viewport_size['width']}", axe=False)
    page.context.set_offline(False)
    expect(page.locator("#outbox")).to_be_empty()


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone, large text"])
def test_a_first_night_by_taps_with_the_network_cut_twice(site, screen, bound, device):
    mc, width = screen(**device), device["viewport"]["width"]
    if device is PHONE:
        enlarge(mc)

    def see(name, axe=False):
        look(mc, f"first-{width}-{name}", axe)

    see("game", axe=True)
    tap(mc, "Dungeon World")
    expect(button(mc, "Dungeon World")).to_have_attribute("aria-pressed", "true")
    tap(mc, "Coterie")
    tap(mc, "Next")
    see("characters")
    tap(mc, "New character")
    mc.get_by_label("Name").fill("Lucian")
    cut_off(mc, "New character")
    tap(mc, "+2")
    see("scores")
    tap(mc, "Done")
    expect(card(mc, "Lucian")).to_have_count(1)
    tap(mc, "Next")

    tap(mc, "Invite phones")
    expect(button(mc, "Let phones")).to_be_visible()
    assert network.EVERYWHERE not in bound
    tap(mc, "Let phones")
    expect(mc.get_by_role("img", name="QR code of the players' link")).to_be_visible()
    assert network.EVERYWHERE in bound
    see("invite")
    lucian = screen("Lucian", link=mc.get_by_role("link").inner_text())
    enlarge(lucian)
    tap(mc, "Close")
    expect(mc.locator("#first-night")).to_contain_text("On a phone: Lucian")
    tap(mc, "Next")
    see("voices")
    microphone, overhearer = Speakers(site.table, "test"), Overhearer(site.table, lambda: 0)
    tap(mc, "Learn voices")
    tap(mc, "Go round the table")
    expect(button(mc, "Finish")).to_be_visible()
    see("round")
    for name, vector in zip(("I'm the MC.", "I'm Lucian."), np.eye(2, dtype=np.float32), strict=True):
        said = Transcript(f"{name} I was born in Leeds.", voiceprint=Voiceprint(vector, 8, "test"))
        microphone.answer(Utterance(said, 0, 0, None), overhearer.overhear)
    expect(button(mc, "Forget : Lucian")).to_be_visible()
    see("learnt", axe=True)
    tap(mc, "Close")
    tap(mc, "Next")
    expect(mc.locator("#first-night")).to_contain_text("Lucian feeds")
    see("roll")

    tap(lucian, "Feed")
    cut_off(lucian, "Choleric")
    expect(mc.locator("#first-night")).to_contain_text("That is all it takes: Lucian, Feed")
    look(lucian, f"first-{width}-player", axe=False)
    tap(mc, "Start playing")
    mc.reload()
    expect(card(mc, "Lucian")).to_be_visible()
    expect(mc.locator("#first-night")).to_have_count(0)
    assert [each for each in site.heard() if "Feed" in each] == ["Feed, Choleric"]


def test_a_game_comes_from_its_own_file_and_a_bad_file_changes_nothing(site, screen, home):
    mc = screen()
    picker = mc.get_by_label("Its moves")
    picker.set_input_files(
        {"name": "notes.md", "mimeType": "text/markdown", "buffer": b"# Shopping\n\nEggs."}
    )
    expect(mc.locator("#log .refused")).to_contain_text("no move")
    assert list(home.glob("games/*")) == []
    picker.set_input_files({"name": "Night Shift.md", "mimeType": "text/markdown", "buffer": GAME})
    expect(button(mc, "Night Shift")).to_have_attribute("aria-pressed", "true")
    expect(mc.locator(".report")).to_contain_text("Keep Your Cool")
    look(mc, "first-own-game")
    for line in ("add a character called Ada", "two"):
        site.table.say(line)
    assert site.table.say("Ada keeps her cool, rolled seven").roll["total"] == 9


def test_a_game_comes_from_a_modules_folder_unless_it_rolls_other_dice(site, screen, home, tmp_path):
    mc, module = screen(), other_dice(tmp_path)
    picker = mc.get_by_label("Its Foundry module")
    picker.set_input_files(module)
    expect(mc.locator("#log .refused")).to_contain_text("rolls 2d10")
    (module / "sheet-config.mjs").unlink()
    picker.set_input_files(module)
    expect(button(mc.locator("#first-night"), "Night")).to_have_attribute("aria-pressed", "true")
    expect(mc.locator(".report")).to_contain_text("1 playbook: Fixer")


def test_phones_are_let_in_by_voice_but_not_by_a_player(site, visit, bound, capsys):
    player = visit(site.player_link, "Marta")
    assert player.post("/api/share", json={}).status_code == 403
    assert player.post("/api/say", json={"text": "invite the phones"}).json()["status"] == "refused"
    assert network.EVERYWHERE not in bound
    assert "can now join" in site.table.say("invite the phones").spoken
    link = re.search(r"http://\S+", printed := capsys.readouterr().out)[0]
    assert visit(link).get("/api/state").json()["role"] == "player"
    assert site.mc_link not in printed


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a desktop")
def test_open_the_page_gives_the_mcs_link_to_the_browser(site, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"):
        monkeypatch.delenv(name, raising=False)
    assert "no browser" in site.table.say("open the page").text
    opened = Queue()
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr(webbrowser, "get", lambda: SimpleNamespace(open=opened.put))
    assert site.table.say("open the page").status == "done"
    assert opened.get(timeout=20) == site.mc_link


@pytest.mark.heavy
def test_with_no_command_it_offers_the_page_to_this_computer_alone(cast, tmp_path):
    (tmp_path / "quiet.toml").write_text('[voice]\nengine = "off"\n[listen]\ndevice = "no such microphone"')
    command = [sys.executable, "-m", "assistant", "--config", tmp_path / "quiet.toml"]
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True) as program:
        try:
            link = next(found[0] for line in program.stderr if (found := re.search(r"http://\S+", line)))
            with httpx.Client(base_url=link.partition("/?")[0], trust_env=False, timeout=60) as mc:
                mc.get(link).raise_for_status()
                assert mc.get("/api/state").json()["first_night"]["game"] == "Coterie"
            sockets = psutil.Process(program.pid).net_connections()
            assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
            assert any("set us up" in line for line in program.stdout)
        finally:
            program.terminate()
