"""A stand-in for the public internet, on loopback. Nothing here resolves a real name or connects anywhere else.

In the test's own process, `web.install(monkeypatch)`. For a real host, `Host(home, web.host_command)`, or
`web.host_program(folder)` where a browser needs a single program.
"""

import json
import shlex
import socket
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx2

from native_host.net import public

PUBLIC_NUMBER = "93.184.215.14"
"""What names resolve to. It is only ever a label: the connector below dials loopback."""


class _ToLoopback(httpx2.AsyncHTTPTransport):
    def __init__(self, port, dialled, trusted):
        super().__init__(verify=trusted or False)
        self._port, self._dialled, self._secure = port, dialled, trusted is not None

    async def handle_async_request(self, request):
        self._dialled.append(request.url.host)
        # Without a certificate of its own, the server speaks plain HTTP for https:// addresses too.
        scheme = request.url.scheme if self._secure else "http"
        request.url = request.url.copy_with(scheme=scheme, host="127.0.0.1", port=self._port)
        return await super().handle_async_request(request)


def _stand_ins(port, names, dialled, trusted=None):
    async def resolve(host):
        numbers = names.get(host, [PUBLIC_NUMBER])
        if not numbers:
            raise socket.gaierror
        return numbers

    def connector(proxy):
        """There is a proxy only where a test has put one of its own in `PublicWeb.proxies`."""
        if proxy:
            return httpx2.AsyncHTTPTransport(verify=trusted or False, proxy=proxy)
        return _ToLoopback(port, dialled, trusted)

    return resolve, connector


class PublicWeb:
    def __init__(self, tls=None):
        self.names = {}
        """What a name resolves to, where that is not `PUBLIC_NUMBER`. Fill it before a host starts."""
        self.requests = []
        """The path and headers of each request."""
        self.dialled = []
        """The numbers that `fetch` asked to connect to, in this process."""
        self.proxies = {}
        """In place of this machine's proxy settings, as `urllib.request.getproxies` gives them."""
        self._pages = {}
        web = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                web.requests.append((self.path, {name.lower(): value for name, value in self.headers.items()}))
                status, headers, body = web._pages.get(self.path, (404, {}, b""))
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                try:
                    for piece in body() if callable(body) else [body]:
                        self.wfile.write(piece)
                except ConnectionError:
                    pass

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def serve(self, path, body=b"", content_type="application/pdf", status=200, headers=None):
        """Serves `path` under every name, and returns one of its addresses. `body` is bytes, or yields them."""
        length = {} if callable(body) else {"content-length": str(len(body))}
        self._pages[path] = (status, {"content-type": content_type, **length, **(headers or {})}, body)
        return f"https://files.example.org{path}"

    def redirect(self, path, location):
        return self.serve(path, status=302, headers={"location": location})

    def install(self, monkeypatch, trusted=None):
        resolve, connector = _stand_ins(self.port, self.names, self.dialled, trusted)
        monkeypatch.setattr(public, "resolve", resolve)
        monkeypatch.setattr(public, "connector", connector)
        monkeypatch.setattr(public, "getproxies", lambda: self.proxies)

    @property
    def host_command(self):
        return [sys.executable, "-P", __file__, str(self.port), json.dumps(self.names)]

    def host_program(self, folder):
        program = Path(folder) / "host-with-public-web"
        program.write_text(f'#!/bin/sh\nexec {shlex.join(self.host_command)} "$@"\n')
        program.chmod(0o700)
        return program


if __name__ == "__main__":
    from native_host.server.main import main

    public.resolve, public.connector = _stand_ins(int(sys.argv.pop(1)), json.loads(sys.argv.pop(1)), [])
    public.getproxies = dict
    main()
