"""Drafting, keeping and exchanging recipes, over the wire."""

import base64
import json
from urllib.parse import quote_plus

import pytest
from markdown_it import MarkdownIt

from native_host.errors import Fault
from native_host.harness.agent_model import use
from native_host.harness.browser import Element, Form, Page
from tests.support.agent_runs import SHOP
from tests.support.chat import refusal
from tests.support.recordings import POST, SEARCH, did
from tests.support.vaults import open_vault

TOKEN = "ghp_" + "Zq8Lm3Vx7Tb2" * 3
TYPED = "Quillon Marsh"


def drafted(host, *events):
    return host.call("recipe.draft", events=events)["recipe"]


def deeds(recipe):
    return " ".join(step["do"] + "!" * step.get("submits", False) for step in recipe["steps"])


def imported(host, text, encoding="utf-8"):
    return host.call("recipe.import", data=base64.b64encode(text.encode(encoding)).decode())


def enquiry(host):
    return drafted(
        host,
        did("navigate", url=f"{SHOP}contact?topic=kettles"),
        did("click", "Your name"),
        did("fill", "Your name", "Qui"),
        did("fill", "Your name", TYPED),
        did("enter", "Your name", form=POST),
        did("arrive", url=f"{SHOP}thanks"),
    )


def test_a_recording_is_drafted_kept_edited_and_deleted(host):
    recipe = enquiry(host)
    assert deeds(recipe) == "navigate fill human click! done"
    assert recipe["parameters"] == [{"name": "your_name", "default": TYPED}]
    assert host.call("recipe.list")["recipes"] == []
    saved = host.call("recipe.save", recipe=recipe)
    assert saved["words"][1] == "Fill “Your name” with {your_name}"
    assert (saved["sites"], saved["unreviewed"]) == (["shop.example"], False)
    renamed = host.call("recipe.save", recipe=recipe | {"name": "Ask"}, id=saved["id"])
    assert host.call("recipe.list")["recipes"] == [renamed]
    host.call("recipe.delete", id=saved["id"])
    assert refusal(host.call, "recipe.save", recipe=recipe, id=saved["id"]).kind is Fault.NOT_FOUND
    host.call("vault.lock")
    assert refusal(host.call, "recipe.list").kind is Fault.VAULT_LOCKED


def test_enter_becomes_what_a_replay_can_do(host):
    box, button = did("enter", "Query", form=SEARCH), did("click", "Search", role="button", form=SEARCH, submits=True)
    assert deeds(drafted(host, box)) == deeds(drafted(host, box, button)) == "navigate click done"
    assert deeds(drafted(host, did("enter", "Query", form=SEARCH | {"action": "https://else.example/"}))).count("!")
    assert "Press Enter" in drafted(host, did("enter", "Query"))["steps"][1]["note"]


def test_canaries_reach_no_vault_export_or_model(host, home, model):
    canaries = ["tamarind-77", "fenugreek-88", "cardamom-99", "galangal-user", TOKEN]
    recipe = drafted(
        host,
        did("navigate", url=f"{SHOP}login?token=galangal-user"),
        did("fill", "User", "galangal-user", url=f"{SHOP}login"),
        did("fill", "Word", "tamarind-77", url=f"{SHOP}login", type="password"),
        did("fill", "Verification code", "fenugreek-88", url=f"{SHOP}login"),
        did("click", "Let me in", role="button", url=f"{SHOP}login"),
        did("arrive"),
        did("fill", "Comment", f"my key is {TOKEN}"),
        did("fill", "Hint", "tamarind-77"),
        did("fill", "Your name", TYPED),
        did("click", f"Profile of {TYPED}", role="link", href=f"{SHOP}me"),
        did("navigate", url=f"{SHOP}find?who={quote_plus(TYPED)}"),
        did("navigate", url=f"{SHOP}people/quillon-marsh"),
        did("sensitive", value="cardamom-99", url=f"{SHOP}pay"),
        did("sensitive", url=f"{SHOP}pay"),
    )
    assert deeds(recipe) == "navigate human fill fill fill click navigate navigate human human done"
    assert [each["default"] for each in recipe["parameters"]] == [None, None, TYPED]
    assert "quillon" not in json.dumps(recipe["steps"]).lower()

    names = {"p1": "message", "p2": "[EMAIL_1]", "p3": {"name": "who", "default": "planted"}}
    model.answer = json.dumps({"name": "Leave a comment", "parameters": names, "steps": [], "default": "planted"})
    tidied = host.call("recipe.tidy", recipe=recipe)["recipe"]
    assert (tidied["name"], deeds(tidied)) == ("Leave a comment", deeds(recipe))
    assert [tuple(each.values()) for each in tidied["parameters"]] == [
        ("message", None), ("hint", None), ("your_name", TYPED),
    ]  # fmt: skip
    assert "Comment" in model.saw()
    assert TYPED not in model.saw()

    id = host.call("recipe.save", recipe=tidied)["id"]
    exports = [host.call("recipe.export", id=id, format=each, with_values=True) for each in ("json", "markdown")]
    opened = str(list(open_vault(home).table("recipe", dict).items()))
    assert TYPED in opened
    everything = opened + str(exports) + model.saw() + str(host.call("audit.list"))
    assert [each for each in (*canaries, "planted") if each in everything] == []
    model.answer = "Gladly!"
    assert refusal(host.call, "recipe.tidy", recipe=recipe).kind is Fault.PROVIDER_FAILED


def test_an_export_leaves_values_out_and_comes_back_unreviewed(host):
    recipe = enquiry(host) | {"name": "<b>Ask</b>\n# ![x](https://else.example/x)"}
    id = host.call("recipe.save", recipe=recipe)["id"]

    def exported(format, **params):
        return host.call("recipe.export", id=id, format=format, **params)["text"]

    for format in ("json", "markdown"):
        assert not any(each in exported(format) for each in (TYPED, "kettles"))
        assert all(each in exported(format, with_values=True) for each in (TYPED, "kettles"))
    page = MarkdownIt().render(exported("markdown"))
    assert (page.count("<li>"), page.count("<h1>"), "<img" in page, "<b>" in page) == (6, 1, False, False)
    assert imported(host, exported("json", with_values=True), "utf-8-sig")["recipe"] == recipe
    back = imported(host, exported("json"))
    assert back["recipe"]["steps"][0]["url"] == f"{SHOP}contact"
    assert host.call("recipe.save", recipe=back["recipe"] | {"name": "Mine"}, id=back["id"])["unreviewed"]


def test_what_breaks_a_rule_is_refused_on_save_and_on_import(host):
    recipe = enquiry(host)
    go, fill, human, send, done = recipe["steps"]
    for change, saying in [
        ({"steps": [go, fill, send]}, "Step 3 (click “Send”) submits"),
        ({"steps": [go, human, fill, send | {"submits": False}]}, "Step 4 (click “Send”) submits"),
        ({"steps": [go, send | {"submits": False, "do": "check"}]}, "Step 2 (check “Send”) submits"),
        ({"steps": [go | {"url": "javascript:alert(1)"}]}, "http or https"),
        ({"steps": [go | {"url": "https://me:word@shop.example/"}]}, "user name"),
        ({"steps": [fill | {"cues": [{"by": "label", "text": "Password"}]}]}, "sensitive"),
        ({"steps": [done, go]}, "steps follow"),
        ({"steps": [go] * 301}, "300 steps"),
        ({"parameters": []}, "“your_name”, which"),
        ({"parameters": [{"name": "your_name", "default": TOKEN}]}, "credential"),
    ]:
        assert saying in refusal(host.call, "recipe.save", recipe=recipe | change).message
        assert saying in refusal(imported, host, json.dumps({"sidekeep_recipe": 1, "recipe": recipe | change})).message
    for text, saying in [
        ("# Steps", "line 1"),
        ("[]", "not a recipe"),
        ("[" * 100_000, "not JSON"),
        ('{"sidekeep_recipe": 2}', "format"),
        ('{"sidekeep_recipe": 1, "recipe": {"name": "\\ud800", "steps": []}}', "not JSON"),
        ('{"sidekeep_recipe": 1, "recipe": {"name": "A", "steps": [{"do": "eval"}]}}', "steps[0].do"),
    ]:
        assert saying in refusal(imported, host, text).message
    assert host.call("recipe.list")["recipes"] == []


@pytest.mark.parametrize("temporary", [False, True])
def test_a_run_is_composed_without_what_the_agent_entered(agent, temporary):
    def script():
        seen = yield use("read", what="controls")
        yield use("fill", ref=seen.ref("textbox"), text="walnut handle")
        yield use("click", ref=seen.ref("button"))
        yield use("navigate", url=f"{SHOP}list?colour=teal")

    form = Form("/sent")
    controls = [Element("textbox", "Wish", form=form), Element("button", "Go on", type="submit", form=form)]
    agent.browser.approve = "once"
    run = agent.run(script, {SHOP: Page(elements=controls)}, temporary=temporary)["run"]
    if not temporary:
        recipe = agent.host.call("recipe.compose", run=run)["recipe"]
        assert deeds(recipe) == "navigate fill human click! navigate done"
        assert not any(each in str(recipe) for each in ("walnut", "teal"))
        agent.host.call("recipe.save", recipe=recipe)
        agent.host.call("vault.lock")
        agent.host.open_vault()
    assert refusal(agent.host.call, "recipe.compose", run=run).kind is Fault.NOT_FOUND
