"""A model server's address: whether it is sound, how far away it is, and whether a key may go there."""

import ipaddress

from ada_url import URL

from native_host.errors import Fault, SidekeepError
from native_host.language import say

_PRIVATE_NETWORKS = [
    ipaddress.ip_network(network)
    # 100.64/10 is where mesh VPNs such as Tailscale put a user's own machines.
    for network in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "fc00::/7")
]
_PRIVATE_SUFFIXES = (".local", ".lan", ".internal", ".home.arpa")


class Address:
    """An http or https base address, in its one canonical spelling."""

    def __init__(self, text: str) -> None:
        try:
            parsed = URL(text.strip())
        except ValueError:
            parsed = None
        if parsed is None or parsed.protocol not in ("http:", "https:"):
            raise SidekeepError(
                Fault.BAD_INPUT, say("That is not a server's address. Begin it with http:// or https://.")
            )
        if parsed.username or parsed.password or parsed.search or parsed.hash:
            raise SidekeepError(
                Fault.BAD_INPUT, say("Leave any password, ? or # out of the address. A key has a field of its own.")
            )
        self.origin: str = parsed.origin
        self.url: str = self.origin + parsed.pathname.rstrip("/")
        self.host: str = parsed.hostname
        try:
            ip = ipaddress.ip_address(self.host.strip("[]"))
        except ValueError:
            self.loopback = self.host == "localhost"
            self.private = "." not in self.host or self.host.endswith(_PRIVATE_SUFFIXES)
        else:
            self.loopback = ip.is_loopback or ip.is_unspecified
            self.private = self.loopback or any(ip in network for network in _PRIVATE_NETWORKS)

    def check_key(self, key: str) -> None:
        """Refuses a key that cannot travel in a header, or not safely to this address."""
        if not all("!" <= character <= "~" for character in key):
            raise SidekeepError(Fault.BAD_INPUT, say("The key holds a space or an unusual character. Copy it again."))
        if key and not self.private and not self.origin.startswith("https:"):
            raise SidekeepError(
                Fault.REFUSED, say("The key would travel to {host} unencrypted. Use https://.", host=self.host)
            )
