"""Native-messaging frames, and messages that span several. Shared by the host and whatever plays the browser."""

import itertools
import json
import re
import struct
from collections.abc import Iterator
from typing import IO, Any

import msgspec

from native_host.errors import Fault, SidekeepError
from native_host.language import say

FRAME_LIMIT = 1024 * 1024
"""A browser closes the port on a larger frame from the host."""
MESSAGE_LIMIT = 64 * 1024 * 1024
VALUE_LIMIT = 2_000_000
"""Of brackets and commas: a decoded value takes up to thirty times the bytes of its JSON."""
DEPTH_LIMIT = 200

_LENGTH = struct.Struct("=I")
# Quoting JSON text as a string at most doubles its bytes.
_PART_BYTES = FRAME_LIMIT // 2 - 256
_HALF_PAIR = re.compile(
    rb"\\u[dD](?:[89abAB][\da-fA-F]{2}(?!\\u[dD][c-fC-F])|(?<!\\u[dD][89abAB]\w\w\\u[dD])[c-fC-F][\da-fA-F]{2})"
)
_ID = re.compile(rb'\s*\{(?:\s*"jsonrpc":\s*"2.0",)?\s*"id":\s*(0|[1-9]\d{0,14}|"[\w-]{1,64}")\s*,')
_HEAD_BYTES = 128
_STEPS = {**dict.fromkeys(b"[{", 1), **dict.fromkeys(b"]}", -1), ord(","): 0}
_OTHER_BYTES = bytes(set(range(256)) - {*_STEPS, ord('"')})


def frame(body: bytes) -> bytes:
    return _LENGTH.pack(len(body)) + body


def encode(message: object) -> Iterator[bytes]:
    """The frames of one message: itself, or consecutive `part` notifications."""
    body = msgspec.json.encode(message)
    if len(body) <= FRAME_LIMIT:
        yield frame(body)
        return
    start = 0
    while start < len(body):
        end = min(start + _PART_BYTES, len(body))
        while end < len(body) and body[end] & 0xC0 == 0x80:
            end -= 1
        params = {"data": body[start:end].decode(), "last": end == len(body)}
        yield frame(msgspec.json.encode({"jsonrpc": "2.0", "method": "part", "params": params}))
        start = end


class BadMessage(SidekeepError):
    """It names the request if the message's start does, so that its sender need not wait for ever."""

    def __init__(self, kind: Fault, message: str, body: bytes | bytearray) -> None:
        super().__init__(kind, message)
        found = _ID.match(body)
        self.request: int | str | None = json.loads(found[1]) if found else None


def read_messages(stream: IO[bytes]) -> Iterator[Any]:
    """Each decoded message until the stream ends, with a `BadMessage` in the place of each bad one."""
    parts = bytearray()
    for body in _read_frames(stream):
        try:
            if isinstance(body, BadMessage):
                raise body
            message = _decode(body)
            if not (isinstance(message, dict) and message.get("method") == "part"):
                yield message
                continue
            data, last = _part_of(body)
            parts += data[: MESSAGE_LIMIT + 1 - len(parts)]
            if last:
                try:
                    whole = _join(parts)
                finally:
                    parts.clear()
                yield _decode(whole)
                del whole
        except BadMessage as error:
            yield error.with_traceback(None)


def _read_frames(stream: IO[bytes]) -> Iterator[bytes | BadMessage]:
    """Each frame's body. One that is over the limit is skipped."""
    while len(header := stream.read(_LENGTH.size)) == _LENGTH.size:
        (size,) = _LENGTH.unpack(header)
        if size > MESSAGE_LIMIT:
            yield _too_large(stream.read(_HEAD_BYTES))
            size -= _HEAD_BYTES
            while size and (skipped := stream.read(min(size, FRAME_LIMIT))):
                size -= len(skipped)
        elif len(body := stream.read(size)) == size:
            yield body


def _too_large(body: bytes | bytearray) -> BadMessage:
    words = say("A message may hold {limit} MiB at most. Send less.", limit=MESSAGE_LIMIT >> 20)
    return BadMessage(Fault.TOO_LARGE, words, body)


def _decode(body: bytes) -> Any:
    _check_shape(body)
    try:
        try:
            return msgspec.json.decode(body)
        except msgspec.DecodeError:
            if b"\0" in body:
                raise
            # JavaScript can cut a string inside a surrogate pair. One replacement character keeps the offsets.
            mended = _HALF_PAIR.sub(rb"\\ufffd", body.replace(b"\\\\", b"\0"))
            return msgspec.json.decode(mended.replace(b"\0", b"\\\\"))
    except (msgspec.DecodeError, UnicodeError):
        raise BadMessage(Fault.BAD_MESSAGE, say("The frame is not valid JSON."), body) from None


def _check_shape(body: bytes) -> None:
    """Counts the brackets and commas outside strings, before any value is built."""
    if len(body) <= DEPTH_LIMIT:
        return
    marks = body.replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _OTHER_BYTES)
    # A value and its name have four quotes.
    crowded = marks.count(b'"') > 4 * VALUE_LIMIT
    if crowded or len(marks := b"".join(marks.replace(b'""', b"").split(b'"')[::2])) > VALUE_LIMIT:
        words = say(
            "A message may hold {limit:,} brackets and commas outside its strings. Send less.", limit=VALUE_LIMIT
        )
        raise BadMessage(Fault.TOO_LARGE, words, body)
    if max(itertools.accumulate(map(_STEPS.__getitem__, marks)), default=0) > DEPTH_LIMIT:
        raise BadMessage(Fault.BAD_MESSAGE, say("A message may be nested {limit} deep.", limit=DEPTH_LIMIT), body)


def _part_of(body: bytes) -> tuple[bytes, bool]:
    # The standard parser keeps half a surrogate pair, which the next part completes.
    match json.loads(body).get("params"):
        case {"data": str(data), "last": bool(last)}:
            return data.encode(errors="surrogatepass"), last
    raise BadMessage(Fault.BAD_MESSAGE, say("A part needs `data`, a string, and `last`, true or false."), body)


def _join(parts: bytearray) -> bytes:
    if len(parts) > MESSAGE_LIMIT:
        raise _too_large(parts)
    if b"\xed" not in parts:
        return bytes(parts)
    return (
        parts.decode(errors="surrogatepass")
        .encode("utf-16-le", "surrogatepass")
        .decode("utf-16-le", "replace")
        .encode()
    )
