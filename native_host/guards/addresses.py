"""Web addresses, read as a browser reads them."""

import ipaddress
from dataclasses import dataclass

import ada_url

WEB_SCHEMES = ("http", "https")
_PRIVATE_ENDINGS = (".localhost", ".local", ".localdomain", ".internal", ".intranet", ".lan", ".home", ".corp", ".arpa")
# IPv6 ranges whose last 32 bits name an IPv4 host: mapped, compatible and NAT64.
_WRAPPED_IPV4 = [ipaddress.IPv6Network(prefix) for prefix in ("::ffff:0:0/96", "::/96", "64:ff9b::/96")]
_PRIVATE_IPV4 = (
    r"(?:0|10|127)\.\d+\.\d+",
    r"(?:169\.254|192\.168|198\.1[89])\.\d+",
    r"172\.(?:1[6-9]|2\d|3[01])\.\d+",
    r"100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7])\.\d+",
    r"(?:192\.0\.[02]|198\.51\.100|203\.0\.113)",
    r"2(?:2[4-9]|[3-5]\d)\.\d+\.\d+",
)
PRIVATE_ADDRESS_PATTERNS = tuple(
    rf"^[a-z]+://(?:[^/]*@)?{host}(?::\d+)?/"
    for host in (
        *(rf"{network}\.\d+" for network in _PRIVATE_IPV4),
        *(rf"[^/]*\{ending}\.*" for ending in _PRIVATE_ENDINGS),
        r"[^/.:@]+\.*",
        r"\[[^/]*\]",
    )
)
"""`Address.is_private` for blocking rules, and every IPv6 number too. They are many, as Chromium limits their size."""


@dataclass(frozen=True, slots=True)
class Address:
    href: str
    scheme: str
    host: str
    """Lower case and ASCII, without port or trailing dot."""
    origin: str
    path: str

    @property
    def is_web(self) -> bool:
        return self.scheme in WEB_SCHEMES

    @property
    def is_private(self) -> bool:
        """Whether the host is this machine or its network, as far as its spelling shows. No name is resolved."""
        try:
            number = ipaddress.ip_address(self.host.strip("[]"))
        except ValueError:
            return "." not in self.host or self.host.endswith(_PRIVATE_ENDINGS)
        if any(number in network for network in _WRAPPED_IPV4):
            number = ipaddress.IPv4Address(number.packed[-4:])
        return not number.is_global or number.is_multicast

    def is_under(self, domain: str) -> bool:
        return self.host == domain or self.host.endswith(f".{domain}")


def parse_address(url: str) -> Address | None:
    try:
        parsed = ada_url.URL(url)
    except ValueError:
        return None
    return Address(parsed.href, parsed.protocol[:-1], parsed.hostname.rstrip("."), parsed.origin, parsed.pathname)


def without_query(url: str) -> str:
    """The address without query, fragment and user info; empty if it does not parse."""
    try:
        parsed = ada_url.URL(url)
    except ValueError:
        return ""
    if not parsed.href.startswith(f"{parsed.protocol}//"):
        # The path of a `data:` or `javascript:` address is a whole document.
        return parsed.protocol
    return f"{parsed.protocol}//{parsed.host}{parsed.pathname}"
