"""The host's own methods, called in this process: a command and the options page run the same code."""

import asyncio
import json
import re
import sys
from typing import Any

import msgspec

from native_host.assistant.services import Services
from native_host.cli.asking import at_terminal, open_vault
from native_host.cli.reading import visible, write_text
from native_host.errors import Fault, SidekeepError
from native_host.protocol.methods.core import Progress, RequestId
from native_host.server.call import Call
from native_host.server.routing import dispatch

# No-break and wide spaces, and the joiners of Persian, Indic scripts and emoji, are ordinary writing.
_BETWEEN_SPACERS = re.compile(r"[^\xa0\u202f\u3000\u200c\u200d]+")


class Local:
    """It stands where the extension would, and shows progress on standard error."""

    def __init__(self) -> None:
        self.services = Services()
        self._showing = False

    def open(self) -> None:
        open_vault(self.services.vault, "Your memory is")

    def call(self, name: str, /, **params: object) -> Any:
        self.open()
        call = Call(0, self.services, self)

        async def run() -> object:
            try:
                return await dispatch(call, name, params)
            finally:
                # After Ctrl+C, the worker thread stops at its next step.
                call.cancelled.set()

        try:
            return asyncio.run(run())
        finally:
            self.end_progress()

    def progress(self, label: str, done: int, total: int) -> None:
        if at_terminal():
            self._showing = True
            line = f"{visible(label)}: {100 * done // max(total, 1)}%"
            print(f"\r{line:<60}", end="", file=sys.stderr, flush=True)

    def end_progress(self) -> None:
        if self._showing:
            self._showing = False
            print(f"\r{'':<60}\r", end="", file=sys.stderr, flush=True)

    def notify(self, method: str, params: object) -> None:
        if isinstance(params, Progress):
            self.progress(params.label, params.done, params.total)

    async def ask(self, method: str, params: object) -> Any:
        raise SidekeepError(Fault.REFUSED, "This needs an answer in the sidebar. Do it there.")

    def cancel(self, request: RequestId) -> None:
        """Ctrl+C stops a command."""


def print_lines(*lines: str) -> None:
    """Each stays one line, whatever stored text it holds."""
    write_text("".join(_BETWEEN_SPACERS.sub(lambda run: visible(run[0]), line) + "\n" for line in lines))


def say_json(result: object) -> None:
    write_text(json.dumps(msgspec.to_builtins(result)) + "\n")
