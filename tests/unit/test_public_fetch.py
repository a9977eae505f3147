"""Every test here has the stand-in resolver and connector, so even a broken guard could reach only its own server."""

import asyncio
import datetime
import gzip
import select
import socket
import socketserver
import ssl
import threading
import tracemalloc
from contextlib import suppress

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from native_host.errors import Fault, SidekeepError
from native_host.guards.sites import Site
from native_host.harness.wire import Host
from native_host.net import public
from native_host.net.public import connector
from tests.support.public_web import PUBLIC_NUMBER, PublicWeb


@pytest.fixture(autouse=True)
def web(monkeypatch):
    with PublicWeb() as server:
        server.install(monkeypatch)
        yield server


def fetch(url, limit=1 << 20, seconds=30, **more):
    return asyncio.run(public.fetch(url, limit=limit, seconds=seconds, **more))


def fault(url, **more):
    with pytest.raises(SidekeepError) as caught:
        fetch(url, **more)
    return caught.value


def test_a_public_file_arrives_through_redirects_with_no_cookie_or_login(web):
    web.serve("/b%20c.pdf?v=1", gzip.compress(b"%PDF-"), "Application/PDF; x=y", headers={"content-encoding": "gzip"})
    web.redirect("/a/next", "../b c.pdf?v=1")
    start = web.serve("/", status=301, headers={"location": "//cdn.example.org:8443/a/next", "set-cookie": "a=b"})
    steps = []
    assert fetch(f"{start}#page=2", progress=lambda *step: steps.append(step)) == public.Fetched(
        "https://cdn.example.org:8443/b%20c.pdf?v=1", "application/pdf", b"%PDF-"
    )
    assert [headers["host"] for _, headers in web.requests] == ["files.example.org", *["cdn.example.org:8443"] * 2]
    assert {name for _, headers in web.requests for name in headers} == {
        "host",
        "user-agent",
        "accept",
        "accept-encoding",
    }
    assert steps[-1][1] == steps[-1][2] > 0


NOT_PUBLIC = (
    "127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.9 192.168.1.1 169.254.7.7 100.64.0.1 192.0.0.100 198.18.0.1 224.0.0.1 "
    "255.255.255.255 ::1 :: fe80::1 fec0::1 fd12::1 ff0e::1 ::ffff:10.1.2.3 ::ffff:93.184.215.14 ::10.1.2.3 "
    "64:ff9b::a01:203 64:ff9b:1::1 2002:a01:203::1 2001::1"
)


def test_a_number_that_is_not_public_is_refused_before_any_connection(web):
    for number in NOT_PUBLIC.split():
        web.names["files.example.org"] = [PUBLIC_NUMBER, number]
        assert fault("https://files.example.org/").kind is Fault.REFUSED, number
        assert fault(f"http://[{number}]/" if ":" in number else f"http://{number}/").kind is Fault.REFUSED, number
    assert web.dialled == []


@pytest.mark.parametrize("number", [PUBLIC_NUMBER, "2606:2800:21f::1", "64:ff9b::5db8:d70e"])
def test_the_number_that_was_checked_is_the_one_dialled(web, monkeypatch, number):
    answers = iter([[number], ["127.0.0.1"]])

    async def rebinding(_):
        return next(answers)

    monkeypatch.setattr(public, "resolve", rebinding)
    assert fetch(web.serve("/a", b"x")).data == b"x"
    assert web.dialled == [number]


@pytest.mark.parametrize(
    "url",
    [
        "http://localhost/",
        "http://2130706433/",
        "http://0x7f.1/",
        "http://printer.lan./",
        "http://inside.example.org/",
        "file:///a.pdf",
        "ftp://files.example.org/",
        "https://someone:word@files.example.org/",
        "https://ChatGPT.com./share/1",
        "https://huggingface.co/chat/x",
        "https://my.chat.example.org/",
    ],
)
def test_an_address_is_refused_at_the_first_hop_and_at_a_later_one(web, url):
    web.names["inside.example.org"] = ["10.0.0.5"]
    own = [Site("Mine", "chat.example.org")]
    assert fault(url, own_sites=own).kind is Fault.REFUSED
    assert web.dialled == []
    assert fault(web.redirect("/go", url), own_sites=own).kind is Fault.REFUSED
    assert len(web.dialled) == 1


def test_size_is_limited_as_declared_as_sent_and_as_unpacked(web):
    assert len(fetch(web.serve("/fits", b"x" * 1000), limit=1000).data) == 1000
    assert fault(web.serve("/declared", headers={"content-length": "1001"}), limit=1000).kind is Fault.TOO_LARGE
    assert fault(web.serve("/endless", lambda: iter(lambda: b"x" * 9999, None))).kind is Fault.TOO_LARGE
    packed = web.serve("/packed", gzip.compress(bytes(64 << 20), 1), headers={"content-encoding": "gzip"})
    tracemalloc.start()
    try:
        assert fault(packed).kind is Fault.TOO_LARGE
        assert tracemalloc.get_traced_memory()[1] < 16 << 20
    finally:
        tracemalloc.stop()


def test_a_failure_names_its_cause(web):
    over = threading.Event()
    web.names["gone.example.org"] = []
    assert "more than 0.1 seconds" in fault(web.serve("/", lambda: [over.wait() * b""]), seconds=0.1).message
    over.set()
    for url, cause in {
        "https://gone.example.org/": "was not found",
        "https://files.example.org/missing": "HTTP 404",
        web.serve("/login", status=401): "wants a login",
        web.redirect("/loop", "/loop"): "redirects more than 5 times",
        web.redirect("/odd", "http://["): "no address",
        web.serve("/cut", b"half", headers={"content-length": "8"}): "broke off",
        web.serve("/garbled", b"plain", headers={"content-encoding": "gzip"}): "garbled",
    }.items():
        error = fault(url)
        assert (error.kind, cause in error.message) == (Fault.DOWNLOAD_FAILED, True), error.message


@pytest.fixture
def secure(tmp_path, monkeypatch):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=test"), datetime.timedelta(1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("files.example.org")]), critical=False)
        .sign(key, hashes.SHA256())
        .public_bytes(serialization.Encoding.PEM)
    )
    secret = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    (tmp_path / "site.pem").write_bytes(certificate + secret)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "site.pem")
    with PublicWeb(tls) as secure:
        secure.install(monkeypatch, ssl.create_default_context(cadata=certificate.decode()))
        yield secure


@pytest.fixture
def proxy(secure):
    """It opens every tunnel to the stand-in site, whatever it is asked for, unless it `refuses`."""

    class Tunnel(socketserver.BaseRequestHandler):
        def handle(self):
            server.asked.append(self.request.recv(4096).decode().split()[:2])
            self.request.sendall(b"HTTP/1.1 %d Fine\r\n\r\n" % (403 if server.refuses else 200))
            with socket.create_connection(("127.0.0.1", secure.port)) as site, suppress(ConnectionError):
                other = {site: self.request, self.request: site}
                while data := (ready := select.select(list(other), [], [])[0][0]).recv(4096):
                    other[ready].sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Tunnel) as server:
        server.asked, server.refuses = [], False
        secure.proxies["all"] = f"127.0.0.1:{server.server_address[1]}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_the_certificate_is_checked_against_the_name_and_not_the_number(secure):
    assert fetch(secure.serve("/a", b"x")).data == b"x"
    assert "untrusted certificate" in fault("https://other.example.org/a").message


def test_a_proxy_tunnels_to_the_checked_number_and_is_never_gone_around(secure, proxy):
    url = secure.serve("/a", b"x")
    assert fetch(url).data == b"x"
    assert proxy.asked == [["CONNECT", f"{PUBLIC_NUMBER}:443"]]
    assert "untrusted certificate" in fault("https://other.example.org/a").message
    assert "only https" in fault("http://files.example.org/a").message
    proxy.refuses = True
    assert "proxy refused" in fault(url).message
    assert secure.dialled == []

    secure.proxies["no"] = "example.org"
    assert (fetch(url).data, secure.dialled, len(proxy.asked)) == (b"x", [PUBLIC_NUMBER], 3)


def test_a_proxy_that_cannot_be_used_is_an_error():
    with pytest.raises(SidekeepError, match="proxy set in the environment"):
        connector("gopher://127.0.0.1")


def test_a_name_that_was_looked_up_is_not_looked_up_again(web):
    target = asyncio.run(public.look_up(web.serve("/a", b"x"), ()))
    web.names["files.example.org"] = []
    assert fetch(target).data == b"x"


def test_a_real_host_starts_with_the_stand_in(web, home, tmp_path):
    with Host(home, [web.host_program(tmp_path)]) as host:
        assert host.call("hello")["vault"] == "missing"
