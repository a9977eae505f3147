"""A tab worked through extension/shared/hands.js, with no gate in the way."""

import msgspec

from native_host.assistant.agent.outline import lines_of
from native_host.protocol.methods.browser import Described, Sight


class Hands:
    def __init__(self, browser, tab):
        self.browser, self.tab = browser, tab
        self.origin = tab.eval("location.origin")
        self.origins = [self.origin]
        """Those that count as cleared."""

    @classmethod
    def on(cls, browser, body, host="site.test"):
        browser.grant()
        return cls(browser, browser.open_tab(browser.sites.serve(f"<!doctype html>{body}", host)))

    def call(self, function, *arguments):
        calling = """(globalThis.handsModule ??= await import("/shared/hands.js"))[args[0]](...args.slice(1))"""
        return self.browser.control.eval(calling, function, self.tab.id, *arguments)

    def sight(self):
        return msgspec.convert(self.call("outline", self.origins), Sight)

    def lines(self):
        """The outline as a model reads it."""
        sight = self.sight()
        assert not sight.trouble, sight.trouble
        return [line.text for line in lines_of(sight.outline, self.origin)]

    def ref(self, name):
        entries = [entry for frame in self.sight().outline for entry in frame.entries]
        return next(entry.ref for entry in entries if entry.ref and entry.name == name)

    def describe(self, ref):
        return msgspec.convert(self.call("describe", ref), Described)

    def spend(self, ticket, verb, value=""):
        """The kind of trouble, or None."""
        trouble = self.call("act", {"verb": verb, "ticket": ticket, "value": value}).get("trouble")
        self.message = trouble and trouble["message"]
        return trouble and trouble["kind"]

    def do(self, verb, name, value=""):
        """Describes the control of this name, or without one the focus, and acts on it."""
        return self.spend(self.describe(name and self.ref(name)).ticket, verb, value)
