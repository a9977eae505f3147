"""Packet captures built in memory with dpkt. Nothing is sent anywhere."""

import io
import itertools
from ipaddress import ip_address

import dpkt
from dpkt.tcp import TH_ACK, TH_FIN, TH_RST, TH_SYN

START = 1_700_000_000
_client_ports = itertools.cycle(range(33000, 61000))


def _ip(source, target, protocol, data):
    ends = {"src": ip_address(source).packed, "dst": ip_address(target).packed}
    if ":" in source:
        return dpkt.ip6.IP6(nxt=protocol, p=protocol, plen=len(data), data=data, **ends)
    return dpkt.ip.IP(p=protocol, data=data, **ends)


def tcp(source, target, source_port, target_port, flags, data=b""):
    return _ip(source, target, 6, dpkt.tcp.TCP(sport=source_port, dport=target_port, flags=flags, data=data))


def udp(source, target, source_port, target_port, data=b""):
    return _ip(source, target, 17, dpkt.udp.UDP(sport=source_port, dport=target_port, ulen=8 + len(data), data=data))


def ping(source, target, kind=8):
    return _ip(source, target, 1, dpkt.icmp.ICMP(type=kind, data=dpkt.icmp.ICMP.Echo()))


def lookup(client, name, code=0, server="10.20.0.53"):
    port, message = next(_client_ports), dpkt.dns.DNS(qd=[dpkt.dns.DNS.Q(name=name)])
    question = udp(client, server, port, 53, bytes(message))
    message.qr, message.rcode = 1, code
    return [question, udp(server, client, 53, port, bytes(message))]


def knock(client, server, port, is_open=False):
    own = next(_client_ports)
    answer = TH_ACK | (TH_SYN if is_open else TH_RST)
    return [tcp(client, server, own, port, TH_SYN), tcp(server, client, port, own, answer)]


def talk(client, server, port, *turns):
    """A whole connection. The turns alternate, the client's first."""
    own = next(_client_ports)
    ways = (client, server, own, port), (server, client, port, own)
    packets = [tcp(*ways[0], TH_SYN), tcp(*ways[1], TH_SYN | TH_ACK), tcp(*ways[0], TH_ACK)]
    packets += [tcp(*ways[index % 2], TH_ACK, turn) for index, turn in enumerate(turns) if turn]
    return [*packets, *(tcp(*way, TH_FIN | TH_ACK) for way in ways)]


def ethernet(packet):
    return bytes(dpkt.ethernet.Ethernet(type=0x0800 if packet.v == 4 else 0x86DD, data=packet))


def pcap(packets, gap=0.001, link=1, frame=ethernet, writer=dpkt.pcap.Writer, **options):
    file = io.BytesIO()
    out = writer(file, snaplen=65535, linktype=link, **options)
    for index, packet in enumerate(packets):
        out.writepkt(frame(packet), START + index * gap)
    return file.getvalue()
