"""Where the page listens, and the addresses that a phone can use."""

import errno
import ipaddress
import re
import socket
from collections.abc import Iterable

import psutil

from assistant.errors import AssistantError

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
# The first free one of a usual few, so that saved links and permissions keep working.
PORTS = range(8765, 8785)
SECURE_PORTS = range(8443, 8463)

_WIRELESS = re.compile(r"^wl|wi-?fi|wlan|wireless|^en0$", re.I)
_VIRTUAL = re.compile(
    r"docker|br-|bridge|veth|virbr|vmnet|vmware|virtual|vbox|vnic|tun|tap|wg|tailscale|vpn|^zt|zerotier|hamachi",
    re.I,
)
# Windows calls them all "Ethernet 2", so go by the maker: VirtualBox, VMware, Hyper-V, Parallels, Cisco, TAP.
_VIRTUAL_MAKERS = ("0a0027", "005056c0", "00155d", "001c42", "00059a", "00ff")


def listen_on(ports: Iterable[int], share: bool) -> socket.socket:
    for candidate in ports:
        try:
            listener = socket.create_server((EVERYWHERE if share else LOOPBACK, candidate), backlog=256)
        except OSError as error:
            cause = "is in use" if error.errno == errno.EADDRINUSE else "is not allowed"
        else:
            # Connections inherit this. Without it, each small answer waits 40 ms for an acknowledgement.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            # Small, so that a stalled phone is skipped and later sent one fresh state, not many stale ones.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 32 * 1024)
            return listener
    raise AssistantError(f"The table page cannot start: port {candidate} {cause}. Pick another with --port.")


def local_addresses() -> list[str]:
    """This machine's addresses, the likeliest Wi-Fi one first. Finding them sends no traffic."""
    running = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = []
    for name, entries in psutil.net_if_addrs().items():
        hardware = "".join(
            re.sub(r"\W", "", e.address).lower() for e in entries if e.family == psutil.AF_LINK
        )
        # A tunnel has no hardware address.
        virtual = (
            bool(_VIRTUAL.search(name)) or hardware.startswith(_VIRTUAL_MAKERS) or not hardware.strip("0")
        )
        for address in (entry.address for entry in entries if entry.family == socket.AF_INET):
            parsed = ipaddress.ip_address(address)
            if name in running and not (parsed.is_loopback or parsed.is_link_local):
                hosts_others = address.endswith(".1")  # as it does for its virtual machines
                home = address.startswith("192.168.")
                found.append(
                    (
                        virtual,
                        not _WIRELESS.search(name),
                        hosts_others,
                        not home,
                        not parsed.is_private,
                        address,
                    )
                )
    return [address for *_, address in sorted(found)]
