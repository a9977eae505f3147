"""The three adapters against servers that we did not write."""

import json
from pathlib import Path

import pytest

from native_host.errors import Fault, SidekeepError
from native_host.harness.browser import FakeBrowser, Page, Request
from native_host.privacy.transcript import Message, Tool, ToolCall
from native_host.providers.events import Text
from tests.support import real_models
from tests.support.providers import ask, looked, model_at

pytestmark = [pytest.mark.timeout(900), pytest.mark.xdist_group("real models")]

WEATHER = Tool(
    "get_weather",
    "The weather in a city.",
    {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]},
)
PAIRS = [("llama_cpp", "openai"), ("llama_cpp", "anthropic"), ("ollama", "ollama"), ("ollama", "openai")]


@pytest.fixture(scope="module")
def llama_cpp():
    with real_models.llama_cpp() as server:
        yield server


@pytest.fixture(scope="module")
def ollama():
    with real_models.ollama() as server:
        yield server


@pytest.fixture(params=PAIRS, ids="-".join)
def model(request):
    server = request.getfixturevalue(request.param[0])
    return looked(model_at(server.url, request.param[1], server.model))


def test_a_local_model_streams_an_answer(model):
    assert model.destination.local
    assert model.context in (4096, 8192)
    *pieces, finished = ask(model, "Paris is the capital of France.", "What is the capital of France?")
    assert len(pieces) > 1
    assert "".join(piece.text for piece in pieces if isinstance(piece, Text)) == finished.message.text
    assert "Paris" in finished.message.text
    assert finished.usage.input_tokens > 10 and finished.usage.output_tokens > 1
    assert model.cost(finished.usage) == 0


@pytest.mark.parametrize("later", [[], [Message("assistant", "Yes."), "Go on."]], ids=["last", "earlier"])
def test_a_prompt_that_is_too_long_is_refused_and_never_truncated(model, later):
    window = model.context
    with pytest.raises(SidekeepError) as caught:
        ask(model, "one two three " * 4000, *later)
    assert caught.value.kind is Fault.CONTEXT_OVERFLOW
    assert caught.value.details.get("context", window) == window


@pytest.mark.parametrize("api", ["openai", "anthropic"])
def test_llama_cpp_calls_a_tool_and_takes_its_result(llama_cpp, api):
    model = looked(model_at(llama_cpp.url, api, llama_cpp.model))
    # A model this small needs to be shown once.
    shown = [
        "What is the weather in Rome?",
        Message("assistant", "", (ToolCall("call_1", "get_weather", '{"city": "Rome"}'),)),
        Message("tool", "Sunny", tool_call_id="call_1"),
        Message("assistant", "It is sunny."),
        "What is the weather in Paris?",
    ]
    message = ask(model, *shown, tools=[WEATHER])[-1].message
    call = message.tool_calls[0]
    assert (call.name, json.loads(call.arguments)) == ("get_weather", {"city": "Paris"})
    assert ask(model, *shown, message, Message("tool", "Rain", tool_call_id=call.id), tools=[WEATHER])[-1].usage


def shown_how(folder):
    """A model this small needs to be shown, so this template puts worked examples before the task."""
    examples = "".join(
        f"<|im_start|>user\nOpen {url}<|im_end|>\n<|im_start|>assistant\n<tool_call>\n"
        f'{{"name": "navigate", "arguments": {{"url": "{url}"}}}}\n</tool_call><|im_end|>\n'
        for url in ("https://news.example/today", "https://maps.example/rome", "https://post.example/prices")
    )
    template, loop = Path(real_models.__file__).with_name("tools.jinja").read_text(), "{%- for m in messages %}"
    shown = f"{{%- if m.content and m.content.startswith('Open ') %}}{examples}{{% endif %}}"
    (path := folder / "shown.jinja").write_text(template.replace(loop, loop + shown))
    return path


@pytest.mark.slow
def test_the_agent_takes_a_real_tool_call_and_returns_its_result(host, tmp_path):
    url = "https://shop.example/help"
    browser = FakeBrowser(host, {url: Page(title="Opening hours")})
    with real_models.llama_cpp("--chat-template-file", shown_how(tmp_path), context=8192) as server:
        server.connect(host)
        ended = browser.run(f"Open {url}", "https://shop.example/", max_steps=1)
    assert [(step["verb"], step["status"]) for step in ended["steps"]] == [("navigate", "done")]
    assert browser.log == [Request("get", url)] and ended["ending"] in ("done", "budget")
    assert ended["sent"][-1]["role"] == "tool" and "Title: Opening hours" in ended["sent"][-1]["text"]


def test_a_template_that_wants_strict_turns_gets_them(tmp_path):
    template = tmp_path / "strict.jinja"
    template.write_text(
        "{%- for m in messages %}{%- if not loop.first and messages[loop.index0 - 1].role == m.role %}"
        "{{ raise_exception('Conversation roles must alternate') }}{%- endif %}"
        "<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}<|im_start|>assistant\n"
    )
    with real_models.llama_cpp("--chat-template-file", template) as server:
        model = model_at(server.url, name=server.model)
        assert ask(model, "Paris is in France.", "Where is Paris?")[-1].message.text
    assert model.quirks.join_messages


def test_ollama_names_a_model_that_it_lacks(ollama):
    with pytest.raises(SidekeepError) as caught:
        ask(looked(model_at(ollama.url, "ollama", "absent")))
    assert caught.value.kind is Fault.UNKNOWN_MODEL


def test_discovery_tells_the_servers_apart(bare_host, llama_cpp, ollama):
    found = bare_host.call("provider.discover", addresses=[llama_cpp.url, ollama.url])["servers"]
    assert [(it["name"], it["api"], it["url"]) for it in found] == [
        ("llama.cpp", "openai", llama_cpp.url),
        ("Ollama", "ollama", ollama.url),
    ]
    assert [(model["id"], model["local"]) for it in found for model in it["models"]] == [
        ("tiny", True),
        ("tiny:latest", True),
    ]


@pytest.mark.parametrize("name", ["llama_cpp", "ollama"])
def test_a_chat_about_a_page_through_a_real_host(host, request, name):
    request.getfixturevalue(name).connect(host)
    page = {"kind": "page", "url": "https://site.test/", "title": "Mail", "text": "Write to ana@site.test today."}
    reply = host.call("chat.send", space="chat", text="What is this page about?", attachments=[page])
    assert reply["answer"].strip()
    assert any(note["method"] == "chat.delta" for note in host.notifications)
    assert host.questions == []
    sent = host.call("chat.sent", conversation=reply["conversation"], turn=0)["messages"]
    assert any("ana@site.test" in message["text"] for message in sent)


@pytest.mark.parametrize("name", ["llama_cpp", "ollama"])
def test_offering_the_remember_tool_does_not_spoil_a_plain_chat(host, request, name):
    request.getfixturevalue(name).connect(host)
    turn = host.call("chat.send", space="chat", text="What is the capital of France?")["turn"]
    assert "Paris" in turn["answer"] and turn["receipt"]["saved"] == turn["receipt"]["notes"] == []
