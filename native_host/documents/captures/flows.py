"""Packets gathered into connections."""

from msgspec import Struct

from native_host.documents.captures.logins import Logins
from native_host.documents.captures.packets import ACK, ICMP, ICMP6, RST, SYN, TCP, UDP, Packet

_ECHO_REQUESTS = ((ICMP, 8), (ICMP6, 128))
_FIRST_CLIENT_PORT = 32768
_FIRST_FREE_PORT = 1024


class Flow(Struct, gc=False):
    protocol: int
    client: bytes
    server: bytes
    port: int
    first: float
    last: float
    sent: int = 0
    """Packets from the client."""
    returned: int = 0
    size: int = 0
    knocks: int = 0
    """The client's packets that ask whether anyone is there: SYN, a stealth probe, or a ping."""
    accepted: bool = False
    established: bool = False
    media: int = 0
    """Datagrams that begin as RTP does."""
    logins: Logins | None = None
    """There once the connection has carried data."""


class Flows:
    def __init__(self) -> None:
        self.all: list[Flow] = []
        self._open: dict[tuple[int, bytes, int, bytes, int], Flow] = {}

    def add(self, packet: Packet, time: float, length: int) -> None:
        protocol, flags = packet.protocol, packet.flags
        out = (protocol, packet.source, packet.source_port, packet.target, packet.target_port)
        knock = not flags & (ACK | RST) if protocol == TCP else (protocol, flags) in _ECHO_REQUESTS
        flow, from_client = self._open.get(out), True
        if flow is None:
            back = (protocol, packet.target, packet.target_port, packet.source, packet.source_port)
            flow = self._open.get(back)
            from_client = flow is None and (knock or _seems_from_client(packet))
        if flow is None or (knock and (flow.established or not from_client)):
            from_client = from_client or knock
            key = out if from_client else back
            flow = self._open[key] = Flow(protocol, key[1], key[3], key[4], time, time)
            self.all.append(flow)
        flow.last = time
        flow.size += length
        if from_client:
            flow.sent += 1
            flow.knocks += knock
        else:
            flow.returned += 1
        if protocol == TCP:
            _follow(flow, packet, from_client)
        elif packet.payload and packet.payload[0] >> 6 == 2:
            flow.media += 1


def _seems_from_client(packet: Packet) -> bool:
    """For a connection whose start was not captured."""
    if packet.protocol == UDP:
        ports = packet.source_port, packet.target_port
        return not any(ports[0] < border <= ports[1] for border in (_FIRST_FREE_PORT, _FIRST_CLIENT_PORT))
    return not (packet.protocol == TCP and packet.flags & SYN) and packet.source_port >= packet.target_port


def _follow(flow: Flow, packet: Packet, from_client: bool) -> None:
    handshake = packet.flags & (SYN | ACK | RST)
    if handshake == SYN | ACK:
        flow.accepted = True
    elif handshake == ACK:
        flow.established = True
        if packet.size:
            logins = flow.logins = flow.logins or Logins()
            (logins.hear_client if from_client else logins.hear_server)(packet.payload, flow.port)
