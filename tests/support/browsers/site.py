"""Web sites on loopback. The browsers resolve these names and no others."""

import itertools
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.browsers.certificate import Certificate

WEB_CHAT_HOST = "kimi.com"
"""A listed web-chat site that browsers do not force to HTTPS, so that this server can stand in for it."""
PRIVATE_HOST = "router.lan"
"""A name that counts as a private address, as `127.0.0.1` does. The others count as the public internet."""
POP_UP_HOST = "pop-ups.test"
"""The one site that may open windows unasked, as if the user had allowed it."""
HOSTS = ("site.test", "other.test", "third.test", POP_UP_HOST, PRIVATE_HOST, WEB_CHAT_HOST)
SECURE_HOSTS = ("claude.ai", "www.kimi.com", "chatgpt.com", "chat.openai.com", "grok.com", "huggingface.co", *HOSTS)
"""Served at `https://host/`, with no port: the browsers send port 443 to this server."""


@dataclass(frozen=True)
class Request:
    method: str
    host: str
    path: str
    """With its query."""
    body: str


class Sites:
    def __init__(self, folder):
        self.certificate = Certificate(folder, SECURE_HOSTS)
        self.requests = []
        """`host/path?query` of each request since the last reset."""
        self.log = []
        """The same, each as a `Request`."""
        self._pages = {}
        self._numbers = itertools.count(1)
        sites = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                host = self.headers["Host"].partition(":")[0]
                sent = self.rfile.read(int(self.headers["Content-Length"] or 0)).decode(errors="replace")
                sites.requests.append(host + self.path)
                sites.log.append(Request(self.command, host, self.path, sent))
                body, headers, delay = sites._pages.get((host, self.path.partition("?")[0]), ("", None, 0))
                time.sleep(delay)
                body = body(self.headers) if callable(body) else body
                self.send_response(404 if headers is None else 302 if "Location" in headers else 200)
                for name, value in (headers or {}).items():
                    self.send_header(name, value(self.path) if callable(value) else value)
                self.end_headers()
                self.wfile.write(body.encode())

            def do_POST(self):
                self.do_GET()

            def log_message(self, *_):
                pass

        self._servers = plain, secure = [ThreadingHTTPServer(("127.0.0.1", 0), Handler) for _ in range(2)]
        secure.socket = self.certificate.context.wrap_socket(secure.socket, True, do_handshake_on_connect=False)
        # Browsers open spare connections and drop them in the middle of the handshake.
        secure.handle_error = lambda *_: None
        self.port, self.secure_port = plain.server_port, secure.server_port
        for server in self._servers:
            threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()

    def serve(self, html, host="site.test", path=None, headers=None, delay=0):
        """Publishes a page and returns its address. `html` may be a function of the request's headers."""
        path = path or f"/page-{next(self._numbers)}"
        standard = {"Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store"}
        self._pages[host, path] = html, standard | (headers or {}), delay
        return f"http://{host}:{self.port}{path}"

    def serve_redirects(self, host, path):
        """An open redirect, to the address after `?to=`."""
        self.serve("", host, path, {"Location": lambda asked: asked.partition("?to=")[2]})

    def seen_by(self, host):
        return [request for request in self.log if request.host == host and request.path != "/favicon.ico"]

    def reset(self):
        self._pages.clear()
        self.requests.clear()
        self.log.clear()

    def close(self):
        for server in self._servers:
            server.shutdown()
            server.server_close()
