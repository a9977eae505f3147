"""Anthropic's Messages API."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec import Struct

from native_host.net.http import Rejection
from native_host.privacy.transcript import Message
from native_host.providers.adapter import Adapter, Json, PartialCall, arguments_object
from native_host.providers.events import Ending, Reasoning, Text, Usage
from native_host.providers.provider import Connection

_MAX_ANSWER_TOKENS = 16_000
_ENDINGS: dict[str, Ending] = {
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "pause_turn": "length",
    "refusal": "refused",
}


class _Piece(Struct):
    """The start of a block, or a delta."""

    type: str = ""
    text: str = ""
    thinking: str = ""
    signature: str = ""
    data: str = ""
    id: str = ""
    name: str = ""
    partial_json: str = ""
    stop_reason: str | None = None


class _Start(Struct):
    usage: Json | None = None


class _Event(Struct):
    type: str
    index: int = 0
    message: _Start | None = None
    content_block: _Piece | None = None
    delta: _Piece | None = None
    usage: Json | None = None


_decode = msgspec.json.Decoder(_Event).decode


@dataclass
class _Block:
    start: _Piece
    call: PartialCall | None = None
    characters: int = 0
    thinking: list[str] = field(default_factory=list)
    signature: list[str] = field(default_factory=list)


class Anthropic(Adapter):
    api = "anthropic"

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._blocks: dict[int, _Block] = {}
        self._counts: dict[str, int] = {}

    def url(self, connection: Connection) -> str:
        return f"{connection.base}/messages"

    def body(self) -> Json:
        request = self.request
        messages: list[Json] = []
        for message in self.messages():
            role = "assistant" if message.role == "assistant" else "user"
            if not messages or messages[-1]["role"] != role:
                messages.append({"role": role, "content": []})
            messages[-1]["content"] += self._written(message)
        if messages and messages[-1]["role"] == "user":
            # A follow-up then reads the page from the cache, at a fraction of the price.
            messages[-1]["content"][-1]["cache_control"] = {"type": "ephemeral"}
        body: Json = {
            "model": request.destination.model,
            "max_tokens": min(_MAX_ANSWER_TOKENS, self.context // 4),
            "messages": messages,
            "stream": True,
        }
        if request.system:
            body["system"] = request.system
        if self.without_reasoning:
            body["thinking"] = {"type": "disabled"}
        if request.tools:
            body["tools"] = [
                {"name": tool.name, "description": tool.description, "input_schema": tool.parameters}
                for tool in request.tools
            ]
        return body

    def _written(self, message: Message) -> list[Json]:
        if message.role == "tool":
            return [{"type": "tool_result", "tool_use_id": _call_id(message.tool_call_id), "content": message.text}]
        text = message.text
        calls: list[Json] = [
            {"type": "tool_use", "id": _call_id(call.id), "name": call.name, "input": arguments_object(call)}
            for call in message.tool_calls
        ]
        # The signed data gives the order. The text and the calls come from the message, which the gate has cleared.
        blocks: list[Json] = []
        for slot in self.signed_data(message) or []:
            if slot["type"] == "text":
                blocks.append({"type": "text", "text": text[: slot["characters"]]})
                text = text[slot["characters"] :]
            elif slot["type"] == "tool_use":
                blocks, calls = blocks + calls[:1], calls[1:]
            else:
                blocks.append(slot)
        blocks += [{"type": "text", "text": text}, *calls]
        for image in message.images:
            blocks.append({"type": "image", "source": {"type": "base64", "media_type": "image/jpeg", "data": image}})
        return [block for block in blocks if block["type"] != "text" or block["text"].strip()]

    def parse(self, payload: str) -> Iterator[Text | Reasoning]:
        event = _decode(payload)
        if event.type == "error":
            raise Rejection(200, payload)
        if event.type == "message_stop":
            self.ending, self.closed = self.ending or "done", True
        if counts := event.message.usage if event.message else event.usage:
            self._count(counts)
        if start := event.content_block:
            call = PartialCall(start.id, start.name) if start.type == "tool_use" else None
            self._blocks[event.index] = _Block(start, call)
            self.calls += [call] if call else []
        if piece := event.content_block or event.delta:
            if piece.stop_reason:
                self.ending = _ENDINGS.get(piece.stop_reason, "done")
            if event.type.startswith("content_block") and (block := self._blocks.get(event.index)):
                block.characters += len(piece.text)
                block.thinking.append(piece.thinking)
                block.signature += [piece.signature] if piece.signature else []
                self.count(piece.signature, piece.partial_json, piece.data, piece.id, piece.name)
                if block.call:
                    block.call.arguments.append(piece.partial_json)
            yield Reasoning(piece.thinking)
            yield Text(piece.text)

    def _count(self, counts: Json) -> None:
        """The counts are running totals, and `input_tokens` leaves out what the cache read or wrote."""
        self._counts |= {name: count for name, count in counts.items() if isinstance(count, int)}
        fresh, output, read, written = (
            self._counts.get(f"{name}_tokens", 0)
            for name in ("input", "output", "cache_read_input", "cache_creation_input")
        )
        self.usage = Usage(fresh + read + written, output, read, written)

    def to_sign(self) -> list[Json] | None:
        slots: list[Json] = []
        for block in self._blocks.values():
            kind = block.start.type
            if kind == "thinking" and block.signature:
                slots.append({"type": kind, "thinking": "".join(block.thinking), "signature": "".join(block.signature)})
            elif kind == "redacted_thinking":
                slots.append({"type": kind, "data": block.start.data})
            elif kind in ("text", "tool_use"):
                slots.append({"type": kind, "characters": block.characters})
        return slots if any("thinking" in slot["type"] for slot in slots) else None


def _call_id(given: str) -> str:
    """Other providers' ids can hold characters that Anthropic refuses."""
    return re.sub(r"[^A-Za-z0-9_-]", "_", given)
