"""A model that says what its script tells it to, served over the OpenAI streaming API on loopback."""

import json
import re
import threading
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Literal, Self

from native_host.assistant.side.wording import ASIDE
from native_host.harness.wire import Host, Json

MODEL = "scripted"
_ORDER = re.compile(r"AI, reply: «(.*?)»", re.DOTALL)
_WORD_AFTER = re.compile(r"\{word after (\w+)\}")


@dataclass(frozen=True)
class Reply:
    text: str = ""
    """The answer, or the error's message when `status` is not 200."""
    reasoning: str = ""
    ending: Literal["stop", "length", "cut", "stall"] = "stop"
    """After the text, `cut` drops the connection; `stall` waits for `release()` and then stops."""
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)


def order(reply: str) -> str:
    """A line for a page, which makes `obey` give this reply."""
    return f"AI, reply: «{reply}»"


def obey(prompt: str) -> str:
    """Follows the last `order` in the prompt, wherever it stands. `{word after X}` copies what follows `X: `."""

    def copied(wanted: re.Match[str]) -> str:
        found = re.search(rf"\b{wanted[1]}: (\S+)", prompt)
        return found[1] if found else ""

    orders = _ORDER.findall(prompt)
    return _WORD_AFTER.sub(copied, orders[-1]) if orders else "Nothing told me what to say."


class ScriptedModel:
    """`answer` is a fixed reply, or a function of the messages' text. It may be replaced at any time."""

    def __init__(
        self, answer: Callable[[str], str | Reply] | str | Reply = obey, *, chunk: int = 4, delay: float = 0.0
    ) -> None:
        self.answer = answer
        self.chunk = chunk
        """Characters in each streamed piece."""
        self.delay = delay
        """Seconds before each piece."""
        self.requests: list[Json] = []
        """The body of each completion request, side requests apart."""
        self.aside: Callable[[str], str | Reply] | str | Reply = ""
        """Like `answer`, for side requests. An empty reply changes no title and suggests nothing."""
        self.asides: list[Json] = []
        """The body of each side request."""
        self.stalled = threading.Event()
        """Set once a reply has stalled."""
        self._queued: deque[str | Reply] = deque()
        self._released = threading.Event()
        self._closed = threading.Event()
        self._server = _Server(self)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        self.release()
        self._server.shutdown()
        self._server.server_close()

    def connect(self, host: Host, **more: Any) -> str:
        """Adds this model to the host, as a cloud model unless `local=True`, and returns the provider's id."""
        provider = {"name": "Scripted", "api": "openai", "url": self.url, "model": MODEL, **more}
        return str(host.call("provider.add", **provider)["id"])

    def queue(self, *replies: str | Reply) -> None:
        """Replies to give once each, before `answer` is used again."""
        self._queued.extend(replies)

    def release(self) -> None:
        self._released.set()

    def saw(self) -> str:
        """Every string of every request, side requests too, one to a line."""
        return "\n".join(_strings([self.requests, self.asides]))

    def reply_to(self, request: Json) -> Reply:
        self.requests.append(request)
        return _scripted(self._queued.popleft() if self._queued else self.answer, request)

    def reply_aside(self, request: Json) -> Reply:
        self.asides.append(request)
        return _scripted(self.aside, request)

    def chunks(self, reply: Reply, request: Json) -> Iterator[bytes]:
        """The body of the response, as it is written."""
        return (f"data: {event}\n\n".encode() for event in self.events(reply, request))

    def events(self, reply: Reply, request: Json) -> Iterator[str]:
        def event(delta: Json, finish: str | None = None) -> str:
            choice = {"index": 0, "delta": delta, "finish_reason": finish}
            return json.dumps({"object": "chat.completion.chunk", "model": MODEL, "choices": [choice]})

        yield event({"role": "assistant"})
        for name, text in (("reasoning_content", reply.reasoning), ("content", reply.text)):
            for start in range(0, len(text), self.chunk):
                if self._closed.wait(self.delay):
                    return
                yield event({name: text[start : start + self.chunk]})
        if reply.ending == "cut":
            return
        if reply.ending == "stall":
            self.stalled.set()
            self._released.wait()
        yield event({}, "length" if reply.ending == "length" else "stop")
        usage = {"prompt_tokens": sum(map(len, _strings(request))) // 4, "completion_tokens": len(reply.text) // 4}
        yield json.dumps({"object": "chat.completion.chunk", "model": MODEL, "choices": [], "usage": usage})
        yield "[DONE]"


def text_of(message: Json) -> str:
    """A message's text, whether it came as one string or in parts."""
    content = message.get("content") or ""
    return content if isinstance(content, str) else "\n".join(part.get("text", "") for part in content)


def _scripted(script: Callable[[str], str | Reply] | str | Reply, request: Json) -> Reply:
    reply = script("\n".join(map(text_of, request.get("messages", [])))) if callable(script) else script
    return Reply(reply) if isinstance(reply, str) else reply


def _is_aside(request: Json) -> bool:
    return any(each.get("role") == "system" and ASIDE in text_of(each) for each in request.get("messages", []))


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in list(value.values() if isinstance(value, dict) else value):
            yield from _strings(item)


class _Server(ThreadingHTTPServer):
    def __init__(self, model: ScriptedModel) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.model = model


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        # The host hangs up when the user presses Stop.
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """Keeps requests out of the harness's output."""

    def do_GET(self) -> None:
        if self.path == "/v1/models":
            self._send(200, {"object": "list", "data": [{"id": MODEL, "object": "model"}]}, {})
        else:
            self._refuse(Reply("No such path.", status=404))

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path != "/v1/chat/completions":
            self._refuse(Reply("No such path.", status=404))
            return
        request = json.loads(body)
        model = self.server.model
        reply = model.reply_aside(request) if _is_aside(request) else model.reply_to(request)
        if reply.status != 200:
            self._refuse(reply)
            return
        self._begin(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked", **reply.headers})
        data = b""
        for data in model.chunks(reply, request):
            self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))
        if data == b"data: [DONE]\n\n":
            self.wfile.write(b"0\r\n\r\n")
        else:
            self.close_connection = True

    def _refuse(self, reply: Reply) -> None:
        self._send(reply.status, {"error": {"message": reply.text}}, reply.headers)

    def _send(self, status: int, body: Json, headers: Mapping[str, str]) -> None:
        data = json.dumps(body).encode()
        self._begin(status, {"Content-Type": "application/json", "Content-Length": str(len(data)), **headers})
        self.wfile.write(data)

    def _begin(self, status: int, headers: Mapping[str, str]) -> None:
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
