"""The links that open the page, and how they are printed."""

import io
import os
import sys
import threading
import webbrowser
from dataclasses import dataclass

import click
import segno

from assistant.web import network
from assistant.web.access import Access

# Colours that a terminal's theme leaves alone, since many cameras miss an inverted code.
_WHITE, _BLACK = 231, 16


@dataclass
class Links:
    port: int
    shared_port: int | None = None
    secure_port: int | None = None

    @property
    def shared(self) -> bool:
        return self.shared_port is not None

    def mc(self, access: Access) -> str:
        return f"http://{network.LOOPBACK}:{self.port}/?key={access.mc}"

    def players(self, access: Access) -> list[str]:
        port = self.shared_port or self.port
        return [f"http://{host}:{port}/?as=player&key={access.player}" for host in self._hosts()]

    def mc_phone(self, access: Access) -> list[str]:
        """Only by HTTPS, so that the MC's secret does not cross the network in the clear."""
        hosts = self._hosts() if self.secure_port else []
        return [f"https://{host}:{self.secure_port}/?key={access.mc}" for host in hosts]

    def lines(self, access: Access) -> list[str]:
        first, *others = self.players(access)
        lines = [
            f"The MC's page (keep this link to yourself): {self.mc(access)}",
            f"The players' page: {first}",
        ]
        if not self.shared:
            return [*lines, "Only this computer can open these. For phones, press Invite, or add --share."]
        lines += [f"Or, on another of this computer's networks: {link}" for link in others]
        if self.secure_port:
            secure = f"https://{self._hosts()[0]}:{self.secure_port}/?as=player&key={access.player}"
            lines += [
                f"The players' page with a microphone, which its Talk button also leads to: {secure}",
                "Browsers warn about that one, since this computer made its own certificate. Go on anyway.",
            ]
        if not network.local_addresses():
            return [
                *lines,
                "This computer is on no network. Join the phones' Wi-Fi, then press Invite on your page.",
            ]
        drawing = io.StringIO()
        segno.make_qr(first).terminal(drawing, compact=True, border=2)
        code = (click.style(row, fg=_WHITE, bg=_BLACK) for row in drawing.getvalue().splitlines())
        return [*lines, "Players on the same Wi-Fi can scan this:", *code]

    def _hosts(self) -> list[str]:
        """Looked up anew, since a laptop changes networks."""
        return (network.local_addresses() if self.shared else []) or [network.LOOPBACK]


def picture(link: str) -> bytes:
    """Its QR code, as SVG."""
    drawing = io.BytesIO()
    segno.make_qr(link).save(drawing, kind="svg", light="#fff", omitsize=True)
    return drawing.getvalue()


def open_in_browser(link: str) -> bool:
    """Whether there is a browser to ask. With no desktop, one would take over the terminal."""
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        return False
    try:
        browser = webbrowser.get()
    except webbrowser.Error:
        return False
    threading.Thread(target=browser.open, args=(link,), daemon=True).start()  # Some wait until it is closed.
    return True
