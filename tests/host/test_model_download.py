"""A half-downloaded embedding model, with a hub of the test's own on loopback."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from native_host.errors import Fault
from native_host.harness.model import ScriptedModel
from native_host.harness.wire import Host
from native_host.retrieval import model_files
from native_host.retrieval.model_files import TOKENIZER, WEIGHTS
from tests.support.chat import send
from tests.support.vaults import fails_with

KEPT = "I keep bees."


class Hub(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_HEAD(self):
        data = self.server.files[self.path.partition("/main/")[2]]
        self.send_response(200)
        self.send_header("X-Repo-Commit", "0" * 40)
        self.send_header("ETag", f'"{hashlib.sha256(data).hexdigest()}"')
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        return data

    def do_GET(self):
        """When it breaks off, the weights end halfway and the client's second try is refused."""
        if self.server.breaks_off and self.headers["Range"]:
            self.send_error(403)
        else:
            data = self.do_HEAD()
            self.wfile.write(data[: len(data) // 2] if self.server.breaks_off and WEIGHTS in self.path else data)


@pytest.fixture
def hub(tmp_path):
    model_files.fetch(lambda *_: None)
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files = {name: (model_files.folder() / name).read_bytes() for name in (TOKENIZER, WEIGHTS)}
        server.breaks_off = True
        server.env = {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}", "HF_HUB_CACHE": str(tmp_path / "hub")}
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def found(host):
    return host.call("memory.search", query="insects")["episodes"][0]["text"]


@pytest.mark.slow
def test_a_download_that_breaks_off_is_named_and_chat_goes_on(host, home, hub):
    host.call("memory.import", episodes=[{"text": KEPT}])
    with Host(home, env=hub.env) as other, ScriptedModel("Honey.") as model:
        model.connect(other.open_vault(), local=True)
        with fails_with(Fault.EMBEDDER_MISSING, "Could not download.*Check the connection"):
            found(other)
        reply = send(other, "What do my insects make?")
        assert reply["answer"] == "Honey." and "embedding model" in " ".join(reply["turn"]["receipt"]["notes"])
        hub.breaks_off = False
        assert found(other) == KEPT


def test_a_file_that_was_cut_short_is_fetched_again(host, home, hub, tmp_path):
    host.call("memory.import", episodes=[{"text": KEPT}])
    repository = tmp_path / "hub" / f"models--{model_files.REPOSITORY.replace('/', '--')}"
    for name, data in hub.files.items():
        blob = repository / "blobs" / hashlib.sha256(data).hexdigest()
        link = repository / "snapshots" / ("0" * 40) / name
        for path in (blob, link):
            path.parent.mkdir(parents=True, exist_ok=True)
        blob.write_bytes(data[: len(data) // 2] if name == WEIGHTS else data)
        link.symlink_to(blob)
    with Host(home, env=hub.env) as other:
        assert not other.open_vault().call("embedder.get")["ready"]
        with fails_with(Fault.EMBEDDER_MISSING, "Could not download.*Check the connection"):
            found(other)
        assert other.call("memory.list")["episodes"][0]["text"] == KEPT
        hub.breaks_off = False
        assert found(other) == KEPT and other.call("embedder.get")["ready"]
