"""JSON-RPC over the browser's pipes: concurrent requests, cancelling, and questions to the extension."""

import asyncio
import contextlib
import itertools
import queue
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any, Literal

import msgspec

from native_host.assistant.services import Services
from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.protocol import frames
from native_host.protocol.methods.core import RequestId
from native_host.server.call import Call, cancelled_error
from native_host.server.routing import dispatch, error_object

_WORKERS = 32
_CLOSING_SECONDS = 0.7


class _Envelope(msgspec.Struct, forbid_unknown_fields=True):
    jsonrpc: Literal["2.0"]
    id: RequestId | None = None
    method: str | None = None
    params: dict[str, Any] = {}
    result: Any = msgspec.UNSET
    error: Any = msgspec.UNSET


class Connection:
    def __init__(self, source: IO[bytes], sink: IO[bytes], services: Services) -> None:
        self._source, self._sink, self._services = source, sink, services
        self._outbox: queue.SimpleQueue[list[bytes] | None] = queue.SimpleQueue()
        self._running: dict[RequestId, tuple[Call, asyncio.Task[None]]] = {}
        self._questions: dict[RequestId | None, asyncio.Future[Any]] = {}
        self._own_ids = (f"host-{number}" for number in itertools.count(1))

    async def serve(self) -> None:
        loop = asyncio.get_running_loop()
        loop.set_default_executor(ThreadPoolExecutor(_WORKERS))
        writing = loop.run_in_executor(None, self._write)
        ended = asyncio.Event()
        threading.Thread(target=self._read, args=(loop, ended), daemon=True).start()
        await ended.wait()
        # Quick requests finish; the rest are cancelled, which lets a turn store the text that it has.
        await self._wait_for_requests()
        for request in list(self._running):
            self.cancel(request)
        await self._wait_for_requests()
        self._outbox.put(None)
        await asyncio.wait([writing], timeout=_CLOSING_SECONDS / 2)

    def notify(self, method: str, params: object) -> None:
        self._send(method=method, params=params)

    async def ask(self, method: str, params: object) -> Any:
        """The extension's result, or None if it answers with an error."""
        question = next(self._own_ids)
        self._questions[question] = asyncio.get_running_loop().create_future()
        self._send(id=question, method=method, params=params)
        try:
            return await self._questions[question]
        finally:
            del self._questions[question]

    def cancel(self, request: RequestId) -> None:
        if request in self._running:
            call, task = self._running[request]
            if not call.cancelled.is_set():
                call.cancelled.set()
                # Deferred, because a task cancelled before its first step would never reply.
                task.get_loop().call_soon(task.cancel)

    async def _wait_for_requests(self) -> None:
        if self._running:
            await asyncio.wait([task for _, task in self._running.values()], timeout=_CLOSING_SECONDS)

    def _read(self, loop: asyncio.AbstractEventLoop, ended: asyncio.Event) -> None:
        try:
            for message in frames.read_messages(self._source):
                loop.call_soon_threadsafe(self._receive, message)
        finally:
            loop.call_soon_threadsafe(ended.set)

    def _write(self) -> None:
        with contextlib.suppress(BrokenPipeError):
            while (message := self._outbox.get()) is not None:
                self._sink.writelines(message)
                self._sink.flush()

    def _send(self, **fields: object) -> None:
        self._outbox.put(list(frames.encode({"jsonrpc": "2.0", **fields})))

    def _receive(self, message: Any) -> None:
        if isinstance(message, frames.BadMessage):
            # The id of a running request is not this message's to end.
            self._send(id=None if message.request in self._running else message.request, error=error_object(message))
            return
        try:
            self._accept(message)
        except SidekeepError as error:
            claimed = message.get("id") if isinstance(message, dict) else None
            self._send(id=claimed if isinstance(claimed, RequestId) else None, error=error_object(error))

    def _accept(self, message: Any) -> None:
        try:
            envelope = msgspec.convert(message, _Envelope)
        except msgspec.ValidationError as error:
            raise SidekeepError(Fault.BAD_MESSAGE, say("Not a JSON-RPC 2.0 message: {error}.", error=error)) from None
        if envelope.method is not None:
            self._start(envelope, envelope.method)
        elif envelope.result is msgspec.UNSET and envelope.error is msgspec.UNSET:
            raise SidekeepError(Fault.BAD_MESSAGE, say("A message needs a method, a result or an error."))
        elif (question := self._questions.get(envelope.id)) and not question.done():
            question.set_result(None if envelope.result is msgspec.UNSET else envelope.result)

    def _start(self, envelope: _Envelope, method: str) -> None:
        if envelope.id in self._running:
            raise SidekeepError(Fault.BAD_MESSAGE, say("A request with this id is still running."))
        call = Call(next(self._own_ids) if envelope.id is None else envelope.id, self._services, self)
        self._running[call.id] = call, asyncio.create_task(self._answer(call, envelope, method))

    async def _answer(self, call: Call, envelope: _Envelope, method: str) -> None:
        try:
            result = await dispatch(call, method, envelope.params)
            if envelope.id is not None:
                self._send(id=envelope.id, result=result)
        except asyncio.CancelledError:
            self._send(id=envelope.id, error=error_object(cancelled_error()))
        except Exception as error:
            self._send(id=envelope.id, error=error_object(error))
        finally:
            del self._running[call.id]
