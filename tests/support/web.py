"""Web-chat sites on loopback that forbid framing, and the Web tab that shows them."""

import json

from tests.support.browsers.page import until

FORBIDDING = {"X-Frame-Options": "DENY", "Content-Security-Policy": "frame-ancestors 'none'; img-src 'none'"}
PROBE = """<script>
const attempt = (read) => { try { return read() } catch (error) { return error.name } };
document.documentElement.dataset.probe = JSON.stringify({
    top: window.self === window.top, bare: attempt(() => (self.chunks = 1) === window.chunks) });
top.postMessage(`shown ${location.host}${location.pathname}`, "*");
</script>"""
LISTEN = "globalThis.shown = []; addEventListener('message', ({data}) => globalThis.shown.push(data))"


def chat_site(browser, host):
    """`/sign-in` sets a cookie, `/` redirects to `/new`, and each page greets whoever holds the cookie."""

    def page(title):
        def html(headers):
            who = "member" if "session=yes" in headers.get("Cookie", "") else "stranger"
            return f"""<!doctype html><h1>{title}, {who}</h1><a href="/recent">Recent</a> <input>{PROBE}"""

        return html

    serve = browser.sites.serve
    serve("", host, "/", {"Location": "/new", **FORBIDDING})
    cookie = {"Set-Cookie": "session=yes; Secure; HttpOnly; SameSite=Lax; Path=/"}
    serve("", host, "/sign-in", {"Location": "/new", **cookie})
    serve("", host, "/sign-out", {"Location": "/new", "Set-Cookie": "session=; Secure; Max-Age=0; Path=/"})
    for path in ("/new", "/recent", "/login"):
        serve(page(path[1:].title()), host, path, FORBIDDING)
    serve(page("Open"), host, "/open")
    serve(f"{PROBE}<script>location = '/new'</script>", host, "/forward")
    serve("Accounts", "other.test", "/accounts", FORBIDDING)


def open_web(browser, **where):
    panel = browser.open_panel(**where)
    panel.click("[role=tab]", "Web")
    return panel


def open_site(browser, name, host, text="New"):
    panel = browser.panel or open_web(browser)
    panel.click(".web-entry", name)
    return shows(browser, host, text)


def pick(browser, label, button=".web-picker"):
    """By keyboard: for a moment after a menu opens, Chromium still sends a click to the frame under it."""
    panel = browser.panel
    panel.click(button)
    panel.wait_for(".menu button", label)
    panel.press(*["ArrowDown"] * panel.text(".menu").split("\n").index(label))
    panel.press("Enter")


def shows(browser, host, text):
    """The site's frame, once it is visible with this heading."""

    def found():
        frame = browser.frame(host)
        return text in frame.text("h1") and frame

    frame = until(found, f"{text!r} from {host}")
    browser.panel.wait_for(".web iframe")
    return frame


def probe(page):
    return json.loads(page.wait_until("document.documentElement.dataset.probe"))


def ruled_hosts(browser):
    rules = browser.control.eval("chrome.declarativeNetRequest.getSessionRules()")
    return {host for rule in rules for host in rule["condition"]["requestDomains"]}
