"""Web chats stay out of captures and tab lists, in both real browsers."""

from tests.browser.test_capture import capture, frame, text_of
from tests.browser.test_tabs import pages
from tests.support.browsers.site import WEB_CHAT_HOST
from tests.support.sidebar import PASSPHRASE


def add_site(browser, host="third.test"):
    browser.call("vault.create", passphrase=PASSPHRASE)
    browser.call("sites.add", address=host)
    browser.call("sites.enable", host=host, enabled=False)


def titles(browser):
    return [tab["title"] for tab in pages(browser.control, "pages.listTabs()")]


def test_chats_are_left_out_of_tab_lists_and_refused_before_any_prompt(browser):
    add_site(browser)
    browser.open_tab(browser.sites.serve("<title>News</title>"))
    for host in (WEB_CHAT_HOST, "third.test"):
        tab = browser.open_tab(browser.sites.serve("<title>My chat</title>My chat", host))
        assert capture(browser, tab)["error"] == "refused"
        current = pages(browser.control, "pages.currentTab()")
        assert (current["supported"], current["title"], current["url"]) == (False, "", "")
    assert titles(browser) == ["News"]


def test_no_frame_of_a_chat_is_read(browser):
    add_site(browser)
    blob = "URL.createObjectURL(new Blob(['secret'], {type: 'text/html'}))"
    inner = frame(browser.sites.serve("secret", "other.test")) + "<iframe srcdoc=secret></iframe>"
    chats = [
        browser.sites.serve(body, host)
        for host in (WEB_CHAT_HOST, "third.test")
        for body in (f"secret {inner}", f"<script>location = {blob}</script>")
    ]
    honest = frame(browser.sites.serve("Theirs <iframe srcdoc=too></iframe>", "other.test"))
    found = text_of(browser, "Ours" + honest + "".join(map(frame, chats)))
    assert found.split()[:3] == ["Ours", "Theirs", "too"] and "secret" not in found


def test_nothing_is_read_while_own_sites_are_locked_away(browser):
    add_site(browser)
    browser.grant()
    tab = browser.open_tab(browser.sites.serve("<title>News</title>News"))
    browser.call("vault.lock")
    assert "Unlock" in capture(browser, tab)["message"]
    assert titles(browser) == []
    browser.call("vault.unlock", passphrase=PASSPHRASE)
    assert capture(browser, tab)["text"] == "News"


def test_the_extension_reads_addresses_as_the_host_does(browser):
    add_site(browser)
    chats = [
        "https://CLAUDE.ai./x",
        "https://me@claude.ai:8443\\x",
        "https://%63laude\u3002ai/",
        "https://eu.third.test/",
        "https://huggingface.co//%43hat/1",
        "https://huggingface.co/x/../chat",
        "view-source:blob:https://grok.com/1",
    ]
    others = [
        "https://claude.ai@news.example/",
        "https://news.example\\@claude.ai/",
        "https://notclaude.ai/",
        "https://claude.ai.news.example/",
        "https://cl\u0430ude.ai/",
        "https://huggingface.co/chatterbox/model",
    ]
    judge = "args[0].map(((chats) => (url) => chats.showsWebChat({url}, ['third.test']))(await import(args[1])))"
    expected = [True] * len(chats) + [False] * len(others)
    assert browser.control.eval(judge, chats + others, "/shared/web-chats.js") == expected
    decisions = [browser.call("action.decide", mode="allow", page_url=url, verb="read") for url in chats + others]
    assert [decision["verdict"] == "deny" for decision in decisions] == expected
