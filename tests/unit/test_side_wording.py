"""How a side request, and a conversation with a summary, are written for a server."""

import asyncio

import pytest
from msgspec.structs import replace

from native_host.privacy.choices import PrivacyChoices
from native_host.privacy.exchange import Exchange, Secrecy, Summary, Window
from native_host.privacy.gate import Gate, never_ask
from native_host.privacy.known import Rules
from native_host.privacy.markers import Markers
from native_host.privacy.transcript import Destination, Message, Signed
from native_host.providers.anthropic import Anthropic
from native_host.providers.ollama import Ollama
from native_host.providers.openai import OpenAi
from native_host.providers.presets import Quirks


def ask(gate, text, window, **more):
    gate.exchanges.append(Exchange("n", (), text, (), window))
    return asyncio.run(gate.clear(Destination("p", "m", True), "System", never_ask, **more))


@pytest.fixture
def gate():
    return Gate([], [], Secrecy(Markers()), Rules(PrivacyChoices()), local=True)


@pytest.mark.parametrize(
    ("adapter", "switch"),
    [
        (OpenAi, {"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": False}}),
        (Anthropic, {"thinking": {"type": "disabled"}}),
        (Ollama, {"think": False}),
    ],
)
def test_reasoning_is_off_for_side_requests_alone(gate, adapter, switch):
    brief, usual = (ask(gate, "Hello", Window(index), brief=not index) for index in range(2))
    plain = adapter(usual, Quirks(), 4096).body()
    assert not plain.keys() & switch.keys()
    assert adapter(brief, Quirks(), 4096).body() == plain | switch
    assert adapter(brief, Quirks(reasoning_switch=False), 4096).body() == plain


def test_reasoning_signed_before_a_summary_is_not_sent_after_it(gate):
    def turn(text, window):
        request = ask(gate, text, window)
        gate.record(Message("assistant", "Yes.", signed=Signed("anthropic", "m", text)))
        return [each.signed.data for each in request.messages if each.signed]

    assert [turn(text, Window()) for text in "abc"][-1] == ["a", "b"]
    gate.exchanges[1] = replace(gate.exchanges[1], summary=Summary("s", "In short.", "", (), False))
    assert [turn(text, Window(2, 2, 2)) for text in "de"] == [[], ["d"]]
