"""How a summary writes addresses, services, names and times: so that the privacy gate knows them for what they are."""

import re
from datetime import UTC, datetime
from ipaddress import ip_address

from dpkt.ip import get_ip_proto_name

from native_host.documents.captures.packets import FRAGMENT, ICMP6, TCP, UDP
from native_host.guards.addresses import parse_address

_SERVICES = {
    TCP: "21 FTP,22 SSH,23 Telnet,25 SMTP,53 DNS,80 HTTP,88 Kerberos,110 POP3,135 RPC,139 NetBIOS,143 IMAP,389 LDAP,"
    "443 HTTPS,445 SMB,465 SMTPS,587 SMTP,636 LDAPS,853 DoT,993 IMAPS,995 POP3S,1433 MSSQL,1883 MQTT,2049 NFS,"
    "3306 MySQL,3389 RDP,5432 PostgreSQL,5900 VNC,5985 WinRM,6379 Redis,8080 HTTP,8443 HTTPS,27017 MongoDB",
    UDP: "53 DNS,67 DHCP,68 DHCP,69 TFTP,88 Kerberos,123 NTP,137 NetBIOS,138 NetBIOS,161 SNMP,443 QUIC,500 IKE,"
    "514 syslog,547 DHCPv6,1194 OpenVPN,1900 SSDP,3478 STUN,4500 IPsec,4789 VXLAN,5060 SIP,5353 mDNS,5355 LLMNR,"
    "51820 WireGuard",
}
_USUAL = {
    (protocol, int(port)): name
    for protocol, table in _SERVICES.items()
    for port, name in map(str.split, table.split(","))
}
_LAST_SECOND = 253402300799
_REVERSE_4 = re.compile(r"((?:\d{1,3}\.){4})in-addr\.arpa")
_REVERSE_6 = re.compile(r"((?:[0-9a-f]\.){32})ip6\.arpa")
_LONGEST_LABEL = 31
_DIRECTORY = re.compile(r"(?:\A|\.)_(?:msdcs|sites|ldap|kerberos|dns-sd)\.|\.fritz\.box\Z")
_EVERYONES = re.compile(r"(?:wpad|isatap|localhost|(?:_[a-z0-9-]+\.)+_(?:tcp|udp))(?:\.local)?")


def address(packed: bytes) -> str:
    number = ip_address(packed)
    text = str(number)
    # Short forms such as 64:ff9b::1 or fdab::cafe are not found as addresses.
    if number.version == 6 and int(number) > 1 and (text.find(":") < 4 or text.replace(":", "").isalpha()):
        text = number.exploded
    return f"IP {text}"


def protocol_name(protocol: int) -> str:
    own = {FRAGMENT: "IP fragments", ICMP6: "ICMPv6"}
    return own.get(protocol) or get_ip_proto_name(protocol) or f"IP protocol {protocol}"


def service(protocol: int, port: int) -> str:
    if protocol not in (TCP, UDP):
        return protocol_name(protocol)
    usual = _USUAL.get((protocol, port))
    return f"{protocol_name(protocol)} port {port}" + (f" (usually {usual})" if usual else "")


def dns_name(name: str, internal: dict[str, int]) -> str:
    """A label can hold any bytes, and a long one is how data is smuggled out, so neither is passed on.

    The privacy gate does not know the names of machines, so those are numbered here, in `internal`.
    """
    if reverse := _REVERSE_4.fullmatch(name):
        return f"reverse lookup of IP {'.'.join(reverse[1].split('.')[3::-1])}"
    if reverse := _REVERSE_6.fullmatch(name):
        return f"reverse lookup of {address(bytes.fromhex(reverse[1].replace('.', '')[::-1]))}"
    labels = (label if len(label) <= _LONGEST_LABEL else "long-label-left-out" for label in name.split("."))
    written = re.sub(r"[^a-z0-9._-]+", "_", ".".join(labels))
    if written and _is_internal(written):
        return f"internal name {internal.setdefault(name, len(internal) + 1)}"
    return written or "the root"


def _is_internal(name: str) -> bool:
    host = parse_address(f"http://{name}/")
    return not _EVERYONES.fullmatch(name) and (host is None or host.is_private or bool(_DIRECTORY.search(name)))


def period(first: float, last: float) -> str:
    if not 0 < last <= _LAST_SECOND or not 0 <= first <= _LAST_SECOND:
        return "at an unknown time"
    start, end = (f"{datetime.fromtimestamp(each, UTC):%Y-%m-%d %H:%M:%S}" for each in (first, last))
    return f"at {start} UTC" if start == end else f"from {start} to {end} UTC"


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def volume(size: int) -> str:
    for unit, scale in (("GB", 10**9), ("MB", 10**6), ("kB", 10**3)):
        if size >= scale:
            return f"{size / scale:.1f} {unit}"
    return counted(size, "byte")
