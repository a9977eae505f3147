"""The totals of a capture, in bounded memory."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable
from contextlib import suppress
from typing import TypeVar

from dpkt import UnpackError
from dpkt.dns import unpack_name

from native_host.documents.captures import signs
from native_host.documents.captures.flows import Flows
from native_host.documents.captures.packets import TCP, UDP, Packet, unpack

MOST_FLOWS = 100_000
"""Connections are judged in batches of this many."""
MOST_COUNTED = 50_000
MOST_SIGNS = 10
"""Of each kind."""
_DNS_PORTS = frozenset((53, 5353, 5355))
_DNS_HEADER = 12
_NO_SUCH_NAME = 3
_Key = TypeVar("_Key", bound=Hashable)


class Traffic:
    def __init__(self) -> None:
        self.packets = self.size = self.clipped = 0
        self.first, self.last = math.inf, 0.0
        self.not_ip: Counter[str] = Counter()
        self.protocols: Counter[tuple[int, int]] = Counter()
        """Packets, by the length of an address and the protocol."""
        self.speech: Counter[str] = Counter()
        self.hosts: Counter[bytes] = Counter()
        self.pairs: Counter[tuple[bytes, bytes]] = Counter()
        self.port_sizes: Counter[tuple[int, int]] = Counter()
        self.port_flows: Counter[tuple[int, int]] = Counter()
        self.asked: Counter[str] = Counter()
        self.unknown: Counter[str] = Counter()
        """Names that a server said do not exist."""
        self.signs: defaultdict[signs.Kind, list[signs.Sign]] = defaultdict(list)
        self.sign_counts: Counter[signs.Kind] = Counter()
        self.approximate = False
        self._flows = Flows()

    def add(self, time: float, link: int, frame: bytes, length: int) -> None:
        self.packets += 1
        self.size += length
        self.clipped += len(frame) < length
        if time > self.last:
            self.last = time
        if 0 < time < self.first:
            self.first = time
        packet = unpack(link, frame)
        if isinstance(packet, str):
            self.not_ip[packet] += 1
            return
        if len(self._flows.all) >= MOST_FLOWS:
            self.approximate = True
            self.settle()
        self._flows.add(packet, time, length)
        if packet.target_port in _DNS_PORTS or packet.source_port in _DNS_PORTS:
            self._note_name(packet)

    def settle(self) -> None:
        """Judges the connections so far, adds them to the totals and lets go of them."""
        flows, self._flows = self._flows.all, Flows()
        for sign in signs.find(flows):
            self.sign_counts[sign.kind] += 1
            self.signs[sign.kind].append(sign)
        for found in self.signs.values():
            found[:] = sorted(found, key=lambda sign: -sign.weight)[:MOST_SIGNS]
        for flow in flows:
            self.protocols[len(flow.client), flow.protocol] += flow.sent + flow.returned
            self.pairs[flow.client, flow.server] += flow.size
            for host in {flow.client, flow.server}:
                self.hosts[host] += flow.size
            if flow.protocol in (TCP, UDP):
                self.port_sizes[flow.protocol, flow.port] += flow.size
                self.port_flows[flow.protocol, flow.port] += 1
            if flow.logins and flow.logins.speech:
                self.speech[flow.logins.speech] += 1
        self._trim(self.hosts)
        self._trim(self.pairs)

    def _note_name(self, packet: Packet) -> None:
        message = packet.payload[2:] if packet.protocol == TCP else packet.payload
        # Anything but an ordinary question, or its answer, is some other program's payload.
        if len(message) <= _DNS_HEADER or message[2] & 0x78 or message[4] or not message[5]:
            return
        is_answer = message[2] & 0x80
        if is_answer and message[3] & 15 != _NO_SUCH_NAME:
            return
        names = self.unknown if is_answer else self.asked
        with suppress(UnpackError, UnicodeError, IndexError):
            names[unpack_name(message, _DNS_HEADER)[0].lower()] += 1
        self._trim(names)

    def _trim(self, counts: Counter[_Key]) -> None:
        if len(counts) > MOST_COUNTED:
            self.approximate = True
            kept = dict(counts.most_common(MOST_COUNTED // 2))
            counts.clear()
            counts.update(kept)
