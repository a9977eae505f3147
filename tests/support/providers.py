"""A loopback server that plays set replies, and short ways to ask a model."""

import asyncio
import json
import threading
import tomllib
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import pytest

from native_host.privacy.cleared import GATE_SEAL, Cleared
from native_host.privacy.transcript import Message
from native_host.providers.model import Model
from native_host.providers.provider import Provider

STREAM_TYPES = {"openai": "text/event-stream", "anthropic": "text/event-stream", "ollama": "application/x-ndjson"}
CHAT_PATHS = {"openai": "/v1/chat/completions", "anthropic": "/v1/messages", "ollama": "/api/chat"}


def cases(name):
    path = Path(__file__).parents[1] / "fixtures" / "providers" / f"{name}.toml"
    return [pytest.param(case, id=title) for title, case in tomllib.loads(path.read_text("utf-8")).items()]


def framed(api, lines):
    """One payload a line, as the API streams them. A line that begins with a colon is a comment."""
    if api == "ollama":
        return lines.encode()
    return "".join(f"{'' if line[0] == ':' else 'data: '}{line}\r\n\r\n" for line in lines.split("\n") if line).encode()


@dataclass
class Reply:
    body: Any
    """Bytes, JSON, or a function that yields bytes."""
    status: int = 200
    headers: dict = field(default_factory=dict)
    then: str = "end"
    """Or `drop` the connection, or `wait` for the client to close it."""


def streamed(api, lines, then="end"):
    return Reply(framed(api, lines), headers={"content-type": STREAM_TYPES[api]}, then=then)


def saying(text, then="end"):
    finish = "stop" if then == "end" else None
    chunk = json.dumps({"choices": [{"delta": {"content": text}, "finish_reason": finish}]})
    return streamed("openai", chunk + ("\n[DONE]" if finish else ""), then)


@dataclass
class Seen:
    path: str
    headers: dict
    body: Any
    port: int


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def answer(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        path, headers = self.path.partition("?")[0], {name.lower(): value for name, value in self.headers.items()}
        self.server.seen.append(Seen(path, headers, json.loads(body or "null"), self.client_address[1]))
        replies = self.server.routes.get(path, [Reply(b"<html>Not found</html>", 404)])
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        self.send_response(reply.status)
        for name, value in {"transfer-encoding": "chunked", **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.close_connection = reply.then != "end"
        try:
            for piece in reply.body() if callable(reply.body) else [reply.body]:
                if piece := piece if isinstance(piece, bytes) else json.dumps(piece).encode():
                    self.wfile.write(b"%x\r\n%s\r\n" % (len(piece), piece))
            if reply.then == "end":
                self.wfile.write(b"0\r\n\r\n")
            elif reply.then == "wait":
                self.rfile.read(1)
                self.server.hung_up.set()
        except OSError:
            self.close_connection = True
            self.server.hung_up.set()

    do_GET = do_POST = answer

    def log_message(self, *_):
        pass


class CannedServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.routes, self.seen, self.hung_up = {}, [], threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A client that resets an idle connection is no fault."""

    def on(self, path, *replies):
        """The replies are played in order, and the last one ever after."""
        self.routes[path] = [it if isinstance(it, Reply) else Reply(it) for it in replies]
        return self

    def chats(self):
        return [seen for seen in self.seen if seen.path in CHAT_PATHS.values()]


def model_at(url, api="openai", name="m", **fields):
    return Model("p", Provider("Acme", api, url, name, **fields), name)


def cleared(destination, *messages, tools=()):
    messages = tuple(Message("user", it) if isinstance(it, str) else it for it in messages or ["Hi"])
    return Cleared(GATE_SEAL, destination, "Be brief.", messages, tuple(tools))


async def collect(model, request=None):
    return [event async for event in model.stream(request or cleared(model.destination))]


def ask(model, *messages, tools=()):
    return asyncio.run(collect(model, cleared(model.destination, *messages, tools=tools)))


def looked(model):
    asyncio.run(model.look())
    return model
