"""The addresses, codes and certificate that bring a phone to the page."""

import re
import socket
import ssl
import stat
import sys
from datetime import timedelta
from types import SimpleNamespace

import httpx
import psutil
import pytest
from cryptography import x509

from assistant import web
from assistant.web import certificate, network
from assistant.web.access import Access
from assistant.web.links import Links

CARD = "a4:83:e7:10:20:30"


@pytest.mark.parametrize(
    ("real", "decoy"),
    [
        (("wlan0", "10.0.0.5", CARD), ("docker0", "172.17.0.1", "02:42:ac:11:00:02")),
        (("Wi-Fi", "192.168.86.20", CARD), ("Ethernet 2", "192.168.56.1", "0A-00-27-00-00-0C")),
        (("Ethernet", "10.1.1.7", CARD), ("Ethernet 3", "192.168.200.14", "00-05-9A-3C-7A-00")),
        (("Wi-Fi", "172.20.10.2", CARD), ("NordLynx", "10.5.0.2", None)),
        (("en1", "10.0.0.5", CARD), ("ppp0", "192.168.42.10", None)),
        (("enp3s0", "10.0.0.5", CARD), ("ztks575eoa", "192.168.192.4", "3e:11:22:33:44:55")),
        (("enp3s0", "10.9.0.5", CARD), ("lxdbr0", "10.1.2.1", "00:16:3e:00:00:01")),
    ],
    ids=lambda card: card[0],
)
def test_the_real_network_comes_before_a_vpn_or_a_virtual_machine(monkeypatch, real, decoy):
    useless = [("lo", "127.0.0.1", None), ("eth8", "169.254.3.3", CARD), ("down", "192.168.1.9", CARD)]
    cards = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        + [SimpleNamespace(family=psutil.AF_LINK, address=hardware)] * bool(hardware)
        for name, address, hardware in (decoy, *useless, real)
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: cards)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "down") for n in cards})
    assert network.local_addresses() == [real[1], decoy[1]]


def test_the_terminals_code_sets_its_own_colours(monkeypatch):
    monkeypatch.setattr(network, "local_addresses", lambda: ["192.0.2.7"])  # only ever printed
    rows = [line for line in Links(8765, 8765).lines(Access()) if re.search("[█▀▄]", line)]
    white_on_black = "\x1b[38;5;231m\x1b[48;5;16m"
    assert all(row.startswith(white_on_black) for row in rows)
    assert set(rows[0].removeprefix(white_on_black).removesuffix("\x1b[0m")) == {"█"}  # the light margin


def test_https_serves_the_same_table_and_seat_as_http(shared, site, visit, home):
    marta = visit(site.player_link, "Marta")
    onward = marta.get("/secure?as=player").headers["location"]
    assert onward == f"https://127.0.0.1:{site.server.links.secure_port}/?as=player"
    secure = onward.removesuffix("/?as=player")
    trusting = ssl.create_default_context(cafile=home / "page-certificate.pem")
    with httpx.Client(base_url=secure, verify=trusting, trust_env=False) as phone:
        assert phone.get("/api/state").status_code == 401
        phone.cookies = marta.cookies
        for origin, status in ((site.address, 403), (secure, 200)):
            assert (
                phone.post("/api/say", json={"text": "I hunt"}, headers={"Origin": origin}).status_code
                == status
            )
    assert marta.post("/api/say", json={"text": "I stay chill"}).json()["recorded"]
    assert site.heard() == ["I hunt", "I stay chill"]


def test_the_mcs_phone_gets_its_link_by_https_alone(shared, site, visit):
    mc = visit(site.mc_link)
    [link] = mc.get("/api/links").json()["phone"]
    assert link.startswith("https://")
    assert visit(link).get("/api/state").json()["role"] == "mc"
    assert [mc.get(f"/api/qr.svg?role=mc&network={n}").status_code for n in (0, 1)] == [200, 404]


def test_the_certificate_is_private_kept_and_no_authority(tmp_path):
    path = certificate.ensure(tmp_path, ["192.0.2.7"])
    first = path.read_bytes()
    assert sys.platform == "win32" or stat.S_IMODE(path.stat().st_mode) == 0o600
    constraints = x509.load_pem_x509_certificate(first).extensions.get_extension_for_class(
        x509.BasicConstraints
    )
    assert not constraints.value.ca
    assert certificate.ensure(tmp_path, ["192.0.2.7"]).read_bytes() == first
    assert certificate.ensure(tmp_path, ["192.0.2.8"]).read_bytes() != first
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    "kept", [0, 200, 500, None], ids=["empty", "half a key", "no certificate", "expiring"]
)
def test_a_damaged_or_expiring_certificate_is_made_anew(tmp_path, monkeypatch, kept):
    with monkeypatch.context() as patch:
        patch.setattr(certificate, "_LIFE", timedelta(hours=1))
        path = certificate.ensure(tmp_path, [])
    path.write_bytes(old := path.read_bytes()[:kept])
    assert certificate.ensure(tmp_path, []).read_bytes() != old
    ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path)


def test_typing_goes_on_when_no_certificate_can_be_saved(shared, site, home):
    (home / "page-certificate.pem").unlink()
    (home / "page-certificate.pem").mkdir()
    warnings = []
    server = web.start(site.table, 0, True, warn=warnings.append)
    server.stop()
    assert "Phones can type but not speak" in warnings[0]
    assert "https" not in " ".join(server.lines)


def test_moving_between_two_homes_settles_on_one_certificate(tmp_path):
    made = [certificate.ensure(tmp_path, [home]).read_bytes() for home in ["192.0.2.7", "198.51.100.4"] * 2]
    assert made[0] != made[1] == made[2] == made[3]
