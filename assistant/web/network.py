"""Where the page listens, and the addresses that a phone can use."""

import errno
import ipaddress
import re
import socket

import psutil

from assistant.errors import AssistantError

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
DEFAULT_PORTS = range(8765, 8785)

_VIRTUAL = re.compile(r"docker|br-|bridge|veth|virbr|vmnet|vmware|virtualbox|vbox|tun|tap|wg|tailscale", re.I)


def listen_on(port: int | None, share: bool) -> socket.socket:
    """Without a port, the first free one of the usual few, so that saved links keep working."""
    for candidate in DEFAULT_PORTS if port is None else [port]:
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
    found = [
        (bool(_VIRTUAL.search(name)), not address.startswith("192.168."), not parsed.is_private, address)
        for name, entries in psutil.net_if_addrs().items()
        for address in (entry.address for entry in entries if entry.family == socket.AF_INET)
        if name in running
        and not ((parsed := ipaddress.ip_address(address)).is_loopback or parsed.is_link_local)
    ]
    return [address for *_, address in sorted(found)]
