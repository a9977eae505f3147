"""Secrets go into every feature, and are then looked for in all that the host wrote, sent or exported."""

import base64
import json
import socket
import subprocess
import sys
from typing import get_args, get_type_hints
from urllib.parse import quote, quote_plus

import pytest

from native_host.cli.main import COMMANDS
from native_host.guards.spaces import SPACES
from native_host.protocol.catalog import DOMAINS, methods_of
from native_host.protocol.methods.file import FileInfo
from tests.support.canaries.planting import CREDENTIALS, EVERYTHING, PRIVATE, SENSITIVE, Canaries
from tests.support.canaries.sweep import Sweep
from tests.support.canaries.tracing import Trace, traced

EXEMPT_METHODS = {}
"""Each with the reason why the sweep does not call it."""
EXEMPT_COMMANDS = {
    "install": "takes no text of the user's, and downloads the model",
    "uninstall": "takes no text of the user's",
    "doctor": "takes no text of the user's",
    "try": "starts a browser, which has a sweep of its own",
    "harness": "plays on a scratch vault",
}
MEANT_FOR_THE_MODEL = (
    *(
        f"{ending} file"
        for ending in ("pdf", "docx", "xlsx", "csv", "html", "eml", "txt", "pcap", "fetched", "library")
    ),
    *(f"memory: {way}" for way in ("told", "edited", "imported", "profile")),
    *(f"task page: {part}" for part in ("text", "title", "selection", "field", "label", "option")),
    *("page: text", "page: title", "selection: text", "library note", "library page: text", "result", "local"),
    *("field", "prompt", "task", "task: reply", "task: steering", "other tab", "replayed page: label", "temporary"),
)
"""Their ordinary words arrive, so it is not for want of a request that their secrets do not."""
MEANT_FOR_NOBODY = (
    *("draft", "declined", "unseen", "png file", "refused file", "undone", "renamed", "collection", "site"),
    *("history search", "library search", "memory search", "handover: text", "handover reply", "recorded", "replayed"),
    *("page: address", "selection: address", "field: address", "task page: address", "bad message"),
)


@pytest.fixture(scope="module")
def sweep(tmp_path_factory):
    return Sweep(tmp_path_factory.mktemp("sweep"))


@pytest.fixture(scope="module")
def received(sweep):
    return {sweep.servers.get(address, address): data for address, data in sweep.trace.sent.items()}


def places(found):
    return {place for place, _ in found}


def test_every_method_command_and_format_is_swept_or_exempt(sweep):
    methods = {name for domain in DOMAINS for name, method in methods_of(domain).items() if not method.from_host}
    assert methods - sweep.host.called == set(EXEMPT_METHODS), "call it in tests/support/canaries/day.py"
    assert set(COMMANDS) - sweep.commands == set(EXEMPT_COMMANDS)
    assert sweep.formats == set(get_args(get_type_hints(FileInfo)["format"]))


def test_nothing_readable_is_ever_written_to_a_file_a_log_or_a_command_line(sweep):
    written = sweep.trace.written
    assert any(path.endswith("-wal") for path in written)
    assert {path: found for path, data in written.items() if (found := sweep.canaries.found(data))} == {}
    assert sweep.canaries.in_files(sweep.user) == {}
    assert sweep.canaries.found(sweep.trace.commands) == set()


def test_files_are_written_in_the_data_folder_and_never_in_the_model_cache(sweep):
    # SQLite keeps a long transaction's sealed pages in a temporary file, which has no name once it is open.
    expected = (f"{sweep.home}/", f"{sweep.user}/tmp/etilqs_", str(sweep.log))
    assert [path for path in sweep.trace.written if not path.startswith(expected) and "__pycache__" not in path] == []


def test_sockets_lead_only_to_what_the_user_set_up(sweep, received):
    assert set(received) == set(sweep.servers.values())


@pytest.mark.parametrize("service", ["cloud", "anthropic", "ollama", "engine", "jev"])
def test_a_service_gets_its_own_key_and_no_other_secret(sweep, received, service):
    assert sweep.canaries.found(received[service], PRIVATE) == {(service, "own")}


def test_ordinary_words_go_where_they_were_meant_to_and_no_further(sweep, received):
    read = {name: places(sweep.canaries.found(data, {"word"})) for name, data in received.items()}
    assert read["cloud"] >= {f"{space}: {way}" for space in SPACES for way in ("typed", "pasted", "attached")}
    assert read["cloud"] >= set(MEANT_FOR_THE_MODEL)
    assert read["cloud"] & set(MEANT_FOR_NOBODY) == set()
    assert read["engine"] == {"search question", "failed search"}
    assert read["jev"] and read["jev"] <= {"Jev's page", "Jev's task"}
    assert sweep.canaries.found(received["web"]) == set()
    assert sweep.canaries.found(received["local"], {"own"}) == {("local", "own")}
    assert sweep.canaries.found(received["local"]) >= {("local", kind) for kind in SENSITIVE}


def test_no_key_or_passphrase_comes_back_to_the_browser(sweep):
    assert sweep.canaries.found(sweep.host.said, {"own"}) == set()


def test_an_export_holds_only_what_it_is_for(sweep):
    def held(name, kinds=EVERYTHING):
        return sweep.canaries.found(sweep.exports[name], kinds)

    for name in ("ledger", "audit", "backup", "recipe", "composed recipe"):
        assert held(name) == set(), name
    for name in ("handover", "mcp", "redact"):
        assert held(name, {"word"}) and held(name, PRIVATE) == set(), name
    assert held("recipe with values") == {("recorded", kind) for kind in ("email", "term", "word")}
    assert held("memory", CREDENTIALS) == set()
    ways = ("told", "edited", "imported", "profile", "from a file")
    assert places(held("memory")) == {f"memory: {way}" for way in ways}
    assert [kind for _, kind in held("table")] == ["email"]
    for space in SPACES:
        assert places(held(space)) == {f"{space}: typed", f"{space}: pasted"}


@pytest.mark.parametrize(
    "written",
    [
        str.encode,
        lambda text: text.upper().encode(),
        lambda text: text.replace(" ", "").encode(),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.encode("latin-1"),
        lambda text: text.encode().hex(),
        *(lambda text, lead=lead: base64.b64encode(f"{lead}{text}".encode()) for lead in ("", "a", "ab")),
        lambda text: base64.urlsafe_b64encode(text.encode()),
        quote,
        quote_plus,
        json.dumps,
    ],
)
def test_a_canary_is_found_in_each_form(written):
    canaries = Canaries()
    canaries.plant("kept back")
    text = f"{canaries.plant('leaked').text} {canaries.own('leaked')}"
    assert canaries.found(written(text)) == {("leaked", kind) for kind in EVERYTHING}


LEAKING = """
import ctypes, os, socket, subprocess, sys, tempfile
folder, stream, datagram = sys.argv[1:]
key, password, card, iban, email, term, word = sys.stdin.buffer.read().splitlines()
with tempfile.TemporaryFile(dir=folder) as file:
    file.write(key)
open(os.path.join(folder, term.decode()), "wb").write(iban)
subprocess.run(["true", password])
if not os.fork():
    connection = socket.create_connection(("127.0.0.1", int(stream)))
    ctypes.CDLL(None).write(connection.fileno(), card, len(card))
    socket.socket(type=socket.SOCK_DGRAM).sendto(email, ("127.0.0.1", int(datagram)))
    os._exit(0)
os.wait()
"""


def test_a_program_that_leaks_is_caught_by_each_finder(tmp_path):
    canaries, folder = Canaries(), tmp_path / "files"
    secrets = canaries.plant("leak")
    folder.mkdir()
    with socket.create_server(("127.0.0.1", 0)) as stream, socket.socket(type=socket.SOCK_DGRAM) as datagram:
        datagram.bind(("127.0.0.1", 0))
        ports = [str(each.getsockname()[1]) for each in (stream, datagram)]
        command = [*traced(tmp_path / "trace"), sys.executable, "-c", LEAKING, folder, *ports]
        subprocess.run(command, input="\n".join(secrets.rows[1]).encode(), check=True)
    trace = Trace(tmp_path / "trace")

    assert canaries.found(b"".join(trace.written.values())) == {("leak", "key"), ("leak", "iban")}
    assert canaries.in_files(folder) == {secrets.term: {("leak", "term"), ("leak", "iban")}}
    assert canaries.found(trace.commands) == {("leak", "password")}
    assert set(trace.sent) == {f"127.0.0.1:{port}" for port in ports}
    assert canaries.found(trace.sent[f"127.0.0.1:{ports[0]}"]) >= {("leak", "card")}
    assert canaries.found(trace.sent[f"127.0.0.1:{ports[1]}"]) >= {("leak", "email")}
