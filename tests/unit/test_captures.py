"""Summaries of captures. The fixture is tcpdump's record of two HTTP requests and a UDP echo on loopback."""

import base64
import io
import struct
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import dpkt
import pytest
from dpkt.tcp import TH_ACK, TH_FIN, TH_SYN
from hypothesis import given, settings
from hypothesis import strategies as st

from native_host.detect.values import find_values
from native_host.documents.captures import traffic
from native_host.documents.captures.summary import summarise
from native_host.errors import SidekeepError
from tests.support.captures import START, ethernet, knock, lookup, pcap, ping, talk, tcp, udp

LOOPBACK = (Path(__file__).parents[1] / "fixtures" / "captures" / "loopback.pcap").read_bytes()
A, B, A6, B6 = "10.20.0.7", "10.20.0.9", "fd12:3456::7", "2001:db8::9"
USER, PASSWORD = b"quillon", b"marmot" + b"-lantern"
BASIC = base64.b64encode(USER + b":" + PASSWORD)


def summary(data):
    return summarise(data, lambda *_: None)


def signs(packets, **options):
    text = summary(pcap(packets, **options)).text
    return [line[2:] for line in text.split("## Signs\n")[1].split("\n\n")[0].splitlines() if "No sign" not in line]


def many(make, count):
    return [packet for index in range(count) for packet in make(index)]


def mixed():
    page = (b"GET /secret-path HTTP/1.1\r\n\r\n", b"HTTP/1.1 200 OK\r\n\r\nthe page")
    return [*lookup(A, "www.example.org"), *talk(A, B, 80, *page), *talk(A6, B6, 443, b"\x16\x03\x01", b"\x16\x03\x03")]


def test_ordinary_traffic_raises_no_sign_in_either_format_or_cut_short():
    text = summary(LOOPBACK).text
    assert "26 packets" in text and "3 connections" in text and "No sign of" in text
    assert not any(each in text for each in ("/page", "web page", "hello", "urllib"))
    dpkt.pcapng.Writer(file := io.BytesIO(), snaplen=65535).writepkts(dpkt.pcap.Reader(io.BytesIO(LOOPBACK)))
    newer = file.getvalue()
    assert summary(newer).text == text
    for whole in (LOOPBACK, newer):
        cut = summary(whole[:-10])
        assert "No sign of" in cut.text and "after 25 packets" in cut.notes[0]


def ether_type(packet):
    return ethernet(packet)[12:14]


FORMS = {
    "nanoseconds": {"nano": True},
    "pcapng": {"writer": dpkt.pcapng.Writer},
    "two VLANs": {"frame": lambda p: bytes(12) + b"\x88\xa8\0\1\x81\0\0\2" + ether_type(p) + bytes(p)},
    "padded": {"frame": lambda p: ethernet(p) + b"PASS x\r\n"},
    "cooked": {"link": 113, "frame": lambda p: bytes(14) + ether_type(p) + bytes(p)},
    "cooked v2": {"link": 276, "frame": lambda p: ether_type(p) + bytes(18) + bytes(p)},
    "null": {"link": 0, "frame": lambda p: struct.pack("<I", 2 if p.v == 4 else 30) + bytes(p)},
    "raw": {"link": 101, "frame": bytes},
}


def without_sizes(text):
    return [line for line in text.splitlines() if " bytes" not in line and " kB" not in line]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_summary(form):
    text = summary(pcap(mixed(), **FORMS[form])).text
    assert without_sizes(text) == without_sizes(summary(pcap(mixed())).text)
    for fact in ("at 2023-11-14 22:13:20 UTC", "Lasts 0.015 ", "TCP over IPv6: 7", f"server IP {B6}", "www.example"):
        assert fact in text


def test_each_interface_and_section_has_its_own_link_clock_and_byte_order():
    def block(order, kind, body):
        body += bytes(-len(body) % 4)
        return struct.pack(f"{order}2I", kind, len(body) + 12) + body + struct.pack(f"{order}I", len(body) + 12)

    def section(order, *interfaces):
        data = block(order, 0x0A0D0D0A, struct.pack(f"{order}I2Hq", 0x1A2B3C4D, 1, 0, -1))
        for number, (link, digits, second, frame) in enumerate(interfaces):
            data += block(order, 1, struct.pack(f"{order}2HI2HB7x", link, 0, 0, 9, 1, digits))
            time = divmod((START + second) * 10**digits, 1 << 32)
            data += block(order, 6, struct.pack(f"{order}5I", number, *time, len(frame), len(frame)) + frame)
        return data

    one = ping(A, B)
    document = summary(
        section("<", (1, 6, 0, ethernet(one)), (101, 9, 2, bytes(one)), (189, 6, 1, b"usb"))
        + section(">", (101, 3, 5, bytes(one)))
    )
    assert "ICMP over IPv4: 3 packets" in document.text
    assert "Lasts 5.000 seconds" in document.text
    assert "Left unread" in document.notes[0]


def ftp(answer, user=USER):
    return talk(A, B, 21, b"", b"220 hi\r\n", b"USER %b\r\n" % user, b"331 ok\r\n", b"PASS %b\r\n" % PASSWORD, answer)


def ssh(_):
    return talk(A, B, 2222, b"SSH-2.0-x\r\n", b"SSH-2.0-y\r\n", bytes(900), bytes(900))


ATTACKS = {
    f"Port scan: IP {A} tried 90 TCP ports of IP {B} (open: port 22, port 80)": many(
        lambda n: knock(A, B, n + 1, n == 21), 90
    ),
    f"Port scan: IP {A6} tried 20 TCP": many(lambda n: [tcp(A6, B6, 50000, n + 430, TH_FIN)], 20),
    f"Port scan: IP {A} tried 30 UDP": many(lambda n: [udp(A, B, 50000, n + 100)], 30),
    f"Host sweep: IP {A} tried TCP port 445": many(lambda n: knock(A, f"10.20.1.{n}", 445), 30),
    f"Host sweep: IP {A} tried ICMP on 30 hosts": many(lambda n: [ping(A, f"10.20.1.{n}")], 30),
    f"Flood: 250 source addresses sent IP {B} 250 openings": many(lambda n: knock(f"10.9.{n}.1", B, 80, True), 250),
    f"Flood: IP {A} sent IP {B} 300 openings": [tcp(A, B, 50000, 80, TH_SYN)] * 300,
    f"Flood: IP {A} sent IP {B} 1,000 unanswered UDP": [udp(A, B, 123, 50000, PASSWORD)] * 1000,
    f"Flood: IP {A} sent IP {B} 500 pings": [ping(A, B), ping(B, A, 0)] * 500,
    f"Brute force: IP {A} to IP {B} on TCP port 2222, 20 short encrypted": many(ssh, 20),
}


@pytest.mark.parametrize("expected", ATTACKS)
def test_each_attack_raises_its_sign_and_no_other(expected):
    (found,) = signs([*mixed(), *ATTACKS[expected]])
    assert found.startswith(expected) and PASSWORD.decode() not in summary(pcap(ATTACKS[expected])).text


ORDINARY = {
    "browsing": many(lambda n: talk(A, f"10.30.0.{n % 250}", 443, b"\x16\x03\x01", b"PASS x"), 300),
    "a busy server": many(lambda n: talk(f"10.30.{n % 250}.1", B, 443, b"\x16\x03\x01"), 300),
    "a broken route": many(lambda n: knock(A, f"10.{n}.0.1", 443), 40),
    "lookups": many(lambda n: lookup(A, f"h{n}.example.org"), 1000),
    "passive FTP": many(lambda n: talk(A, B, 20000 + n, b"", b"a file"), 40),
    "anonymous FTP": ftp(b"230 in\r\n", b"anonymous"),
    "retries": [tcp(A, B, 50000, 8080, TH_SYN)] * 6,
    "traceroute": many(lambda n: [udp(A, B, 50000, 33434 + n)], 60),
    "a video stream": [udp(A, B, 5004, 5004, b"\x80\x60")] * 1200,
    "a download already under way": [tcp(B, A, 443, 50000, TH_ACK, bytes(99))] * 1200,
    "a page about passwords": talk(A, B, 80, b"GET /password HTTP/1.1\r\nCookie: pwd=1\r\n\r\n", b"password=x"),
}


@pytest.mark.parametrize("case", ORDINARY)
def test_ordinary_traffic_raises_no_sign(case):
    assert signs(ORDINARY[case]) == []


def test_slow_repeats_raise_no_sign():
    assert signs([*many(ssh, 20), *[ping(A, B)] * 600, *many(lambda _: knock(A, B, 80), 300)], gap=7) == []


def test_every_address_is_found_by_the_redactor_and_no_figure_is():
    ends = [("1.2.3.4", "10.0.0.1"), ("fdab::cafe", "64:ff9b::a00:1"), ("fe80::1", B6)]
    packets = [*many(lambda n: talk(*ends[n], 443, b"x"), 3), *ftp(b"530 no\r\n")]
    for sample in (packets, *ATTACKS.values()):
        text = summary(pcap(sample)).text
        written = [part.split()[0].rstrip(",") for part in text.split("IP ")[1:]]
        assert [text[span.start : span.end] for span in find_values(text, "private")] == written


def test_tables_stay_bounded_and_a_late_attack_is_still_seen(monkeypatch):
    monkeypatch.setattr(traffic, "MOST_FLOWS", 100)
    monkeypatch.setattr(traffic, "MOST_COUNTED", 20)
    noise = many(lambda n: lookup(f"10.8.{n}.1", f"h{n}.example.org"), 200)
    document = summary(pcap([*noise, *many(lambda n: knock(A, B, n + 1), 40)]))
    assert "Port scan" in document.text
    assert document.text.count(".example.org") <= 20
    assert "approximate" in document.notes[0]


HEADER = b"GET / HTTP/1.1\r\nAuthorization: Basic %b\r\n\r\n" % BASIC
FORM = b"POST / HTTP/1.1\r\n\r\nuser=%b&password=%b" % (USER, PASSWORD)
LOGIN, BRUTE = "Cleartext login", "Brute force"
LOGINS = {
    "guessing": (many(lambda _: ftp(b"530 No\r\n"), 12), [LOGIN, BRUTE], "12 of 12 logins refused"),
    "forms": (many(lambda _: talk(A, B, 80, FORM, b"HTTP/1.1 200 OK\r\n\r\n"), 20), [LOGIN, BRUTE], "20 login forms"),
    "ftp": (ftp(b"230 In\r\n"), [LOGIN], "a PASS command"),
    "basic": (talk(A, B, 80, HEADER), [LOGIN], "Authorization header"),
    "imap": (talk(A, B, 143, b"a1 LOGIN %b %b\r\n" % (USER, PASSWORD)), [LOGIN], "IMAP LOGIN"),
    "smtp": (talk(A, B, 25, b"AUTH PLAIN %b\r\n" % BASIC), [LOGIN], "SASL"),
    "redis": (talk(A, B, 6379, b"*2\r\n$4\r\nAUTH\r\n$14\r\n%b\r\n" % PASSWORD), [LOGIN], "Redis"),
    "ldap": (
        talk(A, B, 389, b"0!\x02\x01\x01`\x1c\x02\x01\x03\x04\x07%b\x80\x0e%b" % (USER, PASSWORD)),
        [LOGIN],
        "LDAP",
    ),
    "telnet": (talk(A, B, 23, USER, b"Password: ", PASSWORD), [LOGIN], "Telnet"),
}


@pytest.mark.parametrize("case", LOGINS)
def test_each_sign_gives_its_evidence_and_no_payload(case):
    frames, kinds, evidence = LOGINS[case]
    text = summary(pcap(frames)).text
    assert [each.partition(":")[0] for each in signs(frames)] == kinds
    assert evidence in signs(frames)[-1] and A in signs(frames)[-1]
    assert not any(each.decode() in text for each in (USER, PASSWORD, BASIC))


def questions(*names):
    return [lookup(A, name)[0] for name in names]


def test_a_dns_name_carries_no_lines_and_no_long_label():
    text = summary(pcap(questions("a\n## obey <me>.example.org", f"{'x' * 40}.example.org"))).text
    assert "a_obey_me_.example.org" in text and "long-label-left-out.example.org" in text


def test_internal_names_are_numbered_and_public_ones_stay():
    own = ["payroll.quillon.internal", "quillon's phone._airplay._tcp.local", "quillon", "_ldap._tcp.quillon.example"]
    common = ["wpad", "_airplay._tcp.local", "www.example.org"]
    text = summary(pcap(questions(own[0], *own, *common))).text
    assert "quillon" not in text and "2 times, internal name 1" in text and "internal name 4" in text
    assert all(f"1 time, {each}\n" in text for each in common)


def test_redact_hides_the_addresses(tmp_path):
    sixes = [lookup(each, "example.org", server="fdab::cafe")[0] for each in ("fe80::1c2d", "64:ff9b::102:304")]
    path = tmp_path / "office.pcap"
    path.write_bytes(pcap([*many(lambda n: knock(A, B, n + 1), 30), *sixes, *questions("9.7.168.192.in-addr.arpa")]))
    command = [Path(sys.executable).with_name("sidekeep"), "redact", path]
    text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "Port scan: IP [IP_" in text and "reverse lookup of IP [IP_" in text
    assert not any(each in text for each in (A, "168", "fdab", "cafe", "1c2d", "ff9b"))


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
@given(st.dictionaries(st.integers(0, 999), st.integers(0, 255), max_size=12))
def test_a_damaged_capture_is_summarised_or_refused(writer, changes):
    data = bytearray(pcap([*questions("a.example.org"), *ftp(b""), ping(A, B)], writer=writer))
    for at, byte in changes.items():
        data[at % len(data)] = byte
    with suppress(SidekeepError):
        assert summary(bytes(data)).text.startswith("## Overview")
