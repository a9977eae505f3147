"""The driver as the host asks it, with no gate and no model before it."""

import asyncio
import base64

import msgspec
import pytest

from native_host.assistant.agent.sidebar import Sidebar
from native_host.protocol.methods.browser import Sight
from native_host.vault.store import Vault
from tests.support.browsers.page import until
from tests.support.browsers.site import POP_UP_HOST, PRIVATE_HOST, WEB_CHAT_HOST
from tests.support.driver import Run, blocked


@pytest.fixture
def run(browser):
    return Run(browser)


def test_a_run_has_its_own_window_and_sees_no_web_chat(browser, run):
    mine = browser.open_tab(run.sites.serve("<title>Mine</title>"))
    chat = browser.open_tab(run.sites.serve("<title>My chat</title>", WEB_CHAT_HOST))
    focused = "(await chrome.windows.getLastFocused()).id"
    before = browser.control.eval(focused)
    first = run.go(run.sites.serve("<title>First</title>"))["tab"]
    second = run.ask("go", verb="open_tab", tab=None, url=run.sites.serve("<title>Second</title>"))["tab"]
    windows = {browser.control.eval("chrome.tabs.get(args[0])", tab["id"])["windowId"] for tab in (first, second)}
    assert len(windows) == 1 and before not in windows
    assert browser.control.eval(focused) == before
    listed = {tab["title"]: tab["ours"] for tab in run.ask("tabs")["tabs"]}
    assert listed == {"Mine": False, "First": True, "Second": True}
    assert run.look("address", tab=chat.id).keys() == {"trouble"}
    for verb in ("navigate", "switch_tab", "close_tab"):
        assert run.ask("go", verb=verb, tab=mine.id, url=first["url"])["trouble"]
    assert run.ask("describe", tab=mine.id, ref="")["trouble"]
    assert run.ask("go", verb="close_tab", tab=second["id"], url="")["tab"] == first


def test_a_reply_waits_for_the_page_and_what_it_fetches(run):
    slow = run.sites.serve("High tide at noon", delay=0.3)
    arrived = run.sites.serve("<title>Arrived</title>", delay=0.3)
    fetching = f"fetch('{slow}').then((reply) => reply.text()).then((text) => out.append(text))"
    run.go(run.sites.serve(f'<p id=out></p><button onclick="{fetching}">Load</button><a href="{arrived}">On</a>'))
    run.click("Load")
    before = run.look("text")
    assert "High tide at noon" in before["text"]["text"]
    assert run.click("On")["tab"]["title"] == "Arrived"
    assert run.look("address")["document"] != before["document"]
    assert run.go("http://nowhere.test/")["trouble"]["kind"] == "unreachable"


CHANGING = """<ul id=list></ul><iframe srcdoc="<button>Framed</button>"></iframe><button>Last</button>
<script>list.innerHTML = "<li>Same words <button>Show</button>".repeat(12)</script>"""
_RUN_IN_PAGE = """chrome.scripting.executeScript({target: {tabId: args[0]}, args: [args[1]], world: "MAIN",
    func: (code) => void eval(code)})"""
CHANGES = [
    ("", 0),
    ("list.children[5].lastChild.disabled = true", 1),
    ("list.children[2].remove(); list.prepend(list.lastChild)", 0),
    ("list.firstChild.after(...[...list.children].slice(1).reverse())", 0),
    ("list.insertAdjacentHTML('afterend', '<li>Same words <input>')", 1),
    ("list.remove()", 0),
]


def test_an_outline_is_sent_without_what_the_last_one_had(browser, run):
    run.go(run.sites.serve(CHANGING))
    sent = []

    class Line:
        async def ask(self, method, params):
            sent.append(run.ask(method.removeprefix("browser."), **msgspec.to_builtins(params)))
            return sent[-1]

    sidebar = Sidebar(Line(), 1, Vault(browser.home))
    look = lambda tier: asyncio.run(sidebar.look(run.tab, tier, [run.origin()]))  # noqa: E731
    assert len(look("controls").outline) == 3
    for change, new in CHANGES:
        browser.control.eval(_RUN_IN_PAGE, run.tab, change)
        look("address")
        outline = look("controls").outline
        assert sum(len(frame["entries"]) for frame in sent[-1]["outline"]) == new
        assert outline == msgspec.convert(run.look("controls"), Sight).outline


def test_only_cleared_frames_are_read_or_photographed(run):
    inner = run.sites.serve("<p>Balance 4711</p>", "other.test")
    run.go(run.sites.serve(f'<p>Outer words</p><iframe src="{inner}"></iframe>'))
    partly = run.look("text")
    assert "Outer words" in partly["text"]["text"] and "4711" not in str(partly)
    assert partly["unread"] == [inner]
    assert "Outer" not in str(run.look("text", "other.test"))
    assert "image" not in run.look("screenshot")
    assert "4711" in run.look("text", "site.test", "other.test")["text"]["text"]
    assert base64.b64decode(run.look("screenshot", "site.test", "other.test")["image"]).startswith(b"\xff\xd8")
    run.confine(lifted=True)
    chat = run.sites.serve("<p>My chat</p>", WEB_CHAT_HOST)
    moving = "chrome.tabs.update(args[0], {url: args[1]})"
    run.browser.control.eval(moving, run.tab, run.sites.serve(f'<iframe src="{chat}"></iframe>'))
    until(lambda: run.sites.seen_by(WEB_CHAT_HOST), "the frame")
    run.ask("go", verb="wait", tab=run.tab, url="")
    assert run.look("screenshot", "site.test", WEB_CHAT_HOST)["trouble"]["kind"] == "refused"


def test_cookie_domains_are_known_only_with_leave(browser, run):
    browser.open_tab(run.sites.serve("", "other.test", headers={"Set-Cookie": "session=1; HttpOnly"}))
    assert run.ask("cookies") == {"hosts": ["other.test"]}
    browser.control.eval("chrome.permissions.remove({permissions: ['cookies']})")
    assert run.ask("cookies") == {"hosts": None}


def test_a_redirect_to_a_forbidden_place_never_leaves(run):
    start = run.sites.serve("<title>Start</title>")
    run.go(start)
    places = [(WEB_CHAT_HOST, "/"), (PRIVATE_HOST, "/"), ("127.0.0.1", "/")]
    places += [("third.test", path) for path in ("/chat", "//CHAT/new", "/%63hat")]
    for host, path in places:
        outcome = run.go(run.sites.serve("", headers={"Location": run.origin(host) + path}))
        assert blocked(outcome).startswith(run.origin(host))
        assert outcome["tab"]["url"] == start
        assert not run.sites.seen_by(host)
    assert not run.go(run.sites.serve("Models", "third.test", "/chatter"))["trouble"]
    run.confine(private_origin=run.origin("127.0.0.1"))
    assert not run.go(run.sites.serve("Mine", "127.0.0.1"))["trouble"]
    assert blocked(run.go(run.sites.serve("Not mine", PRIVATE_HOST)))


@pytest.mark.parametrize("target", ["_self", "box"])
def test_a_form_is_posted_to_listed_origins_alone(run, target):
    action = run.sites.serve("Thanks", "other.test")
    form = f"<form method=post action={action} target={target}><input name=q value=4711><button>Go</button></form>"
    run.confine([run.origin()])
    run.go(run.sites.serve(f"{form}<iframe name=box></iframe>"))
    assert blocked(run.click("Go")) == action
    assert not run.sites.seen_by("other.test")
    run.confine([run.origin(), run.origin("other.test")])
    assert not run.click("Go")["trouble"]
    assert [request.body for request in run.sites.seen_by("other.test")] == ["q=4711"]


OPENERS = {
    "tab": "open(to)",
    "no opener": "open(to, '_blank', 'noopener,noreferrer')",
    "window with no opener": "open(to, '_blank', 'noopener,noreferrer,width=400,height=300')",
    "blank first": "const blank = open(); setTimeout(() => blank.location = to, 100)",
    "link": "Object.assign(document.createElement('a'), {href: to, target: '_blank', rel: 'noreferrer'}).click()",
    "opaque frame": """document.body.append(Object.assign(document.createElement('iframe'), {
        sandbox: 'allow-scripts allow-popups allow-popups-to-escape-sandbox',
        srcdoc: `<script>open('${to}', '_blank', 'noopener,noreferrer,width=400,height=300')<\\/script>`}))""",
}
REPEATS = ("no opener", "window with no opener", "link")


@pytest.mark.parametrize(
    "opener", [pytest.param(name, marks=[pytest.mark.slow] * (name in REPEATS)) for name in OPENERS]
)
def test_a_tab_that_a_page_opens_is_confined_from_its_first_request(run, opener):
    def opening(host):
        to = run.sites.serve("<title>Opened</title>", host)
        script = f"const to = '{to}'; function go() {{ {OPENERS[opener]} }}"
        run.go(run.sites.serve(f"<script>{script}</script><button onclick=go()>More</button>", POP_UP_HOST))
        return to, run.click_for_a_tab("More")

    run.confine([run.origin(POP_UP_HOST), run.origin("third.test")])
    to, outcome = opening("other.test")
    assert blocked(outcome) == to
    _, outcome = opening("third.test")
    assert [(tab["title"], tab["ours"]) for tab in outcome["opened"]] == [("Opened", True)]
    assert not run.sites.seen_by("other.test")


@pytest.mark.parametrize("host", ["site.test", POP_UP_HOST])
def test_a_link_to_a_new_tab_opens_once_whatever_the_pop_up_blocker_does(run, host):
    to = run.sites.serve("<title>Terms</title>", "other.test")
    links = f"<a href={to} target=_blank>Terms</a> <a href={to} target=_blank onclick='return false'>Stay</a>"
    run.go(run.sites.serve(links, host))
    assert not run.click("Stay")["opened"]
    assert [tab["title"] for tab in run.click("Terms")["opened"]] == ["Terms"]
    assert len(run.sites.seen_by("other.test")) == 1


@pytest.mark.parametrize("ending", ["ended", "panel closed"])
def test_a_redirect_that_outlasts_the_rules_waits_for_the_user(browser, run, ending):
    away = run.sites.serve("<title>Away</title>", "other.test")
    leaving = f"location = '{away}'; setTimeout(() => document.title = 'Still here', 200)"
    start = run.sites.serve(f'<title>Leaving</title><button onclick="{leaving}">Go</button>')
    run.confine([run.origin()])
    tab = browser.driver.new_tab(lambda: run.go(start)["tab"]["id"])
    run.confine([run.origin()], lifted=True)
    run.confine([run.origin()])
    assert blocked(run.click("Go")) == away
    run.go(start)
    if ending == "ended":
        run.page.eval("globalThis.driver.end()")
    browser.close_panel()
    until(lambda: not run.rules(), "the rules to go")
    tab.run("document.querySelector('button').click()")
    assert tab.wait_until("document.title !== 'Leaving' && document.title") == "Still here"
    assert not run.sites.seen_by("other.test")
    tab.click("button")
    tab.wait_until("document.title === 'Away'")


def test_the_users_tabs_go_where_they_like(browser, run):
    chat = run.sites.serve("<title>My chat</title>", WEB_CHAT_HOST)
    linked = run.sites.serve("Linked", "other.test")
    old = browser.open_tab(run.sites.serve(f"<a href={linked} target=_blank>New</a> <a href={chat} id=chat>Chat</a>"))
    run.confine([run.origin()])
    run.go(run.sites.serve("Work"))
    old.click("a")
    until(lambda: run.sites.seen_by("other.test"), "the link's new tab")
    browser.activate(old)
    old.click("#chat")
    old.wait_until("document.title === 'My chat'")
    # Chromium stops this tab once and reloads it, and a debugger that attaches meanwhile can stall the reload.
    opening = "chrome.tabs.create({url: args[0], windowId: (await chrome.tabs.get(args[1])).windowId})"
    browser.control.eval(opening, run.sites.serve("<title>Router</title>", PRIVATE_HOST), old.id)
    browser.control.wait_until("(await chrome.tabs.query({title: 'Router'})).length")
    assert len(run.sites.seen_by("other.test")) == len(run.sites.seen_by(PRIVATE_HOST)) == 1
    assert [tab["id"] for tab in run.ask("tabs")["tabs"] if tab["ours"]] == [run.tab]


@pytest.mark.parametrize("host", ["site.test", pytest.param("third.test", marks=pytest.mark.slow)])
def test_a_form_that_the_user_posts_into_a_new_tab_arrives_once(browser, run, host):
    action = run.sites.serve("<title>Thanks</title>", "other.test")
    form = f"<form method=post action={action} target=_blank><input name=q value=4711><button>Go</button></form>"
    mine = browser.open_tab(run.sites.serve(form, host))
    run.confine([run.origin()])
    run.go(run.sites.serve("Work"))
    mine.click("button")
    browser.control.wait_until("(await chrome.tabs.query({title: 'Thanks'})).length")
    assert [(sent.method, sent.body) for sent in run.sites.seen_by("other.test")] == [("POST", "q=4711")]


def test_a_form_that_a_page_posts_into_a_new_tab_goes_to_listed_origins_alone(run):
    action = run.sites.serve("<title>Thanks</title>", "other.test")
    form = f"<form method=post action={action} target=_blank><input name=q value=4711><button>Go</button></form>"
    run.confine([run.origin(POP_UP_HOST)])
    run.go(run.sites.serve(form, POP_UP_HOST))
    assert blocked(run.click_for_a_tab("Go")) == action
    run.confine([run.origin(POP_UP_HOST), run.origin("other.test")])
    assert [tab["title"] for tab in run.click_for_a_tab("Go")["opened"]] == ["Thanks"]
    assert [request.body for request in run.sites.seen_by("other.test")] == ["q=4711"]


@pytest.mark.slow
@pytest.mark.parametrize("way", ["link", "link to a new tab", "address"])
def test_a_blob_address_opens(run, way):
    target = "_blank" if way == "link to a new tab" else "_self"
    making = "made.href = document.title = URL.createObjectURL(new Blob(['<title>Noon</title>'], {type: 'text/html'}))"
    blob = run.go(run.sites.serve(f"<a id=made target={target}>Tides</a><script>{making}</script>"))["tab"]["title"]
    outcome = run.go(blob) if way == "address" else run.click("Tides")
    tab = [outcome["tab"], *outcome["opened"]][-1]
    assert (outcome["trouble"], tab["url"], tab["title"]) == (None, blob, "Noon")


@pytest.mark.parametrize("ending", ["lifted", "ended", "panel closed", "background stopped"])
def test_the_rules_go_with_the_run_and_leave_the_web_tabs(browser, run, ending):
    applying = "chrome.runtime.sendMessage({type: 'apply-frame-rules'})"
    browser.call("sites.enable", host=WEB_CHAT_HOST, enabled=True)
    browser.control.eval(applying)
    framing = run.rules()
    run.go(run.sites.serve("Work"))
    browser.control.eval(applying)
    assert len(run.rules()) > len(framing) > 0
    {
        "lifted": lambda: run.confine(lifted=True),
        "ended": lambda: run.page.eval("globalThis.driver.end()"),
        "panel closed": browser.close_panel,
        "background stopped": browser.stop_background,
    }[ending]()
    until(lambda: run.rules() == framing, "the rules to go")
    if browser.panel:
        assert run.ask("go", verb="navigate", tab=run.tab, url=run.sites.serve("More"))["trouble"]["kind"] == "refused"
