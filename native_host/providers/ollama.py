"""Ollama's own chat API: the only one of its APIs that sets the window and refuses to truncate."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from native_host.net.http import Rejection
from native_host.providers.adapter import Adapter, Json, PartialCall, arguments_object, function_tools
from native_host.providers.events import Reasoning, Text, Usage
from native_host.providers.provider import Connection


class _Function(Struct):
    name: str
    arguments: Json | None = None


class _Call(Struct):
    function: _Function
    id: str = ""


class _Message(Struct):
    content: str = ""
    thinking: str = ""
    tool_calls: list[_Call] | None = None


class _Line(Struct):
    message: _Message | None = None
    done: bool = False
    done_reason: str = ""
    prompt_eval_count: int = 0
    eval_count: int = 0
    error: Any = None


_decode = msgspec.json.Decoder(_Line).decode


class Ollama(Adapter):
    api = "ollama"

    def url(self, connection: Connection) -> str:
        return f"{connection.root}/api/chat"

    def body(self) -> Json:
        request = self.request
        names = {call.id: call.name for message in request.messages for call in message.tool_calls}
        messages: list[Json] = [{"role": "system", "content": request.system}] if request.system else []
        for message in self.messages():
            written: Json = {"role": message.role, "content": message.text}
            if message.role == "tool":
                written |= {"tool_name": names.get(message.tool_call_id, ""), "tool_call_id": message.tool_call_id}
            if message.images:
                written["images"] = message.images
            if message.tool_calls:
                written["tool_calls"] = [
                    {"id": call.id, "function": {"name": call.name, "arguments": arguments_object(call)}}
                    for call in message.tool_calls
                ]
            messages.append(written)
        body = {
            "model": request.destination.model,
            "messages": messages,
            "stream": True,
            # By default Ollama drops the oldest messages of a long prompt, and still answers 200.
            "truncate": False,
            "shift": False,
            "options": {"num_ctx": self.context},
        }
        return body | ({"think": False} if self.without_reasoning else {}) | function_tools(request.tools)

    def parse(self, payload: str) -> Iterator[Text | Reasoning]:
        line = _decode(payload)
        if line.error:
            raise Rejection(200, payload)
        if message := line.message:
            yield Reasoning(message.thinking)
            yield Text(message.content)
            for call in message.tool_calls or []:
                arguments = msgspec.json.encode(call.function.arguments or {}).decode()
                self.count(arguments)
                self.calls.append(PartialCall(call.id, call.function.name, [arguments]))
        if line.done:
            self.ending, self.closed = "length" if line.done_reason == "length" else "done", True
            self.usage = Usage(line.prompt_eval_count, line.eval_count)
