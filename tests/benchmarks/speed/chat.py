"""A turn: with a page, with a web search, and with a long answer."""

import time
from functools import partial

from tests.benchmarks.speed.inputs import filled
from tests.benchmarks.speed.scene import Feature, sample
from tests.benchmarks.speed.stopwatch import answered_after, new_chat
from tests.support.browsers.page import until
from tests.support.public_web import PublicWeb
from tests.support.search_engine import SearchEngine, listing
from tests.support.sidebar import Sidebar

TOKEN_CHARACTERS = 4
_TOKEN_SECONDS = 0.0004
_KEYS, _KEY_SECONDS = 30, 0.1
_FRAMES = """const frames = globalThis.frameWatch = {longest: 0, on: true};
    let last = null;
    requestAnimationFrame(function frame() {
        const now = globalThis.performance.now();
        frames.longest = Math.max(frames.longest, now - (last ?? now));
        last = now;
        if (frames.on) requestAnimationFrame(frame);
    });"""
# The finished answer may be laid out after its receipt shows.
_LONGEST = """await new Promise((go) => setTimeout(go, 300));
    globalThis.frameWatch.on = false;
    return globalThis.frameWatch.longest;"""


class Page(Feature):
    usual, unit = 20_000, "characters"
    FIRST, LATER = "Ask about a page, first turn of a host", "Ask about a page"
    TYPED = "Ask about a page, first turn, typed for 3 seconds"

    def wire(self):
        def ask():
            attached = [self.inputs.page(self.size)]
            return self.call("chat.send", space="chat", text=self.inputs.question(), attachments=attached)

        yield self.FIRST, [ask()]
        yield self.LATER, sample(ask)

    def sidebar(self):
        browser = self.browser
        browser.grant()
        sidebar = Sidebar(browser)

        def ask(keys=""):
            new_chat(sidebar)
            browser.open_tab(browser.sites.serve(self.inputs.html(self.size)))
            sidebar.attach_page()
            for key in keys:
                sidebar.type("#message", key)
                time.sleep(_KEY_SECONDS)
            return answered_after(sidebar, lambda: sidebar.send(self.inputs.question()))

        yield self.FIRST, [ask()]
        yield self.LATER, sample(ask)
        browser.close_panel()
        browser.stop_background()
        until(lambda: not browser.hosts(), "the host to end")
        sidebar = Sidebar(browser)
        yield self.TYPED, [ask(self.inputs.words(_KEYS)[:_KEYS])]


class WebSearch(Feature):
    usual, unit = 10_000, "characters in each of 5 results"
    LABEL = "Search, read the results and answer"

    def prepare(self):
        self.web, self.engine = self.enter_context(PublicWeb()), self.enter_context(SearchEngine())
        self.program = self.web.host_program(self.home.parent)
        super().prepare()
        self.host.call("search.set", engine="searxng", url=self.engine.url)

    def _searching(self, ask):
        def search():
            self.engine.results.clear()
            self.web.requests.clear()
            listing(self.engine, self.web, {f"Result {n}": self.inputs.html(self.size) for n in range(5)})
            took = ask(f"Search the web for {self.inputs.words(6).lower()}")
            assert self.web.requests
            return took

        search()
        yield self.LABEL, sample(search)

    def wire(self):
        return self._searching(lambda text: self.call("chat.send", space="chat", text=text, web=True))

    def sidebar(self):
        sidebar = Sidebar(self.browser)

        def ask(text):
            new_chat(sidebar)
            if not sidebar.texts("#web-switch[aria-checked=true]"):
                sidebar.click("#web-switch")
                sidebar.wait_for("#web-switch[aria-checked=true]")
            return answered_after(sidebar, lambda: sidebar.send(text))

        return self._searching(ask)


class Stream(Feature):
    usual, unit = 1000, "tokens"
    SHAPES = ("prose", "code block", "list", "table")
    targets = {(f"Longest frame: {shape}", "sidebar"): 50 for shape in SHAPES}

    def prepare(self):
        super().prepare()
        self.host.call("chat.send", space="chat", text="Hello")
        self.model.chunk = TOKEN_CHARACTERS

    def _answer(self, shape):
        words, number = self.inputs.words, partial(self.inputs.chance.randrange, 1000)
        opening, piece, closing = {
            "prose": ("", lambda: f"**{words(2)}.** {self.inputs.paragraph()}\n", ""),
            "code block": (
                "```python\n",
                lambda: f'{words(1).lower()}_size = max({number()}, len("{words(4)}"))',
                "\n```",
            ),
            "list": ("", lambda: f"- **{words(1)}**: {words(9)}", ""),
            "table": (
                "| Name | Count | Note |\n|---|---|---|\n",
                lambda: f"| {words(1)} | {number()} | {words(5)} |",
                "",
            ),
        }[shape]
        return opening + filled(self.size * TOKEN_CHARACTERS, piece, "\n") + closing

    def wire(self):
        def stream(shape):
            self.model.answer = self._answer(shape)
            return self.call("chat.send", space="chat", text="Go on")

        for shape in self.SHAPES:
            yield f"Whole answer, unpaced: {shape}", sample(partial(stream, shape))

    def sidebar(self):
        sidebar = Sidebar(self.browser)
        sidebar.ask("Hello")
        self.model.delay = _TOKEN_SECONDS
        for shape in self.SHAPES:
            new_chat(sidebar)
            self.model.answer = self._answer(shape)
            sidebar.type("#message", "Go on")
            sidebar.run(_FRAMES)
            answered_after(sidebar, lambda: sidebar.press("Enter"))
            yield f"Longest frame: {shape}", [sidebar.run(_LONGEST) / 1000]
