"""A stand-in search engine on loopback, which answers as SearXNG does and as Brave Search does."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple, Self
from urllib.parse import parse_qs, urlsplit


class Asked(NamedTuple):
    path: str
    """With its query string."""
    headers: dict[str, str]
    query: str


class SearchEngine:
    def __init__(self, key: str = "") -> None:
        """`key` is the one that its Brave side accepts."""
        self.key = key
        self.requests: list[Asked] = []
        self.results: list[tuple[str, str, str]] = []
        """The address, title and snippet of each result, whatever the query."""
        self.refusal: tuple[int, dict[str, str], str] | None = None
        """The status, headers and body to answer with instead. A SearXNG without JSON says 403."""
        self.answering = threading.Event()
        """Clear it to keep requests waiting."""
        self.answering.set()
        engine = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                query = parse_qs(urlsplit(self.path).query).get("q", [""])[0]
                asked = Asked(self.path, {name.lower(): value for name, value in self.headers.items()}, query)
                engine.requests.append(asked)
                engine.answering.wait()
                status, headers, body = engine.refusal or engine._reply(asked)
                try:
                    self.send_response(status)
                    for name, value in headers.items():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(body.encode())
                except ConnectionError:
                    pass

            def log_message(self, *_: object) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.answering.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def queries(self) -> list[str]:
        return [each.query for each in self.requests]

    def _reply(self, asked: Asked) -> tuple[int, dict[str, str], str]:
        path, headers = urlsplit(asked.path).path, {"content-type": "application/json", "set-cookie": "seen=1"}
        if path == "/search" and "format=json" in asked.path:
            results = [{"url": url, "title": title, "content": text} for url, title, text in self.results]
            return 200, headers, json.dumps({"query": asked.query, "results": results, "unresponsive_engines": []})
        if path != "/res/v1/web/search":
            return 404, {}, "Not found"
        if asked.headers.get("x-subscription-token") != self.key:
            return 422, headers, json.dumps({"type": "ErrorResponse", "error": {"code": "SUBSCRIPTION_TOKEN_INVALID"}})
        results = [{"url": url, "title": title, "description": text} for url, title, text in self.results]
        return 200, headers, json.dumps({"type": "search", **({"web": {"results": results}} if results else {})})
