"""The host dies in the middle of a run, and the next one tells what was done."""

import contextlib
import json
import time

import pytest

from native_host.harness.agent_model import AgentModel, use
from native_host.harness.browser import Element, FakeBrowser, Form, Page
from native_host.harness.model import ScriptedModel
from native_host.harness.wire import Host
from tests.support.agent_runs import SHOP
from tests.support.vaults import bytes_on_disk

TASK = "Enter the quiz"
FORM = Form("/sent")
PAGES = {SHOP: Page("", [Element("textbox", "Team", form=FORM), Element("button", "Send", type="submit", form=FORM)])}


def script():
    seen = yield use("read", what="controls")
    yield use("fill", ref=seen.ref("textbox"), text="Heliotropes")
    yield use("click", ref=seen.ref("button"))
    yield use("done", answer="Sent.")


def run_until_the_click(home, end, **params):
    """`end` is given the host when the click has reached the browser, and before the browser has replied."""
    with Host(home) as host, AgentModel(script) as model:
        model.connect(host.open_vault())
        browser = FakeBrowser(host, PAGES)
        browser.approve = "once"
        browser.on_message = lambda method, order: method == "browser.act" and order["verb"] == "click" and end(host)
        # Writing to a pipe that was closed is a ValueError.
        with contextlib.suppress(ConnectionError, ValueError):
            browser.run(TASK, SHOP, **params)
    return browser


def kill(host):
    host.process.kill()
    host.process.wait()


def quit_browser(host):
    host.process.stdin.close()
    host.process.wait()


@pytest.mark.parametrize("end", [kill, pytest.param(quit_browser, marks=pytest.mark.slow)])
def test_the_next_host_shows_what_was_done_and_repeats_nothing(home, end):
    browser = run_until_the_click(home, end)
    assert [each.method for each in browser.log] == ["get", "fill", "click", "post"]
    assert b"quiz" not in bytes_on_disk(home)

    with Host(home) as host, ScriptedModel("I cannot tell.") as model:
        [entry] = host.open_vault().call("conversation.list")["conversations"]
        assert entry["title"] == f"Unfinished task: {TASK}"
        [turn] = host.call("conversation.get", id=entry["id"])["turns"]
        assert "was interrupted" in turn["answer"]
        assert [item["children"][0]["children"][0] for item in turn["blocks"][1]["children"]] == [
            "Done: Read the page’s controls (shop.example)",
            "Done: Fill “Team” (shop.example)",
            "Begun, and may have happened: Click “Send” (shop.example)",
        ]
        log = host.call("audit.list")["entries"]
        decided = [each["event"] for each in reversed(log) if each["reason"] in ("this_step", "passed")]
        assert decided == ["acted", "approved", "acted", "approved", "acted"]
        assert "Heliotropes" not in json.dumps([turn, log])

        chosen = {"provider": model.connect(host, name="Other"), "model": turn["model"]}
        host.call("chat.send", space="chat", text="Did it go?", conversation=entry["id"], model=chosen)
        assert TASK in model.saw() and "Team" not in model.saw()
        assert host.questions == [] and not [each for each in host.notifications if "agent" in each["method"]]


@pytest.mark.slow
def test_a_run_in_a_private_window_leaves_nothing(home):
    run_until_the_click(home, kill, temporary=True)
    with Host(home) as host:
        assert host.open_vault().call("conversation.list")["conversations"] == []
        assert host.call("audit.list")["entries"] == []


def test_a_run_that_ends_leaves_no_entry(agent):
    agent.browser.approve = "once"
    assert agent.run(script, PAGES)["ending"] == "done"
    assert agent.host.call("conversation.list")["conversations"] == []


@pytest.mark.slow
def test_nor_does_one_that_is_stopped(agent):
    host, browser = agent.host, agent.browser
    browser.on_message = lambda method, _: method == "agent.approve" and host.start("cancel", request=browser.request)
    browser.approve = "once"
    assert agent.run(script, PAGES)["ending"] == "stopped"
    deadline = time.monotonic() + 30
    while host.call("conversation.list")["conversations"]:
        assert time.monotonic() < deadline
