"""Native-messaging frames, and messages that span several. Shared by the host and whatever plays the browser."""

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

_LENGTH = struct.Struct("=I")
# Quoting JSON text as a string at most doubles its bytes.
_PART_BYTES = FRAME_LIMIT // 2 - 256
_ESCAPES = re.compile(rb"(\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f]\w\w", re.IGNORECASE)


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


def read_messages(stream: IO[bytes]) -> Iterator[Any]:
    """Each decoded message until the stream ends, with a `SidekeepError` in the place of each bad one."""
    parts: list[str] = []
    held = 0
    for body in _read_frames(stream):
        try:
            message = _decode(body)
            if not (isinstance(message, dict) and message.get("method") == "part"):
                yield message
                continue
            data, last = _part_of(body)
            held += len(data)
            if held <= MESSAGE_LIMIT:
                parts.append(data)
            if last:
                whole = _join(parts) if held <= MESSAGE_LIMIT else None
                parts, held = [], 0
                yield _decode(whole)
        except SidekeepError as error:
            yield error


def _read_frames(stream: IO[bytes]) -> Iterator[bytes | None]:
    """Each frame's body, or None for one that is over the limit and was skipped."""
    while len(header := stream.read(_LENGTH.size)) == _LENGTH.size:
        (size,) = _LENGTH.unpack(header)
        if size > MESSAGE_LIMIT:
            yield None
            while size and (skipped := stream.read(min(size, FRAME_LIMIT))):
                size -= len(skipped)
        elif len(body := stream.read(size)) == size:
            yield body


def _decode(body: bytes | None) -> Any:
    if body is None:
        raise SidekeepError(
            Fault.TOO_LARGE, say("A message may hold {limit} MiB at most. Send less.", limit=MESSAGE_LIMIT >> 20)
        )
    try:
        try:
            return msgspec.json.decode(body)
        except msgspec.DecodeError:
            # JavaScript can cut a string inside a surrogate pair. One replacement character keeps the offsets.
            return msgspec.json.decode(_ESCAPES.sub(lambda found: found[1] or rb"\ufffd", body))
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise SidekeepError(Fault.BAD_MESSAGE, say("The frame is not valid JSON, or is nested too deeply.")) from None


def _part_of(body: bytes | None) -> tuple[str, bool]:
    # The standard parser keeps half a surrogate pair, which the next part completes.
    match json.loads(body or b"{}").get("params"):
        case {"data": str(data), "last": bool(last)}:
            return data, last
    raise SidekeepError(Fault.BAD_MESSAGE, say("A part needs `data`, a string, and `last`, true or false."))


def _join(parts: list[str]) -> bytes:
    return "".join(parts).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace").encode()
