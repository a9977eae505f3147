import io
import json

from hypothesis import given, settings
from hypothesis import strategies as st

from native_host.protocol import frames


@settings(max_examples=15)
@given(st.text(min_size=1, max_size=9), st.integers(0, 3))
def test_a_message_of_any_size_arrives_whole_in_frames_that_a_browser_takes(unit, padding):
    message = {"text": "x" * padding + unit * (1_200_000 // len(unit.encode()))}
    encoded = list(frames.encode(message))
    assert len(encoded) > 1 and max(map(len, encoded)) <= frames.FRAME_LIMIT + 4
    assert list(frames.read_messages(io.BytesIO(b"".join(encoded)))) == [message]


def test_parts_may_be_cut_inside_a_surrogate_pair():
    halves = [('{"text": "\ud83d', False), ('\ude00"}', True)]
    bodies = [json.dumps({"method": "part", "params": {"data": data, "last": last}}).encode() for data, last in halves]
    assert list(frames.read_messages(io.BytesIO(b"".join(map(frames.frame, bodies))))) == [{"text": "😀"}]


def test_a_stream_cut_anywhere_yields_only_whole_messages():
    data = b"".join(b"".join(frames.encode({"n": number})) for number in range(2))
    for cut in range(len(data)):
        assert list(frames.read_messages(io.BytesIO(data[:cut]))) == [{"n": 0}] * (cut >= len(data) // 2)
