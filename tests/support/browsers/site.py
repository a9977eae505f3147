"""Web sites on loopback. The browsers resolve these names and no others."""

import itertools
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

WEB_CHAT_HOST = "kimi.com"
"""A listed web-chat site that browsers do not force to HTTPS, so that this server can stand in for it."""
HOSTS = ("site.test", "other.test", "third.test", WEB_CHAT_HOST)


class Sites:
    def __init__(self):
        self.requests = []
        """`host/path?query` of each request since the last reset."""
        self._pages = {}
        self._numbers = itertools.count(1)
        sites = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                host = self.headers["Host"].partition(":")[0]
                sites.requests.append(host + self.path)
                body, headers = sites._pages.get((host, self.path.partition("?")[0]), (b"", None))
                self.send_response(404 if headers is None else 200)
                for name, value in (headers or {}).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def serve(self, html, host="site.test", path=None, headers=None):
        """Publishes a page and returns its address."""
        path = path or f"/page-{next(self._numbers)}"
        standard = {"Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store"}
        self._pages[host, path] = html.encode(), standard | (headers or {})
        return f"http://{host}:{self.port}{path}"

    def reset(self):
        self._pages.clear()
        self.requests.clear()

    def close(self):
        self._server.shutdown()
        self._server.server_close()
