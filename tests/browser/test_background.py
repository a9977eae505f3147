"""The path from an extension page to the host, and who may use it."""

import json

import pytest

from native_host.errors import Fault, SidekeepError
from native_host.harness.model import Reply
from tests.support.browsers.page import PageError, until
from tests.support.sidebar import connected_model

pytestmark = pytest.mark.cold_host

model = pytest.fixture(connected_model)

WATCH = """const host = (globalThis.host ??= await import("/shared/host.js"));
globalThis.seen = {states: [], changes: []};
host.onHostState(({kind}) => seen.states.push(kind));
host.onChange((method) => seen.changes.push(method));"""
# Tries every way in to the background, and reports whatever comes back.
INTRUDE = """async () => {
    const heard = [];
    const { connect, connectNative } = chrome.runtime;
    for (const open of [() => connect({name: "host"}), () => connectNative?.("org.sidekeep.host") ?? connect()]) {
        const port = open();
        port.onMessage.addListener((message) => heard.push(message));
        const request = {id: 1, method: "vault.create", params: {passphrase: "chosen by the page"}};
        for (const envelope of [{type: "call"}, {jsonrpc: "2.0"}]) port.postMessage({...envelope, ...request});
        await new Promise((closed) => port.onDisconnect.addListener(closed));
    }
    heard.push(await chrome.runtime.sendMessage({type: "take-intent", windowId: 1}).catch(() => null));
    return heard.filter((message) => message);
}"""


def second_page(browser):
    return browser.open_tab(f"{browser.origin}/shared/version.js")


def test_replies_and_errors_come_from_a_real_host(browser):
    assert browser.call("hello")["vault"] == "missing"
    with pytest.raises(SidekeepError) as raised:
        browser.call("no.such")
    assert raised.value.kind == Fault.UNKNOWN_METHOD


def test_large_messages_and_broken_strings_make_the_round_trip(browser):
    script = """const { call } = await import("/shared/host.js");
        const sent = ["", "a"].map((shift) => shift + "😀 ".repeat(300000) + "\\ud83d");
        const replies = await Promise.all(sent.map((text) => call("redact", {text})));
        return replies.map(({text}, index) => text === sent[index].toWellFormed());"""
    assert browser.control.run(script) == [True, True]


def test_pages_share_one_host_and_hear_of_each_others_writes(browser):
    other = second_page(browser)
    for page in (browser.control, other):
        page.run(WATCH)
    browser.call("vault.create", passphrase="a phrase for a test")
    browser.call("provider.list")
    browser.call("vault.lock")
    assert other.wait_until("seen.changes.length > 1 && seen.changes") == ["vault.create", "vault.lock"]
    assert browser.control.eval("seen.changes") == []
    assert len(browser.hosts()) == 1


def test_a_missing_host_is_named_and_found_again(browser):
    with browser.host_missing():
        browser.control.run(WATCH)
        with pytest.raises(PageError, match=r"host_missing: .*sidekeep install"):
            browser.call("hello")
    browser.control.eval("host.reconnect()")
    browser.control.wait_until("seen.states.at(-1) === 'ready'")


def test_a_host_of_another_version_gets_no_request(browser, tmp_path):
    heard, program = tmp_path / "heard", tmp_path / "host"
    reply = json.dumps({"jsonrpc": "2.0", "id": "greeting", "result": {"protocol": 999, "version": "9.9"}})
    program.write_text(f"#!/bin/sh\nprintf '\\{len(reply):o}\\0\\0\\0%s' '{reply}'\ncat > '{heard}'\n")
    program.chmod(0o755)
    (manifest,) = browser.driver.host_manifests.iterdir()
    original = manifest.read_text()
    manifest.write_text(json.dumps(json.loads(original) | {"path": str(program)}))
    try:
        with pytest.raises(PageError, match=r"host_mismatch: .*\(9\.9\)"):
            browser.call("provider.list")
    finally:
        manifest.write_text(original)
    assert b"provider" not in until(lambda: heard.exists() and heard.read_bytes(), "the greeting")


@pytest.mark.parametrize("victim", ["host", "background"])
def test_a_request_fails_once_when_something_dies(browser, victim):
    browser.control.run(WATCH)
    browser.call("hello")
    (host,) = browser.hosts()
    host.suspend()
    browser.control.run(
        """const { call } = await import("/shared/host.js");
        call("vault.create", {passphrase: "a phrase for a test"}).catch(({kind}) => (seen.failure = kind));"""
    )
    if victim == "host":
        browser.kill_host()
    else:
        browser.stop_background()
    assert browser.control.wait_until("seen.failure") == "host_crashed"
    assert until(lambda: browser.call("hello"), "a new host")["vault"] == "missing"
    assert "host_crashed" in browser.control.eval("seen.states")


def start_turn(page, text, **more):
    page.run(
        """const { call } = await import("/shared/host.js");
        const turn = (globalThis.turn = {stop: new AbortController()});
        call("chat.send", {space: "chat", text: args[0], ...args[1]}, {
            signal: turn.stop.signal,
            onNotice: (method, params) => (turn[method] = params),
            onAsk: (method) => new Promise((answer) => (turn[method] = answer)),
        }).then((reply) => (turn.reply = reply));""",
        text,
        more,
    )


def test_stop_keeps_the_text_so_far(browser, model):
    model.answer = Reply("So far, so good. ", ending="stall")
    start_turn(browser.control, "Go on")
    browser.control.wait_until("!!turn['chat.delta']")
    browser.control.eval("turn.stop.abort()")
    turn = browser.control.wait_until("turn.reply")["turn"]
    assert turn["ending"] == "stopped"
    assert turn["answer"].startswith("So")


def test_a_turn_finishes_after_its_page_has_closed(browser, model):
    model.answer = Reply("The whole answer.", ending="stall")
    page = second_page(browser)
    start_turn(page, "Go on")
    conversation = page.wait_until("turn['chat.started']")["conversation"]
    assert model.stalled.wait(30)
    browser.close_tab(page)
    model.release()
    (turn,) = browser.call("conversation.wait", id=conversation)["turns"]
    assert (turn["ending"], turn["answer"]) == ("done", "The whole answer.")
    assert len(model.requests) == 1


def test_a_question_is_answered_by_its_page_or_else_cancelled(browser, model):
    page = second_page(browser)
    start_turn(page, "Hello")
    conversation = page.wait_until("turn.reply")["conversation"]
    asking = {"conversation": conversation, "attachments": [{"kind": "paste", "text": "Write to ann@mailbox.org"}]}
    start_turn(page, "Who?", **asking)
    page.wait_until("!!turn['consent.ask']")
    browser.close_tab(page)
    assert len(browser.call("conversation.wait", id=conversation)["turns"]) == len(model.requests) == 1

    start_turn(browser.control, "Who?", **asking)
    browser.control.wait_until("!!turn['consent.ask']")
    browser.control.eval("turn['consent.ask']({choice: 'markers'})")
    assert browser.control.wait_until("turn.reply")["answer"] == "An answer."


def test_a_content_script_cannot_speak_as_the_user(browser):
    browser.grant()
    browser.call("hello")
    tab = browser.open_tab(browser.sites.serve("<iframe srcdoc=x></iframe>"))
    results = browser.control.eval(
        f"chrome.scripting.executeScript({{target: {{tabId: args[0], allFrames: true}}, func: {INTRUDE}}})", tab.id
    )
    assert [found["result"] for found in results] == [[], []]
    assert browser.call("hello")["vault"] == "missing"


def test_a_page_finds_no_way_to_the_extension(browser):
    browser.grant()
    probe = f"""Text<script>
        const loads = (url) => fetch(url).then(() => true, () => false);
        window.probe = async () => document.title = JSON.stringify({{
            api: Boolean(window.chrome?.runtime?.sendMessage ?? window.browser?.runtime),
            scripts: "sidekeep" in window,
            files: await Promise.all(["manifest.json", "sidebar/index.html", "content/capture.js", "icons/16.png"]
                .map((path) => loads("{browser.origin}/" + path))),
        }});
    </script><button onclick="probe()">Go</button>"""
    tab = browser.open_tab(browser.sites.serve(probe))
    browser.control.eval("(await import('/shared/pages.js')).capturePage(args[0])", tab.id)
    tab.click("button")
    assert json.loads(tab.wait_until("document.title")) == {"api": False, "scripts": False, "files": [False] * 4}
