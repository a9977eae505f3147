"""For tests of the first run and the options page."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PASSPHRASE = "tide lamp otter fern"


class KeyedServer(ThreadingHTTPServer):
    """Lists its models to whoever has the key, and notes each key that it was shown."""

    def __init__(self, key="", models=("small", "large")):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.key, self.models, self.keys = key, models, []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        key = self.headers.get("Authorization", "").removeprefix("Bearer ")
        self.server.keys.append(key)
        status = 404 if self.path != "/v1/models" else 200 if key == self.server.key else 401
        listed = {"data": [{"id": name} for name in self.server.models]}
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(listed if status == 200 else {"error": {"message": "No."}}).encode())

    def log_message(self, *_):
        """Keeps requests out of the tests' output."""


def choose_passphrase(page, passphrase=PASSPHRASE):
    page.type("dialog [name=passphrase]", passphrase)
    page.type("dialog [name=again]", passphrase)
    page.press("Enter")
    page.wait_gone("dialog [name=again]")


def choose(page, name, option):
    """Picks from a list, whose pop-up a headless browser does not draw."""
    page.run(
        """const [list] = document.getElementsByName(args[0]);
        list.value = args[1];
        list.dispatchEvent(new Event("change", {bubbles: true}));""",
        name,
        option,
    )


def value(page, name):
    return page.eval("document.getElementsByName(args[0])[0].value", name)


def focused(page):
    return page.eval("document.activeElement.name || document.activeElement.innerText")


def unnamed(page):
    """The controls that a screen reader could not name."""
    return page.eval(
        """[...document.querySelectorAll("button, input, select, a")]
        .filter((it) => !it.ariaLabel && !it.labels?.length && !(it.matches("button, a") && it.textContent))
        .map((it) => it.outerHTML)"""
    )
