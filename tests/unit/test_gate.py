"""The gate without a host: tools, side requests, spellings and what is kept between calls."""

import asyncio
import json

import pytest

from native_host.detect.spans import Kind
from native_host.errors import SidekeepError
from native_host.guards.exposure import Signs, decide_exposure
from native_host.guards.provenance import Outside
from native_host.privacy.arguments import restore_arguments
from native_host.privacy.choices import PrivacyChoices
from native_host.privacy.exchange import Excerpt, Exchange, Secrecy, Window
from native_host.privacy.findings import Findings
from native_host.privacy.gate import Gate, never_ask
from native_host.privacy.known import Known, Rules
from native_host.privacy.markers import Markers
from native_host.privacy.redaction import hide, locate
from native_host.privacy.transcript import Destination, Message, ToolCall
from native_host.vault.store import Vault
from tests.support.chat import EMAIL, IBAN, refusal

RULES = Rules(PrivacyChoices())


def exchange(text, sources=(), call=""):
    excerpts = tuple(Excerpt(index, ((0, len(each.text)),), (), call) for index, each in enumerate(sources))
    return Exchange("ab" * 16, excerpts, text, (), Window())


def clear(gate, local=False, ask=never_ask):
    return asyncio.run(gate.clear(Destination("p", "m", local), "", ask)).messages


@pytest.mark.parametrize("began_locally", [False, True])
def test_tool_calls_and_results_pass_the_gate(began_locally):
    gate = Gate([], [exchange(f"Find {EMAIL}")], Secrecy(Markers()), RULES, began_locally)
    clear(gate, began_locally)
    arguments = json.dumps({"query": [EMAIL if began_locally else "[EMAIL_1]"], "limit": 5})
    gate.record(Message("assistant", "", (ToolCall("c1", "search", arguments),)))
    results, questions = [Outside("tool", f"{EMAIL} pays from {IBAN}", "private")], []

    async def agree(question):
        questions.append(question)
        return "markers"

    gate = Gate(results, [*gate.exchanges, exchange("", results, "c1")], gate.secrecy, RULES, local=False)
    _, call, result = clear(gate, ask=agree)
    assert json.loads(call.tool_calls[0].arguments) == {"query": ["[EMAIL_1]"], "limit": 5}
    assert (result.role, result.tool_call_id) == ("tool", "c1") and "⟧\n[EMAIL_1] pays from [IBAN_1]\n⟦" in result.text
    assert [(each.kind, each.where) for each in questions[0].found] == [("iban", "the tool result")]


def test_arguments_are_restored_as_json_and_an_unknown_marker_is_refused():
    markers = Markers()
    markers.assign("SECRET", 'a"b\\c')
    restored = restore_arguments('{"text": "secret_1", "field": "id_2"}', markers)
    assert json.loads(restored) == {"text": 'a"b\\c', "field": "id_2"}
    for unknown in ("[EMAIL_1]", "SECRET_2", "[secret_2]", "[secret 2]", "secret_2", "EMAIL_1"):
        assert refusal(restore_arguments, json.dumps({"a": [{"b": unknown}]}), markers).kind == "refused"
    assert refusal(restore_arguments, '{"text": ', markers).kind == "bad_input"


def test_an_image_goes_to_the_cloud_only_once_it_is_agreed():
    page = Outside("page", "", "public", "Shop")
    pictured = Exchange("ab" * 16, (Excerpt(0, ((0, 0),), (), image="AAAA"),), "What is it?", (), Window())
    gate = Gate([page], [pictured], Secrecy(Markers()), RULES, local=False)
    with pytest.raises(SidekeepError, match="not agreed"):
        clear(gate)
    gate.agreed_images.add("AAAA")
    assert clear(gate)[0].image == "AAAA"


def test_a_side_request_that_would_ask_is_refused():
    sources = [Outside("page", EMAIL, "private")]
    gate = Gate(sources, [exchange("Name this", sources)], Secrecy(Markers()), RULES, local=False)
    assert refusal(clear, gate).kind == "refused"
    gate = Gate(sources, [exchange("Name this", sources)], Secrecy(Markers(), {EMAIL}), RULES, local=False)
    assert "[EMAIL_1]" in clear(gate)[0].text


@pytest.mark.parametrize(
    ("values", "text", "sent"),
    [
        ({"Rina Okonkwo": Kind.PERSON}, "Rina Okonkwo, okonkwo, RINA\nOKONKWO", "[PERSON_1], [PERSON_1b], [PERSON_1c]"),
        ({"Rina Okonkwo": Kind.PERSON, "Tobi Okonkwo": Kind.PERSON}, "Rina Okonkwo, Okonkwo", "[PERSON_1], [PERSON_2]"),
        ({"May Brown": Kind.PERSON, "Brown": Kind.PERSON}, "May Brown may be brown", "[PERSON_1] may be brown"),
        ({"Zentrovia GmbH": Kind.COMPANY}, "Zentrovia GmbH or zentrovia", "[COMPANY_1] or [COMPANY_1b]"),
        ({"4471 920 33": Kind.ID}, "4471 920 33 = 447192033", "[ID_1] = [ID_1b]"),
        ({"$1.200": Kind.AMOUNT, "$1,200": Kind.AMOUNT}, "$1.200 or $1,200", "[AMOUNT_1] or [AMOUNT_2]"),
    ],
)
def test_the_spellings_of_one_value_share_a_number(values, text, sent):
    known, markers = Known(RULES), Markers()
    known.learn(values)
    [spans] = locate([(text, None)], known)
    assert hide(text, spans, markers, known) == sent and markers.restore(sent) == text


@pytest.mark.parametrize(
    ("url", "signs", "exposure"),
    [
        ("https://wiki.example/a", Signs(generator="MediaWiki 1.43"), "public"),
        ("https://shop.example/a", Signs(og_type="product"), "public"),
        ("https://shop.example/a", Signs(["Product"], sign_out=True, buy_control=True), "shop"),
        ("https://bank.example/a", Signs(["Product"], sign_out=True), "private"),
        ("https://bank.example/a", Signs(sign_out=True, buy_control=True), "private"),
        ("https://mail.example/a", Signs(["Product"], message_area=True), "private"),
        ("https://shop.example/a", Signs(["Product", "Order"]), "private"),
        ("https://docs.example/a", Signs(og_type="article", noindex=True), "private"),
        ("https://home.example/a", Signs(og_type="website"), "private"),
        ("https://wiki.corp/a", Signs(og_type="article"), "private"),
        ("file:///a.html", Signs(og_type="article"), "private"),
        ("https://www.open.example/a", Signs(sign_out=True), "public"),
        ("https://mail.open.example/a", Signs(), "private"),
        ("https://blog.closed.example/a", Signs(og_type="article"), "private"),
    ],
)
def test_exposure(url, signs, exposure):
    choices = {"open.example": "public", "closed.example": "private"}
    assert decide_exposure(url, None, signs, choices).exposure == exposure


def test_detections_are_reused_until_the_vault_is_locked(home):
    vault = Vault(home)
    vault.create("a long walk by the river")
    findings, text = Findings(vault), f"{EMAIL} wrote. " * 100
    first = findings.rules().find(text, "private")
    assert findings.rules().find(text, "private") is first
    vault.lock()
    vault.unlock("a long walk by the river")
    assert findings.rules().find(text, "private") is not first
