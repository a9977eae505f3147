"""The driver as the host asks it."""

from tests.support.browsers.site import POP_UP_HOST, WEB_CHAT_HOST


class Run:
    def __init__(self, browser):
        self.browser, self.sites = browser, browser.sites
        browser.grant_run_access()
        self.page = browser.open_panel()
        self.page.run(
            """const {createDriver} = await import("/sidebar/agent/driver/driver.js");
            globalThis.driver = createDriver({inPrivate: false})"""
        )
        self.confine()

    def ask(self, name, **params):
        return self.page.eval("globalThis.driver.answer(...args)", f"browser.{name}", {"request": 1, **params})

    def confine(self, only=None, private_origin="", lifted=False):
        chats = [WEB_CHAT_HOST, "third.test/chat"]
        self.ask("confine", only_origins=only, web_chats=chats, private_origin=private_origin, lifted=lifted)

    def origin(self, host="site.test"):
        return f"http://{host}:{self.sites.port}"

    def go(self, url):
        known = getattr(self, "tab", None)
        outcome = self.ask("go", verb="navigate" if known else "open_tab", tab=known, url=url)
        self.tab = outcome["tab"]["id"]
        return outcome

    def look(self, tier, *hosts, tab=None):
        origins = [self.origin(host) for host in hosts or ["site.test"]]
        return self.ask("look", tab=tab or self.tab, tier=tier, origins=origins)

    def click(self, name):
        outline = self.look("controls", "site.test", POP_UP_HOST)["outline"]
        entries = [entry for frame in outline for entry in frame["entries"]]
        ref = next(entry["ref"] for entry in entries if entry["name"] == name)
        ticket = self.ask("describe", tab=self.tab, ref=ref)["ticket"]
        return self.ask("act", tab=self.tab, verb="click", ticket=ticket, value="")

    def click_for_a_tab(self, name):
        outcome = self.click(name)
        return outcome if outcome["opened"] or outcome["trouble"] else self.ask("go", verb="wait", tab=self.tab, url="")

    def rules(self):
        return self.browser.control.eval("chrome.declarativeNetRequest.getSessionRules()")


def blocked(outcome):
    trouble = outcome.get("trouble") or {}
    return trouble.get("kind") == "blocked" and trouble["url"]
