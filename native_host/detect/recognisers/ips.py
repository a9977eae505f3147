"""Network addresses that point to someone's machine: IPv4, IPv6 and MAC."""

import re
from collections.abc import Iterator
from ipaddress import IPv6Address

from native_host.detect.folding import Folded, Pattern
from native_host.detect.spans import Kind, Span

_OCTET = r"(25[0-5]|2[0-4]\d|[01]?\d?\d)"
_FOUR = Pattern(
    rf"\b{_OCTET}((\.|\[\.\]){_OCTET}){{3}}\b|\b(ip|ec2|c|cpe|host|static|dynamic|dyn|pool|dsl)(-{_OCTET}){{4}}\b"
)
_SIX = Pattern(r"\b[0-9a-f]{4}(:[0-9a-f]{0,4}){2,7}\b(::)?")
_MAC = Pattern(r"\b[0-9a-f]{2}((:[0-9a-f]{2}){5,}|(-[0-9a-f]{2}){5,})\b|\b[0-9a-f]{4}(\.[0-9a-f]{4}){2}\b")

_MAC_LENGTH = 17
# Loopback, masks and public resolvers are the same for everyone.
_EVERYONES = re.compile(rb"(?:0|127|255|224)\.|(?:8\.8\.8\.8|8\.8\.4\.4|1\.1\.1\.1|9\.9\.9\.9)\b")
_VERSION = re.compile(
    rb"(?:(?:version|release|build|firmware|section|chapter|clause|abschnitt|oid|\bver?|\bv|rfc ?\d+)\W{0,4}"
    rb"|[=<>~]= ?|\d\.|[a-z][-_]|:(?:amd64|arm64|all) (?:\S+ )?|[a-z]/)\Z"
)
_MORE_OF_A_VERSION = re.compile(rb"\.\d{1,3}\b|[-+~](?:[a-z]|\d+(?![\d.]))")
# tcpdump writes "IP 10.0.0.5.80 > 10.0.0.9.443:".
_IN_A_DUMP, _THEN_A_PORT = re.compile(rb"(?:\bip|>) \Z"), re.compile(rb"\.\d{1,5}(?: >|:)")
_CUE = re.compile(rb"\b(?:ip\w{0,8}|host|server|serveur|servidor|dns|gateway|ping|address|from)\b|//|@")


def _is_address(view: Folded, start: int, end: int) -> bool:
    if _EVERYONES.match(view.lower, start):
        return False
    if _THEN_A_PORT.match(view.lower, end) and view.before(start, _IN_A_DUMP, 4):
        return True
    if _MORE_OF_A_VERSION.match(view.lower, end) or view.before(start, _VERSION, 40):
        return False
    # With numbers as small as 1.2.3.4 it is more often a version or a clause.
    parts = view.lower[start:end].split(b".")
    return len(parts[0]) > 1 or sum(map(len, parts)) > 6 or view.before(start, _CUE, 30)


def _is_ipv6(written: bytes) -> bool:
    try:
        IPv6Address(written.decode())
    except ValueError:
        return False
    return not written.replace(b":", b"").isalpha()


def find(view: Folded) -> Iterator[Span]:
    for start, end in _FOUR.spans(view.lower):
        # A cloud machine is named after its address.
        if (dash := view.lower.find(b"-", start, end)) >= 0:
            yield view.span(dash + 1, end, Kind.IP)
        elif _is_address(view, start, end):
            yield view.span(start, end, Kind.IP)
    for start, end in _SIX.spans(view.lower):
        if _is_ipv6(view.lower[start:end]):
            yield view.span(start, end, Kind.IP)
    for start, end in _MAC.spans(view.lower):
        written = view.lower[start:end]
        # A firewall logs both ends of a frame as one run.
        is_whole = len(written) == _MAC_LENGTH or view.lower.endswith(b"mac=", 0, start)
        if is_whole or (b"." in written and written.islower() and view.stands_alone(start, end)):
            yield view.span(start, end, Kind.IP)
