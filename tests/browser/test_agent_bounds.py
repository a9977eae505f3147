"""Whole runs at the edges of what the agent may open, keep and see."""

import re

import pytest

from native_host.harness.agent_model import AgentModel, use
from tests.support.agent import Agent
from tests.support.browsers.page import until
from tests.support.browsers.site import WEB_CHAT_HOST
from tests.support.sidebar import PASSPHRASE

SEEING = "scripted-vision"
MADE = """<a id=made download=blob.txt>Tides</a> <a href="data:text/plain,Dusk" download=data.txt>Sunsets</a>
<a href="data:text/html,Dawn">Sunrises</a><script>made.href = URL.createObjectURL(new Blob(["Noon"]))</script>"""


@pytest.fixture
def model(browser):
    with AgentModel() as model:
        browser.call("vault.create", passphrase=PASSPHRASE)
        browser.call("provider.add", name="Scripted", api="openai", url=model.url, model=SEEING, local=True)
        yield model


def test_a_yes_saves_what_a_page_made_and_a_data_page_is_handed_over(browser, model):
    def script():
        # Chromium itself asks before a tab's second download.
        for name in ("Tides", "Sunsets", "Sunrises"):
            yield use("open_tab", url=url)
            seen = yield use("read", what="controls")
            yield use("click", ref=seen.ref("link", name))
        yield use("navigate", url="data:text/html,Dawn")
        yield use("done", answer="Saved.")

    model.play(script)
    url = browser.sites.serve(MADE)
    browser.open_tab(url)
    ended = Agent(browser).perform("Save the tables", "allow", "once")
    assert [step["status"] for step in ended.steps if step["verb"] == "click"] == ["done", "done", "refused"]
    assert len(ended.questions) == len(ended.handovers) == 2
    saved = lambda: {file.read_text() for file in browser.downloads.glob("*.txt")}  # noqa: E731
    until(lambda: saved() == {"Noon", "Dusk"}, "both downloads", 8)


@pytest.mark.parametrize("private", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_only_a_run_in_an_ordinary_window_is_logged(browser, model, private):
    def script():
        seen = yield use("read", what="controls")
        yield use("click", ref=seen.ref("button", "Send"))
        yield use("done", answer="Sent.")

    model.play(script)
    url = browser.sites.serve("<form method=post><input type=hidden name=q value=4711><button>Send</button></form>")
    agent = Agent(browser, beside=browser.open_tab(url, private=private))
    before = browser.call("audit.list")
    agent.perform("Send it", "ask", "once")
    assert [request.body for request in browser.sites.log if request.method == "POST"] == ["q=4711"]
    tabs = browser.control.eval("chrome.tabs.query({})")
    assert [tab["incognito"] for tab in tabs if tab["url"].startswith(url)] == [private, private]
    assert (browser.call("audit.list") == before) == private


def test_a_site_that_becomes_a_web_chat_during_a_run_is_left_alone(browser, model):
    def script():
        seen = yield use("read", what="controls")
        yield use("click", ref=seen.ref("button", "More"))
        yield use("ask_user", question="Ready?")
        yield use("click", ref=seen.ref("button", "More"))
        yield use("read", what="controls")
        yield use("done", answer="Over.")

    model.play(script)
    browser.call("sites.add", address="other.test")
    browser.open_tab(browser.sites.serve("<button onclick='this.after(`Shown`)'>More</button>"))
    agent = Agent(browser)
    agent.start("Show more", "allow")
    assert agent.wait() == "reply"
    browser.call("sites.add", address="site.test")
    assert [step["status"] for step in agent.finish().steps] == ["done"] * 3 + ["refused"] * 2 + ["done"]


def test_no_picture_of_a_page_that_frames_a_web_chat_reaches_the_model(browser, model):
    chat = browser.sites.serve("<p>My chat</p>", WEB_CHAT_HOST)
    # The rules keep such a frame out, so it loads while the user has the browser.
    framing = f"document.body.append(Object.assign(document.createElement('iframe'), {{src: '{chat}'}}))"
    pictures = []

    def script():
        yield use("screenshot")
        pictures.append(pictures_sent())
        yield use("navigate", url="data:,")
        yield use("screenshot")
        pictures.append(pictures_sent())
        yield use("done", answer="Seen.")

    def pictures_sent():
        return {found for request in model.requests for found in re.findall(r"/9j/[\w+/]+", str(request))}

    model.play(script)
    browser.open_tab(browser.sites.serve(f'<body onclick="{framing}">Tides'))
    agent = Agent(browser)
    agent.start("Look at the page", "allow")
    assert agent.wait() == "handed_over"
    browser.control.run(
        """const tabId = Math.max(...(await chrome.tabs.query({})).map(({id}) => id));
        await chrome.scripting.executeScript({target: {tabId}, func: () => new Promise((loaded) => {
            document.body.click();
            document.querySelector("iframe").addEventListener("load", () => loaded(true));
        })});"""
    )
    assert browser.sites.seen_by(WEB_CHAT_HOST)
    shots = [step for step in agent.finish().steps if step["verb"] == "screenshot"]
    assert [step["status"] for step in shots] == ["done", "refused"], shots
    assert len(pictures[0]) == 1 and pictures[1] == pictures[0]
