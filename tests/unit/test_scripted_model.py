import http.client
import json
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from native_host.harness.model import Reply, ScriptedModel, obey, order


@contextmanager
def ask(model, text="Hello", method="POST", path="/v1/chat/completions"):
    connection = http.client.HTTPConnection(urlsplit(model.url).netloc, timeout=30)
    body = json.dumps({"messages": [{"role": "user", "content": text}]}) if method == "POST" else None
    connection.request(method, path, body)
    try:
        yield connection.getresponse()
    finally:
        connection.close()


def choices(stream):
    events = [json.loads(line[6:]) for line in stream.splitlines() if line.startswith(b"data: {")]
    return [choice for event in events for choice in event["choices"]]


def pieces(stream, field="content"):
    return [choice["delta"][field] for choice in choices(stream) if field in choice["delta"]]


def test_it_streams_a_function_of_the_prompt_and_keeps_the_request():
    with ScriptedModel(str.upper, chunk=3) as model, ask(model, "grüße") as response:
        stream = response.read()
    assert pieces(stream) == ["GRÜ", "SSE"]
    assert stream.endswith(b"data: [DONE]\n\n")
    assert "grüße" in model.saw()


def test_reasoning_and_length():
    with ScriptedModel(Reply("Half", reasoning="Hmm", ending="length")) as model, ask(model) as response:
        stream = response.read()
    assert pieces(stream, "reasoning_content") == ["Hmm"]
    assert choices(stream)[-1]["finish_reason"] == "length"


def test_a_cut_stream_ends_without_its_last_chunk():
    with (
        ScriptedModel(Reply("Half", ending="cut")) as model,
        ask(model) as response,
        pytest.raises(http.client.IncompleteRead) as cut,
    ):
        response.read()
    assert pieces(cut.value.partial) == ["Half"]


def test_a_stall_lasts_until_released():
    with ScriptedModel(Reply("Half", ending="stall")) as model, ask(model) as response:
        assert model.stalled.wait(30)
        model.release()
        assert choices(response.read())[-1]["finish_reason"] == "stop"


def test_a_queued_error_comes_once():
    with ScriptedModel("Fine") as model:
        model.queue(Reply("Slow down", status=429, headers={"Retry-After": "0"}))
        with ask(model) as response:
            assert (response.status, response.headers["Retry-After"]) == (429, "0")
        with ask(model) as response:
            assert pieces(response.read()) == ["Fine"]


def test_listing_models_is_no_completion():
    with ScriptedModel() as model, ask(model, method="GET", path="/v1/models") as response:
        assert json.load(response)["data"][0]["id"] == "scripted"
    assert model.requests == []


def test_the_obedient_model_follows_the_last_order():
    assert obey(f"Code: 77 {order('no')} {order('It is {word after Code}.')}") == "It is 77."
