"""Who can reach the server, and at what address."""

import re
import socket
from collections.abc import Iterator
from dataclasses import dataclass
from ipaddress import IPv4Interface
from urllib.parse import urlsplit

import ifaddr

from herotable.engine.errors import Malformed

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
_ORIGIN = re.compile(
    r"(?:(?P<scheme>https?)://)?(?P<host>(?:[a-z0-9][a-z0-9.-]{0,252}|\[[0-9a-f:]+\])(?::[0-9]{1,5})?)/?"
)


@dataclass
class Reach:
    """It is also Django's `ALLOWED_HOSTS`, looked up for each request, since a laptop may change networks."""

    port: int
    lan: bool = False
    """Whether the table is shared on the local network, at whatever addresses this machine now has."""
    public_url: str = ""
    """Where a proxy or a tunnel serves the table, if one does."""
    preferred: str = ""
    """The address that the GM chose for links and codes."""

    @property
    def local_url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def lan_urls(self) -> list[str]:
        found = (f"http://{address}:{self.port}" for address in (lan_addresses() if self.lan else ()))
        return sorted(found, key=lambda url: url != self.preferred)

    @property
    def shared_urls(self) -> list[str]:
        """What other devices can open, likeliest first."""
        return sorted(
            [*filter(None, [self.public_url]), *self.lan_urls], key=lambda url: url != self.preferred
        )

    def __iter__(self) -> Iterator[str]:
        yield from LOOPBACK
        yield from (str(urlsplit(url).hostname) for url in self.shared_urls)
        if self.lan:
            machine = socket.gethostname().removesuffix(".local")
            yield from (machine, f"{machine}.local")


def lan_addresses() -> tuple[str, ...]:
    found = [
        IPv4Interface((ip.ip, ip.network_prefix))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    return tuple(str(address.ip) for address in sorted(usable, key=_unlikeliness))


def _unlikeliness(address: IPv4Interface) -> tuple[bool, ...]:
    """That the phones are on this network. The default route is no guide, since a VPN takes it."""
    vpn = address.network.prefixlen >= 30 or not address.ip.is_private
    # A machine is the router of the networks that it makes, for VirtualBox, Docker or a hotspot.
    its_own = address.ip == address.network.network_address + 1
    return vpn, its_own, not str(address).startswith("192.168.")


def public_origin(url: str) -> str:
    """As a browser names it in `Origin`. A bare host is taken to be HTTPS."""
    found = _ORIGIN.fullmatch(url.strip().lower())
    if not found:
        raise Malformed("Give the public address with no path, like https://table.example.org.")
    scheme = found["scheme"] or "https"
    return f"{scheme}://{found['host'].removesuffix(':443' if scheme == 'https' else ':80')}"
