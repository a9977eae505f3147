"""Each quirk of a stream, read whole and cut at every byte."""

import asyncio
import json

import httpx2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from native_host.errors import SidekeepError
from native_host.net import http
from native_host.privacy.transcript import Destination
from native_host.providers.events import Finished, Reasoning, Text, Usage
from native_host.providers.model import ADAPTERS
from native_host.providers.presets import Quirks
from native_host.providers.think_tags import ThinkTags
from tests.support.providers import STREAM_TYPES, cases, cleared, framed, model_at


def joined(events, kind):
    return "".join(event.text for event in events if isinstance(event, kind))


async def read(model):
    events = []
    try:
        async for event in model.stream(cleared(model.destination)):
            events.append(event)
    except SidekeepError as error:
        return events, error.kind
    return events, None


@pytest.mark.parametrize("case", cases("streams"))
def test_a_stream_reads_the_same_wherever_it_is_split(case, monkeypatch):
    api = case.get("api", "openai")
    data = framed(api, case["lines"])
    splits = [[data[:at], data[at:]] for at in range(len(data))] + [[bytes([byte]) for byte in data]]

    async def pieces():
        for piece in splits.pop():
            yield piece

    # A socket would put the pieces together again.
    transport = httpx2.MockTransport(
        lambda _: httpx2.Response(200, headers={"content-type": STREAM_TYPES[api]}, content=pieces())
    )
    client = httpx2.AsyncClient(transport=transport)
    monkeypatch.setattr(http, "_client", lambda *_: client)
    model = model_at("http://model.test", api)

    async def read_all():
        return [await read(model) for _ in range(len(splits))]

    for events, fault in asyncio.run(read_all()):
        assert fault == case.get("fault")
        assert (joined(events, Text), joined(events, Reasoning)) == (case.get("text", ""), case.get("reasoning", ""))
        if fault:
            assert not any(isinstance(event, Finished) for event in events)
            continue
        message = events[-1].message
        assert (message.text, events[-1].ending) == (case.get("text", ""), case.get("ending", "done"))
        assert [[call.name, call.arguments] for call in message.tool_calls] == case.get("calls", [])
        assert len({call.id for call in message.tool_calls if call.id}) == len(message.tool_calls)
        assert events[-1].usage == (Usage(*case["usage"]) if "usage" in case else None)

    if "back" in case:

        def sent_to(*destination):
            return ADAPTERS[api](cleared(Destination(*destination), "Hi", message), Quirks(), 4096).body()["messages"]

        assert sent_to("p", "m", False)[-1] == json.loads(case["back"])
        for stranger in [("q", "m", False), ("p", "n", False), ("p", "m", True)]:
            assert "signature" not in json.dumps(sent_to(*stranger))


@given(
    st.lists(st.sampled_from(["<think>", "</think>", "[THINK]", "[/THINK]", "<", "</", "thi", "a", " ", "\n"])),
    st.lists(st.integers(0, 60)),
)
def test_think_tags_do_not_depend_on_the_chunks(words, cuts):
    def separate(chunks):
        tags = ThinkTags()
        events = [event for chunk in chunks for event in tags.feed(chunk)] + tags.flush()
        return joined(events, Reasoning), joined(events, Text)

    text, cuts = "".join(words), sorted(cuts)
    assert separate(text[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)) == separate([text])
    assert separate(["So: ", text]) == ("", "So: " + text)


KEYS = "choices delta message content tool_calls function name index id type usage error content_block done text"
JSON = st.recursive(
    st.sampled_from([None, 0, True, "", "a", "tool_use", "content_block_delta"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=3),
)


@pytest.mark.parametrize("adapter", ADAPTERS.values())
@given(payloads=st.lists(JSON, max_size=3))
def test_nonsense_gives_text_or_a_clear_error(adapter, payloads):
    reader = adapter(cleared(Destination("p", "m", False)), Quirks(), 4096)
    try:
        pieces = [piece for payload in payloads for piece in reader.read(json.dumps(payload))]
    except (SidekeepError, http.Rejection):
        return
    assert all(isinstance(piece.text, str) for piece in pieces)
