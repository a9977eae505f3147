"""The frames in a pcap or pcapng file. dpkt's reader takes every frame for the first interface's, so this is ours."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

# By a file's first bytes: byte order, ticks in a second, and the size of a record's header.
_PCAP = {
    struct.pack(f"{order}I", magic): (order, ticks, size)
    for order in "<>"
    for magic, ticks, size in ((0xA1B2C3D4, 10**6, 16), (0xA1B23C4D, 10**9, 16), (0xA1B2CD34, 10**6, 24))
}
_SECTION = b"\n\r\r\n"
_BYTE_ORDERS = {b"\x4d\x3c\x2b\x1a": "<", b"\x1a\x2b\x3c\x4d": ">"}
_INTERFACE, _OLD_PACKET, _SIMPLE_PACKET, _PACKET = 1, 2, 3, 6
_RESOLUTION, _OFFSET = 9, 14
_MOST_INTERFACES = 1 << 16

Record = tuple[int, float, int, bytes, int]
"""Where it ends in the file, its time (0 for none), its link type, what was captured, and its length on the wire."""


class Damaged(Exception):
    """The file cannot be read past this point."""


class _Interface(NamedTuple):
    link: int
    ticks: int
    offset: int


def begins_capture(data: bytes) -> bool:
    return data[:4] in _PCAP or (data[:4] == _SECTION and data[8:12] in _BYTE_ORDERS)


def records(data: bytes) -> Iterator[Record]:
    try:
        yield from _pcap(data) if data[:4] in _PCAP else _pcapng(data)
    except (struct.error, LookupError):
        raise Damaged from None


def _pcap(data: bytes) -> Iterator[Record]:
    order, ticks, size = _PCAP[data[:4]]
    link = struct.unpack_from(f"{order}I", data, 20)[0] & 0xFFFF
    header = struct.Struct(f"{order}4I").unpack_from
    end = 24
    while end < len(data):
        seconds, fraction, captured, length = header(data, end)
        end += size + captured
        if end > len(data) or not captured:
            raise Damaged
        yield end, seconds + fraction / ticks, link, data[end - captured : end], length


def _pcapng(data: bytes) -> Iterator[Record]:
    interfaces: list[_Interface] = []
    order, end = "<", 0
    while (start := end) < len(data):
        if data.startswith(_SECTION, start):
            order, interfaces = _BYTE_ORDERS[data[start + 8 : start + 12]], []
        kind, size = struct.unpack_from(f"{order}2I", data, start)
        end += size
        if size < 12 or end > len(data) or len(interfaces) > _MOST_INTERFACES:
            raise Damaged
        if kind in (_PACKET, _OLD_PACKET):
            layout = f"{order}5I" if kind == _PACKET else f"{order}H2x4I"
            number, high, low, captured, length = struct.unpack_from(layout, data, start + 8)
            if captured > size - 32:
                raise Damaged
            link, ticks, offset = interfaces[number]
            yield end, (high << 32 | low) / ticks + offset, link, data[start + 28 : start + 28 + captured], length
        elif kind == _SIMPLE_PACKET:
            (length,) = struct.unpack_from(f"{order}I", data, start + 8)
            yield end, 0, interfaces[0].link, data[start + 12 : min(start + 12 + length, end - 4)], length
        elif kind == _INTERFACE:
            interfaces.append(_interface(data[start + 8 : end - 4], order))


def _interface(body: bytes, order: str) -> _Interface:
    ticks, offset, at = 10**6, 0, 8
    while at < len(body):
        code, size = struct.unpack_from(f"{order}2H", body, at)
        if code == _RESOLUTION:
            ticks = (2 if body[at + 4] & 0x80 else 10) ** (body[at + 4] & 0x7F)
        elif code == _OFFSET:
            (offset,) = struct.unpack_from(f"{order}q", body, at + 4)
        at += 4 + size + -size % 4
    return _Interface(struct.unpack_from(f"{order}H", body)[0], ticks, offset)
