"""What each server is sent, and what happens when it fails."""

import asyncio
import itertools
import json
import secrets
import socket

import pytest

from native_host.errors import Fault, SidekeepError
from native_host.net import http
from native_host.net.address import Address
from native_host.privacy.transcript import Destination, Message, Tool, ToolCall
from native_host.providers import adapter, failures
from native_host.providers.events import Text, Usage
from native_host.providers.model import ADAPTERS
from native_host.providers.presets import CLOUD, Quirks
from native_host.providers.provider import Connection
from tests.support.providers import (
    CHAT_PATHS,
    CannedServer,
    Reply,
    ask,
    cases,
    cleared,
    collect,
    looked,
    model_at,
    saying,
    streamed,
)

CHAT = CHAT_PATHS["openai"]
TOOLS = [Tool("find", "Finds.", {"type": "object"})]
HISTORY = [
    "Page",
    "Question",
    Message("assistant", ""),
    Message("assistant", "", (ToolCall("call.1", "find", '{"q":1}'), ToolCall("call.2", "find", "{"))),
    Message("tool", "One", tool_call_id="call.1"),
    Message("tool", "Two", tool_call_id="call.2"),
    "Next",
]


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(failures, "FIRST_WAIT_SECONDS", 0)
    with CannedServer() as running:
        yield running


def failure(action, *args, **options):
    with pytest.raises(SidekeepError) as caught:
        action(*args, **options)
    return caught.value


def body_for(name):
    preset = next(preset for preset in CLOUD if preset.name == name)
    model = model_at(preset.url, preset.api)
    request = cleared(model.destination, *HISTORY, tools=TOOLS)
    return ADAPTERS[preset.api](request, model.quirks, 200_000).body()


def roles(body):
    return " ".join(message["role"] for message in body["messages"])


def test_openai_gets_outside_text_apart_and_no_output_limit():
    body = body_for("OpenAI")
    assert roles(body) == "system user user assistant tool tool user"
    assert set(body) == {"model", "messages", "stream", "stream_options", "tools"}


def test_mistral_gets_only_what_it_accepts():
    body = body_for("Mistral")
    assert roles(body) == "system user user assistant tool tool assistant user"
    assert set(body) == {"model", "messages", "stream", "tools"}
    ids = [call["id"] for call in body["messages"][3]["tool_calls"]]
    assert ids == [message["tool_call_id"] for message in body["messages"][4:6]]
    assert len(set(ids)) == 2 and all(len(id) == 9 and id.isalnum() for id in ids)


def test_gemini_gets_the_stand_in_for_another_models_calls():
    call = body_for("Gemini")["messages"][3]["tool_calls"][0]
    assert call["extra_content"] == {"google": {"thought_signature": "skip_thought_signature_validator"}}


def test_anthropic_gets_blocks_in_alternating_messages():
    body = body_for("Anthropic")
    assert set(body) == {"model", "max_tokens", "system", "messages", "stream", "tools"}
    assert [[block["type"] for block in message["content"]] for message in body["messages"]] == [
        ["text", "text"],
        ["tool_use", "tool_use"],
        ["tool_result", "tool_result", "text"],
    ]
    assert [(call["id"], call["input"]) for call in body["messages"][1]["content"]] == [
        ("call_1", {"q": 1}),
        ("call_2", {}),
    ]


@pytest.mark.parametrize(
    ("api", "written"),
    [
        ("openai", {"type": "image_url", "image_url": {"url": "data:image/jpeg;base64,AAAA"}}),
        ("anthropic", {"type": "base64", "media_type": "image/jpeg", "data": "AAAA"}),
        ("ollama", ["AAAA"]),
    ],
)
def test_an_image_is_sent_in_each_apis_own_form_also_in_a_joined_message(api, written):
    model = model_at("http://127.0.0.1:1", api)
    request = cleared(model.destination, Message("user", "A picture", image="AAAA"), "What is it?")
    for quirks in (model.quirks, Quirks(join_messages=True)):
        assert json.dumps(written) in json.dumps(ADAPTERS[api](request, quirks, 9000).body())


@pytest.mark.parametrize("api", ["openai", "anthropic", "ollama"])
def test_joined_messages_keep_every_picture_in_order(api):
    model = model_at("http://127.0.0.1:1", api)
    pictures = [Message("user", "A picture", image=each) for each in ("AAAA", "BBBB", "CCCC")]
    body = ADAPTERS[api](cleared(model.destination, *pictures, "Compare."), Quirks(join_messages=True), 9000).body()
    [joined] = [json.dumps(each) for each in body["messages"] if each["role"] == "user"]
    assert joined.index("AAAA") < joined.index("BBBB") < joined.index("CCCC")


def test_ollama_is_given_its_window_and_may_not_truncate(server):
    server.on("/api/chat", streamed("ollama", '{"done":true}'))
    ask(model_at(server.url + "/v1/", "ollama", context=9000), *HISTORY, tools=TOOLS)
    (seen,) = server.chats()
    assert (seen.body["options"], seen.body["truncate"], seen.body["shift"]) == ({"num_ctx": 9000}, False, False)
    assert seen.body["messages"][4]["tool_name"] == "find"
    assert "origin" not in seen.headers


@pytest.mark.parametrize(
    ("status", "words", "mended"),
    [
        (500, "Conversation roles must alternate", lambda body: body["messages"][1]["content"] == "Page\n\nQuestion"),
        (422, "Extra inputs are not permitted: stream_options", lambda body: "stream_options" not in body),
        (400, "Tools with reasoning_effort are not supported", lambda body: body.get("reasoning_effort") == "none"),
        (400, "Unexpected role 'user' after role 'tool'", lambda body: "tool user" not in roles(body)),
        (400, "Tool call id must have a length of 9", lambda body: len(body["messages"][4]["tool_call_id"]) == 9),
    ],
)
def test_a_quirk_that_an_error_reveals_is_mended_and_remembered(server, status, words, mended):
    server.on(CHAT, Reply({"error": {"message": words}}, status), saying("Yes"))
    model = model_at(server.url)
    for _ in range(2):
        assert ask(model, *HISTORY, tools=TOOLS)[-1].message.text == "Yes"
    assert [mended(seen.body) for seen in server.chats()] == [False, True, True]


def test_thinking_whose_prefix_changed_is_dropped(server):
    reply = streamed(
        "anthropic",
        '{"type":"content_block_start","content_block":{"type":"thinking","signature":"s"}}\n'
        '{"type":"content_block_start","index":1,"content_block":{"type":"text","text":"Yes"}}\n{"type":"message_stop"}',
    )
    refusal = Reply({"error": {"message": "Invalid `signature` in `thinking` block"}}, 400)
    server.on("/v1/messages", reply, refusal, reply)
    model = model_at(server.url, "anthropic", key="k")
    assert ask(model, "Edited", ask(model)[-1].message, "More")[-1].message.text == "Yes"
    assert ["signature" in json.dumps(seen.body) for seen in server.chats()] == [False, True, False]
    assert {"x-api-key": "k", "anthropic-version": "2023-06-01"}.items() <= server.seen[0].headers.items()


@pytest.mark.parametrize("case", cases("errors"))
def test_an_error_gets_its_fault_and_its_tries(server, case):
    api = case.get("api", "openai")
    server.on(CHAT_PATHS[api], Reply(case["body"].encode(), case["status"], case.get("headers", {})))
    model = model_at(server.url, api, context=1_000_000)
    error = failure(ask, model)
    assert (error.kind, error.details.get("context")) == (case["fault"], case.get("context"))
    assert len(server.chats()) == case.get("tries", 1)
    assert model.context == case.get("context", 1_000_000)


@pytest.mark.parametrize(
    "first", [Reply(b"", 503), Reply(b"", then="drop"), streamed("openai", '{"error":{"code":502}}')]
)
def test_a_passing_failure_is_retried(server, first):
    server.on(CHAT, first, saying("Yes"))
    assert ask(model_at(server.url))[-1].message.text == "Yes"


def test_nothing_is_retried_once_text_was_shown(server):
    server.on(CHAT, saying("Half", then="drop"), saying("Yes"))
    assert failure(ask, model_at(server.url)).kind is Fault.STREAM_CUT
    assert len(server.chats()) == 1


def test_a_drop_after_the_finish_loses_only_the_usage(server):
    server.on(CHAT, streamed("openai", '{"choices":[{"delta":{"content":"Yes"},"finish_reason":"stop"}]}', "drop"))
    finished = ask(model_at(server.url))[-1]
    assert (finished.message.text, finished.usage) == ("Yes", None)


def test_a_server_that_ignores_stream_still_answers(server):
    server.on(CHAT, {"choices": [{"message": {"content": "Yes"}, "finish_reason": "stop"}]})
    assert ask(model_at(server.url))[0] == Text("Yes")


@pytest.mark.parametrize("status", [400, 401, 500])
def test_a_key_is_never_quoted(server, status):
    key = secrets.token_hex(20)
    server.on(CHAT, Reply({"error": {"message": f"Bearer {key} or {key[:8]}***{key[-4:]} failed"}}, status))
    model = model_at(server.url, key=key)
    assert key[:8] not in failure(ask, model).message + repr(model.provider)
    assert server.seen[0].headers["authorization"] == f"Bearer {key}"


def test_a_redirect_is_not_followed(server):
    server.on(CHAT, Reply(b"", 307, {"location": f"{server.url}/elsewhere"}))
    assert "address" in failure(ask, model_at(server.url)).message
    assert [seen.path for seen in server.seen] == [CHAT]


def test_loopback_ignores_the_proxy_and_keeps_its_connection(server, monkeypatch):
    server.on(CHAT, saying("Yes"))
    model = model_at(server.url)

    async def twice():
        return await collect(model), await collect(model)

    with CannedServer() as proxy:
        for name in ("http_proxy", "all_proxy"):
            monkeypatch.setenv(name, proxy.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        asyncio.run(twice())
    assert proxy.seen == []
    assert server.seen[0].port == server.seen[1].port


def test_cancelling_closes_the_connection(server):
    server.on(CHAT, saying("Half", then="wait"))
    model = model_at(server.url)

    async def stop():
        heard = asyncio.Event()

        async def listen():
            async for _ in model.stream(cleared(model.destination)):
                heard.set()

        task = asyncio.create_task(listen())
        await heard.wait()
        task.cancel()
        assert await asyncio.to_thread(server.hung_up.wait, 30)

    asyncio.run(stop())


@pytest.mark.parametrize(
    ("limit", "value", "piece"),
    [
        ((http, "STALL_SECONDS"), 0.3, b": still here\n\n"),
        ((http, "STREAM_SECONDS"), 0.3, b"data: {}\n\n"),
        ((http, "MAX_STREAM_BYTES"), 10_000, b"data: {}\n\n"),
        ((http, "MAX_REPLY_BYTES"), 10_000, b"data: with no end"),
        ((adapter, "MAX_ANSWER_CHARACTERS"), 1000, saying("More", then="wait").body),
    ],
)
def test_an_endless_stream_is_stopped(server, monkeypatch, limit, value, piece):
    monkeypatch.setattr(*limit, value)
    server.on(CHAT, Reply(lambda: itertools.repeat(piece), headers={"content-type": "text/event-stream"}))
    assert failure(ask, model_at(server.url)).kind is Fault.STREAM_CUT


def test_a_server_that_is_off_is_named_and_asked_again():
    with socket.socket() as unserved:
        unserved.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unserved.getsockname()[1]}"
        model = looked(model_at(url))
        error = failure(ask, model)
    assert error.kind is Fault.PROVIDER_UNREACHABLE and url in error.message
    assert not model.fresh and not model.destination.local


@pytest.mark.parametrize("destination", [("q", "m", False), ("p", "n", False), ("p", "m", True)])
def test_a_request_cleared_for_another_destination_is_refused(server, destination):
    request = cleared(Destination(*destination))
    assert failure(asyncio.run, collect(model_at(server.url), request)).kind is Fault.REFUSED
    assert server.seen == []


def test_only_a_cleared_request_is_accepted(server):
    with pytest.raises(TypeError):
        asyncio.run(collect(model_at(server.url), [Message("user", "Hi")]))


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1", "[::1]", "192.168.1.9", "100.64.0.9", "gpu", "gpu.local"])
def test_a_key_may_go_unencrypted_nearby(host):
    assert Connection("openai", f"http://{host}:8000", "k").server.headers == {"authorization": "Bearer k"}


@pytest.mark.parametrize("host", ["model.test", "localhost.model.test", "203.0.113.9", "3405803785", "[2001:db8::1]"])
def test_a_key_goes_further_only_by_https(host):
    assert failure(Connection, "openai", f"http://{host}", "k").kind is Fault.REFUSED
    assert Connection("openai", f"https://{host}", "k").server.headers


@pytest.mark.parametrize(
    "url", ["", "localhost:1234", "ftp://model.test", "https://a:b@model.test", "https://m.test?k=1"]
)
def test_an_unsound_address_is_refused(url):
    assert failure(Address, url).kind is Fault.BAD_INPUT


@pytest.mark.parametrize("path", ["", "/", "/v1", "/v1/", "/v1/chat/completions"])
def test_an_address_is_taken_as_people_paste_it(path):
    assert Connection("openai", f" HTTPS://Model.test{path}\n").base == "https://model.test/v1"


def test_prices_and_windows_of_cloud_models_need_no_network(monkeypatch):
    monkeypatch.setattr(http, "_client", None)
    model = looked(model_at("https://api.openai.com/v1", name="gpt-4"))
    assert model.context == 8192
    assert model.cost(Usage(1000, 1000)) == pytest.approx(0.09)
    assert model.cost(Usage(1000, 1000, cost=0.5)) == 0.5
    assert model_at("https://model.test", name="gpt-4").cost(Usage(1000, 1000)) is None
