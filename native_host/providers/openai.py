"""OpenAI-style chat completions, read tolerantly: every server that offers them differs a little."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec import Struct

from native_host.language import say
from native_host.net.http import Rejection
from native_host.privacy.transcript import Message
from native_host.providers.adapter import Adapter, Json, PartialCall, function_tools
from native_host.providers.events import Ending, Reasoning, Text, Usage
from native_host.providers.provider import Connection

_ENDINGS: dict[str, Ending] = {"length": "length", "model_length": "length", "content_filter": "refused"}
_DETAIL_TEXT = {"reasoning.text": "text", "reasoning.summary": "summary"}
# Gemini's documented stand-in for a call that another model made.
_NO_SIGNATURE = {"google": {"thought_signature": "skip_thought_signature_validator"}}


class _Function(Struct):
    name: str | None = None
    arguments: str | Json | None = None


class _Call(Struct):
    index: int | None = None
    id: str | None = None
    function: _Function | None = None
    extra_content: Any = None


class _Part(Struct):
    text: str = ""
    thinking: "list[_Part]" = []
    signature: str | None = None


class _Delta(Struct):
    content: str | list[_Part] | None = None
    refusal: str | None = None
    reasoning: str | None = None
    reasoning_content: str | None = None
    reasoning_details: list[Json] | None = None
    tool_calls: list[_Call] | None = None
    extra_content: Any = None


class _Choice(Struct):
    delta: _Delta | None = None
    message: _Delta | None = None
    """From a server that ignores `stream`."""
    finish_reason: str | None = None


class _Cached(Struct):
    cached_tokens: int | None = None
    cache_write_tokens: int | None = None


class _Usage(Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    prompt_tokens_details: _Cached | None = None
    cost: Any = None


class _Chunk(Struct):
    choices: list[_Choice] | None = None
    usage: _Usage | None = None
    error: Any = None


_decode = msgspec.json.Decoder(_Chunk | list[Any]).decode


@dataclass
class _Reply:
    by_index: dict[int | None, PartialCall] = field(default_factory=dict)
    details: list[Json] = field(default_factory=list)
    """OpenRouter's signed reasoning. The text of a block is held as a list of its pieces."""
    thinking: list[str] = field(default_factory=list)
    """Mistral's reasoning, which goes back only with a signature."""
    thinking_signature: str | None = None
    call_signature: Any = None
    """Gemini's, when it comes apart from its call."""
    refused: bool = False


class OpenAi(Adapter):
    api = "openai"

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._reply = _Reply()

    def url(self, connection: Connection) -> str:
        return f"{connection.base}/chat/completions"

    def body(self) -> Json:
        """It sets no output limit: each name for one is refused by some server."""
        request = self.request
        messages: list[Json] = [{"role": "system", "content": request.system}] if request.system else []
        messages += map(self._written, self.messages())
        body = {"model": request.destination.model, "messages": messages, "stream": True}
        if self.quirks.usage_option:
            body["stream_options"] = {"include_usage": True}
        if self.without_reasoning or (request.tools and self.quirks.tools_without_reasoning):
            body["reasoning_effort"] = "none"
        if self.without_reasoning and request.destination.local:
            # llama.cpp and vLLM leave it to the model's template.
            body["chat_template_kwargs"] = {"enable_thinking": False}
        return body | function_tools(request.tools)

    def _written(self, message: Message) -> Json:
        written: Json = {"role": message.role, "content": message.text}
        signed = self.signed_data(message) or {}
        if message.role == "tool":
            written["tool_call_id"] = self._call_id(message.tool_call_id)
        if images := [
            {"type": "image_url", "image_url": {"url": f"data:image/jpeg;base64,{each}"}} for each in message.images
        ]:
            written["content"] = [{"type": "text", "text": message.text}, *images]
        if "details" in signed:
            written["reasoning_details"] = signed["details"]
        if "thinking" in signed:
            written["content"] = [signed["thinking"], {"type": "text", "text": message.text}]
        for call in message.tool_calls:
            function = {"name": call.name, "arguments": call.arguments}
            entry = {"id": self._call_id(call.id), "type": "function", "function": function}
            stand_in = _NO_SIGNATURE if self.quirks.signed_calls and "calls" not in signed else None
            if signature := signed.get("calls", {}).get(call.id, stand_in):
                entry["extra_content"] = signature
            written.setdefault("tool_calls", []).append(entry)
        return written

    def _call_id(self, given: str) -> str:
        if not self.quirks.short_call_ids or (len(given) == 9 and given.isascii() and given.isalnum()):
            return given
        return hashlib.sha256(given.encode()).hexdigest()[:9]

    def parse(self, payload: str) -> Iterator[Text | Reasoning]:
        if payload.strip() == "[DONE]":
            self.ending, self.closed = self.ending or "done", True
            return
        chunk = _decode(payload)
        if isinstance(chunk, list) or chunk.error:
            raise Rejection(200, payload)
        if (usage := chunk.usage) and usage.prompt_tokens is not None:
            cached = usage.prompt_tokens_details or _Cached()
            self.usage = Usage(
                usage.prompt_tokens,
                usage.completion_tokens or 0,
                cached.cached_tokens or 0,
                cached.cache_write_tokens or 0,
                usage.cost if isinstance(usage.cost, int | float) else None,
            )
        for choice in (chunk.choices or [])[:1]:
            if choice.finish_reason == "error":
                raise Rejection(200, say("The model failed in the middle of its answer."))
            yield from self._take(choice.delta or choice.message or _Delta())
            if choice.finish_reason:
                self.ending = "refused" if self._reply.refused else _ENDINGS.get(choice.finish_reason, "done")

    def _take(self, delta: _Delta) -> Iterator[Text | Reasoning]:
        reply = self._reply
        yield Reasoning(delta.reasoning_content or delta.reasoning or "")
        for part in delta.content if isinstance(delta.content, list) else [_Part(delta.content or "")]:
            if thought := "".join(inner.text for inner in part.thinking):
                reply.thinking.append(thought)
                yield Reasoning(thought)
            reply.thinking_signature = part.signature or reply.thinking_signature
            yield Text(part.text)
        if delta.refusal:
            reply.refused = True
            yield Text(delta.refusal)
        for detail in delta.reasoning_details or []:
            self._take_detail(detail)
        reply.call_signature = delta.extra_content or reply.call_signature
        for call in delta.tool_calls or []:
            self._take_call(call)

    def _take_detail(self, detail: Json) -> None:
        """A signature covers a whole block, so the pieces of one are put together again."""
        details = self._reply.details
        last = details[-1] if details else {}
        key = _DETAIL_TEXT.get(str(detail.get("type")))
        text = str(detail.get(key) or "") if key else ""
        if key and not last.get("signature") and all(last.get(same) == detail.get(same) for same in ("type", "index")):
            last |= {name: value for name, value in detail.items() if value and name != key}
            last.setdefault(key, []).append(text)
            self.count(text)
        else:
            self.count(str(detail))
            details.append(detail | {key: [text]} if key in detail else detail)

    def _take_call(self, piece: _Call) -> None:
        function = piece.function or _Function()
        call = self._reply.by_index.get(piece.index) or self._reply.by_index.get(None)
        # With no id and no index to tell calls apart, a second name is a second call.
        named_again = call and function.name and call.name and not piece.id and (piece.index is None or not call.id)
        other_index = piece.index is not None and piece.index not in self._reply.by_index and function.name
        if call is None or named_again or other_index or (piece.id and call.id and piece.id != call.id):
            call = PartialCall()
            self.calls.append(call)
        self._reply.by_index[piece.index] = self._reply.by_index[None] = call
        call.id = piece.id or call.id
        call.name = function.name or call.name
        call.signature = piece.extra_content or call.signature
        if isinstance(function.arguments, dict):
            call.arguments = [msgspec.json.encode(function.arguments).decode()]
        elif function.arguments:
            call.arguments.append(function.arguments)
        self.count(*call.arguments[-1:] if function.arguments else ())

    def to_sign(self) -> Json:
        reply = self._reply
        if self.calls:
            self.calls[0].signature = self.calls[0].signature or reply.call_signature
        thought = [{"type": "text", "text": "".join(reply.thinking)}]
        thinking = {"type": "thinking", "thinking": thought, "signature": reply.thinking_signature}
        parts = {
            "details": list(map(_whole_detail, reply.details)),
            "thinking": thinking if reply.thinking_signature else None,
            "calls": {call.id: call.signature for call in self.calls if call.signature},
        }
        return {name: part for name, part in parts.items() if part}


def _whole_detail(detail: Json) -> Json:
    key = _DETAIL_TEXT.get(str(detail.get("type")))
    return detail | {key: "".join(detail[key])} if key in detail else detail
