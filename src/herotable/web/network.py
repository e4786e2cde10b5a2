"""Who can reach the server, and at what address."""

import socket
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr

from herotable.engine.errors import Malformed

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


@dataclass(frozen=True)
class Reach:
    port: int
    lan: tuple[str, ...] = ()
    """This machine's addresses on the local network, if the table is shared there."""
    public_url: str = ""
    """Where a proxy serves the table, if one does."""

    @property
    def local_url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def shared_urls(self) -> list[str]:
        """What other devices can open, likeliest first."""
        return [*filter(None, [self.public_url]), *(f"http://{address}:{self.port}" for address in self.lan)]

    @property
    def hosts(self) -> list[str]:
        machine = socket.gethostname().removesuffix(".local")
        named = [machine, f"{machine}.local"] if self.lan else []
        return [*LOOPBACK, *named, *(str(urlsplit(url).hostname) for url in self.shared_urls)]


def lan_addresses() -> tuple[str, ...]:
    found = [ip_address(str(ip.ip)) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    if not usable:
        raise Malformed("This machine is on no network, so the table cannot be shared. Join one first.")
    # Home routers hand out 192.168; 172 is more often a container's bridge.
    return tuple(sorted(usable, key=lambda a: (not a.startswith("192.168."), a.startswith("172."))))


def public_origin(url: str) -> str:
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.path in ("", "/"):
            return f"{parts.scheme}://{parts.netloc.lower()}"
    except ValueError:
        pass
    raise Malformed("Give the public address with no path, like https://table.example.org.")
