"""From a frame to its addresses, ports and payload. Only those fields are unpacked, which keeps large files quick."""

import struct

from msgspec import Struct

ICMP, TCP, UDP, ICMP6 = 1, 6, 17, 58
FRAGMENT = 44
"""Stands for any fragment but the first, which alone has ports."""
FIN, SYN, RST, ACK = 1, 2, 4, 16
UNKNOWN_LINK = "unknown link type"

_ETHERNET = 1
# By link type: where the EtherType is, and where what it names begins. The last two are Linux cooked captures.
_TYPED_LINKS = {_ETHERNET: (12, 14), 113: (14, 16), 276: (0, 20)}
# Loopback and raw IP, by where the packet begins. Its version number says the rest.
_BARE_LINKS = {0: 4, 108: 4, 12: 0, 14: 0, 101: 0, 228: 0, 229: 0}
_VLAN = (b"\x81\x00", b"\x88\xa8", b"\x91\x00")
_PPPOE = b"\x88\x64"
_IP = (b"\x08\x00", b"\x86\xdd", b"\x00\x21", b"\x00\x57")
_NOT_IP = {b"\x08\x06": "ARP", b"\x88\xcc": "LLDP", b"\x88\x8e": "EAPOL"}
_IPV6_OPTIONS = (0, 43, 60)
_ipv4 = struct.Struct("!BxH2xHxB2x4s4s").unpack_from
_ipv6 = struct.Struct("!4xHBx16s16s").unpack_from
_tcp = struct.Struct("!HH8xBB").unpack_from
_ports = struct.Struct("!HH").unpack_from


class Packet(Struct, gc=False):
    protocol: int
    source: bytes
    target: bytes
    source_port: int = 0
    target_port: int = 0
    flags: int = 0
    """TCP's flags, or ICMP's type."""
    payload: bytes = b""
    size: int = 0
    """Of the payload as sent, which may be more than was captured."""


def unpack(link: int, frame: bytes) -> Packet | str:
    """The IP packet in a frame, or else what the frame is."""
    try:
        if link in _BARE_LINKS:
            return _internet(frame, _BARE_LINKS[link])
        if link not in _TYPED_LINKS:
            return UNKNOWN_LINK
        where, at = _TYPED_LINKS[link]
        kind = frame[where : where + 2]
        while kind in _VLAN:
            kind, at = frame[at + 2 : at + 4], at + 4
        if kind == _PPPOE:
            kind, at = frame[at + 6 : at + 8], at + 8
        return _internet(frame, at) if kind in _IP else _NOT_IP.get(kind, "not IP")
    except (struct.error, IndexError):
        return "malformed"


def _internet(frame: bytes, start: int) -> Packet | str:
    version = frame[start] >> 4
    if version == 4:
        first, length, fragment, protocol, source, target = _ipv4(frame, start)
        at, end = start + (first & 15) * 4, start + length
        if fragment & 0x1FFF:
            protocol = FRAGMENT
    elif version == 6:
        length, protocol, source, target = _ipv6(frame, start)
        at, end = start + 40, start + 40 + length
        while protocol in _IPV6_OPTIONS:
            protocol, at = frame[at], at + 8 + frame[at + 1] * 8
        if protocol == FRAGMENT and int.from_bytes(frame[at + 2 : at + 4]) < 8:
            protocol, at = frame[at], at + 8
    else:
        return "not IP"
    # A network card that splits segments itself leaves the length at 0.
    if not length:
        end = len(frame)
    if protocol == TCP:
        source_port, target_port, words, flags = _tcp(frame, at)
        at += (words >> 4) * 4
    elif protocol == UDP:
        (source_port, target_port), flags, at = _ports(frame, at), 0, at + 8
    else:
        return Packet(protocol, source, target, flags=frame[at] if protocol in (ICMP, ICMP6) else 0)
    return Packet(protocol, source, target, source_port, target_port, flags, frame[at:end], max(end - at, 0))
