import json
import subprocess
import sys

import pytest

from native_host.harness.model import Reply
from native_host.harness.wire import Host
from native_host.protocol import frames
from native_host.protocol.catalog import DOMAINS, methods_of
from native_host.server.routing import route
from tests.support.chat import EMAIL, refusal

pytestmark = pytest.mark.cold_host


def test_each_bad_frame_gets_an_error_and_the_host_goes_on(bare_host):
    bodies = [b"", b"{", b"\xff", b"7", b"{}", b"[" * 200_000, b'{"jsonrpc": "2.0", "id": 1}', b'{"method": "part"}']
    for body in bodies:
        bare_host.write(frames.frame(body))
        assert bare_host.receive()["error"]["data"]["kind"] == "bad_message", body[:20]
    assert bare_host.call("hello")["vault"] == "missing"


@pytest.mark.parametrize(
    ("method", "params", "kind", "named"),
    [
        ("nothing", {}, "unknown_method", "method"),
        ("os.system", {}, "unknown_method", "method"),
        ("consent.ask", {}, "unknown_method", "method"),
        ("scan", {"text": 1}, "bad_input", "$.text"),
        ("scan", {"text": "", "extra": 1}, "bad_input", "extra"),
    ],
)
def test_bad_requests_name_their_cause(bare_host, method, params, kind, named):
    error = refusal(bare_host.call, method, **params)
    assert (error.kind, named in error.message) == (kind, True)


def test_every_declared_method_has_a_handler():
    names = [name for domain in DOMAINS for name, method in methods_of(domain).items() if not method.from_host]
    assert all(callable(route(name)[1]) for name in names)


def test_half_a_surrogate_pair_keeps_the_offsets(bare_host):
    text = f"\ud83d \\ud83d 😀 {EMAIL}"
    bare_host.write(
        frames.frame(json.dumps({"jsonrpc": "2.0", "id": 9, "method": "redact", "params": {"text": text}}).encode())
    )
    [span] = bare_host.result(9)["spans"]
    assert text[span["start"] : span["end"]] == EMAIL


def test_large_messages_travel_in_parts_both_ways(bare_host):
    text = '"quoted" é 😀 \\ ' * 200_000
    assert bare_host.call("redact", text=text)["text"] == text


def test_an_oversized_frame_is_refused_and_skipped(bare_host):
    bare_host.write(frames.frame(b" " * (frames.MESSAGE_LIMIT + 1)))
    assert bare_host.receive()["error"]["data"]["kind"] == "too_large"
    assert bare_host.call("hello")["protocol"] == 1


def test_hello_and_stop_pass_a_running_request(host, model):
    model.answer = Reply("Half", ending="stall")
    request = host.start("chat.send", space="chat", text="Go")
    while host.step().get("method") != "chat.delta":
        pass
    assert host.call("hello")["vault"] == "open"
    host.call("cancel", request=request)
    assert host.result(request)["turn"]["ending"] == "stopped"


def test_a_stray_print_cannot_reach_the_browser(home):
    script = (
        "import os; from native_host.server.methods import core; from native_host.server.main import main;"
        "scan = core.scan; core.scan = lambda *a: (print('x', flush=True), os.write(1, b'y'), scan(*a))[2]; main()"
    )
    with Host(home, [sys.executable, "-c", script]) as host:
        assert host.call("scan", text="plain") == {"flags": []}


def test_a_fault_of_our_own_logs_no_content(home, capfd):
    script = (
        "from native_host.server.methods import core; from native_host.server.main import main;"
        "core.scan = lambda _, params: int(params.text); main()"
    )
    with Host(home, [sys.executable, "-c", script]) as host:
        error = refusal(host.call, "scan", text="canary")
    log = capfd.readouterr().err
    assert error.kind == "internal" and "ValueError" in log and "canary" not in log + error.message


def test_hello_loads_no_heavy_library():
    script = "import sys, native_host.server.main, native_host.server.methods.core; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert not loaded & {"numpy", "httpx2", "cryptography", "keyring", "re2", "markdown_it", "onnxruntime"}


def test_the_host_exits_cleanly_when_its_input_closes(bare_host):
    with bare_host:
        bare_host.call("hello")
    assert bare_host.process.returncode == 0
