"""Handing a page over to a web chat, and write-assist."""

import time
from html import escape

from tests.benchmarks.speed.scene import Feature, sample
from tests.benchmarks.speed.stopwatch import shown_after, typed
from tests.support.assist import Popover
from tests.support.browsers.page import TIMEOUT
from tests.support.web import chat_site, open_site


class Handover(Feature):
    usual, unit = 20_000, "characters"
    COPY, RESTORE = "Copy a page", "Restore a reply a tenth as long"

    def _reply(self):
        return f"Write to [EMAIL_1]. {self.inputs.prose(self.size // 10)}"

    def wire(self):
        yield self.COPY, sample(lambda: self.call("handover.copy", attachment=self.inputs.page(self.size)))
        yield self.RESTORE, sample(lambda: self.call("handover.restore", text=self._reply()))

    def sidebar(self):
        browser = self.browser
        browser.grant()
        chat_site(browser, "claude.ai")
        open_site(browser, "Claude", "claude.ai")
        panel = browser.panel

        def copy():
            browser.open_tab(browser.sites.serve(self.inputs.html(self.size)))
            return shown_after(panel, lambda: panel.click("button", "Copy this page"), ".handover-summary", "Copied")

        yield self.COPY, sample(copy)
        panel.click("button", "Restore a reply")
        yield self.RESTORE, sample(lambda: typed(panel, ".sheet textarea", self._reply(), ".handover-result .answer"))


class Assist(Feature):
    usual, unit = 500, "characters"
    LABEL = "Rewrite a field"

    def _draft(self):
        self.model.answer = f"{self.inputs.prose(self.size)} Rewritten."
        return self.inputs.prose(self.size)

    def wire(self):
        def rewrite():
            return self.call(
                "improve.rewrite", text=self._draft(), instruction="Correct it.", url="https://forum.example/"
            )

        yield self.LABEL, sample(rewrite)

    def sidebar(self):
        browser = self.browser
        browser.grant()

        def rewrite():
            """The popover is out of a page's reach, so this is timed from outside and the driver's time counts."""
            tab = browser.open_tab(browser.sites.serve(f"<textarea rows=9 cols=60>{escape(self._draft())}</textarea>"))
            tab.click("textarea")
            popover = Popover(browser, tab)
            popover.open()
            began = time.perf_counter()
            tab.press("Enter")
            while "Rewritten." not in (shown := popover.text):
                assert time.perf_counter() - began < TIMEOUT, shown
                if "Send with markers" in shown:
                    asked = time.perf_counter()
                    popover.click("Send with markers")
                    began += time.perf_counter() - asked
            return time.perf_counter() - began

        yield self.LABEL, sample(rewrite)
