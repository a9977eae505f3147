"""A stand-in for Jev on loopback, which answers as its script tells it to."""

import json
import threading
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

from native_host.harness.wire import Host, Json

Answer = Callable[[Json], Json]
"""From a question, with the request's `state` added, to its answer."""


def deciding(label: str = "", confidence: float = 0.99, yes: float = 0.5) -> Answer:
    """Picks the first option that holds `label`, or else none, and gives any other question `yes` as its odds."""

    def answer(question: Json) -> Json:
        if question["type"] == "noul":
            return {"type": "noul", "noul": yes}
        choice = next((option for option, words in question["criteria"].items() if label and label in words), "none")
        return {"type": "choice", "choice": choice, "probabilities": {choice: confidence}, "confidence": confidence}

    return answer


class ScriptedJev:
    def __init__(self, answer: Answer | None = None) -> None:
        self.answer = answer or deciding()
        self.key = "-".join(("jev", "stand", "in", "0123456789"))
        self.statuses: list[int] = []
        """Errors to give once each, before `answer` is used again."""
        self.stalls = False
        """Whether it keeps silent until it is closed."""
        self.requests: list[Json] = []
        self.headers: list[dict[str, str]] = []
        self._closed = threading.Event()
        self._server = _Server(self)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1/systemone"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        self._server.shutdown()
        self._server.server_close()

    def connect(self, host: Host) -> None:
        host.call("decision.set", jev={"url": self.url, "key": self.key})

    def saw(self) -> str:
        return json.dumps(self.requests, ensure_ascii=False)

    def reply_to(self, request: Json, headers: dict[str, str]) -> tuple[int, Json]:
        self.requests.append(request)
        self.headers.append(headers)
        if self.stalls:
            self._closed.wait()
        if headers.get("authorization") != f"Bearer {self.key}":
            return 401, {"error": "Unknown key."}
        if self.statuses:
            return self.statuses.pop(0), {"error": "Not now."}
        answers = {id: self.answer(each | {"state": request["state"]}) for id, each in request["questions"].items()}
        usage = {"input_tokens": len(json.dumps(request)) // 4, "output_tokens": len(answers)}
        return 200, {"model": request["model"], "answers": answers, "usage": usage}


class _Server(ThreadingHTTPServer):
    def __init__(self, jev: ScriptedJev) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.jev = jev


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def log_message(self, format: str, *args: Any) -> None:
        """Keeps requests out of the harness's output."""

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, body = self.server.jev.reply_to(request, {name.lower(): text for name, text in self.headers.items()})
        # The host hangs up when its time is over.
        with suppress(ConnectionError):
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())
