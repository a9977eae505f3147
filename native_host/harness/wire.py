"""The browser's end of a real host process."""

import itertools
import os
import queue
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from native_host.errors import Fault, SidekeepError
from native_host.protocol import frames

Json = dict[str, Any]
# -P keeps the files of the current folder from being imported.
HOST_COMMAND = (sys.executable, "-P", "-c", "from native_host.server.main import main; main()")
PASSPHRASE = "a phrase for a scratch vault"


class Host:
    """Starts a host as a browser does, and talks to it in frames."""

    def __init__(self, home: Path, command: Sequence[str] = HOST_COMMAND, env: Mapping[str, str] | None = None) -> None:
        self.home = home
        self.consent: Json = {"choice": "markers"}
        """The reply to each `consent.ask`."""
        self.questions: list[Json] = []
        self.notifications: list[Json] = []
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **(env or {}), "SIDEKEEP_HOME": str(home)},
        )
        assert self.process.stdin and self.process.stdout
        self._input, self._output = self.process.stdin, self.process.stdout
        self._inbox: queue.SimpleQueue[Json | None] = queue.SimpleQueue()
        self._replies: dict[object, Json] = {}
        self._ids = itertools.count(1)
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._input.close()
            self.process.wait(5)
        except (subprocess.TimeoutExpired, BrokenPipeError):
            self.process.kill()
            self.process.wait()

    def open_vault(self) -> Self:
        state = self.call("hello")["vault"]
        if state != "open":
            self.call("vault.create" if state == "missing" else "vault.unlock", passphrase=PASSPHRASE)
        return self

    def call(self, method: str, /, **params: Any) -> Json:
        return self.result(self.start(method, **params))

    def start(self, method: str, /, **params: Any) -> int:
        """Sends a request and returns its id without waiting."""
        request = next(self._ids)
        self.send({"id": request, "method": method, "params": params})
        return request

    def result(self, request: int, timeout: float = 120) -> Json:
        """Waits for a reply, and raises the host's error as a `SidekeepError`."""
        while request not in self._replies:
            self.step(timeout)
        reply = self._replies.pop(request)
        if error := reply.get("error"):
            details = dict(error["data"])
            raise SidekeepError(Fault(details.pop("kind")), error["message"], **details)
        return dict(reply["result"])

    def step(self, timeout: float = 120) -> Json:
        """Takes the next message, answering a question and keeping a reply or a notification."""
        message = self.receive(timeout)
        if "method" not in message:
            self._replies[message["id"]] = message
        elif "id" in message:
            self.questions.append(message["params"])
            self.send({"id": message["id"], "result": self.consent})
        else:
            self.notifications.append(message)
        return message

    def receive(self, timeout: float = 120) -> Json:
        try:
            message = self._inbox.get(timeout=timeout)
        except queue.Empty:
            raise TimeoutError(f"the host said nothing for {timeout} s") from None
        if message is None:
            raise ConnectionError("the host exited")
        return message

    def send(self, message: Json) -> None:
        self.write(b"".join(frames.encode({"jsonrpc": "2.0", **message})))

    def write(self, data: bytes) -> None:
        self._input.write(data)
        self._input.flush()

    def _read(self) -> None:
        with self._output:
            for message in frames.read_messages(self._output):
                self._inbox.put(message)
        self._inbox.put(None)
