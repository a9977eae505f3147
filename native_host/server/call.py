"""What a handler is given besides its parameters."""

import threading
from dataclasses import dataclass, field
from typing import Any, Protocol

from native_host.assistant.services import Services
from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.protocol.methods.core import Progress, RequestId


class Peer(Protocol):
    """The extension's end of the connection."""

    def notify(self, method: str, params: object) -> None: ...

    async def ask(self, method: str, params: object) -> Any: ...

    def cancel(self, request: RequestId) -> None: ...


def cancelled_error() -> SidekeepError:
    return SidekeepError(Fault.CANCELLED, say("Stopped."))


@dataclass(frozen=True)
class Call:
    """One running request."""

    id: RequestId
    services: Services
    peer: Peer
    cancelled: threading.Event = field(default_factory=threading.Event)

    def progress(self, label: str, done: int, total: int) -> None:
        """Reports a step of a long job, from any thread. It raises once the request is cancelled."""
        if self.cancelled.is_set():
            raise cancelled_error()
        self.peer.notify("progress", Progress(self.id, label, done, total))
