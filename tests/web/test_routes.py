"""Who may do what, over real HTTP."""

import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from assistant import AssistantError, web
from assistant.web import network
from tests.web.requests import events, say, state

READS = ["state", "events", "form?move=feed", "menu?character=Marta", "links", "qr.svg", "log?before=9"]
WRITES = {
    "say": {"text": "Marta feeds"},
    "do": {"intent": "undo", "text": "undo"},
    "import": {},
    "seat": {"character": "Nyx"},
    "free": {"character": "Marta"},
    "renew": {"role": "mc"},
    "mute": {"muted": True},
    "sound": {},
    "voice": {"text": "Hello"},
}
PARTIAL_FEED = "Marta feeds, choleric, rolled four and three"


def lines_until(updates, revision):
    lines = []
    for _, update in zip(range(6), updates, strict=False):
        lines += update.get("lines", [])
        if update.get("state", {}).get("revision") == revision:
            break
    return lines


def test_with_no_secret_there_is_no_data(site, visit, mc):
    stranger, forger = visit(), visit()
    for name in mc.cookies:
        forger.cookies.set(name, "x" * 22)
        forger.cookies.set(name.replace("mc", "player"), "x.y")
    for client in (stranger, forger):
        answers = [client.get(link) for link in ("/", "/?key=", "/?key=é", site.mc_link[:-1])]
        answers += [client.get(f"/api/{route}") for route in READS]
        answers += [client.post(f"/api/{route}", json=body) for route, body in WRITES.items()]
        assert {answer.status_code for answer in answers} == {401}
        assert not any("Marta" in answer.text or "set-cookie" in answer.headers for answer in answers)
    assert stranger.get("/static/..%2Froutes.py").status_code == 404


def test_the_mcs_routes_refuse_a_player(site, marta):
    answers = [marta.get("/api/links"), marta.get("/api/qr.svg")]
    answers += [
        marta.post(f"/api/{route}", json=WRITES[route]) for route in ("free", "renew", "mute", "import")
    ]
    assert [answer.status_code for answer in answers] == [403] * 6
    assert not site.mic.muted


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_another_sites_host_or_origin_is_refused(site, mc, headers):
    assert mc.get("/api/state", headers=headers).status_code == 403
    assert mc.post("/api/say", json={"text": "Marta feeds"}, headers=headers).status_code == 403
    assert site.heard() == []


def test_large_odd_and_hurried_messages_are_refused(site, mc, marta):
    as_json = {"Content-Type": "application/json"}
    assert marta.post("/api/say", json={"text": "x" * 100_000}).status_code == 413
    assert marta.post("/api/say", content=iter([b" " * 3000] * 3), headers=as_json).status_code == 413
    assert marta.post("/api/say", content='{"text": "I feed"}').status_code == 415
    for body in (
        b"",
        b"[" * 2000,
        b"\xff",
        b'{"text": 3}',
        b'{"text": " "}',
        b'{"text": "I feed", "seat": "Nyx"}',
    ):
        assert marta.post("/api/say", content=body, headers=as_json).status_code == 400
    assert any(marta.post("/api/say", json={}).status_code == 429 for _ in range(300))
    assert site.heard() == []
    assert mc.get("/api/state").status_code == 200


def test_a_player_acts_for_their_own_character_alone(site, marta, visit):
    assert say(marta, "I feed, choleric, rolled four and three")["recorded"]
    assert site.sheet("Marta").hunger == 2
    say(marta, "pick one")
    site.table.say("Nyx feeds, rolled nine")
    before = site.table.campaign.revision
    for text in (
        "Dmitri feeds",
        "Nyx picks one",
        "undo",
        "new scene",
        "we roll our own dice",
        "skip",
        "remove Nyx",
    ):
        assert say(marta, text)["status"] in ("refused", "unclear"), text
    for each in site.table.lists():
        assert say(marta, "pick two", list=each["id"])["status"] == "refused"
    assert visit(site.player_link).post("/api/say", json={"text": "Nyx feeds"}).status_code == 403
    assert site.table.campaign.revision == before


def test_a_seat_is_one_phones_until_the_mc_frees_it(site, mc, marta, visit):
    other = visit(site.player_link)
    assert "another phone" in other.post("/api/seat", json={"character": "Marta"}).json()["error"]
    assert other.post("/api/seat", json={"character": "Nobody"}).status_code == 409
    marta.get(site.player_link)
    assert state(marta)["seat"] == "Marta"

    mc.post("/api/free", json={"character": "Marta"})
    other.post("/api/seat", json={"character": "Marta"})
    assert (state(marta)["seat"], state(other)["seat"]) == (None, "Marta")


def test_a_secret_roll_reaches_a_player_by_no_route(site, mc, marta):
    with events(marta) as live:
        next(live)
        assert "Feed" in say(mc, "Marta feeds, choleric, rolled four and three, in secret", key="k")["text"]
        seen = [state(marta), say(marta, "hello", key="k")]
        seen += [
            say(marta, text) for text in ("repeat", "why that total", "recap", "what's pending", "pick one")
        ]
        for text in ("pick one", "correction, sanguine", "undo", "redo"):
            assert say(mc, text)["recorded"], text
        seen += [next(live), state(marta), marta.get("/api/log?before=99").json()]
    with events(marta, after=0) as caught_up:
        seen.append(next(caught_up))

    for each in seen:
        view = each.get("state", each)
        assert not view.get("roll") and not view.get("lists")
        assert not re.search("Feed|haze", str([each.get(part) for part in ("text", "aloud", "lines", "log")]))
    assert state(mc)["roll"]["secret"]


def test_renewing_a_link_shuts_out_its_holders_at_once(site, mc, marta, visit):
    with events(marta) as live:
        next(live)
        mc.post("/api/renew", json={"role": "player"})
        assert list(live) == []
    assert marta.get("/api/state").status_code == marta.get(site.player_link).status_code == 401
    assert state(visit(mc.get("/api/links").json()["players"][0], "Marta"))["seat"] == "Marta"

    spy = visit(site.mc_link)
    mc.post("/api/renew", json={"role": "mc"})
    assert (spy.get("/api/state").status_code, mc.get("/api/state").status_code) == (401, 200)


def test_the_secrets_stay_out_of_exports(site, run):
    exported = run("--campaign", site.table.campaign.path, "export").stdout
    assert "Marta" in exported
    assert not any(link.rsplit("=", 1)[1] in exported for link in (site.mc_link, site.player_link))


def test_a_command_sent_twice_counts_once_even_across_a_restart(site, marta, mc):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: say(marta, "I feed", key="tap"), range(4)))
    site.server.stop()
    site.resume()
    assert say(marta, "I feed", key="tap")["recorded"]
    assert site.heard() == ["I feed"]

    site.table.say("Nyx hunts")
    say(mc, "undo", key="tap")
    say(mc, "undo", key="tap")
    assert site.heard() == ["I feed"]


@pytest.mark.parametrize("meanwhile", [["pick one", PARTIAL_FEED], ["undo", PARTIAL_FEED]], ids=str)
def test_a_tap_on_a_list_that_has_gone_does_not_land_on_the_next(site, marta, meanwhile):
    site.table.say(PARTIAL_FEED)
    [shown] = state(marta)["lists"]
    for line in meanwhile:
        site.table.say(line)
    before = site.table.game
    assert say(marta, "pick 2", list=shown["id"])["status"] == "refused"
    assert site.table.game == before


def test_a_roll_by_another_process_appears(site, marta, run):
    with events(marta) as live:
        next(live)
        run("--campaign", site.table.campaign.path, "chat", stdin="Nyx hunts, rolled nine\n")
        assert [line["text"][:15] for line in lines_until(live, 2)] == ["Nyx, Hunt: nine"]


def test_a_stalled_phone_holds_up_nobody_and_misses_nothing(site, mc, marta):
    with socket.socket() as phone, events(mc) as live:
        phone.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        phone.connect(("127.0.0.1", site.server.port))
        cookie = "; ".join(f"{name}={value}" for name, value in mc.cookies.items())
        phone.sendall(f"GET /api/events HTTP/1.1\r\nHost: localhost\r\nCookie: {cookie}\r\n\r\n".encode())
        next(live)
        for revision in range(2, 62):
            say(mc, "Marta slips away, rolled four")  # Each leaves a list open, so the updates grow.
            assert [line["revision"] for line in lines_until(live, revision)] == [revision]
    with events(marta, after=1) as back:
        assert [line["revision"] for line in next(back)["lines"]] == list(range(2, 62))


def test_only_sharing_asks_for_more_than_loopback(site, monkeypatch):
    asked, bind = [], socket.create_server

    def on_loopback(address, **options):
        asked.append(address[0])
        return bind(("127.0.0.1", 0), **options)

    monkeypatch.setattr(socket, "create_server", on_loopback)
    monkeypatch.setattr(network, "local_addresses", lambda: ["192.0.2.7"])  # only ever printed
    private, shared = web.start(site.table), web.start(site.table, None, True)
    private.stop()
    shared.stop()
    assert asked == ["127.0.0.1", "0.0.0.0", "0.0.0.0"]
    assert f"http://192.0.2.7:{shared.port}/" in shared.lines[1]
    assert ["█" in "".join(server.lines) for server in (private, shared)] == [False, True]


def test_a_bug_is_told_to_the_terminal_alone_and_the_page_goes_on(site, marta, monkeypatch, caplog):
    monkeypatch.delenv("MC_ASSISTANT_DEBUG")
    monkeypatch.setattr(site.table, "say", lambda *_, **__: {}["a secret roll"])
    answer = marta.post("/api/say", json={"text": "I feed"}, headers={"connection": "close"})
    assert (answer.status_code, "secret" in answer.json()["error"]) == (500, False)
    assert ("a secret roll" in caplog.text, "Traceback" in caplog.text) == (True, False)
    assert state(marta)["seat"] == "Marta"


def test_a_port_in_use_is_named(site):
    with pytest.raises(AssistantError, match=f"port {site.server.port} is in use"):
        web.start(site.table, site.server.port)


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_serve_prints_the_mcs_link_first_and_stops_cleanly():
    command = [sys.executable, "-m", "assistant", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            link = re.search(r"http://\S+", server.stdout.readline())[0]
            with httpx.Client(base_url=link.split("/?")[0], trust_env=False) as client:
                assert client.get("/api/state").status_code == 401
                client.get(link)
                with events(client) as live:
                    assert next(live)["state"]["role"] == "mc"
                    server.send_signal(signal.SIGINT)
                    assert (server.wait(30), server.stderr.read()) == (0, "Press Ctrl-C to stop.\n")
        finally:
            server.kill()
