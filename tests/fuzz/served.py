"""A provider's reply, played to the real client without a socket, and what must hold of any reply."""

import asyncio
from typing import NamedTuple
from unittest.mock import patch

import httpx2
import msgspec

from native_host.errors import Fault, SidekeepError
from native_host.net import http
from native_host.privacy.transcript import Message
from native_host.providers import model as models
from native_host.providers.events import Finished, Reasoning, Text
from native_host.providers.presets import Quirks
from tests.fuzz.inputs import coarsely
from tests.support.providers import STREAM_TYPES, cleared, model_at

WORDS = [*'{}[]",:\n\r\u2028é😀 ', "<think>", "</think>", "error", "message", "code", "type", "index", "id", "name"]
_LOOP = asyncio.new_event_loop()


class Heard(NamedTuple):
    text: str
    reasoning: str
    calls: list[tuple[str, str]]
    outcome: str | Fault


def heard(api, payloads):
    """What a stream of these payloads comes to, which is the same however the network cuts it."""
    data = b"".join(each + b"\n" if api == "ollama" else b"data: %s\r\n\r\n" % each for each in payloads)
    whole = _hear(api, [data])
    assert _hear(api, coarsely(data)) == whole
    return whole


def _hear(api, pieces):
    async def body():
        for piece in pieces:
            yield piece

    async def listen():
        async for event in model.stream(cleared(model.destination)):
            events.append(event)

    transport = httpx2.MockTransport(
        lambda _: httpx2.Response(200, headers={"content-type": STREAM_TYPES[api]}, content=body())
    )
    client, model, events = httpx2.AsyncClient(transport=transport), model_at("http://model.test", api), []
    with patch.object(http, "_client", lambda *_: client), patch.object(models, "RETRIES", 0):
        try:
            _LOOP.run_until_complete(listen())
        except SidekeepError as error:
            assert len(error.message.encode()) < 2000 and not any(isinstance(each, Finished) for each in events)
            return Heard(_joined(events, Text), _joined(events, Reasoning), [], error.kind)
    message, ending, usage = msgspec.structs.astuple(events[-1])
    assert message.text == _joined(events, Text)
    assert ending == "done" or not message.tool_calls
    # A budget adds these up, and the ledger stores them.
    assert not usage or all(0 <= each < 2**63 for each in msgspec.structs.astuple(usage) if each is not None)
    _check_goes_back(model.destination, message)
    calls = [(call.name, call.arguments) for call in message.tool_calls]
    return Heard(message.text, _joined(events, Reasoning), calls, ending)


def _check_goes_back(destination, message):
    """It can be stored, and sent on to any provider with a result for each of its calls."""
    ids = [call.id for call in message.tool_calls]
    assert all(ids) and len(set(ids)) == len(ids)
    stored = msgspec.msgpack.decode(msgspec.msgpack.encode(message), type=Message)
    request = cleared(destination, "Hi", stored, *(Message("tool", "ok", tool_call_id=id) for id in ids), "And?")
    for adapter in models.ADAPTERS.values():
        msgspec.json.encode(adapter(request, Quirks(), 4096).body())


def _joined(events, kind):
    return "".join(event.text for event in events if isinstance(event, kind))
