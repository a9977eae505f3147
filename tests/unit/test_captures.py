"""Summaries of captures. The fixture is tcpdump's record of two HTTP requests and a UDP echo on loopback."""

import base64
import io
import subprocess
import sys
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import dpkt
import pytest
from dpkt.tcp import TH_ACK, TH_RST, TH_SYN
from hypothesis import given, settings
from hypothesis import strategies as st

from native_host.documents.captures.summary import summarise
from native_host.errors import SidekeepError

LOOPBACK = (Path(__file__).parents[1] / "fixtures" / "captures" / "loopback.pcap").read_bytes()
CLIENT, SERVER = "10.20.30.40", "192.168.7.9"
USER, PASSWORD = b"quillon", b"marmot" + b"-lantern"
BASIC = base64.b64encode(USER + b":" + PASSWORD)


def frame(source, target, protocol, body):
    ends = {"src": ip_address(source).packed, "dst": ip_address(target).packed}
    if ":" in source:
        packet = dpkt.ip6.IP6(**ends, nxt=protocol, plen=len(body), data=body)
        return bytes(dpkt.ethernet.Ethernet(type=dpkt.ethernet.ETH_TYPE_IP6, data=packet))
    return bytes(dpkt.ethernet.Ethernet(data=dpkt.ip.IP(**ends, p=protocol, data=body)))


def tcp(port, flags, data=b"", *, own=50000, back=False, server=SERVER):
    (source, sport), (target, dport) = [(CLIENT, own), (server, port)][:: -1 if back else 1]
    return frame(source, target, 6, dpkt.tcp.TCP(sport=sport, dport=dport, flags=flags, data=data))


def udp(port, data, source=CLIENT, target=SERVER):
    return frame(source, target, 17, dpkt.udp.UDP(sport=50000, dport=port, ulen=8 + len(data), data=data))


def question(name, **ends):
    return udp(53, bytes(dpkt.dns.DNS(qd=[dpkt.dns.DNS.Q(name=name)])), **ends)


def talk(port, *turns, own=50000):
    """A handshake, then the client and the server speak in turn."""
    opening = [tcp(port, TH_SYN, own=own), tcp(port, TH_SYN | TH_ACK, own=own, back=True), tcp(port, TH_ACK, own=own)]
    return opening + [tcp(port, TH_ACK, data, own=own, back=at % 2) for at, data in enumerate(turns)]


def repeated(times, port, *turns):
    return [each for at in range(times) for each in talk(port, *turns, own=50000 + at)]


def saved(timed, writer=dpkt.pcap.Writer):
    file = io.BytesIO()
    writer(file, snaplen=65535).writepkts(timed)
    return file.getvalue()


def capture(frames):
    return saved((1_700_000_000 + at / 1000, each) for at, each in enumerate(frames))


def summary(data):
    return summarise(data, lambda *_: None)


def signs(text):
    return [line[2:] for line in text.partition("## Signs\n")[2].partition("\n\n")[0].splitlines() if ": " in line]


def test_ordinary_traffic_raises_no_sign_in_either_format_or_cut_short():
    text = summary(LOOPBACK).text
    assert "26 packets" in text and "3 connections" in text and "No sign of" in text
    assert not any(each in text for each in ("/page", "web page", "hello", "urllib"))
    newer = saved(dpkt.pcap.Reader(io.BytesIO(LOOPBACK)), dpkt.pcapng.Writer)
    assert summary(newer).text == text
    for whole in (LOOPBACK, newer):
        cut = summary(whole[:-10])
        assert "No sign of" in cut.text and "after 25 packets" in cut.notes[0]


def test_busy_honest_traffic_raises_no_sign():
    browsing = repeated(250, 80, b"GET / HTTP/1.1\r\nCookie: pwd=1\r\n\r\n", b"HTTP/1.1 200 OK\r\n\r\n")
    anonymous = talk(21, b"USER anonymous\r\n", b"331 Go on\r\n", b"PASS guest\r\n", b"230 In\r\n")
    retries = [tcp(8080, TH_SYN)] * 6
    assert signs(summary(capture(browsing + anonymous + retries)).text) == []


SCAN = [each for port in range(1, 31) for each in (tcp(port, TH_SYN), tcp(port, TH_RST | TH_ACK, back=True))]
PING = frame(CLIENT, SERVER, 1, dpkt.icmp.ICMP(type=8, data=PASSWORD))
FTP = (b"USER %b\r\n" % USER, b"331 Go on\r\n", b"PASS %b\r\n" % PASSWORD)
HEADER = b"GET / HTTP/1.1\r\nAuthorization: Basic %b\r\n\r\n" % BASIC
FORM = b"POST / HTTP/1.1\r\n\r\nuser=%b&password=%b" % (USER, PASSWORD)
LOGIN, BRUTE = "Cleartext login", "Brute force"
CASES = {
    "scan": ([*SCAN, tcp(80, TH_SYN), tcp(80, TH_SYN | TH_ACK, back=True)], ["Port scan"], "(open: port 80)"),
    "sweep": ([tcp(445, TH_SYN, server=f"192.168.7.{at}") for at in range(1, 31)], ["Host sweep"], "on 30 hosts"),
    "syn": ([tcp(80, TH_SYN, own=40000 + at) for at in range(300)], ["Flood"], "300 openings of TCP port 80"),
    "udp": ([udp(9000, PASSWORD)] * 1200, ["Flood"], "1,200 unanswered UDP packets"),
    "ping": ([PING] * 600, ["Flood"], "600 pings"),
    "guessing": (repeated(12, 21, *FTP, b"530 No\r\n"), [LOGIN, BRUTE], "12 of 12 logins refused"),
    "ssh": (repeated(20, 22, b"SSH-2.0-a\r\n", b"SSH-2.0-b\r\n"), [BRUTE], "20 short encrypted sessions"),
    "forms": (repeated(20, 80, FORM, b"HTTP/1.1 200 OK\r\n\r\n"), [LOGIN, BRUTE], "20 login forms"),
    "ftp": (talk(21, *FTP, b"230 In\r\n"), [LOGIN], "a PASS command"),
    "basic": (talk(80, HEADER), [LOGIN], "Authorization header"),
    "imap": (talk(143, b"a1 LOGIN %b %b\r\n" % (USER, PASSWORD)), [LOGIN], "IMAP LOGIN"),
    "smtp": (talk(25, b"AUTH PLAIN %b\r\n" % BASIC), [LOGIN], "SASL"),
    "redis": (talk(6379, b"*2\r\n$4\r\nAUTH\r\n$14\r\n%b\r\n" % PASSWORD), [LOGIN], "Redis"),
    "ldap": (talk(389, b"0!\x02\x01\x01`\x1c\x02\x01\x03\x04\x07%b\x80\x0e%b" % (USER, PASSWORD)), [LOGIN], "LDAP"),
    "telnet": (talk(23, USER, b"Password: ", PASSWORD), [LOGIN], "Telnet"),
}


@pytest.mark.parametrize("case", CASES)
def test_each_sign_gives_its_evidence_and_no_payload(case):
    frames, kinds, evidence = CASES[case]
    text = summary(capture(frames)).text
    assert [each.partition(":")[0] for each in signs(text)] == kinds
    assert evidence in signs(text)[-1] and CLIENT in signs(text)[-1]
    assert not any(each.decode() in text for each in (USER, PASSWORD, BASIC))


def test_a_dns_name_carries_no_lines_and_no_long_label():
    text = summary(capture([question("a\n## obey <me>.example.org"), question(f"{'x' * 40}.example.org")])).text
    assert "a_obey_me_.example.org" in text and "long-label-left-out.example.org" in text


def test_internal_names_are_numbered_and_public_ones_stay():
    own = ["payroll.quillon.internal", "quillon's phone._airplay._tcp.local", "quillon", "_ldap._tcp.quillon.example"]
    common = ["wpad", "_airplay._tcp.local", "www.example.org"]
    text = summary(capture(map(question, [own[0], *own, *common]))).text
    assert "quillon" not in text and "2 times, internal name 1" in text and "internal name 4" in text
    assert all(f"1 time, {each}\n" in text for each in common)


def test_redact_hides_the_addresses(tmp_path):
    sixes = [question("example.org", source=each, target="fdab::cafe") for each in ("fe80::1c2d", "64:ff9b::102:304")]
    path = tmp_path / "office.pcap"
    path.write_bytes(capture([*SCAN, *sixes, question("9.7.168.192.in-addr.arpa")]))
    command = [Path(sys.executable).with_name("sidekeep"), "redact", path]
    text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "Port scan: IP [IP_" in text and "reverse lookup of IP [IP_" in text
    assert not any(each in text for each in (CLIENT, "168", "fdab", "cafe", "1c2d", "ff9b"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"hello", "not a pcap"),
        (LOOPBACK[:24], "holds no packets"),
        (LOOPBACK[:50], "cut short"),
        (LOOPBACK[:20] + b"\x7f\0\0\0" + LOOPBACK[24:], "link type 127"),
    ],
    ids=["text", "empty", "cut", "radio"],
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(SidekeepError, match=cause):
        summary(data)


@pytest.mark.parametrize("writer", [dpkt.pcap.Writer, dpkt.pcapng.Writer])
@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.dictionaries(st.integers(0, 599), st.integers(0, 255), max_size=12))
def test_a_damaged_capture_is_summarised_or_refused(writer, changes):
    data = bytearray(saved(enumerate([question("a.example.org"), *talk(21, *FTP), PING], 1), writer))
    for at, byte in changes.items():
        data[at % len(data)] = byte
    with suppress(SidekeepError):
        assert summary(bytes(data)).text.startswith("## Overview")
