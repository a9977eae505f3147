"""Each line is the body of a frame. The standard JSON parser says what it should read as."""

import io
import json
import math
from unittest.mock import patch

import msgspec

from native_host.protocol import frames
from tests.fuzz.inputs import cuttings

SEEDS = [
    '{"jsonrpc":"2.0","id":7,"method":"chat.send","params":{"text":"caf\\u00e9 \\ud83d\\ude00 \\"[\\\\","n":[1,2.5]}}',
    '{"id":"a-1","result":"cut \\ud83d"}\n[[[[[[[0]]]]]]]\n{"id":3,"broken',
    '{"method":"part","params":{"data":"{\\"a\\":\\"\\ud83d","last":false}}\n'
    '{"method":"part","params":{"data":"\\ude00\\"}","last":true}}',
    '{"text":"Été, 東京 and 😀 in a message that is long enough to need several parts on its way out"}',
]
WORDS = [
    *'[]{}",:\\\n\0 0é😀\ufeff',
    *("\\\\", '\\"', "\\ud83d", "\\uDE00", "\\u0000", "ud83d", "\\u", "1e999", "-0", "NaN", "null", "true", '""'),
    *("method", "part", "params", "data", "last", "id", '{"id":', '"method":"part"', "[[[[", "]]]]"),
]
# Small enough for short inputs to meet them.
_LIMITS = {"DEPTH_LIMIT": 6, "FRAME_LIMIT": 100, "_PART_BYTES": 16}
_NEXT = {"id": "next"}
_REFUSED = object()


def check(data):
    with patch.multiple(frames, **_LIMITS):
        list(frames.read_messages(io.BytesIO(data)))
        bodies = data.split(b"\n")
        assert _read([*bodies, json.dumps(_NEXT).encode()])[-1] == _NEXT
        for body in bodies[:5]:
            _check_alone(body)


def _check_alone(body):
    expected = _standard(body)
    if isinstance(expected, dict) and expected.get("method") == "part":
        return
    assert _read([body]) == [expected]
    if expected is _REFUSED:
        return
    # JavaScript cuts a text between its units of UTF-16.
    units = body.decode().encode("utf-16-le")
    for pieces in cuttings([units[at : at + 2] for at in range(0, len(units), 2)]):
        texts = [b"".join(piece).decode("utf-16-le", "surrogatepass") for piece in pieces]
        parts = [{"data": text, "last": at == len(texts)} for at, text in enumerate(texts, 1)]
        assert _read(json.dumps({"method": "part", "params": part}).encode() for part in parts) == [expected]
    sent = list(frames.encode(expected))
    assert max(map(len, sent)) <= frames.FRAME_LIMIT + 4
    assert list(frames.read_messages(io.BytesIO(b"".join(sent)))) == [expected]


def _read(bodies):
    messages = list(frames.read_messages(io.BytesIO(b"".join(map(frames.frame, bodies)))))
    # Whatever is read can be quoted in a reply.
    msgspec.json.encode([each.request if isinstance(each, frames.BadMessage) else each for each in messages])
    return [_REFUSED if isinstance(each, frames.BadMessage) else each for each in messages]


def _standard(body):
    try:
        return _mended(json.loads(body.decode(), object_pairs_hook=tuple), frames.DEPTH_LIMIT)
    except (ValueError, RecursionError):
        return _REFUSED


def _mended(value, depth):
    """Half a surrogate pair is a replacement character. An object comes as a tuple of its pairs."""
    if (isinstance(value, list | tuple) and not depth) or (isinstance(value, float) and not math.isfinite(value)):
        raise ValueError
    if isinstance(value, tuple):
        return {_mended(key, 0): _mended(each, depth - 1) for key, each in value}
    if isinstance(value, list):
        return [_mended(each, depth - 1) for each in value]
    return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace") if isinstance(value, str) else value
