"""Who is asking: the two secret links, and which phone holds which character."""

import hashlib
import secrets
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Literal

from assistant.campaign import Campaign
from assistant.errors import AssistantError
from assistant.rules.sheet import Sheet

Role = Literal["mc", "player"]

_SETTING = "page"


def _secret() -> str:
    return secrets.token_urlsafe(16)


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


@dataclass(frozen=True)
class Visitor:
    role: Role
    device: str = ""  # a digest of a player's cookie, so the campaign file holds no cookie


@dataclass(frozen=True)
class Access:
    """Kept with the campaign, so that links and seats outlast a restart."""

    # Browsers share cookies between ports, so each campaign names its own.
    label: str = field(default_factory=lambda: secrets.token_hex(4))
    mc: str = field(default_factory=_secret)
    player: str = field(default_factory=_secret)
    seats: dict[str, str] = field(default_factory=dict)  # device -> character
    sheets: dict[str, list[int]] = field(default_factory=dict)  # device -> their id, and since which revision
    formerly: dict[str, list[str]] = field(default_factory=dict)  # device -> their earlier names

    def role_of(self, secret: str) -> Role | None:
        return "mc" if _same(secret, self.mc) else "player" if _same(secret, self.player) else None

    def cookie_name(self, role: Role) -> str:
        return f"{role}-{self.label}"

    def cookie(self, role: Role, cookies: Mapping[str, str]) -> str:
        """What a browser gets for opening a link. A phone that already has one keeps it, and so its seat."""
        if role == "mc":
            return self.mc
        if self.visitor(cookies, as_player=True):
            return cookies[self.cookie_name("player")]
        return f"{self.player}.{_secret()}"

    def visitor(self, cookies: Mapping[str, str], *, as_player: bool) -> Visitor | None:
        """`as_player` lets an MC try the players' link in another tab."""
        if not as_player and _same(cookies.get(self.cookie_name("mc"), ""), self.mc):
            return Visitor("mc")
        secret, _, device = cookies.get(self.cookie_name("player"), "").partition(".")
        if device and _same(secret, self.player):
            return Visitor("player", hashlib.sha256(device.encode(errors="replace")).hexdigest()[:32])
        return None

    def renewed(self, role: Role) -> "Access":
        if role == "mc":
            return replace(self, mc=_secret())
        return replace(self.freed(*self.seats), player=_secret())

    def seated(self, device: str, sheet: Sheet, revision: int) -> "Access":
        others = self.freed(device)
        if any(
            (name, others.sheets[other][0]) == (sheet.name, sheet.id) for other, name in others.seats.items()
        ):
            raise AssistantError(f"{sheet.name} is on another phone. Ask the MC to free that seat.")
        return replace(
            others,
            seats=others.seats | {device: sheet.name},
            sheets=others.sheets | {device: [sheet.id, revision]},
        )

    def freed(self, *devices: str) -> "Access":
        seats = {device: name for device, name in self.seats.items() if device not in devices}
        sheets = {device: sheet for device, sheet in self.sheets.items() if device in seats}
        formerly = {device: names for device, names in self.formerly.items() if device in seats}
        return replace(self, seats=seats, sheets=sheets, formerly=formerly)


def read(campaign: Campaign) -> Access:
    saved = campaign.setting(_SETTING)
    return Access(**saved) if saved else change(campaign, lambda access: access)


def change(campaign: Campaign, how: Callable[[Access], Access]) -> Access:
    with campaign.turn():
        access = how(Access(**campaign.setting(_SETTING, {})))
        campaign.set_setting(_SETTING, asdict(access))
    return access
