"""What connections suggest to a defender. Each sign states its evidence, since each has innocent causes too."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from ipaddress import ip_address
from typing import Literal, NamedTuple, TypeVar

from native_host.documents.captures.flows import Flow
from native_host.documents.captures.logins import FORM
from native_host.documents.captures.naming import address, counted, period, protocol_name, service
from native_host.documents.captures.packets import ICMP, ICMP6, TCP, UDP

SCANNED_PORTS = 15
SWEPT_NEIGHBOURS, SWEPT_ANYWHERE = 20, 200
# The least packets in all, and in the busiest second.
FLOODS = {TCP: (200, 100), UDP: (1000, 500), ICMP: (500, 100), ICMP6: (500, 100)}
REFUSED_LOGINS = 10
SHORT_SESSIONS, SHORT_SESSIONS_A_MINUTE, SHORT_SESSION_BYTES = 15, 4, 20_000
_LOGIN_PORTS = (22, 3389, 5900)
# Tunnels send each direction to the same port, so neither seems to be answered.
_TUNNEL_PORTS = (4789, 6081, 8472)
# Traceroute and the answers to broadcasts go to ports above this.
_LAST_SERVICE_PORT = 32767
_Key = TypeVar("_Key", bound=Hashable)

Kind = Literal["Port scan", "Host sweep", "Flood", "Brute force", "Cleartext login"]


class Sign(NamedTuple):
    kind: Kind
    weight: int
    evidence: str


def find(flows: list[Flow]) -> Iterator[Sign]:
    yield from _port_scans(flows)
    yield from _sweeps(flows)
    yield from _floods(flows)
    yield from _logins(flows)


def _grouped(flows: Iterable[Flow], key: Callable[[Flow], _Key], least: int = 1) -> Iterator[tuple[_Key, list[Flow]]]:
    groups = defaultdict(list)
    for flow in flows:
        groups[key(flow)].append(flow)
    return ((name, group) for name, group in groups.items() if len(group) >= least)


def _sign(kind: Kind, weight: int, evidence: str, flows: list[Flow]) -> Sign:
    return Sign(kind, weight, f"{evidence}, {period(min(f.first for f in flows), max(f.last for f in flows))}")


def _is_probe(flow: Flow) -> bool:
    if flow.protocol == UDP:
        return not flow.returned and flow.port <= _LAST_SERVICE_PORT
    return flow.knocks > 0 and not flow.established and (flow.protocol == TCP or not flow.returned)


def _port_scans(flows: list[Flow]) -> Iterator[Sign]:
    pairs = _grouped(flows, lambda flow: (flow.protocol, flow.client, flow.server), SCANNED_PORTS)
    for (protocol, client, server), group in pairs:
        probes = [flow for flow in group if _is_probe(flow)]
        if len({flow.port for flow in probes}) >= SCANNED_PORTS:
            tried = len({flow.port for flow in group})
            found = sorted({flow.port for flow in group if flow.accepted or (protocol == UDP and flow.returned)})
            listed = ", ".join(f"port {port}" for port in found[:20]) + (" and more" if found[20:] else "")
            what = f"tried {tried:,} {protocol_name(protocol)} ports of {address(server)} (open: {listed or 'none'})"
            yield _sign("Port scan", tried, f"{address(client)} {what}", probes)


def _sweeps(flows: list[Flow]) -> Iterator[Sign]:
    errands = _grouped(flows, lambda flow: (flow.protocol, flow.client, flow.port), SWEPT_NEIGHBOURS)
    for (protocol, client, port), group in errands:
        tried, silent = {flow.server for flow in group}, {flow.server for flow in group if _is_probe(flow)}
        neighbours = max(Counter(server[:-1] for server in silent).values(), default=0)
        if 2 * len(silent) > len(tried) and (neighbours >= SWEPT_NEIGHBOURS or len(silent) >= SWEPT_ANYWHERE):
            what = f"tried {service(protocol, port)} on {len(tried):,} hosts and got no further on {len(silent):,}"
            yield _sign("Host sweep", len(tried), f"{address(client)} {what}", group)


def _unwanted(flow: Flow) -> int:
    """How many of a flow's packets could be part of a flood."""
    if flow.protocol != UDP:
        return 0 if flow.established else flow.knocks
    packets = flow.sent + flow.returned
    innocent = (flow.sent and flow.returned) or flow.port in _TUNNEL_PORTS or flow.media == packets > 1
    return 0 if innocent else packets


def _ends(flow: Flow) -> tuple[bytes, bytes]:
    """Sender and receiver. In a reflected flood, servers answer a client that never asked."""
    return (flow.client, flow.server) if flow.sent else (flow.server, flow.client)


def _floods(flows: list[Flow]) -> Iterator[Sign]:
    targets = _grouped(flows, lambda flow: (flow.protocol, _ends(flow)[1], flow.port if flow.protocol == TCP else 0))
    for (protocol, target, port), group in targets:
        total = sum(map(_unwanted, group))
        if protocol not in FLOODS or total < FLOODS[protocol][0]:
            continue
        flood = [flow for flow in group if _unwanted(flow)]
        seconds: defaultdict[int, float] = defaultdict(float)
        for flow in flood:
            seconds[int(flow.first)] += _unwanted(flow) / max(flow.last - flow.first, 1)
        rate = round(max(seconds.values()))
        if rate < FLOODS[protocol][1] or total < len(group) - len(flood) or ip_address(target).is_multicast:
            continue
        senders = {_ends(flow)[0] for flow in flood}
        who = address(*senders) if len(senders) == 1 else f"{len(senders):,} source addresses"
        what = {TCP: f"openings of {service(TCP, port)} that were never completed", UDP: "unanswered UDP packets"}
        evidence = f"{who} sent {address(target)} {total:,} {what.get(protocol, 'pings')}, about {rate:,} a second"
        yield _sign("Flood", total, evidence, flood)


def _logins(flows: list[Flow]) -> Iterator[Sign]:
    spoken = (flow for flow in flows if flow.logins)
    for (client, server, port), group in _grouped(spoken, lambda flow: (flow.client, flow.server, flow.port)):
        heard = [flow.logins for flow in group if flow.logins]
        attempts, refusals = sum(each.attempts for each in heard), sum(each.refusals for each in heard)
        short = [flow for flow in group if flow.size < SHORT_SESSION_BYTES and flow.knocks]
        if not attempts and len(short) < SHORT_SESSIONS:
            continue
        route = f"{address(client)} to {address(server)} on {service(TCP, port)}"
        if attempts:
            means = " and ".join(sorted({each.means for each in heard} - {""}))
            evidence = f"{route}, {counted(attempts, 'time')}, by {means}"
            yield _sign("Cleartext login", attempts, evidence, [f for f in group if f.logins and f.logins.attempts])
        forms = sum(each.attempts for each in heard if each.means == FORM)
        if refusals >= REFUSED_LOGINS and 2 * refusals > attempts:
            yield _sign("Brute force", refusals, f"{route}, {refusals:,} of {attempts:,} logins refused", group)
        elif _are_rapid(forms, group):
            yield _sign("Brute force", forms, f"{route}, {forms:,} login forms sent, with unknown outcome", group)
        elif (port in _LOGIN_PORTS or any(each.speech == "SSH" for each in heard)) and _are_rapid(len(short), short):
            evidence = f"{route}, {len(short):,} short encrypted sessions, which a script that logs in would also make"
            yield _sign("Brute force", len(short), evidence, short)


def _are_rapid(count: int, flows: list[Flow]) -> bool:
    if count < SHORT_SESSIONS:
        return False
    minutes = (max(flow.last for flow in flows) - min(flow.first for flow in flows)) / 60
    return count >= SHORT_SESSIONS_A_MINUTE * minutes
