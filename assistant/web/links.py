"""The links that open the page, and how they are printed."""

import io
from dataclasses import dataclass

import segno

from assistant.web import network
from assistant.web.access import Access


@dataclass(frozen=True)
class Links:
    port: int
    shared: bool

    def mc(self, access: Access) -> str:
        return f"http://{network.LOOPBACK}:{self.port}/?key={access.mc}"

    def players(self, access: Access) -> list[str]:
        """One for each of this machine's addresses, looked up anew since a laptop changes networks."""
        hosts = (network.local_addresses() if self.shared else []) or [network.LOOPBACK]
        return [f"http://{host}:{self.port}/?as=player&key={access.player}" for host in hosts]

    def code(self, access: Access) -> segno.QRCode:
        return segno.make_qr(self.players(access)[0])

    def lines(self, access: Access) -> list[str]:
        first, *others = self.players(access)
        lines = [
            f"The MC's page (keep this link to yourself): {self.mc(access)}",
            f"The players' page: {first}",
        ]
        if not self.shared:
            return [*lines, "Only this computer can open these. Add --share to let phones join."]
        lines += [f"Or, on another of this computer's networks: {link}" for link in others]
        if not network.local_addresses():
            return [
                *lines,
                "This computer is on no network. Join the phones' Wi-Fi, then press Invite on your page.",
            ]
        drawing = io.StringIO()
        self.code(access).terminal(drawing, compact=True, border=2)
        return [*lines, "Players on the same Wi-Fi can scan this:", *drawing.getvalue().splitlines()]
