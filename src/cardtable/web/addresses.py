"""Where friends can reach this machine."""

import ipaddress
import socket

import psutil

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "vEthernet")


def is_loopback(host: str) -> bool:
    try:
        return _address(host).is_loopback
    except ValueError:
        return host == "localhost"


def household(host: str) -> str:
    """What limits by address count as one visitor. With IPv6, a home has a whole /64 to use."""
    try:
        address = _address(host)
    except ValueError:
        return host
    if address.version == 4 or address.is_loopback:
        return str(address)
    return str(ipaddress.IPv6Network((int(address), 64), strict=False))


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    address = ipaddress.ip_address(host)
    return getattr(address, "ipv4_mapped", None) or address


def shared_host(listening_on: str) -> str | None:
    """The address to put in invitations, or `None` if no other machine can reach the server."""
    if listening_on not in ("0.0.0.0", "::"):
        return None if is_loopback(listening_on) else listening_on
    is_up = {name: stats.isup for name, stats in psutil.net_if_stats().items()}
    found = [
        (name.startswith(_VIRTUAL), not address.is_private, str(address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and is_up.get(name)
        for address in [ipaddress.ip_address(entry.address)]
        if not (address.is_loopback or address.is_link_local)
    ]
    return min(found, key=lambda each: each[:2])[2] if found else None


def web_address(host: str, port: int, is_secure: bool = False) -> str:
    scheme = "https" if is_secure else "http"
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"
