"""A capture as text: what a defender asks first, and no payload."""

from collections import Counter
from collections.abc import Iterator

from native_host.documents.captures.naming import address, counted, dns_name, period, protocol_name, service, volume
from native_host.documents.captures.packets import UNKNOWN_LINK
from native_host.documents.captures.records import Damaged, begins_capture, records
from native_host.documents.captures.traffic import Traffic
from native_host.documents.document import Document, Progress
from native_host.errors import Fault, SidekeepError
from native_host.guards.provenance import Section
from native_host.language import say, say_count

MOST_ROWS = 15
MOST_NAMES = 40
_PROGRESS_BYTES = 1 << 20
_NO_SIGNS = "No sign of a port scan, host sweep, flood, brute force or cleartext login was found."


def is_capture(data: bytes) -> bool:
    return begins_capture(data)


def summarise(data: bytes, progress: Progress) -> Document:
    if not is_capture(data):
        raise SidekeepError(
            Fault.BAD_INPUT, say("That is not a pcap or pcapng file. Save the capture as one of those.")
        )
    traffic, whole = _read(data, progress)
    notes = tuple(_notes(traffic, whole))
    internal: dict[str, int] = {}
    parts = {
        "overview": [*_overview(traffic), *notes],
        "signs": list(_signs(traffic)) or [_NO_SIGNS],
        "protocols": list(_protocols(traffic)),
        "top talkers": list(_talkers(traffic)),
        "ports": list(_ports(traffic)),
        "DNS questions": list(_names(traffic.asked, internal)),
        "DNS names that do not exist": list(_names(traffic.unknown, internal)),
    }
    lines: list[str] = []
    sections = []
    for label, rows in parts.items():
        if rows:
            sections.append(Section(len(lines), label))
            lines += [f"## {label[0].upper()}{label[1:]}", *(f"- {row}" for row in rows), ""]
    return Document("capture", "\n".join(lines), tuple(sections), notes=notes)


def _read(data: bytes, progress: Progress) -> tuple[Traffic, bool]:
    traffic, whole, reported = Traffic(), True, -_PROGRESS_BYTES
    try:
        for end, time, link, frame, length in records(data):
            traffic.add(time, link, frame, length)
            if end - reported >= _PROGRESS_BYTES:
                progress(say("Reading packets"), reported := end, len(data))
    except Damaged:
        whole = False
    if not traffic.packets and whole:
        raise SidekeepError(Fault.BAD_INPUT, say("The capture holds no packets. Record it again."))
    if not traffic.packets:
        raise SidekeepError(
            Fault.BAD_INPUT, say("The capture is cut short or damaged before its first packet. Record it again.")
        )
    if traffic.not_ip[UNKNOWN_LINK] == traffic.packets:
        raise SidekeepError(
            Fault.BAD_INPUT,
            say(
                "The capture has link type {link}, which is not read: raw Wi-Fi, Bluetooth and USB are among "
                "those. Record on an Ethernet, loopback or 'any' interface.",
                link=link,
            ),
        )
    traffic.settle()
    return traffic, whole


def _notes(traffic: Traffic, whole: bool) -> Iterator[str]:
    if not whole:
        yield say_count(
            traffic.packets,
            "The capture is cut short or damaged after {count:,} packet. The rest was not read.",
            "The capture is cut short or damaged after {count:,} packets. The rest was not read.",
        )
    if unread := traffic.not_ip[UNKNOWN_LINK]:
        yield say_count(
            unread,
            "Left unread, for a link type such as raw Wi-Fi or USB: {count:,} packet.",
            "Left unread, for a link type such as raw Wi-Fi or USB: {count:,} packets.",
        )
    if traffic.clipped:
        yield say_count(
            traffic.clipped,
            "Only the start of {count:,} packet was recorded, so logins and names may be missed.",
            "Only the start of {count:,} packets was recorded, so logins and names may be missed.",
        )
    if traffic.approximate:
        yield say(
            "The capture is so varied that it was judged in parts. Rankings and connection counts are approximate."
        )


def _overview(traffic: Traffic) -> Iterator[str]:
    yield "A summary of a packet capture. Payloads and credentials are left out, and internal names numbered."
    yield f"{counted(traffic.packets, 'packet')} and {volume(traffic.size)}, {period(traffic.first, traffic.last)}"
    if traffic.last:
        yield f"Lasts {traffic.last - traffic.first:,.3f} seconds"
    if not traffic.approximate:
        yield f"{counted(len(traffic.hosts), 'host')} and {counted(traffic.port_flows.total(), 'connection')}"


def _signs(traffic: Traffic) -> Iterator[str]:
    for kind, signs in traffic.signs.items():
        yield from (f"{kind}: {sign.evidence}" for sign in signs)
        if more := traffic.sign_counts[kind] - len(signs):
            yield f"{kind}: {more:,} smaller, not listed"


def _protocols(traffic: Traffic) -> Iterator[str]:
    packets = traffic.not_ip.copy()
    for (width, protocol), count in traffic.protocols.items():
        packets[f"{protocol_name(protocol)} over IPv{4 if width == 4 else 6}"] += count
    for name, count in packets.most_common(MOST_ROWS):
        yield f"{name}: {counted(count, 'packet')} ({count / traffic.packets:.0%})"
    for name, count in traffic.speech.most_common():
        yield f"{name}, known by its first bytes: {counted(count, 'connection')}"


def _talkers(traffic: Traffic) -> Iterator[str]:
    for host, size in traffic.hosts.most_common(MOST_ROWS):
        yield f"{address(host)} sent and received {volume(size)}"
    for (client, server), size in traffic.pairs.most_common(MOST_ROWS):
        yield f"Client {address(client)} and server {address(server)} exchanged {volume(size)}"


def _ports(traffic: Traffic) -> Iterator[str]:
    for port, size in traffic.port_sizes.most_common(MOST_ROWS):
        yield f"{service(*port)}: {counted(traffic.port_flows[port], 'connection')}, {volume(size)}"
    if (more := len(traffic.port_sizes) - MOST_ROWS) > 0:
        yield f"{counted(more, 'quieter port')}, not listed"


def _names(asked: Counter[str], internal: dict[str, int]) -> Iterator[str]:
    names: Counter[str] = Counter()
    for name, count in asked.items():
        names[dns_name(name, internal)] += count
    for name, count in names.most_common(MOST_NAMES):
        yield f"{counted(count, 'time')}, {name}"
    if (more := len(names) - MOST_NAMES) > 0:
        yield f"{counted(more, 'rarer name')}, not listed"
