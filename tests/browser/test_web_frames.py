"""The panel frames the web-chat sites, and nobody else does."""

import time

import pytest

from tests.support.browsers.page import until
from tests.support.web import FORBIDDING, LISTEN, PROBE, chat_site, open_site, open_web, pick, probe, ruled_hosts, shows

WORKERS = {
    "passing": "onfetch = (event) => event.respondWith(fetch(event.request))",
    "caching": """oninstall = (event) => event.waitUntil(
            caches.open("app").then((app) => app.addAll(["/new", "/recent"])));
        onfetch = (event) => event.respondWith(
            caches.match(event.request).then((hit) => hit ?? fetch(event.request)))""",
}
REGISTER = """await navigator.serviceWorker.register("/worker.js");
    const { active } = await navigator.serviceWorker.ready;
    while (active.state !== "activated") await new Promise((later) => setTimeout(later, 20));"""
EMBED = "document.body.append(Object.assign(document.createElement('iframe'), {src: args[0]}))"
# Long enough for a frame whose answer has been sent to show itself.
SETTLE = 0.7


def fetched(browser, page, count):
    until(lambda: browser.sites.requests.count(page) >= count, f"a request for {page}")
    time.sleep(SETTLE)


@pytest.mark.parametrize("worker", [None, *WORKERS])
def test_the_panel_frames_a_site_signed_in_through_redirects_and_its_own_navigation(browser, worker):
    chat_site(browser, "grok.com")
    tab = browser.open_tab("https://grok.com/sign-in")
    if worker:
        browser.sites.serve(WORKERS[worker], "grok.com", "/worker.js", {"Content-Type": "text/javascript"})
        tab.run(REGISTER)
    frame = open_site(browser, "Grok", "grok.com", "New, member")
    if worker:
        tab = browser.open_tab("https://grok.com/open")
        tab.run(REGISTER)
    frame.eval("document.querySelector('a').click()")
    shows(browser, "grok.com", "Recent, member")
    time.sleep(SETTLE)
    assert browser.panel.text(".web-notice") == ""
    tab.run("for (const found of await navigator.serviceWorker.getRegistrations()) await found.unregister()")


def test_a_framed_site_installs_no_worker_that_would_lock_it_out(browser):
    chat_site(browser, "grok.com")
    browser.sites.serve(WORKERS["passing"], "grok.com", "/worker.js", {"Content-Type": "text/javascript"})
    installing = "<script>navigator.serviceWorker.register('/worker.js'); setTimeout(() => location = '/recent', 500)"
    browser.sites.serve(f"{installing}</script>", "grok.com", "/", FORBIDDING)
    open_site(browser, "Grok", "grok.com", "Recent")
    assert [page for page in browser.sites.requests if "favicon" not in page] == ["grok.com/", "grok.com/recent"]


def test_a_site_may_move_to_its_other_host_or_a_subdomain(browser):
    for host in ("chat.openai.com", "www.kimi.com"):
        chat_site(browser, host)
    browser.sites.serve("", "chatgpt.com", "/", {"Location": "https://chat.openai.com/"})
    browser.sites.serve("", "www.kimi.com", "/", {"Location": "https://kimi.com/"})
    browser.sites.serve("", "kimi.com", "/", {"Location": "https://www.kimi.com/new"})
    open_site(browser, "ChatGPT", "chat.openai.com")
    pick(browser, "All sites")
    assert open_site(browser, "Kimi", "www.kimi.com").eval("location.pathname") == "/new"


def test_of_a_shared_host_only_the_chat_is_framed(browser):
    for path in ("/chat/", "/settings"):
        browser.sites.serve(f"<h1>{path}</h1>", "huggingface.co", path, FORBIDDING)
    frame = open_site(browser, "HuggingChat", "huggingface.co", "/chat/")
    frame.eval("void setTimeout(() => location = '/settings')")
    browser.panel.wait_for(".web-notice", "did not load")


@pytest.mark.parametrize("inside_panel", [False, True])
def test_a_third_party_is_refused(browser, inside_panel):
    chat_site(browser, "grok.com")
    browser.grant()
    browser.sites.serve(f"<h1>Third</h1>{PROBE}", "third.test", "/")
    browser.sites.serve("", "third.test", "/bounce", {"Location": "https://grok.com/new"})
    frame = open_site(browser, "Grok", "grok.com")
    if inside_panel:
        frame.eval("void setTimeout(() => location = 'https://third.test/')")
        third, top = browser.frame("third.test"), browser.panel
        third.wait_until("document.readyState === 'complete'")
    else:
        third = top = browser.open_tab("https://third.test/")
    top.run(LISTEN)
    ways = ["https://grok.com/new", "https://third.test/bounce", "https://grok.com/", "https://grok.com/forward"]
    for count, way in enumerate(ways, browser.sites.requests.count("grok.com/new") + 1):
        third.eval(EMBED, way)
        fetched(browser, "grok.com/new", count)
    # The open page shows that a frame which loads is heard.
    assert top.eval("globalThis.shown.filter((text) => typeof text === 'string')") == ["shown grok.com/forward"]


def test_ordinary_tabs_keep_every_header(browser):
    chat_site(browser, "claude.ai")
    open_site(browser, "Claude", "claude.ai")
    tab = browser.open_tab("https://claude.ai/new")
    headers = tab.eval("Object.fromEntries((await fetch('/new')).headers)")
    assert {name: headers[name.lower()] for name in FORBIDDING} == FORBIDDING
    violation = """new Promise((seen) => {
        document.addEventListener("securitypolicyviolation", (event) => seen(event.effectiveDirective));
        document.body.append(Object.assign(document.createElement("img"), {src: "/picture"}));
    })"""
    assert tab.eval(violation) == "img-src"
    tab.run(LISTEN)
    browser.sites.serve(PROBE, "claude.ai", "/old", {"X-Frame-Options": "DENY"})
    for path in ("/recent", "/old", "/open"):
        tab.eval(EMBED, path)
        fetched(browser, f"claude.ai{path}", 1)
    assert tab.wait_until("globalThis.shown.length && globalThis.shown") == ["shown claude.ai/open"]


def test_claude_takes_the_panel_for_the_top_and_nothing_else(browser):
    for host in ("claude.ai", "grok.com"):
        chat_site(browser, host)
    assert probe(open_site(browser, "Claude", "claude.ai")) == {"top": True, "bare": True}
    pick(browser, "All sites")
    assert probe(open_site(browser, "Grok", "grok.com")) == {"top": False, "bare": True}

    faking = """<script>
        document.dispatchEvent(new CustomEvent("sidekeep-question"));
        document.dispatchEvent(new CustomEvent("sidekeep-verdict", {detail: true}));
        const untouched = !!Object.getOwnPropertyDescriptor(window, "self").get
            && `${navigator.serviceWorker.register}`.includes("native code");
        top.postMessage(untouched ? "untouched" : "changed", "*");
        document.title = untouched ? "untouched" : "changed";
    </script>"""
    browser.sites.serve(faking, "claude.ai", "/fake")
    browser.sites.serve("Third", "third.test", "/")
    assert browser.open_tab("https://claude.ai/fake").eval("document.title") == "untouched"
    third = browser.open_tab("https://third.test/")
    for top, parent in ((third, third), (browser.panel, browser.frame("grok.com"))):
        top.run(LISTEN)
        parent.eval(EMBED, "https://claude.ai/fake")
        assert top.wait_until("globalThis.shown.find((text) => typeof text === 'string')") == "untouched"


def test_a_site_cannot_take_the_panels_place(browser):
    chat_site(browser, "grok.com")
    frame = open_site(browser, "Grok", "grok.com")
    assert (
        frame.run("try { top.location = 'https://grok.com/open' } catch (error) { return error.name }")
        == "SecurityError"
    )


def test_rules_return_after_a_restart_and_go_when_a_site_is_disabled(browser):
    chat_site(browser, "grok.com")
    browser.call("vault.create", passphrase="a phrase for a test")
    assert ruled_hosts(browser) == set()
    open_site(browser, "Grok", "grok.com")
    assert ruled_hosts(browser) == {"grok.com"}
    browser.restart()
    until(lambda: ruled_hosts(browser) == {"grok.com"}, "the rules, with no panel open")
    assert browser.call("vault.status")["state"] == "locked"
    panel = open_web(browser)
    open_site(browser, "Grok", "grok.com")
    pick(browser, "All sites")
    panel.click("[aria-label='Allow Grok here']")
    until(lambda: not ruled_hosts(browser), "the rules to go")
    panel.wait_until("!document.querySelector('iframe')")
    panel.run(LISTEN)
    for path in ("/recent", "/open"):
        panel.eval(EMBED, f"https://grok.com{path}")
        fetched(browser, f"grok.com{path}", 1)
    assert panel.wait_until("globalThis.shown.length && globalThis.shown") == ["shown grok.com/open"]
